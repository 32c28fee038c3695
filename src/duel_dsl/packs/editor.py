"""The loader's JSON Schema, filled in for an editor: with card fields, and with the entries under `change`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from duel_dsl.errors import DuelError
from duel_dsl.packs.catalogue import packs_within_reach
from duel_dsl.packs.load import PackName, load_rules
from duel_dsl.packs.ruleset import Field, Ruleset
from duel_dsl.packs.schema import Shape, pack_schema, sections

Schema = dict[str, Any]


def editor_schema(rulesets: Sequence[Ruleset]) -> str:
    schema = deepcopy(pack_schema())
    _add_card_fields(schema["$defs"]["card"], rulesets)
    change = schema["properties"]["change"]
    change["properties"] = {name: _changes(schema, name) for name in sections()}
    change |= {"patternProperties": {r"\.": {}}, "additionalProperties": False}
    return json.dumps(schema, indent=2) + "\n"


def rules_within_reach(folder: Path) -> list[Ruleset]:
    """A pack at fault is passed over: the editor is wanted most while one is being mended."""
    rulesets = []
    for listing in packs_within_reach(folder):
        with suppress(DuelError):
            rulesets.append(load_rules([PackName(str(listing.path), folder)]))
    return rulesets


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
    keys["abilities"]["items"]["examples"] = sorted({id for rules in rulesets for id in rules.abilities})
    if types:
        card["allOf"] = [_only_fields_of(type, [*on_every_card, *fields]) for type, fields in types.items()]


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
        "tokens": {"type": "object", "properties": dict.fromkeys(field.kinds, count), "additionalProperties": count},
    }
    return {"description": field.text or f"A card's {field.id}.", **shapes[field.type]}


def _changes(schema: Schema, section: str) -> Schema:
    """A section whose entries need no field, and may have null for any."""
    member = Shape.of(schema["properties"][section]).schema["additionalProperties"]
    entry = schema["$defs"][member["$ref"].rpartition("/")[2]]
    if "properties" in entry:
        fields = {key: _or_null(field) for key, field in entry["properties"].items()}
        member = {"type": "object", "properties": fields, "additionalProperties": entry["additionalProperties"]}
    return {"description": f"The {section} to change, by id.", "type": "object", "additionalProperties": member}


def _or_null(field: Schema) -> Schema:
    return {"description": Shape.of(field).schema["description"], "anyOf": [field, {"type": "null"}]}
