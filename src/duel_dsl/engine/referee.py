"""Why a move is not legal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from operator import gt, sub
from typing import Any

from duel_dsl.diagnostics import Message
from duel_dsl.engine import picks as several
from duel_dsl.engine.codec import SEVERAL, Codec
from duel_dsl.engine.payments import Cashier
from duel_dsl.engine.state import NOTES, OFFER, State
from duel_dsl.engine.values import Violation
from duel_dsl.ir.program import Expr
from duel_dsl.ir.ruleset import HAND, Choice
from duel_dsl.ir.types import TOKENS
from duel_dsl.limits import NUMBER

SETS_TRIED = 5_000
"""How many sets, smallest first, stand for an open `some-of` choice, beside one of each size."""


class Referee:
    """Judges one player's attempts at one move, in one position."""

    def __init__(
        self, codec: Codec, state: State, move: int, player: int, arguments: Sequence[Any] = ()
    ) -> None:
        machine = codec.machine
        self.codec, self.state, self.move, self.player = codec, state, move, player
        self.rules, self.rule, self.compiled = (
            machine.rules,
            machine.move_rules[move],
            machine.compiled,
        )
        self.offered: Sequence[int] = machine.offered[state[OFFER][0]] if state[OFFER] else ()
        self.arguments = (player, *(state[OFFER][2] if move in self.offered else arguments))
        self.hand = state[machine.layout.places[HAND] + player]

    def refusals(self, picks: list[Any], common: bool) -> tuple[Violation, ...]:
        """The rules that every completion of these picks breaks or, if not `common`, that any does."""
        broken = {id: Violation(id) for id in self._out_of_turn()}
        if self.rule.answer and self.move not in self.offered:
            return tuple(broken.values())
        if SEVERAL in picks:
            choice = self.rule.choices[picks.index(SEVERAL)]
            found = {choice.refusal: Violation(choice.refusal, detail=Message("pick-only-one"))}
        else:
            first_note = len(self.state[NOTES])
            found = self.over_completions(picks, common)
            self._excuse(first_note, found)
        if self.rule.answer and (found or not self._any_legal(picks)):
            first = next(iter(found.values()), None)
            found.setdefault("bad-choice", Violation("bad-choice", detail=first))
        return tuple((broken | found).values())

    def _excuse(self, first_note: int, found: dict[str, Violation]) -> None:
        """A requirement that only some completions break is not why the move is refused, and is not noted so."""
        notes, sites = self.state[NOTES], self.rules.sites
        for at, (site, applied, _) in enumerate(notes[first_note:], first_note):
            if not applied and sites[site].kind == "requirement" and sites[site].id not in found:
                notes[at] = (site, True, ())

    def _out_of_turn(self) -> Iterator[str]:
        if self.state[OFFER] is None:
            yield "game-over"
            return
        if self.player != self.state[OFFER][1]:
            yield "not-your-turn"
        if self.move in self.offered:
            return
        if asking := self.codec.machine.move_rules[self.offered[0]].answer:
            yield "choice-pending"
        if self.rule.answer:
            yield "no-choice"
        elif not asking:
            yield "wrong-phase"

    def _any_legal(self, picks: list[Any]) -> bool:
        batches = self.codec.machine.offers[self.move](self.state, [], *self.arguments)
        return any(
            all(pick is None or pick in each for pick, each in zip(picks, batch[2:], strict=True))
            for batch in batches
        )

    def over_completions(self, picks: list[Any], common: bool) -> dict[str, Violation]:
        if None in picks and self._any_legal(picks):
            return {}
        verdicts = [
            self._judge(complete)
            for complete in islice(self._completions(picks, 0, False), SETS_TRIED)
        ]
        if not common:
            return {id: broken for verdict in reversed(verdicts) for id, broken in verdict.items()}
        found = {
            id: broken
            for id, broken in verdicts[0].items()
            if all(id in verdict for verdict in verdicts)
        }
        in_doubt = self._looking_at_members(picks)
        for complete in islice(self._completions(picks, 0, True), SETS_TRIED):
            if in_doubt.isdisjoint(found):
                break
            verdict = self._judge(complete)
            found = {id: broken for id, broken in found.items() if id in verdict}
        return found

    def _looking_at_members(self, picks: list[Any]) -> set[str]:
        """The refusals for which one set of each size may not speak for all."""
        rule, ids = self.rule, set()
        for at, choice in enumerate(rule.choices):
            if picks[at] is None and choice.form == "some-of":
                for each in rule.requirements:
                    if any(_sees_members(test, choice.variable) for test in each.ways):
                        ids.add(self.rules.sites[each.site].id)
                if any(
                    each.options.mentions(choice.variable)
                    for later in rule.choices[at:]
                    for each in later.sources
                ):
                    return set(self.rules.refusals)
        return ids

    def _completions(self, picks: list[Any], at: int, every_set: bool) -> Iterator[list[Any]]:
        """Each way to fill the open picks from what is available. One with nothing available stays open."""
        if at == len(picks):
            yield picks
            return
        candidates = self._candidates(at, picks, every_set) if picks[at] is None else ()
        completed = False
        for candidate in candidates:
            completed = True
            yield from self._completions(
                [*picks[:at], candidate, *picks[at + 1 :]], at + 1, every_set
            )
        if not completed:
            yield from self._completions(picks, at + 1, every_set)

    def _candidates(self, at: int, picks: list[Any], every_set: bool) -> Iterable[Any]:
        available = self.available(at, picks)
        if available is None:
            return ()
        match self.rule.choices[at].form:
            case "some-of":
                members, sizes = sorted(available), range(1, len(available) + 1)
                if every_set:
                    return (chosen for size in sizes for chosen in combinations(members, size))
                return (tuple(members[:size]) for size in sizes)
            case "order-of":
                return several.orders(available)
            case "tokens-from":
                return several.handfuls(available, 1, NUMBER.most)
            case "pay":
                return self.cashier().ways(available, self.hand)
        return list(available)

    def available(self, at: int, picks: list[Any]) -> Any:
        return self.compiled["DOMAINS"][self.move][at](self.state, *self.arguments, *picks[:at])

    def cashier(self) -> Cashier:
        cashier: Cashier = self.compiled["CASHIERS"][self.move](self.state, self.player)
        return cashier

    def _judge(self, picks: list[Any]) -> dict[str, Violation]:
        found: list[Violation] = []
        absent: set[tuple[int, int]] = set()
        for at, (choice, pick) in enumerate(zip(self.rule.choices, picks, strict=True)):
            available = self.available(at, picks)
            if available is None:
                continue
            if choice.form == "pay":
                found += self._judge_payment(choice, available, pick)
            elif fault := self._unavailable(choice, available, pick, absent):
                found.append(Violation(choice.refusal, detail=fault))
        for index, values in self.compiled["JUDGES"][self.move](
            self.state, absent, *self.arguments, *picks
        ):
            site = self.rules.sites[index]
            found.append(Violation(site.id, site, self.codec.watches(site, values)))
        return {broken.rule: broken for broken in found}

    def _unavailable(
        self, choice: Choice, available: Any, pick: Any, absent: set[tuple[int, int]]
    ) -> Message | None:
        type = choice.variable.type
        if pick is None or pick == () or (type == TOKENS and not any(pick)):
            return Message("nothing-to-pick") if pick is None else Message("pick-something")
        if type == TOKENS:
            too_much = any(map(gt, pick, available)) or min(pick) < 0
            return (
                Message("too-few-to-pick", tokens=self.codec.value(TOKENS, available))
                if too_much
                else None
            )
        members = pick if type.many else (pick,)
        missing = [
            each for each in members if members.count(each) > self._supply(choice, available, each)
        ]
        absent.update((choice.variable.value, each) for each in missing)
        if missing:
            return Message("not-there-to-pick", thing=self.codec.value(type.one, missing[0]))
        return (
            Message("order-them-all")
            if choice.form == "order-of" and len(pick) < len(available)
            else None
        )

    def _supply(self, choice: Choice, available: Any, member: int) -> int:
        if member not in available:
            return 0
        return len(self.state[-member]) if choice.variable.type.name == "card" and member < 0 else 1

    def _judge_payment(
        self, choice: Choice, price: tuple[int, ...], paid: Any
    ) -> Iterator[Violation]:
        cashier = self.cashier()
        ways, costs = (
            cashier.ways(price, self.hand),
            Message("price-is", price=self.codec.value(TOKENS, price)),
        )
        if paid in ways:
            if self.codec.machine.traced:
                self._note_exchanges(price, paid)
            return
        for id in dict.fromkeys(rate.last_resort for rate in cashier.rates if rate.last_resort):
            if paid in cashier.without(id).ways(price, self.hand):
                yield Violation(id)
        yield Violation(choice.refusal if ways else "cannot-afford", detail=costs)

    def _note_exchanges(self, price: tuple[int, ...], paid: Any) -> None:
        """Notes those without which this would be no way to pay."""
        cashier = self.compiled["CASHIERS"][self.move]
        unnoted: State = [[], *self.state[1:]]
        cashier(unnoted, self.player)
        for site in dict.fromkeys(
            site for site, _, _ in unnoted[NOTES] if self.rules.sites[site].kind == "exchange"
        ):
            if paid not in cashier(unnoted, self.player, site).ways(price, self.hand):
                self.state[NOTES].append((site, True, ()))

    def shortfall(self, picks: list[Any]) -> dict[str, int]:
        """What the player's own tokens leave unpaid, before any exchange."""
        for at, choice in enumerate(self.rule.choices):
            if (
                choice.form == "pay"
                and SEVERAL not in picks
                and (price := self.available(at, picks)) is not None
            ):
                unpaid = zip(self.codec.kinds, map(sub, price, self.hand), strict=False)
                return {kind: count for kind, count in unpaid if count > 0}
        return {}


def _sees_members(test: Expr, picked: Expr) -> bool:
    if test.op == "size" and test.args == (picked,):
        return False
    return test == picked or any(_sees_members(argument, picked) for argument in test.args)
