"""Expressions → Python expressions. In all generated code, `s` is the position."""

from __future__ import annotations

from collections.abc import Callable

from duel_dsl.engine.compiler.analysis import inline, is_static
from duel_dsl.engine.compiler.source import Source, name_of, tuple_of
from duel_dsl.engine.state import HOLDERS, NOTES, STARTER, USED
from duel_dsl.ir.program import Expr
from duel_dsl.ir.types import NONE, TOKENS

# The arguments fill {0}, {1}, …; {it} is the variable that the operation binds, and {kinds} the number of token kinds.
TEMPLATES = {
    **{op: f"({{0}} {op} {{1}})" for op in ("+", "-", "<", "<=", ">", ">=")},
    "*": "bounded({0} * {1})",
    "/": "divide({0}, {1})",
    "not": "(not {0})",
    "if": "({1} if {0} else {2})",
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "range": "range(bounded({0}))",
    "opponent": "(1 - {0})",
    "starter": f"s[{STARTER}]",
    "contents": "s[{0}]",
    "stock": "s[{0}]",
    "held": "s[{0}][:{kinds}]",
    "top": "(s[{0}] or NO_CARD)[0]",
    "top-few": "s[{0}][:max(0, {1})]",
    "tops": "tops(s, {0})",
    "nth": "nth({0}, {1}, {2})",
    "home": "HOMES[{0}]",
    "total": "sum({0})",
    "one-each": "one_each({0}, {kinds})",
    "tokens+": "plus({0}, {1})",
    "tokens-": "minus({0}, {1})",
    "tokens*": "times({0}, {1})",
    "tokens-where": "[n if {1} else 0 for {it}, n in enumerate({0})]",
    "all": "all([{1} for {it} in {0}])",
    "count": "sum([1 for {it} in {0} if {1}])",
    "sum": "sum([{1} for {it} in {0}])",
    "victorious": "(victories(s, {0}) != ())",
}


def code(source: Source, expression: Expr) -> str:
    return _code(source, inline(source, expression))


def kept(source: Source, expression: Expr) -> str:
    """The same, as a value that later changes to the position leave alone."""
    expression = inline(source, expression)
    text = _code(source, expression)
    is_sequence = expression.type.many or expression.type == TOKENS
    is_tuple = expression.op in (
        "var",
        "constant",
        "list",
        "field",
        "tally",
        "quantity",
    ) or is_static(expression)
    return f"tuple({text})" if is_sequence and not is_tuple else text


def note(source: Source, site: int, applied: str = "True", watched: bool = True) -> None:
    if source.traced and site != NONE:
        source.line(
            f"s[{NOTES}].append(({site}, {applied}, {watches(source, site) if watched else '()'}))"
        )


def watches(source: Source, site: int) -> str:
    return tuple_of(*(kept(source, watch) for _, watch in source.rules.sites[site].watches))


def tested(source: Source, condition: Expr, site: int) -> str:
    """The code of a condition. A traced build first evaluates and notes it."""
    if not source.traced or site == NONE:
        return code(source, condition)
    outcome = source.temporary()
    source.line(f"{outcome} = {code(source, condition)}")
    note(source, site, outcome)
    return outcome


def mask(source: Source, cells: Expr) -> str:
    """A list of cells as a bit mask."""
    cells = inline(source, cells)
    return _mask(source, cells) or f"mask_of({_code(source, cells)})"


def _code(source: Source, expression: Expr, hoisting: bool = True) -> str:
    op = expression.op
    if hoisting and op not in ("constant", "place") and is_static(expression):
        text = _code(source, expression, hoisting=False)
        return source.hoist(
            f"tuple({text})" if expression.type.many or expression.type == TOKENS else text
        )
    if op in SPECIAL:
        return SPECIAL[op](source, expression)
    return _filled(source, expression, TEMPLATES[op])


