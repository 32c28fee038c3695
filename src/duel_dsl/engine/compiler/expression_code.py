"""Writes an expression as a Python expression.

The code of each built-in word is in its entry in `ir/operations.py`, and is filled in here. A few
words also have a shortcut: faster code for a special case, which must give the same value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from string import Formatter

from duel_dsl.engine.compiler.simplify import inline, is_static, written_out
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of, tuple_of
from duel_dsl.engine.runtime import state
from duel_dsl.ir import operations, types
from duel_dsl.ir.nodes import (
    Apply,
    CardTotal,
    Constant,
    CounterOf,
    Expr,
    FieldOf,
    GridCells,
    ListOf,
    Loop,
    PlaceOf,
    PlainSetting,
    QuantityOf,
    Reference,
    UsesSpent,
    Variable,
    apply,
)
from duel_dsl.ir.operations import Operation
from duel_dsl.ir.types import NONE
from duel_dsl.ir.verbs import Effect

TEMPLATE_NUMBERS = {name: value for name, value in vars(state).items() if name.isupper()}
TEMPLATE_NUMBERS["NONE"] = NONE

MOST_GRANTS_TESTED = 3

ALWAYS_TUPLES = (Variable, Constant, ListOf, FieldOf, CardTotal, QuantityOf)
"""The nodes whose sequences are never lists, nor part of the position."""


def code(writer: ModuleWriter, expression: Expr) -> str:
    """The code for a value that is used at once. A sequence may be the position's own list."""
    return _code(writer, inline(writer.rules, expression))


def frozen_code(writer: ModuleWriter, expression: Expr) -> str:
    """The code for a value that can be kept and compared: a sequence is a tuple."""
    return _frozen_code(writer, inline(writer.rules, expression))


def mask_code(writer: ModuleWriter, cells: Expr) -> str:
    """The code for a list of cells as a bit mask."""
    return kept_mask_code(writer, cells) or f"mask_of({code(writer, cells)})"


def kept_mask_code(writer: ModuleWriter, cells: Expr) -> str | None:
    """The same, but only if the masks that the position keeps can give it."""
    return _mask(writer, inline(writer.rules, cells))


def fill_template(
    writer: ModuleWriter, template: str, arguments: Mapping[str, Expr | str], frozen: bool = False
) -> str:
    """The code of a table's entry, for these arguments by field. A string is code already."""
    inlined = {
        field: inline(writer.rules, argument) if isinstance(argument, Expr) else argument
        for field, argument in arguments.items()
    }
    return _fill(writer, template, inlined, frozen)


def template_of(entry: Operation | Effect, arguments: Iterable[Expr]) -> str:
    if entry.on_any_grid and any(argument.type.any_grid for argument in arguments):
        return entry.on_any_grid
    return entry.code


def slot_code(writer: ModuleWriter, first_slot: int, owner: Expr | None) -> str:
    return str(first_slot) if owner is None else f"{first_slot} + {code(writer, owner)}"


def use_code(writer: ModuleWriter, site: int, card: Expr | None) -> str:
    """What stands for one use of a rule among the turn's moves, whose numbers are not negative."""
    return str(~site) if card is None else f"({~site}, {code(writer, card)})"


def reveal_code(picked: str, variable: Variable) -> str:
    """The cards themselves, for a pick that may have top cards that were picked unseen."""
    return f"reveal(s, {picked})" if variable.type.many else f"reveal(s, ({picked},))[0]"


# Notes, which only a traced build writes


def write_note(writer: ModuleWriter, site: int, applied: str = "True", watch: bool = True) -> None:
    """Note that a rule was reached, whether it applied, and the values that it looks at.

    s[0].append((41, t3, (v7, s[25 + v2], )))
    """
    if writer.traced and site != NONE:
        values = watches_code(writer, site) if watch else "()"
        writer.line(f"s[{state.NOTES}].append(({site}, {applied}, {values}))")


def watches_code(writer: ModuleWriter, site: int) -> str:
    return tuple_of(frozen_code(writer, watch) for _, watch in writer.rules.sites[site].watches)


def write_test(writer: ModuleWriter, condition: Expr, site: int) -> str:
    """Give the code for a rule's condition. A traced build first works it out, and notes it."""
    if not writer.traced or site == NONE:
        return code(writer, condition)
    outcome = writer.temporary()
    writer.line(f"{outcome} = {code(writer, condition)}")
    write_note(writer, site, outcome)
    return outcome


