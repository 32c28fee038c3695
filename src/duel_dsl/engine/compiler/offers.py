"""Writes, from a move's choices and requirements, the function that lists its legal moves.

The function adds batches to `out`, and builds no move. For a move that takes a line of cells:

    def offer0(s, out, v1):
        c0 = h3.within((33554431 ^ s[19][k4]))
        if n0 := len(c0):
            out.append((n0, 0, c0, ))
        return out

Choices that do not depend on each other only multiply: `(n0 * n1, 0, c0, c1)`. A choice that a
later one depends on, as a payment does on its card, is looped over, with a batch for each pick.
"""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import ExitStack

from duel_dsl import limits
from duel_dsl.engine.compiler.affordability import ReachFilter, write_look_up, write_reach_filter
from duel_dsl.engine.compiler.expression_code import (
    code,
    frozen_code,
    kept_mask_code,
    mask_code,
    reveal_code,
    write_note,
)
from duel_dsl.engine.compiler.pick_plans import PickPlan, picks_unseen, plans_for
from duel_dsl.engine.compiler.simplify import inline, is_static, substitute
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of, names_of, tuple_of
from duel_dsl.ir import operations
from duel_dsl.ir.choice_forms import ONE_OF, PAY, SOME_OF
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
from duel_dsl.ir.ruleset import HAND, Choice, MoveRule, Requirement
from duel_dsl.ir.types import NUMBER, TOKENS

WORK_IN_A_PICK = 50
MOST_FILTERS = 16
BEFORE_ANY_CHOICE = -1
ZERO = Constant(0, NUMBER)


