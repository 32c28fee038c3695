"""What a name means in an expression: alone, after a dot, after `is`, and as an argument.

A pack's own names are tried before the attributes, names and tests in `ir/operations.py`, so that
adding one there can never change what a stored pack means.
"""

from __future__ import annotations

from collections.abc import Callable, Collection

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations
from duel_dsl.ir.nodes import (
    FALSE,
    TRUE,
    Constant,
    CounterOf,
    Expr,
    FieldOf,
    GridCells,
    ListOf,
    PlaceOf,
    QuantityOf,
    Reference,
    apply,
    loop,
)
from duel_dsl.ir.operations import OPERATIONS, Notation, meanings
from duel_dsl.ir.ruleset import HAND, Place
from duel_dsl.ir.types import (
    ABILITY,
    ANY,
    CARD,
    CARD_TYPE,
    CELL,
    KIND,
    MOVE,
    MOVES,
    NONE,
    NOTHING,
    NUMBER,
    PILE,
    PLAYER,
    SHAPE,
    SOMEONE,
    TOKENS,
    TRAIT,
    Type,
)
from duel_dsl.lowering.context import Context, LoweringError, Scope, undefined
from duel_dsl.lowering.conversions import (
    coerce,
    contents,
    describe,
    matches,
    meaning_for,
    wrong_type,
)

RESERVED_NAMES = (
    *("me", "opponent", "starter", "game", "turn", "it", "this", "kinds", "box", HAND),
    *("true", "false", "nothing", "empty"),
    *("if", "then", "else", "where", "and", "or", "not", "is", "has", "in"),
)
"""No thing of a pack may have one. Adding to these would refuse packs that load today."""

NAMED_SECTIONS = {
    "traits": Message("sort-trait"),
    "tokens": Message("sort-token"),
    "markers": Message("sort-marker"),
    "places": Message("sort-place"),
    "settings": Message("sort-setting"),
    "quantities": Message("sort-quantity"),
    "counters": Message("sort-counter"),
    "cards": Message("sort-card"),
    "seats": Message("sort-seat"),
}
"""The sections whose ids an expression can use alone, and what an entry of each is called."""


# By type: the fault for a name that is not one, and the names that are.
REFERENCE_TYPES: dict[Type, tuple[str, Callable[[Context], Collection[str]]]] = {
    ABILITY: ("undefined-ability", lambda context: context.section("abilities")),
    CARD_TYPE: ("undefined-card-type", lambda context: context.rules.card_types),
    TRAIT: ("undefined-trait", lambda context: context.section("traits")),
    SHAPE: ("undefined-shape", lambda context: ["line", *context.rules.shapes]),
    MOVE: ("undefined-action-or-question", lambda context: context.moves),
    MOVES: ("undefined-move-or-group", lambda context: [*context.moves, *context.rules.groups]),
}


def reference(scope: Scope, type: Type, name: str) -> Reference:
    """The name of an entry of the rules, where an operation asks for one."""
    context = scope.context
    code, names_in = REFERENCE_TYPES[type]
    if name not in (known := names_in(context)):
        raise LoweringError(undefined(code, name, known))
    if type == MOVES and name in context.moves and context.moves[name].parameter_names:
        raise LoweringError(Diagnostic("can-with-parameters", name=name))
    return Reference(name, type)


# A name alone


def value_named(scope: Scope, name: str) -> Expr:
    if name in scope.names:
        return scope.variable(name)
    found = _built_in_name(scope, name) if name in RESERVED_NAMES else None
    found = found or _component(scope, name) or _of_player(scope, scope.me, name)
    found = found or _cell(scope, name) or _built_in_name(scope, name)
    if found is None:
        raise LoweringError(_why_unknown(scope, name))
    return found


def _built_in_name(scope: Scope, name: str) -> Expr | None:
    rules = scope.context.rules
    match name:
        case "true":
            return TRUE
        case "false":
            return FALSE
        case "nothing":
            return Constant(NONE, NOTHING)
        case "kinds":
            return Constant(tuple(range(len(rules.tokens))), KIND.list)
        case "opponent":
            scope.context.note_opponent()
    for operation in meanings("name", name):
        return apply(operation, scope.me) if operation.takes else apply(operation)
    return None


def _component(scope: Scope, name: str) -> Expr | None:
    """A kind, the kinds of a trait, a card, a seat, or a place that the players share."""
    context, rules = scope.context, scope.context.rules
    if name in rules.kinds:
        return _kind(scope, name)
    if name in context.section("traits"):
        kinds = [number for number, kind in enumerate(rules.tokens) if name in kind.traits]
        return Constant(tuple(kinds), KIND.list)
    if name in context.section("cards"):
        copies = _copies_of(scope, name)
        if len(copies) > 1:
            raise LoweringError(Diagnostic("card-has-copies", name=name))
        # A card that is at fault has no number, and has been reported.
        return Constant(copies[0] if copies else NONE, CARD)
    if name in context.section("seats"):
        return _seat(scope, name)
    place = rules.places.get(name)
    if place is None or place.per_player:
        return None
    if place.kind == "grid":
        return GridCells(CELL.list._replace(grid=list(rules.places).index(name)))
    return PlaceOf(name, None, Type(place.kind))


