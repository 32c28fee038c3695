"""Reads an everyday move as the moves that fit it, and checks what it says in passing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, combinations, groupby, islice, permutations, product
from typing import Any, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message, Note
from duel_dsl.engine.values import Move, Spot, Top
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.ir.ruleset import HAND, Choice, MoveRule, Place, Slot
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Cell, Count, Fact, MovePhrase
from duel_dsl.language.semantics import no_repeats
from duel_dsl.scenario.describe.changes import cells_by_kind
from duel_dsl.scenario.everyday.descriptions import CardFinder, Description, tokens_in
from duel_dsl.scenario.everyday.discourse import Untrue
from duel_dsl.scenario.everyday.things import Nouns, Thing, Where, nonsense
from duel_dsl.scenario.explanations import where_it_is
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.resolver import Attempt

MOST_EXAMPLES = 8
"""A refused move such as "takes a red" is judged by this many of the ways to mean it."""
SHAPES: dict[str, Callable[[set[int], set[int]], bool]] = {
    "line": lambda columns, rows: True,
    "row": lambda columns, rows: len(rows) == 1,
    "column": lambda columns, rows: len(columns) == 1,
    "diagonal": lambda columns, rows: len(columns) == len(rows) and (len(rows) > 1 or not rows),
}


class Narrowing(NamedTuple):
    """A detail that is described and not named, as in "two red tokens"."""

    admits: Callable[[Move], bool]
    examples: Iterable[Any] = ()
    """Values that fit it, legal or not."""


@dataclass
class Way:
    """What one parse says of one of the packs' moves."""

    rule: MoveRule
    details: dict[str, Any] = field(default_factory=dict)
    narrowings: dict[str, Narrowing] = field(default_factory=dict)
    checks: list[Fact] = field(default_factory=list)
    times: int = 1


class Meant(NamedTuple):
    """The moves that a phrase stands for."""

    moves: tuple[Move, ...]
    checks: tuple[Fact, ...]
    times: int = 1
    is_narrowed: bool = False
    """Whether these are some legal moves that fit a description or, if none does, some refused ones."""

    def phrase(self, text: str) -> MovePhrase:
        return MovePhrase(self.moves, text)


