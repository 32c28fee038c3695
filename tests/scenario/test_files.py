"""Files as people save them, faults of a whole file, and the limits."""

import codecs
import unicodedata

import pytest
from support.scenarios import run_paths, run_text

from duel_dsl import limits
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.lines import scan

CLEAN = """players: Léa, Tom

scenario: Léa’s three
  given board has red at a1 b1 c1
  when Léa takes line a1-c1
  then Tom gains 1 privilege
  and Léa can't pass because not-your-turn

scenario: A false one
  then Léa has 1 red
"""

SAVED = {
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace("  ", "\t").replace(" has ", "\thas\t").encode(),
    "trailing spaces": CLEAN.replace("\n", " \t\n").encode(),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "one name decomposed": CLEAN.replace("Léa,", "Le\u0301a,").encode(),
    "curly apostrophes": CLEAN.replace("'", "’").encode(),
    "quoted names": CLEAN.replace("Léa, Tom", "“Léa”, “Tom”").encode(),
    "a dash in a range": CLEAN.replace("a1-c1", "a1 – c1").encode(),
    "a space before the colon": CLEAN.replace("scenario:", "Scenario\u202f:").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_is_saved(project, how):
    file = project.write("mes scénarios/Trois Rouges.DUEL", SAVED[how])
    found = [(outcome.title, outcome.status, outcome.line) for outcome in run_paths([file.parent])]
    assert found == [("Léa’s three", "passed", 3), ("A false one", "failed", 10)]


def test_capitals_mean_nothing():
    assert [outcome.status for outcome in run_text(CLEAN.upper())] == ["passed", "failed"]


def test_scanning_keeps_what_a_formatter_needs():
    text = "# top\n\n  Scenario : A # B\n\tgiven  x # why\n  | a#b | # c"
    assert [tuple(line) for line in scan(text, ENGLISH, comments=True)] == [
        ("comment", 1, "", "", "", "# top"),
        ("scenario", 3, "scenario", "  Scenario : ", "A # B", ""),
        ("step", 4, "given", "\tgiven  ", "x", "# why"),
        ("other", 5, "", "  ", "| a#b |", "# c"),
    ]


PASSES = "scenario: x\n  then game goes on\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("given player has 1 red\n" + PASSES, 1, "in no scenario"),
        ("Some words about this file\n" + PASSES, 1, "A comment begins with #"),
        ("rules: base\nrules: counterfeiters\n" + PASSES, 2, "already has 'rules:', on line 1"),
        ("rules:\n" + PASSES, 1, "needs the name of a pack"),
        (PASSES + "rules: counterfeiters\n" + PASSES, 3, "above its first scenario"),
        (PASSES + "background:\n  given player has 1 red\n", 3, "above its first scenario"),
        ("background:\n  when pass\n" + PASSES, 2, "holds only givens"),
        (PASSES + "@fails\n", 3, "no scenario after them"),
        ("@fails slow\n" + PASSES, 1, "'slow' is not a tag"),
        ("players: Ada\n" + PASSES, 1, "takes 2 names"),
        ("players: Ada, ada\n" + PASSES, 1, "already means something"),
        ("players: Red, Tom\n" + PASSES, 1, "'Red' already means something"),
        ("players: opponent, player\n" + PASSES, 1, "already means something"),
        (
            "players: Ada, Tom\nscenario: x\n  given card tom is level 1\n  then game goes on",
            3,
            "already means",
        ),
    ],
)
def test_a_fault_above_the_scenarios(text, line, cause):
    (outcome,) = run_text(text)
    assert (outcome.status, outcome.line) == ("error", line)
    assert cause in outcome.message


def test_one_broken_file_or_scenario_stops_no_other(project):
    project.write("a.duel", b"\x00\x01\x02\xff")
    project.write("b.duel", "scenario: broken\n  wehn pass\n" + PASSES)
    assert [outcome.status for outcome in run_paths(["."])] == ["error", "error", "passed"]


def table(rows):
    return "scenario: x\n  then player has <n> red\n  examples:\n  | n |\n" + "  | 0 |\n" * rows


PAST_A_LIMIT = {
    "file size": (limits.SCENARIO_FILE_SIZE, lambda: PASSES + "#" * limits.SCENARIO_FILE_SIZE.most),
    "lines": (limits.LINES, lambda: PASSES + "x\n" * limits.LINES.most),
    "line": (limits.LINE_LENGTH, lambda: PASSES + "  and player has " + "1 red, " * 10_000),
    "filled line": (
        limits.LINE_LENGTH,
        lambda: f"scenario: x\nthen {'<n>' * 999}\nexamples:\n|n|\n|{'y' * 999}|",
    ),
    "rows": (limits.EXAMPLE_ROWS, lambda: table(limits.EXAMPLE_ROWS.most + 1)),
    "move": (limits.MOVE_LENGTH, lambda: PASSES + "  and player can take line" + " a1" * 600),
    "number": (limits.NUMBER, lambda: PASSES + "  and player has 1000001 red"),
    "draws": (
        limits.TOKEN_COUNT,
        lambda: "scenario: x\nwhen replenish drawing 999999 red\nthen game goes on",
    ),
    "stand-ins": (
        limits.CARDS,
        lambda: "scenario: x\ngiven player has 999999 red bonuses\nthen game goes on",
    ),
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_by_name(project, what):
    limit, text = PAST_A_LIMIT[what]
    (outcome,) = run_paths([project.write("big.duel", text().encode())])
    assert outcome.status == "error"
    assert str(limit) in outcome.message


def test_ten_megabytes_of_comments_are_no_fault(project):
    (outcome,) = run_paths(
        [project.write("big.duel", ("# padding\n" * 1_100_000 + PASSES).encode())]
    )
    assert (outcome.status, outcome.line) == ("passed", 1_100_001)


@pytest.mark.parametrize("spell", [str, str.upper], ids=["as it is", "in capitals"])
@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
def test_a_path_is_found_however_its_accents_are_stored(project, spell, on_disk):
    folder = unicodedata.normalize(on_disk, "mes règles")
    project.write(
        f"{folder}/jade.yaml", "format: 1\nextends: [base]\ntokens:\n  jade: {count: 2}\n"
    )
    project.write(f"{folder}/start.duel", "position: rich\n  given player has 1 jade\n")
    text = f"rules: {folder}/jade.yaml\npositions: {folder}/start.duel\n"
    file = project.write(
        "a.duel", spell(text + "scenario: t\n  given position rich\n  then bag has 1 jade\n")
    )
    assert [(outcome.status, outcome.message) for outcome in run_paths([file])] == [("passed", "")]
