"""Writes the functions that ask about a position: quantities, victories, exchanges, preferences."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from duel_dsl.engine.compiler.expression_code import (
    code,
    fill_template,
    frozen_code,
    write_note,
    write_test,
)
from duel_dsl.engine.compiler.simplify import conjuncts, inline, is_static
from duel_dsl.engine.compiler.writer import ModuleWriter, dict_of, name_of, names_of, tuple_of
from duel_dsl.engine.runtime.state import HOLDERS
from duel_dsl.ir.nodes import TRUE, Expr, all_of
from duel_dsl.ir.ruleset import Exchange, Grant, Modifier, MoveRule

WORK_IN_A_RANK = 50
KIND_BY_KIND = {
    "plus": "a{0} + b{0}",
    "minus": "a{0} - b{0} if a{0} > b{0} else 0",
    "each_times": "a{0} * b{0}",
}


def write_token_sums(writer: ModuleWriter) -> None:
    """Write out sums for this game's number of kinds: a loop takes three times as long.

    def plus(a, b):
        (a0, a1, ) = a
        (b0, b1, ) = b
        return (a0 + b0, a1 + b1, )
    """
    kinds = range(writer.kinds)
    with writer.block("def total(a)"):
        writer.line(f"return {' + '.join(f'a[{kind}]' for kind in kinds) or 0}")
    with writer.block("def most_alike(a)"):
        writer.line("most = a[0]" if kinds else "most = 0")
        for kind in kinds[1:]:
            writer.line(f"if a[{kind}] > most: most = a[{kind}]")
        writer.line("return most")
    for name, formula in KIND_BY_KIND.items():
        with writer.block(f"def {name}(a, b)"):
            for side in "ab":
                writer.line(f"{tuple_of(f'{side}{kind}' for kind in kinds)} = {side}")
            writer.line(f"return {tuple_of(map(formula.format, kinds))}")


def write_quantities(writer: ModuleWriter) -> None:
    """Write a function for each quantity and setting, and the table `QUANTITIES` of them by id.

    def quantity5(s, v1, v2):
        value = s[44][v2]
        for v3 in s[16 + v1][2]:
            value = minus(value, h6)
        return value
    """
    functions = []
    for id, quantity in writer.rules.quantities.items():
        name = f"quantity{writer.quantities[id]}"
        with writer.block(f"def {name}(s, {names_of(quantity.parameters)})"):
            writer.line(f"value = {frozen_code(writer, quantity.base)}")
            for modifier in quantity.modifiers:
                _write_modifier(writer, modifier, name_of(quantity.parameters[0]))
            writer.line("return value")
        functions.append((writer.constant(id), name))
    writer.line(f"QUANTITIES = {dict_of(functions)}")


def _write_modifier(writer: ModuleWriter, modifier: Modifier, player: str) -> None:
    with _for_each_granting_card(writer, modifier.granted_by, player):
        test = write_test(writer, modifier.condition, modifier.site)
        with writer.block_if(modifier.condition != TRUE, f"if {test}"):
            arguments: dict[str, Expr | str] = {"0": "value", "1": modifier.amount}
            writer.line(f"value = {fill_template(writer, modifier.operation.code, arguments)}")


def _for_each_granting_card(
    writer: ModuleWriter, grant: Grant | None, player: str
) -> AbstractContextManager[None]:
    """A block that runs for each card with the rule's ability, or once if it is part of none."""
    if grant is None:
        return nullcontext()
    return writer.block(f"for {name_of(grant.card)} in {writer.cards_with(grant.ability, player)}")


def write_victories(writer: ModuleWriter) -> None:
    """Write `victories`, which gives the ids of those that a player meets, and `progress`."""
    victories = writer.rules.victories.values()
    # Each victory has a variable of its own for the player.
    name_the_player = " = ".join([*(name_of(victory.player) for victory in victories), "me"])
    with writer.block("def victories(s, me)"):
        writer.line(name_the_player)
        writer.line("met = ()")
        for victory in victories:
            with writer.block(f"if {write_test(writer, victory.condition, victory.site)}"):
                writer.line(f"met += ({writer.constant(victory.id)},)")
        writer.line("return met")
    with writer.block("def progress(s, me)"):
        writer.line(name_the_player)
        pairs = [
            tuple_of([code(writer, victory.score), code(writer, victory.target)])
            for victory in victories
            if victory.score and victory.target
        ]
        writer.line(f"return {tuple_of(pairs)}")


def write_preferences(writer: ModuleWriter) -> None:
    """Write `preference`, which gives a payment's rank. The lowest is the default."""
    preferences = writer.rules.preferences
    with writer.block("def preference(s, me, payment)"):
        for each in preferences:
            writer.line(f"{names_of([each.player, each.payment])} = me, payment")
        writer.line(f"return {tuple_of(code(writer, each.least) for each in preferences)}")


