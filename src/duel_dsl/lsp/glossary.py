"""The entries of some packs by id: where each is written, and what a hover says of it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from duel_dsl.ir.ruleset import Ruleset, Slot
from duel_dsl.language.facts import Measure
from duel_dsl.language.printer import Printer
from duel_dsl.lsp.markup import Markup
from duel_dsl.messages import localized, say
from duel_dsl.packs.layers.excerpts import Excerpt, every_entry
from duel_dsl.packs.tree import Node
from duel_dsl.text import shown_location

MOVES = ("actions", "questions")
REFUSALS = ("require", "refusals")
LOCAL = ("do", "else", "gained", "choose", "modify", "also", "setup", "words")
"""The entries of these maps are never named from elsewhere, or only share the id of what is."""
MOST_DESCRIBED = 4


class Glossary:
    def __init__(self, rules: Ruleset, root: Node) -> None:
        self.rules, self.root = rules, root
        self.entries: dict[str, list[Excerpt]] = {}
        for entry in every_entry(root):
            if entry.path[-2] not in LOCAL:
                self.entries.setdefault(entry.path[-1], []).append(entry)

    def find(self, id: str, maps: Collection[str] = ()) -> list[Excerpt]:
        """The entries with an id, in any map or in some. A copy of a card leads to its original."""
        id = self.rules.cards[id].original if id in self.rules.cards else id
        return [each for each in self.entries.get(id, ()) if not maps or each.path[-2] in maps]

    def describe(self, entries: Iterable[Excerpt], printer: Printer, markup: Markup) -> None:
        for entry in list(entries)[:MOST_DESCRIBED]:
            markup.heading(".".join(entry.path), shown_location(entry.node.location))
            markup.paragraph(self.summary(entry, printer))
            markup.bullets(self._details(entry, printer))

    def summary(self, entry: Excerpt, printer: Printer) -> str:
        """One line: a setting's value, what is printed on a card, or else the entry's text."""
        section, id = entry.path[-2:]
        if section == "settings":
            return printer.setting(self.rules.settings[id])
        if section == "cards":
            return "; ".join(self._printed_on(id, printer))
        return localized(entry.node.field("text", ""))

    def _printed_on(self, id: str, printer: Printer) -> Iterator[str]:
        card, names = self.rules.cards[id], printer.things
        yield names.word("card-types", card.type)
        for field, value in card.fields.items():
            if value and isinstance(value, int) and not self.rules.fields[field].required:
                yield printer.amount(value, Measure("field", field))
            elif value:
                said = (
                    printer.tokens(value)
                    if isinstance(value, dict)
                    else names.word("tokens", str(value))
                )
                yield say("labelled", label=names.word("fields", field), text=said)

    def _details(self, entry: Excerpt, printer: Printer) -> Iterator[str]:
        section, id = entry.path[-2:]
        if section == "cards":
            card = self.rules.cards[id]
            yield from filter(None, [localized(card.text)])
            for ability in card.abilities:
                text = localized(self.rules.sites[self.rules.abilities[ability].site].text)
                name = printer.things.word("abilities", ability)
                yield say("labelled", label=name, text=text) if text else name
        elif section in MOVES and id in self.rules.moves:
            says = printer.things.move(id).says
            yield " ".join(
                f"{{{part.choice}}}" if isinstance(part, Slot) else part for part in says
            )
        for name, rule in (*entry.node.entries("require"), *entry.node.entries("unless")):
            text = localized(rule.field("text", "")) or str(rule.field("that", ""))
            yield say("labelled", label=name, text=text)
