"""The table, line by line: what it says, and what it saves."""

import codecs
import random
from collections import deque
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.projects import REPOSITORY
from support.scenarios import run_paths

from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.packs.lookup import PackName
from duel_dsl.play.commands import COMMANDS
from duel_dsl.play.completion import Completions
from duel_dsl.play.dialogue import Dialogue
from duel_dsl.play.table import Table
from duel_dsl.report.terminal.palette import PLAIN
from duel_dsl.scenario.formatting import formatted
from duel_dsl.scenario.runner import Runner
from duel_dsl.workspace import Workspace

PEARLS = ["given board has pearl at b2 c2", "take line b2 c2"]
OLD = "scenario: Old\n  then game goes on\n"


class Typist:
    by_hand = False

    def __init__(self, lines, answers):
        self.lines, self.answers = deque(lines), deque(answers)

    def read(self, prompt):
        if not self.lines:
            raise EOFError
        return self.lines.popleft()

    def ask(self, question):
        return self.answers.popleft() if self.answers else ""


def play(*lines, answers=(), table=None):
    """What the table says after its greeting."""
    said = []
    Dialogue(
        table or Table.at_a_new_game(Workspace()), Typist(lines, answers), said.append, PLAIN
    ).run()
    return "\n".join(said).partition("or 'help'.\n")[2]


def saved(*lines, into="a.duel", **options):
    """What `save` adds to the file, all of which must then pass."""
    file = Path(into)
    before = file.read_bytes() if file.exists() else b""
    assert play(*lines, f"save {into} as New", **options).endswith("It passes.")
    assert file.read_bytes().startswith(before)
    assert {outcome.message for outcome in run_paths([file])} == {""}
    return file.read_bytes()[len(before) :].decode(errors="replace")


def test_undo_takes_back_moves_and_givens_but_not_slips_or_questions():
    output = play(
        *PEARLS,
        "take line e5",
        "player has 2 pearls",
        "undo",
        "player has no pearl",
        "undo",
        "undo",
    )
    assert output.split("\n")[-4:] == [
        "Took back: take line b2 c2",
        "holds",
        "Took back: given board has pearl at b2 c2",
        "error    There is nothing to undo.",
    ]


def test_a_later_given_corrects_an_earlier_and_an_impossible_one_changes_nothing():
    output = play(
        "given player has 1 red", "and player has 2 red", "and opponent has 3 red", "givens"
    )
    assert output.split("\n")[1:] == [
        "error    The box has only 4 red, and the givens need 5.",
        "  given player has 2 red",
    ]


def test_the_name_of_a_grid_draws_it_and_a_grid_cut_short_is_an_error():
    assert play("board") == play("show")
    assert "needs 5 rows drawn under this line, and has 1" in play("given board", "red . . . .")


def test_a_setting_keeps_the_new_game():
    assert play("given setting starting-privileges is 2", "opponent has 2 privileges") == "holds"


def test_a_pasted_scenario_is_played_and_saved_in_its_own_words(project):
    grid = "".join(
        f"    {kind:<5}  .      .      .      .\n" for kind in ("white", "red", ".", ".", ".")
    )
    text = (
        "scenario: Pasted\n  given card gift is level 1 red with 1 prestige\n  and pyramid shows gift\n"
        f"  and board\n{grid}  when player buys gift paying nothing\n  then player has 1 red prestige\n"
    )
    play(*text.split("\n"), "save a.duel", answers=["none"])
    assert Path("a.duel").read_text() == text


@pytest.mark.parametrize(
    ("line", "fact"),
    [(1, "player has no tokens"), (3, "player has no tokens"), (4, "player has only 1 red")],
)
def test_play_starts_after_any_step_of_a_scenario(project, line, fact):
    steps = "given board has red at a1 a2\nand opponent has 1 gold\nwhen take line a1\nand take line a2\nthen game goes on"
    project.write("a.duel", f"scenario: A\n{steps}")
    output = play(
        fact, "opponent has only 1 gold", table=Table.at_a_step(Runner(), f"a.duel:{line}")
    )
    assert output == "holds\nholds"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("ta", ["take"]),
        ("take line ", ["a1", "b1"]),
        ("when Take line a1 ", ["b1"]),
        ("player takes line b", ["b1"]),
        ("un", ["undo"]),
        ("buy", []),
        ("given player owns red-3-c", ["red-3-crown"]),
    ],
)
def test_completion_follows_the_legal_moves(typed, words):
    table = Table.at_a_new_game(Workspace())
    play("given board has red at a1 b1, gold at c1", table=table)
    assert Completions(table, list(COMMANDS))(typed) == words


def test_only_the_chosen_changes_are_kept_and_a_wrong_answer_is_asked_again(project):
    assert saved(*PEARLS, answers=["none", "9", "2, 1"]) == (
        "scenario: New\n  given board has pearl at b2 c2\n  when player takes line b2 c2\n"
        "  then player gains 2 pearls\n  and opponent gains 1 privilege\n"
    )


def test_a_refusal_is_saved_if_it_is_the_point_and_not_if_it_was_a_slip(project):
    assert "e5" not in saved(PEARLS[0], "take line e5", PEARLS[1])
    assert "e5" not in saved(*PEARLS, "take line e5", answers=["n"])
    assert "  and take line e5\n  then it is refused because empty-cell\n" in saved(
        *PEARLS, "take line e5"
    )
    assert saved(PEARLS[0], "pass", "it is refused", PEARLS[1]).count("it is refused") == 1


