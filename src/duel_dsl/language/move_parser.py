"""Reads words as a move, by the sentences that the packs give their moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Span
from duel_dsl.engine.values import Move, Top
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import Choice, MoveRule, Slot
from duel_dsl.language.cells import cells_named
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import MovePhrase
from duel_dsl.language.lexer import Word
from duel_dsl.language.lexicon import Lexicon, Vocabulary
from duel_dsl.language.parser import DeadEnd, parse
from duel_dsl.language.semantics import no_repeats

SHAPES = {
    "cell": "cell_list",
    "card": "picks",
    "deck": "decks",
    "number": "numbers",
    "player": "players",
}
"""The rule of the grammar that reads each type of detail. Kinds and tokens are read as a handful."""
MOST_DIVISIONS = 64
"""Gaps with no words between them can share a sentence in very many ways."""


class FixedWords(NamedTuple):
    """Fixed words of a move's sentence."""

    words: tuple[str, ...]
    forms: tuple[frozenset[str], ...]
    fillers: tuple[frozenset[str], ...]
    """What may follow each, meaning nothing: `token` after a kind."""
    articles: tuple[str, ...]

    def reach(self, words: Sequence[Word], at: int) -> tuple[int, int]:
        """How many of these are written from a word on, and the word after them."""
        for matched, forms in enumerate(self.forms):
            if at < len(words) and words[at].key in self.articles and at + 1 < len(words):
                at += 1
            if at == len(words) or words[at].key not in forms:
                return matched, at
            at += 1
            if at < len(words) and words[at].key in self.fillers[matched]:
                at += 1
        return len(self.forms), at


class Segment(NamedTuple):
    lead: FixedWords
    choice: Choice | None
    """None for words that close the sentence."""


class Template(NamedTuple):
    """One way to begin a move, by its sentence or by its name, and the details that may follow."""

    rule: MoveRule
    head: FixedWords
    stands_alone: bool
    segments: tuple[Segment, ...]
    is_respelt: bool = False
    """Whether it has a number in digits where the pack has the word, or the other way round."""


Division = list[tuple[Choice, int, int]]
"""Which words state each choice."""


def templates_of(vocabulary: Vocabulary) -> list[Template]:
    templates: list[Template] = []
    for rule in map(vocabulary.names.move, vocabulary.rules.moves):
        templates += _templates(rule, vocabulary)
        if (other := _respelt(rule, vocabulary.dialect)) != rule:
            templates += (each._replace(is_respelt=True) for each in _templates(other, vocabulary))
    return templates


def _respelt(rule: MoveRule, dialect: Dialect) -> MoveRule:
    def other_spelling(word: str) -> str:
        return min(dialect.numerals(word) - {word}, default=word)

    says = tuple(other_spelling(part) if isinstance(part, str) else part for part in rule.says)
    return rule._replace(name=" ".join(map(other_spelling, rule.name.split())), says=says)


def _templates(rule: MoveRule, vocabulary: Vocabulary) -> Iterator[Template]:
    dialect = vocabulary.dialect

    def literal(text: str) -> FixedWords:
        keys = tuple(key for key in vocabulary.book.keys(text) if key not in dialect.articles)
        fillers = [
            vocabulary.book.forms(dialect.words["token"]) - vocabulary.book.forms(following)
            if key in vocabulary.token_words
            else frozenset()
            for key, following in pairwise((*keys, dialect.words["and"]))
        ]
        return FixedWords(
            keys, tuple(map(vocabulary.book.forms, keys)), tuple(fillers), dialect.articles
        )

    choices = {choice.id: choice for choice in rule.choices}
    segments, lead = [], ""
    for part in rule.says:
        if isinstance(part, Slot):
            segments.append(Segment(literal(lead), choices[part.choice]))
            lead = ""
        else:
            lead += f" {part}"
    if lead:
        segments.append(Segment(literal(lead), None))
    head, name = segments[0].lead, literal(rule.name)
    segments[0] = segments[0]._replace(lead=literal(""))
    yield Template(rule, name, True, tuple(segments))
    if head != name:
        yield Template(rule, head, segments[0].choice is None, tuple(segments))


def read_move(words: Sequence[Word], templates: Sequence[Template], lexicon: Lexicon) -> MovePhrase:
    if len(words) > limits.MOVE_LENGTH.most:
        raise SentenceError(Diagnostic("move-too-long", limit=limits.MOVE_LENGTH))
    text = " ".join([word.text for word in words]).replace(" ,", ",")
    return MovePhrase(
        _Matcher(words, lexicon).readings(templates), text, (words[0].start, words[-1].end)
    )


