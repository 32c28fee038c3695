"""Words → meaning, by the sentence grammar.

The lexer is contextual: at each word it takes the longest phrase among the terminals that the parser can accept there.
If the sentence then goes nowhere it tries the shorter ones, so a pack's words may overlap each other and the keywords.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from typing import Any

from lark import Lark
from lark.exceptions import UnexpectedToken

from duel_dsl.errors import did_you_mean
from duel_dsl.scenario import english
from duel_dsl.scenario.grammars import load_grammar
from duel_dsl.scenario.meanings import Lexeme, Meanings
from duel_dsl.scenario.problems import SentenceError
from duel_dsl.scenario.vocabulary import Lexicon
from duel_dsl.scenario.words import Word

STARTS = ["fact", "play", "cell_list", "picks", "decks", "numbers", "handful"]
NUMBER = re.compile(r"-?[0-9]{1,30}")
CELLS = re.compile(r"[a-z][0-9]{1,4}(\s*[-–]\s*[a-z][0-9]{1,4})?")
AFTER_A_MOVE = (*english.KEYWORDS["_BECAUSE"], *english.KEYWORDS["_DRAWING"])
MOST_ATTEMPTS = 16
MOST_LISTED = 12

Expectation = Callable[[], Iterable[str]]
"""Gives terminals, and other words in quotes. It is called only for the error that is reported, being slow."""


class Stuck(Exception):
    """One reading of a sentence went no further than an offset in its text."""

    def __init__(self, offset: int, *expectations: Expectation) -> None:
        self.offset = offset
        self.expectations = expectations

    def joined(self, other: Stuck | None) -> Stuck:
        """The reading that went further is the likelier to be the one meant."""
        if other is None or other.offset < self.offset:
            return self
        return other if other.offset > self.offset else Stuck(self.offset, *self.expectations, *other.expectations)


@cache
def _grammar() -> Lark:
    return load_grammar("sentences", STARTS, Meanings())


def parse(
    start: str, words: Sequence[Word], lexicon: Lexicon, read_move: Callable[[Sequence[Word]], Any] | None = None
) -> Any:
    """Raises Stuck if the words have no such shape, and SentenceError if they have it but make no sense."""
    routes: list[tuple[int, ...]] = [()]
    stuck = None
    for _ in range(MOST_ATTEMPTS):
        try:
            return _follow(routes.pop(), routes, start, words, lexicon, read_move)
        except Stuck as dead_end:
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
    parser: Any = _grammar().parse_interactive(start=start)
    index = forks = 0
    try:
        while index < len(words):
            readings = _readings(words, index, parser.choices(), lexicon)
            if not readings:
                raise Stuck(words[index].start, parser.accepts)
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
        raise Stuck(offset, parser.accepts) from None


def _readings(words: Sequence[Word], index: int, terminals: Container[str], lexicon: Lexicon) -> list[Lexeme]:
    readings = []
    for phrase in lexicon.at(words, index, terminals):
        said = words[index : index + len(phrase.forms)]
        readings.append(Lexeme(phrase.terminal, phrase.meaning, said, said[-1].key not in phrase.singular))
    key = words[index].key
    if "NUMBER" in terminals and NUMBER.fullmatch(key):
        readings.append(Lexeme("NUMBER", int(key), words[index : index + 1]))
    if "CELL" in terminals and CELLS.fullmatch(key):
        readings.append(Lexeme("CELL", key, words[index : index + 1]))
    if "NAME" in terminals:
        readings.append(Lexeme("NAME", key, words[index : index + 1]))
    if "MOVE" in terminals:
        ends = [at for at in range(index + 1, len(words)) if words[at].key in AFTER_A_MOVE][:2]
        readings += [Lexeme("MOVE", None, words[index:end]) for end in (*ends, len(words))]
    return readings


def explain(stuck: Stuck, words: Sequence[Word], lexicon: Lexicon) -> SentenceError:
    expected = {item for expectation in stuck.expectations for item in expectation()}
    wanted = _describe(expected, lexicon)
    rest = [word for word in words if word.start >= stuck.offset]
    if not rest:
        return SentenceError(f"This sentence stops too soon: expected {wanted}.", (stuck.offset, stuck.offset + 1))
    word = rest[0]
    shown, span = word.text[:60], (word.start, word.end)
    if word.key.startswith("<"):
        return SentenceError(f"Nothing fills in '{shown}': that takes a table of 'examples:' in the scenario.", span)
    suggestion = _suggestion(rest, expected, lexicon)
    if lexicon.knows(word.key) or NUMBER.fullmatch(word.key):
        return SentenceError(f"Expected {wanted}, but found '{shown}'.{suggestion}", span)
    packs = ", ".join(lexicon.vocabulary.rules.packs)
    advice = suggestion or f" Expected {wanted}. The rules in play are: {packs}."
    return SentenceError(f"Unknown word '{shown}'.{advice}", span)


def _describe(expected: set[str], lexicon: Lexicon) -> str:
    spoken = {phrase.terminal for phrase in lexicon.phrases(expected)} | {"NUMBER", "CELL", "NAME", "MOVE", "$END"}
    classes = {english.CLASSES[terminal] for terminal in expected & spoken if english.CLASSES.get(terminal)}
    literals = {item for item in expected if item.startswith("'")}
    for terminal in expected - {terminal for terminal, name in english.CLASSES.items() if name}:
        phrases = [f"'{phrase.text}'" for phrase in lexicon.phrases([terminal])]
        literals.update(phrases[:1] if terminal in english.KEYWORDS else phrases)
    names = sorted(classes - {english.CLASSES["$END"]}) + sorted(literals) + sorted(classes & {english.CLASSES["$END"]})
    if len(names) > MOST_LISTED:
        names[MOST_LISTED:] = ["the like"]
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _suggestion(rest: Sequence[Word], expected: set[str], lexicon: Lexicon) -> str:
    known = {phrase.text for phrase in lexicon.phrases(expected)}
    known |= {item.strip("'") for item in expected if item.startswith("'")}
    if "MOVE" in expected:
        known |= {rule.name for rule in lexicon.vocabulary.rules.moves.values()}
    for length in (3, 2):
        written = " ".join(word.key for word in rest[:length])
        begun = [text for text in known if len(text.split()) == length and _is_near(written, text)]
        if begun:
            return did_you_mean(written, begun)
    return did_you_mean(rest[0].key, [text for text in known if _is_near(rest[0].key, text.split()[0])])


def _is_near(written: str, known: str) -> bool:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, written[:100], known.casefold()).ratio() >= (0.65 if " " not in written else 0.8)
