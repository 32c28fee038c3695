"""A position as its viewers see it, laid out for `scripts/scene.js` to draw.

Tokens and cards are numbers in a pool of the report's looks. A pool serves one answer only, so the
page never holds the face of a card that it may not show.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Spot
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import HAND, Victory
from duel_dsl.ir.secrets import reads_secret
from duel_dsl.language.facts import Measure
from duel_dsl.language.printer import Printer
from duel_dsl.messages import localized
from duel_dsl.report.html.looks import Pieces
from duel_dsl.scenario.position import LivePosition
from duel_dsl.view.position_view import PlaceView, PositionView
from duel_dsl.web import things

Json = dict[str, Any]
SEVERAL = 2
"""A count that takes the plural in any language."""


class ScenePainter:
    def __init__(
        self, game: Game, viewers: tuple[int, ...] | None, pieces: Pieces, printer: Printer
    ) -> None:
        self._game, self._rules, self._viewers = game, game.rules, viewers
        self._view = PositionView(LivePosition(game), viewers)
        self._pieces, self._printer = pieces, printer
        self._decks = [place.id for place in self._rules.places.values() if place.kind == "deck"]

    def scene(self) -> Json:
        view = self._view
        rows = list(view.places_of(None, "row"))
        beside_a_row = {deck for row in rows for deck, _ in row.place.shows}
        decks = [each for each in view.places_of(None, "deck") if each.place.id not in beside_a_row]
        return {
            "grids": [self._grid(grid) for grid in view.places_of(None, "grid")],
            "rows": [self._row(row) for row in rows],
            "piles": [self._pile(pile) for pile in view.places_of(None, "pile")],
            "decks": [self._deck(deck) for deck in decks],
            "counters": self._counters(None),
            "seats": [self._seat(seat) for seat in self._rules.seats],
        }

    def box(self) -> list[Json]:
        """The cards that the table does not show: each deck's, then those that are out of play."""
        places = self._view.places.values()
        in_play = {card for place in places for card in place.cards}
        groups = [
            (self._printer.place(each.place.id), things.place(each.spot), each.seen_cards)
            for each in places
            if each.place.kind == "deck"
        ]
        groups.append(("", "", [card for card in self._rules.cards if card not in in_play]))
        return [
            {"label": label, "place": place, "cards": [self.card(card) for card in cards]}
            for label, place, cards in groups
            if cards
        ]

    def sees(self, card: str) -> bool:
        return any(card in place.cards for place in self._view.places.values())

    def card(self, id: str) -> Json:
        face = self._pieces.face(id, self._view, self._printer)
        return {"thing": things.thing("card", id), "face": face}

    def _back(self, deck: str | None) -> Json:
        return {
            "thing": things.thing("deck", deck),
            "label": self._printer.place(deck) if deck else "",
            "shade": self._decks.index(deck) if deck else 0,
        }

    def _cards(self, place: PlaceView) -> list[Json]:
        pairs = zip(place.cards, place.backs, strict=True)
        return [self.card(card) if card else self._back(back) for card, back in pairs]

    def _named(self, place: PlaceView) -> Json:
        return {"place": things.place(place.spot), "label": self._printer.place(place.place.id)}

    def _grid(self, grid: PlaceView) -> Json:
        cells = [
            {
                "thing": things.cell(grid.place.id, name),
                "name": name,
                "look": self._pieces.kinds[kind] if kind else None,
            }
            for name, kind in grid.cells.items()
        ]
        return self._named(grid) | {"columns": grid.place.columns, "cells": cells}

    def _deck(self, deck: PlaceView) -> Json:
        # The referee sees into every deck, and would then have no backs on the table at all.
        is_face_up = self._viewers is not None or deck.place.seen_by == "everyone"
        top = deck.cards[0] if deck.cards and is_face_up else None
        shown = {"count": len(deck.cards), "top": top and self.card(top)}
        return self._back(deck.place.id) | self._named(deck) | shown

    def _row(self, row: PlaceView) -> Json:
        """A row that is dealt to has a line for each deck, the last deck on top."""
        cards, lines = list(zip(self._cards(row), row.backs, strict=True)), []
        for deck, room in reversed(row.place.shows):
            own = [card for card, back in cards if back == deck]
            stock = self._deck(self._view.places[Spot(deck)])
            lines.append({"deck": stock, "room": room, "cards": own})
        dealt = dict(row.place.shows)
        others = [card for card, back in cards if back not in dealt]
        if others or not lines:
            lines.append({"deck": None, "room": 0, "cards": others})
        return self._named(row) | {"lines": lines, "active": row.place.active}

    def _pile(self, pile: PlaceView) -> Json:
        """With no grid, players point into a kind's home, so it keeps its spot there when it runs out."""
        at_home = [id for id, kind in self._rules.kinds.items() if Spot(kind.home) == pile.spot]
        kept = () if self._rules.grids or pile.unseen_tokens else at_home
        counts = self._counts(pile.tokens, kept)
        return self._named(pile) | {"counts": counts, "unseen": pile.unseen_tokens}

    def _counts(self, counts: Mapping[str, int], even_if_none: Container[str] = ()) -> list[Json]:
        return [
            {"thing": things.thing("kind", kind), "look": look, "count": counts.get(kind, 0)}
            for kind, look in self._pieces.kinds.items()
            if counts.get(kind) or kind in even_if_none
        ]

    def _counters(self, seat: int | None) -> list[Json]:
        return [
            {"id": id, "label": self._noun("counter", id), "value": value}
            for (id, owner), value in self._view.counters.items()
            if owner == seat
        ]

    def _seat(self, seat: int) -> Json:
        view, result = self._view, self._game.result
        hand = view.places[Spot(HAND, seat)]
        totals = {spot.id: total for spot, total in view.totals.items() if spot.player == seat}
        tokens = self._game.count_tokens(seat) if not hand.unseen_tokens else hand.unseen_tokens
        piles = [pile for pile in view.places_of(seat, "pile") if pile is not hand]
        return {
            "thing": things.thing("player", seat),
            "name": self._printer.names[seat],
            "to_move": self._game.player == seat,
            "has_won": result is not None and seat in result.winners,
            "scores": self._scores(seat, totals),
            "hand": self._pile(hand) | {"label": self._printer.amount(tokens, Measure("tokens"))},
            "shares": [
                {"label": self._noun("quantity", id), "counts": self._counts(total)}
                for id, total in totals.items()
                if not isinstance(total, int)
            ],
            "piles": [self._pile(pile) for pile in piles],
            "counters": self._counters(seat),
            "rows": [self._row(row) for row in view.places_of(seat, "row")],
        }

    def _scores(self, seat: int, totals: Mapping[str, object]) -> list[Json]:
        """A player's plain totals, and their way to each victory. One of the same id is both."""
        scores = {
            id: {
                "label": self._noun("quantity", id),
                "value": total,
                "emblem": self._pieces.emblems.get(self._rules.quantities[id].sums),
            }
            for id, total in totals.items()
            if isinstance(total, int)
        }
        for victory, score, target in self._progress(seat):
            label = self._printer.things.word("victories", victory.id)
            scores.setdefault(victory.id, {"label": label, "emblem": None}).update(
                value=score, target=target, text=localized(self._rules.sites[victory.site].text)
            )
        return list(scores.values())

    def _progress(self, seat: int) -> Iterator[tuple[Victory, int, int]]:
        scored = [each for each in self._rules.victories.values() if each.score and each.target]
        try:
            progress = self._game.progress(seat)
        except LimitError:
            # No move asked for this, so a limit that it passes must not stop the game.
            return
        for victory, (score, target) in zip(scored, progress, strict=True):
            owner = victory.player if self._viewers == (seat,) else None
            parts = [each for each in (victory.score, victory.target) if each]
            if self._viewers is None or not any(
                reads_secret(self._rules, part, owner) for part in parts
            ):
                yield victory, score, target

    def _noun(self, sort: Any, id: str) -> str:
        return self._printer.noun(Measure(sort, id), SEVERAL)
