"""Turns messages and diagnostics into text. Nothing is worded before it gets here."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from string import Formatter
from typing import Any, Protocol

from duel_dsl.diagnostics import Diagnostic, Location, Message, Text
from duel_dsl.messages.english import CATALOGUE
from duel_dsl.text import printable, shortened, shown_location

SOURCE_LANGUAGE = "en"
LONGEST_DIAGNOSTIC = 800
JOINERS = {"and": "list-and", "or": "list-or", ";": "list-semicolon"}


class Translations(Protocol):
    """The part of gettext's interface that is used. A message's code is its context."""

    def pgettext(self, context: str, message: str, /) -> str: ...

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int, /) -> str: ...


_translations: ContextVar[Translations | None] = ContextVar("translations", default=None)
_language: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)


def current_language() -> str:
    return _language.get()


def translate(translations: Translations | None, language: str) -> None:
    """Word messages by these translations from now on, or in English with None."""
    _translations.set(translations)
    _language.set(language)


@contextmanager
def translated(translations: Translations | None) -> Iterator[None]:
    """Word messages by these translations within the block, or in English with None."""
    token = _translations.set(translations)
    try:
        yield
    finally:
        _translations.reset(token)


def localized(text: str) -> str:
    """A pack's own words, in the current language if the packs have translated them."""
    return str(text.translations.get(_language.get(), text)) if isinstance(text, Text) else text


def say(code: str, /, **arguments: Any) -> str:
    """The text of an entry, for code that is itself writing output."""
    return render(Message(code, **arguments))


def render(message: Message) -> str:
    """The text of a message. A diagnostic's is followed by its fixes and its advice."""
    text = _FILLER.vformat(_template(message), (), message.arguments)
    if not isinstance(message, Diagnostic) or message.code == "verbatim":
        return text
    meant = [fix.new for fix in message.fixes if not fix.whole]
    sentences = [Message("quoted", text=fix.new) for fix in message.fixes if fix.whole]
    examples = (
        [say("sentences-that-read", sentences=sentences, count=len(sentences))] if sentences else []
    )
    suggestion = [say("did-you-mean", words=meant)] if meant else []
    return _shortened(" ".join([text, *suggestion, *map(render, message.advice), *examples]))


def _template(message: Message) -> str:
    entry, translations = CATALOGUE[message.code], _translations.get()
    if isinstance(entry, str):
        return translations.pgettext(message.code, entry) if translations else entry
    (singular, plural), count = entry, message.arguments["count"]
    return (
        translations.npgettext(message.code, singular, plural, count)
        if translations
        else entry[count != 1]
    )


def _shortened(text: str) -> str:
    half = LONGEST_DIAGNOSTIC // 2
    return text if len(text) <= LONGEST_DIAGNOSTIC else f"{text[:half]} … {text[-half:]}"


class _Filler(Formatter):
    """Fills placeholders, with the filters that `english/__init__.py` lists."""

    def format_field(self, value: Any, format_spec: str) -> str:
        filters = format_spec.split()
        if isinstance(value, tuple) and not isinstance(value, Location):
            members = [_word(member, "quote" in filters) for member in value]
            text = _joined(
                members, next((JOINERS[name] for name in filters if name in JOINERS), "list-comma")
            )
        elif isinstance(value, int | float) and "quote" not in filters:
            text = _number(format(value, format_spec))
        else:
            text = value if "raw" in filters else _word(value, "quote" in filters)
        return text[:1].upper() + text[1:] if "capital" in filters else text


def _number(english: str) -> str:
    if _translations.get() is None:
        return english
    separators = {",": say("thousands-separator"), ".": say("decimal-separator")}
    return english.translate(str.maketrans(separators))


def _word(value: Any, quoted: bool) -> str:
    if isinstance(value, Message):
        text = render(value)
    else:
        text = shown_location(value) if isinstance(value, Location) else str(localized(value))
        text = printable(shortened(text) if quoted else text)
    return _template(Message("quoted")).format(text=text) if quoted else text


def _joined(members: list[str], last_joint: str) -> str:
    if len(members) < 2:
        return "".join(members)
    between = Message(last_joint if last_joint == "list-semicolon" else "list-comma")
    joint = _template(between).format(first="", last="")
    return _template(Message(last_joint)).format(first=joint.join(members[:-1]), last=members[-1])


_FILLER = _Filler()
