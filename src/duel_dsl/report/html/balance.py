"""A study of cards as one page, with a chart of each effect and its interval. It has no script."""

from __future__ import annotations

from importlib.resources import files
from math import ceil

from markupsafe import Markup

from duel_dsl.analysis.balance import verdicts
from duel_dsl.analysis.balance.experiment import Study
from duel_dsl.messages import say
from duel_dsl.report.templating import templates_of
from duel_dsl.report.terminal import balance as words
from duel_dsl.report.terminal.simulation import with_interval
from duel_dsl.text import printable

NARROWEST_AXIS = 20


def balance_page(study: Study) -> str:
    effects = [finding.effect for finding in study.cards.values() if finding.pairs]
    furthest = max([100 * abs(end) for effect in effects for end in effect], default=0)
    step = 10 if furthest <= 40 else 25
    reach = max(step * ceil(furthest / step), NARROWEST_AXIS)

    def across(effect: float) -> str:
        """How far across the chart an effect is."""
        return f"{50 + 5000 * effect / reach:.2f}%"

    environment = templates_of(__package__)
    environment.filters["printable"] = printable
    return environment.get_template("balance.html").render(
        study=study,
        words=words,
        say=say,
        with_interval=with_interval,
        across=across,
        ticks=range(-reach, reach + 1, step),
        fair=verdicts.FAIR,
        fair_width=f"{10_000 * verdicts.FAIR / reach:.2f}%",
        theme=Markup((files(__package__) / "styles/theme.css").read_text("utf-8")),
    )
