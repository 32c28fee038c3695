"""What sentences mean, in the pack's ids. The same fact is made true by a given and checked by a then.

Where a part was written, and in which words, is kept for messages but is no part of its value.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Literal, NamedTuple

from duel_dsl.diagnostics import Span
from duel_dsl.engine.values import Move, Spot
from duel_dsl.ir.ruleset import HAND, Place, Setting

Bound = Literal["", "at-least", "at-most"]
Extent = Literal["among", "only", "absent", "top", "bottom", "whole"]


class Holder(NamedTuple):
    """Whoever or whatever a sentence is about."""

    sort: Literal["player", "game", "card", "pile", "grid", "deck", "row"]
    spot: Spot
    """For a player, their tokens. For a card, its id."""

    @classmethod
    def of_player(cls, seat: int) -> Holder:
        return cls("player", Spot(HAND, seat))

    @classmethod
    def of_card(cls, id: str) -> Holder:
        return cls("card", Spot(id))

    @classmethod
    def of_place(cls, place: Place, seat: int | None = None) -> Holder:
        return cls("player" if place.id == HAND else place.kind, Spot(place.id, seat))


THE_GAME = Holder("game", Spot(""))


class Measure(NamedTuple):
    """Something to count."""

    sort: Literal["kind", "tokens", "quantity", "counter", "field", "cards"]
    id: str = ""
    """For cards, the field that they are picked by, if any."""
    part: str | int | None = None
    """The kind that a quantity is asked for, or the value that cards are picked by."""


class Count(NamedTuple):
    number: int
    bound: Bound = ""

    def admits(self, found: int) -> bool:
        if not self.bound:
            return found == self.number
        return found >= self.number if self.bound == "at-least" else found <= self.number


@dataclass(frozen=True)
class Amount:
    """So many of one thing, as in `2 red`."""

    wanted: Count
    measure: Measure
    words: str = field(default="", compare=False)
    span: Span | None = field(default=None, compare=False)


def exactly(counts: Mapping[Measure, int]) -> tuple[Amount, ...]:
    return tuple(Amount(Count(number), measure) for measure, number in counts.items())


@dataclass(frozen=True)
class NamedCard:
    """A card in a list, with what its owner chose for it."""

    id: str
    chosen: str | int | None = None
    """What follows `as`."""
    span: Span | None = field(default=None, compare=False)


class Cell(NamedTuple):
    name: str
    kind: str | None


@dataclass(frozen=True)
class MovePhrase:
    """A move as written. Several of the pack's moves may share its sentence, and the position decides."""

    readings: tuple[Move, ...]
    text: str = field(default="", compare=False)
    span: Span | None = field(default=None, compare=False)

    @classmethod
    def of(cls, move: Move) -> MovePhrase:
        return cls((move,))


@dataclass(frozen=True)
class Play:
    """What follows `when`. With no player, it is whoever the game waits for."""

    player: int | None
    move: MovePhrase
    drawing: tuple[str, ...] = ()


# Setting up


@dataclass(frozen=True)
class NewGame:
    """The real set-up, in place of the blank position."""


@dataclass(frozen=True)
class Seed:
    """Fixes what is left to chance."""

    number: int


@dataclass(frozen=True)
class SettingIs:
    """A setting's value for this scenario."""

    id: str
    value: Setting


@dataclass(frozen=True)
class CustomCard:
    """A card that the scenario makes up."""

    name: str
    type: str | None
    kind: str | None
    numbers: tuple[Amount, ...]
    price: tuple[Amount, ...] | None
    abilities: tuple[str, ...]


# How things stand


@dataclass(frozen=True)
class Has:
    """How much a player, a place or a card has."""

    holder: Holder
    amounts: tuple[Amount, ...]
    only: bool = False


@dataclass(frozen=True)
class IsEmpty:
    """A place holds nothing."""

    holder: Holder


@dataclass(frozen=True)
class Cells:
    """What lies on some cells of a grid."""

    grid: str
    cells: tuple[Cell, ...]
    drawn: bool = False
    """Whether every cell is given, in rows under the sentence."""
    spans: Mapping[str, Span] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Cards:
    """Which cards lie in a place."""

    holder: Holder
    cards: tuple[NamedCard, ...]
    extent: Extent = "among"


@dataclass(frozen=True)
class Sees:
    """Whether a player sees some cards."""

    player: int
    cards: tuple[NamedCard, ...]
    seen: bool


@dataclass(frozen=True)
class SeesSecret:
    """Whether a player sees a counter, or into a pile."""

    player: int
    secret: Spot
    seen: bool


@dataclass(frozen=True)
class NamesPlayer:
    """Whom a card's field names, if anyone."""

    card: str
    field: str
    player: int | None


@dataclass(frozen=True)
class TurnIs:
    """The number of the turn under way."""

    number: int


@dataclass(frozen=True)
class Started:
    """Who had the first turn."""

    player: int


@dataclass(frozen=True)
class ToPlay:
    """Whom the game waits for."""

    player: int
    fresh: bool
    """Whether nothing has been done yet in this turn."""


@dataclass(frozen=True)
class Wins:
    """Who has won, and perhaps by what."""

    player: int
    by: str | None = None
    only: bool = False


@dataclass(frozen=True)
class GoesOn:
    """The game is not over."""


@dataclass(frozen=True)
class IsDrawn:
    """The game ended with no winner."""


# What the last moves did


@dataclass(frozen=True)
class Changes:
    """What the last moves added or took away."""

    holder: Holder
    amounts: tuple[Amount, ...]
    sign: int
    """1 for a gain, and -1 for a loss."""


@dataclass(frozen=True)
class Applies:
    """Whether the last moves fired a trigger."""

    trigger: str
    fired: bool


@dataclass(frozen=True)
class NothingElse:
    """The facts beside it account for every change."""


# What is allowed


@dataclass(frozen=True)
class Can:
    """Some legal move fits."""

    player: int
    move: MovePhrase


@dataclass(frozen=True)
class Cannot:
    """No legal move fits."""

    player: int
    move: MovePhrase
    because: str | None = None


@dataclass(frozen=True)
class Ways:
    """How many legal moves fit."""

    player: int
    move: MovePhrase
    wanted: Count


@dataclass(frozen=True)
class Must:
    """There is a legal move, and every one fits."""

    player: int
    move: MovePhrase


@dataclass(frozen=True)
class IsRefused:
    """The last `when` was not legal."""

    because: str | None = None


@dataclass(frozen=True)
class Not:
    """The opposite of a fact that has no opposite of its own."""

    fact: Fact


SetUp = NewGame | Seed | SettingIs | CustomCard
Situation = (
    Has
    | IsEmpty
    | Cells
    | Cards
    | Sees
    | SeesSecret
    | NamesPlayer
    | TurnIs
    | Started
    | ToPlay
    | Wins
    | GoesOn
    | IsDrawn
)
Change = Changes | Applies | NothingElse
Permission = Can | Cannot | Ways | Must | IsRefused
Fact = SetUp | Situation | Change | Permission | Not
Meaning = Fact | Play


def ids_in(part: object) -> Iterator[str]:
    """Every id that a fact or a play names: of places, cards, kinds, moves and rules."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, Holder):
        yield part.spot.id
    elif isinstance(part, Move):
        yield from ids_in((part.rule, *part.details.values()))
    elif isinstance(part, tuple | dict):
        for member in part:
            yield from ids_in(member)
    elif is_dataclass(part):
        yield from ids_in(tuple(getattr(part, each.name) for each in fields(part) if each.compare))
