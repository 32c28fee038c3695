"""What a name, `thing.name` and `thing is name` mean."""

from __future__ import annotations

from duel_dsl.ir.program import FALSE, TRUE, Expr, constant
from duel_dsl.ir.ruleset import HAND
from duel_dsl.ir.types import (
    CARD,
    DECK,
    KIND,
    NONE,
    NOTHING,
    NUMBER,
    PILE,
    PLAYER,
    ROW,
    TOKENS,
    TRUTH,
    Type,
)
from duel_dsl.lowering.context import Mistake, Scope, unknown
from duel_dsl.lowering.types import as_cells, coerce, contents, describe, wrong_type

BUILT_IN_NAMES = (
    *(
        "me",
        "opponent",
        "starter",
        "game",
        "turn",
        "it",
        "this",
        "kinds",
        "box",
        HAND,
        "true",
        "false",
        "nothing",
    ),
    *("if", "then", "else", "where", "and", "or", "not", "is", "has", "in", "empty"),
)
FIELD_TYPES = {"number": NUMBER, "kind": KIND, "tokens": TOKENS}
PLACE_TYPES = {"pile": PILE, "deck": DECK, "row": ROW}
WHERE_NAMES_LIVE = {
    "it": "'it' is only known inside where, each, for-each, for-random, all, any, count and sum.",
    "this": "'this' is only known inside an ability.",
    "player": "A pack calls the player 'me'.",
}


def name_value(scope: Scope, name: str) -> Expr:
    if name in scope.names:
        return scope.variable(name)
    context = scope.context
    found = (
        _built_in(scope, name)
        or _thing(scope, name)
        or _of_player(scope, scope.me, name)
        or _cell(scope, name)
    )
    if found is not None:
        return found
    for choice, variable in scope.names.items():
        if variable and name in variable.type.words:
            raise Mistake(f"'{name}' is one of the words of a choice: write '{choice} is {name}'.")
    if counter := context.rules.counters.get(name):
        raise Mistake(f"'{name}' is a counter of the {counter.of}: write {counter.of}.{name}.")
    if name in context.section("places"):
        raise Mistake
    sections = (
        "tokens",
        "markers",
        "traits",
        "places",
        "settings",
        "quantities",
        "counters",
        "cards",
    )
    known = [
        *scope.names,
        "opponent",
        "starter",
        *(id for section in sections for id in context.section(section)),
    ]
    if name.rpartition("-")[0] in known:
        raise Mistake(f"{unknown('name', name, known)} To subtract, put spaces around the minus.")
    raise Mistake(WHERE_NAMES_LIVE.get(name) or unknown("name", name, known))


def _built_in(scope: Scope, name: str) -> Expr | None:
    tokens = scope.context.rules.tokens
    match name:
        case "opponent":
            return opponent_of(scope.me)
        case "starter":
            return Expr("starter", PLAYER)
        case "true" | "false":
            return TRUE if name == "true" else FALSE
        case "nothing":
            return constant(NONE, NOTHING)
        case "kinds":
            return constant(tuple(range(len(tokens))), KIND.list)
        case "box":
            return constant(tuple(kind.count for kind in tokens), TOKENS)
    return None


def opponent_of(player: Expr) -> Expr:
    return Expr("opponent", PLAYER, (player,))


def _thing(scope: Scope, name: str) -> Expr | None:
    context, rules = scope.context, scope.context.rules
    if name in rules.kinds:
        return kind_named(scope, name)
    if name in context.section("traits"):
        return constant(
            tuple(index for index, kind in enumerate(rules.tokens) if name in kind.traits),
            KIND.list,
        )
    if name in context.section("cards"):
        return constant(list(context.section("cards")).index(name), CARD)
    place = rules.places.get(name)
    if place is None or place.per_player:
        return None
    if place.kind == "grid":
        return Expr("cells", Type("cell", True, list(rules.places).index(name)))
    return Expr("place", PLACE_TYPES[place.kind], (), name)


def _cell(scope: Scope, name: str) -> Expr | None:
    type = scope.context.cell_type
    numbers = scope.context.rules.grid(type.grid).cell_numbers if type.grid != NONE else {}
    return constant(numbers[name], type) if name in numbers else None


def kind_named(scope: Scope, name: str) -> Expr:
    kinds = scope.context.rules.kinds
    if name not in kinds:
        raise Mistake(unknown("token", name, kinds))
    return constant(list(kinds).index(name), KIND)


def _of_player(scope: Scope, player: Expr, name: str) -> Expr | None:
    context, rules = scope.context, scope.context.rules
    if name in rules.settings or name in context.section("quantities"):
        quantity = context.quantity(name)
        if len(quantity.parameters) > 1:
            raise Mistake(f"'{name}' must be asked about something: write {name}(…).")
        return Expr("quantity", quantity.type, (player,), name)
    if (counter := rules.counters.get(name)) and counter.of == "player":
        return Expr("counter", NUMBER, (player,), name)
    if (place := rules.places.get(name)) and place.per_player:
        return Expr("place", PLACE_TYPES[place.kind], (player,), name)
    return None


