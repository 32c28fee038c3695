"""Turns YAML text into nodes that know where they were written.

Nodes are built from the parser's events. That bounds nesting and aliases before anything recurses
or expands. It also leaves out YAML's guesses: a plain value is true, false, null, a decimal whole
number, or else the text as written.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn

import yaml

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import PackError
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.tree import Node
from duel_dsl.packs.yaml.repairs import CONTROL_CHARACTER, normalised, syntax_fault

PARSER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
CONSTANTS = {"true": True, "false": False, "null": None, "~": None}
WHOLE_NUMBER = re.compile(r"[-+]?([0-9]+)")
KEEP_CAPITALS = frozenset({"text", "description", "else", "unreachable", "letter", "extends"})
"""The keys whose values are not put in lower case."""
MAY_BE_BLANK = ("text", "description")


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


def load(text: str, file: str, faults: FaultLog, usage: Usage) -> Node:
    """One file's data. Faults that leave the rest readable are logged; others raise PackError."""
    text = normalised(text, file)
    try:
        return _Composer(yaml.parse(text, PARSER), file, faults, usage).document()
    except yaml.MarkedYAMLError as error:
        at, opened = _location(file, error.problem_mark), _location(file, error.context_mark)
        fault = syntax_fault(text, error.problem or "", error.context or "", at, opened)
    except (yaml.YAMLError, ValueError, OverflowError):
        fault = Diagnostic("yaml-bad-character").at(Location(file, 1))
    raise PackError([fault])


class _Composer:
    """Builds the nodes of one file from its events, by recursive descent."""

    def __init__(self, events: Iterator[Any], file: str, faults: FaultLog, usage: Usage) -> None:
        self.events = events
        self.file = file
        self.faults = faults
        self.usage = usage
        self.anchors: dict[str, Anchor] = {}

    def document(self) -> Node:
        root = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                first = next(self.events)
                if root is None:
                    root = self.node(first, self.start_of(first), key="", depth=0)
                elif not _is_blank(first):
                    _stop(Diagnostic("yaml-second-document"), self.start_of(event))
        return root or Node({}, Location(self.file, 1))

    def node(self, event: Any, location: Location, key: str, depth: int) -> Node:
        """The value that starts with this event. `key` is the nearest key that it lies under."""
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, location, depth)
        if event.tag:
            tag = event.tag.replace("tag:yaml.org,2002:", "!!")
            _stop(Diagnostic("yaml-tag", tag=tag), self.start_of(event))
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
            return [self.node(item, self.start_of(item), key, depth + 1) for item in self.members()]
        text = self.text(event)
        is_pack_name = key == "name" and depth == 1
        if not is_pack_name and key.rpartition(".")[2] not in KEEP_CAPITALS:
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

    def mapping(self, in_braces: bool, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for key_event in self.members():
            key, location = self.key(key_event), self.start_of(key_event)
            value_event = next(self.events)
            node = self.node(value_event, location, key, depth)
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
        if not isinstance(event, yaml.ScalarEvent) or event.tag:
            _stop(Diagnostic("yaml-complex-key"), self.start_of(event))
        self.count(self.start_of(event), depth=0, values=0, characters=len(event.value))
        return self.text(event).lower()

    def text(self, event: Any) -> str:
        # A backslash in quotes can spell what the file itself may not hold.
        if event.style == '"' and (control := CONTROL_CHARACTER.search(event.value)):
            _stop(Diagnostic("yaml-invisible-escape", character=control[0]), self.start_of(event))
        return str(event.value)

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

    def alias(self, event: yaml.AliasEvent, location: Location, depth: int) -> Node:
        anchor = self.anchors.get(event.anchor or "")
        if anchor is None:
            _stop(
                Diagnostic(
                    "yaml-unknown-alias", alias=f"*{event.anchor}", anchor=f"&{event.anchor}"
                ),
                location,
            )
        self.usage.aliases += 1
        self.check(limits.ALIASES, self.usage.aliases, location)
        self.count(location, depth + anchor.depth, anchor.values, anchor.characters)
        return replace(anchor.node, location=location)

    def members(self) -> Iterator[Any]:
        """The first event of each key or item, up to the end of the open map or list."""
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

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

    def start_of(self, event: Any) -> Location:
        return _location(self.file, event.start_mark)


def _location(file: str, mark: Any) -> Location:
    return Location(file, mark.line + 1, mark.column + 1) if mark else Location(file)


def _stop(fault: Diagnostic, location: Location) -> NoReturn:
    raise PackError([fault.at(location)])


def _is_blank(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.value and not event.style
