"""Resolves the noun phrases of a frame: players, places, cells, and things with their counts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any, Literal, NamedTuple, NoReturn

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Range
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import HAND, Place
from duel_dsl.language.cells import cells_named
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Bound, Count, Holder, Measure
from duel_dsl.language.lexer import Word
from duel_dsl.language.printer import Printer
from duel_dsl.language.semantics import no_repeats
from duel_dsl.scenario.discourse import Discourse

Quantifier = Literal["", "count", "one", "some", "all", "both"]
"""With none, a thing is "the" one. "No" is a count of 0."""

BOUNDS: dict[str, tuple[Bound, int]] = {
    "at_least": ("at-least", 0),
    "at_most": ("at-most", 0),
    "more": ("at-least", 1),
    "fewer": ("at-most", -1),
}
CARD_ROLES = (
    "CARD",
    "it",
    "cards",
    "TYPE",
    "NICKNAME",
    "BLANK",
    "ABILITY",
    "number",
    "price",
    "top",
    "bottom",
)


def nonsense() -> SentenceError:
    """For a parse whose words do not go together. Usually another parse is the one that was meant."""
    return SentenceError(Diagnostic("words-do-not-fit"))


def refuse() -> NoReturn:
    raise nonsense()


class Where(NamedTuple):
    """A place as it was said. It may leave the rest to the sentence, as "on top" does."""

    place: str = ""
    player: int | None = None
    cells: tuple[str, ...] = ()
    end: Literal["", "top", "bottom"] = ""
    on_show: bool = False
    tokens_only: bool = False

    def joined(self, other: Where) -> Where:
        """This, with whatever only the other says."""
        return Where(
            self.place or other.place,
            other.player if self.player is None else self.player,
            self.cells or other.cells,
            self.end or other.end,
            self.on_show or other.on_show,
            self.tokens_only or other.tokens_only,
        )


@dataclass
class Thing:
    """One item of a list, such as "2 red tokens on the board" or "the blue card"."""

    frame: Frame
    sort: Literal["tokens", "measure", "cards", "number", "nothing"]
    quantifier: Quantifier
    count: Count | None
    owner: int | None
    where: Where | None

    @property
    def kind(self) -> str | None:
        kind: str | None = self.frame.get("KIND")
        return kind

    @property
    def is_plural(self) -> bool:
        return self._own_words().mentions("plural")

    def _own_words(self) -> Frame:
        return Frame(part for part in self.frame if part[0] in ("plural", "tokens", "cards"))

    @property
    def number(self) -> int | None:
        """How many, if that is said exactly."""
        if self.count:
            return None if self.count.bound else self.count.number
        return (
            2
            if self.quantifier == "both"
            else None
            if self.is_plural or self.quantifier in ("some", "all")
            else 1
        )


class Nouns:
    """Resolves noun phrases for one clause."""

    def __init__(self, printer: Printer, discourse: Discourse) -> None:
        self.rules, self.printer, self.discourse = printer.rules, printer, discourse
        self.subject: int | None = None
        """The clause's own subject, whom "her" means."""
        self.to_move: int | None = None
        """In a move, whom the game waits for. A pronoun means them if the last clause was about them too."""
        self.grid_named: Place | None = None
        """The first grid that the clause names. The cells that follow lie on it."""

    # Players

    def player(self, frame: Frame) -> int:
        """The seat that a `player` or an `owner` stands for."""
        role, value = frame[0]
        if role in ("player", "pronoun"):
            return self.player(value)
        if role in ("PRONOUN", "POSSESSIVE"):
            return self._pronoun(value)
        if role == "rival":
            seat = self._other_than(self.player(value.get("owner")))
        elif role == "other":
            seat = self._other_than(
                self.subject if self.subject is not None else self.discourse.subject or 0
            )
        else:
            seat = (
                value if role == "PLAYER" else 0 if role == "first" else self.rules.seats.after(0)
            )
        self.discourse.name_player(seat)
        return seat

    def subjects(self, frame: Frame) -> list[int]:
        """Whom a clause is about. With no subject, that is whoever the last clause was about."""
        if frame.has("everyone", "nobody"):
            if (frame.get("everyone") or Frame()).has("pair") and len(self.rules.seats) != 2:
                raise SentenceError(Diagnostic("unclear-player", names=self.printer.names))
            named = (frame.get("nobody") or Frame()).all("player")
            return [self.player(each) for each in named] or list(self.rules.seats)
        if frame.has("players"):
            return [self.player(each) for each in frame.get("players").all("player")]
        said = frame.get("player") or frame.get("owner")
        seat = self.player(said) if said else self.discourse.subject
        if seat is None:
            raise SentenceError(Diagnostic("no-subject", name=self.printer.names[0]))
        self.subject = self.discourse.subject = seat
        return [seat]

    def _pronoun(self, pronoun: str) -> int:
        known = self.discourse.pronouns
        if pronoun in known:
            return known[pronoun]
        could_be = (
            {self.subject}
            if self.subject is not None
            else set(self.discourse.players_in_mind() or self.rules.seats)
        )
        if others := {seat for other, seat in known.items() if "they" not in (other, pronoun)}:
            # Once "she" is someone, "he" is someone else.
            could_be = (could_be - others) or (set(self.rules.seats) - others)
        if (
            len(could_be) > 1
            and self.to_move == self.discourse.subject
            and self.to_move in could_be
        ):
            could_be = {self.to_move}
        if len(could_be) != 1:
            names = [self.printer.names[seat] for seat in sorted(could_be or self.rules.seats)]
            raise SentenceError(Diagnostic("unclear-player", names=names))
        (seat,) = could_be
        if pronoun != "they":
            known[pronoun] = seat
        return seat

    def _other_than(self, seat: int) -> int:
        others = self.rules.seats.starting_with(seat)[1:]
        if len(others) != 1:
            raise SentenceError(
                Diagnostic(
                    "unclear-player", names=[self.printer.names[each] for each in others or [seat]]
                )
            )
        return others[0]

    # Places

    def where(self, frame: Frame | None) -> Where | None:
        """The place that a frame names among its own parts, if it names one."""
        if frame is None:
            return None
        for role, value in frame:
            match role:
                case "PLACE" | "LOCATION" | "AREA" | "HOLDS":
                    if self.rules.places[value].kind == "grid":
                        self.grid_named = self.grid_named or self.rules.places[value]
                    return Where(value)
                case "area":
                    return Where(value.get("AREA"), self.player(value.get("owner")))
                case "cells":
                    return Where(self.grid().id, cells=self.cells(value))
                case "hand":
                    owner = value.get("owner") or value.get("player")
                    seat = self.player(owner) if owner else None
                    return Where(HAND, seat, tokens_only=value.has("tokens_only"))
                case "top" | "bottom":
                    return Where(value.get("PLACE") or "", end=role)
                case "on_show":
                    return Where(value.get("PLACE") or "", on_show=True)
                case "where" | "held":
                    return self.where(value) or Where(HAND, self.player(value.get("player")))
        return None

    def grid(self) -> Place:
        if not self.rules.grids:
            raise nonsense()
        return self.grid_named or self.rules.grids[0]

    def cells(self, frame: Frame, grid: Place | None = None) -> tuple[str, ...]:
        grid = grid or self.grid()
        ranges = []
        for role, value in frame:
            if role == "whole_row":
                row = value.get("NUMBER")
                ranges.append(f"a{row}-{grid.cell_names[-1][0]}{row}")
            elif role == "whole_column":
                ranges.append(f"{value.get('LETTER')}1-{value.get('LETTER')}{grid.rows}")
            else:
                ranges.append("-".join(value.all("CELL")) if role == "span" else value)
        try:
            names = [name for text in ranges for name in cells_named(grid, Word(text, text, 0, 0))]
            no_repeats((name, name, None) for name in names)
        except SentenceError as error:
            raise SentenceError(error.diagnostic.at(Range())) from None
        return tuple(names)

    # Things

    def things(self, frame: Frame) -> list[Thing]:
        """The items that a frame lists. A place said once at the end holds for those before it too."""
        things: list[Thing] = []
        for role, value in frame:
            if role == "thing" and value.has("another"):
                things.append(self._another(value, things))
            elif role == "thing":
                things.append(self.thing(value))
            elif role == "nothing":
                things.append(Thing(value, "nothing", "count", Count(0), None, self.where(value)))
            elif role in ("neither", "either"):
                things += self._none_of(
                    value, role == "neither" or frame.is_negated, frame.is_negated
                )
        _check_negations(frame, things)
        if frame.has("nothing_more"):
            if not all(thing.sort == "tokens" and thing.kind for thing in things):
                raise nonsense()
            things[0].frame = Frame((*things[0].frame, ("only", Frame())))
        if frame.is_negated and not _can_all_be_denied(things, frame):
            raise nonsense()
        for earlier, later in pairwise(things):
            _check_neighbours(earlier, later)
            self._check_shared_noun(earlier, later)
        for thing in things:
            _check_each(thing, things[-1].frame.has("each"), frame.has("in_all"))
        for later, earlier in pairwise(reversed(things)):
            if earlier.where is None and later.where and earlier.sort == later.sort:
                earlier.where = later.where
        return things

    def _check_shared_noun(self, earlier: Thing, later: Thing) -> None:
        """In "a red and a blue card", the red may be a card too."""
        nouns_come_first = self.printer.dialect.nouns_come_first
        named, bare = (earlier, later) if nouns_come_first else (later, earlier)
        is_bare = bare.sort == "tokens" and not bare.frame.has("tokens", "TRAIT", "where")
        # Where the noun comes last, "2 red and 1 blue total" has always begun with tokens.
        could_share = named.sort == "cards" or (named.sort == "measure" and nouns_come_first)
        if not (is_bare and could_share and bare.kind and named.kind):
            return
        if self.printer.things.go_together(bare.kind, named.kind):
            raise SentenceError(Diagnostic("shared-noun", kind=self.printer.kind(bare.kind)))

    def _another(self, frame: Frame, before: Sequence[Thing]) -> Thing:
        """As in "a red on a1 and another on b2"."""
        if not before or before[-1].sort != "tokens" or not before[-1].kind:
            raise nonsense()
        return self.thing(Frame((("KIND", before[-1].kind), *frame)))

    def _none_of(self, frame: Frame, is_denied: bool, is_negated: bool) -> list[Thing]:
        """An "or" is understood only where it denies each item, as in "no red or blue"."""
        things = self.things(frame)
        if not is_denied and things[0].count != Count(0):
            raise SentenceError(Diagnostic("either-or"))
        for thing in () if is_negated else things:
            if thing.count not in (None, Count(0)):
                raise nonsense()
            thing.quantifier, thing.count = "count", Count(0)
        return things

    def thing(self, frame: Frame) -> Thing:
        if frame.has("some_of") and frame.has("count"):
            # In "the 3 point card", the number goes with the word after it.
            raise nonsense()
        sort: Any = "number"
        if frame.has(*CARD_ROLES):
            sort = "cards"
        elif frame.has("QUANTITY", "COUNTER", "FIELD"):
            sort = "measure"
        elif frame.has("KIND", "TRAIT", "tokens"):
            sort = "tokens"
        owner = self.player(frame.get("owner")) if frame.has("owner") else None
        places = [self.where(Frame([part])) for part in frame]
        where = _combined([place for place in places if place])
        if (
            where
            and owner is not None
            and where.player is None
            and where.place
            and self.rules.places[where.place].per_player
        ):
            where = where._replace(player=owner)
        return Thing(frame, sort, *_quantity(frame), owner, where)

    def kinds_of(self, thing: Thing) -> list[str]:
        """The kinds that a thing made of tokens may be."""
        trait = thing.frame.get("TRAIT")
        kinds = [self.rules.kinds[thing.kind]] if thing.kind else self.rules.tokens
        if fitting := [kind.id for kind in kinds if not trait or trait in kind.traits]:
            return fitting
        raise nonsense()

    def measure(self, thing: Thing, holder: Holder) -> Measure:
        """What is counted, if this holder can have it."""
        frame, rules = thing.frame, self.rules
        if thing.sort == "number":
            if self.discourse.measure is None:
                raise SentenceError(Diagnostic("count-of-what"))
            measure = self.discourse.measure
        elif thing.sort == "tokens":
            measure = Measure("kind", self.kinds_of(thing)[0]) if thing.kind else Measure("tokens")
        elif frame.has("QUANTITY"):
            measure = self._quantity(frame.get("QUANTITY"), thing.kind, frame.has("any_kind"))
        else:
            measure = (
                Measure("counter", frame.get("COUNTER"))
                if frame.has("COUNTER")
                else Measure("field", frame.get("FIELD"))
            )
        of_players = measure.sort == "counter" and rules.counters[measure.id].of == "player"
        holders = {
            "kind": ("player", "pile", "grid"),
            "tokens": ("player", "pile", "grid"),
            "quantity": ("player",),
            "counter": ("player",) if of_players else ("game",),
            "field": ("card",),
            "cards": ("deck", "row"),
        }
        if holder.sort not in holders[measure.sort] or thing.owner not in (
            None,
            holder.spot.player,
        ):
            raise nonsense()
        return measure

    def _quantity(self, ids: Sequence[str], kind: str | None, is_split: bool) -> Measure:
        named = sorted((self.rules.quantities[id] for id in ids), key=lambda each: bool(each.by))
        for quantity in named:
            if not (kind or is_split):
                return Measure("quantity", quantity.id)
            if quantity.by and (is_split or kind in self.rules.fields[quantity.by].kinds):
                return Measure("quantity", quantity.id, kind)
        raise nonsense()


