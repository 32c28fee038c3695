"""Turns YAML text into nodes that know where they were written.

Nodes are built from the parser's events. That bounds nesting and aliases before anything recurses
or expands. It also leaves out YAML's guesses: a plain value is true, false, null, a decimal whole
number, or else the text as written.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, NoReturn

import yaml

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import PackError
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.schema.shapes import WORDINGS, known_keys
from duel_dsl.packs.tree import Node
from duel_dsl.packs.yaml import parsers
from duel_dsl.packs.yaml.repairs import CONTROL_CHARACTER, normalised
from duel_dsl.packs.yaml.syntax_errors import PROSE_KEYS, explain, line_fault, space_after_colon

LONGEST_READ_TWICE = 1_000_000
"""The Python parser would take many seconds to find the error in a longer text."""
CONSTANTS = {"true": True, "false": False, "null": None, "~": None}
WHOLE_NUMBER = re.compile(r"[-+]?([0-9]+)")
KEEP_CAPITALS = (*PROSE_KEYS, "letter", "extends", "cards-from")
"""The keys whose values are not put in lower case."""
MAY_BE_BLANK = ("text", "description")
KEY_BEFORE_BRACKET = re.compile(r"[\w.-]+(:| +)[{\[]")
KEY_IN_LINE = re.compile(r"(?:^|[{,]) *([\w-]++)[\w.-]*+ *:(?: |$)")
ANCHOR = re.compile(r"&[\w-]+\s*")


@dataclass
class Usage:
    """How much of the limits a pack's files have used. An alias counts as what it stands for."""

    values: int = 0
    characters: int = 0
    aliases: int = 0


class Anchor(NamedTuple):
    """A node marked `&name`, with what each copy of it costs."""

    node: Node
    values: int
    characters: int
    depth: int


class Extent(NamedTuple):
    """Where an entry of a map or an item of a list lies, by offsets into its file's text."""

    start: int
    value_start: int
    end: int
    in_brackets: bool


class YamlFile(NamedTuple):
    root: Node
    text: str
    """As it was parsed, after repairs."""
    extents: dict[Location, Extent]
    """By the location of each node."""


def load(text: str, file: str, faults: FaultLog, usage: Usage) -> YamlFile:
    """One file's data. Faults that leave the rest readable are logged; others raise PackError."""
    text = normalised(text, file)
    if parsers.FAST_PARSER:
        usage_before = asdict(usage)
        try:
            return _Composer(parsers.FAST_PARSER(text), text, file, faults, usage).compose()
        except yaml.YAMLError as error:
            if isinstance(error, yaml.MarkedYAMLError) and len(text) > LONGEST_READ_TWICE:
                raise PackError([explain(error, text, file)]) from None
            # The faults so far are found again, and the log keeps each only once.
            vars(usage).update(usage_before)
    parser = parsers.PythonParser(text)
    try:
        return _Composer(parser, text, file, faults, usage).compose()
    except yaml.MarkedYAMLError as error:
        fault = explain(error, text, file)
    except (ValueError, OverflowError):
        # PyYAML lets these through for an escape past the end of Unicode.
        fault = Diagnostic("yaml-bad-character").at(Location(file, parser.line + 1))
    raise PackError([fault])


