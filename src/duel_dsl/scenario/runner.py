"""Runs cases, each from its rules to its outcome."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice, takewhile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple, cast

from duel_dsl import parallel
from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import DuelError, PackError, ScenarioError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.document import KNOWN_FAULT_TAG, SKIP_TAG
from duel_dsl.language.facts import Play
from duel_dsl.language.reader import check_words, seated
from duel_dsl.language.steps import items_of
from duel_dsl.packs.lookup import PackName, UnknownPack
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.selection import find_targets
from duel_dsl.scenario.collect.suite import cases_in_text, collect, nothing_found
from duel_dsl.scenario.discourse import Discourse, Untrue
from duel_dsl.scenario.execution import Execution, start
from duel_dsl.scenario.given.arrange import arrange
from duel_dsl.scenario.outcomes import Outcome, Status
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.script_reader import read_script
from duel_dsl.scenario.session import Session
from duel_dsl.workspace import DEFAULT_PACK, Workspace

STEPS_IN_A_BATCH = 500


class Options(NamedTuple):
    extra_packs: tuple[PackName, ...] = ()
    """Added to those that each scenario names."""
    seeds: int = 1
    """Run under this many seeds, from 0, each scenario that gives none of its own."""
    record: bool = False
    """Keep a `Recording` of every step."""
    explain: bool = True
    """Tell the moves that led to a failure, which costs a second, traced run."""
    strict: bool = False
    """Fail a scenario that has a warning."""


DEFAULTS = Options()


class Runner:
    """Runs cases by the packs of one workspace. No fault of a case or of its packs raises from `run`."""

    def __init__(self, workspace: Workspace | None = None, options: Options = DEFAULTS) -> None:
        self.workspace = workspace or Workspace()
        self.options = options
        self._packs: dict[tuple[str, str | None], tuple[PackName, ...]] = {}

    def run_paths(
        self, paths: Iterable[str | os.PathLike[str]], rules: Ruleset | None = None
    ) -> list[Outcome]:
        """Run files and folders. Finding no scenario in them is itself an outcome, an error."""
        paths = list(paths)
        cases = list(collect(find_targets(paths).targets)) or [
            nothing_found(", ".join(map(str, paths)))
        ]
        return [self.run(case, rules) for case in cases]

    def run_text(
        self, text: str, rules: Ruleset | None = None, *, file: str = "<text>"
    ) -> list[Outcome]:
        """Run the text of a file. Packs and positions are looked up from where `file` would be."""
        return [
            self.run(case, rules) for case in cases_in_text(text, file) or [nothing_found(file)]
        ]

    def run_all(self, cases: Iterable[Case], jobs: int = 1) -> Generator[Outcome, None, None]:
        """The outcomes, in the order of the cases. Closing the generator ends any workers."""
        if jobs == 1:
            yield from map(self.run, cases)
            return
        batches = _batches(cases, self.options.seeds)
        first = list(islice(batches, 2))
        if len(first) < 2:
            # Starting a worker takes longer than one batch does.
            yield from map(self.run, chain(*first))
            return
        with closing(
            parallel.in_processes(self._run_batch, chain(first, batches), jobs)
        ) as results:
            yield from chain.from_iterable(results)

    def _run_batch(self, cases: list[Case]) -> list[Outcome]:
        return [self.run(case) for case in cases]

    def run(self, case: Case, rules: Ruleset | None = None) -> Outcome:
        """Run a case under its own rules, or under those given."""
        started = perf_counter()
        if SKIP_TAG in case.tags and not case.errors:
            outcome = _outcome(case, "skipped")
        else:
            try:
                outcome = self._under_each_seed(case, self.script(case, rules))
            except ScenarioError as error:
                outcome = _outcome(case, "error", error.diagnostics)
        kept = case if self.options.record else None
        return outcome._replace(
            seconds=perf_counter() - started,
            share_of_file=case.share_of_file,
            namesakes=case.namesakes,
            case=kept,
            language=case.dialect.code,
        )

    def packs_of(self, case: Case) -> tuple[PackName, ...]:
        key = case.file, case.rules.text if case.rules else None
        if key not in self._packs:
            folder = Path(case.file).absolute().parent
            own = [
                PackName(name, folder)
                for name in (items_of(case.rules) if case.rules else [DEFAULT_PACK])
            ]
            added = [
                self.workspace.added_to(str(folder), pack) for pack in self.options.extra_packs
            ]
            self._packs[key] = (*own, *added) if own else ()
        return self._packs[key]

    def rules_of(self, case: Case) -> Ruleset:
        """Raises ScenarioError."""
        line, packs = case.rules or case.heading, self.packs_of(case)
        if not packs:
            raise line.error(Diagnostic("rules-without-pack"))
        try:
            rules = self.workspace.rules(packs)
            check_words(rules, case.dialect)
        except PackError as error:
            raise ScenarioError(
                *(fault.reached_from(line.line) for fault in error.diagnostics)
            ) from None
        except UnknownPack as error:
            if error.name in (name for name, _ in self.options.extra_packs):
                raise ScenarioError(
                    error.diagnostic.at(Location("--rules")).reached_from(line.line)
                ) from None
            start = line.text.find(error.name) if case.rules else -1
            raise line.error(
                error.diagnostic, (start, start + len(error.name)) if start >= 0 else None
            ) from None
        except DuelError as error:
            raise line.error(error.diagnostic) from None
        return seated(rules, case.players)

    def script(self, case: Case, rules: Ruleset | None = None) -> Script:
        """The case's steps with their meanings. Raises ScenarioError with all that is wrong in it."""
        errors = list(case.errors)
        if case.givens or case.steps or case.prose:
            try:
                script = read_script(case, rules or self.rules_of(case))
                errors += [*script.errors, *_misspelt_rules_line(case, self.workspace)]
                if not errors:
                    return script
                if script.givens and min(each.line for each in errors) > max(
                    each.step.line for each in script.givens
                ):
                    # An impossible position would be the first fault.
                    start(case, script, 0, traced=False)
            except ScenarioError as error:
                errors += error.diagnostics
        # One fault often trips several checks on its line, and the one nearest the words says it best.
        by_line = {_line_of(each): each for each in errors}
        raise ScenarioError(*by_line.values())

    def session_at(self, case: Case, line: int, rules: Ruleset | None = None) -> Session:
        """A traced session that has gone through a case's steps up to that line, true or not."""
        script = self.script(case, rules)
        session = Session(
            arrange(script, traced=True),
            script.reader,
            discourse=(script.discourse or Discourse()).copy(),
        )
        for step, written in takewhile(lambda each: each[0].line <= line, script.steps):
            try:
                if step.role == "when":
                    for reading in session.read_plays(written, step.text):
                        for play in reading.meanings:
                            session.play(cast(Play, play))
                else:
                    with suppress(Untrue):
                        session.read_facts(written, step.text)
            except DuelError as error:
                raise step.error(error.diagnostic) from None
        return session

    def _under_each_seed(self, case: Case, script: Script) -> Outcome:
        first = self._run_once(case, script, 0)
        if (
            self.options.seeds == 1
            or first.went_wrong
            or any(isinstance(each.fact, facts.Seed) for each in script.givens)
        ):
            return first
        for seed in range(1, self.options.seeds):
            if (outcome := self._run_once(case, script, seed)).went_wrong:
                return outcome._replace(seed=seed)
        return first

    def _run_once(self, case: Case, script: Script, seed: int) -> Outcome:
        options = self.options
        run = Execution(case, script, seed, self.packs_of(case) if options.record else None)
        outcome = Outcome(
            case.file,
            case.line,
            case.title,
            run.status,
            tuple(run.problems),
            case.tags,
            case.row,
            run.warnings,
            recording=run.recording,
        )
        if KNOWN_FAULT_TAG in case.tags and run.status != "error":
            return _as_a_known_fault(outcome)
        if options.strict and run.status == "passed" and run.warnings:
            return outcome._replace(status="failed", problems=run.warnings)
        if outcome.went_wrong and options.explain and run.session.played:
            traced = run if run.recording else Execution(case, script, seed, ())
            return outcome._replace(history=traced.history())
        return outcome


