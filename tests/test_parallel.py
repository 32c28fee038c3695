import multiprocessing
import os
import time
from itertools import count

import pytest

from duel_dsl import limits
from duel_dsl.errors import DuelError
from duel_dsl.parallel import in_processes

LARGER_THAN_A_PIPE = 5_000_000


@pytest.fixture(autouse=True)
def no_worker_is_left():
    others = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= others


def test_results_keep_their_order_and_an_error_waits_for_its_turn():
    results = in_processes(int, [*map(str, range(30)), "thirty", "31"], 2)
    assert [next(results) for _ in range(30)] == list(range(30))
    with pytest.raises(ValueError, match="thirty"):
        next(results)


def test_no_work_gives_no_result():
    assert list(in_processes(int, [], 2)) == []


def test_workers_can_be_stopped_in_the_middle_of_a_result():
    results = in_processes(bytes, (b"x" * LARGER_THAN_A_PIPE for _ in count()), 2)
    assert len(next(results)) == LARGER_THAN_A_PIPE
    time.sleep(0.1)
    results.close()


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(DuelError, match="worker process was ended"):
        list(in_processes(os._exit, [0, 0, 0], 2))


def test_one_job_a_processor_counts_only_those_that_may_be_used(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 48)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {4, 7, 9}, raising=False)
    assert limits.processes_for(0) == 3
