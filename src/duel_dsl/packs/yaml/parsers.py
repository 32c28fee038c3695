"""The two YAML parsers, made to give one result.

The one written in Python defines what a pack means, and finds its syntax errors. libyaml, which
not every installation has, is only a faster way to read a file that it accepts.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

FAST_PARSER = yaml.CBaseLoader if yaml.__with_libyaml__ else None


class PythonParser(yaml.BaseLoader):
    """PyYAML's own parser, extended to accept what libyaml does."""

    def scan_plain(self) -> Any:
        # PyYAML ends a value between brackets at a question mark, as in {text: Too greedy?}.
        with self._seeing("?", instead="q"):
            return super().scan_plain()

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        # PyYAML wants a space between `|` or `>` and a comment.
        with self._seeing("#", instead=" "):
            return super().scan_block_scalar_indicators(start_mark)

    @contextmanager
    def _seeing(self, character: str, instead: str) -> Iterator[None]:
        """Let the scanner mistake one character for another while it decides where things end.

        It decides by `peek`, but takes text by `prefix`, so values keep the real character.
        """
        real_peek = self.peek

        def peek(index: int = 0) -> str:
            found: str = real_peek(index)
            return instead if found == character else found

        vars(self)["peek"] = peek
        try:
            yield
        finally:
            del vars(self)["peek"]
