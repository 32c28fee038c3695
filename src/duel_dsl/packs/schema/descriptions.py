"""Describes the parts of a pack in an author's words, for use in messages."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.packs.schema.shapes import PLACEMENTS, Keys, Shape, shape_at
from duel_dsl.text import shortened

TITLES = {
    "ability": "entry-ability",
    "action": "entry-action",
    "autoplay rule": "entry-autoplay",
    "card": "entry-card",
    "card type": "entry-card-type",
    "choice": "entry-choice",
    "counter": "entry-counter",
    "event": "entry-event",
    "exception": "entry-exception",
    "exchange": "entry-exchange",
    "field": "entry-field",
    "language": "entry-language",
    "name": "entry-name",
    "names": "entry-names",
    "marker": "entry-marker",
    "modification": "entry-modification",
    "modifier": "entry-modifier",
    "pack": "entry-pack",
    "phase": "entry-phase",
    "place": "entry-place",
    "preference": "entry-preference",
    "procedure": "entry-procedure",
    "quantity": "entry-quantity",
    "question": "entry-question",
    "refusal": "entry-refusal",
    "replacement": "entry-replacement",
    "requirement": "entry-requirement",
    "seat": "entry-seat",
    "shape": "entry-shape",
    "stand-in": "entry-stand-in",
    "step": "entry-step",
    "token": "entry-token",
    "trait": "entry-trait",
    "trigger": "entry-trigger",
    "victory": "entry-victory",
    "1, the only format that this version reads": "value-format",
    "a list of packs, such as [base]": "value-packs",
    "the name of a file, or a list of them": "value-tables",
    "the name of a pack": "value-pack-name",
    "an id (lower-case letters, digits and hyphens, starting with a letter)": "value-id",
    "a list of ids in square brackets": "value-ids",
    "text": "value-text",
    "a whole number": "value-number",
    "true or false": "value-truth",
    'a colour in quotes, such as "#cc3333"': "value-tint",
    "one or two letters": "value-letter",
    "a list of cells, such as [a1, b2]": "value-cells",
    "a cell, such as a1": "value-cell",
    "an expression": "value-expression",
    "parameter": "value-parameter",
    "a whole number from 0 up, true, false or a list of numbers": "value-setting",
    "a list of words in square brackets": "value-words",
    "a number of players, or a list such as [2, 3, 4]": "value-players",
    "a question, or a list of different questions": "value-questions",
    "two numbers in square brackets, such as [0, 3]": "value-bounds",
    "a number or an id": "value-number-or-id",
    "a list of words in square brackets, such as [yes, no]": "value-answers",
}
"""The code in the catalogue of each title in the schema."""

ON_ANY_ENTRY = ("text", "unreachable", *PLACEMENTS)
MOST_IDS_LISTED = 12


def describe(path: Keys) -> Message:
    """What lies at a path, such as "the token 'amber'" or "'count' of the token 'amber'"."""
    if not path:
        return Message("path-root")
    parent_path, key = path[:-1], path[-1]
    if not parent_path:
        return Message("path-section", key=key)
    parent, shape = shape_at(parent_path), shape_at(path)
    if parent and parent.is_entry:
        return Message("path-field", key=key, entry=describe(parent_path))
    if parent_path == ("settings",):
        return Message("path-setting", id=key)
    if shape and shape.is_entry:
        return Message("path-entry", kind=title_of(shape), id=key)
    return Message("path-member", id=key, map=describe(parent_path))


def title_of(shape: Shape) -> Message:
    """What the schema calls a shape, such as "token" or "a whole number"."""
    return Message(TITLES[shape.title])


def describe_value(value: Any) -> Message | str:
    """A value in brief. It follows "but is"."""
    if isinstance(value, dict) and value:
        return Message("found-map", key=next(iter(value)))
    if isinstance(value, dict):
        return Message("found-blank")
    if isinstance(value, list):
        return Message("found-list") if value else Message("found-empty-list")
    return as_written(value)


def as_written(value: Any) -> Message | str:
    """A value as a pack would spell it, with text in quotes."""
    if isinstance(value, str):
        return Message("found-text", text=value)
    return shortened(json.dumps(value))


def unknown_key(path: Keys, key: str) -> Diagnostic:
    """The fault of a key that the entry at `path` cannot have."""
    shape = shape_at(path)
    fields = shape.fields if shape else []
    fault = Diagnostic("unknown-pack-key", entry=describe(path), key=key)
    if key == "lose" and "win" in fields:
        return fault.advising(Message("lose-by-win"))
    distinctive = [field for field in fields if field not in ON_ANY_ENTRY] or fields
    listing = Message("allowed-keys", keys=distinctive)
    return fault.suggesting(key, fields, otherwise=listing if fields else None)


def suggesting_id(fault: Diagnostic, id: str, known: Sequence[str]) -> Diagnostic:
    """The fault with the closest known id as its fix, or else with all of them if they are few."""
    listing = Message("only-these-ids", ids=known, count=len(known))
    are_few = 0 < len(known) <= MOST_IDS_LISTED
    return fault.suggesting(id, known, otherwise=listing if are_few else None)
