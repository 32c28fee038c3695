"""Any text gives a result or a located error."""

import logging
import re

import lark
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.any_scenario import known_phrases, sample_scenarios, try_text

from duel_dsl.language import parser

seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=300,
    database=None,
    suppress_health_check=[*HealthCheck],
)

ODDITIES = [
    "0",
    "1",
    "2",
    "-1",
    "9" * 40,
    "a1",
    "e5",
    "a1-c3",
    "z9",
    ",",
    "#",
    "|",
    "<n>",
    ".",
    "the",
    "\x1b[2J",
    "İ",
]
words = st.deferred(lambda: st.sampled_from(known_phrases()) | st.sampled_from(ODDITIES))
OPENINGS = [
    "scenario:",
    "background:",
    "position:",
    "examples:",
    "players:",
    "rules:",
    "@",
    "|",
    "given",
    "when",
    "then",
]
lines = st.builds(
    lambda first, rest: " ".join([first, *rest]),
    st.sampled_from(OPENINGS),
    st.lists(words, max_size=5),
)


@seeded
@given(st.text())
def test_any_characters(text):
    try_text(text)
    try_text(f"scenario: x\n given {text}\n when {text}\n then {text}")


@seeded
@given(st.lists(lines, max_size=8))
def test_any_lines_of_known_words(lines):
    try_text("\n".join(["scenario: x", *lines]))


@seeded
@given(st.data())
def test_a_real_scenario_with_a_few_words_changed(data):
    parts = re.split(r"(\s+)", data.draw(st.sampled_from(sample_scenarios())))
    for _ in range(data.draw(st.integers(1, 3))):
        parts[data.draw(st.integers(0, len(parts) - 1))] = data.draw(
            words | st.sampled_from(["", "\n", *parts])
        )
    try_text("".join(parts))


@seeded
@given(st.data())
def test_an_unknown_word_in_any_step_is_an_error(data):
    scenario = data.draw(
        st.sampled_from([text for text in sample_scenarios() if text.startswith("scenario:")])
    )
    steps = list(
        re.finditer(
            r"^ *(?:given|when|then|and|but) ([^#\n]*\S)", re.sub(" *#.*", "", scenario), re.M
        )
    )
    step = data.draw(st.sampled_from(steps))
    at = step.start(1) + data.draw(
        st.sampled_from([gap.start() for gap in re.finditer(r"^| |$", step[1])])
    )
    outcomes = try_text(f"{step.string[:at]} xyzzy {step.string[at:]}")
    assert {outcome.status for outcome in outcomes} == {"error"}


def test_the_sentence_grammar_has_no_conflict_for_lark_to_settle_in_silence(caplog, monkeypatch):
    monkeypatch.setattr(lark.logger, "level", logging.WARNING)
    lark.logger.manager._clear_cache()
    lark.Lark.open(
        "sentences.lark", rel_to=parser.__file__, parser="lalr", start=parser.STARTS, debug=True
    )
    assert [record.message for record in caplog.records if "conflict" in record.message] == []


@pytest.mark.parametrize(
    "text",
    [
        "scenario:",
        "scenario: x\nwhen\nthen",
        "scenario: x\nthen game goes on\nexamples:\n|",
        "scenario: x\ngiven pyramid shows ruby\nand card ruby is level 2\naand seed 1",
        "scenario: x\ngiven player owns wild-1-crown as 3\nthen rde",
        "scenario: x\ngiven card the the grey-3 is level 1\nthen game goes on",
    ],
)
def test_awkward_text_is_an_error(text):
    assert {outcome.status for outcome in try_text(text)} == {"error"}
