"""Explains a sentence that could not be parsed: what was expected, and what was probably meant."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from duel_dsl.diagnostics import Diagnostic, Fix, Message
from duel_dsl.ir.ruleset import MoveRule
from duel_dsl.language.everyday import clauses
from duel_dsl.language.lexer import Word
from duel_dsl.language.lexicon import Lexicon
from duel_dsl.language.parser import NUMBER, DeadEnd
from duel_dsl.text import LONGEST_QUOTE

END = "$END"
KNOWN_BY_FORM = {"NUMBER", "CELL", "NAME", "MOVE"}
MOST_LISTED = 16
MOST_EXAMPLES = 8
LEAST_LIKENESS = 0.65

A_NUMBER = Message("expect-number")
A_PLACE = Message("expect-place")
A_QUANTITY = Message("expect-quantity")
A_CARD = Message("expect-card")
A_PLAYER = Message("expect-player")
WORD_CLASSES = {
    "ABILITY": Message("expect-ability"),
    "CARD": A_CARD,
    "CARD_TYPE": Message("expect-card-type"),
    "CELL": Message("expect-cell"),
    "COUNTER": Message("expect-counter"),
    "COUNT_WORD": A_NUMBER,
    "DECK": Message("expect-deck"),
    "FIELD": Message("expect-field"),
    "GAME_COUNTER": Message("expect-game-counter"),
    "GRID": A_PLACE,
    "KIND": Message("expect-kind"),
    "MOVE": Message("expect-move"),
    "NAME": Message("expect-name"),
    "NUMBER": A_NUMBER,
    "PILE": A_PLACE,
    "PLAYER_FIELD": Message("expect-field"),
    "QUANTITY": A_QUANTITY,
    "ROW": A_PLACE,
    "RULE": Message("expect-refusal"),
    "SETTING": Message("expect-setting"),
    "SPLIT_QUANTITY": A_QUANTITY,
    "TRIGGER": Message("expect-trigger"),
    "VICTORY": Message("expect-victory"),
    "WHO": A_PLAYER,
}


def explain(dead_end: DeadEnd, words: Sequence[Word], lexicon: Lexicon) -> Diagnostic:
    expected = {item for expectation in dead_end.expectations for item in expectation()}
    wanted = _describe(expected, lexicon)
    rest = [word for word in words if word.start >= dead_end.offset]
    if not rest:
        too_soon = Diagnostic("sentence-too-short", wanted=wanted)
        return too_soon.over((dead_end.offset, dead_end.offset + 1))
    return _unexpected(rest, expected, wanted, lexicon).over((rest[0].start, rest[0].end))


def nearer_the_mark(
    plain: Diagnostic, unread: clauses.Unread, known: Collection[str]
) -> Diagnostic:
    """What the plain grammar says, unless the everyday one got further or knows the word that it blames."""
    word = unread.unknown or next(iter(unread.words[unread.stop :]), None)
    blamed = plain.span[0] if plain.span else 0
    if word is None:
        end = unread.words[-1].end if unread.words else 0
        return plain if blamed >= end else Diagnostic("sentence-unfinished").over((end, end + 1))
    if blamed >= word.start and (plain.code != "unknown-word" or unread.unknown):
        return plain
    if word.key.startswith("<"):
        diagnostic = Diagnostic("unfilled-placeholder", word=word.text)
    elif unread.unknown:
        diagnostic = Diagnostic("unknown-word", word=word.text).suggesting(word.key, known)
    else:
        diagnostic = Diagnostic("cannot-go-on", word=word.text)
    return diagnostic.over((word.start, word.end))


def _unexpected(
    rest: Sequence[Word], expected: set[str], wanted: Message, lexicon: Lexicon
) -> Diagnostic:
    word = rest[0]
    if word.key.startswith("<"):
        return Diagnostic("unfilled-placeholder", word=word.text)
    meant = _meant(rest, expected, lexicon)
    fixes = (Fix(word.text, meant),) if meant else ()
    if lexicon.knows(word.key) or NUMBER.fullmatch(word.key):
        return Diagnostic("unexpected-word", wanted=wanted, word=word.text).replace(fixes=fixes)
    unknown = Diagnostic("unknown-word", word=word.text).replace(fixes=fixes)
    advice = Message("expected-under-rules", wanted=wanted, packs=lexicon.vocabulary.rules.packs)
    return unknown if fixes else unknown.advising(advice)


def _describe(expected: set[str], lexicon: Lexicon) -> Message:
    if "_NEW_GAME" in expected:
        return Message("expect-subject", player=lexicon.dialect.players[0])
    classes, words = set(), {item.strip("'") for item in expected if item.startswith("'")}
    for terminal in expected - {END}:
        phrases = [phrase.text for phrase in lexicon.phrases([terminal])]
        if terminal not in WORD_CLASSES:
            words.update(phrases[:1] if terminal in lexicon.dialect.keywords else phrases)
        elif phrases or terminal in KNOWN_BY_FORM:
            classes.add(WORD_CLASSES[terminal])
    if not classes and not words and END not in expected:
        # The rules have nothing of the sorts that could follow, which is worth knowing too.
        classes = {WORD_CLASSES[terminal] for terminal in expected & WORD_CLASSES.keys()}
    options = sorted(classes, key=lambda each: each.code)
    options += [Message("expect-word", word=word) for word in sorted(words)]
    if END in expected:
        options.append(Message("expect-end"))
    if len(options) > MOST_LISTED:
        options[MOST_LISTED:] = [Message("expect-more")]
    return _with_examples(options, expected, lexicon)


def _with_examples(options: list[Message], expected: set[str], lexicon: Lexicon) -> Message:
    """List the words themselves, where there are few enough."""
    if expected - {"WHO"} == {"MOVE"}:
        actions = (rule.name for rule in _moves(lexicon) if not rule.answer)
        return Message(
            "expect-such-as", options=options, examples=list(dict.fromkeys(actions))[:MOST_EXAMPLES]
        )
    if len(expected) == 1 and expected <= WORD_CLASSES.keys():
        padding = lexicon.dialect.words["token"]
        choices = [
            phrase.text
            for phrase in lexicon.phrases(expected)
            if padding not in phrase.text.split()
        ]
        if 0 < len(choices) <= MOST_EXAMPLES:
            return Message("expect-one-of", options=options, choices=choices)
    return Message("expect-any", options=options)


def _meant(rest: Sequence[Word], expected: set[str], lexicon: Lexicon) -> str:
    """The known phrase that is nearest to the next few words, if any is near."""
    known = {phrase.text for phrase in lexicon.phrases(expected)}
    known |= {item.strip("'") for item in expected if item.startswith("'")}
    if "MOVE" in expected:
        known |= {rule.name for rule in _moves(lexicon)}
    keys = [word.key[:LONGEST_QUOTE] for word in rest[:4]]
    hyphenated = ["-".join(keys[:length]) for length in range(len(keys), 1, -1)]
    if id := next((each for each in hyphenated if each in known), ""):
        return id
    likeness, phrase = max(
        ((_likeness(keys, phrase), phrase) for phrase in known), default=(0.0, "")
    )
    return phrase if likeness else ""


def _moves(lexicon: Lexicon) -> list[MoveRule]:
    return list(map(lexicon.vocabulary.names.move, lexicon.vocabulary.rules.moves))


def _likeness(keys: Sequence[str], phrase: str) -> float:
    """Zero unless the first words are alike too, so that a long phrase is not suggested for its tail."""
    first, *others = phrase.casefold().split()
    whole = SequenceMatcher(None, " ".join(keys[: len(others) + 1]), phrase.casefold()).ratio()
    return (
        whole
        if min(whole, SequenceMatcher(None, keys[0], first).ratio()) >= LEAST_LIKENESS
        else 0.0
    )
