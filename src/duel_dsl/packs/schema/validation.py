"""Checks a tree against the JSON Schema, and says what is wrong in an author's words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from jsonschema import Draft202012Validator, ValidationError

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.schema.descriptions import describe, describe_value, title_of, unknown_key
from duel_dsl.packs.schema.shapes import Keys, Shape, pack_schema, shape_at
from duel_dsl.packs.tree import Node
from duel_dsl.text import shortened

TRUTH_WORDS = {
    "yes": "true",
    "on": "true",
    "true": "true",
    "no": "false",
    "off": "false",
    "false": "false",
}


class Violation(NamedTuple):
    """One way in which a tree breaks the schema."""

    path: Keys
    """What to leave out. A key that is missing is left out already."""
    fault: Diagnostic | None
    """None if another violation explains this one."""


def validated(root: Node, faults: FaultLog) -> Node:
    """The tree without whatever is at fault."""
    invalid: set[Keys] = set()
    for error in _validator().iter_errors(root.plain()):
        for path, fault in _violations(error, root):
            if any(path[:length] in invalid for length in range(len(path))):
                continue
            invalid.add(path)
            _note_partial(path[:-1], root, faults)
            if fault:
                faults.add(fault)
    return _pruned(root, (), invalid, faults) if invalid else root


@cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(pack_schema())


def _note_partial(path: Keys, root: Node, faults: FaultLog) -> None:
    """Note that an entry lacks a field, since later stages may then misread it or skip it."""
    entry, shape = root.at(path), shape_at(path)
    if path and entry and shape and shape.is_entry:
        faults.partial_entries.add(entry.location)
        faults.dropped_names.add(path[-1])


def _pruned(node: Node, path: Keys, invalid: set[Keys], faults: FaultLog) -> Node:
    if not isinstance(node.value, dict):
        return node
    kept = {}
    for key, inner in node.children():
        if (*path, key) in invalid:
            faults.note_dropped(key, inner)
        else:
            kept[key] = _pruned(inner, (*path, key), invalid, faults)
    return replace(node, value=kept)


def _violations(error: ValidationError, root: Node) -> Iterator[Violation]:
    steps = list(error.absolute_path)
    node = root
    for step in steps:
        node = node.value[step]
    # A path ends at a list, since a list with a bad item is left out whole.
    path = tuple(map(str, takewhile(lambda step: isinstance(step, str), steps)))
    is_about_a_key = list(error.schema_path)[-2:-1] == ["propertyNames"]
    if is_about_a_key:
        key = str(error.instance)
        yield Violation((*path, key), _bad_id(path, key).at(node.value[key].location))
    elif error.validator == "additionalProperties":
        for key in _unknown_keys(path, node):
            yield Violation((*path, key), unknown_key(path, key).at(node.value[key].location))
    elif error.validator in ("required", "dependentRequired"):
        yield from _missing_keys(path, node, error.validator_value)
    else:
        subject = describe(path)
        if len(path) < len(steps):
            subject = Message("path-items", list=subject)
        fault = _misplaced_field(path) or _wrong_value(subject, error)
        yield Violation(path, fault.at(node.location))


def _bad_id(path: Keys, key: str) -> Diagnostic:
    if (shape := shape_at(path)) and "pattern" in shape.schema["propertyNames"]:
        return Diagnostic("not-a-number-of-players", key=key, most=limits.SEATS.most)
    fault = Diagnostic("invalid-id", id=key)
    whose, _, name = key.rpartition(".")
    if path[-1] == "modify" and whose in ("me", "player", "opponent"):
        return fault.advising(_how_to_modify(path, whose, name))
    if "." in key:
        return fault.advising(Message("dotted-path-at-margin", path=".".join((*path, key))))
    hyphenated = "-".join(re.findall("[a-z0-9]+", key))
    if hyphenated[:1].isalpha() and key.isascii():
        return fault.advising(Message("try-this-id", id=hyphenated))
    return fault


def _how_to_modify(path: Keys, whose: str, name: str) -> Message:
    """A modifier is worked out for each player in turn, so its key names no player."""
    if path[0] != "abilities":
        return Message("modifier-names-no-player", name=name)
    if whose == "opponent":
        return Message("modify-for-opponent", name=name, ability=path[1])
    return Message("modify-for-owner", name=name)


def _unknown_keys(path: Keys, entry: Node) -> list[str]:
    shape = shape_at(path)
    if not shape or not shape.is_entry:
        return []
    return [key for key in entry.value if shape.inner(key) is None]


def _missing_keys(path: Keys, entry: Node, required: Any) -> Iterator[Violation]:
    """`required` lists the keys that the entry needs, or maps a key to those that go with it."""
    if isinstance(required, dict):
        required = [other for key in required if key in entry.value for other in required[key]]
    for key in required:
        if key not in entry.value:
            is_misspelt = get_close_matches(key, _unknown_keys(path, entry))
            fault = None if is_misspelt else _missing_key(path, key).at(entry.location)
            yield Violation((*path, key), fault)


def _missing_key(path: Keys, key: str) -> Diagnostic:
    field = shape_at((*path, key))
    description = field.schema.get("description") if field else None
    if not description:
        return Diagnostic("missing-key", entry=describe(path), key=key)
    return Diagnostic(
        "missing-described-key",
        entry=describe(path),
        key=key,
        description=description[0].lower() + description[1:],
    )


def _misplaced_field(path: Keys) -> Diagnostic | None:
    """The fault of a field that stands where the id of its entry should, if this is one."""
    parent, shape = shape_at(path[:-1]), shape_at(path)
    if parent and shape and parent.is_map and path[-1] in shape.fields:
        return Diagnostic("field-without-entry", key=path[-1], kind=title_of(shape))
    return None


def _wrong_value(subject: Message, error: ValidationError) -> Diagnostic:
    value: Any = error.instance
    allowed: Any = error.validator_value
    found = describe_value(value)
    if error.validator == "uniqueItems":
        return Diagnostic(
            "repeated-item", subject=subject, item=describe_value(_first_repeat(value))
        )
    if error.validator == "minimum":
        return Diagnostic("value-below-minimum", subject=subject, least=allowed, found=found)
    if error.validator == "enum":
        fault = Diagnostic("value-not-a-choice", subject=subject, choices=allowed, found=found)
        return fault.suggesting(value, allowed) if isinstance(value, str) else fault
    shape = Shape(error.schema if isinstance(error.schema, dict) else {})
    fault = Diagnostic(
        "wrong-kind-of-value", subject=subject, expected=_expected(shape), found=found
    )
    advice = _advice(shape, value, in_list=isinstance(error.absolute_path[-1], int))
    return fault.advising(advice) if advice else fault


def _first_repeat(items: list[Any]) -> Any:
    seen = set()
    for item in items:
        # An item may be a list or a map, which a set cannot hold.
        if repr(item) in seen:
            return item
        seen.add(repr(item))
    return items[0]


def _expected(shape: Shape) -> Message:
    if shape.is_entry:
        example = shape.schema.get("required", shape.fields)[0]
        if "string" in shape.schema["type"]:
            return Message("value-id-or-fields", key=example)
        return Message("value-fields", key=example)
    if shape.title:
        return title_of(shape)
    return Message("value-entries")


def _advice(shape: Shape, value: Any, in_list: bool) -> Message | None:
    """How to write a value so that it has the right type, if the slip is a common one."""
    # The one value that the schema gives no type is the format's number.
    wanted = shape.schema.get("type", "integer")
    if not isinstance(value, str):
        needs_quotes = shape.title == "text" and value not in ({}, None)
        return Message("add-quotes") if needs_quotes else None
    if "integer" in wanted and re.fullmatch("-?[0-9]+", value):
        return Message("remove-quotes")
    if "boolean" in wanted and value in TRUTH_WORDS:
        return Message("write-truth-value", value=TRUTH_WORDS[value])
    if wanted == "array":
        return Message("write-as-list", value=shortened(_with_commas(value)))
    if in_list and "pattern" in shape.schema and re.search("[ ;]", value):
        return Message("add-commas")
    bare_value = r"[\w-]+" if "pattern" in shape.schema else "-?[0-9]+|true|false"
    if re.fullmatch(f"({bare_value})[,;.]", value):
        return Message("delete-punctuation", symbol=value[-1])
    if re.match(f"({bare_value})#", value):
        return Message("add-space-before-comment")
    if "object" in wanted and re.match(r"[\w-]+:\S", value):
        return Message("add-space-after-colon")
    return None


def _with_commas(text: str) -> str:
    """The items of a list that was written with other brackets, bullets or separators."""
    items = re.split(r"[,;]|(?:^| )[-–—•]", text.strip("()[]{}"))
    return ", ".join(item.strip() for item in items if item.strip())
