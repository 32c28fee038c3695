"""Repairs the slips in a YAML text that have only one meaning, before it is parsed."""

from __future__ import annotations

import json
import re

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import PackError
from duel_dsl.limits import PACK_VALUES

# Straight quotes are matched too, so that curly ones inside them are left alone.
QUOTED_VALUE = re.compile(
    r"""(?<![^\s\[{,])
        (?: "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+'
          | (?: [“„](?P<double>[^“”„\n]*+)[”“] | ‘(?P<single>[^‘\n]{0,2000}?)’ )
            (?=[ ]*+(?:$|[,:\]}\#])) )""",
    re.VERBOSE | re.MULTILINE,
)
TAB_INDENT = re.compile(r"^ *+\t[ \t]*+[^\s#]", re.MULTILINE)
SPACE_INDENT = re.compile(r"^\t*+ [ \t]*+[^\s#]", re.MULTILINE)
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def normalised(text: str, file: str) -> str:
    """The text with spaces for tabs and straight quotes for curly ones. Raises PackError."""
    if control := CONTROL_CHARACTER.search(text):
        fault = Diagnostic("invisible-character-in-pack", character=control[0])
        raise PackError([fault.at(_line_of(control, file))])
    if "\t" in text:
        if (tab := TAB_INDENT.search(text)) and SPACE_INDENT.search(text):
            fault = Diagnostic("yaml-tabs-and-spaces")
            raise PackError([fault.at(_line_of(tab, file))])
        text = text.replace("\t", " ")
    if any(mark in text for mark in "“„‘"):
        # A pack with more keys and values than this is refused anyway.
        text = QUOTED_VALUE.sub(_straightened, text, count=2 * PACK_VALUES.most)
    return text


def _straightened(match: re.Match[str]) -> str:
    """Only quotes around a whole key or value are YAML's. Others belong to a sentence."""
    before = match.string[max(0, match.start() - 200) : match.start()].rstrip(" ")
    if match.lastgroup is None or before[-1:] not in ":-,[{\n":
        return match[0]
    return json.dumps(match[match.lastgroup], ensure_ascii=False)


def _line_of(match: re.Match[str], file: str) -> Location:
    return Location(file, match.string.count("\n", 0, match.start()) + 1)
