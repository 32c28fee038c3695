"""Chooses the language that the program answers in, and loads its gettext catalogue.

`--lang` has the last word. Without it, a file that is not in English is answered in its own
language, and all the rest in that of the locale.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from duel_dsl import messages
from duel_dsl.cache import cached
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.messages import SOURCE_LANGUAGE, compiling

CATALOGUES = Path(messages.__file__).with_name("catalogues")
LANGUAGES = (SOURCE_LANGUAGE, *sorted(file.stem for file in CATALOGUES.glob("*.po")))
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

_is_asked_for: ContextVar[bool] = ContextVar("is_asked_for", default=False)


class Choice(NamedTuple):
    """A language and how it was chosen, in a form that can be sent to another process."""

    language: str
    is_asked_for: bool = False


def current_choice() -> Choice:
    return Choice(messages.current_language(), _is_asked_for.get())


def adopt(choice: Choice) -> None:
    """Answer in this language from now on, as far as the end of any enclosing `speaking`."""
    messages.translate(_catalogue(choice.language), choice.language)
    _is_asked_for.set(choice.is_asked_for)


@contextmanager
def speaking(choice: Choice) -> Iterator[None]:
    before = current_choice()
    adopt(choice)
    try:
        yield
    finally:
        adopt(before)


def answering(file_language: str) -> AbstractContextManager[None]:
    """Within the block, speak as a file in this language is answered."""
    return speaking(Choice(file_language)) if _overrules(file_language) else nullcontext()


def follow(file_language: str) -> None:
    """The same from now on, for a command that is about one file."""
    if _overrules(file_language):
        adopt(Choice(file_language))


def asked_for(name: str) -> Choice:
    """The choice that `--lang` makes. Raises DuelError."""
    if (language := _language_of(name)) not in LANGUAGES:
        raise DuelError(Diagnostic("bad-language", languages=LANGUAGES, language=name))
    return Choice(language, is_asked_for=True)


def by_locale(environment: Mapping[str, str] = os.environ) -> Choice:
    """As in gettext, the first variable that is set decides, and may list several languages."""
    names = next(filter(None, map(environment.get, LOCALE_VARIABLES)), "").split(":")
    known = (language for language in map(_language_of, names) if language in LANGUAGES)
    return Choice(next(known, SOURCE_LANGUAGE))


def _language_of(name: str) -> str:
    """The "fr" of "fr_CA.UTF-8"."""
    return re.split(r"[-_.@]", name.strip().lower())[0]


def _overrules(file_language: str) -> bool:
    is_news = file_language not in (SOURCE_LANGUAGE, messages.current_language())
    return is_news and file_language in LANGUAGES and not _is_asked_for.get()


@cache
def _catalogue(language: str) -> messages.Translations | None:
    if language == SOURCE_LANGUAGE:
        return None
    source = (CATALOGUES / f"{language}.po").read_bytes()
    return compiling.loaded(cached("messages", source, lambda: compiling.compiled(source)))
