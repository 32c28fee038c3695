"""Tells the rules that a move came to or broke, in the pack's own words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from duel_dsl.diagnostics import Location, Message
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import TraceEntry, Violation
from duel_dsl.ir.ruleset import Ruleset, Site, per_ruleset
from duel_dsl.ir.types import NUMBER
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.language.printer import Printer
from duel_dsl.messages import localized, render, say
from duel_dsl.report.terminal.palette import Palette
from duel_dsl.scenario.describe.changes import describe_changes, describe_standing
from duel_dsl.scenario.explanations import values_to_show, violated, watched
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.then.scene import Played
from duel_dsl.text import padded, shown_location
from duel_dsl.view.move_view import MoveView

Verdict = Literal["applied", "met", "nearly", "skipped", "broken"]
COLOURS: dict[Verdict, str] = {
    "applied": "green",
    "met": "dim",
    "nearly": "yellow",
    "skipped": "dim",
    "broken": "red",
}
LABELS: dict[Verdict, Message] = {
    "applied": Message("label-applied"),
    "met": Message("label-met"),
    "nearly": Message("label-nearly"),
    "skipped": Message("label-skipped"),
    "broken": Message("label-broken"),
}
LABEL_WIDTH = 9
PARTS_OF_RULES = ("step", "branch", "modifier", "source")
"""The kinds of site whose id means little without that of the rule that they are part of."""
NEAR = 0.75
"""A score is near its target, or a count its limit, from this share of it."""


class Ruling(NamedTuple):
    verdict: Verdict
    id: str
    text: str
    location: Location | None
    values: str


def rulings_of(
    trace: Iterable[TraceEntry], printer: Printer, *, everything: bool = False
) -> list[Ruling]:
    """The rules in a move's trace. The routine of each turn is told only with `everything`."""
    rulings: dict[Ruling, None] = {}
    told = set()
    for entry in trace:
        site, verdict = entry.site, _verdict(entry)
        text = localized(site.text or _text_around(printer.rules, site))
        has_own_text = bool(site.text) or text not in told
        is_news = verdict != "skipped" and not _is_routine(entry) and has_own_text
        if site.kind != "offer" and (everything or is_news):
            values = render(watched(entry.values, printer))
            if entry.played:
                player, move = entry.played
                values = printer.sentence(Play(player, MovePhrase.of(move)))
            rulings[Ruling(verdict, _name(site), text, site.location, values)] = None
            told.add(text)
    return list(rulings)


def refusals_of(violations: Iterable[Violation], printer: Printer) -> list[Ruling]:
    return [
        Ruling(
            "broken",
            each.rule,
            render(violated(each, printer)),
            (each.site or printer.rules.refusals[each.rule]).location,
            render(watched(values_to_show(each), printer)),
        )
        for each in violations
    ]


def played_line(played: Played, printer: Printer, palette: Palette) -> str:
    return labelled(say("label-played"), "bold", printer.sentence(played.as_play()), palette)


def change_lines(
    before: Game, after: Game, printer: Printer, palette: Palette, view: MoveView | None = None
) -> Iterator[str]:
    """What a move changed, and where the game then stands."""
    label = say("label-changed")
    positions = view.positions() if view else (LivePosition(before), LivePosition(after))
    for index, change in enumerate(describe_changes(*positions)):
        yield labelled("" if index else label, "bold", printer.sentence(change), palette)
    now = printer.listed(map(printer.sentence, describe_standing(after)))
    yield labelled(say("label-now"), "bold", now, palette)


def ruling_lines(rulings: Iterable[Ruling], palette: Palette) -> Iterator[str]:
    for verdict, id, text, location, values in rulings:
        source = f"{id}, {shown_location(location)}" if location else id
        yield labelled(
            render(LABELS[verdict]), COLOURS[verdict], " ".join(text.split()) or id, palette
        )
        detail = say("labelled", label=source, text=values) if values else source
        yield " " * LABEL_WIDTH + palette.paint("dim", detail)


def labelled(label: str, colour: str, text: str, palette: Palette) -> str:
    return palette.paint(colour, padded(label, LABEL_WIDTH - 1) + " ") + palette.paint("", text)


def _verdict(entry: TraceEntry) -> Verdict:
    site = entry.site
    if entry.applied:
        return "met" if site.kind == "requirement" else "applied"
    if site.kind in ("branch", "victory"):
        return "nearly" if _is_close(entry) else "skipped"
    # Every payment comes to the game's own exchanges, and every pick to its other sources.
    is_always_there = site.kind in ("source", "autoplay") or (
        site.kind == "exchange" and site.path[0] != "abilities"
    )
    return "skipped" if is_always_there else "nearly"


def _is_close(entry: TraceEntry) -> bool:
    numbers = [int(value) for _, (type, value) in entry.values if type == NUMBER and value >= 0]
    if len(numbers) == len(entry.values) == 2:
        return min(numbers) >= NEAR * max(numbers) > 0
    return entry.site.kind == "branch" and bool(entry.site.text)


def _is_routine(entry: TraceEntry) -> bool:
    return entry.site.kind == "phase" or (
        entry.site.kind in ("step", "source") and not entry.site.text
    )


def _name(site: Site) -> str:
    return ".".join(site.path[1::2]) if site.kind in PARTS_OF_RULES else site.id


def _text_around(rules: Ruleset, site: Site) -> str:
    """The text of the nearest entry that holds this one and has any."""
    texts = _texts(rules)
    return next(
        (
            texts[site.path[:end]]
            for end in range(len(site.path), 0, -1)
            if site.path[:end] in texts
        ),
        "",
    )


@per_ruleset
def _texts(rules: Ruleset) -> dict[tuple[str, ...], str]:
    return {site.path: site.text for site in rules.sites if site.text}