def count_of(frame: Frame) -> Count:
    bound, shift = next((BOUNDS[role] for role, _ in frame if role in BOUNDS), ("", 0))
    number = frame.get("NUMBER") + shift
    if not 0 <= number <= limits.NUMBER.most:
        raise SentenceError(
            Diagnostic("negative-count")
            if number < 0
            else Diagnostic("past-limit", what=str(number), limit=limits.NUMBER)
        )
    return Count(number, bound)


def _quantity(frame: Frame) -> tuple[Quantifier, Count | None]:
    if frame.has("count"):
        return "count", count_of(frame.get("count"))
    if frame.has("none", "NUMBER"):
        return "count", Count(frame.get("NUMBER") or 0)
    if frame.has("all"):
        return "both" if frame.get("all").has("both") else "all", None
    return "one" if frame.has("one") else "some" if frame.has("some") else "", None


def _combined(places: list[Where]) -> Where | None:
    """One place may be said in two parts, as in "the top card … of deck 1"."""
    if len({place.place for place in places if place.place}) > 1:
        raise nonsense()
    return reduce(Where.joined, places) if places else None


def _check_each(thing: Thing, says_each: bool, says_in_all: bool) -> None:
    """Several cards "worth 6 points" may be worth that each, or together."""
    if thing.sort != "cards" or thing.number == 1 or thing.count == Count(0):
        return
    amounts = [each for each in thing.frame.all("number") if each.has("after_its_noun")]
    is_divisible = any((each.get("NUMBER") or 0) > 1 for each in amounts)
    if (amounts and says_in_all) or (is_divisible and not says_each):
        raise SentenceError(Diagnostic("total-or-each"))


