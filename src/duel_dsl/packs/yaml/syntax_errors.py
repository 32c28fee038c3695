"""Explains what the YAML parser rejects, to an author who does not know YAML.

The parser says where it gave up, which is often some way past the slip, and in its own terms. So
the advice comes mostly from looking at the lines for the slips that people make.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import yaml

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message

PROSE_KEYS = ("text", "description", "else", "unreachable")
"""The keys whose values are sentences."""

LONGEST_EXAMINED = 4_000
MOST_LINES_BACK = 1_000
"""These two keep the search for a slip quick in a file of any size."""

QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')"""
ENTRY = re.compile(rf"(?:- +)?(?P<key>{QUOTED}|[^:{{\[]+?) *:(?: +(?P<value>.*)|$)")
TIGHT_COLON = re.compile(r"([\w.-]++):([^\s:].*)")
MORE_AFTER_QUOTE = re.compile(rf"({QUOTED}) *+[^#]")
QUOTE_IN_BRACKETS = re.compile(rf"[:,\[{{] *+({QUOTED}) *+([^,:\]}}#])?")
PLACEHOLDER_FIRST = re.compile(r"\{[\w.-]+\} *[^\s,}#]")
SYMBOL_FIRST = re.compile(r"[*&!@`%,|>]|[-?:](?= |$)")
SECOND_COLON = re.compile(r":(?: |$)")
OTHER_COMMENT = re.compile(r"//|/\*|<!--|-- |; ")

NOT_YAML = {
    re.compile("```"): Message("yaml-code-fence"),
    re.compile(r"(\.\.\.|…)$"): Message("yaml-ellipsis"),
    re.compile("<{7}|>{7}|={7}$"): Message("yaml-merge-marker"),
    re.compile(rf"{OTHER_COMMENT.pattern}|[-=*_]{{4,}}"): Message("yaml-comment-sign"),
    re.compile(r"[*•–—]\s|-[^\s-][^:]*$"): Message("yaml-bullet"),
}
"""What to say of a line that starts in one of these ways."""


class Line(NamedTuple):
    number: int
    indent: int
    text: str
    """Without its indentation."""

    @classmethod
    def of(cls, lines: list[str], number: int) -> Line:
        text = lines[number - 1][:LONGEST_EXAMINED]
        return cls(number, len(text) - len(text.lstrip()), text.strip())

    @property
    def key(self) -> str:
        entry = ENTRY.match(self.text)
        return entry["key"] if entry else ""

    @property
    def value(self) -> str:
        """What follows its key, or its dash if it is an item with no key."""
        entry = ENTRY.match(self.text)
        return (entry["value"] or "") if entry else self.text.removeprefix("- ")

    @property
    def is_prose(self) -> bool:
        return self.key.lower().rpartition(".")[2] in PROSE_KEYS

    def fault(self, advice: Message, file: str) -> Diagnostic:
        fault = Diagnostic("yaml-syntax", text=self.text)
        return fault.advising(advice).at(Location(file, self.number, self.indent + 1))


def explain(error: yaml.MarkedYAMLError, text: str, file: str) -> Diagnostic:
    """The fault behind a parser's error, on the line that must be changed."""
    if "nesting" in (error.problem or "") and error.problem_mark:
        # libyaml looks ahead, and may meet its own limit before the loader meets ours.
        fault = Diagnostic("pack-past-limit", limit=limits.NESTING)
        return fault.at(Location(file, error.problem_mark.line + 1))
    line, advice = _Diagnosis(error, text).result()
    return line.fault(advice, file)


def line_fault(text: str, location: Location, advice: Message) -> Diagnostic:
    """The fault of a line that the parser accepts, but not as its author meant it."""
    return Line.of(text.split("\n"), location.line).fault(advice, location.file)


def space_after_colon(line: str) -> Message | None:
    tight = TIGHT_COLON.match(line)
    return Message("yaml-space-after-colon", spaced=f"{tight[1]}: {tight[2]}") if tight else None


