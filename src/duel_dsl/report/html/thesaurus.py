"""The words by which the page's search finds a thing: those that the packs give it.

`scripts/search.js` reads this.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from duel_dsl.cache import cached
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.wordings import Gap, OneOf, Topic, Wordings
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.dialects.searching import SEARCH_WORDS

MOST_SPELLINGS = 100
"""Of one wording. Those after them differ mostly in small words."""
SENTENCES = ("moves", "refusals", "abilities")
"""The sections whose wordings are phrases. They lead to their thing, but are too loose to stand
for it: many a step says "take" and is no such move."""


def thesaurus(rulesets: Iterable[Ruleset], languages: Collection[str]) -> dict[str, Any]:
    """For each thing, the phrases that ask for it, and those that count as finding it."""
    rulesets, languages = list(rulesets), sorted(languages)
    build = partial(_thesaurus, rulesets, languages)
    fingerprints = [rules.fingerprint for rules in rulesets]
    key = repr((fingerprints, languages)).encode()
    return cached("thesaurus", key, build) if all(fingerprints) else build()


def _thesaurus(rulesets: Iterable[Ruleset], languages: Collection[str]) -> dict[str, Any]:
    asked: dict[Topic, dict[str, None]] = {}
    found: dict[Topic, dict[str, None]] = {}
    for rules in rulesets:
        for wordings in (rules.wordings[code] for code in languages if code in rules.wordings):
            for topic, name in _names(wordings):
                asked.setdefault(topic, {})[name] = None
                found.setdefault(topic, {topic[1]: None})[name] = None
            for topic, phrases in wordings.phrases.items():
                spellings = dict.fromkeys(each for one in phrases for each in _spellings(one))
                asked.setdefault(topic, {}).update(spellings)
                found.setdefault(topic, {topic[1]: None})
                found[topic].update({} if topic[0] in SENTENCES else spellings)
    words = [SEARCH_WORDS[code] for code in sorted(languages) if code in SEARCH_WORDS]
    return {
        "things": [
            [[*found[topic]], sorted(asked[topic].keys() - found[topic])] for topic in found
        ],
        "small": [word for each in words for word in each.small_words.split()],
        "endings": [[part.split() for part in each.endings.split(";")] for each in words],
        "same": {word: usual for each in words for word, usual in each.same.items()}
        | _numerals(languages),
    }


def _names(wordings: Wordings) -> Iterator[tuple[Topic, str]]:
    yield from ((topic, noun.one) for topic, noun in wordings.names.items())
    yield from ((("moves", id), move.name) for id, move in wordings.moves.items())


def _spellings(wording: OneOf) -> Iterator[str]:
    """Its words, with the gaps left out."""
    for spelling in islice(wording.spellings(), MOST_SPELLINGS):
        if words := [part for part in spelling if not isinstance(part, Gap)]:
            yield " ".join(words)


def _numerals(languages: Collection[str]) -> dict[str, str]:
    dialects = [DIALECTS[code] for code in sorted(languages) if code in DIALECTS]
    return {
        word: str(number)
        for dialect in dialects
        for word, number in dialect.everyday_words["NUMBER"].items()
        if word not in dialect.articles and word.isalpha()
    }
