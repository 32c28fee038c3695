"""Puts the generated functions together as one module."""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from functools import lru_cache

from duel_dsl import limits
from duel_dsl.engine.compiler import Program, queries
from duel_dsl.engine.compiler.judges import write_domains, write_judge
from duel_dsl.engine.compiler.offers import OfferWriter
from duel_dsl.engine.compiler.plans import met, picks_unseen
from duel_dsl.engine.compiler.source import Source, tuple_of
from duel_dsl.engine.compiler.steps import RoutineWriter
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Phase, Ruleset


def assemble(rules: Ruleset, traced: bool) -> Program:
    source = Source(rules, traced)
    first_offer = write_module(source)
    return Program(_bytecode(source.text()), source.constants, source.rules_by_line, first_offer)


def write_module(source: Source) -> int:
    queries.write_arithmetic(source)
    queries.write_quantities(source)
    queries.write_victories(source)
    queries.write_preferences(source)
    _write_moves(source)
    _write_phases(source)
    return _write_routines(source)


def _write_moves(source: Source) -> None:
    cashiers, domains, judges = [], [], []
    for index, rule in enumerate(source.rules.moves.values()):
        if rule.pays:
            queries.write_cashier(source, index)
        cashiers.append(f"x{index}" if rule.pays else "None")
        OfferWriter(source, rule).write(f"o{index}")
        domains.append(write_domains(source, rule))
        judges.append(write_judge(source, rule))
    for name, functions in (("CASHIERS", cashiers), ("DOMAINS", domains), ("JUDGES", judges)):
        source.line(f"{name} = {tuple_of(*functions)}")


def _write_phases(source: Source) -> None:
    """Phases are offered as questions are, and numbered after the moves."""
    for index, phase in enumerate(source.rules.phases.values(), len(source.moves)):
        calls = list(_offers_of(source, phase))
        with source.block(f"def o{index}(s, out, me)"):
            for call in calls:
                source.line(f"{call}(s, out, me)")
            source.line("return out")
    source.line(
        f"OFFERS = {tuple_of(*(f'o{index}' for index in range(len(source.moves) + len(source.rules.phases))))}"
    )


def _offers_of(source: Source, phase: Phase) -> Iterator[str]:
    """An action that asks which others are possible comes last, and reads the answer off those already listed."""
    rules = list(source.rules.moves.values())
    asking = [
        move
        for move in phase.moves
        if any(part.op == "can" for each in rules[move].requirements for part in met(each).walk())
    ]
    plain = [move for move in phase.moves if move not in asking]
    yield from (f"o{move}" for move in plain)
    for move in asking:
        source.offered = (rules[move].parameters[0], frozenset(plain))
        OfferWriter(source, rules[move]).write(f"last{move}")
        source.offered = None
        yield f"last{move}"


def _write_routines(source: Source) -> int:
    rules = source.rules
    unseen = {
        rule.routine: [choice.variable for choice in rule.choices if picks_unseen(choice)]
        for rule in rules.moves.values()
    }
    writers = [
        RoutineWriter(source, index, routine) for index, routine in enumerate(rules.routines)
    ]
    for writer in writers:
        writer.write(unseen.get(writer.index))
    source.line(f"ROUTINES = {tuple_of(*(f'r{writer.index}' for writer in writers))}")
    return writers[rules.turn].first_offer


@lru_cache(maxsize=8)
def _bytecode(text: str) -> bytes:
    """Rules that differ only in their values have the same source, and share the work."""
    try:
        return marshal.dumps(compile(text, "<rules>", "exec", dont_inherit=True))
    except (SyntaxError, RecursionError, MemoryError) as error:
        if isinstance(error, SyntaxError) and "too many" not in str(error):
            raise
        raise LimitError(
            f"The rules have loops or choices so deep within each other that they pass {limits.NESTING}."
        ) from None
