"""Tries mutants against scenarios. This is the part that runs in each process."""

from __future__ import annotations

import gc
import pickle
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from duel_dsl.analysis.mutation.mutants import Mutant, mutated
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.tree import Node
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.runner import Options, Runner

Verdict = Literal["caught", "survived", "does not load"]
RECENT_CATCHERS = 8


class Trial(NamedTuple):
    mutant: Mutant
    rounds: list[tuple[int, list[int]]]
    """Each set of packs that has the mutant, with its cases that reach it, by their numbers on the bench."""


class Bench:
    def __init__(self, subjects: Sequence[tuple[Node, Ruleset]], cases: Sequence[Case]) -> None:
        self._subjects, self._cases = subjects, cases
        self._runner = Runner(options=Options(explain=False))
        self._catchers: list[int] = []

    def verdict(self, trial: Trial) -> Verdict:
        loads = False
        for subject, numbers in trial.rounds:
            rules = (
                mutated(*self._subjects[subject], trial.mutant) if numbers or not loads else None
            )
            loads |= rules is not None
            for number in self._likeliest_first(numbers) if rules else ():
                if self._runner.run(self._cases[number], rules).went_wrong:
                    others = (each for each in self._catchers if each != number)
                    self._catchers = [number, *others][:RECENT_CATCHERS]
                    return "caught"
        return "survived" if loads else "does not load"

    def _likeliest_first(self, numbers: list[int]) -> list[int]:
        """Mutants come in the order of the packs, so what caught the last few is a good guess."""
        return list(
            dict.fromkeys(
                [*numbers[:1], *(each for each in self._catchers if each in numbers), *numbers]
            )
        )


def verdicts(bench: bytes, trials: list[Trial]) -> list[Verdict]:
    """For a worker, which is sent the bench with every batch but unpacks it once."""
    return list(map(_unpacked(bench).verdict, trials))


@lru_cache(maxsize=1)
def _unpacked(bench: bytes) -> Bench:
    unpacked: Bench = pickle.loads(bench)
    # It lives to the end, and looking it over at each collection would be wasted.
    gc.freeze()
    gc.set_threshold(100_000)
    return unpacked
