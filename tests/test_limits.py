import pytest

from duel_dsl.limits import processes_for


@pytest.mark.parametrize(
    ("jobs", "processors", "expected"), [(3, 8, 3), (0, 8, 8), (0, None, 1), (0, 128, 61)]
)
def test_no_jobs_means_one_for_each_processor_within_the_limit(
    monkeypatch, jobs, processors, expected
):
    monkeypatch.setattr("os.cpu_count", lambda: processors)
    assert processes_for(jobs) == expected
