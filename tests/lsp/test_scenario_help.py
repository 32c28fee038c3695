"""Completion, hover, definitions, the outline and formatting, in scenario files."""

import re
from pathlib import Path

import pytest
from pygls.uris import to_fs_path
from support.editors import edited, part

TWO_TOKENS = "scenario: A\n  given board has red at a1 and blue at b1\n"
RICH = "scenario: A\n  given player has 3 blue\n  and pyramid shows only white-1-crown\n"


def line_at(location):
    path = Path(to_fs_path(location.uri))
    return path.name, path.read_text("utf-8").split("\n")[location.range.start.line].strip()


def completed(editor, text, label):
    return edited(text.replace("‸", ""), [editor.complete("a.duel", text)[label].text_edit])


def test_after_when_come_exactly_the_legal_moves(editor):
    takes = [f"player takes line {cells}" for cells in ("a1", "b1", "a1 b1")]
    offered = editor.complete("a.duel", TWO_TOKENS + "  when ‸\n  then nonsense\n")
    assert sorted(offered) == sorted([*takes, "player replenishes"])
    later = editor.complete("a.duel", TWO_TOKENS + "  when player takes line a1\n  and opponent t‸")
    assert list(later) == ["opponent takes line b1"]


def test_legal_moves_are_offered_in_french_whatever_the_accents(editor):
    text = "joueurs : Léa, Tom\nScénario : A\n  Soit un jeton rouge en c3\n  Quand lea p‸\n"
    assert completed(editor, text, "Léa prend la ligne c3").endswith(
        "Quand Léa prend la ligne c3\n"
    )


def test_a_move_that_is_not_legal_is_completed_by_the_grammar(editor):
    assert "grey-3" in "".join(editor.complete("a.duel", TWO_TOKENS + "  when player buys grey‸"))


def test_the_words_are_those_of_the_rules_in_play(editor):
    text = "rules: {}\nscenario: A\n  given player has 1 g‸".format
    assert "glassware" in editor.complete("a.duel", text("counterfeiters"))
    offered = editor.complete("a.duel", text("base"))
    assert {"gold", "green"} <= offered.keys()
    assert "glassware" not in offered


def test_a_card_is_offered_with_what_is_printed_on_it(editor):
    offered = editor.complete("a.duel", "background:\n  given player owns white-1-c‸")
    assert "cost: 3 blue" in offered["white-1-crown"].detail


@pytest.mark.parametrize(
    ("text", "label", "line"),
    [
        ("Sc‸", "Scénario :", "Scénario :"),
        ("scenario: A\n  gi‸", "given", "  given"),
        ("rules: base, short‸", "house/short-game", "rules: base, house/short-game"),
        (
            "position: rich\n  given seed 1\nscenario: A\n  given po‸",
            "position rich",
            "  given position rich",
        ),
        (
            "scenario: A\n  given card x1 is level 1\n  then player owns x‸",
            "x1",
            "  then player owns x1",
        ),
        ("players: Ada, Ben\n  stray\nscenario: A\n  then A‸", "Ada", "  then Ada"),
    ],
)
def test_keywords_packs_positions_and_names_are_completed(editor, text, label, line):
    assert completed(editor, text, label).split("\n")[-1] == line


def test_nothing_is_offered_in_a_title_or_a_comment(editor):
    assert editor.complete("a.duel", "scenario: player ‸") == {}
    assert editor.complete("a.duel", TWO_TOKENS + "  then game goes on # player ‸") == {}


def test_a_hover_gives_the_reading_and_the_position_after_that_step(editor):
    text = (
        TWO_TOKENS
        + "  when the player gr‸abs the red token\n  and opponent takes line b1\n  then oops"
    )
    said = editor.hover("a.duel", text)
    assert "when player takes line a1" in said
    first_row = next(line for line in said.split("\n") if line.strip().startswith("1 "))
    assert first_row.split()[1:3] == [".", "blue"]


def test_a_hover_on_a_french_step_reads_it_back_in_french(editor):
    said = editor.hover("a.duel", "Scénario : A\n  So‸it deux jetons rouges en a1 et b1\n")
    assert "le plateau a 2 rouges en a1 et b1" in said


