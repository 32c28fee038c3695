"""A game's rules, layered and checked: all that the engine and the scenario language know of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast

from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.ir.program import Expr, Routine, Step, every_step
from duel_dsl.ir.seats import TWO_SEATS, Seats
from duel_dsl.ir.types import NONE, NUMBER, Type

T = TypeVar("T")

HAND = "tokens"
"""The id of the pile that every player has."""

Setting = int | bool | tuple[int, ...]


Watched = tuple[tuple[str, Expr], ...]
"""The values that a condition looks at, each with its words in the pack."""


class Site(NamedTuple):
    """One entry of a pack, as refusals, traces and coverage name it."""

    kind: str
    """action, question, offer, source, requirement, exception, trigger, step, branch, procedure, phase, set-up,
    ability, modifier, exchange, replacement, quantity or victory."""
    path: tuple[str, ...]
    """Its keys in the layered packs; the last is its id."""
    text: str
    location: Location
    pack: str
    watches: tuple[tuple[str, Expr], ...] = ()
    """The values that its condition looks at, each with its words in the pack."""
    message: tuple[str | int, ...] = ()
    """What to say when it is broken: words, and indexes into `watches`."""

    @property
    def id(self) -> str:
        return self.path[-1]


class Kind(NamedTuple):
    """A kind of token, or a marker: a piece that is held and counted but is not one of a player's tokens."""

    id: str
    count: int  # type: ignore[assignment]
    traits: frozenset[str]
    home: str
    """The pile that holds those that are nowhere else."""
    marker: bool
    tint: str
    letter: str
    location: Location


class Place(NamedTuple):
    id: str
    kind: Literal["pile", "grid", "deck", "row"]
    """Piles and grids hold tokens; decks (ordered) and rows hold cards."""
    per_player: bool
    says: str
    """Its name in scenarios. For a player's cards it is a verb: `player SAYS a-card`."""
    seen_by: Literal["everyone", "owner", "nobody"]
    location: Location
    active: bool = False
    """Cards here add to their owner's quantities, and their abilities work."""
    shows: tuple[tuple[str, int], ...] = ()
    """For a row that is dealt to: its decks, each with its number of cards."""
    starts_full: bool = False
    """Whether a scenario that says nothing of this row finds it dealt."""
    holds: tuple[tuple[str, Any], ...] = ()
    """For a deck: the `type` and field values of the cards that belong to it."""
    columns: int = 0
    rows: int = 0
    fill_order: tuple[int, ...] = ()

    @property
    def cell_names(self) -> tuple[str, ...]:
        """Row by row: a1, b1, …"""
        return _cell_names(self.columns, self.rows)

    @property
    def cell_numbers(self) -> dict[str, int]:
        return _cell_numbers(self.columns, self.rows)


@cache
def _cell_names(columns: int, rows: int) -> tuple[str, ...]:
    return tuple(f"{chr(ord('a') + x)}{y + 1}" for y in range(rows) for x in range(columns))


@cache
def _cell_numbers(columns: int, rows: int) -> dict[str, int]:
    return {name: number for number, name in enumerate(_cell_names(columns, rows))}


class Field(NamedTuple):
    id: str
    type: Literal["number", "kind", "tokens"]
    required: bool
    kinds: tuple[str, ...]
    """The token kinds that it may name."""
    text: str

    @property
    def empty(self) -> Any:
        return {"number": 0, "kind": None, "tokens": {}}[self.type]


class CardType(NamedTuple):
    id: str
    fields: tuple[str, ...]
    default: bool


class Card(NamedTuple):
    id: str
    type: str
    fields: dict[str, Any]
    """Those that it was given: a number, a kind's id, or counts by kind's id."""
    abilities: tuple[str, ...] = ()
    location: Location = Location("")
    pack: str = ""
    text: str = ""


class Ability(NamedTuple):
    id: str
    site: int
    gained: int
    """The routine to run, with the player and the card, when a card that has it is gained; or NONE."""
    chooses: str
    """The field that its owner chose on gaining it, which a scenario gives with `as`."""


class Counter(NamedTuple):
    id: str
    of: Literal["player", "game", "turn"]
    starts: int
    says: str
    location: Location


class Modifier(NamedTuple):
    op: str
    """set, plus, minus, at-least or at-most: the order in which they apply."""
    amount: Expr
    condition: Expr
    site: int
    ability: int = NONE
    this: Expr | None = None


class StandIn(NamedTuple):
    """The card that a scenario makes up to supply a quantity."""

    type: str
    each: int
    """How much one card supplies; 0 if one card supplies it all."""


class Quantity(NamedTuple):
    """Something that can be asked about a player, and that modifiers can change. Every setting is one too."""

    id: str
    type: Type
    says: str
    parameters: tuple[Expr, ...]
    """The player, then whatever else it is asked about."""
    base: Expr
    site: int = NONE
    modifiers: tuple[Modifier, ...] = ()
    sums: str = ""
    """The card field that it adds up over the player's active cards, if it is such a total."""
    by: str = ""
    """The card field that splits the total by token kind."""
    stand_in: StandIn | None = None


class Source(NamedTuple):
    options: Expr
    site: int


class Choice(NamedTuple):
    id: str
    form: Literal["one-of", "some-of", "order-of", "tokens-from", "pay"]
    variable: Expr
    """Its type is that of the value chosen."""
    sources: tuple[Source, ...]
    refusal: str
    ability: str = ""
    """For the card that grants a move: the ability by which it does."""


class Exemption(NamedTuple):
    """An exception to a requirement: another condition that meets it."""

    condition: Expr
    site: int


