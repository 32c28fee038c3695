"""Writes, from the same choices and requirements as `offers.py`, what the referee needs.

Listing legal moves and saying why one is not legal thus come from one declaration, and cannot drift
apart. In these functions a pick is None where it is left open, and what rests on it is passed over:

    def verdict0(s, absent, v1, p0):
        broken = []
        v2 = p0
        if p0 is not None:
            seen = None
            if not (len(v2) <= h4): seen = (len(v2), h4, )
            if seen is not None: broken.append((17, seen))
        return broken
"""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl import limits
from duel_dsl.engine.compiler.expression_code import (
    code,
    reveal_code,
    watches_code,
    write_note,
    write_test,
)
from duel_dsl.engine.compiler.pick_code import options_code
from duel_dsl.engine.compiler.writer import ModuleWriter, dict_of, name_of, tuple_of
from duel_dsl.engine.runtime.state import NOTES
from duel_dsl.ir.choice_forms import CHOICE_FORMS
from duel_dsl.ir.nodes import Expr, Loop, Variable
from duel_dsl.ir.ruleset import Choice, MoveRule, Requirement
from duel_dsl.ir.types import CARD


def write_verdicts(writer: ModuleWriter) -> None:
    """Write the tables `OPTIONS` and `VERDICTS`, by move, and `EVERY_PICK`, by form of choice."""
    rules = writer.rules.moves.values()
    options = [tuple_of(_write_options(writer, rule)) for rule in rules]
    verdicts = [_write_verdict(writer, rule) for rule in rules]
    writer.line(f"OPTIONS = {tuple_of(options)}")
    writer.line(f"VERDICTS = {tuple_of(verdicts)}")
    listers = []
    for word, form in CHOICE_FORMS.items():
        if picks := form.code.format(options="options", least=1, most=limits.NUMBER.most):
            listers.append((writer.constant(word), f"lambda options: {picks}"))
    writer.line(f"EVERY_PICK = {dict_of(listers)}")


def _write_options(writer: ModuleWriter, rule: MoveRule) -> list[str]:
    """For each choice, a function from the earlier picks to what it picks from, or to None."""
    names = []
    for at, choice in enumerate(rule.choices):
        name, earlier = f"options{writer.moves[rule.id]}_{at}", rule.choices[:at]
        with writer.block(f"def {name}(s, {_parameters(rule, earlier)})"):
            writer.line(f"if not ({_none_open(earlier, choice.options)}): return None")
            _write_variables(writer, earlier)
            writer.line(f"return {options_code(writer, choice, frozen=True)}")
        names.append(name)
    return names


def _write_verdict(writer: ModuleWriter, rule: MoveRule) -> str:
    """A function from picks to the requirements that they break, each with the values it saw.

    `absent` has the members that were picked but were not there to pick. They have been refused
    already, so a requirement with `each` passes over them.
    """
    name = f"verdict{writer.moves[rule.id]}"
    with writer.block(f"def {name}(s, absent, {_parameters(rule, rule.choices)})"):
        writer.line("broken = []")
        _write_variables(writer, rule.choices)
        if writer.traced:
            _write_notes_of_lists(writer, rule)
        for requirement in rule.requirements:
            sites = [requirement.site, *(exception.site for exception in requirement.exceptions)]
            watches = [watch for site in sites for _, watch in writer.rules.sites[site].watches]
            with writer.block(f"if {_none_open(rule.choices, [requirement.met, *watches])}"):
                _write_requirement(writer, requirement)
        writer.line("return broken")
    return name


def _parameters(rule: MoveRule, choices: Sequence[Choice]) -> str:
    return ", ".join([*map(name_of, rule.parameters), *(f"p{at}" for at in range(len(choices)))])


def _none_open(choices: Sequence[Choice], expressions: Sequence[Expr]) -> str:
    """The test that no pick that these expressions mention is open."""
    tests = [
        f"p{at} is not None"
        for at, choice in enumerate(choices)
        if any(expression.mentions(choice.variable) for expression in expressions)
    ]
    return " and ".join(tests) or "True"


def _write_variables(writer: ModuleWriter, choices: Sequence[Choice]) -> None:
    for at, choice in enumerate(choices):
        value = f"p{at}"
        # Any card may be asked for as a deck's top one, even where the move offers none.
        if choice.variable.type.one == CARD:
            value = f"None if {value} is None else {reveal_code(value, choice.variable)}"
        writer.line(f"{name_of(choice.variable)} = {value}")


def _write_notes_of_lists(writer: ModuleWriter, rule: MoveRule) -> None:
    """Note, for each list of an `also`, whether anything was picked from it."""
    for at, choice in enumerate(rule.choices):
        picked = f"p{at}" if choice.variable.type.many else f"(p{at},)"
        for members, site in choice.lists[1:]:
            with writer.block(f"if {_none_open(rule.choices, [choice.variable, members])}"):
                write_note(writer, site, f"not set({picked}).isdisjoint({code(writer, members)})")


def _write_requirement(writer: ModuleWriter, requirement: Requirement) -> None:
    """`seen` is None while the requirement is met, and otherwise has the values to show."""
    condition, site = requirement.condition, requirement.site
    writer.line("seen = None")
    if requirement.each and isinstance(condition, Loop):
        # The loop is written out, so that the values are those of the member at fault.
        it, members = name_of(condition.variable), condition.members
        fails = f"not {code(writer, condition.body)}"
        if isinstance(members, Variable):
            fails = f"({members.number:d}, {it}) not in absent and {fails}"
        with writer.block(f"for {it} in {code(writer, members)}"):
            writer.line(f"if {fails}: seen = {watches_code(writer, site)}; break")
    else:
        writer.line(f"if not {code(writer, condition)}: seen = {watches_code(writer, site)}")
    for exception in requirement.exceptions:
        with writer.block("if seen is not None"):
            writer.line(
                f"if {write_test(writer, exception.condition, exception.site)}: seen = None"
            )
    writer.line(f"if seen is not None: broken.append(({site}, seen))")
    if writer.traced:
        writer.line(f"s[{NOTES}].append(({site}, seen is None, seen or ()))")
