"""The schema, the checker, the compiler and the manual, held to the tables of words in `ir/`."""

import json
import re

import pytest
from support.projects import REPOSITORY
from support.words import OPERATIONS_WRITTEN, SAMPLES, written

from duel_dsl.engine.game import Game
from duel_dsl.ir import types
from duel_dsl.ir.choice_forms import CHOICE_FORMS
from duel_dsl.ir.operations import OPERATIONS
from duel_dsl.ir.statements import Perform
from duel_dsl.ir.verbs import VERBS
from duel_dsl.lowering.context import PARAMETER_TYPES
from duel_dsl.lowering.effects import KEYS_OF_VERBS, SPECIAL_VERBS
from duel_dsl.lowering.steps import KEYS_OF_ANY_STEP

MANUAL = (REPOSITORY / "docs/vocabulary.md").read_text("utf-8")
SCHEMA = json.loads((REPOSITORY / "schemas/pack.schema.json").read_text("utf-8"))
KEYS_OF_ANY_ENTRY = {"text", "before", "after", "unreachable"}
EFFECTS = [effect for verb in VERBS.values() for effect in verb.effects]


def keys_of(definition):
    return set(SCHEMA["$defs"][definition]["properties"]) - KEYS_OF_ANY_ENTRY


def rows_of(heading):
    """The cells of each row of the manual's table whose first column has this heading."""
    table = MANUAL.split(f"\n| {heading} |")[1].split("\n\n")[0]
    return [row.strip("| ").split("|") for row in table.splitlines()[2:]]


def words_in(cell):
    """The word that starts each piece of code."""
    return {word for code in cell.split("`")[1::2] for word in re.findall(r"^[a-z-]+", code)}


def words_of(heading):
    return {word for row in rows_of(heading) for word in words_in(row[0])}


def test_the_schema_has_the_words_of_the_tables_and_no_others():
    assert keys_of("step") == {*VERBS, *KEYS_OF_VERBS, *KEYS_OF_ANY_STEP}
    assert keys_of("choice") == {*CHOICE_FORMS, "also", "secret", "refusal"}
    assert keys_of("modification") == {*OPERATIONS["modifier"], "if"}
    assert set(SCHEMA["$defs"]["type"]["enum"]) == set(PARAMETER_TYPES)


def test_the_manual_has_the_words_of_the_tables_and_no_others():
    assert words_of("Function") == set(OPERATIONS["function"])
    assert words_of("Verb") == set(VERBS)
    assert words_of("On any step") == set(KEYS_OF_ANY_STEP)
    assert words_of("A choice is") == set(CHOICE_FORMS)


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_the_manual_gives_a_verb_its_keys(verb):
    rows = [row for row in rows_of("Verb") if verb.word in words_in(row[0])]
    assert {key for row in rows for key in words_in(row[1])} == verb.keys
    assert all(f"**`{key}`**" in row[1] for row in rows for key in verb.needs - {"as"})


def test_the_manual_shows_every_other_word():
    wordings = (REPOSITORY / "docs/wordings.md").read_text("utf-8")
    code = " ".join([*MANUAL.split("`")[1::2], *wordings.split("`")[1::2]])
    shown = set(re.findall(r"[a-z][a-z-]*|[-+*/<>=!.]+", code)) | {"[]"}
    words = {word for notation in OPERATIONS.keys() - {"implied"} for word in OPERATIONS[notation]}
    keys = {key for each in SCHEMA["$defs"].values() for key in each.get("properties", ())}
    sections = set(SCHEMA["properties"]) - {"format", "description", "extends", "change", "remove"}
    assert (words | keys | sections) - shown == set()


def test_every_verb_has_one_effect_or_a_function_that_lowers_it():
    plain = [verb for word, verb in VERBS.items() if word not in (*SPECIAL_VERBS, "do")]
    assert [verb.word for verb in plain if len(verb.effects) != 1] == []
    assert set(SPECIAL_VERBS) <= set(VERBS)


def expression_with(operation):
    return written(operation, [SAMPLES[type] for type in operation.written])


def step_with(effect):
    pairs = zip(effect.keys, effect.takes, strict=True)
    step = {key: SAMPLES[type] for key, type in pairs if type != types.ME}
    return step | ({"quietly": True} if "quietly" in step else {})


def test_every_meaning_is_found_by_the_checker_and_runs_in_both_builds(project):
    steps = [{"let": expression_with(each), "as": "value"} for each in OPERATIONS_WRITTEN]
    steps += map(step_with, EFFECTS)
    by_id = {f"sample-{number}": step for number, step in enumerate(steps)}
    project.pack("samples", f"procedures: {json.dumps({'samples': {'do': by_id}})}")
    project.pack("played", "setup: {samples: {call: samples}}", extends="samples")
    rules = project.load("played")

    statements = rules.statements
    parts = [part for each in statements for whole in each.expressions() for part in whole.walk()]
    missed = [each for each in OPERATIONS_WRITTEN if not any(part.is_a(each) for part in parts)]
    assert missed == []
    assert set(EFFECTS) == {each.effect for each in statements if isinstance(each, Perform)}
    assert Game.new(rules).snapshot() == Game.new(rules, traced=True).snapshot()
