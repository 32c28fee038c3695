"""Problems and their fixes, as an editor gets them."""

import pytest
from lsprotocol.types import DiagnosticSeverity
from support.editors import part

HEADER = "format: 1\nextends: [base]\n"
LIMIT = HEADER + "change:\n  settings:\n    token-limit: {}\n"
MUST_DISCARD = """rules: mine
scenario: Over the limit
  given player has 4 red and 2 blue
  and board has green at a1
  when player takes line a1
  then player must discard
"""
TRUE = "scenario: True\n  given player has 1 red\n  then player has 1 red\n"
FALSE = "scenario: False\n  given player has 1 red\n  then player has 2 red\n"


def test_a_false_fact_is_marked_until_it_is_mended(editor):
    (found,) = editor.check("a.duel", TRUE + FALSE)
    assert editor.marked("a.duel") == [(6, "2 red")]
    assert "found 1" in found.message
    assert found.severity == DiagnosticSeverity.Error
    assert editor.check("a.duel", TRUE + FALSE.replace("2 red", "1 red")) == []


def test_a_warning_has_its_severity_and_its_code(editor):
    text = "scenario: Waiting\n  given player has 4 red, 4 blue, 2 green\n  and board has white at a1\n"
    (found,) = editor.check("a.duel", text + "  when take line a1\n  then player is to play\n")
    assert (found.severity, found.code) == (DiagnosticSeverity.Warning, "question-waits")


def test_problems_follow_their_scenarios_up_and_down(editor):
    text = (
        FALSE
        + "scenario: Twice\n  given player has 1 red\n  and player has 2 red\n  then game goes on\n"
    )
    for above in (0, 7, 3):
        editor.type("a.duel", "\n" * above + text)
        assert [line for line, _ in editor.marked("a.duel")] == [above + 3, above + 6]
        assert f"ine {above + 5}" in editor.diagnostics("a.duel")[1].message


def test_a_refused_move_leads_to_the_rule(editor):
    text = "scenario: Bent\n  given board has red at a1 b1 b2\n  when player takes line a1 b1 b2\n"
    (found,) = editor.check("a.duel", text + "  then player has 3 red\n")
    assert any(each.location.uri.endswith("taking.yaml") for each in found.related_information)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("  given player owns red-1-plian", "  given player owns red-1-plain"),
        ("  given player has 1 perl", "  given player has 1 pearl"),
        ("  Givn player has 1 pearl", "  Given player has 1 pearl"),
        ("  then player stats a turn", "  then player starts a turn"),
        ("  rules: house/short-gaem", "  rules: house/short-game"),
    ],
)
def test_a_suggestion_is_a_quick_fix(editor, wrong, right):
    text = "scenario: Typo\n{}\n  then game goes on\n".format
    found = editor.check("a.duel", text(wrong))
    fixed = editor.fixes("a.duel", found[0])
    assert fixed[0] == text(right)
    assert len(set(fixed)) == len(fixed)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["Léa", "Le\u0301a", "𐐔éa", "L\u200béa"])
def test_ranges_count_utf16_units_of_the_text_as_typed(editor, name, line_end):
    lines = [
        f"joueurs\u00a0: {name}, Tom",
        "Scénario : 🎲 un\u2028dé 🎲",
        f"  E\u0301tant donné que {name} a 1 Perle",
        f"  Alors {name} possède red-1-plian # 🎲",
    ]
    editor.type("a.duel", text := line_end.join(lines))
    assert editor.marked("a.duel") == [(4, "red-1-plian")]
    fixed = editor.fixes("a.duel", editor.diagnostics("a.duel")[0])
    assert fixed[0] == text.replace("plian", "plain")


def test_a_typo_in_a_row_of_examples_is_marked_in_that_row(editor):
    text = """
        scenario: Rows
          given player has 1 <kind>
          then player has 1 token
          examples:
            | note | kind |
            | 🎲   | red  |
            | 🎲   | perl |
    """
    (found,) = editor.check("a.duel", text)
    assert editor.marked("a.duel") == [(7, "perl")]
    assert "| pearl |" in editor.fixes("a.duel", found)[0]


