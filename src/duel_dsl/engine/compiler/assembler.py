"""Puts the generated functions together as one module, and compiles it."""

from __future__ import annotations

import marshal
from functools import lru_cache

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.compiler import queries
from duel_dsl.engine.compiler.offers import OfferWriter
from duel_dsl.engine.compiler.routines import RoutineWriter
from duel_dsl.engine.compiler.verdicts import write_verdicts
from duel_dsl.engine.compiler.writer import ModuleWriter, name_of, tuple_of
from duel_dsl.engine.runtime.program import Program
from duel_dsl.errors import LimitError
from duel_dsl.ir import operations
from duel_dsl.ir.ruleset import MoveRule, Phase, Ruleset


def compile_rules(rules: Ruleset, traced: bool) -> Program:
    """With `traced`, the code also notes each rule that it comes to."""
    writer = ModuleWriter(rules, traced)
    first_offer = _write_module(writer)
    bytecode = _bytecode(writer.text())
    return Program(bytecode, writer.constants, traced, writer.sites_by_line, first_offer)


def source_of(rules: Ruleset, traced: bool = False) -> str:
    """The generated source, for whoever works on the compiler."""
    writer = ModuleWriter(rules, traced)
    _write_module(writer)
    return writer.text()


def _write_module(writer: ModuleWriter) -> int:
    """Write it all, and return the number of the stop at which a turn first offers actions."""
    queries.write_token_sums(writer)
    queries.write_quantities(writer)
    queries.write_victories(writer)
    queries.write_preferences(writer)
    queries.write_exchanges(writer)
    queries.write_autoplay(writer)
    _write_offers(writer)
    write_verdicts(writer)
    return _write_routines(writer)


def _write_offers(writer: ModuleWriter) -> None:
    """Write the table `OFFERS`: what lists the legal moves of each move, phase and prompt."""
    rules = writer.rules
    names = [f"offer{number}" for number in range(len(rules.moves) + len(rules.phases))]
    for name, rule in zip(names, rules.moves.values(), strict=False):
        OfferWriter(writer, rule).write(name)
    for name, phase in zip(names[len(rules.moves) :], rules.phases.values(), strict=True):
        _write_phase_offer(writer, name, phase)
    for prompt in rules.prompts:
        names.append(f"offer{rules.offer_of_prompt(prompt)}")
        with writer.block(f"def {names[-1]}(s, out, *arguments)"):
            for question in prompt.questions:
                writer.line(f"offer{writer.moves[question]}(s, out, *arguments)")
            writer.line("return out")
    writer.line(f"OFFERS = {tuple_of(names)}")


def _write_phase_offer(writer: ModuleWriter, name: str, phase: Phase) -> None:
    """The code of each action is written out again, since calling it would take a tenth longer.

    An action that asks which others are possible comes last. It reads the answer off the batches
    already in `out`, and does not list them again.
    """
    rules = list(writer.rules.moves.values())
    asking = [move for move in phase.moves if _asks_about_other_moves(rules[move])]
    plain = [move for move in phase.moves if move not in asking]
    with writer.block(f"def {name}(s, out, me)"):
        for move in [*plain, *asking]:
            player = rules[move].parameters[0]
            writer.already_listed = (player, frozenset(plain)) if move in asking else None
            writer.line(f"{name_of(player)} = me")
            OfferWriter(writer, rules[move]).write_body()
        writer.already_listed = None
        writer.line("return out")


def _asks_about_other_moves(rule: MoveRule) -> bool:
    conditions = [requirement.met for requirement in rule.requirements]
    return any(part.is_a(operations.CAN) for each in conditions for part in each.walk())


def _write_routines(writer: ModuleWriter) -> int:
    """Write the table `ROUTINES`, and `CARDS_IN_FRAMES` beside it."""
    rules = writer.rules
    moves = {rule.routine: rule for rule in rules.moves.values()}
    routines = [RoutineWriter(writer, n, moves.get(n)) for n in range(len(rules.routines))]
    for routine in routines:
        routine.write()
    writer.line(f"ROUTINES = {tuple_of(routine.name for routine in routines)}")
    writer.line(f"CARDS_IN_FRAMES = {tuple(routine.cards_in_frame for routine in routines)}")
    return routines[rules.turn].first_offer


@lru_cache(maxsize=8)
def _bytecode(source: str) -> bytes:
    """Rules that differ only in their values have the same source, and share this work."""
    try:
        return marshal.dumps(compile(source, "<rules>", "exec", dont_inherit=True))
    except (SyntaxError, RecursionError, MemoryError) as error:
        # Python refuses "too many" nested blocks or brackets. Any other syntax error is a bug here.
        if isinstance(error, SyntaxError) and "too many" not in str(error):
            raise
        raise LimitError(Diagnostic("rules-nest-too-deeply", limit=limits.NESTING)) from None
