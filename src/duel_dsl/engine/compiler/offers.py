"""A move's choices and requirements → `o<n>(s, out, me, …)`, which adds its legal moves to `out` in batches."""

from __future__ import annotations

from contextlib import ExitStack
from functools import reduce

from duel_dsl import limits
from duel_dsl.engine.compiler.analysis import inline, is_static
from duel_dsl.engine.compiler.expressions import code, kept, mask, note
from duel_dsl.engine.compiler.plans import Plan, met, picks_unseen, plans
from duel_dsl.engine.compiler.screens import write_screen
from duel_dsl.engine.compiler.source import Source, listed, name_of
from duel_dsl.engine.compiler.steps import revealed
from duel_dsl.engine.state import HOLDERS
from duel_dsl.packs.program import NUMBER, Expr, all_of, constant
from duel_dsl.packs.ruleset import HAND, Choice, MoveRule, Requirement


def options(source: Source, choice: Choice) -> str:
    """What a choice picks from, each member once."""
    lists = [inline(source, each.options) for each in choice.sources]
    codes = [code(source, each) for each in lists]
    wholes = [_whole(each) for each in lists]
    if None in wholes or len(set(wholes)) < len(wholes):
        return f"distinct({', '.join(codes)})"
    return codes[0] if len(codes) == 1 else f"[{', '.join(f'*{each}' for each in codes)}]"


def _whole(members: Expr) -> object:
    """What the list is a part of, if it is known to have no member twice, nor any of a list with another whole."""
    while members.op == "where":
        members = members.args[0]
    if members.op == "contents" and members.args[0].op == "place":
        return members.args[0].value
    if members.op == "tops" and members.args[0].op == "list":
        decks = members.args[0].args
        return () if all(deck.op == "place" for deck in decks) and len(set(decks)) == len(decks) else None
    return 0 if members.op in ("cells", "constant") else None


