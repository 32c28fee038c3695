"""Which values can stand for which, and how to speak of their types."""

from __future__ import annotations

from duel_dsl.ir.program import Expr, constant
from duel_dsl.ir.ruleset import HAND
from duel_dsl.ir.types import CARD, DECK, KIND, NONE, NOTHING, PILE, PLAYER, ROW, TOKENS, Type
from duel_dsl.lowering.context import Mistake, Scope

NOUNS = {
    "truth": "true or false",
    "kind": "a kind of token",
    "tokens": "some tokens",
    "nothing": "nothing",
    "row": "a row of cards",
    "pile": "a pile of tokens",
}


def describe(type: Type) -> str:
    if type.many:
        return "an empty list" if type.name == "nothing" else f"a list of {type.name}s"
    return NOUNS.get(type.name, f"a {type.name}")


def wrong_type(text: str, found: Expr, wanted: str) -> Mistake:
    return Mistake(f"'{text}' is {describe(found.type)}, where {wanted} is needed.")


def contents(value: Expr) -> Expr:
    """What a place holds. Any other value stays as it is."""
    if value.type in (DECK, ROW):
        return Expr("contents", CARD.list, (value,))
    if value.type == PILE:
        return Expr("held", TOKENS, (value,))
    return value


def storable(value: Expr) -> Expr:
    """A deck can be held by name, but of any other place only the contents."""
    return value if value.type == DECK else contents(value)


def converted(scope: Scope, value: Expr, wanted: Type) -> Expr | None:
    if value.type == wanted:
        return value
    if value.type == NOTHING and wanted in (KIND, CARD, DECK):
        return constant(NONE, wanted)
    if value.type == NOTHING.list and wanted.many:
        return constant((), wanted)
    if value.type == PLAYER and wanted == PILE:
        return Expr("place", PILE, (value,), HAND)
    if value.type == KIND and wanted == TOKENS:
        return _one_token(scope, value)
    if contents(value).type == wanted:
        return contents(value)
    if value.type.list == wanted:
        return Expr("list", wanted, (value,))
    return None


def coerce(scope: Scope, value: Expr, wanted: Type, text: str) -> Expr:
    result = converted(scope, value, wanted)
    if result is None:
        raise wrong_type(text, value, "a player or a pile" if wanted == PILE else describe(wanted))
    return result


def as_list(value: Expr, text: str) -> Expr:
    members = contents(value)
    if not members.type.many:
        raise wrong_type(text, value, "a list")
    return members


def as_cells(value: Expr, text: str) -> Expr:
    if value.type.name != "cell":
        raise wrong_type(text, value, "a list of cells")
    return value if value.type.many else Expr("list", value.type.list, (value,))


def unify(scope: Scope, left: Expr, right: Expr, text: str) -> tuple[Expr, Expr]:
    left, right = storable(left), storable(right)
    if left.type.many == right.type.many:
        if (same := converted(scope, right, left.type)) is not None:
            return left, same
        if (same := converted(scope, left, right.type)) is not None:
            return same, right
    raise Mistake(f"'{text}' mixes {describe(left.type)} with {describe(right.type)}.")


def _one_token(scope: Scope, kind: Expr) -> Expr:
    if (
        kind.op == "constant"
        and (named := list(scope.context.rules.kinds.values())[kind.value]).marker
    ):
        raise Mistake(
            f"'{named.id}' is a marker, so it cannot be counted among tokens. To charge 2, require "
            f"'me.{named.id} >= 2', and give the step 'move: {named.id}' a 'repeat: 2'."
        )
    return Expr("one-each", TOKENS, (Expr("list", KIND.list, (kind,)),))
