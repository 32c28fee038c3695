"""The loader's JSON Schema, filled in for an editor: with card fields, `change`, `remove` and dotted paths."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from duel_dsl.ir.ruleset import Field, Ruleset
from duel_dsl.packs.schema.shapes import Shape, pack_schema, sections

Schema = dict[str, Any]
ANY_ID = r"\.[^.]+"


def editor_schema(rulesets: Sequence[Ruleset]) -> str:
    schema = deepcopy(pack_schema())
    _add_card_fields(schema["$defs"]["card"], rulesets)
    _add_changes(schema)
    _add_dotted_paths(schema)
    return json.dumps(schema, indent=2) + "\n"


def _add_card_fields(card: Schema, rulesets: Sequence[Ruleset]) -> None:
    keys = card["properties"]
    on_every_card = list(keys)
    types: dict[str, dict[str, None]] = {}
    for rules in rulesets:
        for type in rules.card_types.values():
            types.setdefault(type.id, {}).update(dict.fromkeys(type.fields))
        for field in rules.fields.values():
            keys.setdefault(field.id, _field(field))
    # Examples are offered but not demanded: the file being edited may add a type or an ability.
    keys["type"]["examples"] = list(types)
    keys["abilities"]["items"]["examples"] = sorted(
        {id for rules in rulesets for id in rules.abilities}
    )
    if types:
        card["allOf"] = [
            _only_fields_of(type, [*on_every_card, *fields]) for type, fields in types.items()
        ]


def _only_fields_of(type: str, keys: list[str]) -> Schema:
    return {
        "if": {"required": ["type"], "properties": {"type": {"const": type}}},
        "then": {"propertyNames": {"enum": keys}},
    }


def _field(field: Field) -> Schema:
    count = {"$ref": "#/$defs/amount"}
    shapes: dict[str, Schema] = {
        "number": {"type": "integer"},
        "kind": {"type": ["string", "null"], "examples": list(field.kinds)},
        "tokens": {
            "type": "object",
            "properties": dict.fromkeys(field.kinds, count),
            "additionalProperties": count,
        },
    }
    return {"description": field.text or f"A card's {field.id}.", **shapes[field.type]}


def _add_changes(schema: Schema) -> None:
    change = schema["properties"]["change"]
    change |= {"properties": {}, "additionalProperties": False}
    for section in sections():
        shape = Shape.of(schema["properties"][section])
        member = (
            _changed(schema, name)
            if (name := _entry_in(shape))
            else shape.schema["additionalProperties"]
        )
        description = f"The {section} to change, by id."
        change["properties"][section] = {
            "description": description,
            "type": "object",
            "additionalProperties": member,
        }


def _changed(schema: Schema, name: str) -> Schema:
    """An entry that needs no field, and may have null for any."""
    fields = {key: _or_null(field) for key, field in schema["$defs"][name]["properties"].items()}
    schema["$defs"][f"changed-{name}"] = {
        "type": "object",
        "properties": fields,
        "additionalProperties": False,
    }
    return {"$ref": f"#/$defs/changed-{name}"}


def _add_dotted_paths(schema: Schema) -> None:
    """What may stand under each path that reaches inside a section, for adding, changing and removing."""
    plain = [
        section for section in sections() if not _entry_in(Shape.of(schema["properties"][section]))
    ]
    added: Schema = {rf"^({'|'.join(plain)})\.": {}}
    changed = dict(added)
    for path, name in _maps_of_entries(schema["properties"], sections(), ""):
        entry, change = {"$ref": f"#/$defs/{name}"}, _changed(schema, name)
        fields = schema["$defs"][name]["properties"]
        values = "|".join(key for key, field in fields.items() if not _entry_in(Shape.of(field)))
        for patterns, member in ((added, entry), (changed, change)):
            patterns[rf"^(?=.*\.){path}$"] = {"additionalProperties": member}
            patterns[f"^{path}{ANY_ID}$"] = member
            patterns[rf"^{path}{ANY_ID}\.({values})(\.|$)"] = {}
    schema["patternProperties"] = added
    schema["properties"]["change"]["patternProperties"] = changed
    schema["properties"]["remove"]["propertyNames"] = {
        "pattern": rf"^({'|'.join(sections())})(\.|$)"
    }


def _maps_of_entries(fields: Schema, keys: Sequence[str], prefix: str) -> Iterator[tuple[str, str]]:
    """A pattern for the path of each, and the name of its entries' definition."""
    for key in keys:
        shape = Shape.of(fields[key])
        if name := _entry_in(shape):
            inner = shape.member.schema["properties"]
            nested = [field for field in inner if _entry_in(Shape.of(inner[field])) == name]
            path = prefix + key + (rf"({ANY_ID}\.({'|'.join(nested)}))*" if nested else "")
            yield path, name
            yield from _maps_of_entries(
                inner, [field for field in inner if field not in nested], rf"{path}{ANY_ID}\."
            )


def _entry_in(shape: Shape) -> str:
    """The name of its members' definition, if it is a map of entries."""
    if not shape.is_map or not shape.member.is_entry:
        return ""
    return str(shape.schema["additionalProperties"]["$ref"].rpartition("/")[2])


def _or_null(field: Schema) -> Schema:
    return {
        "description": Shape.of(field).schema["description"],
        "anyOf": [field, {"type": "null"}],
    }
