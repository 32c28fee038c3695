"""Givens in their smallest parts, so that a search can add and take away one thing at a time."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.scenario.describing.position import describe_position
from duel_dsl.scenario.grids import EMPTY

VERBS = ("has only", "has", "shows", "starts with")


class Clause(NamedTuple):
    opening: str
    """Clauses with the same opening make one sentence."""
    item: str = ""


def sentences(clauses: Iterable[Clause]) -> list[str]:
    items: dict[str, list[str]] = {}
    for opening, item in clauses:
        items.setdefault(opening, []).append(item)
    return [f"{opening} {', '.join(listed)}".strip() for opening, listed in items.items()]


def clauses_of(game: Game) -> list[Clause]:
    """Those that rebuild a position. Raises Indescribable."""
    holds = [
        place.says
        for place in game.rules.places.values()
        if place.per_player and place.kind == "row"
    ]
    sentence = re.compile(
        rf"((?:card .*)|.*? (?:{'|'.join(map(re.escape, (*holds, *VERBS)))}))(?: (.*))?"
    )
    return [clause for given in describe_position(game) for clause in _split(given, sentence)]


def _split(given: str, sentence: re.Pattern[str]) -> Iterator[Clause]:
    first, *rows = given.split("\n")
    if rows:
        for y, row in enumerate(rows, 1):
            cells = ((f"{chr(ord('a') + x)}{y}", kind) for x, kind in enumerate(row.split()))
            yield from (
                Clause(f"{first} has", f"{kind} at {cell}") for cell, kind in cells if kind != EMPTY
            )
    elif (match := sentence.fullmatch(given)) and match[2]:
        yield from (Clause(match[1], item) for item in match[2].split(", "))
    else:
        yield Clause(given)