class MoveClauses:
    """Reads the moves of one player in one position."""

    def __init__(self, nouns: Nouns, now: LivePosition, player: int) -> None:
        self.nouns, self.now, self.player = nouns, now, player
        self.game, self.rules = now.game, now.rules
        self.cards = CardFinder(nouns, now)

    def read(self, clause: Frame) -> Meant:
        """As with a plain sentence, the moves that are on offer come first, and then the actions."""
        parses = self._active(clause.get("move")) if clause.has("move") else self._passive(clause)
        on_offer = self.game.on_offer

        def rank(parse: Frame) -> int:
            return (
                0
                if parse.get("rule") in on_offer
                else 1 + self.rules.moves[parse.get("rule")].answer
            )

        errors: list[DuelError] = []
        for _, rivals in groupby(sorted(parses, key=rank), key=rank):
            found: dict[str, list[Meant]] = {}
            for parse in rivals:
                try:
                    meant = self._meant(self._way(parse))
                except DuelError as error:
                    errors.append(error)
                else:
                    found.setdefault(parse.get("rule"), []).append(meant)
            if found:
                return self._joined(found)
            if any(isinstance(error, Untrue) for error in errors):
                break
        raise most_telling(errors)

    def _joined(self, found: Mapping[str, list[Meant]]) -> Meant:
        found = {rule: _preferring_its_name(readings) for rule, readings in found.items()}
        for first, *others in found.values():
            if rivals := [other for other in others if other.moves != first.moves]:
                raise two_readings(
                    [self.nouns.printer.move(each.moves[0]) for each in (first, rivals[0])]
                )
        every = [meant for readings in found.values() for meant in readings]
        moves = MovePhrase(tuple(move for first, *_ in found.values() for move in first.moves))
        checks = tuple(dict.fromkeys(check for meant in every for check in meant.checks))
        return every[0]._replace(
            moves=tuple(Attempt(self.game, moves, self.player).patterns), checks=checks
        )

    def _active(self, move: Frame) -> list[Frame]:
        """An "it" that comes before the verb, as in French, fills the first gap that it can."""
        readings = move.all("reading")
        if not any(reading.has("it") for reading in readings):
            return [reading.get("way") for reading in readings]
        parses, it = [], ("thing", Frame([("it", Frame())]))
        for way in (reading.get("way") for reading in readings if reading.has("it")):
            rule = self.rules.moves[way.get("rule")]
            gap = _first_gap(rule)
            if gap and gap.variable.type.name in ("card", "cell"):
                parses.append(Frame((*way, ("choice", Frame([("id", gap.id), it])))))
            elif rule.answer or not gap:
                parses.append(way)
        return parses

    def _passive(self, clause: Frame) -> list[Frame]:
        """In "red cannot be taken", the subject fills the first gap of the move's sentence."""
        things, parses = clause.get("object"), []
        for id in clause.all("rule"):
            gap = _first_gap(self.rules.moves[id])
            if gap and not things.has("PLACE"):
                parses.append(Frame([("rule", id), ("choice", Frame((("id", gap.id), *things)))]))
            elif (
                not gap
                and things.has("PLACE")
                and self.rules.places[things.get("PLACE")].kind == "grid"
            ):
                parses.append(Frame([("rule", id)]))
        return parses

    def _way(self, parse: Frame) -> Way:
        way = Way(self.rules.moves[parse.get("rule")])
        check_players(parse, self.nouns, self.player)
        for times in parse.all("times"):
            way.times = 2 if times.has("both") else times.get("NUMBER")
        said: dict[str, Frame] = {}
        for frame in parse.all("choice"):
            said[frame.get("id")] = Frame((*said.get(frame.get("id"), ()), *frame))
        for choice in way.rule.choices:
            if choice.id in said:
                sort = "payment" if choice.form == "pay" else choice.variable.type.name
                getattr(self, f"_{sort}")(way, choice, said[choice.id])
        return way

    def _meant(self, way: Way) -> Meant:
        pattern, checks = Move(way.rule.id, way.details), tuple(way.checks)
        if not way.narrowings:
            return Meant((pattern,), checks, way.times)
        legal = self.game.moves(pattern, self.player)
        if fitting := [
            move for move in legal if all(each.admits(move) for each in way.narrowings.values())
        ]:
            kept = (*way.details, *way.narrowings)
            moves = [
                Move(move.rule, {id: move.details[id] for id in move.details if id in kept})
                for move in fitting
            ]
            return Meant(
                tuple({repr(move): move for move in moves}.values()),
                checks,
                way.times,
                is_narrowed=True,
            )
        examples = product(
            *(islice(each.examples, MOST_EXAMPLES) for each in way.narrowings.values())
        )
        refused = [
            Move(pattern.rule, way.details | dict(zip(way.narrowings, values, strict=True)))
            for values in islice(examples, MOST_EXAMPLES)
        ]
        if legal and not refused:
            raise Untrue(Diagnostic("nothing-fits"))
        return Meant(tuple(refused) or (pattern,), checks, way.times, is_narrowed=True)

    def _set(self, way: Way, choice: Choice, members: Sequence[Any]) -> None:
        way.details[choice.id] = _detail(choice, members)

    # Each type of detail is read by the method of its name.

    def _word(self, way: Way, choice: Choice, frame: Frame) -> None:
        self._set(way, choice, [word.get("id") for word in frame.all("word")])

    def _number(self, way: Way, choice: Choice, frame: Frame) -> None:
        self._set(way, choice, frame.all("NUMBER"))

    def _player(self, way: Way, choice: Choice, frame: Frame) -> None:
        said = frame.all("player") or frame.all("owner")
        self._set(way, choice, [self.nouns.player(each) for each in said])

    def _deck(self, way: Way, choice: Choice, frame: Frame) -> None:
        if any(self.rules.places[id].kind != "deck" for id in frame.all("PLACE")):
            raise nonsense()
        self._set(way, choice, frame.all("PLACE"))

    def _kind(self, way: Way, choice: Choice, frame: Frame) -> None:
        things = self._tokens_listed(frame)
        if frame.has("KIND") or all(thing.kind for thing in things):
            kinds = frame.all("KIND") or [
                self.nouns.kinds_of(thing)[0]
                for thing in things
                for _ in range(min(thing.number or 1, 9))
            ]
            self._set(way, choice, kinds)
        elif len(things) > 1 or (things[0].number or 1) > 1:
            self._narrow(way, choice, things, lambda picked: picked, ())
        elif things[0].frame.has("TRAIT"):
            kinds = self.nouns.kinds_of(things[0])
            self._narrow(way, choice, things, lambda picked: picked, ([kind] for kind in kinds))

    def _tokens(self, way: Way, choice: Choice, frame: Frame) -> None:
        held = Counter(
            {
                kind: count
                for kind, count in self.now.tokens(Spot(HAND, self.player)).items()
                if not self.rules.kinds[kind].marker
            }
        )
        if frame.has("down_to"):
            excess = held.total() - frame.get("down_to").get("NUMBER")
            way.narrowings[choice.id] = Narrowing(
                lambda move: sum(move.details[choice.id].values()) == excess
            )
            return
        things = self._tokens_listed(frame)
        if all(thing.kind and thing.quantifier != "some" for thing in things):
            way.details[choice.id] = self._counted(things, held)
        elif not _is_anything(things):
            examples = (
                dict(Counter(kinds))
                for kinds in self._picks(things, list(held.elements()), lambda kind: kind)
            )
            way.narrowings[choice.id] = Narrowing(
                lambda move: self._match(things, list(Counter(move.details[choice.id]).elements())),
                examples,
            )

    def _tokens_listed(self, frame: Frame) -> list[Thing]:
        things = self.nouns.things(frame)
        if any(
            thing.sort != "tokens" or thing.where or thing.frame.has("each") for thing in things
        ):
            raise nonsense()
        if any(thing.owner not in (None, self.player) for thing in things):
            raise nonsense()
        return things

    def _counted(self, things: Sequence[Thing], held: Mapping[str, int]) -> dict[str, int]:
        tokens: Counter[str] = Counter()
        for thing in things:
            kind = self.nouns.kinds_of(thing)[0]
            if not thing.kind or (
                thing.number is None and (thing.count or thing.quantifier == "some")
            ):
                raise nonsense()
            tokens[kind] += held.get(kind, 0) if thing.number is None else thing.number
        return dict(+tokens)

    def _payment(self, way: Way, choice: Choice, frame: Frame) -> None:
        held = self.now.tokens(Spot(HAND, self.player))
        listed = self._counted(self._tokens_listed(frame), held)
        markers = {kind: listed.pop(kind) for kind in list(listed) if self.rules.kinds[kind].marker}
        exchanges = list(frame.everywhere("exchange"))
        tests: list[Callable[[Move], bool]] = [partial(self._costs, markers)] if markers else []
        for helper in frame.all("helper"):
            self._check_helper(way, helper)
            tests.append(lambda move: move.details[choice.id] != self.game.price(move, self.player))
        if frame.has("free") and (listed or exchanges or markers):
            raise nonsense()
        if exchanges:
            way.details[choice.id] = self._exchanged(way, exchanges, listed)
        elif frame.has("partly") and listed:
            tests.append(
                lambda move: all(
                    move.details[choice.id].get(kind) == count for kind, count in listed.items()
                )
            )
        elif listed or frame.has("free"):
            way.details[choice.id] = listed
        if tests:
            examples = (
                [way.details[choice.id]]
                if choice.id in way.details and not markers
                else [listed]
                if frame.has("partly") and not markers
                else []
            )
            way.narrowings[choice.id] = Narrowing(
                lambda move: all(test(move) for test in tests), examples
            )

    def _check_helper(self, way: Way, helper: Frame) -> None:
        """A card that is said to help must be the payer's, and must offer an exchange."""
        card = helper.get("CARD")
        offering = {each.granted_by.ability for each in self.rules.exchanges if each.granted_by}
        if offering.isdisjoint(self.game.cards[card].abilities) or not self.cards.is_at(
            card, Where(HAND, self.player)
        ):
            raise Untrue(Diagnostic("card-cannot-help", card=card))

    def _exchanged(
        self, way: Way, exchanges: Sequence[Frame], listed: Mapping[str, int]
    ) -> dict[str, int]:
        """The payment in which these tokens stand in for those, and the rest is paid as it is priced."""
        price = self.game.price(Move(way.rule.id, way.details), self.player)
        if price is None:
            raise nonsense()
        payment = Counter(price)
        for exchange in exchanges:
            covered = exchange.get("covered")
            payment.subtract(tokens_in(covered.all("thing") or [covered]))
            payment.update(tokens_in(exchange.all("thing")))
        if min(payment.values()) < 0 or any(
            payment[kind] != count for kind, count in listed.items()
        ):
            raise Untrue(
                Diagnostic("exchange-does-not-fit", price=self.nouns.printer.tokens(price))
            )
        return dict(+payment)

    def _costs(self, markers: Mapping[str, int], move: Move) -> bool:
        """A marker is no part of a payment, so only making the move shows what it takes."""
        after, hand = self.game.copy(), Spot(HAND, self.player)
        after.play(move)
        old, new = self.now.tokens(hand), LivePosition(after).tokens(hand)
        return all(old.get(kind, 0) - new.get(kind, 0) == count for kind, count in markers.items())

    def _cell(self, way: Way, choice: Choice, frame: Frame) -> None:
        if not choice.variable.type.any_grid:
            self.nouns.grid_named = self.rules.grid(choice.variable.type.grid)
        source, things = self.nouns.where(frame.get("where")), self.nouns.things(frame)
        things = [replace(thing, where=thing.where or source) for thing in things]
        grid, board = self._cells_in_reach(choice, things)
        named = [name for cells in frame.all("cells") for name in self.nouns.cells(cells, grid)]
        if len(things) == 1 and things[0].frame.has("it"):
            named, things = list(self.nouns.discourse.cells), []
        if any(
            thing.sort != "tokens"
            or (thing.where and thing.where.place != grid.id)
            or thing.owner is not None
            for thing in things
        ):
            raise nonsense()
        for where, group in groupby(things, lambda thing: thing.where):
            if where and where.cells:
                named += where.cells
                way.checks += self._on_cells(list(group), where.cells, grid)
        if choice.variable.type.any_grid:
            named = [self.rules.cell_name(grid, name) for name in named]
        described = [
            self._all_there(thing, board)
            for thing in things
            if not (thing.where and thing.where.cells)
        ]
        no_repeats((name, name, None) for name in named)
        if not (named or described or frame.has("shape")):
            raise nonsense()
        has_shape = partial(_has_shape, [shape[0][0] for shape in frame.all("shape")])
        if named and not described:
            if not has_shape(named):
                raise Untrue(Diagnostic("not-that-shape"))
            self._set(way, choice, named)
        elif (
            named
            or not _is_anything(described)
            or any(shape[0][0] != "line" for shape in frame.all("shape"))
        ):
            others = [name for name, kind in board.items() if kind and name not in named]
            examples = (
                _detail(choice, [*named, *cells])
                for cells in self._picks(described, others, board.__getitem__)
                if cells and has_shape([*named, *cells])
            )

            def admits(move: Move) -> bool:
                picked = _members(move.details[choice.id])
                if not board.keys() >= set(picked):
                    return False
                rest = [board[name] for name in picked if name not in named]
                return (
                    set(named) <= set(picked)
                    and has_shape(picked)
                    and (not described or self._match(described, rest))
                )

            way.narrowings[choice.id] = Narrowing(admits, examples)

    def _cells_in_reach(
        self, choice: Choice, things: Sequence[Thing]
    ) -> tuple[Place, Mapping[str, str | None]]:
        """The grid that is spoken of, and the cells among which described tokens are looked for."""
        rules, type = self.rules, choice.variable.type
        if not type.any_grid:
            return rules.grid(type.grid), self.now.cells(rules.grid(type.grid).id)
        said = [thing.where.place for thing in things if thing.where]
        grids = [grid for grid in rules.grids if grid.id in said][:1] or rules.grids
        if len(said) < len(things) and said and grids[0] != rules.grids[0]:
            raise nonsense()
        return grids[0], {
            rules.cell_name(grid, name): kind
            for grid in grids
            for name, kind in self.now.cells(grid.id).items()
        }

    def _on_cells(
        self, things: Sequence[Thing], cells: Sequence[str], grid: Place
    ) -> Iterator[Fact]:
        """What "the red on e5" or "2 reds and a blue on a1, b1 and c1" says of those cells."""
        board = self.now.cells(grid.id)
        if len(things) == 1 and things[0].count is None and things[0].quantifier != "both":
            things = [replace(things[0], quantifier="count", count=Count(len(cells)))]
        if len(things) == 1 and things[0].number == len(cells) and not things[0].frame.has("TRAIT"):
            # "The tokens at a1 and b1" may be said of an empty cell, to see it refused.
            yield from (
                [facts.Cells(grid.id, tuple(Cell(name, things[0].kind) for name in cells))]
                if things[0].kind
                else []
            )
        elif not self._match(things, [board[name] for name in cells]):
            found = self.nouns.printer.sentence(
                cells_by_kind(grid.id, (Cell(name, board[name]) for name in cells))
            )
            raise Untrue(Diagnostic("not-those-tokens", found=found))

    def _all_there(self, thing: Thing, board: Mapping[str, str | None]) -> Thing:
        """Give a number to "the reds", and check that of "both reds"."""
        there = sum(kind in self.nouns.kinds_of(thing) for kind in board.values())
        if thing.quantifier == "both" and there != 2:
            raise Untrue(Diagnostic("not-both", found=there))
        is_all = thing.quantifier == "all" or (
            not thing.quantifier and thing.is_plural and (thing.kind or thing.frame.has("TRAIT"))
        )
        return replace(thing, quantifier="count", count=Count(there or 1)) if is_all else thing

    def _narrow(
        self,
        way: Way,
        choice: Choice,
        things: Sequence[Thing],
        kinds_in: Callable[[list[Any]], list[Any]],
        examples: Iterable[Sequence[Any]],
    ) -> None:
        way.narrowings[choice.id] = Narrowing(
            lambda move: self._match(things, kinds_in(_members(move.details[choice.id]))),
            (_detail(choice, each) for each in examples),
        )

    def _match(self, things: Sequence[Thing], kinds: Sequence[str | None]) -> bool:
        """Whether these tokens are just what the things describe. The narrowest are served first."""
        left = list(kinds)
        for thing in sorted(things, key=lambda each: len(self.nouns.kinds_of(each))):
            fitting = [kind for kind in left if kind in self.nouns.kinds_of(thing)]
            wanted = thing.count or (
                Count(1, "at-least") if thing.number is None else Count(thing.number)
            )
            if not wanted.admits(
                len(taken := fitting if wanted.bound else fitting[: wanted.number])
            ):
                return False
            for kind in taken:
                left.remove(kind)
        return not left

    def _picks(
        self, things: Sequence[Thing], pool: Sequence[str], kind_of: Callable[[str], str | None]
    ) -> Iterator[list[str]]:
        """Some ways to pick what the things describe out of a pool."""
        if not things:
            yield []
            return
        first, kinds = things[0], self.nouns.kinds_of(things[0])
        fitting = [index for index, member in enumerate(pool) if kind_of(member) in kinds]
        size = first.count.number if first.count else first.number or 1
        for chosen in islice(combinations(fitting, size), MOST_EXAMPLES):
            rest = [member for index, member in enumerate(pool) if index not in chosen]
            yield from (
                [*(pool[index] for index in chosen), *more]
                for more in self._picks(things[1:], rest, kind_of)
            )

    def _card(self, way: Way, choice: Choice, frame: Frame) -> None:
        source = self.nouns.where(frame.get("where"))
        things = [replace(thing, where=thing.where or source) for thing in self.nouns.things(frame)]
        for unseen in frame.all("unseen"):
            things.append(
                Thing(
                    Frame([("cards", Frame())]),
                    "cards",
                    "one",
                    None,
                    None,
                    Where(unseen.get("PLACE")),
                )
            )
        if any(thing.sort != "cards" or thing.frame.has("chosen") for thing in things):
            raise nonsense()
        named: list[Any] = []
        described: list[Thing] = []
        for thing in things:
            if tops := self._tops(thing, choice):
                named += tops
            elif card := self.cards.one(thing, to_move=None if choice.ability else self.player):
                named.append(card)
                self._check_place(card, thing)
            else:
                described.append(thing)
        if not described:
            self._set(way, choice, named)
        elif (
            named
            or described[1:]
            or described[0].where
            or Description().add(described[0].frame) != Description()
            or (described[0].number or 1) > 1
        ):
            way.narrowings[choice.id] = self._some_cards(choice, named, described)

    def _tops(self, thing: Thing, choice: Choice) -> list[Top]:
        """A card that is taken from a deck is its top one, unseen."""
        where = thing.where
        if not where or not where.place or self.rules.places[where.place].kind != "deck":
            return []
        cards, count = self.now.cards(Spot(where.place))[: thing.number or 1], thing.number or 1
        description, card = Description().add(thing.frame), thing.frame.get("CARD")
        if where.end == "bottom" or count > limits.CARDS.most:
            raise nonsense()
        if choice.blind and (card or where.end or description != Description()):
            # Here a deck names only a card's back, so nothing more can be said of the card.
            raise nonsense()
        if (card and cards != [card]) or not all(
            self.cards.fits(description, each) for each in cards
        ):
            raise Untrue(Diagnostic("not-on-top", deck=self.nouns.printer.place(where.place)))
        return [Top(where.place)] * count

    def _check_place(self, card: str, thing: Thing) -> None:
        places = (thing.where, None if thing.owner is None else Where(HAND, thing.owner))
        if not all(self.cards.is_at(card, where, self.player) for where in places):
            raise Untrue(
                Diagnostic("card-is-elsewhere", card=card).noting(
                    Note(where_it_is(card, self.now, self.nouns.printer))
                )
            )

    def _some_cards(
        self, choice: Choice, named: Sequence[Any], described: Sequence[Thing]
    ) -> Narrowing:
        wanted = [
            (Description().add(thing.frame), thing)
            for thing in described
            for _ in range(min(thing.number or 1, MOST_EXAMPLES))
        ]

        def fits(card: Any, description: Description, thing: Thing) -> bool:
            if isinstance(card, Top):
                return not thing.where and description == Description()
            return self.cards.fits(description, card) and self.cards.is_at(
                card, thing.where, self.player
            )

        def admits(move: Move) -> bool:
            rest = [card for card in _members(move.details[choice.id]) if card not in named]
            is_whole = (
                len(_members(move.details[choice.id]))
                == len(named) + len(wanted)
                == len(named) + len(rest)
            )
            return is_whole and any(
                all(fits(card, *each) for card, each in zip(order, wanted, strict=True))
                for order in permutations(rest)
            )

        in_rows = [
            card
            for card, spot in self.cards.spots.items()
            if self.rules.places[spot.id].kind == "row" and not self.rules.places[spot.id].active
        ]
        options = ([card for card in in_rows if fits(card, *each)] for each in wanted)
        examples = (
            cards
            for cards in islice(product(*options), MOST_EXAMPLES**3)
            if len(set(cards)) == len(cards)
        )
        return Narrowing(admits, (_detail(choice, [*named, *cards]) for cards in examples))


