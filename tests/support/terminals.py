"""Runs duel-dsl as a user does: through pipes, or in a pseudo-terminal."""

from __future__ import annotations

import gc
import io
import os
import sys
from unittest.mock import DEFAULT, patch

import pexpect
import pytest

from duel_dsl.cli import main

PROGRAM = [sys.executable, "-m", "duel_dsl"]


def piped(*arguments: object, typed: str | bytes = "", status: int | None = 0) -> str:
    """Both output streams. It runs in this process, which saves starting Python each time."""
    output = io.StringIO()
    keys = io.TextIOWrapper(io.BytesIO(typed.encode() if isinstance(typed, str) else typed))
    with (
        patch.multiple(sys, stdin=keys, stdout=output, stderr=output),
        patch.multiple(gc, freeze=DEFAULT, set_threshold=DEFAULT),
        pytest.raises(SystemExit) as ended,
    ):
        main([*map(str, arguments)])
    assert status in (None, ended.value.code), output.getvalue()
    return output.getvalue()


def in_a_terminal(*arguments: str, term: str = "xterm") -> pexpect.spawn:
    # No emulator is there to say where the cursor is.
    environment = os.environ | {
        "TERM": term,
        "PROMPT_TOOLKIT_NO_CPR": "1",
        "PYTHONUTF8": "1",
        "NO_COLOR": "",
    }
    program, *rest = [*PROGRAM, *arguments]
    return pexpect.spawn(
        program, rest, env=environment, encoding="utf-8", dimensions=(50, 160), timeout=120
    )