def _check_negations(frame: Frame, things: Sequence[Thing]) -> None:
    """A phrase such as "does not have no red" is one denial to some people and two to others, so it is refused."""
    is_denied = frame.is_negated != frame.has("nobody")
    for thing in things:
        needs_a_denial = thing.frame.mentions("implied")
        if thing.count == Count(0) and needs_a_denial != is_denied:
            raise nonsense()
    if is_denied and frame.has("neither"):
        raise nonsense()


def _can_all_be_denied(things: Sequence[Thing], frame: Frame) -> bool:
    """In "does not have a red but 2 blue", the negation stops short of the end."""
    are_counted = {bool(thing.count and thing.count.number) for thing in things}
    return (
        len(are_counted) < 2
        and not frame.has("but")
        and not any(thing.frame.has("only") for thing in things)
    )


def _check_neighbours(earlier: Thing, later: Thing) -> None:
    """What can belong to a card's description does, and "no red and blue" is never half denied."""
    last = earlier.frame[-1][0] if earlier.sort == "cards" else ""
    continues_it = (last, later.sort) in (
        ("price", "tokens"),
        ("number", "measure"),
    ) and not later.where
    if continues_it or (
        earlier.count == Count(0)
        and not later.quantifier
        and later.sort != "cards"
        and not later.where
    ):
        raise nonsense()
