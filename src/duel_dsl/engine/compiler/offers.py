"""A move's choices and requirements → `o<n>(s, out, me, …)`, which adds its legal moves to `out` in batches."""

from __future__ import annotations

from contextlib import ExitStack
from functools import reduce

from duel_dsl import limits
from duel_dsl.engine.compiler.analysis import inline, is_static
from duel_dsl.engine.compiler.expressions import code, mask, note
from duel_dsl.engine.compiler.plans import Plan, met, picks_unseen, plans
from duel_dsl.engine.compiler.screens import Screen, write_screen
from duel_dsl.engine.compiler.source import Source, name_of, tuple_of
from duel_dsl.engine.compiler.steps import revealed
from duel_dsl.engine.state import HOLDERS
from duel_dsl.ir.program import Expr, all_of, constant
from duel_dsl.ir.ruleset import HAND, Choice, MoveRule, Requirement
from duel_dsl.ir.types import NUMBER

WORK_IN_A_PICK = 50


def options(source: Source, choice: Choice) -> str:
    """What a choice picks from, each member once and without `nothing`."""
    lists = [inline(source, each.options) for each in choice.sources]
    codes = [code(source, each) for each in lists]
    wholes = [_whole(each) for each in lists]
    if None in wholes or len(set(wholes)) < len(wholes):
        members = f"distinct({', '.join(codes)})"
        return (
            f"things_in({members})"
            if choice.variable.type.may_be_nothing and not choice.ability
            else members
        )
    return codes[0] if len(codes) == 1 else f"[{', '.join(f'*{each}' for each in codes)}]"


def _whole(members: Expr) -> object:
    """What the list is a part of, if it is known to have no `nothing`, no repeat and none of another whole."""
    while members.op in ("where", "tops"):
        members = members.args[0]
    if members.op == "contents" and members.args[0].op == "place":
        return members.args[0].value
    if members.op == "list":
        decks = members.args
        return (
            ()
            if all(deck.op == "place" for deck in decks) and len(set(decks)) == len(decks)
            else None
        )
    return 0 if members.op in ("cells", "constant") else None


