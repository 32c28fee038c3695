"""The README, the tutorials and the page on the tools, followed from top to bottom."""

import doctest
import re
import shlex
from pathlib import Path

import pexpect
import pytest
from support.projects import REPOSITORY
from support.terminals import in_a_terminal, piped

PROMPT = re.compile(
    r"^((?:player|opponent|Ada|Ben)> |Keep which\?.*?: |Title: )(.*)$", re.MULTILINE
)


def things_to_do(page):
    """Each file to save and each command to run. A block that opens with no command carries on the one before."""
    found = []
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "console":
            carried_on, *commands = re.split(r"^\$ ", text, flags=re.MULTILINE)
            if carried_on:
                found[-1][1] += carried_on
            found += [["run", command] for command in commands]
        elif language != "sh":
            found.append(["save", text])
    return found


def output_of(command, transcript):
    command, _, source = command.partition(" < ")
    arguments = shlex.split(command)[1:]
    if not PROMPT.search(transcript):
        return piped(*arguments, typed=Path(source).read_text() if source else "", status=None)
    # A dumb terminal is not redrawn, so what it is sent is what the page shows.
    terminal, shown = in_a_terminal(*arguments, term="dumb"), ""
    for prompt, typed in PROMPT.findall(transcript):
        terminal.expect(f"\n{re.escape(prompt)}")
        shown += terminal.before + terminal.after
        terminal.send(f"{typed}\r")
    terminal.expect(pexpect.EOF)
    return re.sub(r"\r|\x1b\[\?\d+[hl]", "", shown + terminal.before)


def without_lines_of_packs(text):
    return re.sub(r"\.yaml:\d+", ".yaml", text)


@pytest.mark.parametrize(
    ("page", "least"),
    [("README.md", 3), ("docs/tutorial.md", 9), ("docs/tools.md", 9), ("docs/francais.md", 9)],
)
def test_the_page_shows_what_happens(project, page, least):
    steps = things_to_do((REPOSITORY / page).read_text("utf-8"))
    assert len(steps) >= least
    for verb, text in steps:
        first, rest = text.split("\n", 1)
        if verb == "save":
            project.write(first.removeprefix("# "), text.encode())
        else:
            expected, found = map(without_lines_of_packs, (rest, output_of(first, rest)))
            assert doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS), (
                f"$ {first}\n{found}"
            )


def test_the_tutorial_runs_what_its_workflow_does():
    workflow = (REPOSITORY / "src/duel_dsl/cli/starter/workflow.yml").read_text("utf-8")
    commands = re.findall(r"run: (duel-dsl .*)", workflow)
    tutorial = (REPOSITORY / "docs/tutorial.md").read_text("utf-8")
    assert commands
    assert [command for command in commands if f"\n$ {command}\n" not in tutorial] == []
