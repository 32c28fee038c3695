"""What a comparison of two sets of rules found."""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.analysis.comparison.search import Search, Witness
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.lookup import PackName
from duel_dsl.report.text import counted
from duel_dsl.scenario.describing.text import scenario_text
from duel_dsl.scenario.printing import say_list
from duel_dsl.text import printable

MOST_WORDS_LISTED = 8


def found_file(witness: Witness, first: Sequence[PackName], second: Sequence[PackName]) -> str:
    """A whole scenario file."""
    old, new = (printable(", ".join(name for name, _ in names)) for names in (first, second))
    scenario = scenario_text(f"Unlike {old}", witness.steps)
    return f"rules: {new}\n\n{scenario}  # Under {old}: {printable(witness.failure)}\n"


def how_far(search: Search) -> str:
    looked = f"{counted(search.moves, 'move')} from {counted(search.positions, 'position')}"
    lines = [
        f"No difference was found in {looked} ({search.seconds:.1f} s).",
        "There may still be one: try more --time, or another --seed.",
    ]
    first, second = map(_words, search.pair)
    if unshared := [word for word in (*second, *first) if (word in first) != (word in second)]:
        listed = printable(say_list(unshared, MOST_WORDS_LISTED))
        lines.append(
            f"A scenario that both can read cannot use what only one of them has: {listed}."
        )
    return "\n".join(lines)


def _words(rules: Ruleset) -> dict[str, None]:
    sections = (
        rules.moves,
        rules.counters,
        rules.victories,
        rules.kinds,
        rules.places,
        rules.cards,
    )
    return dict.fromkeys(id for section in sections for id in section)
