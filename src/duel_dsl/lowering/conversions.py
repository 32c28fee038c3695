"""Which values can stand for which, and how messages speak of their types."""

from __future__ import annotations

from collections.abc import Iterable

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import Apply, Constant, Expr, GridCells, ListOf, PlaceOf, apply
from duel_dsl.ir.operations import Operation
from duel_dsl.ir.ruleset import HAND
from duel_dsl.ir.types import (
    ANY,
    CARD,
    CELL,
    DEALT_ROW,
    DECK,
    GRID,
    KIND,
    NONE,
    NOTHING,
    NUMBER,
    PILE,
    PLAYER,
    ROW,
    SOMEONE,
    TOKENS,
    Type,
)
from duel_dsl.lowering.context import LoweringError, Scope

PATTERNS = (ANY, ANY.list, CELL, CELL.list, GRID, DEALT_ROW)

# By a type's name, the messages for one value and for a list.
TYPE_MESSAGES = {
    "number": ("type-number", "type-numbers"),
    "truth": ("type-truth", "type-truths"),
    "player": ("type-player", "type-players"),
    "someone": ("type-someone", "type-list"),
    "kind": ("type-kind", "type-kinds"),
    "card": ("type-card", "type-cards"),
    "cell": ("type-cell", "type-cells"),
    "deck": ("type-deck", "type-decks"),
    "word": ("type-word", "type-words"),
    "tokens": ("type-tokens", "type-tokens-list"),
    "nothing": ("type-nothing", "type-empty-list"),
    "row": ("type-row", "type-list"),
    "pile": ("type-pile", "type-list"),
    "grid": ("type-grid", "type-list"),
    "any": ("type-list-member", "type-list"),
}


def describe(type: Type) -> Message:
    return Message(TYPE_MESSAGES[type.name][type.many])


def wrong_type(text: str, found: Expr, *wanted: Type | Message) -> LoweringError:
    """That the expression written as `text` is none of the things wanted."""
    alternatives = [describe(each) if isinstance(each, Type) else each for each in wanted]
    fault = Diagnostic("wrong-type", text=text, found=describe(found.type), wanted=alternatives)
    if found.type == SOMEONE:
        fault = fault.advising(Message("may-be-nobody", text=text))
    if text == "players" and found.type == NUMBER:
        fault = fault.advising(Message("players-is-a-number"))
    return LoweringError(fault)


def matches(type: Type, pattern: Type) -> bool:
    """Whether a value of this type fits as it is."""
    if pattern.name == ANY.name:
        return type.many or not pattern.many
    return type == pattern or (pattern.one == CELL and type[:2] == pattern[:2])


def meaning_for(meanings: Iterable[Operation], first: Type) -> Operation | None:
    """The meaning of a word whose first argument has this type.

    No conversion is tried, or `size(red)` would count one red token without complaint.
    """
    return next((each for each in meanings if matches(first, each.written[0])), None)


def contents(value: Expr) -> Expr:
    """What a place holds. Any other value stays as it is."""
    if value.type in (DECK, ROW):
        return apply(operations.CARDS_IN, value)
    return apply(operations.TOKENS_IN, value) if value.type == PILE else value


def storable(value: Expr) -> Expr:
    """What a variable or a list can hold: a deck itself, but of any other place its contents."""
    return value if value.type == DECK else contents(value)


def converted(scope: Scope, value: Expr, wanted: Type) -> Expr | None:
    """The value as one of the type wanted, or None if it cannot stand for one."""
    if wanted in PATTERNS:
        return _fitted_to_pattern(scope, value, wanted)
    if value.type == wanted:
        return value
    if wanted.any_grid and value.type.name == CELL.name and value.type.many <= wanted.many:
        cells = on_any_grid(scope, value)
        return cells if cells.type == wanted else ListOf((cells,), wanted)
    if value.type == NOTHING and wanted in (KIND, CARD, DECK, SOMEONE):
        return Constant(NONE, wanted)
    if value.type == NOTHING.list and wanted.many:
        return Constant((), wanted)
    if value.type == PLAYER and wanted == SOMEONE:
        return apply(operations.AS_SOMEONE, value)
    if value.type == SOMEONE and wanted == PLAYER.list:
        return apply(operations.WHOEVER, value)
    if value.type == PLAYER and wanted == PILE:
        return PlaceOf(HAND, value, PILE)
    if value.type == KIND and wanted == TOKENS:
        return _one_token(scope, value)
    if (held := contents(value)).type == wanted:
        return held
    return ListOf((value,), wanted) if value.type.list == wanted else None


def on_any_grid(scope: Scope, cells: Expr) -> Expr:
    """The same cell or cells, numbered so that they can stand beside those of other grids."""
    if cells.type.any_grid:
        return cells
    rules, type = scope.context.rules, scope.context.any_cell_type
    first = Constant(rules.first_cell(rules.grid(cells.type.grid)), NUMBER)
    if cells.type.many:
        return Apply(operations.CELLS_ON_ANY_GRID, (cells, first), type.list)
    return Apply(operations.CELL_ON_ANY_GRID, (cells, first), type)


def side_by_side(scope: Scope, *values: Expr) -> list[Expr]:
    """The same values, except that cells of different grids are given one type."""
    types = {value.type.one for value in values}
    if len(types) > 1 and all(type.name == CELL.name for type in types):
        return [on_any_grid(scope, value) for value in values]
    return list(values)


def _fitted_to_pattern(scope: Scope, value: Expr, pattern: Type) -> Expr | None:
    if pattern == GRID:
        return value if isinstance(value, GridCells) else None
    if pattern == DEALT_ROW:
        is_dealt = isinstance(value, PlaceOf) and scope.context.rules.places[value.place].shows
        return value if is_dealt else None
    if pattern == CELL.list and matches(value.type, CELL):
        return ListOf((value,), value.type.list)
    if pattern == ANY.list and value.type == SOMEONE:
        return apply(operations.WHOEVER, value)
    value = contents(value) if pattern.many else storable(value)
    return value if matches(value.type, pattern) else None


def coerce(scope: Scope, value: Expr, wanted: Type, text: str) -> Expr:
    """The same as `converted`, but a value that does not fit is a fault."""
    result = converted(scope, value, wanted)
    if result is not None:
        return result
    if wanted == DEALT_ROW:
        raise LoweringError(Diagnostic("row-not-dealt", name=text))
    if wanted == PILE:
        raise wrong_type(text, value, Message("type-player-or-pile"))
    raise wrong_type(text, value, wanted)


def unify(scope: Scope, left: Expr, right: Expr, text: str) -> tuple[Expr, Expr]:
    """Two values as one type, to compare them or to choose between them."""
    left, right = side_by_side(scope, storable(left), storable(right))
    if left.type.many == right.type.many:
        if (same := converted(scope, right, left.type)) is not None:
            return left, same
        if (same := converted(scope, left, right.type)) is not None:
            return same, right
    first, second = describe(left.type), describe(right.type)
    raise LoweringError(Diagnostic("mixed-types", text=text, first=first, second=second))


def _one_token(scope: Scope, kind: Expr) -> Expr:
    for number, named in enumerate(scope.context.rules.kinds.values()):
        if named.marker and kind == Constant(number, KIND):
            raise LoweringError(Diagnostic("marker-as-token", name=named.id))
    return apply(operations.ONE_EACH, ListOf((kind,), KIND.list))
