"""The English that scenarios are read and printed with."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from duel_dsl.language.dialect import Dialect, Heading, Role

HEADINGS: dict[str, Heading] = {
    "feature": "feature",
    "rules": "rules",
    "players": "players",
    "positions": "positions",
    "rule": "rule",
    "background": "background",
    "position": "position",
    "scenario": "scenario",
    "scenario outline": "scenario",
    "scenario template": "scenario",
    "example": "scenario",
    "examples": "examples",
    "scenarios": "examples",
}
STEP_WORDS: dict[str, Role | None] = {
    "given": "given",
    "when": "when",
    "then": "then",
    "and": None,
    "but": None,
    "*": None,
}
WORDS = {
    "and": "and",
    "but": "but",
    "game": "game",
    "token": "token",
    "card": "card",
    "position": "position",
    "note": "note",
    "nothing": "nothing",
    "true": "true",
    "false": "false",
}

# The first phrase of each is the one that messages use.
KEYWORDS = {
    "CARDS": ("cards*",),
    "GAME": ("game*",),
    "NOBODY_HAS_WON": ("nobody has won",),
    "NOTHING": ("nothing",),
    "ONLY": ("only",),
    "TOKENS": ("tokens*",),
    "_AND": (",", "and", ", and"),
    "_APPLIES": ("applies*",),
    "_ARTICLE": ("a", "an"),
    "_AS": ("as",),
    "_AT": ("at",),
    "_BECAUSE": ("because",),
    "_BY": ("by",),
    "_CAN": ("can",),
    "_CANNOT": ("cannot", "can not", "can't"),
    "_CARD": ("card*",),
    "_COSTING": ("costing",),
    "_DOES_NOT": ("does not", "doesn't", "don't"),
    "_DRAWING": ("drawing",),
    "_ENDS_WITH": ("ends* with",),
    "_FROM": ("from",),
    "_GOES_ON": ("goes* on",),
    "_HAS": ("has",),
    "_IS": ("is",),
    "_IS_DRAWN": ("is drawn",),
    "_IS_EMPTY": ("is empty",),
    "_IS_TO_PLAY": ("is to play",),
    "_IT_IS_REFUSED": ("it is refused", "it's refused"),
    "_IT_IS_TURN": ("it is turn", "it's turn", "turn is"),
    "_MUST": ("must",),
    "_NEW_GAME": ("new game*", "a new game"),
    "_NOBODY_IS": ("nobody is",),
    "_NOTHING_ELSE_CHANGES": ("nothing else changes*",),
    "_SEED": ("seed*",),
    "_SEES": ("sees*",),
    "_SETTING": ("setting*",),
    "_SHOWS": ("shows*",),
    "_STARTED": ("started",),
    "_STARTS_A_TURN": ("starts* a turn*", "starts* turn*"),
    "_STARTS_WITH": ("starts* with",),
    "_WAYS_TO": ("ways* to",),
    "_WINS": ("wins*",),
    "_WITH": ("with",),
}
VALUED_KEYWORDS: dict[str, dict[str, object]] = {
    "BOUND": {"at least": "at-least", "at most": "at-most"},
    "COUNT_WORD": {"no": 0, "a": 1, "an": 1},
    "DIRECTION": {"gains*": 1, "loses*": -1},
    "TRUTH": {"true": True, "false": False},
}

TEMPLATES = {
    # Setting up
    "new-game": "new game",
    "seed": "seed {number}",
    "setting": "setting {id} is {value}",
    "custom-card": "card {name} is {type} {numbers} {kind} {price} {features}",
    "custom-card-price": "costing {tokens}",
    "custom-card-features": "with {features}",
    "field-value": "{field} {value}",
    # Counts
    "has": "{subject} has {amounts}",
    "has-only": "{subject} has only {amounts}",
    "holds-count": "{subject} {verb} {amounts}",
    "holds-count-only": "{subject} {verb} only {amounts}",
    "gains": "{subject} gains {amounts}",
    "loses": "{subject} loses {amounts}",
    "empty": "{subject} is empty",
    "amount": "{count} {noun}",
    "none": "no {noun}",
    "at-least": "at least {number}",
    "at-most": "at most {number}",
    "kind-token": "{kind} token",
    "share": "{kind} {noun}",
    "cards-with": "{field_value} {noun}",
    "cards-of-type": "{type} {noun}",
    # Cells
    "grid": "{subject}",
    "cells": "{subject} has {placements}",
    "placement": "{kind} at {cells}",
    # Cards
    "holds-among": "{subject} {verb} {cards}",
    "holds-only": "{subject} {verb} only {cards}",
    "holds-absent": "{subject} {denial} {cards}",
    "cards-among": "{subject} shows {cards}",
    "cards-only": "{subject} shows only {cards}",
    "cards-absent": "{subject} does not show {cards}",
    "cards-top": "{subject} starts with {cards}",
    "cards-bottom": "{subject} ends with {cards}",
    "cards-whole": "{subject} has only {cards}",
    "card-as": "{card} as {choice}",
    "sees": "{subject} sees {cards}",
    "does-not-see": "{subject} does not see {cards}",
    "secret-of": "{secret} of",
    "sees-secret": "{subject} sees {secret}",
    "does-not-see-secret": "{subject} does not see {secret}",
    "secret": "the {noun}",
    "field-of": "{field} of",
    "names-player": "{subject} is the {field} of {card}",
    "names-nobody": "nobody is the {field} of {card}",
    # The turn and the result
    "turn-is": "it is turn {number}",
    "started": "{subject} started",
    "to-play": "{subject} is to play",
    "starts-turn": "{subject} starts a turn",
    "wins": "{subject} wins",
    "wins-by": "{subject} wins by {victory}",
    "wins-only-by": "{subject} wins only by {victory}",
    "goes-on": "game goes on",
    "drawn": "game is drawn",
    "applies": "{trigger} applies",
    "does-not-apply": "{trigger} does not apply",
    "nothing-else": "nothing else changes",
    # Moves
    "play": "{subject} {conjugated}",
    "play, nobody": "{move}",
    "drawing": "{play} drawing {draws}",
    "top-of": "from {deck}",
    "can": "{subject} can {move}",
    "cannot": "{subject} cannot {move}",
    "must": "{subject} must {move}",
    "way": "{subject} has {count} way to {move}",
    "ways": "{subject} has {count} ways to {move}",
    "no-ways": "{subject} has no ways to {move}",
    "refused": "it is refused",
    "because": "{fact} because {rule}",
    "not": "it is not true that {fact}",
    "not-goes-on": "game is over",
    "not-wins": "{subject} does not win",
    "not-to-play": "{subject} is not to play",
    "not-refused": "it is allowed",
    "not-must": "{subject} does not have to {move}",
    # Lists and lines
    "list": "{first}, {last}",
    "cell-list": "{first} {last}",
    "between-cells": " ",
    "heading": "{heading}: {text}",
    "given": "given {text}",
    "given-position": "given position {text}",
    "given-position, and": "and position {text}",
    "when": "when {text}",
    "then": "then {text}",
    **{
        f"{role}, {word}": f"{word} {{text}}"
        for role in ("given", "when", "then")
        for word in ("and", "but")
    },
}

HARMLESS = frozenset(
    """
    the now still already currently left remaining also yet anymore immediately simply too then
    afterwards actually indeed duly promptly finally successfully therefore
    , . : ! ( ) " “ ” ‘ ' `
    """.split()
)
UNITS = "one two three four five six seven eight nine".split()
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
NUMERALS = [
    "zero",
    *UNITS,
    *TEENS,
    *(word for ten in ("twenty", "thirty") for word in (ten, *(f"{ten}-{unit}" for unit in UNITS))),
]
EVERYDAY_WORDS: dict[str, Mapping[str, object]] = {
    "NUMBER": {word: number for number, word in enumerate(NUMERALS)} | {"double": 2, "single": 1},
    # A pronoun's value only tells it from the others: nothing says who is "she".
    "PRONOUN": {
        "she": "she",
        "her": "she",
        "he": "he",
        "him": "he",
        "they": "they",
        "them": "they",
    },
    "POSSESSIVE": {"her": "she", "his": "he", "their": "they"},
    "TRUTH": {"true": True, "false": False, "on": True, "off": False},
}
REASONS = {
    "game-over": ("game (is over|is finished|has ended)",),
    "not-your-turn": ("[it is] not {player} turn", "it is {opponent} turn", "out of turn"),
    "choice-pending": ("[a] (choice|question|answer) is (pending|waiting)",),
    "bad-choice": (
        "(it|that|choice) is (not|no) [a|an] (valid choice|option|choice|on offer)",
        "[an] invalid choice",
    ),
    "cannot-afford": (
        "{player} can not (afford|pay [for]) [{card}]",
        "{player} (do not have enough|have not enough|have too few|lack|be short of) tokens",
        "(not enough|too few|insufficient|lack of) tokens",
        "{card} (is too expensive|costs too much)",
    ),
    "wrong-payment": (
        "payment (is wrong|is not exact|must be exact|is incorrect)",
        "(overpaying|overpayment|underpayment)",
    ),
}
CONTRACTIONS = {"cannot": ["can", "not"], "can't": ["can", "not"], "won't": ["will", "not"]}
SAME_VERBS = {
    **dict.fromkeys(("is", "are", "am", "'s"), "be"),
    "has": "have",
    "purchase": "buy",
    **dict.fromkeys(("pick", "select"), "choose"),
    **dict.fromkeys(("grab", "collect", "scoop", "snag", "gather"), "take"),
    "activate": "use",
}
PARTICIPLES = {"bought": "buy", "paid": "pay", "spent": "spend", "sold": "sell"}
# Such a verb changes its vowel too, as in "broken", "frozen" and "chosen".
STRONG_PARTICIPLE = re.compile(r"(\w+)o(\w)en")
STRONG_STEMS = (r"\1ea\2", r"\1ee\2e", r"\1oo\2e")

SPELLINGS = (("color", "colour"), ("’", "'"), ("\u2010", "-"), ("\u2011", "-"))
IRREGULAR = {"has": {"have"}, "does": {"do"}, "is": {"are"}}
TAKE_ES = ("s", "x", "z", "ch", "sh", "o")


class English(Dialect):
    code = "en"
    headings = HEADINGS
    step_words = STEP_WORDS
    lookalikes = frozenset(
        ["the", "they", "them", "their", "an", "any", "give", "gives", "ten", "even", "between"]
    )
    players = ("player", "opponent")
    words = WORDS
    definite = ignored = frozenset(["the"])
    articles = ("a", "an")
    keywords = KEYWORDS
    valued_keywords = VALUED_KEYWORDS
    templates = TEMPLATES
    grammar = Path(__file__).with_suffix(".lark")
    harmless = HARMLESS
    everyday_words = EVERYDAY_WORDS
    reasons = REASONS

    def key_of(self, word: str) -> str:
        return _usual_spelling(word)

    def stems(self, word: str) -> set[str]:
        if not word.endswith("s") or word.endswith(("ss", "us")) or len(word) < 4:
            return set()
        if word.endswith("ies"):
            return {word[:-3] + "y", word[:-1]}
        if word.endswith("es") and word[:-2].endswith(TAKE_ES):
            return {word[:-2], word[:-1]}
        return {word[:-1]}

    def inflections(self, word: str) -> set[str]:
        forms = self.stems(word) | IRREGULAR.get(word, set())
        if word[-1].isalpha():
            forms |= {word + "s", word + "es"}
        return forms | {word[:-1] + "ies"} if word.endswith("y") else forms

    def expand(self, word: str) -> list[str]:
        if word in CONTRACTIONS:
            return CONTRACTIONS[word]
        if word.endswith("n't"):
            return [word[:-3], "not"]
        if word[1:].endswith("'s"):
            return [word[:-2], "'s"]
        return [word[:-1], "'"] if word[1:].endswith("'") else [word]

    def lemmas(self, word: str) -> frozenset[str]:
        stems = {word, *self.stems(word), *_without(word, "ing")}
        return frozenset(stems | {SAME_VERBS[stem] for stem in stems if stem in SAME_VERBS})

    def verbs_of_participle(self, word: str) -> set[str]:
        verbs = {PARTICIPLES[word]} if word in PARTICIPLES else _without(word, "ed")
        if strong := STRONG_PARTICIPLE.fullmatch(word):
            verbs |= {strong.expand(stem) for stem in STRONG_STEMS}
        if word.endswith(("en", "wn")):
            verbs.add(word[:-1])
        return {lemma for verb in verbs for lemma in self.lemmas(verb)}

    def fixed_forms(self, word: str) -> frozenset[str]:
        return frozenset([word, *IRREGULAR.get(word, ())])

    def plural(self, noun: str) -> str:
        return noun if self.stems(noun) else noun + ("es" if noun.endswith(TAKE_ES) else "s")

    def conjugated(self, phrase: str) -> str:
        verb, space, rest = phrase.partition(" ")
        return (self.plural(verb) if verb.isalpha() else verb) + space + rest

    def denial(self, phrase: str) -> str:
        verb, space, rest = phrase.partition(" ")
        infinitive = max(IRREGULAR.get(verb) or self.stems(verb) or [verb], key=len)
        return f"does not {infinitive}{space}{rest}"


def _without(word: str, ending: str) -> set[str]:
    """What a verb may be without this ending, which may have dropped an e or doubled a letter."""
    stem = word.removesuffix(ending)
    if stem == word or len(stem) < 2:
        return set()
    return {stem, stem + "e", stem[:-1]} if stem[-1] == stem[-2] else {stem, stem + "e"}


@lru_cache(maxsize=4096)
def _usual_spelling(word: str) -> str:
    word = word.casefold()
    for other, usual in SPELLINGS:
        word = word.replace(other, usual)
    return word


ENGLISH = English()