class OfferWriter:
    def __init__(self, source: Source, rule: MoveRule) -> None:
        self.source, self.rule, self.index = source, rule, source.moves[rule.id]
        # Each requirement is tested as soon as the last choice that it mentions is made.
        self.tested_at: dict[int, list[Requirement]] = {}
        for requirement in rule.requirements:
            mentioned = [at for at, choice in enumerate(rule.choices) if met(requirement).mentions(choice.variable)]
            self.tested_at.setdefault(max(mentioned, default=-1), []).append(requirement)

    def write(self, name: str) -> None:
        source, rule = self.source, self.rule
        with source.block(f"def {name}(s, out, {', '.join(map(name_of, rule.parameters))})"):
            note(source, rule.offer_site)
            if rule.choices and (ability := rule.choices[0].ability):
                holders = f"s[{HOLDERS} + {name_of(rule.parameters[0])}][{list(source.rules.abilities).index(ability)}]"
                source.line(f"if not {holders}: return out")
            for requirement in self.tested_at.get(-1, ()):
                source.line(f"if not {code(source, met(requirement))}: return out")
            if any(choice.form == "pay" for choice in rule.choices):
                source.line(f"hand = s[{source.layout.places[HAND]} + {name_of(rule.parameters[0])}]")
                source.line(f"wallet = x{self.index}(s, {name_of(rule.parameters[0])}).wallet(hand)")
            if sum(map(self._later_depends_on, range(len(rule.choices)))) > 1:
                source.line("tried = 0")
            with ExitStack() as blocks:
                picked = [self._choose(at, blocks) for at in range(len(rule.choices))]
                counts = [f"n{at}" for at, each in enumerate(picked) if each == f"c{at}"]
                source.line(f"out.append({listed(' * '.join(counts) or '1', str(self.index), *picked)})")
            source.line("return out")

    def _choose(self, at: int, blocks: ExitStack) -> str:
        """Opens a block for what follows this choice, and gives the code of its part of a batch."""
        source, choice = self.source, self.rule.choices[at]
        self._write_picks(f"c{at}", choice, self.tested_at.get(at, []), write_screen(source, self.rule, at))
        if not self._later_depends_on(at):
            source.line(f"n{at} = len(c{at})")
            blocks.enter_context(source.block(f"if n{at}"))
            return f"c{at}"
        blocks.enter_context(source.block(f"for p{at} in c{at}"))
        if any(map(self._later_depends_on, range(at))):
            source.line("tried += 1; check_offer(tried)")
        variable = choice.variable
        source.line(f"{name_of(variable)} = {revealed(variable, f'p{at}') if picks_unseen(choice) else f'p{at}'}")
        return f"(p{at},)"

    def _later_depends_on(self, at: int) -> bool:
        later = [each.options for choice in self.rule.choices[at + 1 :] for each in choice.sources]
        later += [met(each) for tested, requirements in self.tested_at.items() if tested > at for each in requirements]
        return any(expression.mentions(self.rule.choices[at].variable) for expression in later)

    def _write_picks(self, name: str, choice: Choice, requirements: list[Requirement], screen: str) -> None:
        source = self.source
        if choice.form not in ("some-of", "tokens-from"):
            picks = self._filtered(choice, self._every(choice), list(map(met, requirements)), screen)
            source.line(f"{name} = {picks}")
            return
        for number, plan in enumerate(plans(source, choice, requirements)):
            picks, guard = self._filtered(choice, self._planned(choice, plan), plan.rest), all_of(*plan.guards)
            if number:
                source.line(f"if {code(source, guard)}: {name} = distinct({name}, {picks})")
            else:
                source.line(
                    f"{name} = {picks} if {code(source, guard)} else ()" if plan.guards else f"{name} = {picks}"
                )

    def _every(self, choice: Choice) -> str:
        if choice.form == "pay":
            self.source.line(f"price = {kept(self.source, choice.sources[0].options)}")
            return "wallet[price, least(price, hand)]"
        members = options(self.source, choice)
        return f"orders({members})" if choice.form == "order-of" else members

    def _filtered(self, choice: Choice, picks: str, conditions: list[Expr], screen: str = "") -> str:
        tests = [*filter(None, [screen]), *(code(self.source, condition) for condition in conditions)]
        if not tests:
            return picks
        variable, test = choice.variable, " and ".join(tests)
        if picks_unseen(choice):
            return f"[p for p in {picks} for {name_of(variable)} in [{revealed(variable, 'p')}] if {test}]"
        return f"[{name_of(variable)} for {name_of(variable)} in {picks} if {test}]"

    def _planned(self, choice: Choice, plan: Plan) -> str:
        source = self.source
        least, most = _tightest("max", plan.least, 1), _tightest("min", plan.most, limits.NUMBER.most)
        sizes = f"{code(source, least)}, {code(source, most)}"
        if choice.form == "tokens-from":
            return f"handfuls({code(source, choice.sources[0].options)}, {sizes})"
        narrowed = choice._replace(
            sources=tuple(each._replace(options=reduce(_passing, plan.each, each.options)) for each in choice.sources)
        )
        if plan.shape:
            _, grid = source.grid(choice.variable)
            table = f"placements({grid.columns}, {grid.rows}, {source.constant(plan.shape.value)}, {sizes})"
            cells = " | ".join(mask(source, each.options) for each in narrowed.sources)
            return f"{source.hoist(table) if is_static(least) and is_static(most) else table}.within({cells})"
        members = options(source, narrowed)
        if plan.alike:
            return f"subsets_alike(s[{source.grid(choice.variable)[0] + 1}], {members}, {sizes})"
        return f"subsets_with_tops(s, {members}, {sizes})" if picks_unseen(choice) else f"subsets({members}, {sizes})"


def _tightest(op: str, bounds: list[Expr], default: int) -> Expr:
    return reduce(lambda left, right: Expr(op, NUMBER, (left, right)), bounds) if bounds else constant(default, NUMBER)


def _passing(members: Expr, each: Expr) -> Expr:
    return Expr("where", members.type, (members, each.args[1]), each.value)
