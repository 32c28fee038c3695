"""Tells which dialect a file is written in."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from duel_dsl.files import UnreadableFile, decode, read_bytes
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects import french
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.lines import has_a_keyword_of, scan
from duel_dsl.limits import SCENARIO_FILE_SIZE
from duel_dsl.messages import current_language


class _Dialects(Mapping[str, Dialect]):
    """By code. None is touched until it is asked for, so that its module can load late."""

    def __init__(self, **getters: Callable[[], Dialect]) -> None:
        self._getters = getters

    def __getitem__(self, code: str) -> Dialect:
        return self._getters[code]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._getters)

    def __len__(self) -> int:
        return len(self._getters)


DIALECTS = _Dialects(en=lambda: ENGLISH, fr=lambda: french.FRENCH)
DECLARATION = re.compile(r"#\s*langu(?:ag)?e\s*:\s*([a-z]+)(?:[-_]\w+)?\s*", re.IGNORECASE)


def spoken_dialect() -> Dialect:
    """That of the language which the program answers in."""
    return DIALECTS.get(current_language(), ENGLISH)


def declaration_of(dialect: Dialect) -> str:
    return f"# language: {dialect.code}"


def dialect_of_file(path: Path) -> Dialect:
    """English if the file cannot be read, which is for whoever reads it next to report."""
    try:
        return dialect_of(decode(read_bytes(path, SCENARIO_FILE_SIZE)))
    except UnreadableFile:
        return ENGLISH


def dialect_of(text: str) -> Dialect:
    """The one that a comment at the top declares, or else the first to have a keyword of its own.

    A declaration that no keyword bears out is only a comment, as it was before there were dialects.
    """
    declared = None
    for line in scan(text, ENGLISH, comments="#" in text):
        if line.kind == "comment" and (declaration := DECLARATION.fullmatch(line.comment)):
            declared = DIALECTS.get(declaration[1].lower())
        elif (
            line.keyword in ("given", "when", "then", "players", "rules", "feature")
            and not declared
        ):
            return ENGLISH
        elif line.kind not in ("comment", "tags") and (declared or not line.keyword):
            break
    return ENGLISH if declared is ENGLISH else _by_keywords(text, declared)


def _by_keywords(text: str, declared: Dialect | None) -> Dialect:
    for dialect in [declared] if declared else list(DIALECTS.values())[1:]:
        own = has_a_keyword_of(text, dialect, and_not_of=ENGLISH)
        english = has_a_keyword_of(text, ENGLISH, and_not_of=dialect)
        if (own and (declared or not english or own < english)) or (declared and not english):
            return dialect
    return ENGLISH
