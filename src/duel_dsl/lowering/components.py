"""Lowers the parts of a pack that have no expression: settings, tokens, places and the like."""

from __future__ import annotations

import re

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.ir.ruleset import HAND, Counter, Kind, Place
from duel_dsl.lowering.cards import field_value
from duel_dsl.lowering.context import Context, Entry, LoweringError
from duel_dsl.lowering.names import NAMED_SECTIONS, RESERVED_NAMES
from duel_dsl.lowering.seating import amount_by_players
from duel_dsl.packs.tree import Node

KEYS_BY_KIND_OF_PLACE = {
    "pile": ("seen-by", "per-player"),
    "grid": ("columns", "rows", "fill-order"),
    "deck": ("holds", "seen-by", "remembered"),
    "row": ("shows", "starts-full", "seen-by", "per-player", "active", "remembered"),
}
KEYS_OF_PLACES = sorted({key for keys in KEYS_BY_KIND_OF_PLACE.values() for key in keys})
CELL_NAME = re.compile(r"[a-z][1-9][0-9]?")


def lower_settings(context: Context) -> None:
    for id, entry in context.section("settings").items():
        value = entry.node.plain()
        context.rules.settings[id] = tuple(value) if isinstance(value, list) else value


def lower_kinds(context: Context) -> None:
    """Tokens come before markers, so that the counts of tokens are the start of a pile's."""
    places = context.section("places")
    piles = [
        id for id in _places_of_kind(context, "pile") if not places[id].node.field("per-player")
    ]
    for entry in [*context.section("tokens").values(), *context.section("markers").values()]:
        node = entry.node
        written = node.get("count")
        count = amount_by_players(context, written, (entry.id,))
        counts = context.rules.amounts_by_players.get((entry.id,), {}).values()
        context.check_limit(written or node, limits.TOKEN_COUNT, max(counts, default=count))
        traits = context.known_names(
            node.items("traits"), context.section("traits"), "undefined-trait"
        )
        if home := node.get("home"):
            context.is_known(home, piles, "undefined-pile")
        elif not piles:
            context.report(node, Diagnostic("token-without-pile", id=entry.id))
        context.rules.kinds[entry.id] = Kind(
            id=entry.id,
            count=count,
            traits=frozenset(traits),
            home=node.field("home", piles[0] if piles else ""),
            marker=entry.path[0] == "markers",
            tint=node.field("tint", ""),
            letter=node.field("letter", ""),
            location=node.location,
        )


def _places_of_kind(context: Context, kind: str) -> list[str]:
    places = context.section("places")
    return [id for id, entry in places.items() if entry.node.field("kind") == kind]


def lower_places(context: Context) -> None:
    places = context.rules.places
    for entry in context.section("places").values():
        with context.reporting_at(entry.node):
            places[entry.id] = _place(context, entry)
    places[HAND] = Place(HAND, "pile", True, "", "everyone", context.root.node.location)


def _place(context: Context, entry: Entry) -> Place:
    node, kind = entry.node, entry.need("kind").value
    for key in KEYS_OF_PLACES:
        if (stray := node.get(key)) and key not in KEYS_BY_KIND_OF_PLACE[kind]:
            context.report(stray, Diagnostic("key-of-other-place", id=entry.id, kind=kind, key=key))
    place = Place(
        id=entry.id,
        kind=kind,
        per_player=kind in ("row", "pile") and node.field("per-player", False),
        says=entry.name_in_scenarios(),
        seen_by=node.field("seen-by", "nobody" if kind == "deck" else "everyone"),
        location=node.location,
        remembered=node.field("remembered", False),
    )
    if not place.per_player and place.seen_by == "owner":
        context.report(node, Diagnostic("place-without-owner", id=entry.id))
    match kind:
        case "grid":
            return _grid(context, entry, place)
        case "deck":
            return _deck(context, entry, place)
        case "row":
            return _row(context, entry, place)
    return place


