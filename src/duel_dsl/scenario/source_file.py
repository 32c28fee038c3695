"""A scenario file exactly as its author saved it, for the commands that write to one."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import DuelError, ScenarioError, reason_of
from duel_dsl.files import UnreadableFile, decode, encoding_of, read_bytes, write_whole

LINE_END = re.compile(r"\r\n|\r|\n")


class SourceFile(NamedTuple):
    path: Path
    content: bytes = b""
    text: str = ""
    """With plain line ends, and otherwise untidied."""
    mark: bytes = b""
    codec: str = "utf-8"
    line_end: str = "\n"

    def rewritten(self, text: str) -> bytes:
        return self.mark + self._encoded(text)

    def extended(self, text: str) -> bytes:
        """Every byte that is there stays."""
        return self.content + self._encoded(text)

    def replace(self, content: bytes) -> None:
        limits.SCENARIO_FILE_SIZE.check(len(content), Message("listed", items=[str(self.path)]))
        try:
            # A file is replaced by renaming, which would get round its being read-only.
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise DuelError(Diagnostic("read-only", path=str(self.path)))
            write_whole(self.path, content)
        except OSError as error:
            raise DuelError(
                Diagnostic("cannot-write", path=str(self.path), reason=reason_of(error))
            ) from None

    def _encoded(self, text: str) -> bytes:
        try:
            return text.replace("\n", self.line_end).encode(self.codec)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise DuelError(
                Diagnostic(
                    "letter-not-in-encoding",
                    path=str(self.path),
                    encoding=self.codec,
                    letter=letter,
                )
            ) from None


def read_source(path: Path) -> SourceFile:
    """Raises ScenarioError."""
    try:
        content = read_bytes(path, limits.SCENARIO_FILE_SIZE)
        decode(content)
    except UnreadableFile as error:
        raise ScenarioError(
            error.diagnostic.at(Location(str(path), error.diagnostic.line))
        ) from None
    mark, codec = encoding_of(content)
    text = content.removeprefix(mark).decode(codec)
    first_end = LINE_END.search(text)
    return SourceFile(
        path, content, LINE_END.sub("\n", text), mark, codec, first_end[0] if first_end else "\n"
    )