def _outcome(case: Case, status: Status, problems: tuple[Diagnostic, ...] = ()) -> Outcome:
    return Outcome(case.file, case.line, case.title, status, problems, case.tags, case.row)


def _line_of(error: Diagnostic) -> object:
    """Its line of a scenario. A fault of a pack has none, and stands for itself."""
    return (error.location.file, error.location.line) if error.range.source else error


def _as_a_known_fault(outcome: Outcome) -> Outcome:
    if outcome.status == "failed":
        return outcome._replace(status="passed", warnings=())
    passes = Diagnostic("known-fault-passes", tag=KNOWN_FAULT_TAG)
    failure = passes.at(Location(outcome.file, outcome.start)).replace(severity="failure")
    return outcome._replace(status="failed", problems=(failure,))


def _misspelt_rules_line(case: Case, workspace: Workspace) -> Iterator[Diagnostic]:
    """`Rule:` gives a title to some scenarios. With a pack for its title, it was meant for `rules:`."""
    heading = case.group_heading
    if heading and (names := items_of(heading)):
        folder = Path(case.file).absolute().parent
        if workspace.has_pack(names[0], folder):
            yield heading.locate(Diagnostic("rule-for-rules"))


def _batches(cases: Iterable[Case], seeds: int) -> Iterator[list[Case]]:
    batch: list[Case] = []
    steps = 0
    for case in cases:
        batch.append(case)
        steps += (len(case.steps) + 1) * seeds
        if steps >= STEPS_IN_A_BATCH:
            yield batch
            batch, steps = [], 0
    if batch:
        yield batch
