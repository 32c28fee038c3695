"""Work shared among processes, with its results in order.

The standard library's pools send all results down one pipe, which a helper thread reads. A worker
that is ended in the middle of a result leaves that thread waiting for ever. Here each worker has a
pipe of its own, and the parent has no thread and no lock, so workers can be killed at any moment.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from duel_dsl import translations
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.late_imports import defer_slow_modules

T = TypeVar("T")
R = TypeVar("R")

BATCHES_IN_HAND = 2
"""For each worker, so that it has the next one to go on with."""
BATCHES_AHEAD = 4
"""For each worker, how far the work may run ahead of the result that is waited for."""


def in_processes(
    work: Callable[[T], R], batches: Iterable[T], jobs: int
) -> Generator[R, None, None]:
    """What `work` gives for each batch, in their order. Closing this early ends the workers.

    What `work` raises is raised here, in its turn. Raises DuelError if a worker dies.
    """
    batches = iter(batches)
    first = list(islice(batches, jobs))
    pool: _Pool[T, R] = _Pool(chain(first, batches))
    try:
        pool.start(work, len(first))
        yield from pool.results()
    finally:
        pool.stop()


class _Reply(NamedTuple):
    result: Any = None
    error: BaseException | None = None


class _Worker:
    """The parent's end of one process."""

    def __init__(self) -> None:
        # Workers start afresh, as they must on Windows and macOS, to behave alike everywhere.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.in_hand: deque[int] = deque()
        """The numbers of the batches that it has yet to answer."""
        with far_end:
            self.process.start()

    def send(self, value: object) -> None:
        content = pickle.dumps(value)
        with _noticing_death():
            self.pipe.send_bytes(content)

    def receive(self) -> _Reply:
        with _noticing_death():
            content = self.pipe.recv_bytes()
        reply: _Reply = pickle.loads(content)
        return reply


class _Pool(Generic[T, R]):
    def __init__(self, batches: Iterator[T]) -> None:
        self._batches = batches
        self._workers: list[_Worker] = []
        self._replies: dict[int, _Reply] = {}
        self._sent = self._told = 0

    def start(self, work: Callable[[T], R], size: int) -> None:
        with _ctrl_c_held_back():
            for _ in range(size):
                self._workers.append(_Worker())
        for worker in self._workers:
            worker.send(translations.current_choice())
            worker.send(work)

    def results(self) -> Iterator[R]:
        self._hand_out()
        while self._told < self._sent:
            self._take_replies(timeout=0 if self._told in self._replies else None)
            reply = self._replies.pop(self._told, None)
            self._told += reply is not None
            self._hand_out()
            if reply and reply.error:
                raise reply.error
            if reply:
                yield reply.result

    def stop(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        for worker in self._workers:
            worker.process.join()
            worker.pipe.close()

    def _hand_out(self) -> None:
        while self._sent - self._told < BATCHES_AHEAD * len(self._workers):
            worker = min(self._workers, key=lambda worker: len(worker.in_hand))
            has_room = len(worker.in_hand) < BATCHES_IN_HAND
            if not has_room or not (batch := list(islice(self._batches, 1))):
                return
            worker.send(batch[0])
            worker.in_hand.append(self._sent)
            self._sent += 1

    def _take_replies(self, timeout: float | None) -> None:
        ready = wait([worker.pipe for worker in self._workers], timeout)
        for worker in self._workers:
            if worker.pipe in ready:
                reply = worker.receive()
                self._replies[worker.in_hand.popleft()] = reply


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise DuelError(Diagnostic("worker-died")) from None


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker inherits this, and so cannot hear Ctrl-C before it has had time to ignore it."""
    if sys.platform == "win32":
        yield
        return
    # The first worker would start this helper, and starting it lets Ctrl-C through again.
    resource_tracker.ensure_running()
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _serve(pipe: Connection) -> None:
    """The life of a worker. It is sent the language and the work once, and then batch after batch."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    defer_slow_modules()
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, inbox), daemon=True).start()
    translations.adopt(pickle.loads(inbox.get()))
    packed_work, work = inbox.get(), None
    while True:
        batch = inbox.get()
        try:
            work = work or pickle.loads(packed_work)
            reply = pickle.dumps(_Reply(work(pickle.loads(batch))))
        except Exception as error:
            reply = _packed(error)
        with suppress(OSError):
            pipe.send_bytes(reply)


def _listen(pipe: Connection, inbox: SimpleQueue[bytes]) -> None:
    """Keep the pipe drained, so that the parent never waits to send, and end when the parent does."""
    with suppress(EOFError, OSError):
        while True:
            inbox.put(pipe.recv_bytes())
    os._exit(1)


def _packed(error: Exception) -> bytes:
    story = "".join(traceback.format_exception(error))
    error.add_note(story)
    try:
        packed = pickle.dumps(_Reply(error=error))
        pickle.loads(packed)
    except Exception:
        # A user's own exception may not survive the trip.
        return pickle.dumps(_Reply(error=RuntimeError(story)))
    return packed
