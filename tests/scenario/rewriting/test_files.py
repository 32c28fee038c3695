from textwrap import dedent

import pytest
from support.commands import run
from support.projects import REPOSITORY
from support.scenarios import TEXTS, run_text

from duel_dsl.language.dialects.detection import DIALECTS, dialect_of
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.readings import readings_of
from duel_dsl.scenario.rewriting.files import canonical, translated
from duel_dsl.scenario.runner import Runner

ENGLISH_FILE = """\
feature: Reds
rules: counterfeiters
players: Ada, Ben

background:
  given Ben has no privileges

@ruling
scenario: Three of a kind # still the title
  given board
    <kind>  <kind>  <kind>  .       .  # the line
    .       .       .       .       .
    .       .       .       .       .
    .       .       .       .       .
    .       .       .       .       pearl
  # The move
  when Ada takes line a1 b1 c1
  then Ada has 3 <kind>
  but <fact>
  examples:
    | kind  | fact                  | note   |
    | red   | Ben gains 1 privilege | a gift |
    | white | Ada cannot pass       | no     |
"""
FRENCH_FILE = """\
# language: fr
Fonctionnalité : Reds
règles : Les Faussaires
joueurs : Ada, Ben

Contexte :
  Étant donné que Ben n'a aucun Privilège

@ruling
Scénario : Three of a kind # still the title
  Étant donné que le plateau est ainsi
    <kind>  <kind>  <kind>  .       .  # the line
    .       .       .       .       .
    .       .       .       .       .
    .       .       .       .       .
    .       .       .       .       Perle
  # The move
  Quand Ada prend la ligne a1, b1 et c1
  Alors Ada a 3 <kind>s
  Mais <fact>
  Exemples :
    | kind  | fact                   | note   |
    | rouge | Ben gagne 1 Privilège  | a gift |
    | blanc | Ada ne peut pas passer | no     |
"""
EVERYDAY = """\
players: Ada, Ben

scenario: A blue card
  given a blue card costing 2 red is on show  # made up
  and Ada has 2 red tokens
  when she buys it
  then it is Ben's turn and Ada has a blue bonus
"""
PLAIN = """\
players: Ada, Ben

scenario: A blue card
  given card blue-card is level 1 blue costing 2 red with 1 bonus  # made up
  and pyramid shows blue-card
  and Ada has 2 red tokens
  when Ada buys blue-card
  then Ben is to play
  and Ada has 1 blue bonus
"""


def test_translate_keeps_titles_comments_and_tables(project):
    project.write("a.duel", ENGLISH_FILE)
    project.write("b.duel", FRENCH_FILE)
    assert run("translate", "--to", "fr", "a.duel") == (0, FRENCH_FILE, "")
    assert run("translate", "--to", "en", "b.duel") == (0, ENGLISH_FILE, "")


def test_translate_prints_nothing_if_a_line_cannot_be_read(project):
    project.write("a.duel", EVERYDAY + "\nscenario: x\n  then Ada has 1 rde\n  and Ben flies\n")
    status, out, err = run("translate", "--to", "fr", "a.duel")
    assert (status, out) == (2, "")
    assert "'rde'" in err
    assert "'flies'" in err
    assert run("translate", "--to", "de", "a.duel").status == 2


def test_fmt_canonical_writes_the_plain_sentences_once_and_for_all(project):
    file = project.write("a.duel", EVERYDAY)
    assert run("fmt", "--check", "a.duel").status == 0
    assert run("fmt", "--canonical", "a.duel").status == 0
    assert file.read_text("utf-8") == PLAIN
    assert run("fmt", "--canonical", "--check", "a.duel").status == 0


def test_fmt_canonical_leaves_a_falsehood_that_no_plain_sentence_tells(project):
    text = "scenario: x\n  given there is a red on a1\n  when player takes both reds\n  then he has 1 red\n"
    file = project.write("a.duel", text)
    assert "a.duel:3 is left as it is" in run("fmt", "--canonical", "a.duel").err
    assert file.read_text("utf-8") == text


def test_what_a_move_wrongly_says_in_passing_still_fails_in_plain_words():
    text = """\
        scenario: x
          given board has red at a1
          when player takes the blue on a1
          then player has 1 red
        """
    plain = canonical(dedent(text), Runner(TEXTS)).text
    assert "  then board has blue at a1\n  when player takes line a1\n" in plain


def test_explain_tells_what_each_everyday_step_was_read_as(project):
    project.write("a.duel", EVERYDAY)
    told = [line.partition("read as: ")[2] for line in run("explain", "a.duel:3").out.split("\n")]
    assert list(filter(None, told)) == [
        "card blue-card is level 1 blue costing 2 red with 1 bonus",
        "pyramid shows blue-card",
        "Ada buys blue-card",
        "Ben is to play",
        "Ada has 1 blue bonus",
    ]


def files_to_translate():
    cases = REPOSITORY / "tests/scenario/cases"
    files = [
        *(REPOSITORY / "scenarios").rglob("*.duel"),
        *(
            file
            for folder in ("base", "counterfeiters", "must-fail")
            for file in (cases / "acceptance" / folder).glob("*.duel")
        ),
        *(REPOSITORY / "tests/scenario/cases/drafts").glob("??-true.duel"),
    ]
    return [pytest.param(file, id=f"{file.parent.name}/{file.stem}") for file in sorted(files)]


@pytest.mark.slow
@pytest.mark.parametrize("file", files_to_translate())
def test_a_file_keeps_its_outcomes_in_the_other_language_and_back(file):
    text, runner = file.read_text("utf-8"), Runner(TEXTS)
    own = dialect_of(text)
    (other,) = (dialect for dialect in DIALECTS.values() if dialect is not own)
    there = translated(text, runner, other, str(file))
    back = translated(there, runner, own, str(file))
    assert (dialect_of(there), dialect_of(back)) == (other, own)
    before, after = (
        [each.status for each in run_text(each, file=str(file))] for each in (text, back)
    )
    assert before == after


def test_the_canonical_form_of_the_drafts_is_plain():
    runner = Runner(TEXTS)
    text = (REPOSITORY / "tests/scenario/cases/drafts/en-true.duel").read_text("utf-8")
    plain = canonical(text, runner).text
    readings = [
        reading
        for case in cases_in_text(plain)
        for reading in readings_of(case, runner.script(case))
    ]
    # A denial such as "game is over" has a sentence in the printer, and none in the plain grammar.
    assert sum(not reading.is_plain for reading in readings) < len(readings) / 20
    assert canonical(plain, runner).text == plain
