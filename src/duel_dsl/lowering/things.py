"""Settings, tokens, places, counters, shapes and words: the parts of a pack with no expression in them."""

from __future__ import annotations

import re

from duel_dsl import limits
from duel_dsl.ir.ruleset import HAND, Counter, Kind, Place
from duel_dsl.lowering.cards import field_value
from duel_dsl.lowering.context import Context, Entry, Mistake, spoken
from duel_dsl.lowering.names import BUILT_IN_NAMES
from duel_dsl.packs.fault_log import where
from duel_dsl.packs.tree import Node

KEYS_BY_KIND_OF_PLACE = {
    "pile": (),
    "grid": ("columns", "rows", "fill-order"),
    "deck": ("holds", "seen-by"),
    "row": ("shows", "starts-full", "seen-by", "per-player", "active"),
}
NAMED_IN_EXPRESSIONS = {
    "traits": "trait",
    "tokens": "token",
    "markers": "marker",
    "places": "place",
    "settings": "setting",
    "quantities": "quantity",
    "counters": "counter",
    "cards": "card",
}


def lower_settings(context: Context) -> None:
    for id, entry in context.section("settings").items():
        value = entry.node.plain()
        context.rules.settings[id] = tuple(value) if isinstance(value, list) else value


def lower_kinds(context: Context) -> None:
    piles = [
        id for id, place in context.section("places").items() if place.node.field("kind") == "pile"
    ]
    entries = [*context.section("tokens").values(), *context.section("markers").values()]
    for entry in entries:
        node = entry.node
        context.within(node.get("count") or node, limits.TOKEN_COUNT, node.field("count", 0))
        traits = [
            item.value
            for item in node.items("traits")
            if context.known(item, context.section("traits"), "trait")
        ]
        if home := node.get("home"):
            context.known(home, piles, "pile")
        elif not piles:
            context.report(node, f"'{entry.id}' has nowhere to lie. Add a place with 'kind: pile'.")
        context.rules.kinds[entry.id] = Kind(
            entry.id,
            node.field("count", 0),
            frozenset(traits),
            node.field("home", piles[0] if piles else ""),
            entry.path[0] == "markers",
            node.field("tint", ""),
            node.field("letter", ""),
            node.location,
        )


def lower_places(context: Context) -> None:
    for entry in context.section("places").values():
        with context.at(entry.node):
            context.rules.places[entry.id] = _place(context, entry)
    context.rules.places[HAND] = Place(
        HAND, "pile", True, "", "everyone", context.root.node.location
    )


def _place(context: Context, entry: Entry) -> Place:
    node, kind = entry.node, entry.need("kind").value
    for key in sorted({key for keys in KEYS_BY_KIND_OF_PLACE.values() for key in keys}):
        if (stray := node.get(key)) and key not in KEYS_BY_KIND_OF_PLACE[kind]:
            context.report(stray, f"'{entry.id}' is a {kind}, and a {kind} has no '{key}'.")
    seen_by = node.field("seen-by", "nobody" if kind == "deck" else "everyone")
    place = Place(
        entry.id,
        kind,
        kind == "row" and node.field("per-player", False),
        spoken(entry),
        seen_by,
        node.location,
    )
    if not place.per_player and (node.field("active") or seen_by == "owner"):
        context.report(
            node, f"'{entry.id}' has no owner. Only a row with 'per-player: true' has one."
        )
    if kind == "grid":
        return _grid(context, entry, place)
    if kind == "deck":
        return _deck(context, entry, place)
    return _row(context, entry, place) if kind == "row" else place


def _grid(context: Context, entry: Entry, place: Place) -> Place:
    node = entry.node
    if not (node.field("columns") and node.field("rows")):
        raise Mistake(f"The grid '{entry.id}' needs a number of 'columns' and of 'rows'.")
    for side in ("columns", "rows"):
        context.within(entry.need(side), limits.BOARD_SIZE, node.field(side))
    if context.past_a_limit:
        raise Mistake
    place = place._replace(columns=node.field("columns"), rows=node.field("rows"))
    cells = {name: index for index, name in enumerate(place.cell_names)}
    if not (written := node.get("fill-order")):
        return place._replace(fill_order=tuple(cells.values()))
    order: list[int] = []
    for item in node.items("fill-order"):
        if cells.get(item.value) in order:
            context.report(item, f"The filling order names '{item.value}' twice.")
        elif context.known(item, cells, f"cell of '{entry.id}' called"):
            order.append(cells[item.value])
    if missing := [name for name, index in cells.items() if index not in order]:
        context.report(
            written, f"The filling order of '{entry.id}' leaves out {', '.join(missing)}."
        )
    return place._replace(fill_order=tuple(order))


def _deck(context: Context, entry: Entry, place: Place) -> Place:
    if not entry.node.field("holds"):
        context.report(
            entry.node, f"The deck '{entry.id}' needs 'holds', to say which cards belong to it."
        )
    holds = []
    for name, node in entry.node.entries("holds"):
        with context.at(node):
            if name == "type":
                holds.append((name, context.name(node, context.rules.card_types, "card type")))
            elif context.known(node, context.rules.fields, "card field", name):
                holds.append((name, field_value(context, context.rules.fields[name], node)))
    return place._replace(holds=tuple(holds))


def _row(context: Context, entry: Entry, place: Place) -> Place:
    node = entry.node
    decks = [
        id for id, other in context.section("places").items() if other.node.field("kind") == "deck"
    ]
    shows = [
        (deck, size.value)
        for deck, size in node.entries("shows")
        if context.known(size, decks, "deck", deck)
    ]
    return place._replace(
        active=node.field("active", False),
        shows=tuple(shows),
        starts_full=node.field("starts-full", False),
    )


def lower_counters(context: Context) -> None:
    for id, entry in context.section("counters").items():
        of, starts = entry.node.field("of", "game"), entry.node.field("starts", 0)
        context.rules.counters[id] = Counter(id, of, starts, spoken(entry), entry.node.location)


def lower_shapes(context: Context) -> None:
    for id, entry in context.section("shapes").items():
        context.shapes[id] = ()
        with context.at(entry.node):
            context.shapes[id] = tuple(
                sorted({_coordinates(cell) for cell in entry.node.items("cells")})
            )


def _coordinates(cell: Node) -> tuple[int, int]:
    if not re.fullmatch(r"[a-z][1-9][0-9]?", str(cell.value)):
        raise Mistake(f"'{cell.value}' is not a cell. Write a column and a row, such as a1.")
    return ord(cell.value[0]) - ord("a"), int(cell.value[1:]) - 1


def lower_words(context: Context) -> None:
    context.rules.words = {
        word: tuple(entry.node.plain()) for word, entry in context.section("words").items()
    }


def check_names_differ(context: Context) -> None:
    """Expressions name all these things without saying which sort is meant."""
    taken = dict.fromkeys(BUILT_IN_NAMES, "a word of expressions")
    for section, noun in NAMED_IN_EXPRESSIONS.items():
        for id, entry in context.section(section).items():
            if id in taken:
                context.report(
                    entry.node, f"'{id}' cannot name a {noun}: it is already {taken[id]}."
                )
            taken.setdefault(id, f"a {noun} ({where(entry.node.location)})")
