import pytest

from duel_dsl.limits import processes_for


@pytest.mark.parametrize(("jobs", "usable", "expected"), [(3, 8, 3), (0, 8, 8), (0, 128, 61)])
def test_no_jobs_means_one_for_each_usable_processor_within_the_limit(
    monkeypatch, jobs, usable, expected
):
    monkeypatch.setattr("os.cpu_count", lambda: 256)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(usable)), raising=False)
    assert processes_for(jobs) == expected


@pytest.mark.parametrize(("processors", "expected"), [(8, 8), (None, 1)])
def test_a_system_with_no_affinity_uses_all_its_processors(monkeypatch, processors, expected):
    monkeypatch.delattr("os.sched_getaffinity", raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: processors)
    assert processes_for(0) == expected