def shared_counter(scope: Scope, of: str, name: str) -> Expr:
    counters = [id for id, counter in scope.context.rules.counters.items() if counter.of == of]
    if name not in counters:
        raise Mistake(unknown(f"counter of the {of} called", name, counters))
    return Expr("counter", NUMBER, (), name)


def attribute(scope: Scope, owner: Expr, name: str, text: str) -> Expr:
    rules = scope.context.rules
    if owner.type == PLAYER:
        return _player_attribute(scope, owner, name, text)
    if owner.type in (PILE, TOKENS):
        return amount(scope, owner, kind_named(scope, name), text)
    if owner.type == CARD:
        if name == "deck":
            return Expr("home", DECK, (owner,))
        if name not in rules.fields:
            raise Mistake(unknown("card field", name, [*rules.fields, "deck"]))
        return Expr("field", FIELD_TYPES[rules.fields[name].type], (owner,), name)
    if owner.type == ROW and owner.op == "place" and name == "decks":
        decks = tuple(Expr("place", DECK, (), deck) for deck, _ in rules.places[owner.value].shows)
        return Expr("list", DECK.list, decks)
    if owner.type.name == "cell" and not owner.type.many and name in ("kind", "column", "row"):
        return Expr(name, KIND if name == "kind" else NUMBER, (owner,))
    raise Mistake(f"'{text}' is {describe(owner.type)}, which has no '{name}'.")


def _player_attribute(scope: Scope, player: Expr, name: str, text: str) -> Expr:
    context, rules = scope.context, scope.context.rules
    if name in rules.kinds:
        return amount(scope, player, kind_named(scope, name), text)
    if (found := _of_player(scope, player, name)) is not None:
        return found
    known = [*rules.kinds, *rules.settings, *context.section("quantities")]
    known += [id for id, place in rules.places.items() if place.per_player]
    known += [id for id, counter in rules.counters.items() if counter.of == "player"]
    raise Mistake(unknown("token, quantity, counter or place of a player called", name, known))


def amount(scope: Scope, holder: Expr, kind: Expr, text: str) -> Expr:
    if holder.type in (PILE, PLAYER):
        return Expr(
            "amount", NUMBER, (Expr("stock", TOKENS, (coerce(scope, holder, PILE, text),)), kind)
        )
    return Expr("amount", NUMBER, (coerce(scope, holder, TOKENS, text), kind))


def test(scope: Scope, subject: Expr, name: str, text: str) -> Expr:
    """`subject is name`."""
    rules, type = scope.context.rules, subject.type
    if type == KIND:
        return _kind_test(scope, subject, name)
    if type.name == "cell" and not type.many:
        return _kind_test(scope, Expr("kind", KIND, (subject,)), name)
    if type.words and not type.many:
        if name not in type.words:
            raise Mistake(unknown("word", name, type.words))
        return Expr("==", TRUTH, (subject, constant(type.words.index(name), type)))
    if name == "empty":
        return Expr("==", TRUTH, (size(subject, text), constant(0, NUMBER)))
    if type.name == "cell":
        shapes = scope.context.shapes
        if name != "line" and name not in shapes:
            raise Mistake(unknown("shape", name, ["line", *shapes]))
        return Expr("shape", TRUTH, (as_cells(subject, text),), shapes.get(name))
    if type == CARD:
        if name == "nothing":
            return Expr("==", TRUTH, (subject, constant(NONE, CARD)))
        if name not in rules.card_types:
            raise Mistake(unknown("card type", name, rules.card_types))
        return Expr("is-type", TRUTH, (subject,), name)
    if type == PLAYER and name == "victorious":
        return Expr("victorious", TRUTH, (subject,))
    raise Mistake(
        f"'{text}' is {describe(type)}, which cannot be tested with 'is {name}'. To compare, write ==."
    )


def _kind_test(scope: Scope, kind: Expr, name: str) -> Expr:
    kinds, traits = scope.context.rules.kinds, scope.context.section("traits")
    if name in ("empty", "nothing"):
        return Expr("==", TRUTH, (kind, constant(NONE, KIND)))
    if name in traits:
        return Expr(
            "look-up", TRUTH, (kind,), (*(name in each.traits for each in kinds.values()), False)
        )
    if name not in kinds:
        raise Mistake(unknown("token or trait", name, [*kinds, *traits, "empty"]))
    return Expr("==", TRUTH, (kind, kind_named(scope, name)))


def size(value: Expr, text: str) -> Expr:
    members = contents(value)
    if members.type != TOKENS and not members.type.many:
        raise wrong_type(text, value, "a list or some tokens")
    return Expr("size" if members.type.many else "total", NUMBER, (members,))