def test_a_hover_on_a_card_gives_its_cost_and_abilities(editor):
    said = editor.hover("a.duel", "scenario: A\n  given player owns white-1-t‸urn\n")
    assert re.search("cost: 2 blue, 2 green(,| and) 1 pearl", said)
    assert "Play a whole new turn after this one." in said


def test_a_hover_tells_the_payment_that_went_unsaid_and_why_a_move_is_refused(editor):
    assert "paying 3 blue" in editor.hover("a.duel", RICH + "  wh‸en player buys white-1-crown")
    assert "empty-cell" in editor.hover("a.duel", RICH + "  wh‸en player takes line a1")


def test_a_hover_on_a_row_or_a_template_goes_by_the_examples(editor):
    text = "scenario: A\n  given player has <n> re‸d\n  then game goes on\n  examples:\n  | n |\n  | 3 |"
    assert "given player has 3 red" in editor.hover("a.duel", text)


@pytest.mark.parametrize(
    ("step", "file", "start"),
    [
        ("when player buys white-1-cr‸own", "jewels.yaml", "white-1-crown:"),
        ("when player bu‸ys white-1-crown", "buying.yaml", "buy:"),
        ("when she pur‸chases it", "buying.yaml", "buy:"),
        ("then player cannot take line a1 c1 because line-sh‸ape", "taking.yaml", "line-shape:"),
        (
            "then player cannot use privilege on a1 because too-m‸any",
            "privileges.yaml",
            "too-many:",
        ),
        ("then greedy-t‸ake applies", None, "greedy-take:"),
        ("and setting token-l‸imit is 3", "pack.yaml", "token-limit: 10"),
        ("then player has 1 pea‸rl", "box.yaml", "pearl:"),
    ],
)
def test_definitions_lie_in_the_packs(editor, step, file, start):
    (found,) = editor.definitions("a.duel", f"{RICH}  {step}\n")
    name, line = line_at(found)
    assert line.startswith(start)
    assert name == (file or name)


def test_a_rules_line_leads_to_its_pack(editor):
    (found,) = editor.definitions("a.duel", "rules: base, house/ve‸to\n")
    assert line_at(found)[0] == "veto.yaml"


def test_positions_and_made_up_cards_lead_to_where_they_are_declared(editor):
    shared = "# 🎲\nposition: The Rich\n  given card x1 is level 1\n"
    editor.type("shared.duel", shared)
    text = "positions: shared.duel\nscenario: A\n  given position ri{}ch\n  and player owns x{}1\n"
    for cursors, line in (
        (("‸", ""), "position: The Rich"),
        (("", "‸"), "given card x1 is level 1"),
    ):
        (found,) = editor.definitions("a.duel", text.format(*cursors))
        assert (found.uri, part(shared, found.range)) == (editor.uri("shared.duel"), line)


def test_the_outline_nests_scenarios_under_their_rule(editor):
    text = "position: P\n  given oops\nRule: R\n  scenario: A\n    then x\n\n  @tag\n  scenario:\nRule: S\n"
    editor.type("a.duel", text)
    position, rule, last = editor.outline("a.duel")
    assert (position.name, rule.name, last.name) == ("P", "R", "S")
    assert [each.name for each in rule.children] == ["A", "scenario"]
    assert part(text, rule.children[0].range) == "  scenario: A\n    then x"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("ending", ["", "\n", "\n\n\n"])
def test_formatting_is_that_of_fmt(editor, line_end, ending):
    messy = "scenario:  🎲\ngiven player has 1 red\n      then player has 2 red # 🎲" + ending
    neat = "scenario: 🎲\n  given player has 1 red\n  then player has 2 red  # 🎲\n"
    editor.type("a.duel", messy.replace("\n", line_end))
    assert editor.formatted("a.duel") == neat.replace("\n", line_end)


def test_a_file_that_cannot_be_read_is_not_formatted(editor):
    editor.type("a.duel", text := "scenario: A\ngiven playr has 1 red\nthen game goes on\n")
    assert editor.formatted("a.duel") == text


def test_a_french_hover_has_the_packs_french_texts(editor):
    said = editor.hover("a.duel", "Scénario : A\n  Alors le joueur possède white-1-t‸urn\n")
    assert "tour" in said.partition("\n- ")[2].split("\n")[0]
