"""The command line among pipes, signals, disks and consoles that let it down."""

import io
import os
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.commands import run
from support.disks import files_limited_to
from support.projects import REPOSITORY

from duel_dsl.late_imports import COMMANDS, DEFERRED
from duel_dsl.report.terminal import palette

COMMAND = [sys.executable, "-m", "duel_dsl"]
PASSES = "scenario: Fine\n  given new game\n  then game goes on\n"
FAILS = "scenario: Léa\n  given board has red at a1\n  when take line a1\n  then player wins\n"


def python(program, *arguments, **environment):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=False)


def errors_in_junit():
    return ElementTree.parse("junit.xml").getroot().get("errors")


@pytest.fixture
def after_a_good_run(project):
    project.write("scenarios/a.duel", PASSES)
    assert run("check", "--junit", "junit.xml", "--html", "page.html").status == 0
    return project


@pytest.mark.parametrize(
    "arguments", ["check -v --junit junit.xml", "check --format json", "rules base", "fmt -h"]
)
def test_a_closed_pipe_has_one_status(after_a_good_run, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run(
        [*COMMAND, *arguments.split()], stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"")
    assert errors_in_junit() == ("1" if "junit" in arguments else "0")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("victim", ["worker", "parent"])
def test_a_killed_process_leaves_no_stale_report(after_a_good_run, victim):
    after_a_good_run.write("scenarios/a.duel", PASSES * 2000)
    options = "check -v -j 2 --seeds 50 --junit junit.xml --html page.html"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *options.split()], **pipes) as process:
        assert process.stdout.readline().startswith(b"passed")
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(children[-1]) if victim == "worker" else process.pid, signal.SIGKILL)
        # The workers share these pipes, so they end only when every worker has.
        _, error = process.communicate(timeout=120)
    if victim == "worker":
        assert (process.returncode, error[:23]) == (2, b"Error: A worker process")
    assert errors_in_junit() == "1"
    assert "The scenario passed" not in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize("module", ["gc", "typer", "duel_dsl.scenario.runner"])
def test_ctrl_c_while_the_program_loads_ends_it_quietly(project, module):
    program = f"""
import signal, sys
sys.modules.pop("gc", None)
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, details):
    if event == "import" and details[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
from duel_dsl.cli import main
main(["check"])"""
    ran = python(program)
    assert (ran.returncode, ran.stderr) == (130, b"")


@pytest.mark.slow
def test_a_run_with_workers_can_be_stopped_at_any_moment():
    script = REPOSITORY / "benchmarks/stopping.py"
    subprocess.run([sys.executable, script, "8"], check=True)


def test_a_plain_run_loads_none_of_what_is_deferred(after_a_good_run):
    program = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
from duel_dsl.cli import main
main(["check", "--strict", "-x"])"""
    # The first run fills the cache.
    python(program)
    loaded = set(python(program).stdout.decode().split())
    unwanted = {*DEFERRED, "yaml", "jsonschema", "jinja2", "multiprocessing", "pydantic", "wcwidth"}
    assert "duel_dsl.cli.check" in loaded
    assert loaded & unwanted == set()


def test_no_home_folder(project):
    project.write("scenarios/a.duel", PASSES)
    program = """
import os, pwd
for name in ("HOME", "XDG_CACHE_HOME"):
    os.environ.pop(name, None)
pwd.getpwuid = {}.__getitem__
from duel_dsl.cli import main
main(["check"])"""
    ran = python(program)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert [path.name for path in project.folder.iterdir()] == ["scenarios"]


def test_init_on_a_full_disk_leaves_nothing_and_can_be_run_again(tmp_path):
    for room in (0, 2000):
        with files_limited_to(room):
            status, out, error = run("init", str(tmp_path / "new"))
        assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
        assert "cannot be written" in error
    assert run("init", str(tmp_path / "new")).status == 0


def test_init_turns_strict_on_but_never_edits_a_file(project):
    run("init")
    project.write("scenarios/a.duel", "scenario: x\n  then player cannot reserve from deck 1")
    assert run("check").status == 1
    config = project.write("other/pyproject.toml", "[project]\n")
    assert "strict = true" in run("init", "other").out
    assert config.read_text() == "[project]\n"


def test_redirected_output_is_utf8_unless_another_encoding_is_asked_for(project):
    project.write("scenarios/a.duel", FAILS)
    program = """
import sys
sys.stdout.reconfigure(encoding="cp1252")
from duel_dsl.cli import main
main(["check"])"""
    assert "Léa" in (out := python(program).stdout.decode()) and "a1 → " in out
    assert b"a1 -> " in python(program, PYTHONIOENCODING="cp1252").stdout


def test_the_schema_can_be_written_without_a_shell(project):
    assert run("schema", "base", "-o", "pack.schema.json") == (0, "", "")
    assert Path("pack.schema.json").read_text("utf-8") == run("schema", "base").out


@pytest.mark.parametrize(
    ("environment", "is_terminal", "is_old_console", "coloured"),
    [
        ({"FORCE_COLOR": "1"}, False, False, True),
        ({"FORCE_COLOR": "0"}, False, False, False),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, True, False, False),
        ({}, True, False, True),
        ({}, True, True, False),
    ],
)
def test_colour_on_windows(monkeypatch, environment, is_terminal, is_old_console, coloured):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    with monkeypatch.context() as patch:
        patch.setattr(palette.console, "detect_legacy_windows", lambda: is_old_console)
        patch.setattr(os, "environ", environment)
        patch.setattr(sys, "platform", "win32")
        found = palette.palette_for(stream)
    assert found.coloured == coloured


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_no_markup_or_python(command):
    status, out, _ = run(command, "--help")
    assert (status, f"Usage: duel-dsl {command}" in out) == (0, True)
    assert [
        sign for sign in ("[[", "\\[", "<list", "<str", "<text", "]...]", "{") if sign in out
    ] == []
