"""Runs cases in other processes, and gives their outcomes in the order of the cases."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

from duel_dsl.parallel import in_processes
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.runner import Options, run_case

STEPS_IN_A_BATCH = 500


def run_in_workers(
    cases: Iterable[Case], options: Options, jobs: int
) -> Generator[Outcome, None, None]:
    with closing(
        in_processes(partial(_run_batch, options=options), _batches(cases, options.seeds), jobs)
    ) as batches:
        for outcomes in batches:
            yield from outcomes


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


def _run_batch(cases: list[Case], options: Options) -> list[Outcome]:
    return [run_case(case, options) for case in cases]
