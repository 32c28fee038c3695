"""Writes each routine as a Python function that can stop for an answer and be taken up again.

A generator would do that by itself, but cannot be copied, compared or sent to another process. So
a routine that must wait puts a frame on the position's stack, with its variables and the number of
the stop, and returns true. Called again with that number as `pc`, it skips to just after the stop.
For "take the tokens, ask a question, then add to a counter":

    def routine4(s, pc, v1, v2=(0, 0)):
        if not pc:
            v2 = take_cells(…)
        if not pc:
            if (the question is now on offer, and no playout has answered it on the spot):
                s[3].append((4, (1, v1, v2)))
                return True
        elif pc == 1: pc = 0
        if not pc:
            s[25] = bounded(s[25] + k9)

Stops are numbered in the order of the source, so those inside any block are a range.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from duel_dsl import limits
from duel_dsl.engine.compiler.expression_code import (
    code,
    fill_template,
    frozen_code,
    reveal_code,
    slot_code,
    template_of,
    use_code,
    write_note,
    write_test,
)
from duel_dsl.engine.compiler.pick_plans import picks_unseen
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of, tuple_of
from duel_dsl.engine.runtime.state import (
    AGAIN,
    DEFERRED,
    NOTES,
    OFFER,
    RESPONDER,
    RESULT,
    STACK,
    STEPS,
    USED,
)
from duel_dsl.ir.nodes import TRUE, CounterOf, Expr, Variable
from duel_dsl.ir.ruleset import MoveRule
from duel_dsl.ir.statements import (
    Ask,
    BeginTurn,
    Block,
    Call,
    CountMove,
    Defer,
    EndGame,
    ForEach,
    If,
    Let,
    NoteUnless,
    NoticeRises,
    Offer,
    OpenAnswers,
    Perform,
    RunDeferred,
    SetCounter,
    SetField,
    SpendUse,
    StartAgain,
    Statement,
    every_statement,
)
from duel_dsl.ir.types import CARD, NONE, NUMBER, TOKENS

WORK_IN_A_STEP = 500
MOST_STEPS = limits.RESOLUTION_STEPS.most
REACTIONS = ("trigger", "replacement")
SITES_THAT_CAN_RECUR = ("trigger", "procedure", "ability", "replacement")


class RoutineWriter:
    def __init__(self, writer: ModuleWriter, number: int, move: MoveRule | None) -> None:
        """`move` is the move whose routine this is, if any."""
        self.writer, self.number, self.move = writer, number, move
        self.routine = writer.rules.routines[number]
        self.name = f"routine{number}"
        self.stops = 0
        """How many have been written so far."""
        self.first_offer = 0
        self.locals: dict[str, str] = {}
        """Each with its first value. They are parameters too, so that a frame can restore them."""
        self._types = {name_of(each): each.type for each in self.routine.parameters}
        for statement in every_statement(self.routine.body):
            if statement.target and statement.target not in self.routine.parameters:
                self.locals[name_of(statement.target)] = self._empty_value(statement.target)
                self._types[name_of(statement.target)] = statement.target.type
            if isinstance(statement, ForEach) and self._stops_in(statement.body):
                self.locals[_members_left(statement)] = "()"
                self._types[_members_left(statement)] = statement.members.type

    @property
    def cards_in_frame(self) -> tuple[int, ...]:
        """Which of a frame's arguments are a card, or a list of cards. The first is `pc`."""
        return tuple(at for at, type in enumerate(self._types.values(), 1) if type.one == CARD)

    def write(self) -> None:
        writer = self.writer
        parameters = [name_of(parameter) for parameter in self.routine.parameters]
        parameters += [f"{name}={empty}" for name, empty in self.locals.items()]
        with writer.block(f"def {self.name}(s, pc, {', '.join(parameters)})"):
            # A move is played only once in a resolution, so it cannot be what goes on for ever.
            if self.move is None:
                self._count_a_step(self.routine.body)
            for choice in filter(picks_unseen, self.move.choices if self.move else ()):
                name = name_of(choice.variable)
                writer.line(f"{name} = {reveal_code(name, choice.variable)}")
            self._block(self.routine.body, may_resume=True)

    def _empty_value(self, variable: Variable) -> str:
        """What a variable holds if the step that names it has not run."""
        if variable.type.many:
            return "()"
        if variable.type == TOKENS:
            return tuple_of(["0"] * self.writer.kinds)
        return str(NONE) if variable.type.may_be_nothing else "0"

    def _count_a_step(self, body: Block) -> None:
        """Every call and every round of a loop counts, so no rule can run for ever."""
        expressions = [each for inner in every_statement(body) for each in inner.expressions()]
        self.writer.line(f"s[{STEPS}] += {self.writer.weight(expressions, WORK_IN_A_STEP)}")
        self.writer.line(f"if s[{STEPS}] > {MOST_STEPS}: raise TooManySteps")

    # Stopping and resuming

    def _is_stop(self, statement: Statement) -> bool:
        """Whether the game may wait at this statement itself. It also waits once it is over."""
        match statement:
            case Perform(effect):
                return effect.may_wait
            case RunDeferred(phase):
                return phase in self.writer.phases_deferred_to
            case SetCounter(CounterOf(counter)):
                return counter in self.writer.rules.events.passes
        stops = Call | Ask | OpenAnswers | SetField | Offer | EndGame | NoticeRises
        return isinstance(statement, stops)

    def _stops_in(self, block: Block) -> int:
        return sum(map(self._is_stop, every_statement(block)))

    def _resumes_in(self, block: Block) -> str:
        """The test for a `pc` inside the block that is about to be written."""
        return f"{self.stops} < pc <= {self.stops + self._stops_in(block)}"

    def _write_frame(self) -> None:
        variables = [str(self.stops), *map(name_of, self.routine.parameters), *self.locals]
        self.writer.line(f"s[{STACK}].append(({self.number}, {tuple_of(variables)}))")
        self.writer.line("return True")

    def _block(self, block: Block, may_resume: bool) -> None:
        """Where a routine may be resuming, each run of statements with no stop is skipped whole."""
        needed = filter(self._is_needed, block)
        for has_stop, run in groupby(needed, lambda statement: self._stops_in((statement,)) > 0):
            with self.writer.block_if(may_resume and not has_stop, "if not pc"):
                for statement in run:
                    self._statement(statement)

    def _is_needed(self, statement: Statement) -> bool:
        match statement:
            case RunDeferred():
                return self._is_stop(statement)
            case NoteUnless():
                return self.writer.traced
            case If(condition, body, ()) if condition == TRUE and not self.writer.traced:
                return self._is_logged(statement) or any(map(self._is_needed, body))
        return True

    def _statement(self, statement: Statement) -> None:
        writer = self.writer
        if isinstance(statement, If):
            self._if(statement)
        elif isinstance(statement, ForEach):
            self._for_each(statement)
        elif isinstance(statement, Offer):
            self._offer(statement)
        elif self._is_stop(statement):
            self.stops += 1
            with writer.block("if not pc"):
                now_waits = self._begin_stop(statement)
                with writer.block(f"if {now_waits}"):
                    self._write_frame()
            writer.line(f"elif pc == {self.stops}: pc = 0")
        else:
            self._plain(statement)

    # Statements that have others inside

    def _if(self, statement: If) -> None:
        """A routine that resumes goes back into the branch that it stopped in, with no new test.

        if 2 < pc <= 4 if pc else (the condition): …
        elif not pc or 4 < pc <= 5: …
        """
        writer, body, otherwise = self.writer, statement.body, statement.otherwise
        has_stop = self._stops_in((statement,)) > 0
        always = statement.condition == TRUE and not otherwise
        is_noted = writer.traced and statement.site != NONE
        with writer.block_if(has_stop and is_noted, "if not pc"):
            if always:
                write_note(writer, statement.site)
            test = "True" if always else write_test(writer, statement.condition, statement.site)
        with self._blaming(statement):
            header = f"if {self._resumes_in(body)} if pc else {test}" if has_stop else f"if {test}"
            with writer.block_if(not always, header):
                if self._is_logged(statement):
                    with writer.block_if(has_stop, "if not pc"):
                        writer.line(f"s[{NOTES}].append({statement.site})")
                self._block(body, has_stop)
            if otherwise:
                header = f"elif not pc or {self._resumes_in(otherwise)}" if has_stop else "else"
                with writer.block(header):
                    self._block(otherwise, has_stop)

    def _is_logged(self, statement: If) -> bool:
        """With no trace, a game still keeps which reactions fired, for a simulation to count."""
        writer, site = self.writer, statement.site
        return not writer.traced and site != NONE and writer.rules.sites[site].kind in REACTIONS

    @contextmanager
    def _blaming(self, statement: If) -> Iterator[None]:
        """Mark the lines of a rule that repeats, or that can set itself off, as that rule's."""
        writer, site = self.writer, statement.site
        outer = writer.current_sites
        repeats = any(isinstance(inner, ForEach) for inner in statement.body)
        if site != NONE and (repeats or writer.rules.sites[site].kind in SITES_THAT_CAN_RECUR):
            writer.current_sites += (site,)
        yield
        writer.current_sites = outer

    def _for_each(self, loop: ForEach) -> None:
        """A loop that may stop keeps the remaining members in a variable, and so in its frame."""
        writer, member, members = self.writer, name_of(loop.target), loop.members
        if not self._stops_in(loop.body):
            with writer.block(f"for {member} in {frozen_code(writer, members)}"):
                self._count_a_step(loop.body)
                self._block(loop.body, may_resume=False)
            return
        left = _members_left(loop)
        # Each round copies what is left, so the list is cut to just past the limit on steps.
        writer.line(f"if not pc: {left} = {frozen_code(writer, members)}[:{MOST_STEPS + 1}]")
        with writer.block(f"while {self._resumes_in(loop.body)} if pc else {left}"):
            with writer.block("if not pc"):
                writer.line(f"{member}, {left} = {left}[0], {left}[1:]")
                self._count_a_step(loop.body)
            self._block(loop.body, may_resume=True)

    # Stops

    def _offer(self, offer: Offer) -> None:
        """Unlike other stops, this one is run again on resuming, if the action lets it go on."""
        writer, player = self.writer, code(self.writer, offer.player)
        number = len(writer.moves) + writer.phases[offer.phase]
        self.stops += 1
        self.first_offer = self.first_offer or self.stops
        with writer.block(f"if not pc or pc == {self.stops}"):
            with writer.block(f"while (not pc or s[{AGAIN}]) and {code(writer, offer.condition)}"):
                writer.line(f"s[{OFFER}], s[{AGAIN}] = ({number}, {player}, ()), False")
                with writer.block(f"if {_waits_for(f'offer{number}(s, [], {player})')}"):
                    self._write_frame()
                writer.line(f"pc = {self.stops}")
            writer.line("pc = 0")

    def _begin_stop(self, statement: Statement) -> str:
        """Write what a stop does first, and give the code that says whether the game now waits."""
        writer = self.writer
        match statement:
            case Perform():
                return self._effect_code(statement)
            case Call(routine, arguments):
                return f"routine{routine:d}(s, 0, {', '.join(self._frozen(arguments))})"
            case Ask():
                return self._ask(statement)
            case SetField(field, value):
                slot, card = writer.layout.fields[field.field], code(writer, field.card)
                return f"set_field(s, {slot}, {card}, {self._stored(value)})"
            case SetCounter(counter, value, actor):
                place, before = self._counter_code(counter), writer.temporary()
                writer.line(f"{before}, {place} = {place}, {self._stored(value)}")
                triggers = writer.rules.events.passes[counter.counter]
                me = code(writer, counter.owner or actor)
                return f"routine{triggers}(s, 0, {me}, {before}, {place})"
            case RunDeferred(phase):
                return f"s[{DEFERRED}] and run_deferred(s, {writer.phases[phase]})"
            case NoticeRises():
                return "notice_rises(s)"
            case OpenAnswers(prompt):
                return f"run_deferred(s, {~writer.rules.offer_of_prompt(prompt)})"
            case EndGame():
                return self._end_game(statement)
        raise TypeError(statement)

    def _ask(self, ask: Ask) -> str:
        """A question with no legal answer is skipped, so its answers are listed to find out."""
        writer, rules = self.writer, self.writer.rules
        numbers = [writer.moves[question] for question in ask.prompt.questions]
        offer = rules.offer_of_prompt(ask.prompt)
        player, *others = self._frozen(ask.arguments)
        answers = writer.temporary()
        writer.line(f"{answers} = offer{offer}(s, [], {', '.join([player, *others])})")
        with writer.block(f"if {answers}"):
            writer.line(f"s[{OFFER}] = ({offer}, {player}, {tuple_of(others)})")
        if writer.traced:
            with writer.block("else"):
                for question, number in zip(ask.prompt.questions, numbers, strict=True):
                    write_note(writer, rules.moves[question].site, "False")
                    writer.line(f"note_skipped(s, {number}, {player}, {tuple_of(others)})")
        return f"{answers} and ({_waits_for(answers)})"

    def _end_game(self, ending: EndGame) -> str:
        writer = self.writer
        if ending.winners is None:
            writer.line(f"s[{RESULT}], s[{OFFER}] = ((), ()), None")
            return "True"
        winners = writer.temporary()
        if ending.victory:
            victories = writer.constant((ending.victory,))
        else:
            victories = f"tuple(distinct(*[victories(s, p) for p in {winners}]))"
        with writer.block(f"if {winners} := tuple(sorted(set({code(writer, ending.winners)})))"):
            writer.line(f"s[{RESULT}], s[{OFFER}] = ({winners}, {victories}), None")
            if ending.victory:
                write_note(writer, writer.rules.victories[ending.victory].site, watch=False)
        return winners

    # Statements that never wait

    def _plain(self, statement: Statement) -> None:
        writer = self.writer
        match statement:
            case Let(target, value):
                writer.line(f"{name_of(target)} = {frozen_code(writer, value)}")
            case Perform(target=target):
                effect = self._effect_code(statement)
                writer.line(f"{name_of(target)} = {effect}" if target else effect)
            case SetCounter(counter, value):
                writer.line(f"{self._counter_code(counter)} = {self._stored(value)}")
            case StartAgain(starter, kept):
                writer.line(
                    f"raise StartingAgain({code(writer, starter)}, {writer.constant(kept)})"
                )
            case CountMove(move):
                writer.line(f"s[{USED}].append({writer.moves[move]})")
            case SpendUse(site, card):
                writer.line(f"s[{USED}].append({use_code(writer, site, card)})")
            case Defer(phase, routine, arguments):
                frame = f"({routine}, {tuple_of(['0', *self._frozen(arguments)])})"
                writer.line(f"s[{DEFERRED}] += (({writer.phases[phase]}, {frame}),)")
            case BeginTurn():
                writer.line(f"s[{USED}] = []")
                for id, definition in writer.rules.counters.items():
                    if definition.of == "turn":
                        writer.line(f"s[{writer.layout.counters[id]}] = {definition.starts:d}")
            case NoteUnless(condition, site):
                with writer.block(f"if not {code(writer, condition)}"):
                    write_note(writer, site, "False", watch=False)
            case _:
                raise TypeError(statement)

    def _effect_code(self, statement: Perform) -> str:
        """Arguments are frozen, since an effect may change the very list that one of them is."""
        arguments = dict(zip(statement.effect.keys, statement.arguments, strict=True))
        template = template_of(statement.effect, statement.arguments)
        return fill_template(self.writer, template, arguments, frozen=True)

    def _frozen(self, arguments: tuple[Expr, ...]) -> list[str]:
        return [frozen_code(self.writer, argument) for argument in arguments]

    def _counter_code(self, counter: CounterOf) -> str:
        first_slot = self.writer.layout.counters[counter.counter]
        return f"s[{slot_code(self.writer, first_slot, counter.owner)}]"

    def _stored(self, value: Expr) -> str:
        if value.type == NUMBER:
            return f"bounded({code(self.writer, value)})"
        return frozen_code(self.writer, value)


def _waits_for(batches: str) -> str:
    """The game waits for a move, unless a playout makes one on the spot that does not wait."""
    return f"not s[{RESPONDER}] or s[{RESPONDER}](s, {batches})"


def _members_left(loop: ForEach) -> str:
    return f"left{loop.target.number}"