def _preferring_its_name(readings: list[Meant]) -> list[Meant]:
    """A move's own name, such as "take a token", is not also taken for a description."""
    by_name = [each for each in readings if not each.is_narrowed and not each.moves[0].details]
    return [each for each in readings if not each.is_narrowed] if by_name else readings


def check_players(parse: Frame, nouns: Nouns, mover: int) -> None:
    """A wording may name the player who moves, or another."""
    for role, should_move in (("mover", True), ("not_mover", False)):
        for said in parse.all(role):
            # Here "him" is whoever the wording needs, unless the scenario has shown who that is.
            pronoun = next(chain(said.everywhere("PRONOUN"), said.everywhere("POSSESSIVE")), None)
            if (
                pronoun
                and pronoun not in nouns.discourse.pronouns
                and not any(said.everywhere("rival"))
            ):
                continue
            if ((seat := nouns.player(said[0][1])) == mover) != should_move:
                raise Untrue(Diagnostic("wrong-player", name=nouns.printer.names[seat]))


def most_telling(errors: Sequence[DuelError]) -> DuelError:
    """Of what went wrong with each parse, a falsehood says most, and words that do not fit say least."""
    return min(
        errors or [nonsense()],
        key=lambda error: (
            not isinstance(error, Untrue),
            error.diagnostic.code == "words-do-not-fit",
        ),
    )