def _copies_of(scope: Scope, name: str) -> tuple[int, ...]:
    cards = scope.context.rules.cards.values()
    return tuple(number for number, card in enumerate(cards) if card.original == name)


def _seat(scope: Scope, name: str) -> Expr:
    number = list(scope.context.section("seats")).index(name)
    if number >= (fewest := scope.context.rules.seats.allowed[0]):
        raise LoweringError(Diagnostic("seat-may-be-empty", name=name, count=fewest))
    return Constant(number, PLAYER)


def _kind(scope: Scope, name: str) -> Expr:
    kinds = scope.context.rules.kinds
    if name not in kinds:
        raise LoweringError(undefined("undefined-token", name, kinds))
    return Constant(list(kinds).index(name), KIND)


def _of_player(scope: Scope, player: Expr, name: str) -> Expr | None:
    """A setting, a quantity, a counter or a place of this player."""
    context, rules = scope.context, scope.context.rules
    if name in rules.settings or name in context.section("quantities"):
        quantity = context.quantity(name)
        if len(quantity.parameters) > 1:
            raise LoweringError(Diagnostic("quantity-needs-arguments", name=name))
        return QuantityOf(name, (player,), quantity.type)
    if (counter := rules.counters.get(name)) and counter.of == "player":
        return CounterOf(name, player)
    if (place := rules.places.get(name)) and place.per_player:
        return PlaceOf(name, player, Type(place.kind))
    return None


def _cell(scope: Scope, name: str) -> Expr | None:
    type = scope.context.cell_type
    numbers = scope.context.rules.grid(type.grid).cell_numbers if type.grid != NONE else {}
    return Constant(numbers[name], type) if name in numbers else None


def _why_unknown(scope: Scope, name: str) -> Diagnostic | None:
    context = scope.context
    for choice, variable in scope.names.items():
        if variable and name in variable.type.words:
            return Diagnostic("word-of-choice", name=name, choice=choice)
    if counter := context.rules.counters.get(name):
        code = "game-counter-alone" if counter.of == "game" else "turn-counter-alone"
        return Diagnostic(code, name=name)
    if name in context.section("places"):
        # The place is at fault itself, and has been reported.
        return None
    known = [*scope.names, *OPERATIONS["name"]]
    known += [id for section in NAMED_SECTIONS for id in context.section(section)]
    if name.rpartition("-")[0] in known:
        return undefined("undefined-name", name, known).advising(Message("space-around-minus"))
    match name:
        case "it":
            return Diagnostic("it-outside-loop", name=name)
        case "this":
            return Diagnostic("this-outside-ability", name=name)
        case "player":
            return Diagnostic("player-for-me")
    return undefined("undefined-name", name, known)


# After a dot


def shared_counter(scope: Scope, of: str, name: str) -> Expr:
    """`game.name` or `turn.name`."""
    counters = [id for id, counter in scope.context.rules.counters.items() if counter.of == of]
    if name in counters:
        return CounterOf(name, None)
    if of == "game":
        raise LoweringError(undefined("undefined-game-counter", name, counters))
    if name != "number":
        raise LoweringError(undefined("undefined-turn-counter", name, [*counters, "number"]))
    scope.context.rules.reads_turn_number = True
    return apply(operations.TURN_NUMBER)


def attribute(scope: Scope, owner: Expr, name: str, text: str) -> Expr:
    """`owner.name`, where `text` is how the owner was written."""
    rules, type = scope.context.rules, owner.type
    if isinstance(owner, GridCells):
        return _cell_of(rules.grid(type.grid), type.one, name)
    if isinstance(owner, FieldOf) and type == TOKENS and name in scope.context.section("markers"):
        return printed_markers(scope, owner, _kind(scope, name))
    if type in (PLAYER, PILE, TOKENS) and name in rules.kinds:
        return amount(scope, owner, _kind(scope, name), text)
    if type == CARD and name in rules.fields:
        return FieldOf(name, owner, rules.fields[name].value_type)
    found = _of_player(scope, owner, name) if type == PLAYER else None
    if found := found or _built_in("attribute", name, owner):
        return found
    raise LoweringError(_no_such_attribute(scope.context, type, name, text))


def _cell_of(grid: Place, type: Type, name: str) -> Expr:
    if name not in grid.cell_numbers:
        raise LoweringError(undefined("undefined-cell", name, grid.cell_numbers, grid=grid.id))
    return Constant(grid.cell_numbers[name], type)


def printed_markers(scope: Scope, field: FieldOf, marker: Expr) -> Expr:
    """How many of a marker a card has in a field of tokens."""
    number = Constant(list(scope.context.rules.fields).index(field.field), NUMBER)
    return apply(operations.PRINTED_MARKERS, field.card, number, marker)


