"""Says why a move is not legal.

A move may leave some picks open, as in `cannot take line because RULE`. The referee then completes
it in many ways, judges each, and reports the rules that all of them break, or that any does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from operator import gt, sub
from typing import Any

from duel_dsl.diagnostics import Message
from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.codec import SEVERAL, Picks
from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.payments import ExchangeSet
from duel_dsl.engine.runtime.picks import TooManyMoves
from duel_dsl.engine.runtime.state import HOLDERS, NOTES, OFFER, State, without_notes
from duel_dsl.engine.values import Violation
from duel_dsl.ir import operations
from duel_dsl.ir.choice_forms import PAY, SOME_OF
from duel_dsl.ir.nodes import Expr, Variable
from duel_dsl.ir.ruleset import HAND, Choice
from duel_dsl.ir.types import CARD, TOKENS

COMPLETIONS_TRIED = 5_000
"""For an open `some-of`, the smallest sets. On a grid of 5×5, every set of up to three cells."""

Verdict = dict[str, Violation]
"""The rules that are broken, by id."""


class Referee:
    """Judges one player's attempts at one move, in one position."""

    def __init__(
        self, machine: Machine, state: State, move: int, player: int, arguments: Sequence[Any] = ()
    ) -> None:
        """`arguments` are those of a question that is not the one on offer."""
        self.machine, self.state, self.move, self.player = machine, state, move, player
        self.rules, self.codec, self.rule = machine.rules, machine.codec, machine.move_rules[move]
        offer = state[OFFER]
        self.on_offer: Sequence[int] = machine.moves_on_offer[offer[0]] if offer else ()
        self.arguments = (player, *(offer[2] if move in self.on_offer else arguments))
        self.hand = state[machine.layout.places[HAND] + player]

    def refusals(self, picks: Picks, common: bool) -> tuple[Violation, ...]:
        """The rules that every completion of the picks breaks or, if not `common`, any does."""
        out_of_turn = {id: Violation(id) for id in self._out_of_turn()}
        if self.rule.answer and self.move not in self.on_offer:
            return tuple(out_of_turn.values())
        if SEVERAL in picks:
            refusal = self.rule.choices[picks.index(SEVERAL)].refusal
            broken = {refusal: Violation(refusal, detail=Message("pick-only-one"))}
        else:
            first_note = len(self.state[NOTES])
            try:
                broken = self.judge_completions(picks, common)
            except TooManyMoves as error:
                raise error.naming(self.rules.sites[self.rule.site]) from None
            self._correct_notes(first_note, broken)
        if self.rule.answer and (broken or not self._any_legal(picks)):
            reason = next(iter(broken.values()), None)
            broken.setdefault("bad-choice", Violation("bad-choice", detail=reason))
        return tuple((out_of_turn | broken).values())

    def shortfall(self, picks: Picks) -> dict[str, int]:
        """What the player's own tokens leave unpaid, before any exchange."""
        return self._by_kind(map(sub, self._price(picks) or (), self.hand))

    def price(self, picks: Picks) -> dict[str, int] | None:
        price = self._price(picks)
        return None if price is None else self._by_kind(price)

    def _price(self, picks: Picks) -> Any:
        if SEVERAL in picks:
            return None
        paid = (at for at, choice in enumerate(self.rule.choices) if choice.form == PAY.word)
        return next((price for at in paid if (price := self._options(at, picks)) is not None), None)

    def _by_kind(self, counts: Iterable[int]) -> dict[str, int]:
        return {kind: n for kind, n in zip(self.codec.kinds, counts, strict=False) if n > 0}

    def _out_of_turn(self) -> Iterator[str]:
        if self.state[OFFER] is None:
            yield "game-over"
            return
        if self.player != self.state[OFFER][1]:
            yield "not-your-turn"
        if self.move in self.on_offer:
            return
        if asking := self.machine.move_rules[self.on_offer[0]].answer:
            yield "choice-pending"
        if self.rule.answer:
            yield "no-choice"
        elif not asking:
            yield "wrong-phase"

    def _correct_notes(self, first_note: int, broken: Verdict) -> None:
        """A requirement that only some completions break is not why the move is refused."""
        notes, sites = self.state[NOTES], self.rules.sites
        for at, (site, applied, _) in enumerate(notes[first_note:], first_note):
            if not applied and sites[site].kind == "requirement" and sites[site].id not in broken:
                notes[at] = (site, True, ())

    def _any_legal(self, picks: Picks) -> bool:
        for _, _, *lists in self.machine.offers[self.move](self.state, [], *self.arguments):
            if all(pick is None or pick in each for pick, each in zip(picks, lists, strict=True)):
                return True
        return False

    # Open picks

    def judge_completions(self, picks: Picks, common: bool) -> Verdict:
        if None in picks and self._any_legal(picks):
            return {}
        verdicts = [self._judge(each) for each in self._completions(picks, every_set=False)]
        if not common:
            # The first completion to break a rule is the one that is shown for it.
            return {id: each for verdict in reversed(verdicts) for id, each in verdict.items()}
        broken = verdicts[0]
        for verdict in verdicts[1:]:
            broken = _shared(broken, verdict)
        # One set of each size has stood for all so far, which settles only rules about size.
        in_doubt = self._refusals_that_see_members(picks)
        for completion in self._completions(picks, every_set=True):
            if in_doubt.isdisjoint(broken):
                break
            broken = _shared(broken, self._judge(completion))
        return broken

    def _refusals_that_see_members(self, picks: Picks) -> set[str]:
        """Those that may depend on which members an open set has, and not only on how many."""
        ids = set()
        for at, choice in enumerate(self.rule.choices):
            if picks[at] is not None or choice.form != SOME_OF.word:
                continue
            later_options = [each for later in self.rule.choices[at:] for each in later.options]
            if any(options.mentions(choice.variable) for options in later_options):
                return set(self.rules.refusals)
            for requirement in self.rule.requirements:
                if any(_sees_members(way, choice.variable) for way in requirement.ways):
                    ids.add(self.rules.sites[requirement.site].id)
        return ids

    def _completions(self, picks: Picks, every_set: bool) -> Iterator[Picks]:
        return islice(self._completions_from(0, picks, every_set), COMPLETIONS_TRIED)

    def _completions_from(self, at: int, picks: Picks, every_set: bool) -> Iterator[Picks]:
        """Each way to fill the open picks from here on. One that has no options stays open."""
        if at == len(picks):
            yield picks
            return
        filled = False
        for candidate in self._candidates(at, picks, every_set) if picks[at] is None else ():
            filled = True
            with_candidate = [*picks[:at], candidate, *picks[at + 1 :]]
            yield from self._completions_from(at + 1, with_candidate, every_set)
        if not filled:
            yield from self._completions_from(at + 1, picks, every_set)

    def _candidates(self, at: int, picks: Picks, every_set: bool) -> Iterable[Any]:
        form, options = self.rule.choices[at].form, self._options(at, picks)
        if options is None:
            return ()
        if form == PAY.word:
            return self._exchanges().payments(options, self.hand)
        if form != SOME_OF.word:
            return self.machine.every_pick[form](options)
        # With no bound on their size there are far too many sets, so they are made one by one.
        members, sizes = sorted(options), range(1, len(options) + 1)
        if every_set:
            return (chosen for size in sizes for chosen in combinations(members, size))
        return (tuple(members[:size]) for size in sizes)

    def _options(self, at: int, picks: Picks) -> Any:
        """What a choice picks from, or None if that rests on a pick that is open."""
        return self.machine.options[self.move][at](self.state, *self.arguments, *picks[:at])

    # One completion

    def _judge(self, picks: Picks) -> Verdict:
        broken: list[Violation] = []
        absent: set[tuple[int, int]] = set()
        for at, (choice, pick) in enumerate(zip(self.rule.choices, picks, strict=True)):
            options = self._options(at, picks)
            if options is None:
                continue
            if choice.form == PAY.word:
                broken += self._judge_payment(choice, options, pick)
            elif fault := self._fault_in_pick(choice, options, pick, absent):
                broken.append(Violation(choice.refusal, detail=fault))
        verdict = self.machine.verdicts[self.move]
        for number, values in verdict(self.state, absent, *self.arguments, *picks):
            site = self.rules.sites[number]
            broken.append(Violation(site.id, site, self.codec.watches(site, values)))
        return {violation.rule: violation for violation in broken}

    def _fault_in_pick(
        self, choice: Choice, options: Any, pick: Any, absent: set[tuple[int, int]]
    ) -> Message | None:
        """Why a pick is not from the options. Members that are not there are added to `absent`."""
        type = choice.variable.type
        if pick is None:
            return Message("nothing-to-pick")
        if pick == () or (type == TOKENS and not any(pick)):
            return Message("pick-something")
        if type == TOKENS:
            if any(map(gt, pick, options)) or min(pick) < 0:
                return Message("too-few-to-pick", tokens=self.codec.value(TOKENS, options))
            return None
        members = pick if type.many else (pick,)
        missing = [
            each for each in members if members.count(each) > self._supply(choice, options, each)
        ]
        if missing:
            absent.update((choice.variable.number, each) for each in missing)
            thing = self.codec.value(type.one, missing[0])
            if missing[0] >= 0 and missing[0] in options:
                return Message("picked-twice", thing=thing)
            if missing[0] in self._granting(choice):
                return Message("uses-spent", thing=thing)
            return Message("not-there-to-pick", thing=thing)
        if choice.definition.puts_in_order and len(pick) < len(options):
            return Message("order-them-all")
        return None

    def _granting(self, choice: Choice) -> Sequence[int]:
        """For the card that grants a move: the player's cards that do, with uses left or not."""
        if not choice.ability:
            return ()
        by_ability: Sequence[Sequence[int]] = self.state[HOLDERS + self.player]
        return by_ability[list(self.rules.abilities).index(choice.ability)]

    def _supply(self, choice: Choice, options: Any, member: int) -> int:
        """How often a member can be picked: once, unless it is the top of a deck."""
        if member not in options:
            return 0
        is_top = member < 0 and choice.variable.type.one == CARD and not choice.blind
        return len(self.state[-member]) if is_top else 1

    # Payments

    def _exchanges(self) -> ExchangeSet:
        return self.machine.exchanges[self.move](self.state, self.player)

    def _judge_payment(self, choice: Choice, price: Handful, paid: Any) -> Iterator[Violation]:
        exchanges = self._exchanges()
        payments = exchanges.payments(price, self.hand)
        if paid in payments:
            if self.machine.program.traced:
                self._note_exchanges_used(price, paid)
            return
        for id in dict.fromkeys(rate.last_resort for rate in exchanges.rates if rate.last_resort):
            if paid in exchanges.without_last_resort(id).payments(price, self.hand):
                yield Violation(id)
        detail = Message("price-is", price=self.codec.value(TOKENS, price))
        yield Violation(choice.refusal if payments else "cannot-afford", detail=detail)

    def _note_exchanges_used(self, price: Handful, paid: Handful) -> None:
        """A payment does not say how it came about. An exchange was used if it needs that one."""
        exchanges_without, scratch = self.machine.exchanges[self.move], without_notes(self.state)
        # Asking for them all leaves a note of each exchange that the player has.
        exchanges_without(scratch, self.player, None)
        sites = [site for site, _, _ in scratch[NOTES] if self.rules.sites[site].kind == "exchange"]
        for site in dict.fromkeys(sites):
            if paid not in exchanges_without(scratch, self.player, site).payments(price, self.hand):
                self.state[NOTES].append((site, True, ()))


def note_skipped_question(
    machine: Machine, state: State, question: int, player: int, arguments: Sequence[Any]
) -> None:
    """Have a traced game note which requirements left a question with no legal answer."""
    # The shallow copy shares its notes with the real position.
    between_offers = state[:]
    between_offers[OFFER] = None
    referee = Referee(machine, between_offers, question, player, arguments)
    referee.judge_completions([None] * len(referee.rule.choices), common=False)


def _shared(broken: Verdict, other: Verdict) -> Verdict:
    return {id: violation for id, violation in broken.items() if id in other}


def _sees_members(test: Expr, picked: Variable) -> bool:
    if test.is_a(operations.SIZE) and test.operands() == (picked,):
        return False
    return test == picked or any(_sees_members(operand, picked) for operand in test.operands())
