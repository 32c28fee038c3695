"""A game's rules, layered and checked: all that the rest of the program knows of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast

from duel_dsl.diagnostics import Diagnostic, Location, Message, Text
from duel_dsl.errors import DuelError, PackError
from duel_dsl.ir.choice_forms import CHOICE_FORMS, PAY, ChoiceForm
from duel_dsl.ir.nodes import Constant, Expr, Variable, any_of
from duel_dsl.ir.operations import Operation
from duel_dsl.ir.seats import TWO_SEATS, USUAL_COUNT, Seats
from duel_dsl.ir.statements import Prompt, Routine, Statement, every_statement
from duel_dsl.ir.types import NONE, NUMBER, SOMEONE, Type
from duel_dsl.ir.wordings import Slot as Slot
from duel_dsl.ir.wordings import Wordings

T = TypeVar("T")

HAND = "tokens"
"""The id of the pile that every player has."""

Setting = int | bool | tuple[int, ...]

SeenBy = Literal["everyone", "owner", "nobody"]

Shape = tuple[tuple[int, int], ...]
"""The column and the row of each cell, counted from 0."""

Watched = tuple[tuple[str, Expr], ...]
"""The values that a condition looks at, each with its words in the pack."""


class Site(NamedTuple):
    """One entry of a pack, as refusals, traces and coverage name it."""

    kind: str
    """One of action, question, offer, source, requirement, exception, trigger, step, branch,
    procedure, phase, ability, modifier, exchange, replacement, autoplay, quantity, victory and
    price."""
    path: tuple[str, ...]
    """Its keys in the layered packs; the last is its id."""
    text: str
    location: Location
    pack: str
    watches: Watched = ()
    message: tuple[str | int, ...] = ()
    """What to say when it is broken: words, and indexes into `watches`."""
    translations: tuple[tuple[str, tuple[str | int, ...]], ...] = ()
    """The same in other languages."""

    @property
    def id(self) -> str:
        return self.path[-1]


class Kind(NamedTuple):
    """A kind of token or of marker. A marker is held and counted, but is not among the tokens."""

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
    seen_by: SeenBy
    location: Location
    active: bool = False
    """Cards here add to quantities and their abilities work: for its owner, or else for all."""
    shows: tuple[tuple[str, int], ...] = ()
    """For a row that is dealt to: its decks, each with its number of cards."""
    starts_full: bool = False
    """Whether a scenario that says nothing of this row finds it dealt."""
    holds: tuple[tuple[str, Any], ...] = ()
    """For a deck: the `type` and field values of the cards that belong to it."""
    columns: int = 0
    rows: int = 0
    fill_order: tuple[int, ...] = ()
    remembered: bool = False
    """Whether a card that comes here stays known to whoever saw it where it was."""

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
    type: Literal["number", "kind", "tokens", "player"]
    required: bool
    kinds: tuple[str, ...]
    """The token kinds that it may name."""
    text: str
    assumed: int = 0
    """Its number on a card that a scenario describes without it."""

    @property
    def empty(self) -> Any:
        return {"number": 0, "kind": None, "tokens": {}, "player": None}[self.type]

    @property
    def value_type(self) -> Type:
        return SOMEONE if self.type == "player" else Type(self.type)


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
    copy_of: str = ""
    """The id of the first copy, if this is a later one."""

    @property
    def original(self) -> str:
        """The id of its entry in the packs."""
        return self.copy_of or self.id


class Ability(NamedTuple):
    id: str
    site: int
    gained: int
    """NONE, or the routine to run with the player and the card when such a card is gained."""
    chooses: str
    """The field that its owner chose on gaining it, which a scenario gives with `as`."""


class Counter(NamedTuple):
    id: str
    of: Literal["player", "game", "turn"]
    starts: int
    says: str
    location: Location
    seen_by: SeenBy = "everyone"
    between: tuple[int, int] | None = None
    """Its least and its greatest value, if it has them."""


class Grant(NamedTuple):
    """The ability that a rule is part of. The rule holds once for each active card that has it."""

    ability: str
    card: Variable
    """What the rule calls `this`."""


class Modifier(NamedTuple):
    operation: Operation
    amount: Expr
    condition: Expr
    site: int
    granted_by: Grant | None = None


class StandIn(NamedTuple):
    """The card that a scenario makes up to supply a quantity."""

    type: str
    each: int
    """How much one card supplies; 0 if one card supplies it all."""


class Quantity(NamedTuple):
    """Something to ask about a player, which modifiers can change. Every setting is one too."""

    id: str
    type: Type
    says: str
    parameters: tuple[Variable, ...]
    """The player, then whatever else it is asked about."""
    base: Expr
    site: int = NONE
    modifiers: tuple[Modifier, ...] = ()
    sums: str = ""
    """The card field that it adds up over the player's active cards, if it is such a total."""
    by: str = ""
    """The card field that splits the total by token kind."""
    stand_in: StandIn | None = None

    def expressions(self) -> Iterator[Expr]:
        yield self.base
        for modifier in self.modifiers:
            yield from (modifier.condition, modifier.amount)


