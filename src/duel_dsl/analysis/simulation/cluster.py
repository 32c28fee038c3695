"""Playing batches of games on a Dask cluster, which plays again whatever a lost worker had."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable
from typing import Any

from duel_dsl.analysis.simulation.games import Work, do_work
from duel_dsl.analysis.simulation.tally import Tally
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError

SECONDS_TO_CONNECT = 10
SECONDS_FOR_A_WORKER = 30
BATCHES_AHEAD = 500


def on_cluster(address: str, batches: Iterable[Work]) -> Generator[Tally, None, None]:
    """The tally of each batch, in their order."""
    with _connect(address) as client:
        waiting: deque[Any] = deque()
        for batch in batches:
            waiting.append(client.submit(do_work, batch, pure=False))
            if len(waiting) >= BATCHES_AHEAD:
                yield _result(waiting.popleft())
        while waiting:
            yield _result(waiting.popleft())


def _connect(address: str) -> Any:
    # Dask is an optional extra, so it is imported only here.
    try:
        import distributed
    except ImportError:
        raise DuelError(Diagnostic("dask-not-installed")) from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise DuelError(
            Diagnostic("scheduler-silent", address=address, reason=str(error))
        ) from None
    try:
        client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
    except TimeoutError:
        client.close()
        raise DuelError(Diagnostic("scheduler-has-no-worker", address=address)) from None
    return client


def _result(future: Any) -> Tally:
    try:
        tally: Tally = future.result()
    except DuelError:
        raise
    # A cluster has many ways to fail, and Dask passes on whatever a worker raised.
    except Exception as error:
        raise DuelError(Diagnostic("cluster-batch-failed", reason=repr(error))) from error
    return tally
