"""Writes the code for the picks of one choice, building as few as its requirements allow."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import filterfalse

from duel_dsl import limits
from duel_dsl.engine.compiler.expression_code import (
    code,
    frozen_code,
    kept_mask_code,
    mask_code,
    reveal_code,
)
from duel_dsl.engine.compiler.pick_plans import PickPlan, picks_unseen, plans_for
from duel_dsl.engine.compiler.simplify import inline, is_static, substitute
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of
from duel_dsl.ir import operations
from duel_dsl.ir.choice_forms import ONE_OF, SOME_OF
from duel_dsl.ir.nodes import (
    Apply,
    Constant,
    Expr,
    GridCells,
    ListOf,
    Loop,
    PlaceOf,
    all_of,
    apply,
    loop,
)
from duel_dsl.ir.operations import Operation
from duel_dsl.ir.ruleset import Choice, Requirement
from duel_dsl.ir.types import NUMBER, TOKENS

WORK_IN_A_PICK = 50
MOST_FILTERS = 16
ZERO = Constant(0, NUMBER)


def filtered(writer: ModuleWriter, choice: Choice, picks: str, conditions: list[Expr]) -> str:
    """The code for those of the picks that meet the conditions."""
    if not conditions:
        return picks
    variable, test = name_of(choice.variable), code(writer, all_of(*conditions))
    if choice.form != ONE_OF.word:
        picks = f"few_enough({picks}, {writer.weight(conditions, WORK_IN_A_PICK)})"
    if picks_unseen(choice):
        revealed = reveal_code("p", choice.variable)
        return f"[p for p in {picks} for {variable} in [{revealed}] if {test}]"
    return f"[{variable} for {variable} in {picks} if {test}]"


def write_picks_of_any_size(
    writer: ModuleWriter, name: str, choice: Choice, requirements: list[Requirement]
) -> str:
    """Set a name to the picks that fit any plan, and give the code for how many there are."""
    plans = list(plans_for(writer.rules, choice, requirements))
    _name_the_bounds(writer, plans)
    for number, plan in enumerate(plans):
        picks = filtered(writer, choice, _planned_picks(writer, plan), plan.rest)
        # A bound that has been used up spares listing the options at all.
        has_room = [apply(operations.MORE, most, ZERO) for most in plan.most if not is_static(most)]
        guards = [*plan.guards, *has_room] if choice.variable.type != TOKENS else plan.guards
        guard = code(writer, all_of(*guards))
        if number > 0:
            join = _join_code(writer, plans[:number], plan)
            writer.line(f"if {guard}: {name} = {join}({name}, {picks})")
        elif guards:
            writer.line(f"{name} = {picks} if {guard} else ()")
        else:
            writer.line(f"{name} = {picks}")
            if len(plans) == 1 and plan.shape and not plan.rest:
                return f"{name}.size"
    return f"len({name})"


def _name_the_bounds(writer: ModuleWriter, plans: list[PickPlan]) -> None:
    """A bound on size that is always needed is worked out once, and not at every use."""
    if plans[0].guards:
        return
    named: dict[Expr, Expr] = {}
    for bound in dict.fromkeys(filterfalse(is_static, plans[0].least + plans[0].most)):
        named[bound] = variable = writer.new_variable(NUMBER)
        writer.line(f"{name_of(variable)} = {code(writer, bound)}")
    for plan in plans:
        plan.least = [named.get(bound, bound) for bound in plan.least]
        plan.most = [named.get(bound, bound) for bound in plan.most]


def _join_code(writer: ModuleWriter, earlier: list[PickPlan], plan: PickPlan) -> str:
    """Picks that are larger than all the earlier ones need no search for repeats."""
    most, least = [*filter(is_static, earlier[0].most)], [*filter(is_static, plan.least)]
    if len(earlier) > 1 or not (most and least):
        return "distinct"
    largest, smallest = _tightest(operations.MIN, most, 0), _tightest(operations.MAX, least, 0)
    return f"(Joined if {code(writer, apply(operations.LESS, largest, smallest))} else distinct)"


def _planned_picks(writer: ModuleWriter, plan: PickPlan) -> str:
    """The code for the picks that meet all of a plan but its guards and its `rest`."""
    choice = _narrowed(plan)
    least, most = _sizes(plan)
    least_code, most_code = code(writer, least), code(writer, most)
    sizes = f"{least_code}, {most_code}"
    if plan.shape:
        _, grid = writer.grid(choice.variable)
        table = f"placements({grid.columns}, {grid.rows}, {code(writer, plan.shape)}, {sizes})"
        if is_static(least) and is_static(most):
            table = writer.hoist(table)
        cells = " | ".join(mask_code(writer, options) for options in choice.options)
        return f"{table}.within({cells})"
    if not plan.alike and (mask := _mask_of_options(writer, choice)):
        return f"subsets_of_cells({mask}, {sizes})"
    options = options_code(writer, choice)
    if plan.alike:
        slot, _ = writer.grid(choice.variable)
        return f"subsets_alike(s[{slot + 1}], {options}, {sizes})"
    if picks_unseen(choice):
        return f"subsets_with_tops(s, {options}, {sizes})"
    return choice.definition.code.format(options=options, least=least_code, most=most_code)


def _mask_of_options(writer: ModuleWriter, choice: Choice) -> str | None:
    is_a_set_of_cells = choice.form == SOME_OF.word and len(choice.options) == 1
    return kept_mask_code(writer, choice.options[0]) if is_a_set_of_cells else None


def _sizes(plan: PickPlan) -> tuple[Expr, Expr]:
    """The least and the most that a pick may have."""
    least = _tightest(operations.MAX, plan.least, default=1)
    return least, _tightest(operations.MIN, plan.most, default=limits.NUMBER.most)


def _tightest(operation: Operation, bounds: list[Expr], default: int) -> Expr:
    """By halves, so that hundreds of bounds make no deep expression."""
    if len(bounds) < 2:
        return bounds[0] if bounds else Constant(default, NUMBER)
    halves = bounds[: len(bounds) // 2], bounds[len(bounds) // 2 :]
    return apply(operation, *(_tightest(operation, half, default) for half in halves))


def _narrowed(plan: PickPlan) -> Choice:
    """The choice, with `all(picked, TEST)` turned into `OPTIONS where TEST`."""
    lists = []
    for each in plan.choice.lists:
        members = each.members
        for condition in _few(plan.for_each_member):
            members = loop(operations.WHERE, members, condition.variable, condition.body)
        lists.append(each._replace(members=members))
    return plan.choice._replace(lists=tuple(lists))


def _few(conditions: list[Loop]) -> list[Loop]:
    """The same, with the last ones joined. Each goes inside the next, which Python bounds."""
    if len(conditions) <= MOST_FILTERS:
        return conditions
    kept, (last, *others) = conditions[:MOST_FILTERS], conditions[MOST_FILTERS:]
    tests = [substitute(each.body, {each.variable.number: last.variable}) for each in others]
    return [*kept, last.replace(body=all_of(last.body, *tests))]


def options_code(writer: ModuleWriter, choice: Choice, frozen: bool = False) -> str:
    """What a choice picks from: its tokens, or each member once and without `nothing`."""
    if choice.variable.type == TOKENS:
        return (frozen_code if frozen else code)(writer, choice.options[0])
    lists = [inline(writer.rules, options) for options in choice.options]
    codes = [code(writer, each) for each in lists]
    origins = [_origin(each) for each in lists]
    if None not in origins and len(set(origins)) == len(origins):
        return codes[0] if len(codes) == 1 else f"[{', '.join(f'*{each}' for each in codes)}]"
    members = f"distinct({', '.join(codes)})"
    may_have_nothing = choice.variable.type.may_be_nothing and not choice.ability
    return f"things_in({members})" if may_have_nothing else members


def _origin(members: Expr) -> Hashable:
    """What a list is a part of, if that shows it to have no repeat and no `nothing`, or else None.

    Lists of different origins share no member, so most choices need no search for repeats.
    """
    match members:
        case Loop(operations.WHERE, whole) | Apply(operations.TOPS, (whole,)):
            return _origin(whole)
        case Apply(operations.CARDS_IN, (PlaceOf(place),)):
            return ("place", place)
        case Apply(operations.DECKS_OF):
            return "decks"
        case ListOf(decks) if all(isinstance(deck, PlaceOf) for deck in decks):
            return "decks" if len(set(decks)) == len(decks) else None
        case GridCells() | Constant():
            return "fixed"
    return None
