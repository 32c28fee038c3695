"""The server as a whole: its languages, and that nothing in a file can stop it."""

from random import Random

import pytest
from support.editors import CURSOR, Editor, lines_of, units
from support.projects import REPOSITORY

FALSE = "scenario: False\n  given player has 1 red\n  then player has 2 red\n"
FAUX = "Scénario : Faux\n  Soit un jeton rouge en a1\n  Alors le joueur a 2 Perles\n"
LOOPING = """format: 1
extends: [base]
procedures:
  again: {do: {more: {call: again}}}
triggers:
  spin: {event: take-line, do: {start: {call: again}}}
"""
TAKING = "scenario: Take\n  given board has red at a1\n  when player takes line a1\n  then game goes on\n"
SCRAPS = [
    *"\n\r\t :#|@<>{}[],'\"*&!-\0\x1b\u2028\ufeff\u0301🎲\ud83c",
    "\n  when ",
    "\nrules: ",
    "9" * 40,
]
SAMPLES = {
    "a.duel": [
        FAUX + "  Quand elle prend a1\n  Mais Tom ne reçoit pas de Privilège\n",
        "rules: house/veto\nplayers: Ada, Ben\nposition: P\n  given board\n    red . . . .\n"
        "background:\n  given position P\n@tag\nRule: R\n"
        + TAKING
        + "  examples:\n  | n |\n  | 1 |\n",
    ],
    "rules/mine.yaml": [(REPOSITORY / "rules/house/no-hoarding.yaml").read_text("utf-8"), LOOPING],
}


def damaged(text, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *SCRAPS]) + text[at + chance.choice([0, 1, 9, 80]) :]
    at = chance.randrange(len(text) + 1)
    return text[:at] + CURSOR + text[at:]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 60), marks=pytest.mark.slow)])
def test_damaged_text_is_answered_with_ranges_that_lie_in_it(editor, name, seeds):
    for chance in map(Random, seeds):
        text = damaged(chance.choice(SAMPLES[name]), chance)
        for ask in (editor.complete, editor.hover, editor.definitions):
            ask(name, text)
        symbols = editor.outline(name) or ()
        editor.formatted(name)
        lines = [*lines_of(editor.texts[name]), ""]
        for found in (*editor.diagnostics(name), *symbols):
            assert found.range.start <= found.range.end, text
            assert found.range.end.character <= units(lines[found.range.end.line]), text
        assert not editor.log, (text, editor.log.decode())


def test_a_looping_pack_is_an_error_on_the_step_that_sets_it_off(editor):
    editor.type("rules/mine.yaml", LOOPING)
    found = editor.check("a.duel", "rules: mine\n" + TAKING + FALSE)
    assert [each.range.start.line + 1 for each in found] == [4, 8]
    assert "limit" in found[0].message


def test_a_french_file_is_answered_in_french(editor):
    assert "trouvé 0" in editor.check("fr.duel", FAUX)[0].message
    assert "found 1" in editor.check("en.duel", FALSE)[0].message


@pytest.mark.slow
def test_a_check_that_never_ends_holds_nothing_up_and_is_given_up(tmp_path):
    configuration = tmp_path / "pyproject.toml"
    configuration.write_text("[tool.duel-dsl]\nseeds = 1_000_000_000\n")
    editor = Editor(tmp_path, options={"timeLimit": 10})
    assert "Read as" in editor.hover("a.duel", FALSE + TAKING.replace("when", f"wh{CURSOR}en"))
    assert not editor.published
    found = editor.diagnostics("a.duel")
    assert {each.range.start.line + 1: each.code for each in found}[4] == "check-given-up"
    assert len(found) == 2
    configuration.unlink()
    assert len(editor.check("a.duel", FALSE + TAKING)) == 1
    assert editor.quit() == 0


def test_the_editor_chooses_the_language_and_markdown_leaves_a_packs_text_as_text(tmp_path):
    editor = Editor(tmp_path, markdown=True, locale="fr-CA")
    card = 'cards:\n  bait: {type: jewel, level: 1, text: "![x](x.png) <b>*a*</b>"}\n'
    (tmp_path / "mine.yaml").write_text("format: 1\nextends: [base]\n" + card)
    said = editor.hover(
        "a.duel", f"rules: mine.yaml\nscenario: A\n  given player owns ba{CURSOR}it"
    )
    assert r"\!\[x\](x.png) \<b\>\*a\*\</b\>" in said
    assert "**Position de départ**" in said
    assert editor.quit() == 0


def test_it_shuts_down_in_the_middle_of_a_check(tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool.duel-dsl]\nseeds = 1_000_000_000\n")
    editor = Editor(tmp_path)
    editor.type("a.duel", TAKING)
    assert editor.outline("a.duel")
    assert editor.quit() == 0
    assert not editor.log