def _grid(context: Context, entry: Entry, place: Place) -> Place:
    node = entry.node
    if not (node.field("columns") and node.field("rows")):
        raise LoweringError(Diagnostic("grid-without-size", id=entry.id))
    for side in ("columns", "rows"):
        context.check_limit(entry.need(side), limits.BOARD_SIZE, node.field(side))
    if context.past_a_limit:
        raise LoweringError
    place = place._replace(columns=node.field("columns"), rows=node.field("rows"))
    return place._replace(fill_order=_fill_order(context, node.get("fill-order"), place))


def _fill_order(context: Context, node: Node | None, grid: Place) -> tuple[int, ...]:
    cells = grid.cell_numbers
    if node is None:
        return tuple(cells.values())
    named: list[str] = []
    for item in node.value:
        if item.value in named:
            context.report(item, Diagnostic("fill-order-repeats", cell=item.value))
        elif context.is_known(item, cells, "undefined-cell", grid=grid.id):
            named.append(item.value)
    if missing := [name for name in cells if name not in named]:
        context.report(node, Diagnostic("fill-order-incomplete", id=grid.id, cells=missing))
    return tuple(cells[name] for name in named)


def _deck(context: Context, entry: Entry, place: Place) -> Place:
    rules = context.rules
    if not entry.node.field("holds"):
        context.report(entry.node, Diagnostic("deck-without-holds", id=entry.id))
    holds = {}
    for name, node in entry.node.entries("holds"):
        with context.reporting_at(node):
            if name == "type":
                holds[name] = context.known_name(node, rules.card_types, "undefined-card-type")
            elif context.is_known(node, rules.fields, "undefined-card-field", name):
                holds[name] = field_value(context, rules.fields[name], node)
    return place._replace(holds=tuple(holds.items()))


def _row(context: Context, entry: Entry, place: Place) -> Place:
    node, decks = entry.node, _places_of_kind(context, "deck")
    shows = [
        (deck, amount_by_players(context, size, (entry.id, deck)))
        for deck, size in node.entries("shows")
        if context.is_known(size, decks, "undefined-deck", deck)
    ]
    return place._replace(
        active=node.field("active", False),
        shows=tuple(shows),
        starts_full=node.field("starts-full", False),
    )


def lower_counters(context: Context) -> None:
    for id, entry in context.section("counters").items():
        node = entry.node
        of, starts = node.field("of", "game"), node.field("starts", 0)
        seen_by = node.field("seen-by", "everyone")
        if seen_by == "owner" and of != "player":
            context.report(entry.need("seen-by"), Diagnostic("counter-without-owner", id=id))
        bounds = [bound.value for bound in node.items("between")]
        between = (min(bounds), max(bounds)) if bounds else None
        if between and not between[0] <= starts <= between[1]:
            context.report(node, Diagnostic("counter-starts-outside", id=id, number=starts))
        context.rules.counters[id] = Counter(
            id, of, starts, entry.name_in_scenarios(), node.location, seen_by, between
        )


def lower_shapes(context: Context) -> None:
    for id, entry in context.section("shapes").items():
        context.rules.shapes[id] = ()
        with context.reporting_at(entry.node):
            cells = {_column_and_row(cell) for cell in entry.node.items("cells")}
            context.rules.shapes[id] = tuple(sorted(cells))


def _column_and_row(cell: Node) -> tuple[int, int]:
    name = str(cell.value)
    if not CELL_NAME.fullmatch(name):
        raise LoweringError(Diagnostic("shape-cell", text=name))
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def lower_words(context: Context) -> None:
    for word, entry in context.section("words").items():
        context.rules.words[word] = tuple(entry.node.plain())


def check_names_differ(context: Context) -> None:
    """Expressions name all these things without saying which sort is meant."""
    taken: dict[str, tuple[Message, Location]] = {}
    for section, sort in NAMED_SECTIONS.items():
        for id, (node, _) in context.section(section).items():
            if id in RESERVED_NAMES:
                context.report(node, Diagnostic("name-is-keyword", id=id, sort=sort))
            elif id in taken:
                other, place = taken[id]
                fault = Diagnostic("name-used-twice", id=id, sort=sort, other=other, place=place)
                context.report(node, fault)
            else:
                taken[id] = (sort, node.location)
