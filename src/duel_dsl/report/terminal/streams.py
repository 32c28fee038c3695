"""Makes standard output and standard error fit for any text, wherever they lead."""

from __future__ import annotations

import codecs
import io
import os
import sys

FALLBACK = "duel-dsl-look-alikes"
LOOK_ALIKES = str.maketrans({"→": "->", "…": "...", "×": "x", "–": "-", "’": "'", "±": "+/-"})


def prepare_streams() -> None:
    """Either stream may be closed, or unable to spell a title. Neither is a reason to stop."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    codecs.register_error(FALLBACK, _look_alike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or a pipe in a code page of 256 characters.
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors=FALLBACK)


def _look_alike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(LOOK_ALIKES)
    return text.encode("ascii", "backslashreplace").decode(), error.end
