"""Running tasks on a Dask cluster, which runs again whatever a lost worker had.

Dask waits for ever for a cluster to be mended, so every wait here has an end and a reason.
"""

from __future__ import annotations

import pickle
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from importlib import import_module
from time import monotonic
from typing import Any, TypeVar

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError

T = TypeVar("T")
R = TypeVar("R")

SECONDS_TO_CONNECT = 10
SECONDS_FOR_A_WORKER = 15
SECONDS_BETWEEN_LOOKS = 1
BATCHES_AHEAD = 500


def on_cluster(
    address: str, work: Callable[[T], R], batches: Iterable[T]
) -> Generator[R, None, None]:
    """What `work` gives for each batch, in their order."""
    cluster = _Cluster(address)
    try:
        cluster.connect()
        waiting: deque[Any] = deque()
        for batch in batches:
            waiting.append(cluster.submit(work, batch))
            if len(waiting) >= BATCHES_AHEAD:
                yield cluster.result(waiting.popleft())
        while waiting:
            yield cluster.result(waiting.popleft())
    except DuelError:
        raise
    # A cluster has many ways to fail, and Dask passes on whatever a worker raised.
    except Exception as error:
        raise DuelError(cluster.explain(error)) from error
    finally:
        cluster.close()


class _Call:
    """A call that is made by unpickling it.

    Sent as bytes, it is opened by nothing but the task itself. So the scheduler needs no duel-dsl,
    and a worker without it fails that task, where it would otherwise die and be started again.
    """

    def __init__(self, function: Callable[[Any], Any], argument: Any) -> None:
        self._call = function, (argument,)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class _Cluster:
    def __init__(self, address: str) -> None:
        # Dask is an optional extra, so it is imported only here.
        try:
            self._dask: Any = import_module("distributed")
            self._dumps = import_module("cloudpickle").dumps
        except ImportError:
            raise DuelError(Diagnostic("dask-not-installed")) from None
        self._address = address
        self._client: Any = None
        self._other_versions: list[str] = []

    @property
    def _own_version(self) -> str:
        return str(self._dask.__version__)

    def connect(self) -> None:
        try:
            with warnings.catch_warnings():
                # Other versions often work. If they do not, `explain` names them.
                warnings.simplefilter("ignore", self._dask.versions.VersionMismatchWarning)
                self._client = self._dask.Client(
                    self._address, timeout=SECONDS_TO_CONNECT, set_as_default=False
                )
        except (OSError, ValueError, RuntimeError) as error:
            silent = Diagnostic("scheduler-silent", address=self._address, reason=str(error))
            raise DuelError(silent) from None
        self._compare_versions()
        if self._other_versions:
            # Versions that do not agree may drop a task without a word.
            self.result(self.submit(abs, 0), until=monotonic() + SECONDS_FOR_A_WORKER)

    def _compare_versions(self) -> None:
        found = self._ask(self._client.scheduler.versions)["packages"]["distributed"]
        if found != self._own_version:
            self._other_versions = [found]

    def _ask(self, question: Callable[[], Any]) -> Any:
        return self._client.sync(question, callback_timeout=SECONDS_TO_CONNECT)

    def submit(self, work: Callable[[Any], Any], batch: Any) -> Any:
        return self._client.submit(pickle.loads, self._dumps(_Call(work, batch)), pure=False)

    def result(self, future: Any, until: float = float("inf")) -> Any:
        """Wait for as long as the cluster has a worker, and a little longer."""
        last_seen = monotonic()
        while not future.done():
            with suppress(TimeoutError):
                return future.result(timeout=SECONDS_BETWEEN_LOOKS)
            if self._ask(self._client.scheduler.ncores):
                last_seen = monotonic()
            elif monotonic() > min(until, last_seen + SECONDS_FOR_A_WORKER):
                raise DuelError(Diagnostic("scheduler-has-no-worker", address=self._address))
            if monotonic() > until:
                raise TimeoutError
        return future.result()

    def explain(self, error: Exception) -> Diagnostic:
        if isinstance(error, ModuleNotFoundError):
            name = (error.name or str(error)).partition(".")[0]
            return Diagnostic("worker-lacks-module", name=name.replace("duel_dsl", "duel-dsl"))
        here = self._own_version
        if self._other_versions:
            return Diagnostic("dask-version-differs", found=self._other_versions, needed=here)
        if self._client is None:
            # It answered, or the error would have been another, but the first words went wrong.
            return Diagnostic("scheduler-not-understood", address=self._address, needed=here)
        failed = Diagnostic("cluster-failed", address=self._address, reason=repr(error))
        return failed.advising(Message("cluster-needs-same-versions", needed=here))

    def close(self) -> None:
        if self._client:
            # The results are in, or an error is on its way. Neither should be lost to this.
            with suppress(Exception):
                self._client.close(timeout=SECONDS_BETWEEN_LOOKS)