def _filled(source: Source, expression: Expr, template: str) -> str:
    arguments = [_code(source, argument) for argument in expression.args]
    bound = name_of(expression) if "{it}" in template else ""
    return template.format(*arguments, it=bound, kinds=source.kinds)


def _mask(source: Source, cells: Expr) -> str | None:
    """The mask of a list of cells, if it can be had from the masks that the position keeps by kind."""
    if cells.op == "cells":
        _, grid = source.grid(cells)
        return str((1 << grid.columns * grid.rows) - 1)
    if cells.op not in ("where", "any") or cells.args[0].type.name != "cell":
        return None
    it = Expr("var", cells.args[0].type.one, (), cells.value)
    members, passing = _mask(source, cells.args[0]), _passing(source, it, cells.args[1])
    if members is None or passing is None:
        return None
    return passing if cells.args[0].op == "cells" else f"({members} & {passing})"


def _passing(source: Source, cell: Expr, test: Expr) -> str | None:
    masks, every = f"s[{source.grid(cell)[0] + 1}]", _mask(source, Expr("cells", cell.type.list))
    if test.op in ("and", "or", "not"):
        parts = [text for part in test.args if (text := _passing(source, cell, part))]
        if len(parts) < len(test.args):
            return None
        return (
            f"({every} ^ {parts[0]})"
            if test.op == "not"
            else f"({(' & ' if test.op == 'and' else ' | ').join(parts)})"
        )
    if not test.args or test.args[0].op != "kind" or test.args[0].args != (cell,):
        return None
    if test.op == "==" and not test.args[1].mentions(cell):
        return f"{masks}[{_code(source, test.args[1])}]"
    if test.op == "look-up":
        failing = [
            f"{masks}[{kind}]" for kind in (*range(source.kinds), NONE) if not test.value[kind]
        ]
        return f"({' ^ '.join([str(every), *failing])})"
    return None


def _where(source: Source, expression: Expr) -> str:
    bits = _mask(source, expression)
    return (
        f"cells_of({bits})"
        if bits
        else _filled(source, expression, "[{it} for {it} in {0} if {1}]")
    )


def _any(source: Source, expression: Expr) -> str:
    bits = _mask(source, expression)
    return f"({bits} != 0)" if bits else _filled(source, expression, "any([{1} for {it} in {0}])")


def _size(source: Source, expression: Expr) -> str:
    bits = _mask(source, expression.args[0])
    return f"({bits}).bit_count()" if bits else _filled(source, expression, "len({0})")


def _equality(source: Source, expression: Expr) -> str:
    return (
        f"({kept(source, expression.args[0])} {expression.op} {kept(source, expression.args[1])})"
    )


def _membership(source: Source, expression: Expr) -> str:
    member, members = expression.args
    return f"({kept(source, member)} in {_code(source, members)})"


def _amount(source: Source, expression: Expr) -> str:
    holder, kind = expression.args
    size = len(source.rules.kinds) if holder.op == "stock" else source.kinds
    if kind.op == "constant":
        return f"{_code(source, holder)}[{kind.value:d}]" if 0 <= kind.value < size else "0"
    return _filled(
        source,
        expression,
        f"({{0}}[{{1}}] if 0 <= {{1}} < {size} else 0)" if kind.op == "var" else "at({0}, {1})",
    )


def slot(source: Source, first: int, players: tuple[Expr, ...]) -> str:
    return f"{first} + {code(source, players[0])}" if players else str(first)


def _quantity(source: Source, expression: Expr) -> str:
    return f"q{source.quantities[expression.value]}(s, {', '.join(kept(source, each) for each in expression.args)})"


def _can(source: Source, expression: Expr) -> str:
    moves = frozenset(source.moves[id] for id in expression.value)
    if source.offered and expression.args[0] == source.offered[0] and moves <= source.offered[1]:
        return f"any_of_these(out, {source.constant(moves)})"
    offers = " or ".join(f"o{source.moves[id]}(s, [], {{0}})" for id in expression.value)
    return _filled(source, expression, f"(({offers}) != [])")