def write_autoplay(writer: ModuleWriter) -> None:
    """Write the table `AUTOPLAY`. It has three things for each rule, as `AutoPlayer` needs them:

    whether it may apply to a player, whatever the move; a move's rank, of which the lowest is
    played, or None if the rule passes over that move; and the work of finding one rank.
    """
    entries = []
    for number, rule in enumerate(writer.rules.autoplay):
        player, *details = rule.parameters
        tests = list(conjuncts(rule.condition))
        of_the_move = [test for test in tests if any(map(test.mentions, details))]
        of_the_player = [test for test in tests if test not in of_the_move]
        with writer.block(f"def applies{number}(s, {name_of(player)})"):
            writer.line(f"return {code(writer, all_of(*of_the_player))}")
        with writer.block(f"def rank{number}(s, {names_of(rule.parameters)}, *_)"):
            writer.line(f"if not {code(writer, all_of(*of_the_move))}: return None")
            highest, lowest = code(writer, rule.highest), frozen_code(writer, rule.lowest)
            writer.line(f"return [-n for n in {highest}], {lowest}")
        weight = writer.weight(rule.expressions(), WORK_IN_A_RANK)
        entries.append(f"(applies{number}, rank{number}, {weight})")
    writer.line(f"AUTOPLAY = {tuple_of(entries)}")


def write_exchanges(writer: ModuleWriter) -> None:
    """Write the table `EXCHANGES`: for each move that pays, what gives a player's `ExchangeSet`."""
    paying = [rule for rule in writer.rules.moves.values() if rule.pays]
    functions = [(writer.moves[rule.id], _write_exchange_set(writer, rule)) for rule in paying]
    writer.line(f"EXCHANGES = {dict_of(functions)}")


def _write_exchange_set(writer: ModuleWriter, rule: MoveRule) -> str:
    """A traced build can be asked to leave one exchange out, to learn whether it was needed."""
    name, exchanges = f"exchanges{writer.moves[rule.id]}", writer.rules.exchanges_for(rule)
    is_fixed = all(each.condition == TRUE and _has_fixed_terms(writer, each) for each in exchanges)
    if is_fixed and not writer.traced:
        _write_fixed_exchanges(writer, name, exchanges)
        return name
    with writer.block(f"def {name}(s, me{', without=None' if writer.traced else ''})"):
        writer.line("rates = []")
        for exchange in exchanges:
            with _for_each_granting_card(writer, exchange.granted_by, "me"):
                writer.line(f"{name_of(exchange.player)} = me")
                # It has not applied until a payment needs it, which the referee notes.
                write_note(writer, exchange.site, "False")
                wanted = f" and without != {exchange.site}" if writer.traced else ""
                with writer.block(f"if {code(writer, exchange.condition)}{wanted}"):
                    writer.line(f"rates.append({_rate_code(writer, exchange)})")
        writer.line(f"return exchange_set({writer.kinds}, *rates)")
    return name


def _write_fixed_exchanges(writer: ModuleWriter, name: str, exchanges: Sequence[Exchange]) -> None:
    """They rest on nothing but the player's abilities, and so change only when those do."""
    rates = tuple_of(_rate_code(writer, each) for each in exchanges)
    grants = [each.granted_by for each in exchanges]
    if not any(grants):
        with writer.block(f"def {name}(s, me)"):
            writer.line(f"return {writer.hoist(f'exchange_set({writer.kinds}, *{rates})')}")
        return
    sets = writer.hoist(f"exchange_sets({writer.kinds}, *{rates})")
    copies = [f"len(holders[{writer.abilities[each.ability]}])" if each else "1" for each in grants]
    writer.line(f"kept_{name} = [(None, None)] * len(NEXT_SEAT)")
    with writer.block(f"def {name}(s, me)"):
        writer.line(f"holders, (seen, found) = s[{HOLDERS} + me], kept_{name}[me]")
        with writer.block("if holders is not seen"):
            writer.line(f"found = {sets}[{tuple_of(copies)}]")
            writer.line(f"kept_{name}[me] = holders, found")
        writer.line("return found")


def _has_fixed_terms(writer: ModuleWriter, exchange: Exchange) -> bool:
    return all(is_static(inline(writer.rules, term)) for term in exchange.terms)


def _rate_code(writer: ModuleWriter, exchange: Exchange) -> str:
    """The fields of a `Rate`."""
    terms = [frozen_code(writer, term) for term in exchange.terms]
    rate = tuple_of([*terms, writer.constant(exchange.last_resort)])
    return writer.hoist(rate) if _has_fixed_terms(writer, exchange) else rate
