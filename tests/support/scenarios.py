"""Scenarios, run from text or from files."""

from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.runner import Options, Runner
from duel_dsl.workspace import Workspace

NASTY_TITLE = "<b>&[red]a::b, 100%\x1b[2J\x07 ]]>"
TEXTS = Workspace()
"""Shared by the texts that play by shipped packs, which then load once."""


def run_text(text, rules=None, *, file="<text>", **options):
    return Runner(TEXTS, Options(**options)).run_text(text, rules, file=file)


def run_paths(paths, rules=None, **options):
    """It looks at the packs afresh, since a test may just have written them."""
    return Runner(options=Options(**options)).run_paths(paths, rules)


def session_from(rules, givens="", players=""):
    """A session at the position that these lines describe. They start on line 3."""
    text = f"{players and 'players: '}{players}\nscenario: x\n{givens}\nthen game goes on"
    (case,) = cases_in_text(text)
    return Runner().session_at(case, 0, rules)