class OfferWriter:
    def __init__(self, writer: ModuleWriter, rule: MoveRule) -> None:
        self.writer, self.rule, self.number = writer, rule, writer.moves[rule.id]
        self.player = name_of(rule.parameters[0])
        self.reach_filter: ReachFilter | None = None
        self.tested_at: dict[int, list[Requirement]] = {}
        """Each requirement is tested as soon as the last choice that it mentions is made."""
        for requirement in rule.requirements:
            self.tested_at.setdefault(self._last_mentioned(requirement), []).append(requirement)
        self.looped = [at for at in range(len(rule.choices)) if self._later_depends_on(at)]

    def _last_mentioned(self, requirement: Requirement) -> int:
        met, choices = requirement.met, enumerate(self.rule.choices)
        mentioned = [at for at, choice in choices if met.mentions(choice.variable)]
        return max(mentioned, default=BEFORE_ANY_CHOICE)

    def _later_depends_on(self, at: int) -> bool:
        choices = self.rule.choices
        later = [options for choice in choices[at + 1 :] for options in choice.options]
        for tested_at in range(at + 1, len(choices)):
            later += [requirement.met for requirement in self.tested_at.get(tested_at, ())]
        return any(expression.mentions(choices[at].variable) for expression in later)

    def write(self, name: str) -> None:
        with self.writer.block(f"def {name}(s, out, {names_of(self.rule.parameters)})"):
            self.write_body()
            self.writer.line("return out")

    def write_body(self) -> None:
        """It never returns, so that a phase can have those of all its actions in one function."""
        writer, rule = self.writer, self.rule
        write_note(writer, rule.offer_site)
        with writer.block("try"):
            self._write_batches()
        with writer.block("except TooManyMoves as error"):
            writer.line(f"raise error.naming(SITES[{rule.site:d}]) from None")

    def _write_batches(self) -> None:
        writer, rule = self.writer, self.rule
        # Each choice opens blocks that all the later ones are written inside.
        with ExitStack() as blocks:
            self._write_opening(blocks)
            counts, lists = [], []
            for at in range(len(rule.choices)):
                if at in self.looped:
                    lists.append(f"({self._open_loop(at, blocks)},)")
                else:
                    self._write_picks(at, self.tested_at.get(at, []))
                    blocks.enter_context(writer.block(f"if n{at} := len(c{at})"))
                    counts.append(f"n{at}")
                    lists.append(f"c{at}")
            batch = tuple_of([" * ".join(counts) or "1", str(self.number), *lists])
            writer.line(f"out.append({batch})")

    def _write_opening(self, blocks: ExitStack) -> None:
        writer, rule = self.writer, self.rule
        tests = [code(writer, each.met) for each in self.tested_at.get(BEFORE_ANY_CHOICE, ())]
        if rule.choices and (ability := rule.choices[0].ability):
            tests.insert(0, writer.cards_with(ability, self.player))
        blocks.enter_context(writer.block_if(bool(tests), f"if {' and '.join(tests)}"))
        if rule.pays:
            writer.line(f"hand = s[{writer.layout.places[HAND]} + {self.player}]")
            writer.line(f"exchanges = exchanges{self.number}(s, {self.player})")
        if len(self.looped) > 1:
            writer.line("tried = 0")

    def _open_loop(self, at: int, blocks: ExitStack) -> str:
        """Open the loop over a choice's picks, and give the name of the pick."""
        writer, rule, choice = self.writer, self.rule, self.rule.choices[at]
        requirements = self.tested_at.get(at, [])
        # Single members are tested in the loop, after the cheaper test of what is within reach.
        tested_inside = requirements if choice.form == ONE_OF.word else []
        self._write_picks(at, [] if tested_inside else requirements)
        if at == self.looped[-1]:
            player, next_choice = rule.parameters[0], rule.choices[at + 1]
            self.reach_filter = write_reach_filter(writer, player, choice, next_choice)

        variable = name_of(choice.variable)
        pick = f"p{at}" if picks_unseen(choice) else variable
        blocks.enter_context(writer.block(f"for {pick} in c{at}"))
        if at != self.looped[0]:
            # Loops within loops multiply, even where they find no move.
            weight = writer.weight([each.met for each in rule.requirements], WORK_IN_A_PICK)
            writer.line(f"tried += {weight}")
            writer.line("check_offer(tried)")
        if picks_unseen(choice):
            writer.line(f"{variable} = {reveal_code(pick, choice.variable)}")
        tests = [self.reach_filter.test] if self.reach_filter else []
        tests += [code(writer, requirement.met) for requirement in tested_inside]
        blocks.enter_context(writer.block_if(bool(tests), f"if {' and '.join(tests)}"))
        return pick

    def _write_picks(self, at: int, requirements: list[Requirement]) -> None:
        """Set `c0`, `c1` or the like to a choice's picks that meet these requirements."""
        writer, choice, name = self.writer, self.rule.choices[at], f"c{at}"
        if not choice.definition.any_size:
            if choice.form == PAY.word:
                picks = self._write_payments(choice)
            else:
                picks = choice.definition.code.format(options=options_code(writer, choice))
            conditions = [requirement.met for requirement in requirements]
            writer.line(f"{name} = {self._filtered(choice, picks, conditions)}")
            return
        plans = list(plans_for(writer.rules, choice, requirements))
        for number, plan in enumerate(plans):
            picks = self._filtered(choice, self._planned_picks(plan), plan.rest)
            # A bound that has been used up spares listing the options at all.
            has_room = [
                apply(operations.MORE, most, ZERO) for most in plan.most if not is_static(most)
            ]
            guards = [*plan.guards, *has_room] if choice.variable.type != TOKENS else plan.guards
            guard = code(writer, all_of(*guards))
            if number > 0:
                join = self._join_code(plans[:number], plan)
                writer.line(f"if {guard}: {name} = {join}({name}, {picks})")
            elif guards:
                writer.line(f"{name} = {picks} if {guard} else ()")
            else:
                writer.line(f"{name} = {picks}")

    def _join_code(self, earlier: list[PickPlan], plan: PickPlan) -> str:
        """Picks that are larger than all the earlier ones need no search for repeats."""
        largest, smallest = _sizes(earlier[0])[1], _sizes(plan)[0]
        if len(earlier) > 1 or not (is_static(largest) and is_static(smallest)):
            return "distinct"
        are_larger = code(self.writer, apply(operations.LESS, largest, smallest))
        return f"(joined if {are_larger} else distinct)"

    def _write_payments(self, choice: Choice) -> str:
        # The filter was made for the payment that follows its card, and for no other.
        reach, self.reach_filter = self.reach_filter, None
        payments = f"exchanges.payments({code(self.writer, choice.options[0])}, hand)"
        if not (reach and reach.prices):
            return payments
        return (
            f"({payments} if is_long else {write_look_up(self.writer, reach.prices, reach.card)})"
        )

    def _filtered(self, choice: Choice, picks: str, conditions: list[Expr]) -> str:
        if not conditions:
            return picks
        variable, test = name_of(choice.variable), code(self.writer, all_of(*conditions))
        if choice.form != ONE_OF.word:
            picks = f"few_enough({picks}, {self.writer.weight(conditions, WORK_IN_A_PICK)})"
        if picks_unseen(choice):
            revealed = reveal_code("p", choice.variable)
            return f"[p for p in {picks} for {variable} in [{revealed}] if {test}]"
        return f"[{variable} for {variable} in {picks} if {test}]"

    def _planned_picks(self, plan: PickPlan) -> str:
        """The code for the picks that meet all of a plan but its guards and its `rest`."""
        writer, choice = self.writer, _narrowed(plan)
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
