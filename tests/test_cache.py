import pickle
import pwd
from concurrent.futures import ThreadPoolExecutor

import pytest

from duel_dsl import cache
from duel_dsl.cache import cached


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "duel-dsl"


def test_an_entry_serves_the_same_content_under_the_same_build(folder, monkeypatch):
    assert cached("test", b"a", lambda: 1) == 1
    assert cached("test", b"a", lambda: 2) == 1
    assert cached("test", b"b", lambda: 3) == 3
    monkeypatch.setattr(cache, "_program_stamp", lambda: b"a later version")
    assert cached("test", b"a", lambda: 4) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda old: b"",
        lambda old: old[:-3],
        lambda old: old.replace(b"right", b"wrong"),
        lambda old: pickle.dumps("wrong"),
    ],
)
def test_a_damaged_entry_is_built_again(folder, damage):
    cached("test", b"a", lambda: "right")
    [entry] = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached("test", b"a", lambda: "built again") == "built again"
    assert cached("test", b"a", lambda: "a third time") == "built again"


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file, where the folder should be")
    assert [cached("test", b"a", lambda value=value: value) for value in (1, 2)] == [1, 2]


def test_the_cache_never_lies_in_the_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", "home")
    monkeypatch.setenv("XDG_CACHE_HOME", "cache")
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert cached("test", b"a", lambda: 1) == 1
    assert list(tmp_path.iterdir()) == []


def test_a_user_with_no_home_folder_goes_without_a_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert [cached("test", b"a", lambda value=value: value) for value in (1, 2)] == [1, 2]
    assert list(tmp_path.iterdir()) == []


def test_parallel_writers_leave_one_whole_entry(folder):
    value = list(range(50_000))
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda _: cached("test", b"a", lambda: value) == value, range(32)))
    assert len(list(folder.iterdir())) == 1


def test_old_entries_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_ENTRIES", 4)
    for number in range(20):
        cached("test", bytes([number]), lambda: 0)
    assert 0 < len(list(folder.iterdir())) <= 4
