"""Turns pointing into moves. It knows only the choices that the moves declare.

Each legal move is a handful of things to point at. Those pointed at so far leave some moves open,
and whatever those moves still lack can be pointed at next.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Spot
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import HAND
from duel_dsl.web import things
from duel_dsl.web.things import Thing

FEW_ENOUGH = 4
"""So few ways to finish a move are offered at once, without more pointing."""
CARD_SORTS = ("card", "deck")


class Selection(NamedTuple):
    pointed: tuple[Thing, ...] = ()
    rule: str = ""
    """The move that the player has said they mean, if any."""


class Way(NamedTuple):
    """A legal move, with what spells it."""

    number: int
    move: Move
    things: tuple[Thing, ...]
    payment: tuple[Thing, ...]
    is_ordered: bool

    def fits(self, pointed: Sequence[Thing]) -> bool:
        """Tokens go toward the payment once all the rest has been pointed at."""
        if self.is_ordered and [each for each in pointed if each in self.things] != list(
            self.things[: sum(each in self.things for each in pointed)]
        ):
            return False
        if all(pointed.count(each) <= self.things.count(each) for each in pointed):
            return True
        return self.is_spelt_by(pointed) and not self._beyond(pointed) - Counter(self.payment)

    def is_spelt_by(self, pointed: Sequence[Thing]) -> bool:
        return all(pointed.count(each) >= self.things.count(each) for each in self.things)

    def lacks(self, pointed: Sequence[Thing]) -> list[Thing]:
        missing = list(Counter(self.things) - Counter(pointed))
        return missing[:1] if self.is_ordered else missing

    def unpaid(self, pointed: Sequence[Thing]) -> list[Thing]:
        return list(Counter(self.payment) - self._beyond(pointed))

    def _beyond(self, pointed: Sequence[Thing]) -> Counter[Thing]:
        return Counter(pointed) - Counter(self.things)


class Pointer:
    """The legal moves of one position, for the player who is to move."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.rules
        self.ways: list[Way] = []
        self.too_many: list[str] = []
        """The moves that have too many ways to list. They can still be typed."""
        for id in game.on_offer:
            try:
                moves = game.moves(Move(id, {}))
            except LimitError:
                self.too_many.append(id)
                continue
            for move in moves:
                self.ways.append(self._way(move))

    def open_ways(self, selection: Selection) -> list[Way]:
        pointed, rule = selection
        return [way for way in self.ways if rule in ("", way.move.rule) and way.fits(pointed)]

    def after(self, selection: Selection, pointed: Thing) -> Selection:
        """What a click does: it adds a thing, puts it back, or starts on another card.

        A selection that no move fits is kept, so that the player is told why. The next click
        starts afresh.
        """
        before = selection.pointed
        longer = selection._replace(pointed=(*before, pointed))
        if self.open_ways(longer):
            return longer
        if pointed in before:
            return selection._replace(pointed=tuple(each for each in before if each != pointed))
        alone = selection._replace(pointed=(pointed,))
        if things.parts(pointed)[0] in CARD_SORTS:
            rest = [each for each in before if things.parts(each)[0] not in CARD_SORTS]
            swapped = selection._replace(pointed=(*rest, pointed))
            return swapped if self.open_ways(swapped) else alone
        return longer if self.open_ways(selection) and self.patterns(longer) else alone

    def next_things(self, selection: Selection) -> list[Thing]:
        """What can be pointed at next. The tokens of a payment count if there is a choice of them."""
        pointed, found = selection.pointed, dict[Thing, None]()
        for ways in self._by_purpose(self.open_ways(selection)):
            found |= dict.fromkeys(ways[0].lacks(pointed))
            if pointed and ways[1:] and ways[0].is_spelt_by(pointed):
                found |= dict.fromkeys(each for way in ways for each in way.unpaid(pointed))
        return list(found)

    def places(self, selection: Selection) -> list[Spot]:
        """Where kinds and the backs of cards stand for the move that is being pointed at."""
        player, ways = self.game.player, self.open_ways(selection)
        assert player is not None
        meant = {way.move.rule for way in ways} or {selection.rule} & set(self.game.on_offer)
        places = [
            spot
            for id in self.game.on_offer
            if id in meant or not meant
            for spot in things.places_picked_from(self.rules, self.rules.moves[id], player)
        ]
        is_paying = any(way.payment and way.is_spelt_by(selection.pointed) for way in ways)
        return list(dict.fromkeys([*places, *[Spot(HAND, player)] * is_paying]))

    def affordable(self) -> list[Thing]:
        """What is pointed at for the moves that have a price, which the player can therefore pay."""
        paying = (way for way in self.ways if self.rules.moves[way.move.rule].pays)
        return list(dict.fromkeys(each for way in paying for each in way.things))

    def offers(self, selection: Selection) -> list[list[Way]]:
        """The moves to offer now, each with its payments. The likeliest come first in both."""
        pointed, offered = selection.pointed, []
        purposes = self._by_purpose(self.open_ways(selection))
        may_list = bool(pointed or selection.rule or self.game.asking)
        for id in self.game.on_offer:
            own = [ways for ways in purposes if ways[0].move.rule == id]
            spelt = [ways for ways in own if ways[0].is_spelt_by(pointed)]
            offered += spelt or (own if may_list and len(own) <= FEW_ENOUGH else [])
        offered.sort(
            key=lambda ways: (not ways[0].is_spelt_by(pointed), ways[0].things != pointed),
        )
        return list(map(self._preferred_first, offered))

    def patterns(self, selection: Selection) -> list[Move]:
        """The moves on offer in which everything pointed at has a place."""
        rules = [id for id in self.game.on_offer if selection.rule in ("", id)]
        found = (
            things.pattern_of(self.rules, self.rules.moves[id], selection.pointed) for id in rules
        )
        return [pattern for pattern in found if pattern]

    def refused(self, selection: Selection) -> Move | None:
        """The move that the player most likely meant and cannot make, if there is one."""
        if not (selection.pointed or selection.rule):
            return None
        possible = {way.move.rule for way in self.open_ways(selection)}
        closed = [
            each
            for each in self.patterns(selection)
            if each.rule not in possible and each.rule not in self.too_many
        ]
        if possible:
            # Whoever points at something with a price wants to know why they cannot pay it.
            return next((each for each in closed if self.rules.moves[each.rule].pays), None)
        earlier = selection._replace(pointed=selection.pointed[:-1])
        meant = {way.move.rule for way in self.open_ways(earlier)}
        return min(closed, key=lambda each: self._unlikeliness(each, meant), default=None)

    def _unlikeliness(self, pattern: Move, meant: set[str]) -> tuple[bool, int, bool]:
        rule = self.rules.moves[pattern.rule]
        unsaid = [each for each in rule.choices if each.id not in pattern.details]
        lacking = sum(not things.is_payment(each) for each in unsaid)
        return pattern.rule not in meant and not rule.pays, lacking, rule.optional

    def _way(self, move: Move) -> Way:
        spelling: list[Thing] = []
        payment: list[Thing] = []
        choices = self.rules.moves[move.rule].choices
        for choice in choices:
            picked = things.things_in(self.rules, choice.variable.type, move.details[choice.id])
            (payment if things.is_payment(choice) else spelling).extend(picked)
        picking = [choice for choice in choices if not things.is_payment(choice)]
        is_ordered = len(picking) == 1 and picking[0].definition.puts_in_order
        return Way(len(self.ways), move, tuple(spelling), tuple(payment), is_ordered)

    def _by_purpose(self, ways: Sequence[Way]) -> list[list[Way]]:
        """Together, the ways that differ only in their payment."""
        groups: dict[object, list[Way]] = {}
        for way in ways:
            choices = self.rules.moves[way.move.rule].choices
            picks = [way.move.details[each.id] for each in choices if not things.is_payment(each)]
            groups.setdefault((way.move.rule, repr(picks)), []).append(way)
        return list(groups.values())

    def _preferred_first(self, ways: list[Way]) -> list[Way]:
        best = self.game.preferred([way.move for way in ways])
        return sorted(ways, key=lambda way: (way.move not in best, len(way.payment)))