class Requirement(NamedTuple):
    site: int
    condition: Expr
    exceptions: tuple[Exemption, ...] = ()
    each: bool = False
    """Whether the condition is `all` of a list, so that a refusal can name the member at fault."""

    @property
    def ways(self) -> tuple[Expr, ...]:
        """The conditions of which any one meets it."""
        return self.condition, *(exception.condition for exception in self.exceptions)


class Slot(NamedTuple):
    """Where a sentence names a choice. A choice that has several slots has one member in each."""

    choice: str


class MoveRule(NamedTuple):
    """An action, or a question that a step asks."""

    id: str
    name: str
    says: tuple[str | Slot, ...]
    """Its sentence, word by word."""
    answer: bool
    optional: bool
    """Whether its phase goes on after it."""
    parameters: tuple[Expr, ...]
    """The player, then what a question is asked with."""
    choices: tuple[Choice, ...]
    requirements: tuple[Requirement, ...]
    routine: int
    site: int
    offer_site: int

    @property
    def pays(self) -> bool:
        return any(choice.form == "pay" for choice in self.choices)


class Phase(NamedTuple):
    id: str
    moves: tuple[int, ...]
    answers: bool


class Exchange(NamedTuple):
    """Tokens that may be spent in place of others."""

    site: int
    player: Expr
    spend: Expr
    covers: Expr
    kinds: Expr
    uses: Expr
    condition: Expr
    moves: tuple[int, ...]
    """The moves that it serves; none means all."""
    last_resort: str
    """The refusal for covering a token that the player holds, if that is forbidden."""
    ability: int = NONE
    this: Expr | None = None

    def serves(self, move: int) -> bool:
        return not self.moves or move in self.moves


class Formula(NamedTuple):
    parameters: tuple[Expr, ...]
    value: Expr


class Victory(NamedTuple):
    id: str
    site: int
    player: Expr
    condition: Expr
    score: Expr | None
    target: Expr | None


class Refusal(NamedTuple):
    id: str
    text: str | Message
    """The pack's own words, or the catalogue's for a refusal that is built in."""
    incidental: bool
    """A move refused for this says little about the rules, so a scenario must name it to pass by it."""
    location: Location | None


class Events(NamedTuple):
    """The routines that cards and counters set off."""

    leaves: dict[str, int]
    enters: dict[str, int]
    passes: dict[str, int]
    """By counter or quantity."""


@dataclass(eq=False)
class Ruleset:
    """Maps by id keep the packs' order, and the typed form refers to their entries by position."""

    packs: tuple[str, ...] = ()
    fingerprint: bytes = b""
    """Identifies the packs' content, for caches. Empty for rules that exist only in memory."""
    warnings: tuple[Diagnostic, ...] = ()
    seats: Seats = TWO_SEATS
    settings: dict[str, Setting] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    """Tokens first, then markers."""
    places: dict[str, Place] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    card_types: dict[str, CardType] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)
    counters: dict[str, Counter] = field(default_factory=dict)
    quantities: dict[str, Quantity] = field(default_factory=dict)
    moves: dict[str, MoveRule] = field(default_factory=dict)
    phases: dict[str, Phase] = field(default_factory=dict)
    victories: dict[str, Victory] = field(default_factory=dict)
    refusals: dict[str, Refusal] = field(default_factory=dict)
    """Every id that a move can be refused with."""
    triggers: dict[str, int] = field(default_factory=dict)
    """The site of each."""
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Other forms of words, for scenarios."""
    exchanges: list[Exchange] = field(default_factory=list)
    preferences: list[Formula] = field(default_factory=list)
    """Of several payments, the default has the least of each of these in turn."""
    routines: list[Routine] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    events: Events = field(default_factory=lambda: Events({}, {}, {}))
    set_up: int = NONE
    turn: int = NONE
    derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """What `per_ruleset` functions have worked out. It lives as long as the rules do."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"derived": {}}

    @property
    def tokens(self) -> list[Kind]:
        return [kind for kind in self.kinds.values() if not kind.marker]

    @property
    def steps(self) -> list[Step]:
        return [step for routine in self.routines for step in every_step(routine.body)]

    def numbers_in_rules(self) -> set[int]:
        """The numbers that are written in routines, moves, quantities and victories."""
        tables = (self.moves, self.quantities, self.victories)
        return set(_numbers([self.routines, *(list(table.values()) for table in tables)]))

    def grid(self, index: int) -> Place:
        """The place that a cell's type refers to."""
        return list(self.places.values())[index]

    def deck_of(self, card: Card) -> str | None:
        """The first deck that the card belongs to."""
        for place in self.places.values():
            if place.holds and all(
                self.printed(card, name) == value for name, value in place.holds
            ):
                return place.id
        return None

    def printed(self, card: Card, name: str) -> Any:
        """A card's type or field, before anything in play changes it."""
        return card.type if name == "type" else card.fields.get(name, self.fields[name].empty)


def per_ruleset(derive: Callable[[Ruleset], T]) -> Callable[[Ruleset], T]:
    """Decorate a function of the rules alone, so that it is worked out once and kept with them."""

    def remembered(rules: Ruleset) -> T:
        if derive not in rules.derived:
            rules.derived[derive] = derive(rules)
        return cast(T, rules.derived[derive])

    remembered.__doc__ = derive.__doc__
    return remembered


def _numbers(part: object) -> Iterator[int]:
    if isinstance(part, Expr):
        yield from (
            each.value for each in part.walk() if each.op == "constant" and each.type == NUMBER
        )
    elif isinstance(part, tuple | list):
        for inner in part:
            yield from _numbers(inner)