def test_a_false_fact_is_not_saved(project):
    assert "gold" not in saved(*PEARLS, "then player has 1 gold")


@pytest.mark.parametrize(
    ("header", "added"),
    [
        ("rules: counterfeiters", "  rules: base\n"),
        ("players: Ben, Ada", "  when player takes line b2 c2\n  then opponent has 1 privilege\n"),
        ("players: Ada, Ben", "  when Ada takes line b2 c2\n  then Ben has 1 privilege\n"),
        ("background:\n  given player has 19 prestige, 2 red", "  and player has no prestige\n"),
        ("background:\n  given opponent owns grey-1", "  and opponent owns nothing\n"),
        ("background:\n  given setting token-limit is 1", "  and setting token-limit is 10\n"),
    ],
)
def test_the_scenario_means_the_same_whatever_the_file_begins_with(project, header, added):
    project.write("a.duel", f"{header}\n\n{OLD}")
    text = saved("players: Ada, Ben", *PEARLS, "Ben has 1 privilege")
    assert added in text
    assert "deck" not in text


def test_a_pack_that_the_file_cannot_reach_by_name_is_named_by_path(project):
    project.pack("mean", "change: {settings: {token-limit: 1}}")
    text = saved("rules: mean", *PEARLS, into="../elsewhere/a.duel")
    assert text.startswith("rules: ../project/rules/mean.yaml\n")
    assert "player must discard" in text


def test_a_shuffle_is_pinned_by_the_seed(project):
    project.pack("restless", "actions.replenish.do:\n  stir: {shuffle: deck-1}")
    text = saved(
        "rules: restless",
        "given bag has only 2 red, 2 gold",
        "replenish",
        "reserve from deck 1 with gold at c3",
    )
    assert "  and seed 0\n  when player replenishes\n" in text


@pytest.mark.parametrize(
    ("mark", "codec"),
    [(b"", "cp1252"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")],
)
def test_the_new_lines_follow_the_files_encoding_and_line_ends(project, mark, codec):
    old = "scenario: Déjà\r\n  then game goes on"
    file = project.write("a.duel", mark + old.encode(codec))
    play("given bag is empty", "save a.duel as Été")
    new = "\r\n\r\nscenario: Été\r\n  given bag is empty\r\n  then player starts a turn\r\n"
    assert file.read_bytes() == mark + (old + new).encode(codec)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (f"{OLD}@fails\n".encode(), "These tags have no scenario"),
        (f"background:\n  given new game\n{OLD}".encode(), "cannot go with this position"),
        (
            f"rules: counterfeiters\nbackground:\n  given player has 1 glassware\n{OLD}".encode(),
            "glassware",
        ),
        (f"# é\n{OLD}".encode("cp1252"), "which has no '宝'"),
        (b"\x89PNG\0\0\0", "not plain text"),
    ],
)
def test_a_file_that_cannot_take_the_scenario_is_left_alone(project, content, reason):
    file = project.write("a.duel", content)
    last = play(*PEARLS, "save a.duel as 宝").split("\n")[-1]
    assert last.startswith("error")
    assert reason in last
    assert (file.read_bytes(), list(project.folder.iterdir())) == (content, [file])


@pytest.mark.parametrize(
    "name", ["", "notes.txt", "a.duel/b.duel", "x" * 300 + ".duel", "a\0.duel"]
)
def test_a_name_that_cannot_be_saved_to_does_not_end_the_game(project, name):
    project.write("a.duel", OLD)
    *_, error, last = play(*PEARLS, f"save {name}", "player has 2 pearls").split("\n")
    assert (error[:5], last) == ("error", "holds")


@pytest.mark.parametrize(
    "packs",
    ["counterfeiters house/smugglers", "house/big-board house/stall-clock", "noughts-and-crosses"],
)
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32), length=st.integers(0, 150))
def test_any_game_is_saved_as_a_tidy_scenario_that_passes(tmp_path_factory, packs, seed, length):
    folder = REPOSITORY / "tests/fixtures/noughts-and-crosses"
    table, chance = (
        Table.at_a_new_game(Workspace(), [PackName(name, folder) for name in packs.split()], seed),
        random.Random(seed),
    )
    while length and not (game := table.now.game).result:
        play = Play(None, MovePhrase.of(game.random_move(chance)))
        table.play(table.now.printer.sentence(play), play)
        length -= 1
    file = tmp_path_factory.mktemp("saved") / "a.duel"
    text = saved(into=file, table=table)
    assert formatted(text, Runner(), str(file)) == text


WORDS = "given when then and but moves undo why givens show new help rules: players: examples: scenario: @ # | board"
WORDS += " player has 2 red take line a1 b1 buy grey-1 it is refused cannot gains seed card x level , . \x1b[2J <a> é"


@pytest.mark.slow
@settings(max_examples=80)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join), max_size=8))
def test_no_line_breaks_the_table_or_reaches_the_terminal_raw(lines):
    table = Table.at_a_new_game(Workspace())
    assert "\x1b" not in play(*lines, table=table)
    for line in lines:
        Completions(table)(line)


def test_the_bot_makes_the_next_move_and_it_is_saved_like_any_other(project):
    scenario = saved(
        "given player has 9 crowns, 3 blue", "given pyramid shows white-1-crown", "bot"
    )
    assert "player buys white-1-crown paying 3 blue" in scenario
    assert "player wins by crowns" in scenario