def _at_random(source: Source, expression: Expr) -> str:
    """`label` turns a member into what `drawing` calls it, which leaves out `nothing`."""
    if expression.type.name == "cell":
        label = f"{source.constant(source.grid(expression)[1].cell_names)}.__getitem__"
    else:
        label = {"number": "str", "kind": "int", "card": "card_id"}[expression.type.name]
    members = _code(source, expression.args[0])
    if expression.type.may_be_nothing:
        members = f"things_in({members})"
    return f"at_random(s, {members}, {label})"


def use_key(source: Source, key: int, cards: tuple[Expr, ...]) -> str:
    return f"({key}, {code(source, cards[0])})" if cards else str(key)


def _on_grid(template: str) -> Callable[[Source, Expr], str]:
    def write(source: Source, expression: Expr) -> str:
        first, grid = source.grid(expression.args[0] if expression.args else expression)
        shape = source.constant(expression.value) if "{shape}" in template else ""
        cells = [_code(source, argument) for argument in expression.args]
        return template.format(
            *cells,
            grid=first,
            columns=grid.columns,
            rows=grid.rows,
            shape=shape,
            kinds=source.kinds,
        )

    return write


SPECIAL: dict[str, Callable[[Source, Expr], str]] = {
    "constant": lambda source, e: "True" if e.value is True else source.constant(e.value),
    "var": lambda source, e: name_of(e),
    "setting": lambda source, e: f"SETTINGS[{list(source.rules.settings).index(e.value)}]",
    "list": lambda source, e: tuple_of(*(kept(source, member) for member in e.args)),
    "and": lambda source, e: f"({' and '.join(_code(source, part) for part in e.args)})",
    "or": lambda source, e: f"({' or '.join(_code(source, part) for part in e.args)})",
    "place": lambda source, e: f"({slot(source, source.layout.places[e.value], e.args)})",
    "counter": lambda source, e: f"s[{slot(source, source.layout.counters[e.value], e.args)}]",
    "tally": lambda source, e: f"s[{slot(source, source.layout.tallies[e.value], e.args)}]",
    "field": lambda source, e: _filled(source, e, f"s[{source.layout.fields[e.value]}][{{0}}]"),
    "holders": lambda source, e: _filled(source, e, f"s[{HOLDERS} + {{0}}][{e.value:d}]"),
    "player-has": lambda source, e: _filled(
        source, e, f"(s[{HOLDERS} + {{0}}][{e.value:d}] != ())"
    ),
    "card-has": lambda source, e: _filled(source, e, f"({e.value:d} in ABILITIES[{{0}}])"),
    "is-type": lambda source, e: _filled(
        source, e, f"(TYPES[{{0}}] == {source.constant(e.value)})"
    ),
    "look-up": lambda source, e: _filled(source, e, f"{source.constant(e.value)}[{{0}}]"),
    "used": lambda source, e: f"s[{USED}].count({use_key(source, e.value, e.args)})",
    "most-alike": lambda source, e: _filled(source, e, "max({0})") if source.kinds else "0",
    "cells": _on_grid("range({columns} * {rows})"),
    "kind": _on_grid("s[{grid}][{0}]"),
    "column": _on_grid("({0} % {columns} + 1)"),
    "row": _on_grid("({0} // {columns} + 1)"),
    "tokens-on": _on_grid("one_each([s[{grid}][n] for n in {0}], {kinds})"),
    "alike": _on_grid("(len({{s[{grid}][n] for n in {0}}}) <= 1)"),
    "shape": _on_grid("has_shape({columns}, {rows}, {shape}, {0})"),
    "longest-line": _on_grid("longest_line({columns}, {0})"),
    "==": _equality,
    "!=": _equality,
    "in": _membership,
    "where": _where,
    "any": _any,
    "size": _size,
    "amount": _amount,
    "quantity": _quantity,
    "can": _can,
    "at-random": _at_random,
}
