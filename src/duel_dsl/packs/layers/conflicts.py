"""Who set what: finding packs that disagree, whatever the order in which they were named."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import Fault
from duel_dsl.packs.fault_log import where
from duel_dsl.packs.layers.edits import VERBS, Edit
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.shapes import PLACEMENTS, Keys, describe
from duel_dsl.text import quote


class Record(NamedTuple):
    edit: Edit
    value: Any
    """The edit's value as it was made: later edits reach into the node."""


class Ledger:
    def __init__(self) -> None:
        self.records: dict[Keys, list[Record]] = defaultdict(list)

    def record(self, edit: Edit) -> None:
        value = edit.node.plain()
        self.records[_target(edit)].append(
            Record(edit, f"{edit.path[-1]} {value}" if _is_move(edit) else value)
        )

    def removals(self) -> list[Edit]:
        return [
            edit
            for records in self.records.values()
            for edit, _ in records
            if edit.verb == "remove"
        ]

    def is_disputed(self, path: Keys, pack: Pack) -> bool:
        """Whether `path` was taken away behind the back of `pack`, or of a pack whose quarrel it may be settling."""
        for taker, _ in self.covering(path):
            if taker.verb != "add" and (not pack.builds_on(taker.pack) or self.has_rival(taker)):
                return True
        return False

    def has_rival(self, edit: Edit) -> bool:
        inside = (
            records for path, records in self.records.items() if path[: len(edit.path)] == edit.path
        )
        return any(
            _are_strangers(edit.pack, other.edit.pack) for records in inside for other in records
        )

    def conflicts(self) -> Iterator[Diagnostic]:
        reported: set[tuple[Keys, frozenset[Pack]]] = set()
        for path, records in self.records.items():
            standing = [
                record for record in self.covering(path) if not self.is_overruled(record.edit)
            ]
            for inner in (
                record for record in reversed(records) if not self.is_overruled(record.edit)
            ):
                outer = next((outer for outer in standing if _disagree(outer, inner)), None)
                if outer is None:
                    continue
                pair = _target(outer.edit), frozenset({outer.edit.pack, inner.edit.pack})
                if pair not in reported:
                    reported.add(pair)
                    yield Fault(inner.edit.node.location, _conflict(outer, inner))

    def covering(self, path: Keys) -> Iterator[Record]:
        """The edits of `path`, and of whatever holds it."""
        for length in range(1, len(path) + 1):
            yield from self.records.get(path[:length], ())

    def is_overruled(self, edit: Edit) -> bool:
        return any(_comes_after(other, edit) for other, _ in self.covering(_target(edit)))


def _is_move(edit: Edit) -> bool:
    return edit.verb == "change" and len(edit.path) > 2 and edit.path[-1] in PLACEMENTS


def _target(edit: Edit) -> Keys:
    """`before` and `after` are two ways to set one thing."""
    return (*edit.path[:-1], PLACEMENTS[0]) if _is_move(edit) else edit.path


def _comes_after(later: Edit, earlier: Edit) -> bool:
    if later.pack is earlier.pack:
        return VERBS.index(later.verb) > VERBS.index(earlier.verb)
    return later.pack.builds_on(earlier.pack)


def _are_strangers(one: Pack, other: Pack) -> bool:
    return not one.builds_on(other) and not other.builds_on(one)


def _disagree(outer: Record, inner: Record) -> bool:
    first, second = outer.edit, inner.edit
    changed_twice = first.pack is second.pack and first.verb == second.verb == "change"
    if not (
        _are_strangers(first.pack, second.pack)
        or (changed_twice and len(first.path) == len(second.path))
    ):
        return False
    value = _value_at(outer, second.path)
    return value != inner.value and not (first.verb == "add" and value is None)


def _value_at(record: Record, path: Keys) -> Any:
    value = record.value
    for key in path[len(record.edit.path) :]:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _conflict(outer: Record, inner: Record) -> str:
    first, second = outer.edit, inner.edit
    here, there = _deed(second, second.path, inner.value), f"at {where(first.node.location)}"
    if first.pack is second.pack:
        return f"The pack {here} here, and gives it another value {there}. Keep one."
    if first.verb == "add":
        other, advice = (
            _deed(first, second.path, _value_at(outer, second.path)),
            "Let one extend the other.",
        )
    else:
        other = _deed(first, first.path, outer.value)
        advice = "Use only one of them, or add a pack that extends both and settles it."
    other = other.replace(describe(second.path), "it")
    return f"Two packs conflict: {quote(second.pack.name)} {here}, but {quote(first.pack.name)} {other} {there}. {advice}"


def _deed(edit: Edit, path: Keys, value: Any) -> str:
    if value is None:
        return f"removes {describe(path)}"
    if _is_move(edit):
        return f"puts {describe(path[:-1])} {value}"
    if edit.verb == "add" and path == edit.path:
        return f"adds {describe(path)}"
    if isinstance(value, dict):
        return f"replaces {describe(path)}"
    return f"sets {describe(path)} to {quote(value) if isinstance(value, str) else quote(json.dumps(value))[1:-1]}"
