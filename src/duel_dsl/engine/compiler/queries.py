"""The functions that answer questions about a position: quantities, victories, exchanges and preferences."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from duel_dsl.engine.compiler.analysis import inline, is_static
from duel_dsl.engine.compiler.expressions import code, kept, note, tested
from duel_dsl.engine.compiler.source import Source, name_of, tuple_of
from duel_dsl.engine.state import HOLDERS
from duel_dsl.ir.program import TRUE, Expr
from duel_dsl.ir.ruleset import Exchange
from duel_dsl.ir.types import NONE, TOKENS

ON_NUMBERS = {
    "set": "{1}",
    "plus": "{0} + {1}",
    "minus": "{0} - {1}",
    "at-least": "max({0}, {1})",
    "at-most": "min({0}, {1})",
}
ON_TOKENS = {
    "set": "{1}",
    "plus": "plus({0}, {1})",
    "minus": "minus({0}, {1})",
    "at-least": "tuple(map(max, {0}, {1}))",
    "at-most": "tuple(map(min, {0}, {1}))",
}


def write_arithmetic(source: Source) -> None:
    """Sums of tokens, written out for this game's number of kinds: a loop takes three times as long."""
    kinds = range(source.kinds)
    for name, each in (("plus", "a{0} + b{0}"), ("minus", "a{0} - b{0} if a{0} > b{0} else 0")):
        with source.block(f"def {name}(a, b)"):
            for side in "ab":
                source.line(f"{tuple_of(*(f'{side}{kind}' for kind in kinds))} = {side}")
            source.line(f"return {tuple_of(*map(each.format, kinds))}")
    source.line("def times(a, n): return tuple([bounded(max(0, count * n)) for count in a])")
    source.line("def divide(a, b): return a // b if b else 0")
    source.line("def at(a, kind): return a[kind] if 0 <= kind < len(a) else 0")
    source.line(f"NO_CARD = ({NONE},)")


@contextmanager
def _applying(
    source: Source, player: str, ability: int, this: Expr | None, condition: Expr, site: int
) -> Iterator[None]:
    """A block that runs while a rule applies: for each card that has it, if it is part of an ability."""
    with source.block(
        f"for {name_of(this)} in s[{HOLDERS} + {player}][{ability}]" if this else "if True"
    ):
        test = tested(source, condition, site)
        with source.block("if True" if condition == TRUE else f"if {test}"):
            yield


def write_quantities(source: Source) -> None:
    for index, quantity in enumerate(source.rules.quantities.values()):
        player, changes = (
            name_of(quantity.parameters[0]),
            ON_TOKENS if quantity.type == TOKENS else ON_NUMBERS,
        )
        with source.block(f"def q{index}(s, {', '.join(map(name_of, quantity.parameters))})"):
            source.line(f"value = {kept(source, quantity.base)}")
            for modifier in quantity.modifiers:
                with _applying(
                    source,
                    player,
                    modifier.ability,
                    modifier.this,
                    modifier.condition,
                    modifier.site,
                ):
                    source.line(
                        f"value = {changes[modifier.op].format('value', kept(source, modifier.amount))}"
                    )
            source.line("return value")
    source.line(f"QUANTITIES = {tuple_of(*(f'q{index}' for index in source.quantities.values()))}")


def write_victories(source: Source) -> None:
    victories = source.rules.victories.values()
    players = " = ".join([*(name_of(victory.player) for victory in victories), "me"])
    with source.block("def victories(s, me)"):
        source.line(f"{players}; met = ()")
        for victory in victories:
            with source.block(f"if {tested(source, victory.condition, victory.site)}"):
                source.line(f"met += ({source.constant(victory.id)},)")
        source.line("return met")
    with source.block("def progress(s, me)"):
        source.line(players)
        pairs = (
            tuple_of(code(source, each.score), code(source, each.target))
            for each in victories
            if each.score and each.target
        )
        source.line(f"return {tuple_of(*pairs)}")


def write_preferences(source: Source) -> None:
    with source.block("def preference(s, me, payment)"):
        for formula in source.rules.preferences:
            source.line(f"{', '.join(map(name_of, formula.parameters))} = me, payment")
        source.line(
            f"return {tuple_of(*(code(source, formula.value) for formula in source.rules.preferences))}"
        )


def write_cashier(source: Source, move: int) -> None:
    """`x<move>`: the exchanges open to a player in that move. A traced build can be asked to leave one out."""
    exchanges = [exchange for exchange in source.rules.exchanges if exchange.serves(move)]
    with source.block(
        f"def x{move}(s, me, without=None)" if source.traced else f"def x{move}(s, me)"
    ):
        rates = [_rate(source, exchange) for exchange in exchanges]
        always_open = all(not each.this and each.condition == TRUE for each in exchanges)
        if always_open and all(static for _, static in rates) and not source.traced:
            source.line(
                f"return {source.hoist(f'cashier({source.kinds}, *{tuple_of(*(rate for rate, _ in rates))})')}"
            )
            return
        source.line("rates = []")
        for exchange, (rate, static) in zip(exchanges, rates, strict=True):
            with _applying(source, "me", exchange.ability, exchange.this, TRUE, NONE):
                source.line(f"{name_of(exchange.player)} = me")
                # It has not applied until a payment needs it, which the referee notes.
                note(source, exchange.site, "False")
                wanted = f" and without != {exchange.site}" if source.traced else ""
                with source.block(f"if {code(source, exchange.condition)}{wanted}"):
                    source.line(f"rates.append({source.hoist(rate) if static else rate})")
        source.line(f"return cashier({source.kinds}, *rates)")


def _rate(source: Source, exchange: Exchange) -> tuple[str, bool]:
    parts = [
        inline(source, part)
        for part in (exchange.spend, exchange.covers, exchange.kinds, exchange.uses)
    ]
    rate = tuple_of(*(kept(source, part) for part in parts), source.constant(exchange.last_resort))
    return rate, all(map(is_static, parts))
