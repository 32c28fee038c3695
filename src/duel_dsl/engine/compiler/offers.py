"""Writes, from a move's choices and requirements, the function that lists its legal moves.

The function adds batches to `out`, and builds no move. For a move that takes a line of cells:

    def offer0(s, out, v1):
        c0 = h3.within((33554431 ^ s[19][k4]))
        if n0 := c0.size:
            out.append((n0, 0, c0, ))
        return out

Choices that do not depend on each other only multiply: `(n0 * n1, 0, c0, c1)`. A choice that a
later one depends on, as a payment does on its card, is looped over, with a batch for each pick.
"""

from __future__ import annotations

from contextlib import ExitStack

from duel_dsl.engine.compiler.affordability import (
    ReachFilter,
    write_counted_payments,
    write_reach_filter,
)
from duel_dsl.engine.compiler.expression_code import code, reveal_code, write_note
from duel_dsl.engine.compiler.pick_code import (
    WORK_IN_A_PICK,
    filtered,
    options_code,
    write_picks_of_any_size,
)
from duel_dsl.engine.compiler.pick_plans import picks_unseen
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of, names_of, tuple_of
from duel_dsl.ir.choice_forms import ONE_OF, PAY
from duel_dsl.ir.ruleset import HAND, MoveRule, Requirement

BEFORE_ANY_CHOICE = -1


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
                    count = self._write_picks(at, self.tested_at.get(at, []))
                    blocks.enter_context(writer.block(f"if n{at} := {count}"))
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

    def _write_picks(self, at: int, requirements: list[Requirement]) -> str:
        """Set `c0` or the like to a choice's picks that meet these. Give the code for their count."""
        writer, choice, name = self.writer, self.rule.choices[at], f"c{at}"
        if choice.definition.any_size:
            return write_picks_of_any_size(writer, name, choice, requirements)
        conditions = [requirement.met for requirement in requirements]
        if choice.form != PAY.word:
            picks = choice.definition.code.format(options=options_code(writer, choice))
        else:
            picks = f"exchanges.payments({code(writer, choice.options[0])}, hand)"
            # The filter was made for the payment that follows its card, and for no other.
            among, self.reach_filter = self.reach_filter, None
            if among and among.is_exact:
                count = write_counted_payments(writer, among, name, picks)
                if not conditions:
                    return count
                picks = name
        writer.line(f"{name} = {filtered(writer, choice, picks, conditions)}")
        return f"len({name})"