# Nodes. From here on, quantities have been inlined.


def _code(writer: ModuleWriter, expression: Expr) -> str:
    """What never changes in a game, such as `2 red` or a plain setting, is worked out once."""
    if isinstance(expression, Constant | Reference | PlaceOf) or not is_static(expression):
        return _node_code(writer, expression)
    text = _node_code(writer, expression)
    return writer.hoist(f"tuple({text})" if expression.type.is_sequence else text)


def _frozen_code(writer: ModuleWriter, expression: Expr) -> str:
    text = _code(writer, expression)
    may_be_list = expression.type.is_sequence and not isinstance(expression, ALWAYS_TUPLES)
    return f"tuple({text})" if may_be_list and not is_static(expression) else text


def _node_code(writer: ModuleWriter, expression: Expr) -> str:
    layout = writer.layout
    match expression:
        case Variable():
            return name_of(expression)
        case Constant(value):
            return str(value) if isinstance(value, bool) else writer.constant(value)
        case Apply() | Loop():
            return _operation_code(writer, expression)
        case Reference():
            return _reference_code(writer, expression)
        case ListOf(members):
            return tuple_of(_frozen_code(writer, member) for member in members)
        case GridCells():
            _, grid = writer.grid(expression)
            return f"range({grid.columns * grid.rows})"
        case PlaceOf(place, owner):
            return f"({slot_code(writer, layout.places[place], owner)})"
        case CounterOf(counter, owner):
            return f"s[{slot_code(writer, layout.counters[counter], owner)}]"
        case CardTotal(quantity, player):
            return f"s[{slot_code(writer, layout.totals[quantity], player)}]"
        case FieldOf(field, card):
            return f"s[{layout.fields[field]}][{_code(writer, card)}]"
        case PlainSetting(setting):
            return f"SETTINGS[{list(writer.rules.settings).index(setting)}]"
        case QuantityOf():
            return _quantity_code(writer, expression)
        case UsesSpent(site, card):
            return f"s[{state.USED}].count({use_code(writer, site, card)})"
    raise TypeError(expression)


def _quantity_code(writer: ModuleWriter, asked: QuantityOf, inside: Operation | None = None) -> str:
    """If only abilities modify it, a player who has none of them is spared the call.

    With `inside`, it is the code for `inside(quantity)`, in each branch, so shortcuts see the base.
    """
    quantity = writer.rules.quantities[asked.quantity]
    values = [_frozen_code(writer, argument) for argument in asked.arguments]
    call = f"quantity{writer.quantities[quantity.id]}(s, {', '.join(values)})"
    if inside:
        call = _fill(writer, inside.code, {"0": call}, frozen=False)
    grants = [modifier.granted_by for modifier in quantity.modifiers]
    if not (0 < len(grants) <= MOST_GRANTS_TESTED and all(grants)):
        return call
    if (base := written_out(writer.rules, asked)) is None:
        return call
    holders = [writer.cards_with(grant.ability, values[0]) for grant in grants if grant]
    plain = _frozen_code(writer, apply(inside, base) if inside else base)
    return f"({call} if {' or '.join(holders)} else {plain})"


def _reference_code(writer: ModuleWriter, reference: Reference) -> str:
    rules, id = writer.rules, reference.id
    match reference.type:
        case types.ABILITY:
            return str(writer.abilities[id])
        case types.MOVE:
            return str(writer.moves[id])
        case types.MOVES:
            return writer.constant(tuple(writer.moves[move] for move in rules.moves_called(id)))
        case types.CARD_TYPE:
            return writer.constant(id)
        case types.SHAPE:
            return writer.constant(rules.shapes.get(id))
        case types.TRAIT:
            return writer.constant(_kinds_with_trait(writer, id))
    raise TypeError(reference)


def _kinds_with_trait(writer: ModuleWriter, trait: str) -> tuple[bool, ...]:
    """For each kind, and lastly for no kind, whether it has the trait."""
    return (*(trait in kind.traits for kind in writer.rules.kinds.values()), False)


def _operation_code(writer: ModuleWriter, node: Apply | Loop) -> str:
    shortcut = SHORTCUTS.get(node.operation)
    if shortcut and (faster := shortcut(writer, node)):
        return faster
    arguments: dict[str, Expr | str] = {str(at): each for at, each in enumerate(node.operands())}
    if isinstance(node, Loop):
        arguments["it"] = name_of(node.variable)
    return _fill(writer, template_of(node.operation, node.operands()), arguments, frozen=False)


