"""play as a process: at a real pseudo-terminal, and with piped input."""

import subprocess
from pathlib import Path

import pexpect
import pytest
from support.terminals import PROGRAM, in_a_terminal, piped

TAB, UP, ENTER, CTRL_C, CTRL_D = "\t", "\x1b[A", "\r", "\x03", "\x04"
READY = "\x1b[?2004h"
"""Turns on bracketed paste, as each prompt does once it has the keyboard."""


@pytest.fixture
def table(project):
    terminal = in_a_terminal("play")
    yield terminal
    terminal.close(force=True)


def type_in(terminal, keys, *expected):
    terminal.expect_exact(READY)
    terminal.send(keys)
    for text in expected:
        terminal.expect_exact(text)


def test_completion_history_and_undo(table):
    type_in(table, "given board has pearl at b2" + ENTER, "blank position")
    type_in(table, "take l" + TAB, "ine")
    table.send(TAB)
    table.expect_exact("b2")
    table.send(ENTER)
    table.expect_exact("player gains 1 pearl")
    type_in(table, UP, "take line b2")
    table.send(ENTER)
    table.expect_exact("Every cell named must hold a token.")
    type_in(table, "undo" + ENTER, "Took back: take line b2")
    type_in(table, CTRL_D)
    table.expect(pexpect.EOF)
    assert table.wait() == 0


def test_a_paste_is_played_and_backing_out_of_a_save_keeps_the_game(table):
    paste = "\x1b[200~given board has pearl at b2 c2\rwhen take line b2 c2\x1b[201~"
    type_in(table, paste + ENTER, "opponent gains 1 privilege")
    type_in(table, "nonsense" + CTRL_C, "Dropped.")
    type_in(table, "save a.duel" + ENTER, "2  then opponent gains 1 privilege")
    type_in(table, CTRL_D, "Dropped.")
    assert not Path("a.duel").exists()
    type_in(table, "save a.duel" + ENTER, "1  then")
    type_in(table, "2" + ENTER)
    type_in(table, "Two pearls" + ENTER, "Saved as a.duel:1.")
    assert Path("a.duel").read_text() == (
        "scenario: Two pearls\n  given board has pearl at b2 c2\n"
        "  when player takes line b2 c2\n  then opponent gains 1 privilege\n"
    )


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("pass\nplayer has no red", 0),
        ("player has 1 red\nshow\n", 1),
        ("tkae line a1\nplayer has 1 red\n", 2),
    ],
)
def test_piped_lines_are_echoed_and_set_the_exit_status(project, typed, status):
    result = subprocess.run(
        [*PROGRAM, "play"], input=typed, capture_output=True, text=True, check=False
    )
    output = result.stdout
    assert (result.returncode, result.stderr) == (status, "")
    assert [line for line in output.split("\n") if line.startswith("player> ")] == [
        f"player> {line}" for line in typed.strip().split("\n")
    ]
    assert "\x1b" not in output


def test_piped_input_may_come_as_windows_saves_it(project):
    lines = "players: Zoé, Ben\r\ngiven Zoé has 1 red\r\nZoé has 1 red\r\n"
    for codec in ("utf-16", "cp1252", "utf-8-sig"):
        assert piped("play", typed=lines.encode(codec)).endswith("Zoé> Zoé has 1 red\nholds\n")


def test_a_start_that_cannot_be_made_is_an_error(project):
    project.write("a.duel", "scenario: A\n  given player has 5 red\n  then game goes on\n")
    project.write("b.duel", "scenario: B\n  when pass\n  thne game goes on\n")
    assert "Did you mean 'then'?" in piped("play", "b.duel:2", status=2)
    assert "a.duel:2" in piped("play", "a.duel:1", status=2)
    assert "Did you mean 'counterfeiters'?" in piped("play", "--rules", "counterfiters", status=2)
    assert "A seed is a number" in piped("play", "--seed", "-1", status=2)


def test_a_file_name_that_the_locale_cannot_spell_does_not_end_the_game(project, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    typed = "save é.duel\nsave e.duel\n".encode()
    output = subprocess.run(
        [*PROGRAM, "play"], input=typed, capture_output=True, check=False
    ).stdout
    assert b"cannot spell" in output
    assert b"Saved as e.duel" in output


@pytest.mark.slow
def test_a_secret_line_leaves_the_screen_and_the_history(table):
    type_in(table, "rules: house/sealed-bid" + ENTER, "sealed-bid")
    # The cursor goes up to the line, and all from there on is erased.
    type_in(table, "bid 3" + ENTER, "\x1b[A\x1b[J", "player bids")
    type_in(table, UP, "rules: house/sealed-bid")
