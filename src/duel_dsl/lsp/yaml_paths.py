"""Finds its way in YAML that is half typed, which no parser would take."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from duel_dsl.packs.schema.shapes import Keys

PIECE = re.compile(
    r"""(?P<comment>(?<!\S)\#.*)
      | (?P<key>(?<![\w./-])[\w./-]++(?=\s*+:(?:\s|$)))
      | (?<![\w])(?:"[^"]*+"|'[^']*+')
      | [][{},]""",
    re.VERBOSE,
)
BLOCK_KEY = re.compile(r" *([\w./-]+)\s*:(?:\s|$)")
BEGUN_KEY = re.compile(r"(?:^|[{,])\s*+([\w.-]*+)$")


class Cursor(NamedTuple):
    path: Keys
    """The keys that lead to it, with dotted ones taken apart."""
    in_key: bool


class _Level(NamedTuple):
    opener: str
    """A key, or the bracket that opened it."""
    indent: int


@dataclass
class BlockKey:
    name: str
    first: int
    last: int
    children: list[BlockKey] = field(default_factory=list)


def cursor_in(lines: Sequence[str]) -> Cursor | None:
    """Where the end of these lines lies, or None if it is in a comment."""
    levels: list[_Level] = []
    for number, line in enumerate(lines, 1):
        if number == len(lines) or line.strip()[:1] not in ("", "#"):
            in_a_comment = _follow(line, levels)
    if in_a_comment:
        return None
    keys = [level.opener for level in levels if level.opener not in "[{"]
    begun = BEGUN_KEY.search(lines[-1])
    brackets = [level.opener for level in levels if level.opener in "[{"]
    in_key = begun is not None and (levels[-1].opener == "{" if brackets else "," not in begun[0])
    path = [part for key in keys for part in key.split(".")]
    return Cursor((*path, *(begun[1].split(".")[:-1] if begun and in_key else ())), in_key)


def _follow(line: str, levels: list[_Level]) -> bool:
    """Bring the levels that are open up to the end of a line. Returns whether that is a comment."""
    indent = len(line) - len(line.lstrip(" "))
    # A list may stand level with its key, and a bracket that was never closed ends with its block.
    depth = indent + line.lstrip().startswith("- ")
    while levels and levels[-1].indent >= depth and not _goes_on_in_brackets(levels, indent):
        levels.pop()
    for piece in PIECE.finditer(line):
        in_brackets = any(level.opener in "[{" for level in levels)
        if piece["comment"]:
            return True
        if piece["key"] or piece[0] in "[{":
            levels.append(_Level(piece[0], indent))
        elif in_brackets and piece[0] in ",]}":
            while levels[-1].opener not in "[{":
                levels.pop()
            if piece[0] != ",":
                levels.pop()
    return False


def _goes_on_in_brackets(levels: list[_Level], indent: int) -> bool:
    outermost = next((level for level in levels if level.opener in "[{"), None)
    return outermost is not None and outermost.indent < indent


def block_keys(lines: Sequence[str]) -> list[BlockKey]:
    """The keys at the top level, each with those that lie straight under it."""
    top: list[BlockKey] = []
    inner_indent = 0
    for number, line in enumerate(lines, 1):
        if line.strip()[:1] in ("", "#"):
            continue
        key, indent = BLOCK_KEY.match(line), len(line) - len(line.lstrip(" "))
        if key and not indent:
            top.append(BlockKey(key[1], number, number))
            inner_indent = 0
        elif key and top and indent == (inner_indent := inner_indent or indent):
            top[-1].children.append(BlockKey(key[1], number, number))
        for each in (*top[-1:], *(top[-1].children[-1:] if top else ())):
            each.last = number
    return top