class _Matcher:
    def __init__(self, words: Sequence[Word], lexicon: Lexicon) -> None:
        self.words = words
        self.lexicon = lexicon
        self.stuck = DeadEnd(words[0].start, lambda: ["MOVE"])
        self.nonsense: SentenceError | None = None
        self.parsed: dict[tuple[str, int, int], Any] = {}

    def readings(self, templates: Sequence[Template]) -> tuple[Move, ...]:
        """The moves that fit as the packs spell their numbers or, failing that, spelt otherwise.

        With `take two {colour}` beside `take {colours}`, "take 2 red" is the first, since the
        second would name one colour twice.
        """
        moves = self._longest([each for each in templates if not each.is_respelt])
        if all(map(self._names_a_kind_twice, moves)):
            moves = self._longest([each for each in templates if each.is_respelt]) or moves
        if not moves:
            raise self.nonsense or self.stuck
        return moves

    def _names_a_kind_twice(self, move: Move) -> bool:
        lists = [detail for detail in move.details.values() if type(detail) is tuple]
        kinds = self.lexicon.vocabulary.rules.kinds
        return any(each in kinds and listed.count(each) > 1 for listed in lists for each in listed)

    def _longest(self, templates: Sequence[Template]) -> tuple[Move, ...]:
        """The moves that fit, among those whose head takes up the most words."""
        first = self.words[0].key
        likely = [each for each in templates if not each.head.forms or first in each.head.forms[0]]
        begun = [(end, each) for each in likely if (end := self._after(each.head, 0)) is not None]
        begun.sort(key=lambda pair: -pair[0])
        for end, rivals in groupby(begun, key=lambda pair: pair[0]):
            moves = {
                each.rule.id: move for _, each in rivals if (move := self._complete(each, end))
            }
            if moves:
                return tuple(moves.values())
        return ()

    def _complete(self, template: Template, start: int) -> Move | None:
        if start == len(self.words):
            if template.stands_alone:
                return Move(template.rule.id, {})
            self._note(start, *_wanted(template.segments[0]))
            return None
        for division in islice(self._divisions(template.segments, start), MOST_DIVISIONS):
            try:
                return Move(template.rule.id, self._details(template, division))
            except DeadEnd as stuck:
                self.stuck = stuck.joined(self.stuck)
            except SentenceError as error:
                self.nonsense = self.nonsense or error
        return None

    def _divisions(self, segments: Sequence[Segment], at: int) -> Iterator[Division]:
        """The ways to share the remaining words among the segments, any of which may be left out."""
        if at == len(self.words):
            yield []
            return
        for index, segment in enumerate(segments):
            start = self._after(segment.lead, at)
            if start is None:
                continue
            if segment.choice is None and start == len(self.words):
                yield []
            elif segment.choice is None or start == len(self.words):
                self._note(start, *_wanted(segment))
            else:
                later = segments[index + 1 :]
                for end in range(start + 1 if later else len(self.words), len(self.words) + 1):
                    for rest in self._divisions(later, end):
                        yield [(segment.choice, start, end), *rest]

    def _after(self, literal: FixedWords, at: int) -> int | None:
        matched, end = literal.reach(self.words, at)
        if matched == len(literal.forms):
            return end
        if matched:
            self._note(end, f"'{' '.join(literal.words[matched:])}'")
        return None

    def _note(self, index: int, *expected: str) -> None:
        offset = self.words[index].start if index < len(self.words) else self.words[-1].end
        self.stuck = DeadEnd(offset, lambda: expected).joined(self.stuck)

    def _details(self, template: Template, division: Division) -> dict[str, Any]:
        members: dict[str, list[Any]] = {}
        for choice, start, end in division:
            members.setdefault(choice.id, []).append(self._parse(template, choice, start, end))
        span = (self.words[0].start, self.words[-1].end)
        details = {}
        for choice in template.rule.choices:
            if written := members.get(choice.id):
                slots = template.rule.says.count(Slot(choice.id))
                if slots > 1 and [len(part) for part in written] != [1] * slots:
                    raise SentenceError(
                        Diagnostic("one-in-each-gap", shape=outline(template.rule)), span
                    )
                details[choice.id] = self._value(
                    template.rule, choice, [item for part in written for item in part]
                )
        return details

    def _parse(self, template: Template, choice: Choice, start: int, end: int) -> Any:
        if choice.variable.type.words:
            return self._word(template, choice, start, end)
        type = choice.variable.type
        key = ("grid_cells" if type.any_grid else SHAPES.get(type.name, "handful"), start, end)
        if key not in self.parsed:
            try:
                self.parsed[key] = parse(key[0], self.words[start:end], self.lexicon)
            except DeadEnd as stuck:
                self.parsed[key] = stuck
        found = self.parsed[key]
        if not isinstance(found, DeadEnd):
            return found
        later = _leads_after(template, choice)
        raise DeadEnd(found.offset, *found.expectations, lambda: later if _could_end(found) else [])

    def _word(self, template: Template, choice: Choice, start: int, end: int) -> list[str]:
        words = choice.variable.type.words
        names, key_of = self.lexicon.vocabulary.names, self.lexicon.dialect.key_of
        said = [
            word
            for word in words
            if self.words[start].key in map(key_of, names.spellings("choices", word, word))
        ]
        if not said:
            raise DeadEnd(self.words[start].start, lambda: _quoted(words))
        if end > start + 1:
            raise DeadEnd(
                self.words[start + 1].start, lambda: _leads_after(template, choice) or ["$END"]
            )
        return said[:1]

    def _value(self, rule: MoveRule, choice: Choice, written: list[Any]) -> Any:
        if choice.form in ("pay", "tokens-from"):
            return dict(Counter(written))
        members = self._members(choice, written)
        if choice.form == "one-of" and len(members) == 1:
            return members[0]
        # Too many for an answer is the player's mistake, which the game refuses; for an action it is no sentence.
        if not members or (choice.form == "one-of" and not rule.answer):
            span = (self.words[0].start, self.words[-1].end)
            raise SentenceError(
                Diagnostic("one-for-this-gap", shape=outline(rule), gap=choice.id.upper()), span
            )
        return tuple(members)

    def _members(self, choice: Choice, written: list[Any]) -> list[Any]:
        type = choice.variable.type
        if type.any_grid:
            named = list(self._cells_of_any_grid(written))
        elif type.name == "cell":
            grid = self.lexicon.vocabulary.rules.grid(type.grid)
            named = [
                (name, word.span) for word in written for name in cells_named(grid, word.words[0])
            ]
        elif type.name in ("card", "deck", "player"):
            named = [
                (word.meaning.id if type.name == "deck" else word.meaning, word.span)
                for word in written
            ]
        elif choice.form == "one-of":
            return written
        else:
            whole = (self.words[0].start, self.words[-1].end)
            named = [(member, whole) for member in written]
        texts = [word.words[0].text for word in written] if type.name == "player" else None
        no_repeats(
            (member, texts[at] if texts else str(member), span)
            for at, (member, span) in enumerate(named)
            if not isinstance(member, Top)
        )
        return [member for member, _ in named]

    def _cells_of_any_grid(self, written: list[Any]) -> Iterator[tuple[Any, Span]]:
        rules, earlier = self.lexicon.vocabulary.rules, None
        for named, word in written:
            grid = named.meaning if named else rules.grids[0]
            if not named and earlier not in (None, grid):
                names = [self.lexicon.vocabulary.names.place(each.id) for each in (earlier, grid)]
                cells = [f"{name} {word.meaning}" for name in names]
                raise SentenceError(Diagnostic("which-grid", cells=cells), word.span)
            earlier = grid
            for name in cells_named(grid, word.words[0]):
                yield rules.cell_name(grid, name), word.span


def _wanted(segment: Segment) -> list[str]:
    if segment.choice is None:
        return ["$END"]
    type = segment.choice.variable.type
    if type.name == "player":
        return ["WHO"]
    return _quoted(type.words) or [type.name.upper() if type.name in SHAPES else "KIND"]


def _quoted(words: Sequence[str]) -> list[str]:
    return [f"'{word}'" for word in words]


def _leads_after(template: Template, choice: Choice) -> list[str]:
    index = [segment.choice for segment in template.segments].index(choice)
    return [
        f"'{' '.join(segment.lead.words)}'"
        for segment in template.segments[index + 1 :]
        if segment.lead.words
    ]


def _could_end(stuck: DeadEnd) -> bool:
    return any("$END" in expectation() for expectation in stuck.expectations)


def outline(rule: MoveRule) -> str:
    """A move's sentence with its gaps in capitals, as in `buy CARD paying PAYMENT`."""
    return " ".join(part.choice.upper() if isinstance(part, Slot) else part for part in rule.says)
