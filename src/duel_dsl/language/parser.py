"""Parses words by `sentences.lark`.

The lexer is contextual: at each word it takes the longest phrase among the terminals that the parser
can accept there. If the sentence then goes nowhere it tries the shorter ones, so a pack's words may
overlap each other and the keywords.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import lark
from lark import Lark
from lark.exceptions import UnexpectedToken

from duel_dsl.cache import cached
from duel_dsl.language.lexer import Word
from duel_dsl.language.lexicon import Lexicon
from duel_dsl.language.semantics import Lexeme, Semantics

STARTS = [
    "fact",
    "play",
    "cell_list",
    "grid_cells",
    "players",
    "picks",
    "decks",
    "numbers",
    "handful",
]
NUMBER = re.compile(r"-?[0-9]{1,30}")
CELLS = re.compile(r"[a-z][0-9]{1,4}(\s*[-–]\s*[a-z][0-9]{1,4})?")
MOST_ATTEMPTS = 16

Expectation = Callable[[], Iterable[str]]
"""Gives terminals, and other words in quotes. It is called only for the error that is reported, being slow."""


class DeadEnd(Exception):
    """One reading of a sentence went no further than an offset in its text."""

    def __init__(self, offset: int, *expectations: Expectation) -> None:
        self.offset = offset
        self.expectations = expectations

    def joined(self, other: DeadEnd | None) -> DeadEnd:
        """The reading that went further is the likelier to be the one meant."""
        if other is None or other.offset < self.offset:
            return self
        return (
            other
            if other.offset > self.offset
            else DeadEnd(self.offset, *self.expectations, *other.expectations)
        )


@cache
def _grammar(word_order: str) -> Lark:
    """A parser to be fed one terminal at a time. Building its tables is slow, so they are cached."""
    text = Path(__file__).with_name("sentences.lark").read_text(encoding="utf-8") + word_order

    def tables() -> bytes:
        saved = BytesIO()
        Lark(text, parser="lalr", lexer="basic", start=STARTS, transformer=Semantics()).save(saved)
        return saved.getvalue()

    return Lark.load(BytesIO(cached("grammar", f"{lark.__version__} {text}".encode(), tables)))


def parse(
    start: str,
    words: Sequence[Word],
    lexicon: Lexicon,
    read_move: Callable[[Sequence[Word]], Any] | None = None,
) -> Any:
    """Raises DeadEnd if the words have no such shape, and SentenceError if they have it but make no sense."""
    routes: list[tuple[int, ...]] = [()]
    stuck = None
    for _ in range(MOST_ATTEMPTS):
        try:
            return _follow(routes.pop(), routes, start, words, lexicon, read_move)
        except DeadEnd as dead_end:
            stuck = dead_end.joined(stuck)
        if not routes:
            break
    assert stuck
    raise stuck


def _follow(
    route: tuple[int, ...],
    untried: list[tuple[int, ...]],
    start: str,
    words: Sequence[Word],
    lexicon: Lexicon,
    read_move: Callable[[Sequence[Word]], Any] | None,
) -> Any:
    """Parse once. `route` says which reading to take at each fork; forks beyond it are added to `untried`."""
    parser: Any = _grammar(lexicon.dialect.word_order).parse_interactive(start=start)
    index = forks = 0
    try:
        while index < len(words):
            readings = _readings(words, index, parser.choices(), lexicon)
            if not readings:
                raise DeadEnd(words[index].start)
            if len(readings) > 1:
                if forks == len(route):
                    untried += [(*route, other) for other in range(len(readings) - 1, 0, -1)]
                    route = (*route, 0)
                readings = [readings[route[forks]]]
                forks += 1
            lexeme = readings[0]
            if lexeme.type == "MOVE" and read_move:
                lexeme = lexeme._replace(meaning=read_move(lexeme.words))
            parser.feed_token(lexeme)
            index += len(lexeme.words)
        return parser.feed_eof()
    except UnexpectedToken:
        offset = words[index].start if index < len(words) else words[-1].end if words else 0
        raise DeadEnd(offset, parser.accepts) from None
    except DeadEnd as stuck:
        raise stuck.joined(DeadEnd(words[index].start, parser.accepts)) from None


def _readings(
    words: Sequence[Word], index: int, terminals: Container[str], lexicon: Lexicon
) -> list[Lexeme]:
    readings = []
    for phrase in lexicon.at(words, index, terminals):
        said = words[index : index + len(phrase.forms)]
        readings.append(
            Lexeme(phrase.terminal, phrase.meaning, said, said[-1].key not in phrase.singular)
        )
    key = words[index].key
    if "NUMBER" in terminals and NUMBER.fullmatch(key):
        readings.append(Lexeme("NUMBER", int(key), words[index : index + 1]))
    if "CELL" in terminals and CELLS.fullmatch(key):
        readings.append(Lexeme("CELL", key, words[index : index + 1]))
    if "NAME" in terminals:
        readings.append(Lexeme("NAME", key, words[index : index + 1]))
    if "MOVE" in terminals:
        # A move runs to the end of the line, or to the reason or the draws that follow it.
        book, later = lexicon.vocabulary.book, range(index + 1, len(words))
        ends = [at for at in later if book.at(words, at, ("_BECAUSE", "_DRAWING"))][:2]
        readings += [Lexeme("MOVE", None, words[index:end]) for end in (*ends, len(words))]
    return readings