# Templates


def _fill(
    writer: ModuleWriter, template: str, arguments: Mapping[str, Expr | str], frozen: bool
) -> str:
    def argument_code(argument: Expr | str, frozen: bool) -> str:
        if isinstance(argument, str):
            return argument
        return _frozen_code(writer, argument) if frozen else _code(writer, argument)

    pieces = []
    for text, field, option in _parsed(template):
        pieces.append(text)
        if field in arguments:
            pieces.append(argument_code(arguments[field], frozen or option == "tuple"))
        elif field == "*":
            pieces.append(option.join(argument_code(each, frozen) for each in arguments.values()))
        elif field:
            pieces.append(str(_fact_about_game(writer, field, arguments)))
    return "".join(pieces)


@cache
def _parsed(template: str) -> list[tuple[str, str, str]]:
    """Its pieces: some text, then the name of a field and what follows its colon, if any."""
    parts = Formatter().parse(template)
    return [(text, field or "", option or "") for text, field, option, _ in parts]


def _fact_about_game(
    writer: ModuleWriter, field: str, arguments: Mapping[str, Expr | str]
) -> int | str:
    if field == "kinds":
        return writer.kinds
    if field in TEMPLATE_NUMBERS:
        return int(TEMPLATE_NUMBERS[field])
    values = [each for each in arguments.values() if isinstance(each, Expr)]
    for cells in (value for value in values if value.type.grid != NONE):
        slot, grid = writer.grid(cells)
        match field:
            case "grid":
                return slot
            case "columns" | "rows":
                return int(getattr(grid, field))
            case "cell_names" | "fill_order":
                return writer.constant(getattr(grid, field))
    raise KeyError(field)


# Shortcuts


def _mask(writer: ModuleWriter, cells: Expr) -> str | None:
    """The code for a list of cells as a mask, if the masks that the position keeps can give it.

    No cell is then looked at. With the grid's masks in slot 19, `grid where it is not empty` is:

        (33554431 ^ s[19][k4])
    """
    match cells:
        case GridCells():
            return _whole_grid(writer, cells)
        case Loop(operations.WHERE | operations.SOME, members, it, test) if it.type.grid != NONE:
            among = _mask(writer, members)
            passing = among and _mask_of_passing(writer, it, test)
            if passing:
                is_within = isinstance(members, GridCells) or _leaves_out_only_what_fails(
                    members, test
                )
                return passing if is_within else f"({among} & {passing})"
    return None


def _leaves_out_only_what_fails(members: Expr, test: Expr) -> bool:
    """The members are often the cells that are not empty, and no empty cell has a trait."""
    match members:
        case Loop(operations.WHERE, GridCells(), it, Apply(operations.NOT, (left_out,))):
            held = Apply(operations.KIND_ON, (it,), types.KIND)
            is_empty = apply(operations.EQUAL, held, Constant(NONE, types.KIND))
            return left_out == is_empty and test.is_a(operations.HAS_TRAIT)
    return False


def _whole_grid(writer: ModuleWriter, cells: Expr) -> str:
    _, grid = writer.grid(cells)
    return str((1 << grid.columns * grid.rows) - 1)


def _mask_of_passing(writer: ModuleWriter, cell: Variable, test: Expr) -> str | None:
    """The mask of the cells that pass a test, if it asks only what kind each of them holds."""
    masks, every = f"s[{writer.grid(cell)[0] + 1}]", _whole_grid(writer, cell)
    held = Apply(operations.KIND_ON, (cell,), types.KIND)
    match test:
        case Apply(operations.NOT, (inner,)):
            failing = _mask_of_passing(writer, cell, inner)
            return failing and f"({every} ^ {failing})"
        case Apply(operations.AND | operations.OR as joiner, tests):
            parts = [_mask_of_passing(writer, cell, each) or "" for each in tests]
            symbol = " & " if joiner == operations.AND else " | "
            return f"({symbol.join(parts)})" if all(parts) else None
        case Apply(operations.EQUAL, (subject, kind)) if subject == held:
            return None if kind.mentions(cell) else f"{masks}[{_code(writer, kind)}]"
        case Apply(operations.HAS_TRAIT, (subject, Reference(trait))) if subject == held:
            has_trait = _kinds_with_trait(writer, trait)
            others = [kind for kind in (*range(writer.kinds), NONE) if not has_trait[kind]]
            return f"({' ^ '.join([every, *(f'{masks}[{kind}]' for kind in others)])})"
    return None


