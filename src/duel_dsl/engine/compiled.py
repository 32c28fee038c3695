"""Gives the machine for a ruleset, compiling the rules only if no cache has them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from duel_dsl.cache import cached
from duel_dsl.engine.compiler import assembler
from duel_dsl.engine.referee import note_skipped_question
from duel_dsl.engine.runtime.card_table import cards_of_packs
from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.program import Program
from duel_dsl.ir.ruleset import Card, Ruleset, Setting, per_ruleset

VARIANTS_KEPT = 128


def machine_for(
    rules: Ruleset,
    traced: bool = False,
    settings: Mapping[str, Setting] | None = None,
    extra_cards: Sequence[Card] = (),
) -> Machine:
    """The machine for these rules, with these settings changed and these cards added."""
    kept = _kept_with(rules)
    if traced not in kept.plain:
        program, cards = _program(rules, traced), cards_of_packs(rules)
        kept.plain[traced] = Machine(rules, program, rules.settings, cards, note_skipped_question)
    plain = kept.plain[traced]
    if not (settings or extra_cards):
        return plain

    # Cards hold dictionaries, so they cannot be hashed themselves.
    key = (traced, repr((settings, extra_cards)))
    if key not in kept.variants:
        if len(kept.variants) >= VARIANTS_KEPT:
            kept.variants.clear()
        changed, cards = {**rules.settings, **(settings or {})}, plain.cards.adding(extra_cards)
        kept.variants[key] = Machine(rules, plain.program, changed, cards, note_skipped_question)
    return kept.variants[key]


class _Machines:
    def __init__(self) -> None:
        self.plain: dict[bool, Machine] = {}
        """By whether they are traced."""
        self.variants: dict[tuple[bool, str], Machine] = {}
        """Scenarios ask for the same settings and made-up cards again and again."""


@per_ruleset
def _kept_with(rules: Ruleset) -> _Machines:
    return _Machines()


def _program(rules: Ruleset, traced: bool) -> Program:
    # Nothing else outside the compiler names a part of it, so with a warm cache it need not load.
    def build() -> Program:
        return assembler.compile_rules(rules, traced)

    if not rules.fingerprint:
        return build()
    return cached("program", rules.fingerprint + bytes([traced, len(rules.seats)]), build)