class _Composer:
    """Builds the nodes of one file from its events, by recursive descent."""

    def __init__(self, parser: Any, source: str, file: str, faults: FaultLog, usage: Usage) -> None:
        self.events = iter(parser.get_event, None)
        self.source = source
        self.file = file
        self.faults = faults
        self.usage = usage
        self.anchors: dict[str, Anchor] = {}
        self.extents: dict[Location, Extent] = {}
        self.end = 0
        """The offset at which the last value ended."""
        self.section = ""
        """The key at the margin that is being read."""

    def compose(self) -> YamlFile:
        root = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                first = next(self.events)
                if root is None:
                    root = self.node(first, self.start_of(first), key="", depth=0)
                elif not _is_blank(first):
                    _stop(Diagnostic("yaml-second-document"), self.start_of(event))
        return YamlFile(root or Node({}, Location(self.file, 1)), self.source, self.extents)

    def node(self, event: Any, location: Location, key: str, depth: int) -> Node:
        """The value that starts with this event. `key` is the nearest key that it lies under."""
        self.end = event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, location, key, depth)
        if event.tag:
            # The parsers differ on whether a comma ends a tag.
            tag = event.tag.replace("tag:yaml.org,2002:", "!!").partition(",")[0]
            _stop(_or_quote_it(Diagnostic("yaml-tag", tag=tag), key), self.start_of(event))
        values_before, characters_before = self.usage.values, self.usage.characters
        self.count(location, depth, values=1, characters=len(getattr(event, "value", "")))
        node = Node(self.value(event, key, depth), location)
        if event.anchor:
            values = self.usage.values - values_before
            characters = self.usage.characters - characters_before
            self.anchors[event.anchor] = Anchor(node, values, characters, node.depth())
        return node

    def value(self, event: Any, key: str, depth: int) -> Any:
        if isinstance(event, yaml.MappingStartEvent):
            return self.mapping(bool(event.flow_style), depth + 1)
        if isinstance(event, yaml.SequenceStartEvent):
            return self.sequence(bool(event.flow_style), key, depth + 1)
        text = self.text(event)
        is_a_name = self.section == WORDINGS or (key == "name" and depth == 1)
        if not is_a_name and key.rpartition(".")[2] not in KEEP_CAPITALS:
            text = text.lower()
        if event.style or (not text and key in MAY_BE_BLANK):
            return text
        return self.unquoted(text, self.start_of(event))

    def unquoted(self, text: str, location: Location) -> Any:
        if not text:
            # Not null: a value that was forgotten must not drop a field.
            return {}
        number = WHOLE_NUMBER.fullmatch(text)
        if not number:
            return CONSTANTS.get(text.lower(), text)
        digits, limit = number[1].lstrip("0") or "0", limits.NUMBER
        # The length comes first, since Python refuses to convert thousands of digits.
        if len(digits) > len(str(limit.most)) or int(digits) > limit.most:
            self.faults.add(
                Diagnostic("yaml-number-too-large", text=text, limit=limit).at(location)
            )
            # Any field accepts 1, so no second fault follows.
            return 1
        if digits != number[1]:
            self.faults.add(Diagnostic("yaml-leading-zero", text=text, digits=digits).at(location))
        return -int(digits) if text[0] == "-" else int(digits)

    def sequence(self, in_brackets: bool, key: str, depth: int) -> list[Node]:
        items = []
        for event in self.members(in_brackets):
            items.append(self.node(event, self.start_of(event), key, depth))
            self.note_extent(event, event, in_brackets)
        return items

    def mapping(self, in_braces: bool, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for key_event in self.members(in_braces):
            key, location = self.key(key_event), self.start_of(key_event)
            self.section = key if depth == 1 else self.section
            value_event = next(self.events)
            node = self.node(value_event, location, key, depth)
            self.note_extent(key_event, value_event, in_braces)
            if in_braces and _is_blank(value_event):
                self.lone_key(key_event.value, location, entries)
            elif key == "<<":
                _stop(Diagnostic("yaml-merge-key"), location)
            elif key in entries:
                self.repeated_key(key, node, entries[key])
            else:
                entries[key] = node
        return entries

    def key(self, event: Any) -> str:
        if not _is_scalar(event) or event.tag:
            _stop(Diagnostic("yaml-complex-key"), self.start_of(event))
        # YAML reads `jade {count: 2}` as the key `jade {count` with the value `2}`.
        if not event.style and KEY_BEFORE_BRACKET.match(event.value):
            line = self.source[event.start_mark.index :].partition("\n")[0]
            self.misread(event, space_after_colon(line) or Message("yaml-missing-colon"))
        self.count(self.start_of(event), depth=0, values=0, characters=len(event.value))
        return self.text(event).lower()

    def text(self, event: Any) -> str:
        # A backslash in quotes can spell what the file itself may not hold.
        if event.style == '"' and (control := CONTROL_CHARACTER.search(event.value)):
            _stop(Diagnostic("yaml-invisible-escape", character=control[0]), self.start_of(event))
        if event.style in ('"', "'") and self.swallows_entries(event):
            self.misread(event, Message("yaml-unclosed-quote"))
        return str(event.value)

    def swallows_entries(self, quoted: Any) -> bool:
        """Whether a quote was left open, and ran over other entries to some later quote.

        The lines that continue a value are indented further than its first.
        """
        start, end = quoted.start_mark, quoted.end_mark
        if start.line == end.line:
            return False
        first, *others = self.source[start.index - start.column : end.index].split("\n")
        outdented = (line for line in others if _indentation(line) <= _indentation(first))
        keys = (key.lower() for line in outdented for key in KEY_IN_LINE.findall(line))
        return not known_keys().isdisjoint(keys)

    def lone_key(self, text: str, location: Location, entries: dict[str, Node]) -> None:
        """Report a key between braces that has no value. `{a:1}` is read on as `{a: 1}`."""
        key, _, value = text.partition(":")
        if value:
            fault = Diagnostic("yaml-tight-colon", text=text, spaced=f"{key}: {value}")
            self.faults.add(fault.at(location))
            entries[key.lower()] = Node(self.unquoted(value.lower(), location), location)
        else:
            fault = Diagnostic("yaml-lone-key", text=text)
            self.faults.add(fault.at(location))
            self.faults.dropped_names.add(text.lower())

    def repeated_key(self, key: str, node: Node, first: Node) -> None:
        if isinstance(node.value, dict) and isinstance(first.value, dict):
            advice = Message("join-repeated-keys")
            self.faults.dropped_names.update(node.value)
        else:
            advice = Message("keep-one-key")
        fault = Diagnostic("yaml-repeated-key", key=key, line=first.location.line)
        self.faults.add(fault.advising(advice).at(node.location))

    def alias(self, event: Any, location: Location, key: str, depth: int) -> Node:
        anchor = self.anchors.get(event.anchor or "")
        if anchor is None:
            fault = Diagnostic(
                "yaml-unknown-alias", alias=f"*{event.anchor}", anchor=f"&{event.anchor}"
            )
            _stop(_or_quote_it(fault, key), location)
        self.usage.aliases += 1
        self.check(limits.ALIASES, self.usage.aliases, location)
        self.count(location, depth + anchor.depth, anchor.values, anchor.characters)
        return replace(anchor.node, location=location)

    def members(self, in_brackets: bool) -> Iterator[Any]:
        """The first event of each key or item, up to the end of the open map or list."""
        while not _ends_collection(event := next(self.events)):
            yield event
        # Without brackets, YAML runs it on to the next key, over blank lines and comments.
        if in_brackets:
            self.end = event.end_mark.index

    def note_extent(self, first: Any, value: Any, in_brackets: bool) -> None:
        """Note where an entry or item lies, by its first event and that of its value."""
        anchor = ANCHOR.match(self.source, value.start_mark.index)
        value_start = anchor.end() if anchor else value.start_mark.index
        extent = Extent(first.start_mark.index, value_start, self.end, in_brackets)
        # An item that is a map starts where its first key does, and the key keeps the location.
        self.extents.setdefault(self.start_of(first), extent)

    def count(self, location: Location, depth: int, values: int, characters: int) -> None:
        self.usage.values += values
        self.usage.characters += characters
        self.check(limits.NESTING, depth, location)
        self.check(limits.PACK_VALUES, self.usage.values, location)
        self.check(limits.PACK_FILE_SIZE, self.usage.characters, location)

    def check(self, limit: limits.Limit, amount: int, location: Location) -> None:
        if amount <= limit.most:
            return
        if self.usage.aliases and limit != limits.ALIASES:
            _stop(Diagnostic("aliases-past-limit", limit=limit), location)
        _stop(Diagnostic("pack-past-limit", limit=limit), location)

    def misread(self, event: Any, advice: Message) -> NoReturn:
        raise PackError([line_fault(self.source, self.start_of(event), advice)])

    def start_of(self, event: Any) -> Location:
        return Location(self.file, event.start_mark.line + 1, event.start_mark.column + 1)


def _stop(fault: Diagnostic, location: Location) -> NoReturn:
    raise PackError([fault.at(location)])


def _is_scalar(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent)


def _ends_collection(event: Any) -> bool:
    return isinstance(event, yaml.CollectionEndEvent)


def _is_blank(event: Any) -> bool:
    return _is_scalar(event) and not event.value and not event.style


def _or_quote_it(fault: Diagnostic, key: str) -> Diagnostic:
    """A sentence that starts with `!` or `*` was hardly meant as a tag or an alias."""
    if key in PROSE_KEYS:
        return fault.advising(Message("quote-the-sentence"))
    return fault


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
