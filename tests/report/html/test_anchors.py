"""The ids that links to the page rest on."""

import re

ONE = "scenario: Été, l'« or » !\n  then board is empty\n"
ROWS = """scenario: Kinds
  then bag has 4 <kind>
  examples:
    | kind |
    | red  |
    | blue |
"""


def ids(report, text):
    return re.findall(r'<details class="entry[^"]*" id="([^"]+)"', report(text).read_text("utf-8"))


def test_an_id_is_made_of_the_file_the_title_and_the_row(report):
    assert ids(report, ONE + ROWS) == [
        "scenarios/book.duel/ete-l-or",
        "scenarios/book.duel/kinds/red",
        "scenarios/book.duel/kinds/blue",
    ]


def test_ids_survive_edits_to_other_scenarios_even_of_the_same_title(report):
    twin = ONE.replace("board is empty", "game goes on")
    before = ids(report, ONE + twin + twin + ROWS)
    failing = ONE.replace("board is empty", "bag is empty")
    after = ids(report, f"\n\n{failing}{ROWS.replace('| red ', '|  red')}{twin}{twin}{ONE}")
    assert len(set(before)) == 5
    assert set(before) < set(after)
