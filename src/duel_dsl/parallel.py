"""Work shared among processes, with its results in order."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from duel_dsl.errors import DuelError

T = TypeVar("T")
R = TypeVar("R")

BATCHES_AHEAD = 3


def in_processes(
    work: Callable[[T], R], batches: Iterable[T], jobs: int
) -> Generator[R, None, None]:
    """What `work` gives for each batch, in their order. Closing this early ends the workers."""
    others = set(multiprocessing.active_children())
    # Workers start afresh, as they must on Windows and macOS, so that they behave alike everywhere.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    waiting: deque[Future[R]] = deque()
    try:
        for batch in batches:
            waiting.append(_submit(pool, work, batch))
            if len(waiting) >= jobs * BATCHES_AHEAD:
                yield waiting[0].result()
                waiting.popleft()
        while waiting:
            yield waiting[0].result()
            waiting.popleft()
    except BrokenProcessPool:
        raise DuelError(
            "A worker process was ended from outside, perhaps for want of memory."
        ) from None
    finally:
        if waiting:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
        pool.shutdown()


def _submit(pool: ProcessPoolExecutor, work: Callable[[T], R], batch: T) -> Future[R]:
    """This may start a worker, which must not hear Ctrl-C before it has had time to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        return pool.submit(work, batch)
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(work, batch)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