class OfferWriter:
    def __init__(self, source: Source, rule: MoveRule) -> None:
        self.source, self.rule, self.index = source, rule, source.moves[rule.id]
        self.player = name_of(rule.parameters[0])
        self.screen: Screen | None = None
        # Each requirement is tested as soon as the last choice that it mentions is made.
        self.tested_at: dict[int, list[Requirement]] = {}
        for requirement in rule.requirements:
            mentioned = [
                at
                for at, choice in enumerate(rule.choices)
                if met(requirement).mentions(choice.variable)
            ]
            self.tested_at.setdefault(max(mentioned, default=-1), []).append(requirement)
        # A choice that later ones depend on is gone through pick by pick. The others multiply.
        self.looped = [at for at in range(len(rule.choices)) if self._later_depends_on(at)]

    def write(self, name: str) -> None:
        source, rule = self.source, self.rule
        with source.block(f"def {name}(s, out, {', '.join(map(name_of, rule.parameters))})"):
            note(source, rule.offer_site)
            self._write_opening()
            with ExitStack() as blocks:
                parts = [
                    (self._loop if at in self.looped else self._list)(at, blocks)
                    for at in range(len(rule.choices))
                ]
                count = (
                    " * ".join(f"n{at}" for at in range(len(parts)) if at not in self.looped) or "1"
                )
                source.line(f"out.append({tuple_of(count, str(self.index), *parts)})")
            source.line("return out")

    def _write_opening(self) -> None:
        source, rule = self.source, self.rule
        if rule.choices and (ability := rule.choices[0].ability):
            source.line(
                f"if not s[{HOLDERS} + {self.player}][{list(source.rules.abilities).index(ability)}]: return out"
            )
        for requirement in self.tested_at.get(-1, ()):
            source.line(f"if not {code(source, met(requirement))}: return out")
        if rule.pays:
            counts = tuple_of(*(f"held{kind}" for kind in range(len(source.rules.kinds))))
            source.line(f"{counts} = hand = s[{source.layout.places[HAND]} + {self.player}]")
            source.line(f"wallet = x{self.index}(s, {self.player}).wallet(hand)")
        if self.looped[1:]:
            source.line("tried = 0")

    def _later_depends_on(self, at: int) -> bool:
        later = [each.options for choice in self.rule.choices[at + 1 :] for each in choice.sources]
        later += [
            met(each)
            for tested, requirements in self.tested_at.items()
            if tested > at
            for each in requirements
        ]
        return any(expression.mentions(self.rule.choices[at].variable) for expression in later)

    def _list(self, at: int, blocks: ExitStack) -> str:
        """Opens a block for what follows this choice, and gives the code of its part of a batch. So does `_loop`."""
        self._write_picks(f"c{at}", self.rule.choices[at], self.tested_at.get(at, []))
        blocks.enter_context(self.source.block(f"if n{at} := len(c{at})"))
        return f"c{at}"

    def _loop(self, at: int, blocks: ExitStack) -> str:
        source, choice, requirements = (
            self.source,
            self.rule.choices[at],
            self.tested_at.get(at, []),
        )
        variable, is_one = choice.variable, choice.form == "one-of"
        self._write_picks(f"c{at}", choice, [] if is_one else requirements)
        if at == self.looped[-1]:
            self.screen = write_screen(
                source, self.rule.parameters[0], choice, self.rule.choices[at + 1]
            )
        picked = f"p{at}" if picks_unseen(choice) else name_of(variable)
        blocks.enter_context(source.block(f"for {picked} in c{at}"))
        if at != self.looped[0]:
            source.line(
                f"tried += {source.weight(map(met, self.rule.requirements), WORK_IN_A_PICK)}"
            )
            source.line("check_offer(tried)")
        if picks_unseen(choice):
            source.line(f"{name_of(variable)} = {revealed(variable, picked)}")
        tests = [self.screen.within_reach] if self.screen else []
        tests += [code(source, met(requirement)) for requirement in requirements if is_one]
        blocks.enter_context(source.block(f"if {' and '.join(tests) or True}"))
        return f"({picked},)"

    def _write_picks(self, name: str, choice: Choice, requirements: list[Requirement]) -> None:
        source = self.source
        if choice.form not in ("some-of", "tokens-from"):
            source.line(
                f"{name} = {self._filtered(choice, self._every(choice), list(map(met, requirements)))}"
            )
            return
        for number, plan in enumerate(plans(source, choice, requirements)):
            picks, guard = (
                self._filtered(choice, self._planned(choice, plan), plan.rest),
                all_of(*plan.guards),
            )
            if number:
                source.line(f"if {code(source, guard)}: {name} = distinct({name}, {picks})")
            else:
                source.line(
                    f"{name} = {picks} if {code(source, guard)} else ()"
                    if plan.guards
                    else f"{name} = {picks}"
                )

    def _every(self, choice: Choice) -> str:
        if choice.form == "pay":
            return self._payments(choice)
        members = options(self.source, choice)
        return f"orders({members})" if choice.form == "order-of" else members

    def _payments(self, choice: Choice) -> str:
        source, kinds = self.source, range(self.source.kinds)
        # The screen was made for the payment that follows its card, and for no other.
        cost, self.screen = self.screen and self.screen.cost, None
        owed = [f"owed{kind}" for kind in kinds]
        source.line(f"{tuple_of(*owed)} = {cost or code(source, choice.sources[0].options)}")
        for kind in kinds if cost else ():
            source.line(f"owed{kind} = owed{kind} - off{kind} if owed{kind} > off{kind} else 0")
        useful = (f"owed{kind} if owed{kind} < held{kind} else held{kind}" for kind in kinds)
        return f"wallet[{tuple_of(*owed, *useful, '0')}]"

    def _filtered(self, choice: Choice, picks: str, conditions: list[Expr]) -> str:
        if not conditions:
            return picks
        variable, test = choice.variable, code(self.source, all_of(*conditions))
        if choice.form != "one-of":
            picks = f"few_enough({picks}, {self.source.weight(conditions, WORK_IN_A_PICK)})"
        if picks_unseen(choice):
            return f"[p for p in {picks} for {name_of(variable)} in [{revealed(variable, 'p')}] if {test}]"
        return f"[{name_of(variable)} for {name_of(variable)} in {picks} if {test}]"

    def _planned(self, choice: Choice, plan: Plan) -> str:
        source = self.source
        least, most = (
            _tightest("max", plan.least, 1),
            _tightest("min", plan.most, limits.NUMBER.most),
        )
        sizes = f"{code(source, least)}, {code(source, most)}"
        if choice.form == "tokens-from":
            return f"handfuls({code(source, choice.sources[0].options)}, {sizes})"
        narrowed = choice._replace(
            sources=tuple(
                each._replace(options=reduce(_passing, plan.each, each.options))
                for each in choice.sources
            )
        )
        if plan.shape:
            _, grid = source.grid(choice.variable)
            table = f"placements({grid.columns}, {grid.rows}, {source.constant(plan.shape.value)}, {sizes})"
            cells = " | ".join(mask(source, each.options) for each in narrowed.sources)
            return f"{source.hoist(table) if is_static(least) and is_static(most) else table}.within({cells})"
        members = options(source, narrowed)
        if plan.alike:
            return f"subsets_alike(s[{source.grid(choice.variable)[0] + 1}], {members}, {sizes})"
        return (
            f"subsets_with_tops(s, {members}, {sizes})"
            if picks_unseen(choice)
            else f"subsets({members}, {sizes})"
        )


def _tightest(op: str, bounds: list[Expr], default: int) -> Expr:
    return (
        reduce(lambda left, right: Expr(op, NUMBER, (left, right)), bounds)
        if bounds
        else constant(default, NUMBER)
    )


def _passing(members: Expr, each: Expr) -> Expr:
    return Expr("where", members.type, (members, each.args[1]), each.value)
