"""A position → a drawing for the terminal. All that is drawn comes from the pack."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import HAND, Place
from duel_dsl.report.text import Palette, counted
from duel_dsl.scenario.describing.amounts import say_amount, say_amounts, say_counters, totals_of
from duel_dsl.scenario.facts import Measure
from duel_dsl.scenario.grids import EMPTY
from duel_dsl.scenario.layout import GAP, INDENT, padded, width
from duel_dsl.scenario.printing import say_list, say_standing, say_tokens
from duel_dsl.scenario.scene import Moment, quantity_of

TINT = re.compile(r"#[0-9a-fA-F]{6}")


def draw_position(game: Game, names: Sequence[str], palette: Palette) -> Iterator[str]:
    """Hidden cards that players hold are shown too: this is the referee's view."""
    moment = Moment(game)
    for place in game.rules.places.values():
        if place.kind == "grid":
            yield from _grid(moment, place, palette)
    sections = [
        *_shared(moment),
        *(_player(moment, player, name) for player, name in enumerate(names)),
    ]
    margin = max(width(label) for label, _ in sections)
    for label, lines in sections:
        for index, line in enumerate(lines):
            yield (
                palette.paint("bold", padded("" if index else label, margin))
                + GAP
                + palette.paint("", line)
            )
    yield palette.paint("", f"Now {say_standing(game, names)}.")


def _grid(moment: Moment, grid: Place, palette: Palette) -> Iterator[str]:
    kinds, cells = moment.game.rules.kinds, moment.cells(grid.id)
    size = max((width(kind.id) for kind in moment.game.rules.tokens), default=1)
    no_chip = _chip("", palette)

    def cell(kind: str | None) -> str:
        return _chip(kinds[kind].tint if kind else "", palette) + padded(kind or EMPTY, size)

    letters = GAP.join(no_chip + padded(name[0], size) for name in grid.cell_names[: grid.columns])
    yield palette.paint("bold", grid.says)
    yield palette.paint("dim", f"{INDENT}  {GAP}{letters}".rstrip())
    for number, start in enumerate(range(0, len(cells), grid.columns), 1):
        row = GAP.join(map(cell, cells[start : start + grid.columns]))
        yield f"{INDENT}{palette.paint('dim', f'{number:>2}')}{GAP}{row}".rstrip()


def _chip(tint: str, palette: Palette) -> str:
    """A dot of the token's colour, beside its name: tinting the name would hide it on some backgrounds."""
    if not palette.coloured:
        return ""
    if not TINT.fullmatch(tint):
        return "  "
    red, green, blue = bytes.fromhex(tint[1:])
    return f"\x1b[38;2;{red};{green};{blue}m●\x1b[0m "


def _shared(moment: Moment) -> Iterator[tuple[str, list[str]]]:
    places = [place for place in moment.game.rules.places.values() if not place.per_player]
    for row in (place for place in places if place.kind == "row"):
        yield row.says, _faces(moment, moment.cards(Spot(row.id))) or ["empty"]
    sizes = {deck.says: len(moment.cards(Spot(deck.id))) for deck in places if deck.kind == "deck"}
    if stocked := [f"{counted(size, 'card')} in {deck}" for deck, size in sizes.items() if size]:
        yield "decks", [say_list(stocked)]
    for pile in (place for place in places if place.kind == "pile"):
        yield pile.says, [_holdings(moment, Spot(pile.id)) or "empty"]
    if counters := say_counters(moment, None):
        yield "game", [counters]


def _player(moment: Moment, player: int, name: str) -> tuple[str, list[str]]:
    game = moment.game
    totals = {
        total: number
        for total in totals_of(game.rules)
        if (number := quantity_of(game, player, total))
    }
    lines = [
        _holdings(moment, Spot(HAND, player)) or "no tokens",
        say_amounts(game.rules, totals) if totals else "",
        say_counters(moment, player),
    ]
    for spot in moment.snapshot.cards:
        if spot.player == player and (cards := moment.cards(spot)):
            lines += [
                f"{game.rules.places[spot.id].says}:",
                *(INDENT + face for face in _faces(moment, cards)),
            ]
    return name, [line for line in lines if line]


def _holdings(moment: Moment, spot: Spot) -> str:
    held = {Measure("kind", kind): count for kind, count in moment.tokens(spot).items()}
    return say_amounts(moment.game.rules, held) if held else ""


def _faces(moment: Moment, cards: Sequence[str]) -> list[str]:
    rules, longest = moment.game.rules, max(map(width, cards), default=0)
    decks = list(rules.places)
    in_order = sorted(
        cards, key=lambda card: decks.index(rules.deck_of(moment.game.cards[card]) or HAND)
    )
    return [f"{padded(card, longest)}{GAP}{_face(moment, card)}".rstrip() for card in in_order]


def _face(moment: Moment, id: str) -> str:
    """The fields that say only which deck a card is from are left out."""
    rules, card = moment.game.rules, moment.game.cards[id]
    features, prices = [], []
    of_its_deck = dict(rules.places[rules.deck_of(card) or HAND].holds)
    for field in rules.card_types[card.type].fields:
        value = moment.field(id, field)
        if value and field not in of_its_deck:
            if isinstance(value, dict):
                prices.append(f"{field} {say_tokens(value)}")
            else:
                features.append(
                    value
                    if isinstance(value, str)
                    else say_amount(rules, value, Measure("field", field))
                )
    return "; ".join(filter(None, [", ".join([*features, *card.abilities]), *prices]))
