"""What the JSON Schema says may stand at each path of a pack."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from duel_dsl.errors import did_you_mean
from duel_dsl.packs.lookup import shipped
from duel_dsl.text import listed, quote

Keys = tuple[str, ...]
"""A path into a pack."""

HEADER = ("format", "name", "description", "extends")
PLACEMENTS = ("before", "after")
ON_ANY_ENTRY = ("text", "unreachable", *PLACEMENTS)


@cache
def pack_schema() -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((shipped("schemas") / "pack.schema.json").read_bytes())
    return schema


def sections() -> list[str]:
    return [key for key in pack_schema()["properties"] if key not in (*HEADER, "change", "remove")]


@dataclass(frozen=True)
class Shape:
    """An entry with fields, a map by id, or a plain value."""

    schema: dict[str, Any]

    @classmethod
    def of(cls, schema: dict[str, Any]) -> Shape:
        while "$ref" in schema:
            own = {key: value for key, value in schema.items() if key != "$ref"}
            schema = pack_schema()["$defs"][schema["$ref"].rpartition("/")[2]] | own
        return cls(schema)

    @property
    def title(self) -> str:
        return str(self.schema.get("title", ""))

    @property
    def fields(self) -> list[str]:
        return list(self.schema.get("properties", ()))

    @property
    def is_entry(self) -> bool:
        return "properties" in self.schema

    @property
    def is_map(self) -> bool:
        return not self.is_entry and "additionalProperties" in self.schema

    @property
    def member(self) -> Shape:
        return Shape.of(self.schema["additionalProperties"])

    def requires(self, field: str) -> bool:
        return field in self.schema.get("required", ())

    def inner(self, key: str) -> Shape | None:
        schema = self.schema.get("properties", {}).get(key, self.schema.get("additionalProperties"))
        return Shape.of(schema) if isinstance(schema, dict) else None


def shape_at(path: Sequence[str]) -> Shape | None:
    shape: Shape | None = Shape(pack_schema())
    for key in path:
        shape = shape and shape.inner(key)
    return shape


def describe(path: Keys) -> str:
    """A path in an author's words: the token 'amber', 'count' of the token 'amber', or 'actions.buy.require'."""
    if len(path) < 2:
        return quote(path[0]) if path else "a pack"
    parent, shape = shape_at(path[:-1]), shape_at(path)
    if parent and parent.is_entry:
        return f"{quote(path[-1])} of {describe(path[:-1])}"
    if path[:-1] == ("settings",):
        return f"the setting {quote(path[-1])}"
    if shape and shape.is_entry:
        return f"the {shape.title} {quote(path[-1])}"
    return f"{quote(path[-1])} in {describe(path[:-1])}"


def unknown_key(path: Keys, key: str) -> str:
    """What to say of a key that the entry at `path` cannot have."""
    shape = shape_at(path)
    known = shape.fields if shape else []
    own = [field for field in known if field not in ON_ANY_ENTRY] or known
    if key == "lose" and "win" in known:
        return sentence(f"{describe(path)} cannot have 'lose'. A player loses by 'win: opponent'.")
    advice = did_you_mean(key, known) or (f" It can have {listed(own)}." if own else "")
    return sentence(f"{describe(path)} cannot have {quote(key)}.{advice}")


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]
