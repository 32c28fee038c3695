"""Tells what some packs change, in their own words and by the part of the game that it bears on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from duel_dsl.diagnostics import Message
from duel_dsl.ir.ruleset import Card
from duel_dsl.language.facts import Measure
from duel_dsl.language.printer import Printer
from duel_dsl.messages import localized, render, say
from duel_dsl.report.printing.differences import Comparison, Difference

PARTS = {
    Message("sheet-pieces"): ("tokens", "markers", "places", "counters", "seats"),
    Message("sheet-setup"): ("setup",),
    Message("sheet-numbers"): ("settings",),
    Message("sheet-moves"): ("actions", "questions"),
    Message("sheet-rules"): (),
    Message("sheet-winning"): ("victories",),
    Message("sheet-cards"): ("cards", "card-types", "abilities"),
}
"""Each title, with its sections. Any other section goes among the rules."""
UNTOLD = ("words", "preferences")
"""These are about reading scenarios and choosing a payment, which people do for themselves."""
THINGS = (
    "abilities",
    "card-types",
    "cards",
    "counters",
    "markers",
    "places",
    "seats",
    "tokens",
    "victories",
)
"""Players call these by name. Any other entry that has a text needs no heading."""
SEEN_BY = {
    "everyone": Message("sheet-seen-by-all"),
    "owner": Message("sheet-seen-by-owner"),
    "nobody": Message("sheet-seen-by-nobody"),
}


class Line(NamedTuple):
    text: str
    style: str = ""
    """`gone` no longer holds, `context` is unchanged, and `formula` is what a pack has no words for."""


class Item(NamedTuple):
    name: str
    status: str
    lines: list[Line]
    kind: str = ""
    """The kind of token to draw beside it."""
    diagram: Sequence[Sequence[str]] = ()
    """The rows of a grid or a shape. A cell that is not a part of it is empty."""


class Part(NamedTuple):
    title: str
    items: list[Item]


def in_words(id: str) -> str:
    words = id.replace("-", " ")
    return words[:1].upper() + words[1:]


class RuleSheet:
    def __init__(self, comparison: Comparison, printer: Printer) -> None:
        self._comparison, self._printer, self._rules = comparison, printer, printer.rules
        self._differences = list(comparison.differences())
        old_types = comparison.before.entries("card-types")
        self._known_fields = {id for _, node in old_types for id, _ in node.entries("fields")}

    def parts(self, new_cards: Sequence[Card]) -> list[Part]:
        titles = {section: title for title, sections in PARTS.items() for section in sections}
        items: dict[Message, list[Item]] = {title: [] for title in PARTS}
        for each in self._differences:
            section = each.path[0]
            is_only_cut_out = section == "cards" and each.status == "new"
            if section not in UNTOLD and not is_only_cut_out:
                item = self._item(each)
                if item.lines or item.diagram or item.status == "removed":
                    items[titles.get(section, Message("sheet-rules"))].append(item)
        items[Message("sheet-pieces")] += self._added_to_old_decks(new_cards)
        return [Part(render(title), found) for title, found in items.items() if found]

    def _item(self, difference: Difference) -> Item:
        section, id = difference.path
        item = Item(self._name(difference), difference.status, [])
        if difference.status == "removed":
            return item._replace(lines=list(self._told(difference)))
        if section == "settings":
            return item._replace(lines=[self._setting(difference)])
        if section in ("tokens", "markers"):
            others = self._told(difference, but=("count", "home", "traits"))
            lines = [*self._count(difference), *others, *self._traits(difference)]
            return item._replace(lines=lines, kind=id)
        if section == "places":
            lines = list(self._place(difference))
            return item._replace(lines=lines, diagram=self._grid(difference))
        if section == "cards":
            return item._replace(lines=[Line(say("sheet-card-replaced"))])
        if section == "card-types":
            return item._replace(lines=list(self._card_fields(difference)))
        if section == "actions" and "optional" in difference.fields:
            lines = list(self._told(difference, but=["optional"]))
            is_optional = self._rules.moves[id].optional
            note = say("sheet-optional") if is_optional else say("sheet-not-optional")
            return item._replace(lines=[*lines, Line(note)])
        diagram = self._shape(id) if section == "shapes" else ()
        return item._replace(lines=list(self._told(difference)), diagram=diagram)

    def _card_fields(self, difference: Difference) -> Iterator[Line]:
        """A field that other cards have is known already."""
        if difference.is_reworded:
            yield Line(localized(difference.text))
        for field in difference.inner:
            id = field.path[-1]
            if field.is_reworded and id not in self._known_fields:
                name = in_words(self._printer.things.word("fields", id))
                yield Line(say("labelled", label=name, text=localized(field.text)))

    def _traits(self, difference: Difference) -> Iterator[Line]:
        old = difference.old.field("traits", []) if difference.old else []
        new = difference.node.field("traits", [])
        for trait in (*new, *old):
            if (trait in old) != (trait in new):
                node = self._comparison.after.root.at(("traits", trait, "text"))
                text = localized(node.value) if node else in_words(trait)
                yield Line(text, "" if trait in new else "gone")

    def _name(self, difference: Difference) -> str:
        (section, id), names = difference.path, self._printer.things
        if section in ("actions", "questions") and id in self._rules.moves:
            return in_words(names.move(id).name)
        if name := names.given("tokens" if section == "markers" else section, id):
            return in_words(name.many if section == "counters" else name.one)
        return in_words(id) if section in THINGS or not difference.text else ""

    def _told(
        self, difference: Difference, *, but: Sequence[str] = (), is_explained: bool = False
    ) -> Iterator[Line]:
        """The texts that are new or gone. A change that no text tells is shown as it is written."""
        text = " ".join(localized(difference.text).split())
        if difference.status == "removed":
            if text or len(difference.path) > 2:
                yield Line(text or in_words(difference.path[-1]), "gone")
            return
        is_explained |= difference.is_reworded
        fields = [] if is_explained else [key for key in difference.fields if key not in but]
        inner = [
            line
            for each in difference.inner
            for line in self._told(each, is_explained=is_explained)
        ]
        if difference.is_reworded or (text and (fields or (inner and len(difference.path) == 2))):
            yield Line(text, "" if difference.is_reworded else "context")
        if not isinstance(difference.node.value, dict) and not is_explained:
            yield self._further_source(difference)
        yield from (_formula(difference, key) for key in fields)
        yield from inner

    def _further_source(self, difference: Difference) -> Line:
        source = str(difference.node.value)
        if source in self._rules.places:
            return Line(say("sheet-also-from", place=self._printer.place(source)))
        return Line(say("sheet-also-from", place=source), "formula")

    def _setting(self, difference: Difference) -> Line:
        new = self._printer.setting(self._rules.settings[difference.path[-1]])
        if difference.old is None:
            return Line(new)
        old = difference.old.plain()
        before = self._printer.setting(tuple(old) if isinstance(old, list) else old)
        return Line(say("sheet-instead-of", new=new, old=before))

    def _count(self, difference: Difference) -> Iterator[Line]:
        kind = self._rules.kinds[difference.path[-1]]
        by_players = self._rules.amounts_by_players.get((kind.id,), {})
        for players, count in by_players.items() if "count" in difference.fields else ():
            yield Line(say("sheet-count-for-players", number=count, count=players))
        if "count" in difference.fields and not by_players:
            amount = self._printer.amount(kind.count, Measure("kind", kind.id))
            old = difference.old and _written(difference.old.field("count"))
            yield Line(say("sheet-instead-of", new=amount, old=old) if old else amount)

    def _place(self, difference: Difference) -> Iterator[Line]:
        place, changed = self._rules.places[difference.path[-1]], set(difference.fields)
        is_new = difference.status == "new"
        told = ("kind", "columns", "rows", "fill-order", "shows", "seen-by", "remembered")
        yield from self._told(difference, but=told, is_explained=is_new)
        if changed & {"columns", "rows"}:
            yield Line(say("sheet-grid", columns=place.columns, rows=place.rows))
        if place.kind == "grid" and "fill-order" in changed:
            yield Line(say("sheet-fill-order"))
        if is_new and place.kind == "deck":
            count = sum(
                self._rules.deck_of(card) == place.id for card in self._rules.cards.values()
            )
            yield Line(say("sheet-deck", count=count))
        for deck, count in place.shows if "shows" in changed else ():
            yield Line(say("sheet-row-shows", count=count, deck=self._printer.place(deck)))
        if "seen-by" in changed:
            yield Line(render(SEEN_BY[place.seen_by]))
        if "remembered" in changed and difference.node.field("remembered"):
            yield Line(say("sheet-remembered"))

    def _added_to_old_decks(self, new_cards: Sequence[Card]) -> Iterator[Item]:
        added = {each.path for each in self._differences if each.status == "new"}
        cards = (card for card in new_cards if ("cards", card.original) in added)
        for deck, count in Counter(map(self._rules.deck_of, cards)).items():
            if deck and ("places", deck) not in added:
                name = in_words(self._printer.place(deck))
                yield Item(name, "changed", [Line(say("sheet-shuffle-in", count=count))])

    def _grid(self, difference: Difference) -> list[list[str]]:
        """Each cell has its number in the order of filling."""
        place = self._rules.places[difference.path[-1]]
        if not {"columns", "rows", "fill-order"} & set(difference.fields):
            return []
        order = {cell: str(number) for number, cell in enumerate(place.fill_order, 1)}
        return [
            [order.get(row * place.columns + column, "·") for column in range(place.columns)]
            for row in range(place.rows)
        ]

    def _shape(self, id: str) -> list[list[str]]:
        cells = self._rules.shapes[id]
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
        return [["●" if (column, row) in cells else "" for column in columns] for row in rows]


def _formula(difference: Difference, key: str) -> Line:
    old, new = (node.field(key) if node else None for node in (difference.old, difference.new))
    label = " ".join([*difference.path[3::2], key])
    if old is None or new is None:
        said = say("labelled", label=label, text=_written(old if new is None else new))
        return Line(said, "formula gone" if new is None else "formula")
    change = say("sheet-instead-of", new=_written(new), old=_written(old))
    return Line(say("labelled", label=label, text=change), "formula")


def _written(value: Any) -> str:
    """As a pack would write it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_written(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_written, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)
