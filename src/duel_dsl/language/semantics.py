"""What each rule of `sentences.lark` means. A well-formed sentence may still be refused as nonsense."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lark import Transformer, v_args

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Span
from duel_dsl.engine.values import Spot, Top
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import Place, Setting
from duel_dsl.language import facts
from duel_dsl.language.cells import cells_named
from duel_dsl.language.facts import Amount, Cell, Count, Holder, Measure, NamedCard
from duel_dsl.language.lexer import Word

SIGNED = ("counter", "field", "quantity")
"""What may be below zero."""


class Lexeme(NamedTuple):
    """A terminal, or the words of a small rule."""

    type: str
    meaning: Any
    words: Sequence[Word]
    plural: bool = False

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-1].end

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])


class Counted(NamedTuple):
    number: Lexeme | None
    thing: Lexeme


def no_repeats(items: Iterable[tuple[Any, str, Span | None]]) -> None:
    """Each item is a value, its name and where it is written."""
    seen = set()
    for value, name, span in items:
        if value in seen:
            raise SentenceError(Diagnostic("named-twice", name=name), span)
        seen.add(value)


def setting_of(id: str, usual: Setting, value: bool | tuple[int, ...]) -> facts.SettingIs:
    """A setting keeps the type of its usual value."""
    if isinstance(usual, bool):
        if not isinstance(value, bool):
            raise SentenceError(Diagnostic("setting-takes-truth", id=id))
    elif isinstance(usual, int):
        if isinstance(value, bool) or len(value) != 1:
            raise SentenceError(Diagnostic("setting-takes-number", id=id))
        return facts.SettingIs(id, value[0])
    elif isinstance(value, bool):
        raise SentenceError(Diagnostic("setting-takes-numbers", id=id))
    return facts.SettingIs(id, value)


def _number(lexeme: Lexeme, *, signed: bool = False) -> int:
    number: int = lexeme.meaning
    if abs(number) > limits.NUMBER.most:
        raise SentenceError(
            Diagnostic("past-limit", what=str(number), limit=limits.NUMBER), lexeme.span
        )
    if number < 0 and not signed:
        raise SentenceError(Diagnostic("negative-number"), lexeme.span)
    return number


def _amounts(items: Sequence[Counted], *, signed: bool = True) -> tuple[Amount, ...]:
    amounts = []
    for number, thing in items:
        if number is None and (thing.plural or len(items) > 1):
            raise SentenceError(Diagnostic("no-count", words=thing.text), thing.span)
        count = number.meaning if number else Count(1)
        span = ((number or thing).words[0].start, thing.words[-1].end)
        if count.number < 0 and not (signed and thing.meaning.sort in SIGNED):
            raise SentenceError(Diagnostic("negative-count"), span)
        amounts.append(Amount(count, thing.meaning, thing.text, span))
    if len(amounts) > 1:
        no_repeats((amount.measure, amount.words, amount.span) for amount in amounts)
    return tuple(amounts)


def _holder(subject: Lexeme) -> Holder:
    meaning: Place | Holder = subject.meaning
    return Holder.of_place(meaning) if isinstance(meaning, Place) else meaning


def _row_of(who: Lexeme, verb: Lexeme) -> Holder:
    return Holder.of_place(verb.meaning, _player(who))


def _player(who: Lexeme) -> int:
    player: int = who.meaning.spot.player
    return player


def _cards(holder: Holder, only: Lexeme | None, cards: tuple[NamedCard, ...]) -> facts.Cards:
    return facts.Cards(holder, cards, "only" if only or not cards else "among")


def _in_order(parts: Sequence[Lexeme], *terminals: str) -> list[Lexeme]:
    """For the rules whose order differs from one dialect to another."""
    return sorted(parts, key=lambda part: terminals.index(part.type))


def _words(parts: Sequence[Lexeme]) -> list[Word]:
    return [word for part in parts for word in part.words]


def _meaning(lexeme: Lexeme | None) -> Any:
    return lexeme and lexeme.meaning


@v_args(inline=True)
class Semantics(Transformer[Any, Any]):
    """Each method is named for a rule, and is given what the parts of that rule mean."""

    def play(self, who: Lexeme | None, move: Lexeme, drawing: tuple[str, ...] | None) -> facts.Play:
        if drawing == ():
            raise SentenceError(Diagnostic("drawing-nothing"))
        return facts.Play(_player(who) if who else None, move.meaning, drawing or ())

    def new_game(self) -> facts.NewGame:
        return facts.NewGame()

    def seed(self, number: Lexeme) -> facts.Seed:
        if not 0 <= number.meaning < 2**64:
            raise SentenceError(Diagnostic("bad-seed"), number.span)
        return facts.Seed(number.meaning)

    def setting(self, setting: Lexeme, written: Any) -> facts.SettingIs:
        id, usual = setting.meaning
        return setting_of(id, usual, written.meaning if isinstance(written, Lexeme) else written)

    def custom_card(
        self, name: Lexeme, looks: Sequence[Any], price: Any, features: Sequence[Any] | None
    ) -> facts.CustomCard:
        no_repeats((look.type, look.text, look.span) for look in looks if isinstance(look, Lexeme))
        said = {look.type: look.meaning for look in looks if isinstance(look, Lexeme)}
        numbers = [look for look in looks if isinstance(look, Amount)]
        numbers += _amounts([feature for feature in features or () if isinstance(feature, Counted)])
        no_repeats((amount.measure, amount.words, amount.span) for amount in numbers)
        abilities = tuple(
            feature.meaning for feature in features or () if isinstance(feature, Lexeme)
        )
        kind = said["KIND"].id if "KIND" in said else None
        cost = None if price is None else _amounts(price)
        return facts.CustomCard(
            name.meaning, said.get("CARD_TYPE"), kind, tuple(numbers), cost, abilities
        )

    def look(self, word: Lexeme, number: Lexeme | None = None) -> Lexeme | Amount:
        return (
            Amount(Count(_number(number)), word.meaning, word.text, word.span) if number else word
        )

    def has(self, subject: Lexeme, only: Lexeme | None, items: Sequence[Counted]) -> facts.Has:
        return facts.Has(_holder(subject), _amounts(items), bool(only))

    def has_exactly(self, subject: Lexeme, items: Sequence[Counted]) -> facts.Has:
        return facts.Has(_holder(subject), _amounts(items))

    def holds_count(self, who: Lexeme, verb: Lexeme, items: Sequence[Counted]) -> facts.Has:
        return facts.Has(_row_of(who, verb), _amounts(items))

    def stores(
        self, who: Lexeme, verb: Lexeme, only: Lexeme | None, items: Sequence[Counted]
    ) -> facts.Has:
        return facts.Has(_row_of(who, verb), _amounts(items), bool(only))

    def empty(self, place: Lexeme) -> facts.IsEmpty:
        return facts.IsEmpty(_holder(place))

    def drawn(self, grid: Lexeme) -> facts.Cells:
        return facts.Cells(grid.meaning.id, (), drawn=True)

    def placed(
        self, grid: Lexeme, placements: list[tuple[Lexeme | None, Lexeme, list[Lexeme]]]
    ) -> facts.Cells:
        written: list[tuple[Cell, Span]] = []
        for count, content, words in reversed(placements):
            kind = content.meaning.id if content.type == "KIND" else None
            named = [
                (Cell(name, kind), word.span)
                for word in words
                for name in cells_named(grid.meaning, word.words[0])
            ]
            if count and count.meaning != Count(len(named)):
                raise SentenceError(Diagnostic("count-of-cells", cells=len(named)), count.span)
            written += named
        no_repeats((cell.name, cell.name, span) for cell, span in written)
        spans = {cell.name: span for cell, span in written}
        return facts.Cells(grid.meaning.id, tuple(cell for cell, _ in written), spans=spans)

    def placements(
        self, count: Lexeme | None, content: Lexeme, cells: list[Lexeme], later: Any = None
    ) -> Any:
        """Last first, since the rule recurses to the right."""
        placements = later or []
        placements.append((count, content, cells))
        return placements

    def holds(
        self, who: Lexeme, verb: Lexeme, only: Lexeme | None, cards: tuple[NamedCard, ...]
    ) -> facts.Cards:
        return _cards(_row_of(who, verb), only, cards)

    def holds_nothing(self, who: Lexeme, verb: Lexeme) -> facts.Cards:
        return _cards(_row_of(who, verb), None, ())

    def does_not_hold(self, who: Lexeme, verb: Lexeme, cards: tuple[NamedCard, ...]) -> facts.Cards:
        return facts.Cards(_row_of(who, verb), cards, "absent")

    def shows(self, row: Lexeme, only: Lexeme | None, cards: tuple[NamedCard, ...]) -> facts.Cards:
        return _cards(_holder(row), only, cards)

    def does_not_show(self, row: Lexeme, cards: tuple[NamedCard, ...]) -> facts.Cards:
        return facts.Cards(_holder(row), cards, "absent")

    def starts_with(self, deck: Lexeme, cards: tuple[NamedCard, ...]) -> facts.Cards:
        return facts.Cards(_holder(deck), cards, "top")

    def ends_with(self, deck: Lexeme, cards: tuple[NamedCard, ...]) -> facts.Cards:
        return facts.Cards(_holder(deck), cards, "bottom")

    def whole_deck(self, deck: Lexeme, _only: Lexeme, cards: tuple[NamedCard, ...]) -> facts.Cards:
        return facts.Cards(_holder(deck), cards, "whole")

    def sees(self, who: Lexeme, cards: tuple[NamedCard, ...]) -> facts.Sees:
        return facts.Sees(_player(who), cards, True)

    def does_not_see(self, who: Lexeme, cards: tuple[NamedCard, ...]) -> facts.Sees:
        return facts.Sees(_player(who), cards, False)

    def named_cards(self, cards: tuple[NamedCard, ...]) -> tuple[NamedCard, ...]:
        no_repeats((card.id, card.id, card.span) for card in cards)
        return cards

    def named_card(self, card: Lexeme, chosen: Lexeme | None) -> NamedCard:
        value = (
            None
            if chosen is None
            else chosen.meaning.id
            if chosen.type == "KIND"
            else _number(chosen)
        )
        return NamedCard(card.meaning.spot.id, value, (card.span[0], (chosen or card).span[1]))

    def sees_secret(self, who: Lexeme, secret: Spot) -> facts.SeesSecret:
        return facts.SeesSecret(_player(who), secret, True)

    def does_not_see_secret(self, who: Lexeme, secret: Spot) -> facts.SeesSecret:
        return facts.SeesSecret(_player(who), secret, False)

    def secret(self, secret: Lexeme, owner: Lexeme | None = None) -> Spot:
        return Spot(secret.meaning, _player(owner) if owner else None)

    def names_player(self, *parts: Lexeme) -> facts.NamesPlayer:
        *who, field, card = parts
        player = _player(who[0]) if who else None
        return facts.NamesPlayer(card.meaning.spot.id, field.meaning, player)

    def turn_is(self, number: Lexeme) -> facts.TurnIs:
        if _number(number) == 0:
            raise SentenceError(Diagnostic("turn-zero"), number.span)
        return facts.TurnIs(number.meaning)

    def started(self, who: Lexeme) -> facts.Started:
        return facts.Started(_player(who))

    def to_play(self, who: Lexeme) -> facts.ToPlay:
        return facts.ToPlay(_player(who), fresh=False)

    def starts_a_turn(self, who: Lexeme) -> facts.ToPlay:
        return facts.ToPlay(_player(who), fresh=True)

    def wins(self, who: Lexeme, only: Lexeme | None = None, by: Lexeme | None = None) -> facts.Wins:
        return facts.Wins(_player(who), _meaning(by), bool(only))

    def goes_on(self, _subject: Lexeme) -> facts.GoesOn:
        return facts.GoesOn()

    def is_drawn(self, _game: Lexeme) -> facts.IsDrawn:
        return facts.IsDrawn()

    def change(self, subject: Lexeme, direction: Lexeme, items: Sequence[Counted]) -> facts.Changes:
        return facts.Changes(_holder(subject), _amounts(items, signed=False), direction.meaning)

    def applies(self, trigger: Lexeme) -> facts.Applies:
        return facts.Applies(trigger.meaning, fired=True)

    def does_not_apply(self, trigger: Lexeme) -> facts.Applies:
        return facts.Applies(trigger.meaning, fired=False)

    def nothing_else(self) -> facts.NothingElse:
        return facts.NothingElse()

    def can(self, who: Lexeme, move: Lexeme) -> facts.Can:
        return facts.Can(_player(who), move.meaning)

    def cannot(self, who: Lexeme, move: Lexeme, because: Lexeme | None) -> facts.Cannot:
        return facts.Cannot(_player(who), move.meaning, _meaning(because))

    def ways(self, who: Lexeme, count: Lexeme, move: Lexeme) -> facts.Ways:
        if count.meaning.number < 0:
            raise SentenceError(Diagnostic("negative-count"), count.span)
        return facts.Ways(_player(who), move.meaning, count.meaning)

    def must(self, who: Lexeme, move: Lexeme) -> facts.Must:
        return facts.Must(_player(who), move.meaning)

    def refused(self, because: Lexeme | None) -> facts.IsRefused:
        return facts.IsRefused(_meaning(because))

    def amount(self, count: Lexeme | None, thing: Lexeme) -> Counted:
        return Counted(count, thing)

    def count(self, bound: Lexeme | None, number: Lexeme) -> Lexeme:
        count = Count(_number(number, signed=True), _meaning(bound) or "")
        return Lexeme("count", count, [*bound.words, *number.words] if bound else number.words)

    def share(self, *parts: Lexeme) -> Lexeme:
        kind, quantity = _in_order(parts, "KIND", "SPLIT_QUANTITY")
        id, kinds = quantity.meaning
        share = Lexeme("share", Measure("quantity", id, kind.meaning.id), _words(parts))
        if kind.meaning.id not in kinds:
            raise SentenceError(
                Diagnostic("no-such-share", words=share.text, kinds=kinds), share.span
            )
        return share._replace(plural=quantity.plural)

    def cards_with(self, *parts: Lexeme) -> Lexeme:
        field, number, cards = _in_order(parts, "FIELD", "NUMBER", "CARDS")
        measure = Measure("cards", field.meaning.id, _number(number))
        return Lexeme("cards", measure, _words(parts), cards.plural)

    def cards_of_type(self, *parts: Lexeme) -> Lexeme:
        said = _in_order(parts, "CARD_TYPE", "CARDS")
        return Lexeme(
            "cards", Measure("cards", "type", said[0].meaning), _words(parts), said[-1].plural
        )

    def cell_list(self, *parts: Any) -> Any:
        cells = parts[0] if len(parts) == 2 else []
        cells.append(parts[-1])
        return cells

    def grid_cells(self, *cells: Any) -> Any:
        return list(cells)

    def grid_cell(self, grid: Lexeme | None, cell: Lexeme) -> tuple[Lexeme | None, Lexeme]:
        return grid, cell

    def players(self, players: Sequence[Lexeme]) -> Sequence[Lexeme]:
        return [who._replace(meaning=_player(who)) for who in players]

    def cell_outcome(self, grid: Lexeme, cell: Lexeme) -> tuple[str, int]:
        return f"{grid.meaning.id} {cell.meaning}", 1

    def pick(self, word: Lexeme) -> Lexeme:
        return word._replace(
            meaning=Top(word.meaning.id) if word.type == "DECK" else word.meaning.spot.id
        )

    def numbers(self, numbers: Sequence[Lexeme]) -> tuple[int, ...]:
        return tuple(map(_number, numbers))

    def handful(self, items: Sequence[tuple[str, int]]) -> tuple[str, ...]:
        if sum(count for _, count in items) > limits.TOKEN_COUNT.most:
            raise SentenceError(Diagnostic("list-too-long", limit=limits.TOKEN_COUNT))
        return tuple(kind for kind, count in items for _ in range(count))

    def outcome(self, word: Lexeme) -> tuple[str, int]:
        return str(word.meaning.spot.id if word.type == "CARD" else word.meaning), 1

    def some(self, count: Lexeme | None, kind: Lexeme) -> tuple[str, int]:
        return kind.meaning.id, _number(count) if count else 1

    def nothing(self, _word: Lexeme) -> tuple[()]:
        return ()

    def _itself(self, child: Any) -> Any:
        return child

    def _all(self, *children: Any) -> tuple[Any, ...]:
        return children

    measure = features = picks = decks = _itself
    draws = handful
    amounts = looks = sequence = _all
