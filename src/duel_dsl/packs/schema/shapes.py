"""What the JSON Schema says may stand at each path of a pack."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from duel_dsl.packs.shipped import shipped

Keys = tuple[str, ...]
"""A path into a pack."""

HEADER = ("format", "name", "description", "extends", "cards-from")
PLAYERS = "players"
"""The one rule that is a plain value at the top level. A pack that gives it replaces the last."""
WORDINGS = "wordings"
"""This is no section of rules: what each pack says here adds up, so packs never conflict over it."""
PLACEMENTS = ("before", "after")


@cache
def pack_schema() -> dict[str, Any]:
    """The schema that comes with the program. Callers share it, and must not change it."""
    schema: dict[str, Any] = json.loads((shipped("schemas") / "pack.schema.json").read_bytes())
    return schema


def sections() -> list[str]:
    """The top-level keys that hold rules."""
    others = (*HEADER, PLAYERS, WORDINGS, "change", "remove")
    return [key for key in pack_schema()["properties"] if key not in others]


@dataclass(frozen=True)
class Shape:
    """An entry with fields, a map by id, or a plain value."""

    schema: dict[str, Any]

    @classmethod
    def of(cls, schema: dict[str, Any]) -> Shape:
        """The shape of a part of the schema, with its references followed."""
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
        """What a map holds under each id."""
        return Shape.of(self.schema["additionalProperties"])

    def requires(self, field: str) -> bool:
        return field in self.schema.get("required", ())

    def inner(self, key: str) -> Shape | None:
        """What may stand under this key, if it is allowed."""
        schema = self.schema.get("properties", {}).get(key, self.schema.get("additionalProperties"))
        return Shape.of(schema) if isinstance(schema, dict) else None


def shape_at(path: Sequence[str]) -> Shape | None:
    """What may stand at a path, if the path is allowed."""
    shape: Shape | None = Shape(pack_schema())
    for key in path:
        shape = shape and shape.inner(key)
    return shape


@cache
def known_keys() -> frozenset[str]:
    """The name of every section, and of every field of any entry."""
    parts = (pack_schema(), *pack_schema()["$defs"].values())
    return frozenset(key for part in parts for key in part.get("properties", ()))
