"""Plays the paired games.

A scout game shows when players come by the cards of a deck. It is forked at such a moment. In each
branch one card of the deck is put within a player's reach, and they must buy it, paying in turns and
tokens as they would for any other. One branch has an ordinary card, and each of the rest a card
under test. The position, the order of the decks and the seeds are otherwise the same.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple

from duel_dsl.analysis.balance.subjects import Deck
from duel_dsl.analysis.simulation.games import Plan, play_out, seated, without_collecting_cycles
from duel_dsl.bots.scale import Errand
from duel_dsl.bots.search import QUICK, choose
from duel_dsl.bots.study import knowledge_of
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game, nth_seed
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Ruleset

MOST_ROUNDS = 150
"""A game that lasts longer counts as a draw."""
ROUNDS_TO_SAVE_UP = 2
LATEST_FORK = 0.6
"""As a share of the scout game's length. Later, there is no time to buy a card and use it."""
WHOLE = 12
"""A win, in parts that any number of winners can share, so that sums are whole numbers."""


@dataclass
class Results:
    """Counts, which add up alike in any order. Outcomes are in parts of `WHOLE`."""

    games: int = 0
    differences: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By card under test, and by its owner's outcome less that with the ordinary card."""
    gained: Counter[str] = field(default_factory=Counter)
    """By card under test, the pairs in which its player did come by it."""
    ordinary: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By deck, and by the outcome with an ordinary card."""
    ordinary_gained: Counter[str] = field(default_factory=Counter)
    faults: Counter[Diagnostic] = field(default_factory=Counter)

    def add(self, other: Results) -> None:
        self.games += other.games
        for name, counter in vars(self).items():
            if isinstance(counter, Counter):
                counter.update(getattr(other, name))


class _Fork(NamedTuple):
    game: Game
    player: int
    slot: str | None
    """The card whose place is taken, or None for a deck whose cards are not bought but given."""
    seed: int


@without_collecting_cycles()
def play_trials(
    rules: Ruleset, decks: Sequence[Deck], forks: int, seed: int, number: int
) -> Results:
    """One scout game, and that many forks of it for each deck."""
    results, chance = Results(games=1), Random(nth_seed(seed, number))
    scout = _Scout(Game.new(rules, chance.getrandbits(64)), chance)
    if scout.fault:
        results.faults[scout.fault] += 1
    for deck in decks:
        # A deck's own generator keeps its forks the same when another deck's cards are settled.
        own = Random(f"{seed} {number} {deck.id}")
        for fork in scout.forks(deck, forks, own):
            _compare(fork, deck, own, results)
    return results


def _compare(fork: _Fork, deck: Deck, chance: Random, results: Results) -> None:
    ordinary = [card for card in deck.ordinary if _is_free(fork.game, card)]
    yardstick = chance.choice(ordinary) if ordinary else None
    tested = [card for card in deck.tested if _is_free(fork.game, card)]
    if not (yardstick and tested and (control := _branch(fork, yardstick, results))):
        return
    results.ordinary[deck.id, control[0]] += 1
    results.ordinary_gained[deck.id] += control[1]
    for card in tested:
        if branch := _branch(fork, card, results):
            results.differences[card, branch[0] - control[0]] += 1
            results.gained[card] += branch[1]


def _is_free(game: Game, card: str) -> bool:
    """Whether it still lies in a deck or on show, and is nobody's."""
    if (spot := game.spot_of(card)) is None or spot.player is not None:
        return False
    place = game.rules.places[spot.id]
    return not place.active and bool(place.holds or place.shows)


def _branch(fork: _Fork, card: str, results: Results) -> tuple[int, bool] | None:
    """The outcome for the fork's player, and whether they came by the card. None after a fault."""
    game, errand = fork.game.copy(), None
    results.games += 1
    try:
        if fork.slot:
            game.swap_cards(card, fork.slot)
            errand = Errand(fork.player, list(game.cards).index(card))
        else:
            game.grant(fork.player, card)
        fault = _play(game, Random(fork.seed), errand, MOST_ROUNDS * len(game.rules.seats))
    except LimitError as error:
        fault = error.diagnostic
    if fault:
        results.faults[fault] += 1
        return None
    winners = (game.result.winners if game.result else ()) or game.rules.seats
    # Alone at the table, a game that is not won is lost.
    is_lost = fork.player not in winners or (
        len(game.rules.seats) == 1 and winners is game.rules.seats
    )
    return 0 if is_lost else WHOLE // len(winners), (fork.player, card) in game.log().gains


def _play(game: Game, chance: Random, errand: Errand | None, last_turn: int) -> Diagnostic | None:
    bot = partial(choose, knowledge=knowledge_of(game.rules), effort=QUICK, errand=errand)
    return play_out(game, Plan(seated(bot, bot), max_turns=last_turn), chance)[1]


class _Scout:
    """A whole game, kept turn by turn."""

    def __init__(self, game: Game, chance: Random) -> None:
        self._starts: list[Game] = []
        """The start of each turn that begins with an action."""
        self._gains: list[tuple[int, int, str]] = []
        """Each is an index into the starts, a player, and the card that they gained then."""
        self.fault: Diagnostic | None = None
        last_turn = MOST_ROUNDS * len(game.rules.seats)
        game.stop_at_restart()
        while game.player is not None and game.turns <= last_turn and not self.fault:
            if not game.asking:
                self._starts.append(game)
            game = game.copy()
            self.fault = _play(game, chance, None, game.turns)
            self._gains += [(len(self._starts) - 1, *gain) for gain in game.log().gains]

    def forks(self, deck: Deck, count: int, chance: Random) -> Iterator[_Fork]:
        if not self._starts:
            return
        first = self._starts[0]
        members = {id for id, card in first.cards.items() if first.rules.deck_of(card) == deck.id}
        is_sold = any(_on_sale(start, members) for start in self._starts)
        lead = ROUNDS_TO_SAVE_UP * len(first.rules.seats) if is_sold else 0
        latest = int(LATEST_FORK * len(self._starts))
        moments = [at - lead for at, _, card in self._gains if card in members]
        for _ in range(count):
            # A deck that the scouts ignore is tested all the same.
            moment = chance.choice(moments or range(latest + 1))
            if not 0 <= moment <= latest:
                late = moment > latest
                moment = (
                    max(0, latest - chance.randrange(4))
                    if late
                    else chance.randrange(latest // 8 + 1)
                )
            game = self._starts[moment]
            assert game.player is not None
            slots = _on_sale(game, members)
            if slots or not is_sold:
                slot = chance.choice(slots) if slots else None
                yield _Fork(game, game.player, slot, chance.getrandbits(64))


def _on_sale(game: Game, cards: set[str]) -> list[str]:
    """Those of these cards that the player who is to move could buy from a shared place."""
    assert game.player is not None
    ids = list(game.cards)
    wares = [ids[card] for row in game.probe().wares(game.player) for card in row if card >= 0]
    return [card for card in wares if card in cards and _is_free(game, card)]
