"""Sets up a game in the position that the givens claim. Whatever they leave unsaid is blank."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Snapshot, Spot
from duel_dsl.ir.ruleset import Card, Place, Quantity, Ruleset, per_ruleset
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, Measure
from duel_dsl.language.reader import reader_for
from duel_dsl.language.steps import Step
from duel_dsl.scenario.given.claims import Claim, Claims, place_of
from duel_dsl.scenario.given.custom_cards import make_card
from duel_dsl.scenario.position import STAND_IN, LivePosition
from duel_dsl.scenario.script import Given, Script


def arrange(script: Script, *, seed: int = 0, traced: bool = False) -> Game:
    """The game that a script starts from. `seed` serves if it gives none. Raises ScenarioError."""
    claims = Claims(script)
    seed = claims.option(facts.Seed, seed)
    settings = {id: claim.value for id, claim in claims.settings.items()}
    if claims.option(facts.NewGame, False):
        return Game.new(claims.rules, seed, starter=0, settings=settings, traced=traced)
    arranger = _Arranger(claims, list(script.custom_cards.values()), settings)
    game = Game.arranged(
        claims.rules,
        arranger.snapshot,
        seed,
        settings=settings,
        extra_cards=arranger.extras,
        traced=traced,
    )
    for (player, measure), claim in claims.totals.items():
        if (found := LivePosition(game).quantity(player, measure)) != claim.value:
            raise claim.error(Diagnostic("totals-disagree", found=found))
    for (card, player), claim in claims.seen.items():
        if game.sees(player, card) != claim.value:
            code = "card-is-hidden" if claim.value else "card-is-seen"
            raise claim.error(Diagnostic(code, card=card, name=claims.printer.names[player]))
    game.take_trace()
    return game


class _Arranger:
    def __init__(self, claims: Claims, extras: list[Card], settings: dict[str, Any]) -> None:
        self.claims = claims
        self.rules = claims.rules
        self.extras = extras
        self.settings = settings
        self.snapshot = Snapshot(
            starter=claims.option(facts.Started, 0), turn=claims.option(facts.ToPlay, 0)
        )
        self.snapshot.turn_number = claims.option(facts.TurnIs, 1)
        self.snapshot.known = frozenset(pair for pair, claim in claims.seen.items() if claim.value)
        self._placed: dict[str, Claim] = {}
        self._lay_tokens()
        self._lay_named_cards()
        self._lay_other_cards()
        self._write_numbers()
        self._add_stand_ins()

    def _lay_tokens(self) -> None:
        piles, grids = self.snapshot.tokens, self.snapshot.cells
        left = {kind.id: kind.count for kind in self.rules.kinds.values()}
        for (spot, kind), claim in self.claims.tokens.items():
            if claim.value:
                self._check_pile(spot, kind, claim)
                piles.setdefault(spot, {})[kind] = claim.value
                left[kind] -= claim.value
        for (id, cell), claim in self.claims.cells.items():
            if claim.value:
                numbers = self.rules.places[id].cell_numbers
                if id not in grids:
                    grids[id] = [None] * len(numbers)
                grids[id][numbers[cell]] = claim.value
                left[claim.value] -= 1
        for kind, count in left.items():
            home = Spot(self.rules.kinds[kind].home)
            if count < 0:
                box = self.rules.kinds[kind].count
                tokens = self.claims.printer.amount(box, Measure("kind", kind))
                raise self._blame_for_excess(kind).error(
                    Diagnostic("too-many-tokens", tokens=tokens, needed=box - count)
                )
            if count and (home, kind) not in self.claims.tokens:
                piles.setdefault(home, {})[kind] = count

    def _check_pile(self, spot: Spot, kind: str, claim: Claim) -> None:
        """A pile that is home only to tokens takes no marker, and the other way round."""
        sorts = {other.marker for other in self.rules.kinds.values() if other.home == spot.id}
        if sorts and self.rules.kinds[kind].marker not in sorts:
            raise claim.error(
                Diagnostic(
                    "wrong-pile",
                    pile=self.claims.printer.place(spot.id),
                    kind=self.claims.printer.kind(kind),
                )
            )

    def _blame_for_excess(self, kind: str) -> Claim:
        needs = [
            (claim, claim.value)
            for (_, other), claim in self.claims.tokens.items()
            if other == kind
        ]
        needs += [(claim, 1) for claim in self.claims.cells.values() if claim.value == kind]
        left = self.rules.kinds[kind].count
        for claim, count in sorted(needs, key=lambda need: _order(need[0])):
            left -= count
            if left < 0:
                return claim
        raise AssertionError(kind)

    def _lay_named_cards(self) -> None:
        named = [(spot, card, claim) for (spot, card), claim in self.claims.held.items()]
        for spot, claim in self.claims.decks.items():
            named += [(spot, card.id, claim._replace(span=card.span)) for card in claim.value.cards]
        if not named:
            return
        dealt: dict[tuple[Spot, str | None], int] = {}
        for spot, card, claim in sorted(named, key=lambda entry: _order(entry[2])):
            if (other := self._placed.setdefault(card, claim)) is not claim:
                raise claim.error(
                    Diagnostic(
                        "card-in-two-places", card=card, other=place_of(claim.given, other.given)
                    )
                )
            deck = _deck_by_card(self.rules).get(card) or self.rules.deck_of(
                self.claims.cards[card]
            )
            dealt[spot, deck] = dealt.get((spot, deck), 0) + 1
            self._check_room(self.rules.places[spot.id], card, deck, dealt[spot, deck], claim)
            self.snapshot.cards.setdefault(spot, []).append(card)

    def _check_room(
        self, place: Place, card: str, deck: str | None, count: int, claim: Claim
    ) -> None:
        if place.kind == "row" and not place.shows:
            return
        room = dict(place.shows) if place.kind == "row" else {place.id: count}
        source = self.claims.printer.place(deck) if deck else Message("no-deck")
        if deck not in room:
            raise claim.error(
                Diagnostic(
                    "wrong-place-for-card",
                    card=card,
                    deck=source,
                    place=self.claims.printer.place(place.id),
                )
            )
        if count > room[deck]:
            raise claim.error(
                Diagnostic(
                    "row-is-full",
                    row=self.claims.printer.place(place.id),
                    count=room[deck],
                    deck=source,
                )
            )

    def _lay_other_cards(self) -> None:
        cards = self.snapshot.cards
        left = {
            deck: [card for card in own if card not in self._placed]
            for deck, own in cards_by_deck(self.rules).items()
        }
        for row in self.rules.places.values():
            for owner in self.rules.seats.owners(row.per_player) if row.starts_full else ():
                self._deal(row, Spot(row.id, owner), left)
        for deck, others in left.items():
            claim = self.claims.decks.get(Spot(deck))
            if claim is None or claim.value.extent != "whole":
                cards[Spot(deck)] = cards.get(Spot(deck), []) + others

    def _deal(self, row: Place, spot: Spot, left: dict[str, list[str]]) -> None:
        given = spot in self.claims.rows or any(at == spot for at, _ in self.claims.held)
        for deck, count in row.shows:
            if not given:
                self.snapshot.cards.setdefault(spot, []).extend(left[deck][:count])
                del left[deck][:count]
            elif (
                len(cards_by_deck(self.rules)[deck]) <= count
                and Spot(deck) not in self.claims.decks
            ):
                # The row takes this whole deck, so the game has no such deck for the others to stay in.
                left[deck].clear()

    def _write_numbers(self) -> None:
        self.snapshot.counters = {spot: claim.value for spot, claim in self.claims.counters.items()}
        for (card, field), claim in self.claims.fields.items():
            if claim.value != self.rules.printed(self.claims.cards[card], field):
                self.snapshot.fields[card, field] = claim.value

    def _add_stand_ins(self) -> None:
        # Shares go first, since a total includes them.
        for (player, measure), claim in sorted(
            self.claims.totals.items(), key=lambda item: item[0][1].part is None
        ):
            quantity = self.rules.quantities[measure.id]
            assert quantity.stand_in
            missing = claim.value - self._total(player, quantity, measure)
            if missing <= 0:
                continue
            each = quantity.stand_in.each or missing
            if len(self.extras) + missing // each > limits.CARDS.most:
                raise claim.error(Diagnostic("too-many-stand-ins", limit=limits.CARDS))
            if not (rows := self._rows_in_play()):
                raise claim.error(Diagnostic("no-active-row"))
            row = self.snapshot.cards.setdefault(Spot(rows[0], player), [])
            for rest in range(missing, 0, -each):
                fields = {quantity.sums: min(each, rest)} | (
                    {quantity.by: measure.part} if quantity.by else {}
                )
                self.extras.append(
                    Card(f"{STAND_IN}{len(self.extras) + 1}", quantity.stand_in.type, fields)
                )
                row.append(self.extras[-1].id)

    def _total(self, player: int, quantity: Quantity, measure: Measure) -> int:
        """What the cards laid so far add up to. Asking a game is slower, and only modifiers make it differ."""
        if quantity.modifiers:
            game = Game.arranged(
                self.rules, self.snapshot, settings=self.settings, extra_cards=self.extras
            )
            return LivePosition(game).quantity(player, measure)
        extras = {card.id: card for card in self.extras}
        ids = [
            id
            for spot, row in self.snapshot.cards.items()
            if self.rules.places[spot.id].active and spot.player in (player, None)
            for id in row
        ]
        cards = [extras.get(id) or self.rules.cards[id] for id in ids]
        counted = [
            card
            for card in cards
            if not quantity.by or self._field(card, quantity.by) == measure.part
        ]
        return sum(self._field(card, quantity.sums) for card in counted)

    def _field(self, card: Card, field: str) -> Any:
        return self.snapshot.fields.get((card.id, field), self.rules.printed(card, field))

    def _rows_in_play(self) -> list[str]:
        return [
            place.id for place in self.rules.places.values() if place.active and place.per_player
        ]


def _order(claim: Claim) -> tuple[int, int]:
    return claim.given.layer, claim.given.step.line


@per_ruleset
def _deck_by_card(rules: Ruleset) -> dict[str, str | None]:
    return {card.id: rules.deck_of(card) for card in rules.cards.values()}


@per_ruleset
def cards_by_deck(rules: Ruleset) -> dict[str, list[str]]:
    """The cards that belong to each deck, in the pack's order."""
    decks = [place.id for place in rules.places.values() if place.kind == "deck"]
    return {
        deck: [card for card, home in _deck_by_card(rules).items() if home == deck]
        for deck in decks
    }


def script_of(rules: Ruleset, givens: Sequence[Fact]) -> Script:
    """A script of givens that were never text. Raises SentenceError."""
    custom = {
        fact.name: make_card(rules, fact) for fact in givens if isinstance(fact, facts.CustomCard)
    }
    reader = reader_for(rules, cards=tuple(custom))
    return Script(reader, [Given(Step("given", ""), fact, 0) for fact in givens], custom, [], [])
