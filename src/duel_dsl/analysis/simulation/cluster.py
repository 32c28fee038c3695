"""The same batches, on a Dask cluster. Dask runs again whatever a lost worker had."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable
from typing import Any

from duel_dsl.analysis.simulation.games import Work, do_work
from duel_dsl.analysis.simulation.tally import Tally
from duel_dsl.errors import DuelError

SECONDS_TO_CONNECT = 10
SECONDS_FOR_A_WORKER = 30
BATCHES_AHEAD = 500


def on_cluster(address: str, batches: Iterable[Work]) -> Generator[Tally, None, None]:
    with _connect(address) as client:
        waiting: deque[Any] = deque()
        for batch in batches:
            waiting.append(client.submit(do_work, batch, pure=False))
            if len(waiting) >= BATCHES_AHEAD:
                yield _result(waiting.popleft())
        while waiting:
            yield _result(waiting.popleft())


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise DuelError(
            "--scheduler needs Dask. In your clone of duel-dsl, run: pip install '.[cluster]'"
        ) from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise DuelError(f"No Dask scheduler answers at '{address}': {error}") from None
    try:
        client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
    except TimeoutError:
        client.close()
        raise DuelError(
            f"The scheduler at '{address}' has no worker. Start one with: dask worker {address}"
        ) from None
    return client


def _result(future: Any) -> Tally:
    try:
        tally: Tally = future.result()
    except DuelError:
        raise
    # A cluster has many ways to fail, and Dask passes on whatever a worker raised.
    except Exception as error:
        raise DuelError(
            f"The cluster could not play a batch. Is duel-dsl installed on every worker? {error!r}"
        ) from error
    return tally
