"""Putting entries where their `before` and `after` say."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.errors import did_you_mean
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.schema.shapes import PLACEMENTS, Keys, Shape, describe, sentence
from duel_dsl.packs.tree import Node
from duel_dsl.text import listed, printable, quote


class Placement(NamedTuple):
    side: str
    neighbour: str
    location: Location


def arrange(node: Node, shape: Shape, path: Keys, faults: FaultLog) -> None:
    """Apply and drop every `before` and `after` in a tree that is still being built."""
    if not isinstance(node.value, dict):
        return
    if shape.is_map and PLACEMENTS[0] in shape.member.fields:
        _reorder(node.value, _placements(node.value, path, faults), faults)
    for key, inner in node.value.items():
        if isinstance(inner.value, dict) and (inner_shape := shape.inner(key)):
            arrange(inner, inner_shape, (*path, key), faults)


def _placements(entries: dict[str, Node], path: Keys, faults: FaultLog) -> dict[str, Placement]:
    placements = {}
    for key, entry in entries.items():
        for side, node in [(side, entry.value.pop(side)) for side in PLACEMENTS if entry.get(side)]:
            subject = sentence(describe((*path, key)))
            if key in placements:
                faults.add(node.location, f"{subject} has both 'before' and 'after'. Keep one.")
            elif not isinstance(node.value, str) or node.value == key:
                faults.add(
                    node.location, f"{subject} needs the id of one neighbour as its '{side}'."
                )
            elif node.value in entries:
                placements[key] = Placement(side, node.value, node.location)
            elif not faults.incomplete and node.value not in faults.lost:
                advice = suggest(node.value, [other for other in entries if other != key])
                faults.add(
                    node.location,
                    f"{subject} has no neighbour {quote(node.value)} to come {side}.{advice}",
                )
    return placements


def suggest(key: str, known: list[str]) -> str:
    """The closest id, or all of them if they are few."""
    names = [printable(name[:100]) for name in known]
    return did_you_mean(key, names) or (
        f" There is only {listed(names, 'and')}." if 0 < len(names) <= 12 else ""
    )


def _reorder(entries: dict[str, Node], placements: dict[str, Placement], faults: FaultLog) -> None:
    """A neighbour is placed before those that go by it, and entries with one neighbour keep their written order."""
    try:
        sequence = list(
            TopologicalSorter(
                {key: [to.neighbour] for key, to in placements.items()}
            ).static_order()
        )
    except CycleError as error:
        circle = error.args[1][:-1]
        message = f"{listed(map(quote, circle), 'and')} are placed by each other, in a circle. Take one link out."
        faults.add(placements[circle[0]].location, message)
        return
    order = list(entries)
    last_after: dict[str, str] = {}
    for key in filter(placements.__contains__, sequence):
        side, neighbour, _ = placements[key]
        order.remove(key)
        if side == "before":
            order.insert(order.index(neighbour), key)
        else:
            order.insert(order.index(last_after.get(neighbour, neighbour)) + 1, key)
            last_after[neighbour] = key
    for key in order:
        entries[key] = entries.pop(key)
