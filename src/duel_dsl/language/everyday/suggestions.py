"""Offers sentences that can be read, near one that cannot. Nothing here is ever accepted for the writer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any

from duel_dsl import limits
from duel_dsl.diagnostics import LONGEST_COMPARED
from duel_dsl.engine.values import Move
from duel_dsl.ir.ruleset import MoveRule, Place
from duel_dsl.language import facts
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.everyday.clauses import PhraseParser, Unread
from duel_dsl.language.facts import (
    Cell,
    Fact,
    Holder,
    Meaning,
    Measure,
    MovePhrase,
    NamedCard,
    Play,
    exactly,
)
from duel_dsl.language.lexer import Word
from duel_dsl.language.printer import Printer

MOST_OFFERED = 3
LONGEST_MENDED = 40
"""In words. Each repair is parsed, so a longer line gets the general shapes alone."""


def nearby_sentences(
    text: str,
    unread: Unread,
    role: str,
    parser: PhraseParser,
    printer: Printer,
    can_read: Callable[[str], bool],
) -> list[str]:
    """Small repairs come first, then the plain sentences that speak of the same things."""
    words = unread.words[:LONGEST_MENDED]
    repairs = (
        _repairs(text, unread, parser, printer.dialect) if len(words) == len(unread.words) else ()
    )
    keys = {word.key for word in words}
    plain = map(printer.sentence, _Examples(parser.things_named(words), printer).for_role(role))
    shapes = sorted(plain, key=lambda sentence: -_likeness(keys, sentence))
    offered = chain(
        islice(filter(can_read, dict.fromkeys(repairs)), MOST_OFFERED - 1), filter(can_read, shapes)
    )
    return list(dict.fromkeys(islice(offered, MOST_OFFERED)))


def _repairs(text: str, unread: Unread, parser: PhraseParser, dialect: Dialect) -> Iterator[str]:
    def with_word(old: Word, new: str) -> str:
        return " ".join(f"{text[: old.start]}{new}{text[old.end :]}".split())

    suspects = (
        [unread.unknown]
        if unread.unknown
        else unread.words[max(unread.stop - 1, 0) : unread.stop + 1][::-1]
    )
    for word in suspects:
        for meant in get_close_matches(
            word.key[:LONGEST_COMPARED], sorted(parser.known_words), n=5, cutoff=0.75
        ):
            yield with_word(word, meant)
    yield from (with_word(word, "") for word in suspects)
    for end in range(min(unread.stop, len(unread.words)), 2, -1):
        if (last := unread.words[end - 1]).key not in dialect.harmless:
            yield text[: last.end]


def _likeness(keys: set[str], sentence: str) -> float:
    words = set(sentence.lower().replace(",", "").split())
    shared = sum(
        word in keys or word.removesuffix("s") in keys or f"{word}s" in keys for word in words
    )
    return shared - len(words) / 20


class _Examples:
    """Facts and moves about the things that a line names, or about the first of each sort."""

    def __init__(self, named: Mapping[str, list[Any]], printer: Printer) -> None:
        self.named, self.rules = named, printer.rules
        self.player: int = self._first("PLAYER", [0])
        self.number = min(abs(self._first("NUMBER", [1])), limits.NUMBER.most)

    def _first(self, terminal: str, others: Iterable[Any]) -> Any:
        return next(chain(self.named.get(terminal, ()), others), None)

    def for_role(self, role: str) -> Iterator[Meaning]:
        moves = [MovePhrase.of(self._move(rule)) for rule in self.rules.moves.values()]
        if role == "when":
            yield from (Play(self.player, move) for move in moves)
            return
        yield from self._counts(role)
        yield from self._places()
        if role == "then":
            yield from (facts.ToPlay(self.player, False), facts.Wins(self.player), facts.GoesOn())
            yield facts.IsRefused()
            for move in moves:
                yield from (
                    facts.Can(self.player, move),
                    facts.Cannot(self.player, move),
                    facts.Must(self.player, move),
                )

    def _counts(self, role: str) -> Iterator[Fact]:
        holder, quantities = Holder.of_player(self.player), self.named.get("QUANTITY", ())
        measures = [
            Measure("quantity", ids[0])
            for ids in quantities
            if role == "then" or not self.rules.quantities[ids[0]].by
        ]
        measures += [
            Measure("kind", kind) for kind in self.named.get("KIND") or list(self.rules.kinds)[:1]
        ]
        for amounts in (exactly({measure: self.number}) for measure in measures):
            yield facts.Has(holder, amounts)
            yield from (facts.Changes(holder, amounts, sign) for sign in (1, -1) if role == "then")

    def _places(self) -> Iterator[Fact]:
        rules = self.rules
        card, kind = self._first("CARD", rules.cards), self._first("KIND", rules.kinds)
        deck = card and rules.deck_of(rules.cards[card]) if card in rules.cards else None
        for place in rules.places.values():
            holder = Holder.of_place(place, self.player if place.per_player else None)
            if place.kind == "grid" and kind:
                yield facts.Cells(place.id, tuple(Cell(name, kind) for name in self._cells(place)))
            elif holder.sort == "pile" and kind:
                yield facts.Has(holder, exactly({Measure("kind", kind): self.number}))
            elif card and (
                place.id == deck
                or (place.kind == "row" and (place.per_player or deck in dict(place.shows)))
            ):
                yield facts.Cards(
                    holder, (NamedCard(card),), "top" if place.kind == "deck" else "among"
                )
            if place.id in self.named.get("PLACE", ()):
                yield facts.IsEmpty(holder)

    def _cells(self, grid: Place) -> tuple[str, ...]:
        return (
            tuple(cell for cell in self.named.get("CELL", ()) if cell in grid.cell_numbers)
            or grid.cell_names[:1]
        )

    def _move(self, rule: MoveRule) -> Move:
        details: dict[str, Any] = {}
        for choice in rule.choices:
            type = choice.variable.type
            members: Sequence[Any] = self.named.get(type.name.upper(), ())
            if type.name == "cell" and (members or len(rule.choices) == 1):
                members = self._cells(self.rules.grid(type.grid))
            if choice.form == "tokens-from" and "KIND" in self.named:
                details[choice.id] = {self.named["KIND"][0]: self.number or 1}
            elif members:
                details[choice.id] = members[0] if choice.form == "one-of" else tuple(members)
        return Move(rule.id, details)
