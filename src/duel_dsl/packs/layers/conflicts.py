"""Finds the packs that disagree, whatever the order in which they were named.

An edit is overruled when a pack that extends its own edits the same thing, or whatever holds it.
Two edits that are not overruled conflict if their packs are unrelated and their values differ.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.packs.layers.edits import EDIT_KINDS, Edit
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.descriptions import as_written, describe
from duel_dsl.packs.schema.shapes import PLACEMENTS, Keys


class Record(NamedTuple):
    edit: Edit
    value: Any
    """The edit's value when it was made, since later edits reach into its node. For a move, it is
    the side and the neighbour."""


@dataclass
class _PathHistory:
    """The edits of one path, with what is needed to tell at once whether they overrule another."""

    records: list[Record] = field(default_factory=list)
    ancestors: int = 0
    """The bits of the packs that any of these edits' packs extends."""
    last_verbs: dict[Pack, int] = field(default_factory=dict)
    """For each pack, the position in `EDIT_KINDS` of the last thing that it did here."""

    def add(self, record: Record) -> None:
        self.records.append(record)
        self.ancestors |= record.edit.pack.ancestors
        self.last_verbs[record.edit.pack] = EDIT_KINDS.index(record.edit.verb)

    def overrules(self, edit: Edit) -> bool:
        later_in_its_own_pack = self.last_verbs.get(edit.pack, 0) > EDIT_KINDS.index(edit.verb)
        return later_in_its_own_pack or bool(self.ancestors & edit.pack.bit)


class EditHistory:
    """Every edit that has been applied, by the path that it sets."""

    def __init__(self) -> None:
        self._paths: dict[Keys, _PathHistory] = defaultdict(_PathHistory)

    def record(self, edit: Edit) -> None:
        value = edit.node.plain()
        if _is_move(edit):
            value = (edit.path[-1], value)
        self._paths[_target(edit)].add(Record(edit, value))

    def removals(self) -> list[Edit]:
        return [edit for edit in self._edits_within(()) if edit.verb == "remove"]

    def is_disputed(self, path: Keys, pack: Pack) -> bool:
        """Whether it is a conflict, and no mistake of this pack's, that `path` is missing.

        It is so if a pack that this one does not extend took the path away, or if that removal
        has a conflict of its own, which this pack may be settling.
        """
        return any(
            edit.verb != "add" and (not pack.builds_on(edit.pack) or self._has_rival(edit))
            for history in self._covering(path)
            for edit, _ in history.records
        )

    def conflicts(self) -> Iterator[Diagnostic]:
        """One fault for each thing that two packs disagree on."""
        standing = {
            path: [record for record in history.records if not self._is_overruled(record.edit)]
            for path, history in self._paths.items()
        }
        groups = {path: _grouped_by_effect(records) for path, records in standing.items()}
        reported: set[tuple[Keys, frozenset[Pack]]] = set()
        for path, records in standing.items():
            covering = [group for prefix in _prefixes(path) for group in groups.get(prefix, ())]
            for inner in reversed(records):
                if outer := _opponent_of(inner, covering):
                    dispute = _target(outer.edit), frozenset({outer.edit.pack, inner.edit.pack})
                    if dispute not in reported:
                        reported.add(dispute)
                        yield _conflict(outer, inner).at(inner.edit.node.location)

    def _covering(self, path: Keys) -> list[_PathHistory]:
        """The histories of `path`, and of whatever holds it."""
        return [self._paths[prefix] for prefix in _prefixes(path) if prefix in self._paths]

    def _edits_within(self, path: Keys) -> Iterator[Edit]:
        for inner_path, history in self._paths.items():
            if inner_path[: len(path)] == path:
                yield from (record.edit for record in history.records)

    def _has_rival(self, edit: Edit) -> bool:
        return any(_are_unrelated(edit.pack, other.pack) for other in self._edits_within(edit.path))

    def _is_overruled(self, edit: Edit) -> bool:
        return any(history.overrules(edit) for history in self._covering(_target(edit)))


def _prefixes(path: Keys) -> list[Keys]:
    return [path[:length] for length in range(1, len(path) + 1)]


