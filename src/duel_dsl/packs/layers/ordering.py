"""Puts entries where their `before` and `after` say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers.edits import Edit
from duel_dsl.packs.schema.descriptions import describe, suggesting_id
from duel_dsl.packs.schema.shapes import PLACEMENTS, Keys, shape_at
from duel_dsl.packs.tree import Node

UNKNOWN_NEIGHBOUR = {"before": "unknown-neighbour-before", "after": "unknown-neighbour-after"}


class Placement(NamedTuple):
    side: str
    neighbour: str
    location: Location


def apply_placements(root: Node, edits: Iterable[Edit], faults: FaultLog) -> None:
    """Carry out the `before` and `after` that these edits brought, and take them out of the tree.

    It waits for all the edits of a pack, since an entry may name a neighbour that is written later.
    """
    paths = [path for edit in edits for path in _maps_to_reorder(edit.path, edit.node)]
    for path in dict.fromkeys(paths):
        node = root.at(path)
        if node and isinstance(node.value, dict):
            _reorder(node.value, _take_placements(node.value, path, faults), faults)


def _maps_to_reorder(path: Keys, node: Node) -> Iterator[Keys]:
    """The paths of the maps in which this node, or something inside it, places an entry."""
    if path[-1] in PLACEMENTS:
        shape = shape_at(path[:-2])
        if shape and shape.is_map and path[-1] in shape.member.fields:
            yield path[:-2]
    for key, inner in node.children():
        yield from _maps_to_reorder((*path, key), inner)


def _take_placements(
    entries: dict[str, Node], path: Keys, faults: FaultLog
) -> dict[str, Placement]:
    placements = {}
    for id, entry in entries.items():
        for side in filter(entry.get, PLACEMENTS):
            node = entry.value.pop(side)
            neighbour, subject = node.value, describe((*path, id))
            if id in placements:
                fault = Diagnostic("before-and-after", entry=subject)
                faults.add(fault.at(node.location))
            elif not isinstance(neighbour, str) or neighbour == id:
                fault = Diagnostic("invalid-neighbour", entry=subject, key=side)
                faults.add(fault.at(node.location))
            elif neighbour in entries:
                placements[id] = Placement(side, neighbour, node.location)
            elif not faults.may_have_dropped(neighbour):
                fault = Diagnostic(UNKNOWN_NEIGHBOUR[side], entry=subject, name=neighbour)
                others = [other for other in entries if other != id]
                faults.add(suggesting_id(fault, neighbour, others).at(node.location))
    return placements


def _reorder(entries: dict[str, Node], placements: dict[str, Placement], faults: FaultLog) -> None:
    # A neighbour must find its own place before others are placed by it.
    neighbours = {id: [placement.neighbour] for id, placement in placements.items()}
    try:
        sequence = [id for id in TopologicalSorter(neighbours).static_order() if id in placements]
    except CycleError as error:
        circle = error.args[1][:-1]
        fault = Diagnostic("circular-placement", ids=circle)
        faults.add(fault.at(placements[circle[0]].location))
        return
    order = list(entries)
    # Several entries that go after one neighbour keep the order in which they are written.
    last_after: dict[str, str] = {}
    for id in sequence:
        side, neighbour, _ = placements[id]
        order.remove(id)
        if side == "before":
            order.insert(order.index(neighbour), id)
        else:
            order.insert(order.index(last_after.get(neighbour, neighbour)) + 1, id)
            last_after[neighbour] = id
    for id in order:
        entries[id] = entries.pop(id)