def test_an_unsaved_pack_is_used_until_it_is_closed(editor):
    (editor.folder / "rules/mine.yaml").write_text(LIMIT.format(6))
    assert editor.check("a.duel", MUST_DISCARD) == []
    editor.type("rules/mine.yaml", LIMIT.format(7))
    assert editor.diagnostics("a.duel", until=bool)[0].range.start.line == 5
    editor.close("rules/mine.yaml")
    editor.diagnostics("a.duel", until=lambda found: not found)


def test_a_pack_that_was_never_saved_can_be_named(editor):
    assert editor.check("a.duel", MUST_DISCARD)[0].code == "unknown-pack"
    assert editor.check("rules/mine.yaml", LIMIT.format(6)) == []
    editor.diagnostics("a.duel", until=lambda found: not found)


def test_a_pack_that_changes_on_disk_rechecks_the_open_scenarios(editor):
    (editor.folder / "rules/mine.yaml").write_text(LIMIT.format(6))
    assert editor.check("a.duel", MUST_DISCARD) == []
    assert [each.method for each in editor.watchers] == ["workspace/didChangeWatchedFiles"]
    (editor.folder / "rules/mine.yaml").write_text(LIMIT.format(7))
    editor.changed_on_disk("rules/mine.yaml")
    editor.diagnostics("a.duel", until=bool)


def test_a_fault_of_a_pack_is_marked_there_and_once_on_the_rules_line(editor):
    text = HEADER + "cards:\n  dé: {}\n".replace(
        "dé: {}", 'die: {text: "🎲", type: royal, abilities: [stael]}'
    )
    (found,) = editor.check("rules/mine.yaml", text)
    assert part(text, found.range) == "stael"
    assert editor.fixes("rules/mine.yaml", found) == [text.replace("stael", "steal")]
    (echo,) = editor.check("a.duel", "rules: mine\n" + TRUE * 3)
    assert editor.marked("a.duel") == [(1, "rules: mine")]
    assert echo.related_information[0].location.uri == editor.uri("rules/mine.yaml")


def test_one_file_of_a_pack_is_checked_with_the_others(editor):
    (editor.folder / "rules/mine").mkdir()
    (editor.folder / "rules/mine/pack.yaml").write_text(
        HEADER + "name: mine\ncards-from: cards.csv\n"
    )
    assert editor.check("rules/mine/cards.csv", "id,level,prestige\nmine-1,1,2\n") == []
    assert editor.check("rules/mine/more.yaml", "change: {settings: {token-limit: 9}}") == []
    editor.type("rules/mine/cards.csv", "id,level,prestige\nmine-1,1,two\n")
    assert [line for line, _ in editor.marked("rules/mine/cards.csv")] == [2]
    assert "cards.csv:2" in editor.diagnostics("rules/mine/more.yaml", until=bool)[0].message


def test_yaml_that_is_no_pack_is_left_alone(editor):
    assert editor.check("workflow.yml", "on: [push\n") == []
    assert editor.complete("workflow.yml", "‸") == {}


def test_unsaved_positions_are_used_by_the_files_that_name_them(editor):
    editor.type("shared.duel", "position: rich\n  given player has 1 red\n")
    text = "positions: shared.duel\nscenario: A\n  given position rich\n  then player has 1 red\n"
    assert editor.check("a.duel", text) == []
    editor.type("shared.duel", "position: rich\n  given player has 2 red\n")
    assert "found 2" in editor.diagnostics("a.duel", until=bool)[0].message


def test_the_projects_configuration_applies(editor):
    (editor.folder / "rules/mine.yaml").write_text(LIMIT.format(6))
    text = MUST_DISCARD.removeprefix("rules: mine\n")
    assert editor.check("a.duel", text)
    (editor.folder / "pyproject.toml").write_text('[tool.duel-dsl]\nrules = ["mine"]\n')
    assert editor.check("a.duel", text) == []
    (editor.folder / "pyproject.toml").write_text("[tool.duel-dsl]\nrulez = 1\n")
    assert [each.code for each in editor.check("a.duel", text)] == ["bad-config"]


def test_a_text_that_has_no_file_is_checked_too(editor):
    editor.type("untitled:Untitled-1", FALSE)
    assert editor.marked("untitled:Untitled-1") == [(3, "2 red")]


def test_closing_a_file_takes_its_problems_away(editor):
    assert editor.check("a.duel", FALSE)
    editor.close("a.duel")
    assert editor.diagnostics("a.duel") == []