class OptionList(NamedTuple):
    """One of the lists that a choice picks from, or its tokens."""

    members: Expr
    site: int = NONE
    """Only the further lists of `also` have one."""


class Choice(NamedTuple):
    id: str
    form: str
    """Its word in `CHOICE_FORMS`. A `word-of` or a `blind` is lowered to a `one-of`."""
    variable: Variable
    """Its type is that of the value chosen."""
    lists: tuple[OptionList, ...]
    refusal: str
    ability: str = ""
    """For the card that grants a move: the ability by which it does."""
    secret: bool = False
    """Whether the other players are not told what is picked."""
    blind: bool = False
    """Whether a card that the player does not see is picked by its back, as a `Top` of its deck."""

    @property
    def definition(self) -> ChoiceForm:
        return CHOICE_FORMS[self.form]

    @property
    def options(self) -> list[Expr]:
        return [each.members for each in self.lists]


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

    @property
    def met(self) -> Expr:
        """Whether it is met, in any of its ways."""
        return any_of(*self.ways)


class MoveRule(NamedTuple):
    """An action, or a question that a step asks."""

    id: str
    name: str
    says: tuple[str | Slot, ...]
    """Its sentence, word by word."""
    answer: bool
    optional: bool
    """Whether its phase goes on after it."""
    parameters: tuple[Variable, ...]
    """The player, then what a question is asked with."""
    choices: tuple[Choice, ...]
    requirements: tuple[Requirement, ...]
    routine: int
    site: int
    offer_site: int

    @property
    def pays(self) -> bool:
        return any(choice.form == PAY.word for choice in self.choices)

    def expressions(self) -> Iterator[Expr]:
        """Those that say which of its moves are legal."""
        for choice in self.choices:
            yield from choice.options
        for requirement in self.requirements:
            yield from requirement.ways


class AutoRule(NamedTuple):
    """A rule that plays a move for a player, so that the game does not wait for them."""

    site: int
    move: str
    """Empty for whatever is on offer."""
    parameters: tuple[Variable, ...]
    """The player and, if it names a move, that move's other parameters and its choices."""
    condition: Expr
    highest: Expr
    lowest: Expr
    """Each is a list of numbers, of which the later ones settle ties."""
    only_move: bool

    def expressions(self) -> tuple[Expr, ...]:
        return self.condition, self.highest, self.lowest


class Phase(NamedTuple):
    id: str
    moves: tuple[int, ...]
    """The actions that it offers, by their positions among the moves."""
    answers: bool
    """Whether its actions count as answers to a question."""


class Exchange(NamedTuple):
    """Tokens that may be spent in place of others."""

    site: int
    player: Variable
    spend: Expr
    covers: Expr
    kinds: Expr
    uses: Expr
    """Negative for any number."""
    condition: Expr
    moves: tuple[str, ...]
    """The moves that it serves; none means all."""
    last_resort: str
    """The refusal for covering a token that the player holds, if that is forbidden."""
    granted_by: Grant | None = None

    @property
    def terms(self) -> tuple[Expr, ...]:
        return self.spend, self.covers, self.kinds, self.uses


