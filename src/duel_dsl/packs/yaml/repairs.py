"""Repairs the slips in YAML that have one meaning, and explains those that the parser rejects."""

from __future__ import annotations

import json
import re

from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import PackError
from duel_dsl.limits import NESTING, PACK_VALUES

# Straight quotes are matched too, so that curly ones inside them are left alone.
QUOTED_VALUE = re.compile(
    r"""(?<![^\s\[{,])
        (?: "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+'
          | (?: [“„](?P<double>[^“”„\n]*+)[”“] | ‘(?P<single>[^‘\n]{0,2000}?)’ ) (?=[ ]*+(?:$|[,:\]}\#])) )""",
    re.VERBOSE | re.MULTILINE,
)
TAB_INDENT = re.compile(r"^ *+\t[ \t]*+[^\s#]", re.MULTILINE)
SPACE_INDENT = re.compile(r"^\t*+ [ \t]*+[^\s#]", re.MULTILINE)
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
TIGHT_COLON = re.compile(r"^ *+([\w.-]++):([^\s:].*)")
BRACE_FIRST = re.compile(r""": +\{[\w.-]+\} *[^\s,}#]""")
SECOND_COLON = re.compile(r"""^ *+[\w.-]++: ++[^{\["'].*: """)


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


def syntax_fault(
    text: str, problem: str, context: str, at: Location, opened: Location
) -> Diagnostic:
    """A parser's error, with advice. `opened` is where the thing that it was reading began."""
    if "nesting" in problem:
        # libyaml looks ahead, and may meet its own limit before the loader meets ours.
        return Diagnostic("pack-past-limit", limit=NESTING).at(at)
    lines = text.split("\n", at.line)[: at.line]

    def line(number: int) -> str:
        return lines[min(number, len(lines)) - 1][:500]

    unfinished = "flow" in context or "simple key" in context or "quoted" in context
    location = opened if unfinished and opened.line else at
    location = location._replace(line=min(location.line, text.rstrip().count("\n") + 1))
    if "mapping values" in problem and at.line > 1 and TIGHT_COLON.match(line(at.line - 1)):
        location = Location(at.file, at.line - 1)
    fault = Diagnostic("yaml-syntax", text=line(location.line).strip())
    return fault.advising(_advice(line(location.line), problem, context)).at(location)


def _advice(line: str, problem: str, context: str) -> Message:
    if line.lstrip().startswith("```"):
        return Message("yaml-code-fence")
    if tight := TIGHT_COLON.match(line):
        return Message("yaml-space-after-colon", spaced=f"{tight[1]}: {tight[2]}")
    if "quoted" in context and "escape" in problem:
        return Message("yaml-double-backslash")
    if "quoted" in context:
        return Message("yaml-unclosed-quote")
    if "flow" in context:
        return Message("yaml-unclosed-bracket", closer="]" if "sequence" in context else "}")
    if "simple key" in context:
        return Message("yaml-missing-colon")
    if BRACE_FIRST.search(line):
        return Message("yaml-starts-with-brace")
    if "mapping values" in problem and SECOND_COLON.match(line):
        return Message("yaml-second-colon")
    if "mapping values" in problem:
        return Message("yaml-colon-or-indentation")
    if "block" in context or "document start" in problem:
        if sum(map(line.count, "}]")) > sum(map(line.count, "{[")):
            return Message("yaml-unopened-bracket")
        return Message("yaml-indentation")
    return Message("yaml-starts-with-symbol", problem=problem)
