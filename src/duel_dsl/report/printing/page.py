"""Puts the rule sheet and the pieces to cut out into one page, which needs no other file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from jinja2 import Template

from duel_dsl.engine.values import Snapshot
from duel_dsl.ir.ruleset import Card
from duel_dsl.ir.seats import USUAL_COUNT
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.printer import Printer
from duel_dsl.messages import current_language, localized, say
from duel_dsl.packs.lookup import PackName
from duel_dsl.packs.pack import Pack
from duel_dsl.report.html.assets import digest, joined
from duel_dsl.report.html.looks import Pieces
from duel_dsl.report.html.pool import Pool
from duel_dsl.report.printing.differences import Comparison, Difference
from duel_dsl.report.printing.rule_sheet import RuleSheet, in_words
from duel_dsl.report.templating import templates_of
from duel_dsl.scenario.position import Position
from duel_dsl.text import printable
from duel_dsl.view.position_view import PositionView
from duel_dsl.workspace import Workspace

SHARED, OWN = "duel_dsl.report.html", "duel_dsl.report.printing"
MOST_OF_A_KIND = 42
"""A page of tokens. Whoever needs more of one kind prints that page again."""


def printable_page(names: Sequence[PackName], workspace: Workspace) -> str:
    """In the current language. Raises PackError."""
    rules, comparison = workspace.rules(names), Comparison(names, workspace)
    printer = Printer(rules, DIALECTS[current_language()])
    differences = list(comparison.differences())
    reprinted = {each.path[1] for each in differences if each.path[0] == "cards"}
    cards = [card for card in rules.cards.values() if card.original in reprinted]
    pieces = Pieces(printer, Pool())
    title = " + ".join(_title(pack, comparison) for pack in comparison.named)
    data = {
        "title": printable(title),
        "cards": list(_cards(cards, printer, pieces)),
        "tokens": [pieces.kinds[kind] for kind in _tokens(differences)],
        "pool": pieces.pool.values(),
    }
    seats = rules.seats.allowed
    return _template().render(
        language=current_language(),
        title=title,
        descriptions=[localized(pack.description) for pack in comparison.named],
        assumed=[_title(pack, comparison) for pack in comparison.assumed],
        players=say("players-allowed", numbers=seats) if seats != (USUAL_COUNT,) else "",
        parts=RuleSheet(comparison, printer).parts(cards),
        looks=pieces.kinds,
        data=data,
        style=joined(SHARED, "styles", ["theme", "pieces"]) + joined(OWN, "styles", ["print"]),
        script=joined(SHARED, "scripts", ["dom", "pieces"]) + joined(OWN, "scripts", ["cutouts"]),
    )


def _title(pack: Pack, comparison: Comparison) -> str:
    """Its first name in the reader's language, or else the words of its id."""
    aliases = (
        str(alias.value)
        for owner, language, node in comparison.after.wordings
        if owner is pack and language == current_language()
        for alias in node.items("pack-names")
    )
    name = next(aliases, "")
    return name[:1].upper() + name[1:] or in_words(pack.name.rpartition("/")[2])


def _cards(cards: Sequence[Card], printer: Printer, pieces: Pieces) -> Iterator[dict[str, Any]]:
    rules, names = printer.rules, printer.things
    # With nothing in play, every card shows what is printed on it.
    view = PositionView(Position(rules, rules.cards, Snapshot(), {}))
    decks = [place.id for place in rules.places.values() if place.kind == "deck"]
    for card in cards:
        deck = rules.deck_of(card)
        home = printer.place(deck) if deck else names.word("card-types", card.type)
        texts = [
            [
                in_words(names.word("abilities", id)),
                localized(rules.sites[rules.abilities[id].site].text),
            ]
            for id in card.abilities
        ]
        yield {
            "face": pieces.face(card.id, view, printer),
            "name": printable(in_words(card.original)),
            "deck": printable(in_words(home)),
            "colourless": any(
                rules.fields[each].type == "kind" for each in rules.card_types[card.type].fields
            ),
            "shade": decks.index(deck) if deck else len(decks),
            "abilities": [[printable(" ".join(part.split())) for part in each] for each in texts],
            "text": printable(" ".join(localized(card.text).split())),
        }


def _tokens(differences: Sequence[Difference]) -> Iterator[str]:
    """The kind of each token that the box underneath lacks."""
    for each in differences:
        if each.path[0] in ("tokens", "markers") and each.new:
            missing = _most(each.new.field("count")) - _most(each.old and each.old.field("count"))
            yield from [each.path[1]] * min(missing, MOST_OF_A_KIND)


def _most(count: Any) -> int:
    """A count may be given for each number of players."""
    return int(max(count.values()) if isinstance(count, dict) else count or 0)


def _template() -> Template:
    environment = templates_of(OWN)
    environment.filters["digest"] = digest
    environment.globals["say"] = say
    return environment.get_template("sheet.html")