class Preference(NamedTuple):
    """Something that the default payment has as little of as it can."""

    player: Variable
    payment: Variable
    least: Expr


class Victory(NamedTuple):
    id: str
    site: int
    player: Variable
    condition: Expr
    score: Expr | None
    target: Expr | None


class Refusal(NamedTuple):
    id: str
    text: str | Message
    """The pack's own words, or the catalogue's for a refusal that is built in."""
    incidental: bool
    """Such a refusal says little about the rules, so a scenario must name it to pass by it."""
    location: Location | None


class Events(NamedTuple):
    """The routines that cards and counters set off."""

    leaves: dict[str, int]
    enters: dict[str, int]
    passes: dict[str, int]
    """By counter or quantity."""


@dataclass(eq=False)
class Ruleset:
    """Maps by id keep the packs' order, which gives kinds and cards their numbers in the engine.

    A site or a routine is known by its position in `sites` or `routines`.
    """

    packs: tuple[str, ...] = ()
    fingerprint: bytes = b""
    """Identifies the packs' content, for caches. Empty for rules that exist only in memory."""
    warnings: tuple[Diagnostic, ...] = ()
    seats: Seats = TWO_SEATS
    amounts_by_players: dict[tuple[str, ...], dict[int, int]] = field(default_factory=dict)
    """Those that depend on how many play: a kind's count by (kind,), a row's by (row, deck)."""
    opponent_uses: list[Location] = field(default_factory=list)
    """Where the packs say `opponent`."""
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
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The moves of each group."""
    shapes: dict[str, Shape] = field(default_factory=dict)
    phases: dict[str, Phase] = field(default_factory=dict)
    victories: dict[str, Victory] = field(default_factory=dict)
    refusals: dict[str, Refusal] = field(default_factory=dict)
    """Every id that a move can be refused with."""
    triggers: dict[str, int] = field(default_factory=dict)
    """The site of each."""
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Other forms of words, for scenarios."""
    wordings: dict[str, Wordings] = field(default_factory=dict)
    """By language."""
    exchanges: list[Exchange] = field(default_factory=list)
    preferences: list[Preference] = field(default_factory=list)
    """Of several payments, the default has the least of each of these in turn."""
    prompts: list[Prompt] = field(default_factory=list)
    """Those that are more than one question, openly answered."""
    autoplay: list[AutoRule] = field(default_factory=list)
    """In the order in which they are tried."""
    routines: list[Routine] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    events: Events = field(default_factory=lambda: Events({}, {}, {}))
    set_up: int = NONE
    turn: int = NONE
    reads_turn_number: bool = False
    starts_again: bool = False
    """Whether any step can start the game again."""
    derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """What `per_ruleset` functions have worked out. It lives as long as the rules do."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"derived": {}}

    def name_of(self, section: str, id: str, own: str = "") -> Text:
        """What a message calls a thing: its name in the message's language, or else `own` or its id."""
        names = {code: each.names.get((section, id)) for code, each in self.wordings.items()}
        return Text(own or id, {code: name.one for code, name in names.items() if name})

    def for_players(self, count: int | None) -> Ruleset:
        """The same rules for that many players, or these for None. Raises DuelError.

        Only the seats and some amounts differ, so sites and routines keep their numbers.
        """
        if count is None or count == self.seats.count:
            return self
        if count not in self.seats.allowed:
            allowed = self.seats.allowed
            raise DuelError(Diagnostic("players-not-allowed", number=count, allowed=allowed))
        if faults := self.unclear_opponents(count):
            raise PackError(faults)
        variants: dict[int, Ruleset] = self.derived.setdefault(Seats, {self.seats.count: self})
        if count not in variants:
            variants[count] = self._reseated(count)
            variants[count].derived[Seats] = variants
        return variants[count]

    def _reseated(self, count: int) -> Ruleset:
        kinds, places = dict(self.kinds), dict(self.places)
        for (id, *deck), amounts in self.amounts_by_players.items():
            if deck:
                shows = dict(places[id].shows) | {deck[0]: amounts[count]}
                places[id] = places[id]._replace(shows=tuple(shows.items()))
            else:
                kinds[id] = kinds[id]._replace(count=amounts[count])
        seats = Seats(count, self.seats.allowed, self.seats.named)
        return replace(self, seats=seats, kinds=kinds, places=places)

    def unclear_opponents(self, count: int) -> list[Diagnostic]:
        """A fault for each `opponent` in the packs, unless two play."""
        if count == USUAL_COUNT:
            return []
        fault = Diagnostic("opponent-unclear", count=count)
        return [fault.at(location) for location in sorted(set(self.opponent_uses))]

    @property
    def tokens(self) -> list[Kind]:
        return [kind for kind in self.kinds.values() if not kind.marker]

    @property
    def statements(self) -> list[Statement]:
        """Those of every routine, with those inside them."""
        return [each for routine in self.routines for each in every_statement(routine.body)]

    @property
    def modified_totals_watched(self) -> list[str]:
        """The `sum` quantities that a trigger waits to see pass a mark, and a modifier changes."""
        quantities = self.quantities
        return [id for id in self.events.passes if id in quantities and quantities[id].modifiers]

    @property
    def row_for_gains(self) -> str | None:
        """The first row in which a player's own cards are active."""
        return next((id for id, row in self.places.items() if row.active and row.per_player), None)

    def moves_called(self, name: str) -> Sequence[str]:
        """The moves of a group, or the one move that has this id."""
        return self.groups.get(name, [name])

    def offer_of_prompt(self, prompt: Prompt) -> int:
        """Whatever a game can wait for has a number: each move, each phase, then each prompt."""
        if prompt not in self.prompts:
            return list(self.moves).index(prompt.questions[0])
        return len(self.moves) + len(self.phases) + self.prompts.index(prompt)

    def exchanges_for(self, move: MoveRule) -> list[Exchange]:
        if not move.pays:
            return []
        return [each for each in self.exchanges if not each.moves or move.id in each.moves]

    def numbers_in_rules(self) -> set[int]:
        """The numbers that are written in routines, moves, quantities and victories."""
        rules: list[Statement | MoveRule | Quantity]
        rules = [*self.statements, *self.moves.values(), *self.quantities.values()]
        expressions = [expression for rule in rules for expression in rule.expressions()]
        expressions += [victory.condition for victory in self.victories.values()]
        return {
            part.value
            for expression in expressions
            for part in expression.walk()
            if isinstance(part, Constant) and part.type == NUMBER and isinstance(part.value, int)
        }

    def grid(self, index: int) -> Place:
        """The place that a cell's type refers to."""
        return list(self.places.values())[index]

    @property
    def grids(self) -> list[Place]:
        return [place for place in self.places.values() if place.kind == "grid"]

    def first_cell(self, grid: Place) -> int:
        """Where a grid's cells start, when those of all the grids are numbered in turn."""
        earlier = self.grids[: self.grids.index(grid)]
        return sum(each.columns * each.rows for each in earlier)

    def cell_name(self, grid: Place, name: str) -> str:
        """What a cell is called among those of all the grids: `a1` on the first, else `GRID a1`."""
        return name if grid == self.grids[0] else f"{grid.id} {name}"

    def markers_in(self, field: str) -> set[str]:
        """The markers that some card has in this field of tokens."""
        kinds = {kind for card in self.cards.values() for kind in card.fields.get(field, ())}
        return {kind for kind in kinds if self.kinds[kind].marker}

    def deck_of(self, card: Card) -> str | None:
        """The first deck that the card belongs to."""
        for place in self.places.values():
            if place.holds and all(self.printed(card, key) == value for key, value in place.holds):
                return place.id
        return None

    def printed_fields(self, type: str) -> list[str]:
        """Those of a type of card, without any that names a player, which only play can set."""
        return [id for id in self.card_types[type].fields if self.fields[id].type != "player"]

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
