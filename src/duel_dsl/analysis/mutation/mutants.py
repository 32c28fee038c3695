"""The mistakes that can be made in layered packs, and the packs with one of them made."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from duel_dsl.analysis.mutation.rewrites import changed, rewrites
from duel_dsl.diagnostics import Location, Message
from duel_dsl.errors import PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.seats import USUAL_COUNT
from duel_dsl.lowering.passes import lower, lower_card
from duel_dsl.packs.schema.shapes import Keys, Shape, pack_schema
from duel_dsl.packs.tree import Node

STEP_MAPS = ("do", "else", "gained", "setup")
# The codes of the messages that say so.
DROPPED_FROM = dict.fromkeys(STEP_MAPS, "step-dropped") | {
    "require": "requirement-dropped",
    "unless": "exception-dropped",
    "also": "source-dropped",
    "triggers": "trigger-dropped",
    "replacements": "replacement-dropped",
    "modify": "modifier-dropped",
    "exchanges": "exchange-dropped",
    "preferences": "preference-dropped",
    "victories": "victory-dropped",
    "autoplay": "autoplay-dropped",
}
DROPPED_FROM_LISTS = {
    "abilities": "ability-dropped",
    "traits": "trait-dropped",
    "groups": "group-dropped",
}
DROPPED_FIELDS = (
    *("uses", "at", "last-resort", "together", "keep"),
    *("highest", "lowest", "only-move", "remembered"),
)
OTHER_WORDS = {
    "me": "opponent",
    "opponent": "me",
    "anyone": "me",
    "everyone": "owner",
    "owner": "everyone",
    "nobody": "everyone",
}
CONDITIONS = ("if", "while")
NOT_RULES = ("stand-in", "players")
"""These say how scenarios build a position, and play no part in a game."""
ANYTHING = Shape({})


class Mutant(NamedTuple):
    location: Location
    """Where the node that it alters was written. In rules that have another node there, it does not exist."""
    path: Keys
    item: int | None
    """Which item, if the path leads to a list."""
    edit: Literal["replace", "drop", "swap"]
    value: Any
    """The new value, or the id of the step that it trades places with."""
    description: Message
    pack: str

    @property
    def group(self) -> Literal["rules", "cards"]:
        return "cards" if self.path[0] == "cards" else "rules"


def mutants_of(root: Node) -> Iterator[Mutant]:
    mutants = _within(root, Shape(pack_schema()), ())
    is_for_two = root.field("players", USUAL_COUNT) in (USUAL_COUNT, [USUAL_COUNT])
    return mutants if is_for_two else map(_without_opponent, mutants)


def _without_opponent(mutant: Mutant) -> Mutant:
    """Among three, `opponent` would not load, and the likely mistake is the next player."""
    if mutant.description != changed("me", "opponent") or mutant.path[-1] == "by":
        return mutant
    value = re.sub(r"(?<![\w-])opponent(?![\w-])", "next-player", mutant.value)
    return mutant._replace(value=value, description=changed("me", "next-player"))


def mutated(root: Node, rules: Ruleset, mutant: Mutant) -> Ruleset | None:
    """The rules of these layered packs with one mistake in them, or None if they then do not load."""
    edited = _edited(root, mutant.path, mutant)
    # Another number of copies gives the later cards other numbers.
    is_one_card = mutant.group == "cards" and "copies" not in mutant.path[2:]
    try:
        if is_one_card:
            return lower_card(edited, mutant.path[1], rules)
        return replace(lower(edited, warn=False), wordings=rules.wordings)
    except PackError:
        return None


def _within(node: Node, shape: Shape, path: Keys) -> Iterator[Mutant]:
    if isinstance(node.value, list):
        yield from _of_list(node, shape, path)
    elif not isinstance(node.value, dict):
        yield from _of_value(node, shape, path)
    else:
        if shape.is_map and path[-1] in DROPPED_FROM:
            yield from _of_entries(node, path)
        for key, inner in node.value.items():
            if not (shape.is_entry and key in NOT_RULES):
                yield from _within(inner, shape.inner(key) or ANYTHING, (*path, key))
        yield from _of_fields(node, shape, path)


def _of_fields(node: Node, shape: Shape, path: Keys) -> Iterator[Mutant]:
    for key in DROPPED_FIELDS:
        if key in shape.fields and (field := node.get(key)):
            yield Mutant(
                field.location,
                (*path, key),
                None,
                "drop",
                None,
                Message("word-dropped", word=key),
                field.pack,
            )
    if {"if", "else"} <= node.value.keys() & shape.fields:
        yield _replacing(
            node.value["if"], (*path, "if"), None, Message("condition-never-holds"), False
        )


def _of_entries(node: Node, path: Keys) -> Iterator[Mutant]:
    for id, entry in node.value.items():
        description = Message(DROPPED_FROM[path[-1]], id=id)
        yield Mutant(entry.location, (*path, id), None, "drop", None, description, entry.pack)
    for (id, step), (next_id, next_step) in pairwise(
        node.value.items() if path[-1] in STEP_MAPS else ()
    ):
        if step.location.file == next_step.location.file:
            description = Message("steps-swapped", first=id, second=next_id)
            yield Mutant(step.location, (*path, id), None, "swap", next_id, description, step.pack)


def _of_list(node: Node, shape: Shape, path: Keys) -> Iterator[Mutant]:
    for at, item in enumerate(node.value):
        if path[-1] in DROPPED_FROM_LISTS and isinstance(item.value, str) and path[0] != "words":
            description = Message(DROPPED_FROM_LISTS[path[-1]], id=item.value)
            yield Mutant(item.location, path, at, "drop", None, description, node.pack)
        else:
            yield from _of_value(replace(item, pack=node.pack), shape, path, at)


def _of_value(node: Node, shape: Shape, path: Keys, item: int | None = None) -> Iterator[Mutant]:
    found: dict[Any, Message] = {}
    for description, value in _other_values(node.value, shape, path):
        found.setdefault(value, description)
    yield from (
        _replacing(node, path, item, description, value) for value, description in found.items()
    )


def _other_values(value: Any, shape: Shape, path: Keys) -> Iterator[tuple[Message, Any]]:
    is_expression = shape.title == "an expression"
    if isinstance(value, bool):
        if is_expression or path[0] == "settings" or path[-1] == "optional":
            yield changed(str(value).lower(), str(not value).lower()), not value
    elif isinstance(value, int):
        allowed = (
            other for other in (value - 1, value + 1) if other >= shape.schema.get("minimum", other)
        )
        yield from ((changed(value, other), other) for other in allowed)
    elif is_expression and isinstance(value, str):
        yield from rewrites(value)
        if path[-1] in CONDITIONS:
            yield Message("whole-condition-dropped"), True
    elif value in OTHER_WORDS and OTHER_WORDS[value] in shape.schema.get("enum", ()):
        yield changed(value, OTHER_WORDS[value]), OTHER_WORDS[value]


def _replacing(
    node: Node, path: Keys, item: int | None, description: Message, value: Any
) -> Mutant:
    return Mutant(node.location, path, item, "replace", value, description, node.pack)


def _edited(node: Node, path: Keys, mutant: Mutant) -> Node:
    key, entries = path[0], dict(node.value)
    if path[1:]:
        entries[key] = _edited(entries[key], path[1:], mutant)
    elif mutant.item is not None:
        items = list(entries[key].value)
        new = [replace(items[mutant.item], value=mutant.value)] if mutant.edit == "replace" else []
        entries[key] = replace(
            entries[key], value=[*items[: mutant.item], *new, *items[mutant.item + 1 :]]
        )
    elif mutant.edit == "replace":
        entries[key] = replace(entries[key], value=mutant.value)
    elif mutant.edit == "drop":
        del entries[key]
    else:
        other = {key: mutant.value, mutant.value: key}
        entries = {other.get(id, id): entries[other.get(id, id)] for id in entries}
    return replace(node, value=entries)
