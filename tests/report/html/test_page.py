"""The page as a file: what needs no browser to see."""

import re

import pytest
from support.games import shipped_rules

from duel_dsl.errors import DuelError
from duel_dsl.report.html.looks import looks_of
from duel_dsl.translations import Choice, speaking

SUITE = """
scenario: Holds
  given board has red at a1
  when take line a1
  then player has 1 red

scenario: Does not hold
  then bag has 9 red

scenario: Is misspelt
  then bag has 4 rde
"""


def test_workers_make_the_same_page(report):
    alone, shared = (
        re.sub(r"checked in \S+", "", report(SUITE, jobs=jobs).read_text("utf-8"))
        for jobs in (1, 2)
    )
    assert "player takes line a1" in alone
    assert shared == alone


def test_a_page_that_cannot_be_finished_leaves_the_old_one(report, project, monkeypatch):
    old = project.write("report.html", "the old page")

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(old), "replace", full_disk)
    with pytest.raises(DuelError, match=r"Cannot write report\.html: No space left"):
        report(SUITE)
    assert old.read_text() == "the old page"
    assert sorted(path.name for path in project.folder.iterdir()) == ["report.html", "scenarios"]


def test_files_that_cannot_be_run_still_make_a_page(report, project):
    project.write("scenarios/binary.duel", b"ab\0\0\1")
    project.pack("broken", "tokens: {amber: {cuont: 1}}")
    text = report("rules: broken\n" + SUITE, paths=["scenarios", "missing.duel"]).read_text("utf-8")
    assert "5 of 5 scenarios did not pass" in text
    for expected in ("This file is not plain text", "There is no such file", "rules/broken.yaml:4"):
        assert expected in text


def test_a_forgotten_file_name_does_not_overwrite_the_scenarios(report, project):
    with pytest.raises(DuelError, match=r"book\.duel"):
        report(SUITE, html="scenarios/book.duel")
    assert (project.folder / "scenarios/book.duel").read_text() == SUITE.lstrip()


def test_a_known_fault_is_not_passed_off_as_a_ruling(report):
    text = report("@fails\nscenario: One day\n  then bag has 9 red\n").read_text("utf-8")
    assert '<span class="status">known fault</span>' in text
    assert "<mark>9 red</mark>" in text


def test_the_page_may_be_asked_for_in_pyproject(report, project):
    project.write("pyproject.toml", '[tool.duel-dsl]\nhtml = "out/book.html"\n')
    report(SUITE, html=None)
    assert "2 of 3 scenarios did not pass" in (project.folder / "out/book.html").read_text("utf-8")


def test_a_step_costs_bytes_and_not_a_position(report):
    def size(steps):
        return (
            report("scenario: Long\n  given new game\n" + "  then game goes on\n" * steps)
            .stat()
            .st_size
        )

    assert size(501) - size(1) < 500 * 10


def test_kinds_without_a_tint_or_letter_still_differ():
    red = shipped_rules("base").kinds["red"]
    bare = [red._replace(id=id, tint="", letter="") for id in ("r", "rose", "roe", "ro", "sand")]
    looks = looks_of([*bare, red]).values()
    assert [look.letter for look in looks] == ["R2", "Ro", "Re", "R3", "S", "R"]
    assert len({look.tint for look in looks}) == len({look.shape for look in looks}) == 6


def test_letters_are_dark_on_a_light_token_and_light_on_a_dark_one():
    looks = looks_of(shipped_rules("base").tokens)
    assert (looks["white"].ink, looks["gold"].ink) == ("#000000", "#000000")
    assert (looks["black"].ink, looks["blue"].ink) == ("#ffffff", "#ffffff")


def test_the_page_speaks_french(report):
    with speaking(Choice("fr", is_asked_for=True)):
        text = report(SUITE).read_text("utf-8")
    assert '<html lang="fr">' in text
    assert "Scénarios à revoir : 2 sur 3" in text and "étape {part} sur {whole}" in text
