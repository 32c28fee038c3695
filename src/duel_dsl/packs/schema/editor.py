"""Fills the JSON Schema in for an editor, with card fields, `change`, `remove` and dotted paths.

The loader needs none of these, since it validates the tree that the edits come to. An editor sees
one file, as it is written.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from duel_dsl.ir.ruleset import Field, Ruleset
from duel_dsl.messages import localized, say
from duel_dsl.packs.schema.shapes import PLAYERS, Shape, pack_schema, sections

Schema = dict[str, Any]
ANY_ID = r"\.[^.]+"
"""The pattern of one more step in a dotted path."""


def editor_schema(rulesets: Sequence[Ruleset]) -> str:
    """The text of a schema that knows the card types and abilities of these rules."""
    schema = deepcopy(pack_schema())
    _add_card_fields(schema["$defs"]["card"], rulesets)
    _add_changes(schema)
    _add_dotted_paths(schema)
    return json.dumps(schema, indent=2) + "\n"


def _add_card_fields(card: Schema, rulesets: Sequence[Ruleset]) -> None:
    properties = card["properties"]
    on_every_card = list(properties)
    fields_by_type: dict[str, dict[str, None]] = {}
    for rules in rulesets:
        for type in rules.card_types.values():
            fields = rules.printed_fields(type.id)
            fields_by_type.setdefault(type.id, {}).update(dict.fromkeys(fields))
            for id in fields:
                properties.setdefault(id, _card_field(rules.fields[id]))
    # Examples are offered but not demanded: the file being edited may add a type or an ability.
    abilities = {id for rules in rulesets for id in rules.abilities}
    properties["type"]["examples"] = list(fields_by_type)
    properties["abilities"]["items"]["examples"] = sorted(abilities)
    if fields_by_type:
        card["allOf"] = [
            _only_keys_of(type, [*on_every_card, *fields])
            for type, fields in fields_by_type.items()
        ]


def _only_keys_of(type: str, keys: list[str]) -> Schema:
    return {
        "if": {"required": ["type"], "properties": {"type": {"const": type}}},
        "then": {"propertyNames": {"enum": keys}},
    }


def _card_field(field: Field) -> Schema:
    count = {"$ref": "#/$defs/amount"}
    by_type: dict[str, Schema] = {
        "number": {"type": "integer"},
        "kind": {"type": ["string", "null"], "examples": list(field.kinds)},
        "tokens": {
            "type": "object",
            "properties": dict.fromkeys(field.kinds, count),
            "additionalProperties": count,
        },
    }
    description = localized(field.text) or say("schema-card-field", field=field.id)
    return {"description": description, **by_type.get(field.type, {})}


def _add_changes(schema: Schema) -> None:
    change = schema["properties"]["change"]
    players = {PLAYERS: schema["properties"][PLAYERS]}
    change |= {"properties": players, "additionalProperties": False}
    for section in sections():
        shape = Shape.of(schema["properties"][section])
        name = _entry_definition(shape)
        member = _define_change(schema, name) if name else shape.schema["additionalProperties"]
        change["properties"][section] = {
            "description": say("schema-change-section", section=section),
            "type": "object",
            "additionalProperties": member,
        }


def _define_change(schema: Schema, name: str) -> Schema:
    """Define a change to an entry, which needs no field and may drop any, and refer to it."""
    fields = schema["$defs"][name]["properties"]
    schema["$defs"][f"changed-{name}"] = {
        "type": "object",
        "properties": {key: _or_null(field) for key, field in fields.items()},
        "additionalProperties": False,
    }
    return {"$ref": f"#/$defs/changed-{name}"}


def _or_null(field: Schema) -> Schema:
    return {
        "description": Shape.of(field).schema["description"],
        "anyOf": [field, {"type": "null"}],
    }


def _add_dotted_paths(schema: Schema) -> None:
    """Say what may stand under each path that reaches inside a section."""
    top_level = schema["properties"]
    plain_sections = [section for section in sections() if not _holds_entries(top_level[section])]
    additions: Schema = {rf"^{_any_of(plain_sections)}\.": {}}
    changes = dict(additions)
    for path, name in _maps_of_entries(top_level, sections(), prefix=""):
        entry, change = {"$ref": f"#/$defs/{name}"}, _define_change(schema, name)
        fields = schema["$defs"][name]["properties"]
        plain_fields = [key for key, field in fields.items() if not _holds_entries(field)]
        for patterns, member in ((additions, entry), (changes, change)):
            # A path may end at the map, at one entry, or at or inside a plain field. The first
            # pattern asks for a dot, since a section by itself is already among the properties.
            patterns[rf"^(?=.*\.){path}$"] = {"additionalProperties": member}
            patterns[f"^{path}{ANY_ID}$"] = member
            patterns[rf"^{path}{ANY_ID}\.{_any_of(plain_fields)}(\.|$)"] = {}
    schema["patternProperties"] = additions
    top_level["change"]["patternProperties"] = changes
    top_level["remove"]["propertyNames"] = {"pattern": rf"^{_any_of(sections())}(\.|$)"}


def _maps_of_entries(fields: Schema, keys: Sequence[str], prefix: str) -> Iterator[tuple[str, str]]:
    """For each map of entries under these keys, a pattern for its path and its definition."""
    for key in keys:
        shape = Shape.of(fields[key])
        if name := _entry_definition(shape):
            inner = shape.member.schema["properties"]
            # Steps hold steps to any depth, so those fields repeat in the pattern.
            recursive = [each for each in inner if _entry_definition(Shape.of(inner[each])) == name]
            others = [each for each in inner if each not in recursive]
            repetition = rf"({ANY_ID}\.{_any_of(recursive)})*" if recursive else ""
            path = prefix + key + repetition
            yield path, name
            yield from _maps_of_entries(inner, others, prefix=rf"{path}{ANY_ID}\.")


def _entry_definition(shape: Shape) -> str:
    """The name under `$defs` of its members, if it is a map of entries."""
    if not shape.is_map or not shape.member.is_entry:
        return ""
    return str(shape.schema["additionalProperties"]["$ref"].rpartition("/")[2])


def _holds_entries(field: Schema) -> bool:
    return bool(_entry_definition(Shape.of(field)))


def _any_of(keys: Sequence[str]) -> str:
    return f"({'|'.join(keys)})"
