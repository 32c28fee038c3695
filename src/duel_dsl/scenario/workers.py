"""Runs cases in other processes, and gives their outcomes in the order of the cases."""

from __future__ import annotations

import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from duel_dsl.errors import DuelError
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.runner import Options, run_case

STEPS_IN_A_BATCH = 500
BATCHES_AHEAD = 3


def run_in_workers(cases: Iterable[Case], options: Options, jobs: int) -> Generator[Outcome, None, None]:
    others = set(multiprocessing.active_children())
    # Workers start afresh, as they must on Windows and macOS, so that they behave alike everywhere.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _leave_interrupts_to_parent)
    waiting: deque[Future[list[Outcome]]] = deque()
    try:
        for batch in _batches(cases, options.seeds):
            waiting.append(_submit(pool, batch, options))
            if len(waiting) >= jobs * BATCHES_AHEAD:
                yield from waiting[0].result()
                waiting.popleft()
        while waiting:
            yield from waiting[0].result()
            waiting.popleft()
    except BrokenProcessPool:
        raise DuelError("A worker process was ended from outside, perhaps for want of memory.") from None
    finally:
        if waiting:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
        pool.shutdown()


def _submit(pool: ProcessPoolExecutor, batch: list[Case], options: Options) -> Future[list[Outcome]]:
    """This may start a worker, which must not hear Ctrl-C before it has had time to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        return pool.submit(_run_batch, batch, options)
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(_run_batch, batch, options)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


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


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
