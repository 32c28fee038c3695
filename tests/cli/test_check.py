"""duel-dsl check: choosing, running and reporting."""

import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pexpect
import pytest
import yaml
from support.projects import REPOSITORY

from duel_dsl.cli import main
from duel_dsl.version import __version__

SUITE = """
@ruling @slow
scenario: Pearls
  then bag has 2 pearls

@ruling
scenario: Rubies
  then bag has <n> red
  examples:
    | n |
    | 4 |
    | 5 |

scenario: Eleven tokens
  given player has 4 red, 4 blue, 2 green
  and board has white at a1
  when take line a1
  then player must discard
"""
PASSES = "scenario: Fine\n  then game goes on\n"
COMMAND = [sys.executable, "-m", "duel_dsl", "check"]


@pytest.fixture
def duel(project, capsys):
    """Runs the command in this process, in a project that has SUITE."""
    project.write("scenarios/a.duel", SUITE)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        return (ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def ran(duel):
    def run(*arguments):
        entries = json.loads(duel("check", "--format", "json", *arguments)[1])["scenarios"]
        return [f"{entry['title']} {entry['status']}".strip() for entry in entries]

    return run


EVERYTHING = ["Pearls passed", "Rubies passed", "Rubies failed", "Eleven tokens passed"]


def test_version(duel):
    assert duel("--version") == (0, f"duel-dsl {__version__}\n", "")


def test_json_has_an_entry_for_each_row_and_the_worst_outcome_sets_the_status(duel, project):
    status, out, _ = duel("check", "--format", "json")
    report = json.loads(out)
    assert (status, report["summary"]) == (1, {"passed": 3, "failed": 1, "errors": 0})
    assert [
        (entry["file"], entry["line"], entry["message"]) for entry in report["scenarios"][1:3]
    ] == [("scenarios/a.duel", 6, ""), ("scenarios/a.duel", 7, "expected 5 red, found 4")]
    project.write("scenarios/b.duel", "nonsense")
    assert duel("check")[0] == 2
    assert duel("check", "scenarios/a.duel:2")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["scenarios", "scenarios/a.duel", "./scenarios/a.duel:2"], EVERYTHING),
        (["scenarios/a.duel:3"], ["Pearls passed"]),
        (["scenarios/a.duel:6"], ["Rubies passed", "Rubies failed"]),
        (["scenarios/a.duel:11", "scenarios/a.duel:2"], ["Pearls passed", "Rubies failed"]),
        (["scenarios/a.duel:3:14"], ["Pearls passed", "Eleven tokens passed"]),
        (["scenarios/*.duel"], EVERYTHING),
        (["**/?.duel"], EVERYTHING),
        (["-k", "ELEVEN"], ["Eleven tokens passed"]),
        (["--tag", "@slow"], ["Pearls passed"]),
        (["--tag", "not ruling or slow"], ["Pearls passed", "Eleven tokens passed"]),
        (["--tag", "not (ruling or slow)"], ["Eleven tokens passed"]),
        (["--tag", "ruling", "--tag", "not slow"], ["Rubies passed", "Rubies failed"]),
        (["--shard", "1/2"], EVERYTHING[0::2]),
        (["--shard", "2/2"], EVERYTHING[1::2]),
        (["--fail-fast"], EVERYTHING[:3]),
        (["--fail-fast", "--jobs", "2"], EVERYTHING[:3]),
        (["-k", "eleven", "--rules", "house/rainbow,house/handicap"], ["Eleven tokens passed"]),
    ],
)
def test_choosing(ran, arguments, expected):
    assert ran(*arguments) == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-k", "emerald"], "No scenario matches -k 'emerald'"),
        (["--tag", "rulng"], "No scenario matches --tag 'rulng'"),
        (["--shard", "5/5"], "No scenario matches --shard '5/5'"),
        (["scenarios/a.duel:2", "scenarios/a.duel:99"], "no scenario on this line"),
        (["scenarios", "scenaros"], "Did you mean 'scenarios'?"),
        (["scenarios/*.dual"], "no such"),
        (["--tag", "ruling and"], "not a tag expression"),
        (["--shard", "0/2"], "--shard takes K/N"),
        (["--seeds", "0"], "at least 1 seed"),
        (["--jobs", "999"], "limit on jobs"),
        (["--format", "xml"], "one of text, json, github"),
        (["--rules", "house/short-gam"], "Did you mean 'house/short-game'?"),
        (["--junit", "scenarios"], "Cannot write"),
    ],
)
def test_asking_for_what_is_not_there_is_an_error(duel, arguments, cause):
    status, out, err = duel("check", *arguments)
    assert status == 2
    assert (out + err).count(cause) == 1


