"""What sentences mean, in the pack's ids. The same fact is made true by a given and checked by a then."""

from __future__ import annotations

from typing import Literal, NamedTuple

from duel_dsl.engine.values import Move, Spot
from duel_dsl.ir.ruleset import Place, Setting
from duel_dsl.scenario.problems import Span


class Holder(NamedTuple):
    """Whoever or whatever a sentence is about."""

    sort: Literal["player", "game", "card", "pile", "grid", "deck", "row"]
    spot: Spot
    """For a player, their tokens. For a card, its id."""
    name: str


class Measure(NamedTuple):
    """Something to count."""

    sort: Literal["kind", "tokens", "quantity", "counter", "field", "cards"]
    id: str = ""
    """For cards, the field that they are picked by, if any."""
    part: str | int | None = None
    """The kind that a quantity is asked for, or the value that cards are picked by."""


class Count(NamedTuple):
    number: int
    bound: str = ""

    def admits(self, found: int) -> bool:
        if not self.bound:
            return found == self.number
        return found >= self.number if self.bound == "at least" else found <= self.number

    def __str__(self) -> str:
        return f"{self.bound} {self.number}".lstrip()


class Amount(NamedTuple):
    wanted: Count
    measure: Measure
    words: str
    """What is counted, as written."""
    span: Span


class NamedCard(NamedTuple):
    id: str
    chosen: str | int | None
    """What follows `as`."""
    span: Span


class Cell(NamedTuple):
    position: int
    kind: str | None
    span: Span | None


class MovePhrase(NamedTuple):
    """A move as written. Several of the pack's moves may share its sentence; the position decides between them."""

    readings: tuple[Move, ...]
    text: str
    span: Span


class Play(NamedTuple):
    player: int | None
    move: MovePhrase
    drawing: tuple[str, ...]


class NewGame(NamedTuple):
    pass


class Seed(NamedTuple):
    number: int


class SettingIs(NamedTuple):
    id: str
    value: Setting


class MadeUp(NamedTuple):
    name: str
    type: str | None
    kind: str | None
    numbers: tuple[Amount, ...]
    price: tuple[Amount, ...] | None
    abilities: tuple[str, ...]


class Has(NamedTuple):
    holder: Holder
    amounts: tuple[Amount, ...]
    only: bool = False


class IsEmpty(NamedTuple):
    holder: Holder


class Cells(NamedTuple):
    grid: Place
    cells: tuple[Cell, ...]
    """None at all stands for the rows that are drawn under the sentence."""


class Cards(NamedTuple):
    holder: Holder
    cards: tuple[NamedCard, ...]
    extent: Literal["among", "only", "absent", "top", "bottom", "whole"]


class Sees(NamedTuple):
    player: int
    cards: tuple[NamedCard, ...]
    seen: bool


class Started(NamedTuple):
    player: int


class ToPlay(NamedTuple):
    player: int
    fresh: bool


class Wins(NamedTuple):
    player: int
    by: str | None
    only: bool


class GoesOn(NamedTuple):
    pass


class IsDrawn(NamedTuple):
    pass


class Changes(NamedTuple):
    holder: Holder
    amounts: tuple[Amount, ...]
    sign: int


class Applies(NamedTuple):
    trigger: str
    fired: bool


class NothingElse(NamedTuple):
    pass


class Can(NamedTuple):
    player: int
    move: MovePhrase


class Cannot(NamedTuple):
    player: int
    move: MovePhrase
    because: str | None


class Ways(NamedTuple):
    player: int
    move: MovePhrase
    wanted: Count


class Must(NamedTuple):
    player: int
    move: MovePhrase


class IsRefused(NamedTuple):
    because: str | None


SetUp = NewGame | Seed | SettingIs | MadeUp
Change = Changes | Applies | NothingElse
Permission = Can | Cannot | Ways | Must | IsRefused
State = Has | IsEmpty | Cells | Cards | Sees | Started | ToPlay | Wins | GoesOn | IsDrawn
Fact = SetUp | State | Change | Permission
