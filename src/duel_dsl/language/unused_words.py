"""Finds the entries of `words` that give other forms to a word which no sentence has."""

from __future__ import annotations

import re

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.lexicon import Vocabulary
from duel_dsl.packs.tree import Node


def unused_words(rules: Ruleset, root: Node) -> list[Diagnostic]:
    """A warning for each. `root` is the layered tree that the rules were made from."""
    wordings = root.get("wordings")
    worded = re.findall(r"[\w-]+", str(wordings.plain())) if wordings else []
    unused = set(rules.words)
    for dialect in DIALECTS.values() if unused else ():
        used = _words_used(rules, dialect, worded)
        unused = {word for word in unused if dialect.key_of(word) not in used}
    return [
        Diagnostic("unused-word", word=word).at(node.location).as_warning()
        for word, node in root.entries("words")
        if word in unused
    ]


def _words_used(rules: Ruleset, dialect: Dialect, worded: list[str]) -> set[str]:
    vocabulary = Vocabulary(rules, dialect)
    moves = map(vocabulary.names.move, rules.moves)
    said = [part for move in moves for part in (move.name, *move.says) if isinstance(part, str)]
    for key in vocabulary.book.keys(" ".join([*said, *worded])):
        vocabulary.book.forms(key)
    return vocabulary.book.given_other_forms
