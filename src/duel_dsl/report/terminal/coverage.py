"""Coverage, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import floor

from duel_dsl.analysis.coverage import Coverage, Item
from duel_dsl.diagnostics import Message
from duel_dsl.messages import render, say
from duel_dsl.report.terminal.palette import PLAIN, Palette
from duel_dsl.text import shown_location

KINDS = {
    "action": "covered-action",
    "question": "covered-question",
    "source": "covered-source",
    "requirement": "covered-requirement",
    "exception": "covered-exception",
    "trigger": "covered-trigger",
    "replacement": "covered-replacement",
    "autoplay": "covered-autoplay",
    "branch": "covered-branch",
    "step": "covered-step",
    "procedure": "covered-procedure",
    "ability": "covered-ability",
    "modifier": "covered-modifier",
    "exchange": "covered-exchange",
    "victory": "covered-victory",
    "card": "covered-card",
    "setting": "covered-setting",
    "token": "covered-token",
    "marker": "covered-marker",
    "place": "covered-place",
}
OUTCOMES = {
    "played": "uncovered-played",
    "played by": "uncovered-played-by",
    "answered": "uncovered-answered",
    "picked from": "uncovered-picked-from",
    "met": "uncovered-met",
    "broken": "uncovered-broken",
    "needed": "uncovered-needed",
    "fired": "uncovered-fired",
    "held back": "uncovered-held-back",
    "applied": "uncovered-applied",
    "taken": "uncovered-taken",
    "skipped": "uncovered-skipped",
    "run": "uncovered-run",
    "called": "uncovered-called",
    "used": "uncovered-used",
    "won by": "uncovered-won-by",
    "gained": "uncovered-gained",
}


def percentage(part: int, whole: int) -> str:
    """Rounded down, so that only all of it reads as 100."""
    return say("exact-percentage", number=floor(1000 * part / whole) / 10 if whole else 0)


def coverage_lines(
    coverage: Coverage, palette: Palette = PLAIN, *, verbose: bool = False
) -> Iterator[str]:
    for _, group in groupby(coverage.missed, lambda item: (item.location, item.path)):
        items = list(group)
        yield _line(items[0], never(items), palette)
    for item in {item.path: item for item in coverage.excluded}.values() if verbose else ():
        verdict = Message("entry-excluded", entry=_named(item), reason=item.excluded)
        yield _line(item, verdict, palette)
    yield _total(coverage, palette)


def _total(coverage: Coverage, palette: Palette) -> str:
    covered, total, excluded = coverage.covered, coverage.total, len(coverage.excluded)
    if not coverage.packs:
        return say("no-pack-to-cover")
    if total:
        share = say("coverage-share", part=covered, whole=total, percent=percentage(covered, total))
        share = palette.paint("yellow" if coverage.missed else "green", share)
    else:
        share = say("nothing-to-cover", packs=coverage.packs)
    if excluded:
        return say("coverage-with-exclusions", share=share, count=excluded)
    return say("coverage-total", share=share)


def never(items: Sequence[Item]) -> Message:
    outcomes = [Message(OUTCOMES[item.outcome]) for item in items]
    return Message("entry-missed", entry=_named(items[0]), outcomes=outcomes)


def _named(item: Item) -> Message:
    return Message(KINDS[item.kind], name=item.name)


def _line(item: Item, verdict: Message, palette: Palette) -> str:
    return f"{palette.paint('bold', f'{shown_location(item.location)}:')} {render(verdict)}"
