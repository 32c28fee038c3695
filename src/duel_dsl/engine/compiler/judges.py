"""The same choices and requirements → functions that say why one given move is not legal."""

from __future__ import annotations

from duel_dsl.engine.compiler.expressions import code, kept, note, tested, watches
from duel_dsl.engine.compiler.offers import options
from duel_dsl.engine.compiler.plans import met
from duel_dsl.engine.compiler.source import Source, name_of, tuple_of
from duel_dsl.engine.compiler.steps import revealed
from duel_dsl.engine.state import NOTES
from duel_dsl.ir.program import Expr
from duel_dsl.ir.ruleset import Choice, MoveRule, Requirement


def write_domains(source: Source, rule: MoveRule) -> str:
    """For each choice, a function from the earlier picks to what it picks from; None if that rests on an open one."""
    names = [f"d{source.moves[rule.id]}_{at}" for at in range(len(rule.choices))]
    for at, choice in enumerate(rule.choices):
        earlier, lists = rule.choices[:at], [each.options for each in choice.sources]
        with source.block(f"def {names[at]}(s, {_parameters(rule, earlier)})"):
            source.line(f"if not ({_all_known(earlier, lists)}): return None")
            _write_picks(source, earlier)
            of_tokens = choice.form in ("tokens-from", "pay")
            source.line(
                f"return {kept(source, lists[0]) if of_tokens else options(source, choice)}"
            )
    return tuple_of(*names)


def write_judge(source: Source, rule: MoveRule) -> str:
    """A function from picks, None where open, to the requirements that they break, each with the values that it saw.

    `absent` has the members picked that were not there to pick, which `each` passes over.
    """
    name = f"j{source.moves[rule.id]}"
    with source.block(f"def {name}(s, absent, {_parameters(rule, rule.choices)})"):
        source.line("broken = []")
        _write_picks(source, rule.choices)
        for at, choice in enumerate(rule.choices if source.traced else ()):
            _note_sources(source, rule, at, choice)
        for requirement in rule.requirements:
            sites = [requirement.site, *(exception.site for exception in requirement.exceptions)]
            looked_at = [
                met(requirement),
                *(watch for site in sites for _, watch in source.rules.sites[site].watches),
            ]
            with source.block(f"if {_all_known(rule.choices, looked_at)}"):
                _write_requirement(source, requirement)
        source.line("return broken")
    return name


def _parameters(rule: MoveRule, choices: tuple[Choice, ...]) -> str:
    return ", ".join([*map(name_of, rule.parameters), *(f"p{at}" for at in range(len(choices)))])


def _all_known(choices: tuple[Choice, ...], expressions: list[Expr]) -> str:
    needed = [
        at
        for at, choice in enumerate(choices)
        if any(each.mentions(choice.variable) for each in expressions)
    ]
    return " and ".join(f"p{at} is not None" for at in needed) or "True"


def _write_picks(source: Source, choices: tuple[Choice, ...]) -> None:
    for at, choice in enumerate(choices):
        # Any card may be asked for as a deck's top one, even where the move offers none.
        is_card = choice.variable.type.name == "card"
        value = (
            f"None if p{at} is None else {revealed(choice.variable, f'p{at}')}"
            if is_card
            else f"p{at}"
        )
        source.line(f"{name_of(choice.variable)} = {value}")


def _note_sources(source: Source, rule: MoveRule, at: int, choice: Choice) -> None:
    picked = f"p{at}" if choice.variable.type.many else f"(p{at},)"
    for each in choice.sources[1:]:
        with source.block(f"if {_all_known(rule.choices, [choice.variable, each.options])}"):
            note(source, each.site, f"not set({picked}).isdisjoint({code(source, each.options)})")


def _write_requirement(source: Source, requirement: Requirement) -> None:
    source.line("seen = None")
    if requirement.each:
        members, test = requirement.condition.args
        it = name_of(requirement.condition)
        present = f"({members.value:d}, {it}) not in absent and " if members.op == "var" else ""
        with source.block(f"for {it} in {code(source, members)}"):
            source.line(
                f"if {present}not {code(source, test)}: seen = {watches(source, requirement.site)}; break"
            )
    else:
        source.line(
            f"if not {code(source, requirement.condition)}: seen = {watches(source, requirement.site)}"
        )
    for exception in requirement.exceptions:
        with source.block("if seen is not None"):
            source.line(f"if {tested(source, exception.condition, exception.site)}: seen = None")
    source.line(f"if seen is not None: broken.append(({requirement.site}, seen))")
    if source.traced:
        source.line(f"s[{NOTES}].append(({requirement.site}, seen is None, seen or ()))")