def _built_in(notation: Notation, word: str, subject: Expr) -> Expr | None:
    operation = meaning_for(meanings(notation, word), subject.type)
    return apply(operation, subject) if operation else None


def _no_such_attribute(context: Context, type: Type, name: str, text: str) -> Diagnostic:
    rules = context.rules
    built_in = [word for word, known in OPERATIONS["attribute"].items() if meaning_for(known, type)]
    if type == PLAYER:
        known = [*rules.kinds, *rules.settings, *context.section("quantities")]
        known += [id for id, place in rules.places.items() if place.per_player]
        known += [id for id, counter in rules.counters.items() if counter.of == "player"]
        return undefined("undefined-of-player", name, [*known, *built_in])
    if type in (PILE, TOKENS):
        return undefined("undefined-token", name, [*rules.kinds, *built_in])
    if type == CARD:
        return undefined("undefined-card-field", name, [*rules.fields, *built_in])
    fault = Diagnostic("no-attribute", text=text, found=describe(type), name=name)
    return fault.advising(Message("may-be-nobody", text=text)) if type == SOMEONE else fault


def amount(scope: Scope, holder: Expr, kind: Expr, text: str) -> Expr:
    """How many of a kind a player, a pile or some tokens have."""
    operation = operations.AMOUNT_IN_PILE if holder.type in (PILE, PLAYER) else operations.AMOUNT
    return apply(operation, coerce(scope, holder, operation.takes[0], text), kind)


# After `is`


def test(scope: Scope, subject: Expr, name: str, text: str) -> Expr:
    """`subject is name`, where `text` is how the subject was written."""
    type = subject.type
    if matches(type, CELL):
        return _test_kind(scope, apply(operations.KIND_ON, subject), name)
    if type == KIND:
        return _test_kind(scope, subject, name)
    if type.words and not type.many:
        if name not in type.words:
            raise LoweringError(undefined("undefined-word", name, type.words))
        return apply(operations.EQUAL, subject, Constant(type.words.index(name), type))
    if type == PLAYER and name in scope.context.section("seats"):
        return apply(operations.EQUAL, subject, _seat(scope, name))
    if type == SOMEONE and name in ("nothing", "empty"):
        return apply(operations.EQUAL, subject, Constant(NONE, SOMEONE))
    if name == "empty":
        return _is_empty(scope, subject, text)
    if type == CARD and name == "nothing":
        return apply(operations.EQUAL, subject, Constant(NONE, CARD))
    is_a_type = name in scope.context.rules.card_types
    if type == CARD and name in scope.context.section("cards") and not is_a_type:
        return apply(operations.IN, subject, Constant(_copies_of(scope, name), CARD.list))
    built_in = _built_in("test", name, subject)
    # A card is tested for its type, and cells for their shape.
    if operation := meaning_for(meanings("operator", "is"), type):
        sort = operation.takes[1]
        if built_in is None or name in _names_of(scope, sort):
            return apply(operation, subject, reference(scope, sort, name))
    if built_in:
        return built_in
    raise LoweringError(Diagnostic("cannot-test", text=text, found=describe(type), name=name))


def _names_of(scope: Scope, type: Type) -> Collection[str]:
    _, names_in = REFERENCE_TYPES[type]
    return names_in(scope.context)


def _test_kind(scope: Scope, kind: Expr, name: str) -> Expr:
    kinds, traits = scope.context.rules.kinds, scope.context.section("traits")
    if name in ("empty", "nothing"):
        return apply(operations.EQUAL, kind, Constant(NONE, KIND))
    if name in traits:
        return apply(operations.HAS_TRAIT, kind, Reference(name, TRAIT))
    if name in kinds:
        return apply(operations.EQUAL, kind, _kind(scope, name))
    if built_in := _built_in("test", name, kind):
        return built_in
    raise LoweringError(undefined("undefined-token-or-trait", name, [*kinds, *traits, "empty"]))


def _is_empty(scope: Scope, subject: Expr, text: str) -> Expr:
    if matches(subject.type, CELL.list) and isinstance(subject, GridCells | ListOf):
        # These cells are always there, so the question is whether anything lies on them.
        cell = scope.context.new_variable(subject.type.one)
        holds_a_token = apply(operations.NOT, test(scope, cell, "empty", text))
        return apply(operations.NOT, loop(operations.SOME, subject, cell, holds_a_token))
    if isinstance(subject, PlaceOf):
        at_home = [
            kind for kind in scope.context.rules.kinds.values() if kind.home == subject.place
        ]
        if at_home and all(kind.marker for kind in at_home):
            return apply(operations.IS_BARE, subject)
    return apply(operations.EQUAL, _size(subject, text), Constant(0, NUMBER))


def _size(value: Expr, text: str) -> Expr:
    if size := _built_in("function", operations.SIZE.word, contents(value)):
        return size
    raise wrong_type(text, value, ANY.list, TOKENS)
