"""A whole run: the scenarios unmutated, then each mutant, then the score."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from duel_dsl.analysis.mutation.independence import are_independent
from duel_dsl.analysis.mutation.mutants import Mutant, mutants_of
from duel_dsl.analysis.mutation.reach import Footprint, Reach, footprint
from duel_dsl.analysis.mutation.trials import Bench, Trial, Verdict, verdicts
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.layers.merge import Layered
from duel_dsl.packs.lookup import PackName
from duel_dsl.parallel import in_processes
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.runner import Runner

BATCH_SIZE = 16


class NotPassing(DuelError):
    """Scenarios that go wrong with no mutant would seem to catch them all."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        super().__init__(Diagnostic("not-passing"))
        self.outcomes = outcomes


class Subject(NamedTuple):
    """A set of packs that some of the scenarios play by."""

    names: tuple[PackName, ...]
    rules: Ruleset
    layered: Layered
    reach: Reach


class Score(NamedTuple):
    mutants: int
    caught: int

    @property
    def percent(self) -> float:
        return 100 * self.caught / self.mutants if self.mutants else 100.0


class Survivor(NamedTuple):
    mutant: Mutant
    scenarios: int
    """How many reach it."""
    subjects: tuple[Subject, ...]


class Findings(NamedTuple):
    rules: Score
    cards: Score
    survivors: list[Survivor]
    not_loading: int


class Campaign:
    def __init__(self, cases: Iterable[Case], runner: Runner) -> None:
        """Runs the scenarios as they are. Raises NotPassing."""
        self._cases = list(cases)
        self._workspace = runner.workspace
        recorder = Runner(runner.workspace, runner.options._replace(record=True))
        self._subjects = _subjects(self._cases, recorder)
        self._homes: dict[Mutant, list[int]] = {}
        for number, subject in enumerate(self._subjects):
            for mutant in mutants_of(subject.layered.root):
                if not _changes_nothing(mutant, subject.rules):
                    self._homes.setdefault(mutant, []).append(number)

    def mutants(self, packs: Sequence[PackName] = (), ids: Sequence[str] = ()) -> list[Mutant]:
        """All of them, or those in one of these packs and in an entry with one of these ids or dotted paths."""
        chosen = sorted(self._homes, key=lambda mutant: mutant.location)
        if packs:
            files = {file for name in packs for file in self._files_of(name)}
            chosen = [mutant for mutant in chosen if mutant.location.file in files]
        for id in ids:
            if not any(_is_in(mutant, id) for mutant in chosen):
                known = {key for mutant in chosen for key in mutant.path}
                raise DuelError(Diagnostic("nothing-called-so", name=id).suggesting(id, known))
        return [mutant for mutant in chosen if not ids or any(_is_in(mutant, id) for id in ids)]

    def run(
        self, mutants: Sequence[Mutant], jobs: int = 1, told: Callable[[int], None] = lambda _: None
    ) -> Findings:
        """`told` hears how many are done."""
        trials = list(map(self._trial, mutants))
        found: list[Verdict] = []
        with closing(self._verdicts(trials, jobs)) as batches:
            for batch in batches:
                found += batch
                told(len(found))
        judged = list(zip(trials, found, strict=True))
        survivors = [self._survivor(trial) for trial, verdict in judged if verdict == "survived"]
        return Findings(
            _score(judged, "rules"),
            _score(judged, "cards"),
            survivors,
            found.count("does not load"),
        )

    def _files_of(self, name: PackName) -> list[str]:
        pack = self._workspace.layers([name]).packs[-1]
        if not any(
            pack.path == other.path for subject in self._subjects for other in subject.layered.packs
        ):
            raise DuelError(Diagnostic("pack-not-played", pack=Path(name.name).as_posix()))
        return [str(file.path) for file in pack.files]

    def _trial(self, mutant: Mutant) -> Trial:
        rounds = [
            (number, self._subjects[number].reach.cases_for(mutant))
            for number in self._homes[mutant]
        ]
        # The fewer the packs, the more the scenarios are about this one.
        return Trial(
            mutant,
            sorted(
                rounds, key=lambda each: (not each[1], len(self._subjects[each[0]].rules.packs))
            ),
        )

    def _verdicts(self, trials: list[Trial], jobs: int) -> Generator[list[Verdict], None, None]:
        bench = Bench(
            [(subject.layered.root, subject.rules) for subject in self._subjects], self._cases
        )
        if jobs == 1 or len(trials) <= 2 * BATCH_SIZE:
            return ([bench.verdict(trial)] for trial in trials)
        batches = [
            trials[start : start + BATCH_SIZE] for start in range(0, len(trials), BATCH_SIZE)
        ]
        return in_processes(partial(verdicts, pickle.dumps(bench)), batches, jobs)

    def _survivor(self, trial: Trial) -> Survivor:
        subjects = tuple(self._subjects[number] for number, _ in trial.rounds)
        return Survivor(trial.mutant, sum(len(cases) for _, cases in trial.rounds), subjects)


def _subjects(cases: Sequence[Case], runner: Runner) -> list[Subject]:
    by_rules: dict[Ruleset, tuple[tuple[PackName, ...], dict[int, Footprint]]] = {}
    wrong = []
    for number, case in enumerate(cases):
        outcome = runner.run(case)
        if outcome.went_wrong:
            wrong.append(outcome._replace(recording=None))
        elif recording := outcome.recording:
            rules = runner.workspace.rules(recording.packs)
            _, footprints = by_rules.setdefault(rules, (recording.packs, {}))
            # A known fault goes on failing or starts to pass, and neither vouches for a rule.
            if not outcome.is_known_fault:
                footprints[number] = footprint(case, rules, recording)
    if wrong:
        raise NotPassing(wrong)
    return [
        Subject(names, rules, runner.workspace.layers(names), Reach(rules, each))
        for rules, (names, each) in by_rules.items()
    ]


def _is_in(mutant: Mutant, id: str) -> bool:
    return f".{id.lower()}." in f".{'.'.join(mutant.path)}."


def _score(judged: list[tuple[Trial, Verdict]], group: str) -> Score:
    found = [verdict for trial, verdict in judged if trial.mutant.group == group]
    return Score(len(found) - found.count("does not load"), found.count("caught"))


def _changes_nothing(mutant: Mutant, rules: Ruleset) -> bool:
    if mutant.edit != "swap":
        return False
    return are_independent(rules, mutant.path, (*mutant.path[:-1], mutant.value))