class _Diagnosis:
    def __init__(self, error: yaml.MarkedYAMLError, text: str) -> None:
        self.lines = text.rstrip().split("\n")
        self.problem, self.context = error.problem or "", error.context or ""
        stop, start = error.problem_mark, error.context_mark or error.problem_mark
        self.stopped = self.line_at(stop)
        """Where the parser gave up."""
        self.opened = self.line_at(start)
        """Where the thing that it was reading began."""
        self.stopped_mid_line = bool(stop and stop.column > self.stopped.indent)
        self.first_character = text[start.index : start.index + 1] if start else ""

    def result(self) -> tuple[Line, Message]:
        if "escape" in self.problem or "hexdecimal" in self.problem:
            return self.stopped, Message("yaml-double-backslash")
        if "quoted" in self.context:
            return self.opened, Message("yaml-unclosed-quote")
        if "flow" in self.context:
            return self.in_brackets()
        if "simple key" in self.context:
            return self.opened, self.no_colon(self.opened)
        line = self.stopped
        if advice := _not_yaml(line):
            return line, advice
        if self.stopped_mid_line and (advice := _faulty_value(line.value)):
            return line, advice
        if self.stopped_mid_line and (diagnosis := self.quote_from_above(line)):
            return diagnosis
        if "mapping values" in self.problem:
            return self.colon_in_continued_value(line)
        return self.out_of_place(line)

    def in_brackets(self) -> tuple[Line, Message]:
        for quoted in QUOTE_IN_BRACKETS.finditer(self.stopped.text):
            if quoted[2]:
                return self.stopped, _more_after_quote(quoted[1])
        code, _, comment = re.sub(QUOTED, "", self.opened.text).partition(" #")
        if _open_brackets(code) > 0 > _open_brackets(comment):
            return self.opened, Message("yaml-comment-in-brackets")
        if PLACEHOLDER_FIRST.match(self.opened.value):
            return self.opened, Message("yaml-starts-with-brace")
        closer = "]" if "sequence" in self.context else "}"
        return self.opened, Message("yaml-unclosed-bracket", closer=closer)

    def no_colon(self, line: Line) -> Message:
        """The advice for a line that stands among keys, and has none."""
        if advice := _not_yaml(line) or space_after_colon(line.text):
            return advice
        above = self.above(line, most_indent=line.indent)
        if above and above.is_prose and above.value:
            return Message("yaml-unindented-sentence", key=above.key)
        return Message("yaml-missing-colon")

    def quote_from_above(self, line: Line) -> tuple[Line, Message] | None:
        """The diagnosis if a quote on this line has closed one that was opened above it."""
        quote = re.search("[\"']", line.text)
        if quote is None:
            return None
        opening = self.above(line)
        while opening and quote[0] not in opening.text:
            opening = self.above(opening)
        if not opening or not opening.value.startswith(quote[0]) or re.match(QUOTED, opening.value):
            return None
        if line.indent > opening.indent and not line.key:
            return line, _more_after_quote(quote[0])
        return opening, Message("yaml-unclosed-quote")

    def colon_in_continued_value(self, line: Line) -> tuple[Line, Message]:
        """The parser took this line for more of a value that starts above it."""
        previous = self.above(line)
        parent = self.above(line, most_indent=line.indent - 1)
        if parent and (parent.is_prose or " " in parent.value):
            return line, Message("yaml-colon-in-continuation", key=parent.key, line=parent.number)
        if previous and not previous.key:
            is_sibling = previous.indent >= line.indent
            if is_sibling or _not_yaml(previous) or space_after_colon(previous.text):
                return previous, self.no_colon(previous)
        return line, Message("yaml-colon-or-indentation")

    def out_of_place(self, line: Line) -> tuple[Line, Message]:
        """The line is sound by itself, but does not fit those above it."""
        if _open_brackets(line.text) < 0:
            return line, Message("yaml-unopened-bracket")
        if line.text.startswith(":"):
            return line, Message("yaml-missing-key")
        if "scanning" in self.context:
            return line, Message("yaml-starts-with-symbol", symbol=self.first_character)
        above = self.above(line, most_indent=line.indent)
        if above and above.indent == line.indent:
            # A comment ends a value that the parser was continuing, so the slip may lie above.
            if not above.key and not above.text.startswith("- "):
                return above, self.no_colon(above)
            if above.text.startswith("- ") != line.text.startswith("- "):
                return line, Message("yaml-dashes-and-keys")
        return line, Message("yaml-indentation")

    def above(self, line: Line, most_indent: int = LONGEST_EXAMINED) -> Line | None:
        """The nearest line above that is no comment, and is not indented further than this."""
        out_of_reach = max(0, self.stopped.number - MOST_LINES_BACK)
        for number in range(line.number - 1, out_of_reach, -1):
            other = Line.of(self.lines, number)
            if other.text and not other.text.startswith("#") and other.indent <= most_indent:
                return other
        return None

    def line_at(self, mark: yaml.Mark | None) -> Line:
        """The end of the file counts as its last line."""
        return Line.of(self.lines, min(mark.line + 1 if mark else 1, len(self.lines)))


def _not_yaml(line: Line) -> Message | None:
    return next((advice for start, advice in NOT_YAML.items() if start.match(line.text)), None)


def _faulty_value(value: str) -> Message | None:
    """The advice for a value that cannot stand on its line as it is written."""
    if quoted := MORE_AFTER_QUOTE.match(value):
        return _more_after_quote(quoted[1])
    if PLACEHOLDER_FIRST.match(value):
        return Message("yaml-starts-with-brace")
    if value.startswith(("{", "[")):
        return _more_after_brackets(value)
    if value.startswith("- "):
        return Message("yaml-dash-after-key")
    if symbol := SYMBOL_FIRST.match(value):
        return Message("yaml-starts-with-symbol", symbol=symbol[0])
    if SECOND_COLON.search(value.partition(" #")[0]):
        return Message("yaml-second-colon")
    return None


def _more_after_quote(quoted: str) -> Message:
    if quoted.startswith("'"):
        return Message("yaml-more-after-apostrophe")
    return Message("yaml-more-after-quote")


def _more_after_brackets(value: str) -> Message | None:
    bare = re.sub(QUOTED, "", value)
    ends = (end for end in range(1, len(bare) + 1) if _open_brackets(bare[:end]) == 0)
    rest = bare[next(ends, len(bare)) :].partition("#")[0].strip()
    if rest in (",", ";", "."):
        return Message("yaml-trailing-punctuation", symbol=rest)
    if OTHER_COMMENT.match(rest):
        return Message("yaml-comment-sign")
    if _open_brackets(rest) < 0:
        return Message("yaml-unopened-bracket")
    if rest:
        return Message("yaml-more-after-bracket")
    return None


def _open_brackets(text: str) -> int:
    """How many more brackets it opens than it closes."""
    return sum(map(text.count, "{[")) - sum(map(text.count, "}]"))
