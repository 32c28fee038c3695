"""Checking located data against the JSON Schema, and saying what is wrong in an author's words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from jsonschema import Draft202012Validator, ValidationError

from duel_dsl.diagnostics import Location
from duel_dsl.errors import did_you_mean
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.schema.shapes import (
    Keys,
    Shape,
    describe,
    pack_schema,
    sentence,
    shape_at,
    unknown_key,
)
from duel_dsl.packs.tree import Node
from duel_dsl.text import listed, quote

TRUTH_WORDS = {
    "yes": "true",
    "on": "true",
    "true": "true",
    "no": "false",
    "off": "false",
    "false": "false",
}


class Flaw(NamedTuple):
    path: Keys
    """What to leave out. A key that is missing is left out already."""
    location: Location
    message: str
    """Empty if another flaw explains this one."""


def validated(root: Node, faults: FaultLog) -> Node:
    """The tree without whatever is at fault."""
    flawed: set[Keys] = set()
    for error in _validator().iter_errors(root.plain()):
        for flaw in _flaws(error, root):
            if any(flaw.path[:length] in flawed for length in range(len(flaw.path))):
                continue
            flawed.add(flaw.path)
            _damage(flaw.path[:-1], root, faults)
            if flaw.message:
                faults.add(flaw.location, flaw.message)
    return _pruned(root, (), flawed, faults) if flawed else root


def lose(key: str, node: Node, faults: FaultLog) -> None:
    """Note the names that go missing with a node."""
    faults.lost.add(key)
    if key == "as" and isinstance(node.value, str):
        faults.lost.add(node.value)
    if get_close_matches(key[:20], ("each", "for-each")):
        faults.lost.add("it")
    if key == "groups" and isinstance(node.value, list):
        faults.lost.update(item.value for item in node.value if isinstance(item.value, str))
    if isinstance(node.value, dict):
        for inner in node.value.items():
            lose(*inner, faults)


def _damage(path: Keys, root: Node, faults: FaultLog) -> None:
    """An entry that lacks a field may be misread, or skipped."""
    entry, shape = root.at(path), shape_at(path)
    if path and entry and shape and shape.is_entry:
        faults.damaged.add(entry.location)
        faults.lost.add(path[-1])


@cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(pack_schema())


def _pruned(node: Node, path: Keys, flawed: set[Keys], faults: FaultLog) -> Node:
    if not isinstance(node.value, dict):
        return node
    kept = {}
    for key, inner in node.value.items():
        if (*path, key) in flawed:
            lose(key, inner, faults)
        else:
            kept[key] = _pruned(inner, (*path, key), flawed, faults)
    return replace(node, value=kept)


def _flaws(error: ValidationError, root: Node) -> Iterator[Flaw]:
    node = root
    for step in error.absolute_path:
        node = node.value[step]
    steps = list(error.absolute_path)
    path = tuple(map(str, takewhile(lambda step: isinstance(step, str), steps)))
    if list(error.schema_path)[-2:-1] == ["propertyNames"]:
        yield _bad_id(path, node, str(error.instance))
    elif error.validator == "additionalProperties":
        yield from _unknown_keys(path, node)
    elif error.validator in ("required", "dependentRequired"):
        yield from _missing_keys(path, node, error.validator_value)
    else:
        subject = describe(path) if len(path) == len(steps) else f"each item of {describe(path)}"
        message = _stray_field(path) or _wrong_value(subject, error)
        yield Flaw(path, node.location, sentence(message))


def _bad_id(path: Keys, parent: Node, key: str) -> Flaw:
    mended = "-".join(re.findall("[a-z0-9]+", key))
    if "." in key:
        advice = f" A dotted path starts at the left margin: {quote('.'.join((*path, key)))}."
    else:
        advice = f" Try {quote(mended)}." if mended[:1].isalpha() and key.isascii() else ""
    message = (
        f"{quote(key)} cannot be an id: use letters, digits and hyphens, and start with a letter."
    )
    return Flaw((*path, key), parent.value[key].location, message + advice)


def _unknown_keys(path: Keys, entry: Node) -> Iterator[Flaw]:
    for key in _extra_keys(path, entry):
        yield Flaw((*path, key), entry.value[key].location, unknown_key(path, key))


def _extra_keys(path: Keys, entry: Node) -> list[str]:
    shape = shape_at(path)
    return [key for key in entry.value if shape and shape.is_entry and shape.inner(key) is None]


def _missing_keys(path: Keys, entry: Node, demands: Any) -> Iterator[Flaw]:
    if isinstance(demands, dict):
        demands = [
            needed for key, others in demands.items() if key in entry.value for needed in others
        ]
    shape = shape_at(path)
    for key in demands:
        if key not in entry.value:
            field = shape and shape.inner(key)
            meaning = str(field.schema.get("description", "") if field else "")
            message = f"{describe(path)} needs '{key}'" + (
                f": {meaning[0].lower()}{meaning[1:]}" if meaning else "."
            )
            misspelt = get_close_matches(key, _extra_keys(path, entry))
            yield Flaw((*path, key), entry.location, "" if misspelt else sentence(message))


def _stray_field(path: Keys) -> str:
    """A field that stands where the id of its entry should."""
    parent, shape = shape_at(path[:-1]), shape_at(path)
    if parent and shape and parent.is_map and path[-1] in shape.fields:
        return f"'{path[-1]}' belongs inside one {shape.title}: put an id on the line above it, and indent it under that."
    return ""


def _wrong_value(subject: str, error: ValidationError) -> str:
    value: Any = error.instance
    bound: Any = error.validator_value
    if error.validator == "uniqueItems":
        return f"{subject} has {_found(_first_repeat(value))} twice. Keep one."
    if error.validator == "minimum":
        return f"{subject} must be at least {bound}, but is {value}."
    if error.validator == "enum":
        suggestion = did_you_mean(value, bound) if isinstance(value, str) else ""
        return f"{subject} must be {listed(bound)}, but is {_found(value)}.{suggestion}"
    shape = Shape(error.schema if isinstance(error.schema, dict) else {})
    return f"{subject} must be {_expected(shape)}, but is {_found(value)}.{_advice(shape, value)}"


def _first_repeat(items: list[Any]) -> Any:
    seen = set()
    for item in items:
        if repr(item) in seen:
            return item
        seen.add(repr(item))
    return items[0]


def _expected(shape: Shape) -> str:
    if shape.is_entry:
        fields = f"fields, such as {{{shape.schema.get('required', shape.fields)[0]}: …}}"
        return (
            f"an id, or {fields}"
            if "string" in shape.schema["type"]
            else f"written with its {fields}"
        )
    return shape.title or "entries by id, each on its own line as 'id: …' with no dash"


def _found(value: Any) -> str:
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, dict):
        return f"a map with {quote(next(iter(value)))}" if value else "empty"
    if isinstance(value, list):
        return "a list" if value else "an empty list"
    return "null" if value is None else str(value).lower()


def _advice(shape: Shape, value: Any) -> str:
    wanted = shape.schema.get("type", "integer")
    if isinstance(value, str):
        if "integer" in wanted and re.fullmatch("-?[0-9]+", value):
            return " Take away the quotes."
        if "boolean" in wanted and value in TRUTH_WORDS:
            return f" Write {TRUTH_WORDS[value]}, with no quotes."
        if wanted == "array":
            return f" Write [{quote(value)[1:-1]}]."
        if "object" in wanted and re.match(r"[\w-]+:\S", value):
            return " Put a space after the colon."
    elif shape.title == "text" and value not in ({}, None):
        return ' Put it in "quotes".'
    return ""
