"""A sentence that could not be parsed → what was expected, what was found, and what was probably meant."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher

from duel_dsl.scenario import english
from duel_dsl.scenario.parsing import NUMBER, Stuck
from duel_dsl.scenario.problems import SentenceError
from duel_dsl.scenario.vocabulary import Lexicon
from duel_dsl.scenario.words import Word
from duel_dsl.text import LONGEST_QUOTE, listed

END = "$END"
KNOWN_BY_FORM = {"NUMBER", "CELL", "NAME", "MOVE"}
MOST_LISTED = 16
MOST_EXAMPLES = 8


def complaint(stuck: Stuck, words: Sequence[Word], lexicon: Lexicon) -> SentenceError:
    expected = {item for expectation in stuck.expectations for item in expectation()}
    wanted = _describe(expected, lexicon)
    rest = [word for word in words if word.start >= stuck.offset]
    if not rest:
        return SentenceError(
            f"This sentence stops too soon: expected {wanted}.", (stuck.offset, stuck.offset + 1)
        )
    word = rest[0]
    shown, span = word.text[:LONGEST_QUOTE], (word.start, word.end)
    if word.key.startswith("<"):
        return SentenceError(
            f"Nothing fills in '{shown}': that takes a table of 'examples:' in the scenario.", span
        )
    if word.key in english.NUMERALS and "NUMBER" in expected:
        return SentenceError(
            f"Write '{shown}' in figures: {english.NUMERALS.index(word.key)}.", span
        )
    meant = _meant(rest, expected, lexicon)
    suggestion = f" Did you mean '{meant}'?" if meant else ""
    if lexicon.knows(word.key) or NUMBER.fullmatch(word.key):
        return SentenceError(f"Expected {wanted}, but found '{shown}'.{suggestion}", span)
    packs = ", ".join(lexicon.vocabulary.rules.packs)
    advice = suggestion or f" Expected {wanted}. The rules in play are: {packs}."
    return SentenceError(f"Unknown word '{shown}'.{advice}", span)


def _describe(expected: set[str], lexicon: Lexicon) -> str:
    if "_NEW_GAME" in expected:
        return f"what the fact is about, such as '{english.PLAYERS[0]}', a place or a card"
    classes, literals = set(), {item for item in expected if item.startswith("'")}
    for terminal in expected - {END}:
        phrases = [f"'{phrase.text}'" for phrase in lexicon.phrases([terminal])]
        if terminal not in english.CLASSES:
            literals.update(phrases[:1] if terminal in english.KEYWORDS else phrases)
        elif phrases or terminal in KNOWN_BY_FORM:
            classes.add(english.CLASSES[terminal])
    names = [
        *sorted(classes),
        *sorted(literals),
        *(["the end of the line"] if END in expected else []),
    ]
    if len(names) > MOST_LISTED:
        names[MOST_LISTED:] = ["the like"]
    return _either(names) + _examples(expected, lexicon)


def _examples(expected: set[str], lexicon: Lexicon) -> str:
    """The choices, where there are few enough to list."""
    if expected - {"WHO"} == {"MOVE"}:
        choices = list(
            dict.fromkeys(
                rule.name for rule in lexicon.vocabulary.rules.moves.values() if not rule.answer
            )
        )
        return f", such as {_either([repr(name) for name in choices[:MOST_EXAMPLES]])}"
    if len(expected) == 1 and expected <= english.CLASSES.keys():
        choices = [
            phrase.text
            for phrase in lexicon.phrases(expected)
            if not phrase.text.endswith(f" {english.TOKEN}")
        ]
        return f" ({_either(choices)})" if 0 < len(choices) <= MOST_EXAMPLES else ""
    return ""


def _either(names: Sequence[str]) -> str:
    return listed(names) if names else ""


def _meant(rest: Sequence[Word], expected: set[str], lexicon: Lexicon) -> str:
    """The known phrase that is nearest to the next few words, if any is near."""
    known = {phrase.text for phrase in lexicon.phrases(expected)}
    known |= {item.strip("'") for item in expected if item.startswith("'")}
    if "MOVE" in expected:
        known |= {rule.name for rule in lexicon.vocabulary.rules.moves.values()}
    keys = [word.key[:LONGEST_QUOTE] for word in rest[:4]]
    unhyphenated = [
        joined for length in range(2, len(keys) + 1) if (joined := "-".join(keys[:length])) in known
    ]
    if unhyphenated:
        return unhyphenated[-1]
    likeness, phrase = max(
        ((_likeness(keys, phrase), phrase) for phrase in known), default=(0.0, "")
    )
    return phrase if likeness else ""


def _likeness(keys: Sequence[str], phrase: str) -> float:
    """Zero unless the first words are alike too, so that a long phrase is not suggested for its tail."""
    first, *others = phrase.casefold().split()
    whole = SequenceMatcher(None, " ".join(keys[: len(others) + 1]), phrase.casefold()).ratio()
    return whole if min(whole, SequenceMatcher(None, keys[0], first).ratio()) >= 0.65 else 0.0
