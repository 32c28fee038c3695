"""Routines → Python functions that can stop for an answer and be taken up again.

A routine is `r<n>(s, pc, …)`. It returns true if the game now waits, having put on the stack a frame with its variables
and the number of the step that stopped it. Called with that number as `pc`, it skips to just after that step.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby

from duel_dsl import limits
from duel_dsl.engine.compiler.expressions import code, kept, note, slot, tested, use_key
from duel_dsl.engine.compiler.source import Source, name_of, tuple_of
from duel_dsl.engine.state import AGAIN, LATER, NEXT, OFFER, RESULT, STACK, STEPS, USED
from duel_dsl.ir.program import TRUE, Expr, Routine, Step, every_step
from duel_dsl.ir.types import NONE, NUMBER, TOKENS

MAY_WAIT = frozenset(("call", "ask", "move-cards", "set-field", "offer", "win", "end"))
WORK_IN_A_STEP = 500
NAMED_IN_LOOPS = ("trigger", "procedure", "ability", "replacement")


class RoutineWriter:
    def __init__(self, source: Source, index: int, routine: Routine) -> None:
        self.source, self.index, self.routine = source, index, routine
        steps = list(every_step(routine.body))
        self.locals = {
            name_of(step.result): self._empty(step.result) for step in steps if step.result
        }
        self.locals |= {
            f"rest{step.result.value}": "()" for step in steps if step.op == "each" and step.result
        }
        self.stops = 0
        self.first_offer = 0

    def write(self, unseen: list[Expr] | None) -> None:
        """`unseen` is given for a move's routine: its choices that may hold top cards picked unseen."""
        parameters = [
            *map(name_of, self.routine.parameters),
            *(f"{name}={empty}" for name, empty in self.locals.items()),
        ]
        self.source.within = ()
        with self.source.block(f"def r{self.index}(s, pc, {', '.join(parameters)})"):
            if unseen is None:
                self._spend_a_step(self.routine.body)
            for choice in unseen or ():
                self.source.line(f"{name_of(choice)} = {revealed(choice, name_of(choice))}")
            self._steps(self.routine.body, resumable=True)

    def _empty(self, variable: Expr) -> str:
        if variable.type.many or variable.type == TOKENS:
            return "()" if variable.type.many else tuple_of(*"0" * self.source.kinds)
        return str(NONE) if variable.type.may_be_nothing else "0"

    def _spend_a_step(self, body: tuple[Step, ...]) -> None:
        arguments = (argument for step in every_step(body) for argument in step.args)
        self.source.line(f"s[{STEPS}] += {self.source.weight(arguments, WORK_IN_A_STEP)}")
        self.source.line(f"if s[{STEPS}] > {limits.RESOLUTION_STEPS.most}: raise Runaway")

    def _stops_in(self, steps: tuple[Step, ...]) -> int:
        return sum(map(self._may_wait, every_step(steps)))

    def _may_wait(self, step: Step) -> bool:
        if step.op == "catch-up":
            return step.value in self.source.awaited_phases
        return step.op in MAY_WAIT or (
            step.op == "set-counter" and step.value in self.source.rules.events.passes
        )

    def _steps(self, steps: tuple[Step, ...], resumable: bool) -> None:
        steps = tuple(step for step in steps if step.op != "catch-up" or self._may_wait(step))
        steps = tuple(step for step in steps if step.op != "note-unless" or self.source.traced)
        for waits, run in groupby(steps, lambda step: self._stops_in((step,)) > 0):
            with self.source.block("if not pc") if resumable and not waits else nullcontext():
                for step in run:
                    self._step(step)

    def _step(self, step: Step) -> None:
        if step.op == "if":
            self._branch(step)
        elif step.op == "each":
            self._loop(step)
        elif step.op == "offer":
            self._offer(step)
        elif step.op == "note-unless":
            with self.source.block(f"if not {code(self.source, step.args[0])}"):
                note(self.source, step.value, "False", watched=False)
        elif self._may_wait(step):
            self.stops += 1
            with self.source.block("if not pc"), self.source.block(f"if {self._waits(step)}"):
                self._stop()
            self.source.line(f"elif pc == {self.stops}: pc = 0")
        else:
            effect = self._effect(step)
            self.source.line(f"{name_of(step.result)} = {effect}" if step.result else effect)

    def _stop(self) -> None:
        variables = tuple_of(str(self.stops), *map(name_of, self.routine.parameters), *self.locals)
        self.source.line(f"s[{STACK}].append(({self.index}, {variables}))")
        self.source.line("return True")

    def _resuming_in(self, steps: tuple[Step, ...]) -> str:
        return f"{self.stops} < pc <= {self.stops + self._stops_in(steps)}"

    @contextmanager
    def _running_for(self, step: Step) -> Iterator[None]:
        outer, site = self.source.within, step.value
        repeats = any(inner.op == "each" for inner in step.body)
        if site != NONE and (repeats or self.source.rules.sites[site].kind in NAMED_IN_LOOPS):
            self.source.within += (site,)
        yield
        self.source.within = outer

    def _branch(self, step: Step) -> None:
        source, condition, waits = self.source, step.args[0], self._stops_in((step,)) > 0
        always, test = condition == TRUE and not step.otherwise, ""
        with (
            source.block("if not pc")
            if waits and source.traced and step.value != NONE
            else nullcontext()
        ):
            if always:
                note(source, step.value)
            else:
                test = tested(source, condition, step.value)
        with self._running_for(step):
            if always:
                self._steps(step.body, waits)
                return
            with source.block(
                f"if {self._resuming_in(step.body)} if pc else {test}" if waits else f"if {test}"
            ):
                self._steps(step.body, waits)
            if step.otherwise:
                with source.block(
                    f"elif not pc or {self._resuming_in(step.otherwise)}" if waits else "else"
                ):
                    self._steps(step.otherwise, waits)

    def _loop(self, step: Step) -> None:
        assert step.result
        source, member, rest = self.source, name_of(step.result), f"rest{step.result.value}"
        if not self._stops_in(step.body):
            with source.block(f"for {member} in {kept(source, step.args[0])}"):
                self._spend_a_step(step.body)
                self._steps(step.body, resumable=False)
            return
        source.line(
            f"if not pc: {rest} = {kept(source, step.args[0])}[:{limits.RESOLUTION_STEPS.most + 1}]"
        )
        with source.block(f"while {self._resuming_in(step.body)} if pc else {rest}"):
            with source.block("if not pc"):
                source.line(f"{member}, {rest} = {rest}[0], {rest}[1:]")
                self._spend_a_step(step.body)
            self._steps(step.body, resumable=True)

    def _offer(self, step: Step) -> None:
        source, (player, condition) = self.source, step.args
        offer = len(source.moves) + list(source.rules.phases).index(step.value)
        self.stops += 1
        self.first_offer = self.first_offer or self.stops
        with source.block(f"if not pc or pc == {self.stops}"):
            with source.block(f"if (not pc or s[{AGAIN}]) and {code(source, condition)}"):
                source.line(f"s[{OFFER}], s[{AGAIN}] = ({offer}, {name_of(player)}, ()), False")
                self._stop()
            source.line("pc = 0")

    def _waits(self, step: Step) -> str:
        """Writes what a step does first, and gives the code that finishes it and says whether the game waits."""
        source, args = self.source, [kept(self.source, argument) for argument in step.args]
        match step.op:
            case "call":
                return f"r{step.value:d}(s, 0, {', '.join(args)})"
            case "move-cards":
                return f"move_cards(s, {', '.join(args)}, {bool(step.value)})"
            case "set-field":
                return f"set_field(s, {source.layout.fields[step.value]}, {args[2]}, {self._stored(step.args[1])})"
            case "catch-up":
                return f"s[{LATER}] and catch_up(s, {list(source.rules.phases).index(step.value)})"
            case "ask":
                return self._ask(step.value, args)
            case "set-counter":
                counter, before = self._counter(step), source.temporary()
                source.line(f"{before}, {counter} = {counter}, {self._stored(step.args[1])}")
                owner = args[2] if len(args) > 2 else args[0]
                return (
                    f"r{source.rules.events.passes[step.value]}(s, 0, {owner}, {before}, {counter})"
                )
            case "win":
                by = source.constant((step.value,)) if step.value else f"victories(s, {args[0]})"
                source.line(f"s[{RESULT}], s[{OFFER}] = ({args[0]}, {by}), None")
                if step.value:
                    note(source, source.rules.victories[step.value].site, watched=False)
            case _:
                source.line(f"s[{RESULT}], s[{OFFER}] = (None, ()), None")
        return "True"

    def _ask(self, question: str, args: list[str]) -> str:
        source, index, asked = self.source, self.source.moves[question], self.source.temporary()
        source.line(f"{asked} = o{index}(s, [], {', '.join(args)})")
        with source.block(f"if {asked}"):
            source.line(f"s[{OFFER}] = ({index}, {args[0]}, {tuple_of(*args[1:])})")
        if source.traced:
            with source.block("else"):
                note(source, source.rules.moves[question].site, "False")
                source.line(f"skipped(s, {index}, {args[0]}, {tuple_of(*args[1:])})")
        return asked

    def _counter(self, step: Step) -> str:
        return f"s[{slot(self.source, self.source.layout.counters[step.value], step.args[2:])}]"

    def _stored(self, value: Expr) -> str:
        return (
            f"bounded({code(self.source, value)})"
            if value.type == NUMBER
            else kept(self.source, value)
        )

    def _effect(self, step: Step) -> str:
        source, layout = self.source, self.source.layout
        args = [kept(source, argument) for argument in step.args]
        match step.op:
            case "let":
                return args[0]
            case "use":
                return f"s[{USED}].append({use_key(source, step.value, step.args)})"
            case "fresh-turn":
                counters = [each for each in source.rules.counters.values() if each.of == "turn"]
                resets = [f"s[{layout.counters[each.id]}] = {each.starts:d}" for each in counters]
                return "; ".join([f"s[{USED}] = []", *resets])
            case "go-on":
                return f"s[{AGAIN}] = {args[0]}"
            case "shift-cards":
                return f"move_cards(s, {', '.join(args)}, {bool(step.value)}, True)"
            case "next-turn":
                return f"s[{NEXT}] = {args[0]}"
            case "set-counter":
                return f"{self._counter(step)} = {self._stored(step.args[1])}"
            case "later":
                phase, routine = step.value
                return f"s[{LATER}] += (({list(source.rules.phases).index(phase)}, ({routine}, {tuple_of('0', *args)})),)"
            case "deal":
                shows = tuple(
                    (layout.places[deck], size)
                    for deck, size in source.rules.places[step.value].shows
                )
                return f"deal(s, {args[0]}, {source.constant(shows)})"
            case "fill":
                grid = source.rules.grid(step.value)
                order = source.constant(grid.fill_order)
                return f"fill(s, {layout.places[grid.id]}, {order}, s[{args[0]}], {source.kinds})"
        grids = (source.grid(argument)[0] for argument in step.args if argument.type.name == "cell")
        return EFFECTS[step.op].format(*args, grid=next(grids, None), kinds=source.kinds)


EFFECTS = {
    "move-one": "move_one({0}, s[{1}], s[{2}])",
    "move-tokens": "move_tokens({0}, s[{1}], s[{2}])",
    "take-cells": "take_cells(s, {grid}, {0}, s[{1}], {kinds})",
    "put": "put(s, {grid}, {0}, s[{1}], {2}, {kinds})",
    "swap": "swap(s, {grid}, {0})",
    "draw": "draw(s, {0}, s[{1}], s[{2}], {kinds})",
    "shuffle": "shuffle(s, {0})",
}


def revealed(choice: Expr, picked: str) -> str:
    return f"reveal(s, {picked})" if choice.type.many else f"reveal(s, ({picked},))[0]"