def test_a_folder_with_only_look_alikes_is_an_error_with_a_warning_for_each(duel, project):
    for name in ("a.duel.txt", "b.feature", "notes.txt"):
        project.write(f"other/{name}", PASSES)
    status, out, err = duel("check", "--format", "json", "other")
    assert (status, json.loads(out)["summary"]["errors"]) == (2, 1)
    assert [line.split()[1] for line in err.splitlines()] == ["other/a.duel.txt", "other/b.feature"]


def test_a_house_rule_shows_which_expectations_it_changes(ran, project):
    project.pack("roomy", "change:\n  settings: {token-limit: 11}")
    assert ran("--rules", "roomy")[-1] == "Eleven tokens failed"


def test_results_and_their_order_do_not_depend_on_the_jobs(duel, project):
    for number in range(12):
        project.write(f"scenarios/more/{number}.duel", SUITE * 20)
    assert duel("check", "--format", "json", "--jobs", "2") == duel("check", "--format", "json")


def test_quiet_and_verbose(duel):
    assert duel("check", "-q")[1].splitlines()[:-1] == [
        "scenarios/a.duel:7: failed: expected 5 red, found 4 (Rubies | 5 |)"
    ]
    assert "passed scenarios/a.duel:2: Pearls\n" in duel("check", "-v")[1]
    assert "Pearls" not in duel("check")[1]


def test_one_fault_in_a_background_is_shown_once(duel, project):
    project.write("scenarios/a.duel", "background:\n  given player has 1 rde\n" + PASSES * 3)
    out = duel("check")[1]
    assert out.count("Unknown word") == 1
    assert "also stops 2 other scenarios" in out
    assert "3 errors" in out


def test_pyproject_sets_defaults_from_its_own_folder_and_the_command_line_wins(
    ran, project, monkeypatch
):
    project.write(
        "pyproject.toml", '[tool.duel-dsl]\npaths = ["scenarios"]\ntag = "ruling"\nfail-fast = true'
    )
    monkeypatch.chdir("scenarios")
    assert ran() == EVERYTHING[:3]
    assert ran("--tag", "", "--no-fail-fast") == EVERYTHING


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("[tool.duel-dsl]\njob = 2", "Did you mean 'jobs'?"),
        ('[tool.duel-dsl]\njobs = "2"', "a whole number"),
        ("[tool.duel-dsl]\njobs = ", "not valid TOML"),
        ("[tool.duel_dsl]\njobs = 2", "called [tool.duel-dsl]"),
    ],
)
def test_a_mistake_in_pyproject_is_named(duel, project, table, cause):
    project.write("pyproject.toml", table)
    status, _, err = duel("check")
    assert status == 2
    assert cause in err


def test_the_pre_commit_hook_runs_the_suite_even_when_files_are_only_deleted(duel):
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text("utf-8"))
    program, *arguments = hook["entry"].split()
    assert (program, duel(*arguments)[0]) == ("duel-dsl", 1)
    assert (hook["pass_filenames"], hook["always_run"]) == (False, True)


def on_a_terminal(*arguments, **environment):
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment = plain | {"TERM": "xterm"} | environment
    return pexpect.spawn(
        COMMAND[0], [*COMMAND[1:], *arguments], env=environment, encoding="utf-8", timeout=120
    )


