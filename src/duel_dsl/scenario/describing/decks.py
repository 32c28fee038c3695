"""Givens for the cards that no player holds: the rows on the table, and the decks that feed them."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import Place
from duel_dsl.scenario.printing import say_list
from duel_dsl.scenario.scene import Moment


def describe_decks(moment: Moment, *, exact: bool) -> Iterator[str]:
    rules = moment.game.rules
    shared = [place for place in rules.places.values() if not place.per_player]
    homes = {card.id: rules.deck_of(card) for card in rules.cards.values()}
    own = {
        deck.id: [card for card in homes if homes[card] == deck.id]
        for deck in shared
        if deck.kind == "deck"
    }
    taken_whole: set[str] = set()
    for row in (place for place in shared if place.kind == "row"):
        if exact or not _is_blank(moment, row, own):
            cards = moment.cards(Spot(row.id))
            yield f"{row.says} shows {say_list(cards)}" if cards else f"{row.says} is empty"
            taken_whole |= {
                deck for deck, count in row.shows if row.starts_full and len(own[deck]) <= count
            }
    for deck, cards in own.items():
        yield from _deck(
            moment,
            rules.places[deck],
            _unplaced(moment, cards),
            exact=exact,
            gone=deck in taken_whole,
        )


def _unplaced(moment: Moment, cards: list[str], apart_from: str = "") -> list[str]:
    """Those that lie in no row."""
    places = moment.game.rules.places
    rows = (
        held
        for spot, held in moment.snapshot.cards.items()
        if places[spot.id].kind == "row" and spot.id != apart_from
    )
    placed = {card for held in rows for card in held}
    return [card for card in cards if card not in placed]


def _is_blank(moment: Moment, row: Place, own: dict[str, list[str]]) -> bool:
    """Whether a scenario that said nothing of this row, or of its decks, would find them so."""
    dealt: list[str] = []
    for deck, count in row.shows if row.starts_full else ():
        left = _unplaced(moment, own[deck], apart_from=row.id)
        if moment.cards(Spot(deck)) != left[count:]:
            return False
        dealt += left[:count]
    return sorted(moment.cards(Spot(row.id))) == sorted(dealt)


def _deck(
    moment: Moment, deck: Place, unplaced: list[str], *, exact: bool, gone: bool
) -> Iterator[str]:
    """A deck is `gone` if a given for its row leaves the rest of its cards out of play."""
    cards = moment.cards(Spot(deck.id))
    if not exact and cards == ([] if gone else unplaced):
        return
    if not cards:
        yield f"{deck.says} is empty"
    elif exact or not set(unplaced) <= set(cards):
        yield f"{deck.says} has only {say_list(cards)}"
    else:
        yield f"{deck.says} starts with {say_list(_out_of_order(cards, unplaced) or cards[:1])}"


def _out_of_order(cards: list[str], usual: list[str]) -> list[str]:
    """The fewest top cards under which the others lie in their usual order."""
    rank = {card: index for index, card in enumerate(usual)}
    depth, below = len(cards), len(usual)
    while depth and rank.get(cards[depth - 1], below) < below:
        depth -= 1
        below = rank[cards[depth]]
    return cards[:depth]
