import gettext
import re

import pytest
from support.projects import REPOSITORY

from duel_dsl.errors import PackError
from duel_dsl.messages import render, translated
from duel_dsl.messages.english import CATALOGUE
from duel_dsl.packs.schema.descriptions import TITLES
from duel_dsl.packs.schema.shapes import pack_schema

SHIPPED_PLACE = re.compile(r"\S*/rules/(base/\S+?yaml):\d+")


def cases():
    _, *blocks = (REPOSITORY / "tests/fixtures/broken-packs.txt").read_text("utf-8").split("\n=== ")
    for block in blocks:
        title, _, rest = block.partition("\n")
        body, *faults = rest.rstrip().split("\n>>> ")
        yield pytest.param(body, faults, id=title)


@pytest.mark.parametrize(("body", "expected"), list(cases()))
def test_what_is_said_of_a_mistake(project, body, expected):
    project.pack("mine", body + "\n")
    said = [
        SHIPPED_PLACE.sub(r"\1", fault).removeprefix("rules/mine.yaml:")
        for fault in project.faults("mine")
    ]
    assert said == expected


def test_a_pack_that_forgets_to_extend_is_told_so(project):
    project.write(
        "rules/mine.yaml",
        "format: 1\nchange: {settings: {token-limit: 8}}\ncards: {a: {type: jewel}}",
    )
    assert project.faults("mine") == [
        "rules/mine.yaml:1: No phase offers an action. "
        "Is a line such as 'extends: [base]' missing?",
        "rules/mine.yaml:2: There is no 'token-limit' in 'settings' to change.",
        "rules/mine.yaml:3: There is no card type 'jewel'.",
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "extends: base",
            "'extends' must be a list of packs, such as [base], but is 'base'. Write [base].",
        ),
        ("extend: [base]", "There is no section 'extend'. Did you mean 'extends'?"),
    ],
)
def test_a_faulty_extends_causes_no_other_fault(project, line, said):
    project.write("rules/mine.yaml", f"format: 1\n{line}\nchange: {{settings: {{token-limit: 8}}}}")
    assert project.faults("mine") == [f"rules/mine.yaml:2: {said}"]


def test_a_file_that_cannot_be_parsed_does_not_hide_the_others_faults(project):
    project.pack("mine/a", "tokens: {jade: {}}\nchange: {tokens: {onyx: {count: 2}}}")
    project.write("rules/mine/b.yaml", "tokens: {onyx: {count: 1}")
    assert [fault.split(": ")[0] for fault in project.faults("mine")] == [
        "rules/mine/a.yaml:4",
        "rules/mine/b.yaml:1",
    ]


def titles_in(schema):
    if isinstance(schema, dict):
        if isinstance(schema.get("title"), str):
            yield schema["title"]
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        yield from titles_in(inner)


def test_each_title_in_the_schema_has_an_entry_in_the_catalogue_that_says_the_same():
    in_catalogue = {title: CATALOGUE[code] for title, code in TITLES.items()}
    assert in_catalogue == {title: title for title in titles_in(pack_schema())}


def test_a_fault_is_data_down_to_its_last_word(project):
    class Bracketing(gettext.NullTranslations):
        def pgettext(self, context, message):
            return f"<{context}:{''.join(re.findall('{.*?}', message))}>"

    file = project.pack("mine", "tokens:\n  jade: {cuont: 2}")
    with pytest.raises(PackError) as caught:
        project.load("mine")
    (fault,) = caught.value.diagnostics
    assert (fault.location, fault.fixes) == ((str(file), 5, 10), (("cuont", "count", False),))
    with translated(Bracketing()):
        assert render(fault) == (
            "<unknown-pack-key:<path-entry:<entry-token:><quoted:jade>><quoted:cuont>> "
            "<did-you-mean:<quoted:count>>"
        )