def test_colour_only_on_a_terminal_that_wants_it(duel):
    assert "\x1b[31m" in on_a_terminal().read()
    assert "\x1b[31m" not in on_a_terminal(NO_COLOR="1").read()
    assert "\x1b" not in duel("check")[1]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_long_run_shows_progress_and_ctrl_c_reports_what_ran(project, jobs):
    project.write("scenarios/a.duel", "scenario: x\n given new game\n then game goes on\n" * 2000)
    terminal = on_a_terminal("--seeds", "300", "--jobs", jobs, "--junit", "junit.xml")
    terminal.expect(r"\d+ scenarios")
    terminal.sendintr()
    terminal.expect(r"Interrupted: [1-9][\d,]* passed")
    rest = terminal.read()
    terminal.close()
    assert (terminal.exitstatus, "Traceback" in rest) == (130, False)
    assert ElementTree.parse("junit.xml").getroot().get("errors") == "1"


def test_watching_runs_again_when_a_scenario_a_pack_or_a_position_is_saved(project):
    project.pack("mine")
    project.write("common.duel", "position: p\n given player has 1 red")
    header = "rules: mine\npositions: ../common.duel\nscenario: x\n given position p\n"
    project.write("scenarios/a.duel", header + " then bag has 3 red")
    terminal = on_a_terminal("--watch", NO_COLOR="1")
    changes = [
        (lambda: None, "1 passed"),
        (lambda: project.pack("mine", "change:\n  tokens:\n    red: {count: 5}"), "found 4"),
        (
            lambda: project.write("common.duel", "position: p\n given player has 2 red, 1 blue"),
            "1 passed",
        ),
        (lambda: project.write("scenarios/new.duel", PASSES), "2 passed"),
    ]
    for change, result in changes:
        change()
        terminal.expect(result)
        terminal.expect("Watching")
    terminal.kill(signal.SIGINT)
    assert "Traceback" not in terminal.read()


def test_a_closed_pipe_or_a_narrow_encoding_is_no_crash(project):
    project.write("scenarios/a.duel", "scenario: Léa → 太郎\n then player wins\n" * 2000)
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    with subprocess.Popen(
        COMMAND, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
    ) as process:
        assert rb"L\xe9a" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_two_reports_cannot_share_a_file(duel, project):
    status, _, err = duel("check", "--junit", "report", "--html", "./report")
    assert (status, "would both write" in err, (project.folder / "report").exists()) == (
        2,
        True,
        False,
    )


def test_a_closed_standard_output_leaves_the_exit_status_alone(project):
    project.write("fine.duel", PASSES)
    closed = ["sh", "-c", '"$0" -m duel_dsl check fine.duel >&-', sys.executable]
    assert subprocess.run(closed, check=False).returncode == 0


def test_a_pack_named_in_an_option_is_found_beside_the_scenario(duel, project):
    for club, pearls in (("north", 3), ("south", 4)):
        pack = f"format: 1\nname: mine\nextends: [base]\nchange:\n  tokens:\n    pearl: {{count: {pearls}}}\n"
        project.write(f"{club}/rules/mine.yaml", pack)
        project.write(f"{club}/a.duel", f"scenario: Pearls\n then bag has {pearls} pearls")
    project.write("north/b.duel", "rules: mine\nscenario: Pearls\n then bag has 3 pearls")
    assert duel("check", "north", "south", "--rules", "mine")[0] == 0
    assert duel("explain", "south/a.duel", "--rules", "mine")[0] == 0
    assert duel("check", "north/b.duel", "--cover", "mine")[0] == 0
    assert "2 of 2 mutants" in duel("mutate", "north/b.duel", "--pack", "mine", "--jobs", "1")[1]


def test_a_report_that_the_locale_cannot_name_is_an_error(project):
    project.write("pyproject.toml", '[tool.duel-dsl]\njunit = "é.xml"')
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = subprocess.run(
        [sys.executable, "-m", "duel_dsl", "check"], env=plain, capture_output=True, check=False
    )
    assert (ran.returncode, b"cannot spell" in ran.stderr) == (2, True)
