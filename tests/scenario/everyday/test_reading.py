import re
from pathlib import Path

import pytest
from lark import Lark
from support.games import shipped_rules
from support.scenarios import run_paths, run_text

from duel_dsl.errors import SentenceError
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.everyday import grammar
from duel_dsl.language.lines import table_cells
from duel_dsl.language.reader import reader_for

STATUSES = {"passes": "passed", "fails": "failed", "error": "error"}
every_dialect = pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)


@pytest.mark.parametrize("file", ["everyday.duel", "everyday-fr.duel"])
def test_each_sentence_comes_to_what_its_note_says(file):
    outcomes = run_paths([Path(__file__).parents[1] / "cases" / file])
    assert len(outcomes) > 15
    assert [
        (each.name, each.status, each.message)
        for each in outcomes
        if each.status != STATUSES[table_cells(each.row.text)[-1]]
    ] == []


@every_dialect
def test_a_grammar_of_phrases_is_sound_lark(dialect):
    """Lark refuses a rule that is used and not defined, or defined twice."""
    text = dialect.grammar.read_text("utf-8")
    rules = re.sub(r'"[^"]*"|//.*', "", text)
    terminals = " ".join(sorted(set(re.findall(r"\b[A-Z][A-Z_]+\b", rules))))
    notation = Lark.open_from_package("lark", "lark.lark", ["grammars"], parser="lalr")
    tree = notation.parse(f"{text}\n%declare {terminals}\n")
    defined = [str(rule.children[0]) for rule in tree.find_data("rule")]
    used = {str(name.children[0]) for name in tree.find_data("name")} - set(terminals.split())
    assert len(defined) == len(set(defined))
    assert used <= set(defined)
    # The packs' wordings are joined to the grammar by the rules for their gaps.
    unused = {name for name in set(defined) - used if not name.startswith("_gap_")}
    assert unused == {"_fact", "_play", "_play_joint", "_times", "_last"}


@every_dialect
def test_a_dialect_can_print_all_that_english_can(dialect):
    def plain(templates):
        return {name for name in templates if "," not in name}

    assert plain(dialect.templates) == plain(ENGLISH.templates)


@pytest.mark.parametrize(
    "piece", ["a red card and ", "2 red, ", "Ada has 1 and ", "the ", "a1 ", "a card with 1 crown "]
)
def test_the_work_of_reading_grows_no_faster_than_the_line(piece, monkeypatch):
    steps = []
    extended = grammar._extended

    def counting(matches, part, chart):
        longer = extended(matches, part, chart)
        steps.append(len(longer) + 1)
        return longer

    monkeypatch.setattr(grammar, "_extended", counting)
    reader = reader_for(shipped_rules("base"), players=("Ada", "Ben"))
    text = f"there is {piece * 60}"
    assert reader.as_everyday("then", text + "zzz") is None
    assert 0 < sum(steps) <= grammar.WORK_FOR_A_WORD * (2 * len(text.split()) + 12)


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("given", "pyramid displays prominently grey-1"),
        ("then", "Ada is blessed with 2 red"),
        ("when", "Ada nabs a1 and b1"),
        ("then", "Ben has 2 privilges"),
        ("when", "Ada invests in grey-1"),
    ],
)
def test_a_refusal_offers_up_to_three_sentences_that_can_be_read(role, text):
    reader = reader_for(shipped_rules("base"), players=("Ada", "Ben"))
    with pytest.raises(SentenceError) as refused:
        reader.read(role, text)
    offered = [fix.new for fix in refused.value.diagnostic.fixes if fix.whole]
    assert 1 <= len(offered) <= 3
    assert all(reader.read(role, sentence) for sentence in offered)


def test_a_fragment_is_never_offered():
    with pytest.raises(SentenceError) as refused:
        reader_for(shipped_rules("base")).read("given", "the 3 red tokens sparkle")
    assert "the 3 red tokens" not in [fix.new for fix in refused.value.diagnostic.fixes]


def test_every_unreadable_line_is_reported_in_one_run():
    (outcome,) = run_text(
        "scenario: x\ngiven player has 1 rde\nwhen player jumps\nthen the moon is full\n"
    )
    assert [problem.line for problem in outcome.problems] == [2, 3, 4]


@pytest.mark.parametrize("name", ["Will", "May", "Ruby", "Mine", "Point", "Still", "One", "Her"])
def test_an_everyday_word_is_still_free_as_a_name(name):
    (outcome,) = run_text(
        f"players: {name}, Ben\nscenario: x\ngiven {name} has 1 red\n"
        "and card emerald is level 1 green\nand Ben owns emerald\n"
        f"then {name} has 1 red\nand Ben owns emerald\nand {name} is to play"
    )
    assert outcome.message == ""
