"""The table's commands, under their English names and those of the language that it answers in."""

from __future__ import annotations

import re

from duel_dsl.diagnostics import Message
from duel_dsl.language.dialect import Dialect
from duel_dsl.messages import render, say
from duel_dsl.play.replies import HelpRow

COMMANDS: dict[str, HelpRow] = {
    "show": (Message("usage-show"), Message("help-show")),
    "moves": (Message("usage-moves"), Message("help-moves")),
    "why": (Message("usage-why"), Message("help-why")),
    "bot": (Message("usage-bot"), Message("help-bot")),
    "undo": (Message("usage-undo"), Message("help-undo")),
    "givens": (Message("usage-givens"), Message("help-givens")),
    "save": (Message("usage-save"), Message("help-save")),
    "new": (Message("usage-new"), Message("help-new")),
    "help": (Message("usage-help"), Message("help-help")),
    "quit": (Message("usage-quit"), Message("help-quit")),
}
"""A command's name in any language is the first word of its usage."""
WITH_AN_ARGUMENT = ("moves", "save")
OTHER_NAMES = {"exit": "quit", "?": "help"}


def command_names() -> dict[str, str]:
    """What each command is called in the current language."""
    return {
        command: (usage if isinstance(usage, str) else render(usage)).split()[0]
        for command, (usage, _) in COMMANDS.items()
    }


def command_called(word: str, dialect: Dialect) -> str | None:
    known = {dialect.key_of(name): command for command, name in command_names().items()}
    known |= {command: command for command in COMMANDS} | OTHER_NAMES
    return known.get(dialect.key_of(word))


def file_and_title(text: str) -> tuple[str, str] | None:
    """What follows `save`. The title may be empty."""
    word = re.escape(say("word-before-title"))
    joint = f"(?:as|{word})"
    found = re.fullmatch(rf"""["']?(.+?\.duel)["']?(?:\s+(?:{joint}\s+)?(.+))?""", text, re.I)
    return (found[1], found[2] or "") if found and "\0" not in text else None
