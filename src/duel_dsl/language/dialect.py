"""What a human language must supply for scenarios to be read and printed in it."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Literal

Role = Literal["given", "when", "then"]
Heading = Literal[
    "feature",
    "rules",
    "players",
    "positions",
    "rule",
    "background",
    "position",
    "scenario",
    "examples",
]


class Dialect:
    """The function words of one language, mostly as tables. The game's own words come from its packs."""

    code: ClassVar[str]
    """As in `# language: en`."""
    headings: ClassVar[Mapping[str, Heading]]
    """The words before a colon. The first for each heading is the one that is printed."""
    step_words: ClassVar[Mapping[str, Role | None]]
    """The role that each gives its step. None repeats the role of the step before."""
    lookalikes: ClassVar[frozenset[str]]
    """Real words that are close to a step's keyword, and may begin free text."""
    players: ClassVar[tuple[str, ...]]
    """What the first seat and the other of two are called, whatever names a file gives them."""
    words: ClassVar[Mapping[str, str]]
    """Single words that the reader and the printer need by their meaning."""
    feminine_words: ClassVar[frozenset[str]] = frozenset()
    nouns_come_first: ClassVar[bool] = False
    """Whether a noun stands before the kind that it is said of."""
    definite: ClassVar[frozenset[str]]
    """The definite articles."""
    ignored: ClassVar[frozenset[str]]
    """Those, and any other words that a plain sentence is read without."""
    articles: ClassVar[tuple[str, ...]]
    """The indefinite ones."""
    elision: ClassVar[str] = ""
    """A pattern for the words that are written with no space before the next."""
    keywords: ClassVar[Mapping[str, tuple[str, ...]]]
    """By terminal of `sentences.lark`. A word that ends in * is a verb or a noun, and inflects."""
    valued_keywords: ClassVar[Mapping[str, Mapping[str, object]]]
    word_order: ClassVar[str] = ""
    """Lark statements that adapt `sentences.lark` to the language."""
    templates: ClassVar[Mapping[str, str]]
    """How the printer words each fact, and each part of one. Those with a comma are special cases."""

    grammar: ClassVar[Path]
    """Its grammar of everyday phrases."""
    harmless: ClassVar[frozenset[str]]
    """Words that cannot change the truth of a sentence, and so may stand anywhere in an everyday one."""
    everyday_words: ClassVar[Mapping[str, Mapping[str, object]]]
    """By terminal of that grammar, the words that have a value: numbers and pronouns."""
    reasons: ClassVar[Mapping[str, tuple[str, ...]]]
    """Wordings for the refusals that are built in."""

    def __reduce__(self) -> str:
        """There is one of each, which other processes find by its name."""
        return type(self).__name__.upper()

    def key_of(self, word: str) -> str:
        """The spelling under which a word is looked up."""
        raise NotImplementedError

    def plain_padding(self, keys: Sequence[str]) -> Container[int]:
        """The words of a plain sentence that only repeat what another says."""
        return ()

    def everyday_padding(self, keys: Sequence[str]) -> Container[int]:
        return ()

    def stems(self, word: str) -> set[str]:
        """What a word may be without its ending. It is empty if the word seems to have none."""
        raise NotImplementedError

    def inflections(self, word: str) -> set[str]:
        """The other forms that a noun or a verb may take."""
        raise NotImplementedError

    def singular_forms(self, word: str) -> set[str]:
        """A singular, in each of its genders."""
        return {word}

    def expand(self, word: str) -> list[str]:
        """The words that a contraction stands for, or else the word itself."""
        raise NotImplementedError

    def lemmas(self, word: str) -> frozenset[str]:
        """The words that this may be a form of, or mean the same as."""
        raise NotImplementedError

    def verbs_of_participle(self, word: str) -> set[str]:
        raise NotImplementedError

    def fixed_forms(self, word: str) -> frozenset[str]:
        """The forms of a keyword that takes no ending."""
        return frozenset([word])

    def numerals(self, key: str) -> frozenset[str]:
        """If the word is a number, both its digits and its word."""
        for word, number in self.everyday_words["NUMBER"].items():
            if key in (word, str(number)):
                return frozenset([word, str(number)])
        return frozenset()

    def is_singular(self, number: int) -> bool:
        return number == 1

    def feminine(self, adjective: str) -> str:
        return adjective

    def plural(self, noun: str) -> str:
        raise NotImplementedError

    def conjugated(self, phrase: str) -> str:
        """A move's sentence, as it stands after a player's name."""
        raise NotImplementedError

    def denial(self, phrase: str) -> str:
        """The negative of a conjugated verb and the words after it."""
        raise NotImplementedError

    def having_nothing(self, phrase: str) -> str:
        """A conjugated verb and the words after it, with "nothing" for its object."""
        return f"{phrase} {self.words['nothing']}"

    def joined(self, text: str) -> str:
        """Printed words, run together where the language wants it."""
        return text

    def step_word(self, role: Role | None) -> str:
        return next(word for word, meaning in self.step_words.items() if meaning == role)

    def heading(self, heading: Heading) -> str:
        return next(word for word, meaning in self.headings.items() if meaning == heading)
