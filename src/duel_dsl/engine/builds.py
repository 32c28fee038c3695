"""One machine, with its codec, for each set of rules, settings and made-up cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from duel_dsl.engine.codec import Codec
from duel_dsl.engine.machine import Machine, machine_for
from duel_dsl.engine.referee import Referee
from duel_dsl.engine.state import OFFER, State
from duel_dsl.ir.ruleset import Card, Ruleset, Setting

KEPT_VARIANTS = 128
_variant_codecs: dict[tuple[Ruleset, bool, str], Codec] = {}
"""Scenarios ask for the same settings and stand-ins again and again."""


@lru_cache(maxsize=32)
def _plain_codec(rules: Ruleset, traced: bool) -> Codec:
    return _refereed(Codec(machine_for(rules, traced)))


def codec_for(
    rules: Ruleset,
    traced: bool = False,
    settings: Mapping[str, Setting] | None = None,
    extra_cards: Sequence[Card] = (),
) -> Codec:
    if not (settings or extra_cards):
        return _plain_codec(rules, traced)
    key = (rules, traced, repr((settings, extra_cards)))
    if key not in _variant_codecs:
        if len(_variant_codecs) >= KEPT_VARIANTS:
            _variant_codecs.clear()
        _variant_codecs[key] = _refereed(Codec(Machine(rules, traced, settings, extra_cards)))
    return _variant_codecs[key]


def _refereed(codec: Codec) -> Codec:
    """Lets a traced build note which requirements left a question with no answer."""

    def skipped(state: State, question: int, player: int, arguments: Sequence[Any]) -> None:
        referee = Referee(
            codec, [*state[:OFFER], None, *state[OFFER + 1 :]], question, player, arguments
        )
        referee.over_completions([None] * len(referee.rule.choices), common=False)

    codec.machine.compiled["skipped"] = skipped
    return codec
