"""YAML as people type it: mending what has one meaning, and explaining what the parser rejects."""

from __future__ import annotations

import json
import re

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import Fault, PackError
from duel_dsl.limits import NESTING, PACK_VALUES
from duel_dsl.text import quote

# Straight quotes are matched too, so that curly ones inside them are left alone.
QUOTED_VALUE = re.compile(
    r"""(?<![^\s\[{,])
        (?: "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+'
          | (?: [“„](?P<double>[^“”„\n]*+)[”“] | ‘(?P<single>[^‘\n]{0,2000}?)’ ) (?=[ ]*+(?:$|[,:\]}\#])) )""",
    re.VERBOSE | re.MULTILINE,
)
TAB_INDENT = re.compile(r"^ *+\t[ \t]*+[^\s#]", re.MULTILINE)
SPACE_INDENT = re.compile(r"^\t*+ [ \t]*+[^\s#]", re.MULTILINE)
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
TIGHT_COLON = re.compile(r"^ *+([\w.-]++):([^\s:].*)")
BRACE_FIRST = re.compile(r""": +\{[\w.-]+\} *[^\s,}#]""")
SECOND_COLON = re.compile(r"""^ *+[\w.-]++: ++[^{\["'].*: """)

QUOTE_IT = 'Put the whole value in "quotes"'
INDENTATION = "Check its indentation: entries of one level start in the same column, under a line that ends in a colon."


def mended(text: str, file: str) -> str:
    if control := CONTROL.search(text):
        raise _fault(
            text,
            control.start(),
            file,
            f"The invisible character {quote(control[0])} is here. Delete it.",
        )
    if "\t" in text:
        if (tab := TAB_INDENT.search(text)) and SPACE_INDENT.search(text):
            message = "This line is indented with a tab and others with spaces, so its depth is unclear. Use spaces."
            raise _fault(text, tab.start(), file, message)
        text = text.replace("\t", " ")
    if any(mark in text for mark in "“„‘"):
        text = QUOTED_VALUE.sub(_straightened, text, count=2 * PACK_VALUES.most)
    return text


def syntax_fault(
    text: str, problem: str, context: str, at: Location, opened: Location
) -> Diagnostic:
    """A parser's complaint, as advice. `opened` is where the thing that it was reading began."""
    if "nesting" in problem:
        # libyaml looks ahead, and may meet its own limit before the reader meets ours.
        return Fault(at, f"Here the pack passes {NESTING}.")
    lines = text.split("\n", at.line)[: at.line]

    def line(number: int) -> str:
        return lines[min(number, len(lines)) - 1][:500]

    unfinished = "flow" in context or "simple key" in context or "quoted" in context
    location = opened if unfinished and opened.line else at
    location = location._replace(line=min(location.line, text.rstrip().count("\n") + 1))
    if "mapping values" in problem and at.line > 1 and TIGHT_COLON.match(line(at.line - 1)):
        location = Location(at.file, at.line - 1)
    advice = _advice(line(location.line), problem, context)
    return Fault(location, f"{quote(line(location.line).strip())} cannot be read. {advice}")


def _advice(line: str, problem: str, context: str) -> str:
    if line.lstrip().startswith("```"):
        return "Delete it: it only marks an example in a page."
    if tight := TIGHT_COLON.match(line):
        return f"Put a space after the colon: {quote(f'{tight[1]}: {tight[2]}')}."
    if "quoted" in context:
        return (
            "Write a backslash in quotes twice."
            if "escape" in problem
            else "A quote opened here is never closed."
        )
    if "flow" in context:
        closer = "]" if "sequence" in context else "}"
        return (
            f"A bracket opened here lacks a comma or its closing '{closer}'. "
            'Inside brackets, a value that has a bracket or a colon goes in "quotes".'
        )
    if "simple key" in context:
        return "A colon is missing: write 'key: value'."
    if BRACE_FIRST.search(line):
        return f"{QUOTE_IT}, since it starts with a brace."
    if "mapping values" in problem and SECOND_COLON.match(line):
        return f"{QUOTE_IT} if the second colon is part of it; otherwise start a new line there."
    if "mapping values" in problem:
        return "Either the line above lacks its colon, or this one is indented too far."
    if "block" in context or "document start" in problem:
        unmatched = sum(map(line.count, "}]")) > sum(map(line.count, "{["))
        return "It closes a bracket that was never opened." if unmatched else INDENTATION
    return f"{QUOTE_IT} if it starts with a symbol (YAML: {problem})."


def _straightened(match: re.Match[str]) -> str:
    """Only quotes around a whole key or value are YAML's; those within a sentence are the author's."""
    before = match.string[max(0, match.start() - 200) : match.start()].rstrip(" ")
    if match.lastgroup is None or before[-1:] not in ":-,[{\n":
        return match[0]
    return json.dumps(match[match.lastgroup], ensure_ascii=False)


def _fault(text: str, position: int, file: str, message: str) -> PackError:
    return PackError([Fault(Location(file, text.count("\n", 0, position) + 1), message)])