def _is_move(edit: Edit) -> bool:
    """Whether it changes where an entry stands. A setting may itself be called `before`."""
    return edit.verb == "change" and len(edit.path) > 2 and edit.path[-1] in PLACEMENTS


def _target(edit: Edit) -> Keys:
    """The path that an edit sets. `before` and `after` are two ways to set one thing."""
    return (*edit.path[:-1], PLACEMENTS[0]) if _is_move(edit) else edit.path


def _are_unrelated(one: Pack, other: Pack) -> bool:
    return not one.builds_on(other) and not other.builds_on(one)


def _grouped_by_effect(records: list[Record]) -> list[list[Record]]:
    """Puts together edits that do the same, so that packs that agree are not compared in pairs."""
    groups = defaultdict(list)
    for record in records:
        groups[record.edit.verb, repr(record.value)].append(record)
    return list(groups.values())


def _opponent_of(inner: Record, groups: list[list[Record]]) -> Record | None:
    """The first edit in these groups, of the same path or of one above, that conflicts with it."""
    for group in groups:
        if _values_differ(group[0], inner):
            for outer in group:
                if _neither_prevails(outer.edit, inner.edit):
                    return outer
    return None


def _values_differ(outer: Record, inner: Record) -> bool:
    value = _value_at(outer, inner.edit.path)
    # A new entry says nothing of the fields that it leaves out.
    is_left_open = outer.edit.verb == "add" and value is None
    return value != inner.value and not is_left_open


def _neither_prevails(outer: Edit, inner: Edit) -> bool:
    if outer.pack is inner.pack:
        # A pack may change a field, and then something inside it.
        return outer.verb == inner.verb == "change" and len(outer.path) == len(inner.path)
    return _are_unrelated(outer.pack, inner.pack)


def _value_at(record: Record, path: Keys) -> Any:
    """What an edit put at its own path, or at one inside that."""
    value = record.value
    for key in path[len(record.edit.path) :]:
        value = value.get(key) if isinstance(value, dict) else None
    return value


# Each thing that an edit can do has two clauses: one names what is edited, and one says "it".
REMOVES = ("edit-removes", "edit-removes-it")
ADDS = ("edit-adds", "edit-adds-it")
REPLACES = ("edit-replaces", "edit-replaces-it")
SETS = ("edit-sets", "edit-sets-it")
PUTS = {"before": "edit-puts-before", "after": "edit-puts-after"}


def _conflict(outer: Record, inner: Record) -> Diagnostic:
    first, second = outer.edit, inner.edit
    if first.pack is second.pack:
        edit = _clause(Message("the-same-pack"), second, second.path, inner.value)
        return Diagnostic("changed-twice", edit=edit, other=first.node.location)
    if first.verb == "add":
        path, value = second.path, _value_at(outer, second.path)
        advice = Message("extend-the-other")
    else:
        path, value = first.path, outer.value
        advice = Message("settle-the-conflict")
    return Diagnostic(
        "packs-conflict",
        edit=_clause(_name(second.pack), second, second.path, inner.value),
        other_edit=_clause(_name(first.pack), first, path, value, said_before=path == second.path),
        other=first.node.location,
    ).advising(advice)


def _name(pack: Pack) -> Message:
    return Message("pack-name", name=pack.name)


def _clause(
    pack: Message, edit: Edit, path: Keys, value: Any, said_before: bool = False
) -> Message:
    """What a pack does at a path, such as "'mine' removes the token 'amber'"."""
    if value is not None and _is_move(edit):
        side, neighbour = value
        return Message(PUTS[side], pack=pack, subject=describe(path[:-1]), neighbour=str(neighbour))
    details = {}
    if value is None:
        codes = REMOVES
    elif edit.verb == "add" and path == edit.path:
        codes = ADDS
    elif isinstance(value, dict):
        codes = REPLACES
    else:
        codes, details = SETS, {"value": as_written(value)}
    with_subject, with_pronoun = codes
    if said_before:
        return Message(with_pronoun, pack=pack, **details)
    return Message(with_subject, pack=pack, subject=describe(path), **details)
