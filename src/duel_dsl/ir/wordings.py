"""The other ways in which packs let scenarios say their things, in each language.

A wording is words with alternatives, as in `(take|pick up) {cells} [from {board}]`: round brackets
choose one, square ones may be left out, and braces leave a gap.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, product
from math import prod
from typing import NamedTuple

PACK_LANGUAGE = "en"
"""The language that ids, `says` and `text` are taken to be in."""

Topic = tuple[str, str]
"""What a wording is for: a section of `wordings`, and an id."""

PLAYER_GAPS = ("player", "opponent")
"""In a wording, these stand for whoever moves, and for another player."""
REASON_GAPS = ("card", "cells", "tokens")
"""In the wording of a refusal, these stand for details of the move."""

PIECE = re.compile(r"\{[^{}]*\}|[^\s()\[\]|{}]+|\S")
CLOSERS = {"(": ")", "[": "]"}
DEEPEST = 8


class Slot(NamedTuple):
    """Where a sentence names a choice. A choice that has several slots has one member in each."""

    choice: str


class Gap(NamedTuple):
    name: str


class OneOf(NamedTuple):
    """Alternatives, each a run of words, gaps and further alternatives."""

    runs: tuple[tuple[str | Gap | OneOf, ...], ...]

    def gaps(self) -> Iterator[str]:
        for part in chain.from_iterable(self.runs):
            if isinstance(part, Gap):
                yield part.name
            elif isinstance(part, OneOf):
                yield from part.gaps()

    def spellings(self) -> Iterator[tuple[str | Gap, ...]]:
        """Each run of words and gaps that it allows."""
        for run in self.runs:
            options = [
                list(part.spellings()) if isinstance(part, OneOf) else [(part,)] for part in run
            ]
            yield from (tuple(chain.from_iterable(chosen)) for chosen in product(*options))

    def size(self) -> int:
        """How many spellings it has."""
        return sum(
            prod(part.size() for part in run if isinstance(part, OneOf)) for run in self.runs
        )


class Noun(NamedTuple):
    """What the printer calls a thing."""

    one: str
    many: str
    """Empty if the language's usual ending makes it."""
    feminine: bool = False


class MoveName(NamedTuple):
    name: str
    says: tuple[str | Slot, ...]


@dataclass
class Wordings:
    """All that the packs give for one language."""

    phrases: dict[Topic, list[OneOf]] = field(default_factory=dict)
    names: dict[Topic, Noun] = field(default_factory=dict)
    moves: dict[str, MoveName] = field(default_factory=dict)


def parse_wording(text: str) -> OneOf | None:
    """None if its brackets do not match."""
    pieces = iter([*PIECE.findall(text), ""])

    def alternatives(closer: str, depth: int) -> OneOf | None:
        runs: list[list[str | Gap | OneOf]] = [[]]
        while (piece := next(pieces)) != closer:
            if piece == "|":
                runs.append([])
            elif (
                piece in CLOSERS
                and depth < DEEPEST
                and (inner := alternatives(CLOSERS[piece], depth + 1))
            ):
                runs[-1].append(OneOf((*inner.runs, ())) if piece == "[" else inner)
            elif piece in ("", "{", "}", *CLOSERS, *CLOSERS.values()):
                return None
            else:
                runs[-1].append(Gap(piece[1:-1].strip().lower()) if piece[0] == "{" else piece)
        return OneOf(tuple(map(tuple, runs)))

    return alternatives("", 0)
