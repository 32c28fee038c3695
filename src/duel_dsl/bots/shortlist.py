"""Picks the few moves that are worth trying, out of hundreds, without playing them.

Most moves differ only in which tokens they take or give up. Those are ranked by the hand that they
would leave. This is a guess that only orders moves: the search plays each to see what it does.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import compress, islice, product
from operator import add, mul, sub
from typing import Any

from duel_dsl.bots.judge import Judge
from duel_dsl.bots.market import Market
from duel_dsl.engine.game import Game
from duel_dsl.engine.probe import Counts, Probe
from duel_dsl.engine.values import MoveCode
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.ruleset import Choice

PICKS_RANKED = 400
UNRANKED = 4
"""How many times more picks are tried where nothing tells which are best."""
SPARE_HANDFULS = 4
"""How many more handfuls than are wanted pass the first cut."""
BITS = 12
"""A handful of tokens is one number, with so many bits for each kind."""


class Shortlist:
    def __init__(self, game: Game, judge: Judge) -> None:
        self._judge, self._rules = judge, list(game.rules.moves.values())
        kinds = len(game.rules.kinds)
        # The last entry is for an empty cell.
        self._units = [1 << BITS * kind for kind in range(kinds)] + [0]
        self._handfuls: dict[int, Counts] = {}
        self._directions: dict[tuple[int, int], int] = {}

    def moves(self, game: Game, width: int) -> list[MoveCode]:
        """About `width` moves of each rule and each purchase, and at least one if any is legal."""
        batches = game.legal_moves().batches()
        moves: list[MoveCode] = []
        for rule, options in batches:
            kept = [self._best(game, rule, options, at, width) for at in range(len(options))]
            combined = islice(product(*kept), width * UNRANKED)
            moves += [MoveCode((rule, picks)) for picks in combined]
        return moves or [MoveCode((rule, _first(options))) for rule, options in batches[:1]]

    def _best(
        self, game: Game, rule: int, options: Sequence[Sequence[Any]], at: int, width: int
    ) -> Sequence[Any]:
        picks, choice, player = options[at], self._rules[rule].choices[at], game.player
        assert player is not None
        if choice.variable.type.name == "card":
            return self._best_cards(game.probe(), player, choice, picks, width)
        if len(picks) == 1:
            return picks
        if choice.variable.type.name not in ("cell", "kind", "tokens"):
            return evenly(picks, width * UNRANKED)

        probe = game.probe()
        by_tokens = self._by_tokens(probe, choice, evenly(picks, PICKS_RANKED))
        if choice.form == PAY.word:
            direction, width = -1, (width + 2) // 3
        elif (rule, at) in self._directions:
            direction = self._directions[rule, at]
        else:
            direction = self._directions[rule, at] = self._direction(
                game, rule, options, at, by_tokens
            )
        if not direction:
            return evenly(picks, width * UNRANKED)
        market = self._judge.outlook(probe, player).market(probe)
        ranked = _ranked(list(by_tokens), market, probe.hand(player), direction, width)
        return [by_tokens[tokens] for tokens in ranked]

    def _by_tokens(self, probe: Probe, choice: Choice, picks: Sequence[Any]) -> dict[Counts, Any]:
        """One pick for each different handful of tokens that the picks name."""
        type, units = choice.variable.type, self._units
        if type.name == "tokens":
            zeros = (0,) * (len(units) - 1)
            return {(*pick, *zeros[len(pick) :]): pick for pick in picks}
        if type.name == "cell":
            units = [units[kind] for kind in probe.kinds_on(type)]
        unit: Callable[[int], int] = units.__getitem__
        codes = [sum(map(unit, pick)) for pick in picks] if type.many else map(unit, picks)
        by_code = dict(zip(codes, picks, strict=True))
        known = self._handfuls
        return {known.get(code) or self._handful(code): pick for code, pick in by_code.items()}

    def _handful(self, code: int) -> Counts:
        shifts = range(0, BITS * (len(self._units) - 1), BITS)
        self._handfuls[code] = tuple([code >> shift & (1 << BITS) - 1 for shift in shifts])
        return self._handfuls[code]

    def _direction(
        self,
        game: Game,
        rule: int,
        options: Sequence[Sequence[Any]],
        at: int,
        by_tokens: dict[Counts, Any],
    ) -> int:
        """Whether the tokens that a choice names come to the player (1), leave (-1) or neither."""
        player, tokens = game.player, max(by_tokens, key=sum)
        assert player is not None
        picks = list(_first(options))
        picks[at] = by_tokens[tokens]
        after = game.copy()
        after.push(MoveCode((rule, tuple(picks))))
        change = map(sub, after.probe().hand(player), game.probe().hand(player))
        agreement: int = sum(map(mul, change, tokens))
        return (agreement > 0) - (agreement < 0)

    def _best_cards(
        self, probe: Probe, player: int, choice: Choice, picks: Sequence[Any], width: int
    ) -> Sequence[Any]:
        """Those that were seen, with the ones that matter most to any player first."""
        judge, seen = self._judge, self._judge.scale.seen[player]
        is_many = choice.variable.type.many
        picks = [
            pick
            for pick in evenly(picks, PICKS_RANKED)
            if (seen.issuperset(pick) if is_many else pick in seen)
        ]
        if len(picks) <= width:
            return picks
        interest: dict[int, float] = {}
        for seat in judge.scale.seats if judge.scale.weights.rival else [player]:
            market = judge.outlook(probe, seat).market(probe)
            for card, prospect in market.prospects(probe.hand(seat)).items():
                interest[card] = interest.get(card, 0) + prospect
        if is_many:
            picks.sort(key=lambda cards: -sum([interest.get(card, 0) for card in cards]))
        else:
            picks.sort(key=lambda card: -interest.get(card, 0))
        first = picks[0][0] if is_many else picks[0]
        return picks[: width if first in interest else width * UNRANKED]


def _ranked(
    handfuls: list[Counts], market: Market, hand: Counts, direction: int, width: int
) -> list[Counts]:
    """The handfuls that leave the best hands. Of many, a first cut adds up their single tokens."""
    if len(handfuls) > len(hand) + width + SPARE_HANDFULS:
        before, singles = market.value(hand), [0.0] * len(hand)
        for kind in compress(range(len(hand)), map(any, zip(*handfuls, strict=True))):
            with_one = (*hand[:kind], hand[kind] + direction, *hand[kind + 1 :])
            singles[kind] = market.value(with_one) - before
        handfuls.sort(key=lambda tokens: -sum(map(mul, tokens, singles)))
        del handfuls[width + SPARE_HANDFULS :]
    change = add if direction > 0 else sub
    handfuls.sort(key=lambda tokens: -market.value(tuple(map(change, hand, tokens))))
    return handfuls[:width]


def evenly(picks: Sequence[Any], most: int) -> Sequence[Any]:
    """At most that many, from all through the list."""
    if len(picks) <= most:
        return picks
    return [picks[index * len(picks) // most] for index in range(most)]


def _first(options: Sequence[Sequence[Any]]) -> tuple[Any, ...]:
    return tuple([picks[0] for picks in options])
