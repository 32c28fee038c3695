"""Names for whatever can be pointed at, and how they stand to the details of a move.

A thing is its sort and its id, as in `cell:board a1`, `card:ace`, `deck:stock`, `kind:amber`,
`player:1`, `word:left` or `number:3`. A card that is picked unseen is pointed at by its deck.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from duel_dsl.engine.values import Move, Spot, Top
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.nodes import Expr, PlaceOf, QuantityOf
from duel_dsl.ir.ruleset import Choice, MoveRule, Ruleset
from duel_dsl.ir.types import TOKENS, Type

Thing = str


def thing(sort: str, id: object) -> Thing:
    return f"{sort}:{id}"


def cell(grid: str, name: str) -> Thing:
    return thing("cell", f"{grid} {name}")


def place(spot: Spot) -> Thing:
    return thing("place", spot.id if spot.player is None else f"{spot.id} {spot.player}")


def parts(pointed: Thing) -> tuple[str, str]:
    sort, _, id = pointed.partition(":")
    return sort, id


def is_payment(choice: Choice) -> bool:
    return choice.form == PAY.word


def things_in(rules: Ruleset, type: Type, pick: Any) -> list[Thing]:
    """What to point at, in order, to make this pick."""
    if isinstance(pick, dict):
        return [thing("kind", kind) for kind in Counter(pick).elements()]
    if isinstance(pick, Top):
        return [thing("deck", pick.deck)]
    if isinstance(pick, tuple):
        return [each for member in pick for each in things_in(rules, type.one, member)]
    if type.name == "cell":
        grid, _, name = pick.rpartition(" ")
        return [cell(grid or rules.grid(type.grid).id, name)]
    return [thing(type.name, pick)]


def pattern_of(rules: Ruleset, rule: MoveRule, pointed: Sequence[Thing]) -> Move | None:
    """The move that these things would spell, legal or not. None if one has no place in it."""
    details: dict[str, Any] = {}
    for each in pointed:
        for choice in sorted(rule.choices, key=is_payment):
            type = choice.variable.type
            is_taken = choice.id in details and not type.is_sequence
            if is_taken or (pick := _pick_of(rules, type, each)) is None:
                continue
            if type == TOKENS:
                details[choice.id] = dict(Counter(details.get(choice.id)) + Counter([pick]))
            else:
                details[choice.id] = (*details.get(choice.id, ()), pick) if type.many else pick
            break
        else:
            return None
    return Move(rule.id, details)


def _pick_of(rules: Ruleset, type: Type, pointed: Thing) -> Any:
    sort, id = parts(pointed)
    match sort, type.name:
        case "kind", "kind" | "tokens" if id in rules.kinds:
            return id
        case ("card", "card") | ("deck", "deck"):
            return id
        case "deck", "card":
            return Top(id)
        case "word", "word" if id in type.words:
            return id
        case "number", "number" if id.removeprefix("-").isdecimal():
            return int(id)
        case "player", "player" if id in map(str, rules.seats):
            return int(id)
        case "cell", "cell":
            grid, _, name = id.partition(" ")
            if grid == rules.grid(type.grid).id:
                return name
            return id if type.any_grid else None
    return None


def places_picked_from(rules: Ruleset, rule: MoveRule, player: int) -> Iterator[Spot]:
    """A kind lies in many piles, and a back in many rows. These are those that a move looks into."""
    for choice in rule.choices:
        picks_kinds = choice.variable.type.name in ("kind", "tokens") and not is_payment(choice)
        sort = "row" if choice.blind else "pile" if picks_kinds else ""
        for options in choice.options if sort else ():
            for id, is_own in _places_in(rules, options, rule.parameters[0]):
                place = rules.places[id]
                yield from (
                    Spot(id, owner)
                    for owner in rules.seats.owners(place.per_player)
                    if place.kind == sort and (owner is None or (owner == player) == is_own)
                )


def _places_in(rules: Ruleset, expression: Expr, me: Expr | None) -> Iterator[tuple[str, bool]]:
    """Each place that an expression reads, and whether it is the mover's own."""
    for part in expression.walk():
        if isinstance(part, PlaceOf):
            yield part.place, me is not None and part.owner == me
        elif isinstance(part, QuantityOf):
            quantity = rules.quantities[part.quantity]
            is_mine = part.arguments[0] == me
            yield from _places_in(rules, quantity.base, quantity.parameters[0] if is_mine else None)
