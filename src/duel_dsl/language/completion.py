"""Says how a sentence that has been begun can go on, for editors and for the tables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.language.lexer import Phrase
from duel_dsl.language.printer import Printer
from duel_dsl.language.reader import Reader

WORD_START = re.compile(r"(?<![^\s,'’])[^\s,]")
LONGEST_PHRASE = 4
"""In words. Each that may be part of the phrase being typed costs one more parse."""


class Continuation(NamedTuple):
    start: int
    """It takes the place of what has been typed from here on."""
    text: str
    terminal: str = ""
    """What it is in `sentences.lark`, if it is anything there."""


def legal_sentences(game: Game, printer: Printer, *, with_player: bool) -> list[str]:
    """What may follow `when` in a position, or nothing if there is too much to list."""
    try:
        moves = game.moves()
    except DuelError:
        return []
    player = game.player if with_player else None
    return [printer.sentence(Play(player, MovePhrase.of(move))) for move in moves]


def known_words(reader: Reader) -> list[str]:
    """Each word of the dialect's keywords, of the packs' things and of the scenario's names."""
    return sorted({word for phrase in reader.lexicon.phrases() for word in phrase.text.split()})


def continuations(reader: Reader, role: str, typed: str) -> list[Continuation]:
    """The phrases that finish the last words of a plain sentence, or that may follow them.

    A sentence in everyday words can go on in too many ways, so it is offered any known word.

    >>> continuations(reader, "then", "player is t")
    [Continuation(start=7, text='is to play', terminal='_IS_TO_PLAY')]
    """
    starts = [match.start() for match in WORD_START.finditer(typed)]
    if not typed or typed[-1] in " \t'’":
        starts.append(len(typed))
    found: dict[str, Continuation] = {}
    for start in starts[-LONGEST_PHRASE:]:
        offered = (
            Continuation(start, text, terminal)
            for terminal, text in _phrases_after(reader, role, typed[:start])
        )
        for each in fitting(offered, typed, reader.dialect):
            found.setdefault(typed[:start].lower() + each.text, each)
    if found or not starts or starts[-1] == len(typed):
        return list(found.values())
    words = (Continuation(starts[-1], word) for word in known_words(reader))
    return list(fitting(words, typed, reader.dialect))


def fitting(
    offered: Iterable[Continuation], typed: str, dialect: Dialect
) -> Iterator[Continuation]:
    """Those that begin with what they would replace, whatever its capitals and accents."""

    def spelling(text: str) -> str:
        return " ".join(map(dialect.key_of, re.split(r"\s+", text)))

    return (
        each for each in offered if spelling(each.text).startswith(spelling(typed[each.start :]))
    )


def _phrases_after(reader: Reader, role: str, text: str) -> Iterator[tuple[str, str]]:
    """Each phrase that the grammar allows after some text, with its terminal."""
    try:
        expected = reader.expected_after(role, text)
    except SentenceError:
        return
    articles = reader.dialect.definite
    has_article = not articles.isdisjoint(re.findall(r"\w+'?", text.lower())[-1:])
    for phrase in _usual_phrases(reader, expected):
        first, _, rest = (whole := reader.dialect.joined(phrase.text)).partition(" ")
        if first != ",":
            yield phrase.terminal, rest if has_article and first in articles else whole
    yield from (("", item[1:-1]) for item in sorted(expected) if item.startswith("'"))
    if "MOVE" in expected:
        things = reader.printer.things
        follows_a_player = role == "when" and text.strip()
        for id in reader.rules.moves:
            name = things.move(id).name
            yield "MOVE", things.conjugated(id, name) if follows_a_player else name


def _usual_phrases(reader: Reader, terminals: set[str]) -> list[Phrase]:
    """A thing that has a name in the dialect is not offered by the pack's own word too."""
    names = reader.printer.things.wordings.names.values()
    translations = {form.lower() for name in names for form in (name.one, name.many)}
    phrases = list(reader.lexicon.phrases(terminals))
    translated = [each.meaning for each in phrases if each.text.lower() in translations]
    return [
        each
        for each in phrases
        if each.text.lower() in translations or each.meaning not in translated
    ]