def _where_by_mask(writer: ModuleWriter, node: Expr) -> str | None:
    mask = _mask(writer, node)
    return mask and f"cells_of({mask})"


def _any_by_mask(writer: ModuleWriter, node: Expr) -> str | None:
    mask = _mask(writer, node)
    return mask and f"({mask} != 0)"


def _size_by_mask(writer: ModuleWriter, node: Expr) -> str | None:
    mask = _mask(writer, node.operands()[0])
    return mask and f"({mask}).bit_count()"


def _size_without_copy(writer: ModuleWriter, node: Expr) -> str | None:
    """`total` stops at the last kind of token, so a pile's markers need not be cut off first."""
    match node.operands():
        case (Apply(operations.TOKENS_IN, (pile,)),):
            return f"total(s[{_code(writer, pile)}])"
        case (QuantityOf() as asked,):
            return _quantity_code(writer, asked, inside=operations.SIZE_OF_TOKENS)
    return None


def _tokens_by_fixed_test(writer: ModuleWriter, node: Expr) -> str | None:
    """A test that asks nothing of the position is made once for each kind."""
    assert isinstance(node, Loop)
    if not is_static(node.body, frozenset([node.variable.number])):
        return None
    test, it = _code(writer, node.body), name_of(node.variable)
    kept = writer.hoist(f"tuple([1 if {test} else 0 for {it} in range({writer.kinds})])")
    return f"each_times({_code(writer, node.operands()[0])}, {kept})"


def _amount_without_call(writer: ModuleWriter, node: Expr) -> str | None:
    """`me.red` is `s[(30 + v1)][3]`, since a kind that is written out needs no check in play."""
    holder, kind = node.operands()
    in_pile = holder.type == types.PILE
    size = len(writer.rules.kinds) if in_pile else writer.kinds
    counts = "s[{0}]" if in_pile else "{0}"
    match kind:
        case Constant(int(number)):
            template = f"{counts}[{number:d}]" if 0 <= number < size else "0"
        case Variable():
            template = f"({counts}[{{1}}] if 0 <= {{1}} < {size} else 0)"
        case _:
            return None
    return _fill(writer, template, {"0": holder, "1": kind}, frozen=False)


def _can_from_listed(writer: ModuleWriter, node: Expr) -> str | None:
    """A pass asks whether other actions are possible, just after they have all been listed."""
    match writer.already_listed, node.operands():
        case (listed_for, listed), (player, Reference(name)) if player == listed_for:
            moves = frozenset(writer.moves[id] for id in writer.rules.moves_called(name))
            if moves <= listed:
                # The last batch mostly gives the answer, which spares a call.
                asked = writer.constant(moves)
                return f"(out != [] and out[-1][1] in {asked} or any_listed(out, {asked}))"
    return None


def _can_without_call(writer: ModuleWriter, node: Expr) -> str | None:
    """Most moves that abilities grant are ruled out by a look at the player's cards."""
    if listed := _can_from_listed(writer, node):
        return listed
    match node.operands():
        case (Variable() as player, Reference(name)) if not writer.traced:
            tests = []
            for id in writer.rules.moves_called(name):
                choices = writer.rules.moves[id].choices
                test = f"offer{writer.moves[id]}(s, [], {name_of(player)})"
                if choices and choices[0].ability:
                    test = f"{writer.cards_with(choices[0].ability, name_of(player))} and {test}"
                tests.append(test)
            return f"(True if {' or '.join(tests)} else False)" if tests else None
    return None


SHORTCUTS: dict[Operation, Callable[[ModuleWriter, Expr], str | None]] = {
    operations.WHERE: _where_by_mask,
    operations.SOME: _any_by_mask,
    operations.SIZE: _size_by_mask,
    operations.SIZE_OF_TOKENS: _size_without_copy,
    operations.TOKENS_WHERE: _tokens_by_fixed_test,
    operations.AMOUNT: _amount_without_call,
    operations.AMOUNT_IN_PILE: _amount_without_call,
    operations.CAN: _can_without_call,
}
"""Each gives None where it does not apply. A test plays the same games without any of them."""
