"""Sharing tasks out: here, among processes, or on a cluster."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Callable, Generator, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from duel_dsl import parallel
from duel_dsl.analysis.simulation import cluster
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import compile_ahead
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.version import __version__

T = TypeVar("T")


class Workers(NamedTuple):
    """Where tasks run."""

    jobs: int = 1
    scheduler: str | None = None

    def run(
        self, rules: Ruleset, tasks: Iterable[Callable[[Ruleset], T]]
    ) -> Generator[T, None, None]:
        """What each task gives for these rules, in their order."""
        # This leaves the compiled rules in the cache, for the workers.
        compile_ahead(rules)
        if self.scheduler is None and self.jobs == 1:
            return (task(rules) for task in tasks)
        packed = zlib.compress(pickle.dumps(rules))
        work = (Work(__version__, packed, task) for task in tasks)
        if self.scheduler is None:
            return parallel.in_processes(do_work, work, self.jobs)
        return cluster.on_cluster(self.scheduler, do_work, work)


class Work(NamedTuple):
    """All that a worker needs: it reads no pack of its own."""

    version: str
    packed_rules: bytes
    task: Callable[[Ruleset], Any]


def do_work(work: Work) -> Any:
    if work.version != __version__:
        raise DuelError(
            Diagnostic("worker-version-differs", found=__version__, needed=work.version)
        )
    return work.task(_unpacked(work.packed_rules))


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Ruleset:
    """A worker is sent the same rules with every task, and should compile them only once."""
    rules: Ruleset = pickle.loads(zlib.decompress(packed))
    return rules
