"""The one layout: what it changes, and all that it must not."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.projects import REPOSITORY
from support.scenarios import run_text

from duel_dsl.errors import ScenarioError
from duel_dsl.language.formatter import laid_out
from duel_dsl.scenario.formatting import formatted
from duel_dsl.scenario.runner import Runner

TIDY = """\
# Before everything.

feature: Every sort of line # and this is title
players: Ada, Ben

Background:
  GIVEN board  # drawn
    red    .      .      .      .
    # between rows
    .      white  .      .      .  # after a row
    .      .      .      .      .
    .      .      .      .      .
    .      .      .      .      .

position: rich
  given Ada has 3 gold

# About the next one.
@ruling @slow  # tags
# Between tags and title.
Scenario: À toi\u00a0: cafe\u0301
  rules: house/short-game
  given position rich

  # Before a step.
  when take line <cells>
  then Ada has   <count> tokens
  examples:
    | cells | count | note    |
    | a1    | 4     | no. #1  |  # after a bar
    | a1 b2 | 5     | 宝石 x  |
    | b2    | 6     | échouer |
    # At the end of a scenario.

scenario: Last
  then game goes on

# After everything.
"""
SHIPPED = sorted(REPOSITORY.glob("scenarios/**/*.duel"))
SPACE = st.text(" \t\u00a0", max_size=3)
FRAGMENTS = [
    *TIDY.split("\n"),
    "",
    " ",
    "|",
    "| a",
    "#",
    "  # x",
    "@",
    "given",
    "and#",
    "<a b>|c",
    "\u200b",
    "rules:",
]


@st.composite
def untidy(draw, text):
    """The same file with other indentation, longer gaps, and other spaces around bars and before comments."""
    chance = draw(st.randoms(use_true_random=True))
    spaces = draw(st.lists(SPACE, min_size=3, max_size=3))
    lines = []
    for line in text.split("\n"):
        bare = line.strip()
        if bare.startswith("|"):
            bare = re.sub(
                r" *\| *", lambda _: f"{chance.choice(spaces)}|{chance.choice(spaces)}", bare
            )
        elif re.match(r"\S+ +\. ", bare):
            bare = re.sub(r" +(?=\.)", lambda _: chance.choice([" ", "\t", " | "]), bare)
        # Whether a comment is indented says which section it closes.
        indent = line[: line.index("#")] if bare.startswith("#") else chance.choice(spaces)
        lines += [indent + bare + chance.choice(spaces)] * (1 if bare else chance.randint(1, 3))
    return "\n".join(lines)


def test_a_file_in_the_layout_is_left_as_it_is():
    assert formatted(TIDY, Runner()) == TIDY


@given(untidy(TIDY))
def test_any_spacing_gives_the_same_layout(text):
    assert formatted(text, Runner()) == TIDY


@settings(max_examples=15)
@given(untidy(TIDY))
def test_the_outcomes_do_not_change(text):
    for each in (text, formatted(text, Runner())):
        assert [outcome.status for outcome in run_text(each)] == [
            "passed",
            "passed",
            "failed",
            "passed",
        ]


@settings(max_examples=400)
@given(
    st.lists(st.tuples(SPACE, st.sampled_from(FRAGMENTS)).map("".join), max_size=12).map("\n".join)
)
def test_any_lines_at_all_keep_their_words_and_settle_in_one_run(text):
    once = laid_out(text)
    assert laid_out(once) == once
    assert re.sub(r"[\s|\u200b]", "", once) == re.sub(r"[\s|\u200b]", "", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "\n\nfeature:X\nscenario : Y\nthen game goes on",
            "feature: X\n\nscenario: Y\n  then game goes on\n",
        ),
        (
            "rules: base\n# why\n@a   @b\n\nscenario:\nthen game goes on#x\n\n\n",
            "rules: base\n\n# why\n@a @b\nscenario:\n  then game goes on  #x\n",
        ),
        ("", ""),
    ],
)
def test_sections_are_set_apart(text, expected):
    assert formatted(text, Runner()) == expected


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("scenario: A\n  when pass\n  thne game goes on\n", 3),
        ("scenario: A\n  then player has 2 gren\n", 2),
        ("scenario: A\n  then player has <n> red\n  examples:\n  | n |\n  | 1 | 2 |\n", 5),
        ("given bag is empty\n", 1),
    ],
)
def test_a_line_that_cannot_be_read_is_an_error(text, line):
    with pytest.raises(ScenarioError) as caught:
        formatted(text, Runner())
    assert caught.value.diagnostic.line == line


def test_the_shipped_scenarios_are_in_the_layout():
    texts = {str(file): file.read_text("utf-8") for file in SHIPPED}
    assert len(texts) > 30
    assert [name for name, text in texts.items() if laid_out(text) != text] == [], (
        "run: duel-dsl fmt"
    )