def two_readings(sentences: Sequence[str]) -> SentenceError:
    return SentenceError(
        Diagnostic("two-readings", readings=[Message("quoted", text=each) for each in sentences])
    )


def _first_gap(rule: MoveRule) -> Choice | None:
    choices = {choice.id: choice for choice in rule.choices}
    return next((choices[part.choice] for part in rule.says if isinstance(part, Slot)), None)


def _detail(choice: Choice, members: Sequence[Any]) -> Any:
    return members[0] if choice.form == "one-of" and len(members) == 1 else tuple(members)


def _members(detail: Any) -> list[Any]:
    return list(detail) if type(detail) is tuple else [detail]


def _is_anything(things: Sequence[Thing]) -> bool:
    """Whether it says no more than "tokens" or "any token"."""
    return all(
        not thing.frame.has("KIND", "TRAIT") and thing.number is None and not thing.count
        for thing in things
    )


def _has_shape(shapes: Sequence[str], cells: Sequence[str]) -> bool:
    if not shapes:
        return True
    # A cell of another grid than the first has that grid's id before it.
    grids, names = {name.rpartition(" ")[0] for name in cells}, [name.split()[-1] for name in cells]
    columns, rows = {ord(name[0]) for name in names}, {int(name[1:]) for name in names}
    return len(grids) <= 1 and all(SHAPES[shape](columns, rows) for shape in shapes)
