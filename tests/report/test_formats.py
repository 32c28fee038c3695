"""The reports for programs: JSON, JUnit and GitHub's annotations."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support.commands import run
from support.scenarios import NASTY_TITLE

PASSES = "scenario: Fine\n  then game goes on\n"
FAILS = "scenario: False\n  then player wins\n"
WARNED = "scenario: Doubtful\n  then player cannot reserve from deck 1\n"
SKIPPED = "@skip\n" + FAILS


@pytest.fixture(autouse=True)
def outside_github(monkeypatch):
    for name in ("GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)


def junit(*options):
    run("check", "--junit", "reports/junit.xml", *options)
    return ElementTree.parse("reports/junit.xml").getroot()


def test_every_output_shows_a_warning_and_a_skipped_scenario(project):
    project.write("scenarios/a.duel", WARNED + SKIPPED)
    status, out, _ = run("check", "--html", "page.html")
    assert status == 0
    assert "warning [refused-for-lack]" in out
    assert "1 passed, 1 skipped, 1 warning in" in out

    page = (project.folder / "page.html").read_text("utf-8")
    assert "warning [refused-for-lack]" in page
    assert 'class="entry skipped"' in page
    assert "All 2 scenarios passed" not in page

    report = json.loads(run("check", "--format", "json").out)
    warned, skipped = report["scenarios"]
    assert report["summary"] == {"passed": 1, "failed": 0, "errors": 0, "skipped": 1}
    assert [(each["line"], each["code"]) for each in warned["warnings"]] == [
        (2, "refused-for-lack")
    ]
    assert (skipped["status"], skipped["warnings"]) == ("skipped", [])

    (suite,) = junit()
    assert (suite.get("skipped"), suite[1][0].tag) == ("1", "skipped")
    assert "refused-for-lack" in suite[0].findtext("system-out")

    annotation, summary = run("check", "--format", "github").out.splitlines()
    assert annotation.startswith("::warning file=scenarios/a.duel,line=2,")
    assert "1 skipped" in summary


def test_strict_fails_a_warned_scenario_in_every_output(project):
    project.write("scenarios/a.duel", WARNED)
    project.write("pyproject.toml", "[tool.duel-dsl]\nstrict = true")
    status, out, _ = run("check", "--format", "json")
    (entry,) = json.loads(out)["scenarios"]
    assert (status, entry["status"]) == (1, "failed")
    assert entry["problems"] == entry["warnings"] != []
    assert junit().get("failures") == "1"
    assert run("check", "--format", "github").out.count("::error") == 1
    assert run("explain", "scenarios/a.duel").status == 1
    assert run("check", "--no-strict").status == 0


def test_each_problem_has_a_code(project):
    project.write("scenarios/a.duel", "scenario: x\n  then player has 1 red\n  wehn pass")
    project.write("scenarios/b.duel", "rules: nowhere\n" + PASSES)
    entries = json.loads(run("check", "--format", "json").out)["scenarios"]
    assert [entry["problems"][0]["code"] for entry in entries] == [
        "unknown-keyword",
        "unknown-pack",
    ]


def test_junit_keeps_titles_as_text_and_cases_apart(project):
    nasty = FAILS.replace("False", NASTY_TITLE)
    project.write("scenarios/v1.2/b.duel", f"{nasty}{PASSES * 2}scenario: Typo\n then rde")
    root = junit()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert [(case.get("name"), [child.tag for child in case]) for case in root[0]] == [
        (r"<b>&[red]a::b, 100%\x1b[2J\x07 ]]>", ["failure"]),
        ("Fine", []),
        ("Fine (2)", []),
        ("Typo", ["error"]),
    ]
    assert {(case.get("classname"), case.get("file")) for case in root[0]} == {
        ("scenarios.v1_2.b", "scenarios/v1.2/b.duel")
    }
    assert os.listdir("reports") == ["junit.xml"]  # noqa: PTH208


def test_reports_can_go_nowhere_or_onto_the_end_of_a_log(project):
    project.write("scenarios/a.duel", PASSES)
    assert run("check", "--junit", os.devnull, "--html", os.devnull).status == 0
    log = project.write("log.txt", "Earlier\n")
    command = '"$0" -m duel_dsl check --junit /dev/stdout >> log.txt'
    subprocess.run(["sh", "-c", command, sys.executable], check=True)
    earlier, summary, report = log.read_text().split("\n", 2)
    assert (earlier, summary[:8]) == ("Earlier", "1 passed")
    assert ElementTree.fromstring(report).get("tests") == "1"


def test_annotations_cannot_be_broken_out_of(project):
    project.write("a,b.duel", f"scenario: {NASTY_TITLE}\n then player has 1 red")
    annotation, summary = run("check", "--format", "github", "a,b.duel").out.splitlines()
    properties, _, message = annotation.removeprefix("::error ").partition("::")
    assert properties.split(",") == [
        "file=a%2Cb.duel",
        "line=2",
        "col=18",
        r"title=<b>&[red]a%3A%3Ab%2C 100%25\x1b[2J\x07 ]]>",
    ]
    assert "%0A" in message
    assert summary.startswith("0 passed, 1 failed")


@pytest.mark.parametrize("has_git", [True, False])
def test_annotations_start_at_the_root_of_the_repository(project, monkeypatch, has_git):
    project.write("club/scenarios/a.duel", FAILS)
    if has_git:
        project.write(".git/HEAD", "")
    else:
        monkeypatch.setenv("GITHUB_WORKSPACE", str(project.folder))
    monkeypatch.chdir("club")
    assert run("check", "--format", "github").out.startswith("::error file=club/scenarios/a.duel,")


def test_failures_past_the_tenth_can_still_be_found_on_github(project, monkeypatch):
    project.write("scenarios/a.duel", FAILS * 12)
    page = project.write("summary.md", "")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(page))
    *annotations, notice, _ = run("check", "--format", "github").out.splitlines()
    assert len(annotations) == 12
    assert "::scenarios/a.duel:24: False%0A" in annotations[-1]
    assert notice.startswith("::notice::") and "2 more" in notice
    assert page.read_text().count("    scenarios/a.duel:") == 12


def test_a_repeated_title_has_one_name_in_every_shard(project):
    project.write("scenarios/a.duel", PASSES * 4)
    names = [[case.get("name") for case in junit("--shard", shard)[0]] for shard in ("1/2", "2/2")]
    assert names == [["Fine", "Fine (3)"], ["Fine (2)", "Fine (4)"]]
