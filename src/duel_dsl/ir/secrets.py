"""Which rules have secrets, and which expressions could give one away."""

from __future__ import annotations

from duel_dsl.ir import operations
from duel_dsl.ir.nodes import Apply, CardTotal, CounterOf, Expr, PlaceOf, QuantityOf
from duel_dsl.ir.ruleset import Ruleset, SeenBy, per_ruleset
from duel_dsl.ir.statements import Perform
from duel_dsl.ir.verbs import SHOW


@per_ruleset
def has_secrets(rules: Ruleset) -> bool:
    """Whether they hide more than cards that lie face down, or keep track of who knows those."""
    choices = [choice for move in rules.moves.values() for choice in move.choices]
    places = rules.places.values()
    return (
        any(counter.seen_by != "everyone" for counter in rules.counters.values())
        or any(place.kind == "pile" and place.seen_by != "everyone" for place in places)
        or any(place.remembered for place in places)
        or any(prompt.sealed for prompt in rules.prompts)
        or any(choice.secret or choice.blind for choice in choices)
        or any(isinstance(each, Perform) and each.effect == SHOW for each in rules.statements)
    )


@per_ruleset
def has_hidden_active_cards(rules: Ruleset) -> bool:
    return any(place.active and place.seen_by != "everyone" for place in rules.places.values())


def reads_secret(rules: Ruleset, expression: Expr, viewer: Expr | None = None) -> bool:
    """Whether its value may rest on something that not everyone sees, or that `viewer` does not."""

    def is_hidden(seen_by: SeenBy, owner: Expr | None) -> bool:
        return seen_by == "nobody" or (seen_by == "owner" and owner != viewer)

    match expression:
        case CounterOf(counter, owner):
            return is_hidden(rules.counters[counter].seen_by, owner)
        case PlaceOf(place, owner):
            return is_hidden(rules.places[place].seen_by, owner)
        case CardTotal(_, owner):
            return any(is_hidden(row.seen_by, owner) for row in rules.places.values() if row.active)
        case QuantityOf(id, (owner, *_)) if is_secret_quantity(rules, id, is_own=owner == viewer):
            return True
    if expression.is_a(operations.CAN, operations.VICTORIOUS):
        # These rest on whole moves and victories, which nearly always look at something hidden.
        return True
    if counts_a_place(expression):
        return False
    return any(reads_secret(rules, operand, viewer) for operand in expression.operands())


def is_secret_quantity(rules: Ruleset, id: str, *, is_own: bool = False) -> bool:
    """Whether to show a player's quantity might give a secret away, to others or even to them."""
    known: dict[tuple[str, bool], bool] = rules.derived.setdefault(is_secret_quantity, {})
    if (id, is_own) not in known:
        quantity = rules.quantities[id]
        viewer = quantity.parameters[0] if is_own else None
        read = list(quantity.expressions())
        if any(modifier.granted_by for modifier in quantity.modifiers):
            # It rests on which cards are active, just as a total does.
            read.append(CardTotal(id, quantity.parameters[0], quantity.type))
        known[id, is_own] = any(reads_secret(rules, each, viewer) for each in read)
    return known[id, is_own]


def counts_a_place(expression: Expr) -> bool:
    """Whether it is how much a place holds, which is never a secret."""
    match expression:
        case Apply(operations.SIZE | operations.SIZE_OF_TOKENS, (Apply(contents, (PlaceOf(),)),)):
            return contents in (operations.CARDS_IN, operations.TOKENS_IN)
    return False
