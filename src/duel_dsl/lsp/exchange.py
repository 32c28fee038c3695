"""What the server and its workers send each other: pickles, each after its length."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from lsprotocol import types

from duel_dsl.translations import Choice

SOURCE = "duel-dsl"
LENGTH_SIZE = 4
CHECK, GO_ON = "check", "go on"
"""The two requests that are not the editor's: to begin checking a file, and to check more of it."""


class Editor(NamedTuple):
    """What the editor said of itself as it started the server. A worker is sent this first."""

    encoding: str
    shows_markdown: bool
    folder: Path
    """Where a text that has no file yet is taken to lie."""
    time_limit: float
    """In seconds, for one scenario, one pack or one request."""
    language: Choice


class Request(NamedTuple):
    method: str
    uri: str
    sources: Mapping[str, str]
    """Every open text, by URI, so that a worker can be replaced at any time."""
    is_scenario: bool
    position: types.Position | None = None


class QuickFix(NamedTuple):
    title: str
    edit: types.TextEdit
    is_likely: bool


class Problem(NamedTuple):
    diagnostic: types.Diagnostic
    fixes: Sequence[QuickFix] = ()


class Progress(NamedTuple):
    """Any number of these may come before the answer to a check."""

    problems: list[Problem]
    """Those of the scenario that has just been checked."""
    next_line: int = 0
    """Where the next one starts."""


def packed(value: object) -> bytes:
    content = pickle.dumps(value)
    return len(content).to_bytes(LENGTH_SIZE) + content


def unpacked(content: bytes) -> Any:
    return pickle.loads(content)


def claim_standard_output() -> BinaryIO:
    """Take it for messages alone. Anything that is printed then goes to the editor's log."""
    claimed = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return claimed
