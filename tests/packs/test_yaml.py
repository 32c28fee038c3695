"""YAML is read one way, with or without libyaml, and a slip gets advice that leads to its fix."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support.projects import REPOSITORY

from duel_dsl.analysis.mutation.mutants import mutants_of
from duel_dsl.analysis.mutation.patches import patch
from duel_dsl.errors import PackError
from duel_dsl.messages import render
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.yaml import loader, parsers

PACKS = [path.read_text("utf-8") for path in sorted((REPOSITORY / "rules/house").glob("*.yaml"))]
SYMBOLS = [*"{}[],:-#&*!|>'\"\n ?é😀\\%", ": ", "- ", "---\n", "&a ", "*a"]


@pytest.fixture(params=["as installed", "without libyaml"])
def either_parser(request, monkeypatch):
    if request.param == "without libyaml":
        monkeypatch.setattr(parsers, "FAST_PARSER", None)


def load(text, faults=None):
    return loader.load(text, "mine.yaml", faults or FaultLog(), loader.Usage()).root


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: {text: Too greedy?}", {"text": "Too greedy?"}),
        ("a: {text: Trop gourmand ? Oui, b: 1}", {"text": "Trop gourmand ? Oui", "b": 1}),
        ("a: [why?, b]", ["why?", "b"]),
        ("a: {traits:[gem]}", {"traits": ["gem"]}),
        ("a: >-# folded\n  one\n  two", "one two"),
        ("a: [&x 1, *x, &x 2, *x]", [1, 1, 2, 2]),
        ('a: "one\n  text: two"', "one text: two"),
        ('a: "one\nnote: two"', "one note: two"),
    ],
)
def test_what_the_parsers_differ_on_has_one_reading(either_parser, text, value):
    assert load(text).field("a") == value


def outcome(text):
    faults = FaultLog()
    try:
        return load(text, faults), faults.found
    except PackError as error:
        return error.diagnostics


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="There is only one parser.")
@settings(max_examples=200)
@given(st.sampled_from(PACKS), st.floats(0, 1), st.lists(st.sampled_from(SYMBOLS), max_size=2))
def test_a_pack_with_any_slip_reads_alike_without_libyaml(pack, where, typed):
    at = int(where * len(pack))
    text = pack[:at] + "".join(typed) + pack[at:]
    with_libyaml = outcome(text)
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(parsers, "FAST_PARSER", None)
        assert outcome(text) == with_libyaml


def test_a_second_reading_counts_and_reports_nothing_twice():
    faults, usage = FaultLog(), loader.Usage()
    loader.load("a: 01\nb: {c:[d]}", "mine.yaml", faults, usage)
    assert ([fault.code for fault in faults.found], usage.values) == (["yaml-leading-zero"], 5)


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="There is only one parser.")
def test_a_huge_file_is_not_read_twice(monkeypatch):
    monkeypatch.setattr(parsers, "PythonParser", None)
    (fault,) = outcome("#" * 2_000_000 + "\na: b: c")
    assert (fault.line, fault.advice[0].code) == (2, "yaml-second-colon")


SECOND_COLON = "if the second colon is part of it"
NEVER_CLOSED = "A quote opened here is never closed."
MORE_AFTER_QUOTE = "The value ends at its second quote, but more follows."
APOSTROPHE = 'Put the whole value in "double quotes" instead.'
NO_COLON = "A colon is missing: write 'key: value'."
SLIPS = [
    # A colon in a value
    ("text: Attention:", 1, SECOND_COLON),
    ("text : Règle : huit jetons", 1, SECOND_COLON),
    ("a:\n  - text: Note: this", 2, SECOND_COLON),
    (f"text: {'long ' * 200}: this", 1, SECOND_COLON),
    ("text: A long\n  sentence: goes on", 2, "continues the value of 'text' on line 1"),
    ("text:\n  A long\n  sentence: goes on", 3, "continues the value of 'text' on line 1"),
    # Quotes
    ('text: "Greedy" rule', 1, MORE_AFTER_QUOTE),
    ('text: "He said "no" to me"', 1, MORE_AFTER_QUOTE),
    ('text: "Note": this', 1, MORE_AFTER_QUOTE),
    ('a: {b: 2, text: "Lucky" stone}', 1, MORE_AFTER_QUOTE),
    ("text: 'It's mine'", 1, APOSTROPHE),
    ("a: {text: 'Léa's'}", 1, APOSTROPHE),
    ("text: 'The stone\n  of Léa's aunt'", 2, APOSTROPHE),
    ('text: "Mine\ntokens:\n  jade:\n    text: "Green"', 1, NEVER_CLOSED),
    ("text: 'Mine\n# Léa's stone\na: 1", 1, NEVER_CLOSED),
    ('a: {text: "Green}\nb: {text: "Black"}', 1, NEVER_CLOSED),
    # These two are valid YAML, in which the first quote swallows the lines below.
    ('text: "Mine\ntokens:\n  jade: {count: 2, tint: "#4fb286"}', 1, NEVER_CLOSED),
    ('a:\n  text: "Mine\n  if: me.red > 1\n  else: Yours"', 2, NEVER_CLOSED),
    ('text: "C:\\Users"', 1, "Write a backslash in quotes twice."),
    ('a: 1\ntext: "\\UFFFFFFFF"', 2, "holds a character that YAML cannot read"),
    # A symbol first
    ("text: **Important** rule", 1, "since it starts with '*'"),
    ("text: *Important", 1, 'If it is part of the sentence, put the whole value in "quotes".'),
    ("if: > 2", 1, "since it starts with '>'"),
    ("a: {text: @home}", 1, "since it starts with '@'"),
    ("traits: - gem", 1, "Start the dash on a line of its own"),
    # Brackets
    ("if: [1, 2] has 1", 1, "More follows the closing bracket."),
    ("a: {b: 2},\nc: {b: 2}", 1, "Delete the ',' after the closing bracket."),
    ("a: {tint: #4fb286}\nb: {c: 1}", 1, "'#' starts a comment"),
    ("a:\n  b: {c: 2}\n}", 3, "It closes a bracket that was never opened."),
    # A missing colon or space
    ("a:\n  count 2\n  letter: J", 2, NO_COLON),
    ("a:\n  jade {count: 2}", 2, NO_COLON),
    ("a:\n  jade:{count: 2}", 2, "Put a space after the colon: 'jade: {count: 2}'."),
    ("a:\n  count:2\n\n  # why\n  letter: J", 2, "Put a space after the colon: 'count: 2'."),
    ("text: A long\nsentence\na: 1", 2, "indent it further than 'text'."),
    ("a: 1\n: 2", 2, "A key is missing"),
    # Lists
    ("a:\n  b: 1\n  - c: 2", 3, "either all start with a dash"),
    ("a:\n  - b\n  -c", 3, "starts with a plain dash and a space"),
    ("a:\n  * b", 2, "starts with a plain dash and a space"),
    # Other languages
    ("a: 1\n// why\nb: 2", 2, "A comment starts with '#'."),
    ("a: {} // why", 1, "A comment starts with '#'."),
    ("a:\n  ...\n  b: 2", 2, "it only stands for more lines"),
    ("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> theirs", 2, "Git could not merge"),
    # Indentation, where it really is at fault
    ("a:\n  b: {c: 2}\n   d: {c: 2}", 3, "Check its indentation"),
]


@pytest.mark.parametrize(("text", "line", "advice"), SLIPS, ids=[text[:40] for text, *_ in SLIPS])
def test_a_slip_is_shown_on_its_line_with_its_fix(either_parser, text, line, advice):
    (fault,) = outcome(text + "\n")
    assert fault.line == line
    assert advice in render(fault)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("tokens:\n  jade:\n    count: 2,", "Delete the ',' at its end."),
        ("change: {actions.pass.phase: main.}", "Delete the '.' at its end."),
        ("tokens:\n  jade:\n    count: 2# two", "Put a space before the '#' of a comment."),
        ("tokens:\n  jade: {count: 2, traits: [takeable gem]}", "Put a comma between the items."),
        ("tokens:\n  jade: {count: 2, traits: (takeable; gem)}", "Write [takeable, gem]."),
        ("tokens.jade:\n  count: 2\n  traits:\n    -takeable\n    -gem", "Write [takeable, gem]."),
        ("tokens.jade:\n  count: 2\n  traits:\n    • stand-in", "Write [stand-in]."),
        ("change:\n  settings:\n    token-limit = 8", "as 'ID: …', with a colon."),
        ("remove:\n  cards: grey-3, red-1-point", "in brackets: [one, other]."),
    ],
)
def test_a_slip_that_yaml_accepts_gets_its_fix(project, body, advice):
    project.pack("mine", body)
    (fault,) = project.faults("mine")
    assert fault.endswith(advice)


def test_a_mutant_is_shown_in_whatever_yaml_loads(either_parser, project):
    settings = "settings: {a: &n 4, b: *n, c: &n 7}"
    project.pack("mine", f"traits: {{greedy: {{text: Été 😀 too greedy?}}}}\n{settings}")
    layered = project.workspace.layers(project.names("mine"))
    mutants = [mutant for mutant in mutants_of(layered.root) if mutant.pack == "mine"]
    shown = {line.text for mutant in mutants for line in patch(mutant, layered) if line.sign == "+"}
    assert shown >= {
        "settings: {a: &n 5, b: *n, c: &n 7}",
        "settings: {a: &n 4, b: 5, c: &n 7}",
        "settings: {a: &n 4, b: *n, c: &n 8}",
    }
