"""What the engine noted during a move → the rules worth telling, in the pack's own words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.engine.values import TraceEntry, Violation
from duel_dsl.ir.ruleset import Ruleset, Site
from duel_dsl.ir.types import NUMBER
from duel_dsl.report.text import Palette
from duel_dsl.scenario.printing import say_values, say_violation
from duel_dsl.text import shown_location

Verdict = Literal["applied", "met", "nearly", "skipped", "broken"]
COLOURS: dict[Verdict, str] = {
    "applied": "green",
    "met": "dim",
    "nearly": "yellow",
    "skipped": "dim",
    "broken": "red",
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
    rules: Ruleset, notes: Iterable[TraceEntry], *, everything: bool = False
) -> list[Ruling]:
    """In the order in which the move came to them. Unless `everything`, the routine of each turn is left out."""
    rulings: dict[Ruling, None] = {}
    told = set()
    for note in notes:
        site = note.site
        verdict, text = _verdict(note), site.text or _text_around(rules, site)
        is_news = (
            verdict != "skipped" and not _is_routine(note) and bool(site.text or text not in told)
        )
        if site.kind != "offer" and (everything or is_news):
            rulings[Ruling(verdict, _name(site), text, site.location, say_values(note.values))] = (
                None
            )
            told.add(text)
    return list(rulings)


def refusals_of(rules: Ruleset, broken: Iterable[Violation]) -> list[Ruling]:
    """A message of the pack's own has the values in it already."""
    return [
        Ruling(
            "broken",
            id,
            message,
            (site or rules.refusals[id]).location,
            "" if site and site.message else say_values(values),
        )
        for each in broken
        for id, site, values, _ in [each]
        for message in [say_violation(rules, each)]
    ]


def ruling_lines(rulings: Iterable[Ruling], palette: Palette) -> Iterator[str]:
    for verdict, id, text, location, values in rulings:
        source = f"{id}, {shown_location(location)}" if location else id
        yield labelled(verdict, COLOURS[verdict], " ".join(text.split()) or id, palette)
        yield " " * LABEL_WIDTH + palette.paint("dim", f"{source}: {values}" if values else source)


def labelled(label: str, colour: str, text: str, palette: Palette) -> str:
    return palette.paint(colour, label.ljust(LABEL_WIDTH)) + palette.paint("", text)


def _verdict(note: TraceEntry) -> Verdict:
    site = note.site
    if note.applied:
        return "met" if site.kind == "requirement" else "applied"
    if site.kind in ("branch", "victory"):
        return "nearly" if _is_close(note) else "skipped"
    # Every payment comes to the game's own exchanges, and every pick to its other sources.
    is_always_there = site.kind == "source" or (
        site.kind == "exchange" and site.path[0] != "abilities"
    )
    return "skipped" if is_always_there else "nearly"


def _is_close(note: TraceEntry) -> bool:
    numbers = [int(value) for _, (type, value) in note.values if type == NUMBER and value >= 0]
    if len(numbers) == len(note.values) == 2:
        return min(numbers) >= NEAR * max(numbers) > 0
    return note.site.kind == "branch" and bool(note.site.text)


def _is_routine(note: TraceEntry) -> bool:
    return note.site.kind == "phase" or (
        note.site.kind in ("step", "source") and not note.site.text
    )


def _name(site: Site) -> str:
    return ".".join(site.path[1::2]) if site.kind in PARTS_OF_RULES else site.id


def _text_around(rules: Ruleset, site: Site) -> str:
    """That of the nearest entry that holds this one and has any."""
    texts = _texts(rules)
    return next(
        (
            texts[site.path[:end]]
            for end in range(len(site.path), 0, -1)
            if site.path[:end] in texts
        ),
        "",
    )


@lru_cache(maxsize=4)
def _texts(rules: Ruleset) -> dict[tuple[str, ...], str]:
    return {site.path: site.text for site in rules.sites if site.text}
