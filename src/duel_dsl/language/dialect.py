"""What a human language must supply for scenarios to be read and printed in it."""

from __future__ import annotations

from collections.abc import Mapping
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
    """What the first seats are called, whatever names a file gives them."""
    words: ClassVar[Mapping[str, str]]
    """Single words that the reader and the printer need by their meaning."""
    ignored: ClassVar[frozenset[str]]
    articles: ClassVar[tuple[str, ...]]
    numerals: ClassVar[tuple[str, ...]]
    """The words for 0, 1, 2 and so on."""
    keywords: ClassVar[Mapping[str, tuple[str, ...]]]
    """By terminal of `sentences.lark`. A word that ends in * is a verb or a noun, and inflects."""
    valued_keywords: ClassVar[Mapping[str, Mapping[str, object]]]
    templates: ClassVar[Mapping[str, str]]
    """How the printer words each fact, and each part of one."""

    def __reduce__(self) -> str:
        """There is one of each, which other processes find by its name."""
        return type(self).__name__.upper()

    def key_of(self, word: str) -> str:
        """The spelling under which a word is looked up."""
        raise NotImplementedError

    def stems(self, word: str) -> set[str]:
        """What a word may be without its ending. It is empty if the word seems to have none."""
        raise NotImplementedError

    def inflections(self, word: str) -> set[str]:
        """The other forms that a noun or a verb may take."""
        raise NotImplementedError

    def fixed_forms(self, word: str) -> frozenset[str]:
        """The forms of a keyword that takes no ending."""
        return frozenset([word])

    def plural(self, noun: str) -> str:
        raise NotImplementedError

    def conjugated(self, phrase: str) -> str:
        """A move's sentence, as it stands after a player's name."""
        raise NotImplementedError

    def infinitive(self, phrase: str) -> str:
        """The reverse of `conjugated`."""
        raise NotImplementedError

    def heading(self, heading: Heading) -> str:
        return next(word for word, meaning in self.headings.items() if meaning == heading)

    def step_word(self, role: Role | None) -> str:
        return next(word for word, meaning in self.step_words.items() if meaning == role)
