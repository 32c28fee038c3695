"""The schema, the shipped packs, and the pages that describe them."""

import re
from itertools import combinations

import pytest
from jsonschema import Draft202012Validator
from support.projects import REPOSITORY

from duel_dsl.packs.schema.shapes import HEADER, Shape, pack_schema, sections

HOUSE_RULES = sorted(f"house/{path.stem}" for path in (REPOSITORY / "rules/house").iterdir())
# Both set crowns-to-win; no other two set the same thing.
CONFLICTS = {("house/grand-jewels", "house/short-game")}
# An open reserve leaves the spies nothing to remember.
WARNINGS = {("house/open-reserve", "house/spies"): ["key-has-no-effect"]}


def entries():
    return [
        Shape(schema)
        for schema in (pack_schema(), *pack_schema()["$defs"].values())
        if "properties" in schema
    ]


def test_the_schema_is_a_json_schema():
    Draft202012Validator.check_schema(pack_schema())


def test_every_key_is_described_for_the_editor():
    assert [
        key
        for entry in entries()
        for key in entry.fields
        if "description" not in entry.inner(key).schema
    ] == []


def test_the_vocabulary_names_every_key():
    pages = [REPOSITORY / "docs" / name for name in ("vocabulary.md", "wordings.md")]
    page = "".join(each.read_text("utf-8") for each in pages).replace("```", "`")
    named = set(re.findall(r"[a-z-]+", " ".join(re.findall(r"`([^`]+)`", page))))
    keys = {key for entry in entries()[1:] for key in entry.fields} | set(sections())
    assert keys - named == set()


def test_the_guide_names_every_key_of_the_header():
    page = (REPOSITORY / "docs/packs.md").read_text("utf-8")
    assert [key for key in HEADER if f"| `{key}` |" not in page] == []


def test_every_shipped_file_points_the_editor_at_the_schema():
    for file in (REPOSITORY / "rules").rglob("*.yaml"):
        first_line = file.read_text("utf-8").splitlines()[0]
        target = file.parent / first_line.removeprefix("# yaml-language-server: $schema=")
        assert target.resolve() == REPOSITORY / "schemas/pack.schema.json", file


def test_every_house_rule_has_its_scenarios():
    files = (REPOSITORY / "scenarios/house").glob("*.duel")
    assert sorted(f"house/{file.stem}" for file in files) == HOUSE_RULES


@pytest.mark.slow
@pytest.mark.parametrize("game", ["base", "counterfeiters"])
@pytest.mark.parametrize("pair", list(combinations(HOUSE_RULES, 2)), ids="+".join)
def test_any_two_house_rules_combine_unless_they_set_one_setting(project, game, pair):
    if pair in CONFLICTS:
        (fault,) = project.faults(game, *pair)
        assert all(f"'{name}'" in fault for name in (*pair, "crowns-to-win"))
    else:
        rules = project.load(game, *pair)
        warnings = [warning.code for warning in rules.warnings]
        assert (rules.packs[-2:], warnings) == (pair, WARNINGS.get(pair, []))
