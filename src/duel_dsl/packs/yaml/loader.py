"""YAML text to located data.

Nodes are built from the parser's events. That bounds nesting and aliases before anything recurses or expands, and
leaves out YAML's guesses: a plain value is true, false, null, a decimal whole number, or else the text as written.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn

import yaml

from duel_dsl import limits
from duel_dsl.diagnostics import Location
from duel_dsl.errors import Fault, PackError
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.tree import Node
from duel_dsl.packs.yaml.repairs import CONTROL, mended, syntax_fault
from duel_dsl.text import quote

PARSER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
CONSTANTS = {"true": True, "false": False, "null": None, "~": None}
WHOLE_NUMBER = re.compile(r"[-+]?([0-9]+)")
PROSE = frozenset({"text", "description", "else", "unreachable", "letter", "extends"})
"""The keys whose values keep their capitals."""


@dataclass
class Spent:
    """How much of the limits a pack's files have used, with aliases counted as what they stand for."""

    values: int = 0
    characters: int = 0
    aliases: int = 0


class Anchor(NamedTuple):
    node: Node
    values: int
    characters: int
    depth: int


def read(text: str, file: str, faults: FaultLog, spent: Spent) -> Node:
    """One file's data. Faults that leave the rest readable go to `faults`; the others raise PackError."""
    text = mended(text, file)
    try:
        return _Reader(yaml.parse(text, PARSER), file, faults, spent).document()
    except yaml.MarkedYAMLError as error:
        at, opened = _origin(file, error.problem_mark), _origin(file, error.context_mark)
        raise PackError(
            [syntax_fault(text, error.problem or "", error.context or "", at, opened)]
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise PackError(
            [Fault(Location(file, 1), "This file holds a character that YAML cannot read.")]
        ) from None


def _origin(file: str, mark: Any) -> Location:
    return Location(file, mark.line + 1, mark.column + 1) if mark else Location(file)


class _Reader:
    def __init__(self, events: Iterator[Any], file: str, faults: FaultLog, spent: Spent) -> None:
        self.events = events
        self.file = file
        self.faults = faults
        self.spent = spent
        self.anchors: dict[str, Anchor] = {}

    def document(self) -> Node:
        root = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                first = next(self.events)
                if root is None:
                    root = self.value(first, self.at(first), key="", depth=0)
                elif not _is_blank(first):
                    self.stop(
                        self.at(event),
                        "'---' starts a second document. Delete it, or move the rest to a file.",
                    )
        return root or Node({}, Location(self.file, 1))

    def value(self, event: Any, location: Location, key: str, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, location, depth)
        if event.tag:
            tag = quote(event.tag.replace("tag:yaml.org,2002:", "!!"))
            self.stop(
                self.at(event),
                f"The YAML tag {tag} is refused: a pack is plain data. For 'not', write the word.",
            )
        values, characters = self.spent.values, self.spent.characters
        self.spend(location, depth, values=1, characters=len(getattr(event, "value", "")))
        node = Node(self.content(event, key, depth), location)
        if event.anchor:
            size = self.spent.values - values, self.spent.characters - characters
            self.anchors[event.anchor] = Anchor(node, *size, node.depth())
        return node

    def content(self, event: Any, key: str, depth: int) -> Any:
        if isinstance(event, yaml.MappingStartEvent):
            return self.mapping(bool(event.flow_style), depth + 1)
        if isinstance(event, yaml.SequenceStartEvent):
            return [self.value(item, self.at(item), key, depth + 1) for item in self.members()]
        keeps_capitals = key.rpartition(".")[2] in PROSE or (key, depth) == ("name", 1)
        text = self.text(event) if keeps_capitals else self.text(event).lower()
        return (
            text
            if event.style or (key in ("text", "description") and not text)
            else self.plain(text, self.at(event))
        )

    def plain(self, text: str, location: Location) -> Any:
        if not text:
            # Not null: a value that was forgotten must not drop a field.
            return {}
        number = WHOLE_NUMBER.fullmatch(text)
        if not number:
            return CONSTANTS.get(text.lower(), text)
        digits = number[1].lstrip("0") or "0"
        if len(digits) > len(str(limits.NUMBER.most)) or int(digits) > limits.NUMBER.most:
            self.faults.add(location, f"{quote(text)} passes {limits.NUMBER}.")
            return 1
        if digits != number[1]:
            self.faults.add(
                location,
                f"{quote(text)} starts with a zero, which YAML may read as octal. Write {digits}.",
            )
        return -int(digits) if text[0] == "-" else int(digits)

    def mapping(self, in_braces: bool, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for event in self.members():
            key, location = self.key(event), self.at(event)
            inner = next(self.events)
            node = self.value(inner, location, key, depth)
            if in_braces and _is_blank(inner):
                self.lone_key(event.value, location, entries)
            elif key == "<<":
                self.stop(location, "The merge key '<<' is not supported. Write the fields out.")
            elif key in entries:
                self.repeated_key(key, node, entries[key])
            else:
                entries[key] = node
        return entries

    def key(self, event: Any) -> str:
        if not isinstance(event, yaml.ScalarEvent) or event.tag:
            self.stop(
                self.at(event), "A key must be a plain word, with no brackets, alias or YAML tag."
            )
        self.spend(self.at(event), depth=0, values=0, characters=len(event.value))
        return self.text(event).lower()

    def text(self, event: Any) -> str:
        """A backslash in quotes can spell what the file itself may not hold."""
        if event.style == '"' and (control := CONTROL.search(event.value)):
            self.stop(
                self.at(event),
                f"A backslash here makes the invisible character {quote(control[0])}. Delete it.",
            )
        return str(event.value)

    def lone_key(self, text: str, location: Location, entries: dict[str, Node]) -> None:
        key, colon, value = text.partition(":")
        if colon and value:
            self.faults.add(
                location,
                f"{quote(text)} needs a space after its colon: {quote(f'{key}: {value}')}.",
            )
            entries[key.lower()] = Node(self.plain(value.lower(), location), location)
            return
        advice = "Write 'key: value', or put a value that has a comma in \"quotes\"."
        self.faults.add(location, f"{quote(text)} stands alone between braces. {advice}")
        self.faults.lost.add(text.lower())

    def repeated_key(self, key: str, node: Node, first: Node) -> None:
        both_maps = isinstance(node.value, dict) and isinstance(first.value, dict)
        advice = "Join the two, or rename one." if both_maps else "Keep one."
        self.faults.add(
            node.location,
            f"{quote(key)} is repeated: it is also on line {first.location.line}. {advice}",
        )
        self.faults.lost.update(node.value if both_maps else ())

    def alias(self, event: yaml.AliasEvent, location: Location, depth: int) -> Node:
        name = event.anchor or ""
        anchor = self.anchors.get(name)
        if anchor is None:
            self.stop(
                location,
                f"The alias {quote('*' + name)} needs a finished {quote('&' + name)} above it.",
            )
        self.spent.aliases += 1
        self.check(limits.ALIASES, self.spent.aliases, location)
        self.spend(location, depth + anchor.depth, anchor.values, anchor.characters)
        return replace(anchor.node, location=location)

    def members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def spend(self, location: Location, depth: int, values: int, characters: int) -> None:
        self.spent.values += values
        self.spent.characters += characters
        self.check(limits.NESTING, depth, location)
        self.check(limits.PACK_VALUES, self.spent.values, location)
        self.check(limits.PACK_FILE_SIZE, self.spent.characters, location)

    def check(self, limit: limits.Limit, amount: int, location: Location) -> None:
        if amount > limit.most:
            expanded = (
                ", with its YAML aliases written out,"
                if self.spent.aliases and limit != limits.ALIASES
                else ""
            )
            self.stop(location, f"Here the pack{expanded} passes {limit}.")

    def at(self, event: Any) -> Location:
        return _origin(self.file, event.start_mark)

    def stop(self, location: Location, message: str) -> NoReturn:
        raise PackError([Fault(location, message)])


def _is_blank(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.value and not event.style
