"""validate, rules, schema and init, and the guide that teaches them."""

import json
import re
import shlex
import subprocess
import sys

import pytest
import yaml
from jsonschema import Draft202012Validator
from support.projects import REPOSITORY

from duel_dsl.cli.init import install_source
from duel_dsl.packs.layers.excerpts import as_change, every_entry


def run(*arguments, status=0):
    command = [sys.executable, "-c", "from duel_dsl.cli import main; main()", *map(str, arguments)]
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False
    )
    assert (result.returncode, "Traceback" in result.stdout) == (status, False), result.stdout
    return result.stdout


def summary(*paths):
    return json.loads(run("check", "--format", "json", *paths))["summary"]


def test_validate_shows_each_fault_once_with_its_line(project):
    project.pack("good")
    project.pack("house/bad", "tokens:\n  jade: {cuont: 2}")
    project.pack("house/child", extends="house/bad")
    assert run("validate", status=2) == (
        "rules/house/bad.yaml:5: The token 'jade' cannot have 'cuont'. Did you mean 'count'?\n"
        "    5 |   jade: {cuont: 2}\n"
        "1 fault in 3 packs.\n"
    )


def test_validate_loads_named_packs_together_and_the_rest_alone(project):
    project.pack("one", "change: {settings: {token-limit: 8}}")
    project.pack("two/pack", "change: {settings: {token-limit: 9}}")
    assert run("validate") == "No faults in 2 packs.\n"
    for names in (["one", "two"], ["one,two"], ["rules/one.yaml", "rules/two/"]):
        assert "Two packs conflict" in run("validate", *names, status=2)


def test_validate_takes_a_folder_of_packs(project):
    project.pack("club/one", "change: {settings: {token-limit: 8}}")
    project.pack("club/two", "change: {settings: {token-limit: 9}}")
    project.pack("other", "{")
    assert run("validate", "rules/club") == "No faults in rules/club.\n"
    assert run("validate", "rules", status=2).startswith("rules/other.yaml:4:")


def test_validate_names_a_loop_in_the_set_up(project):
    project.pack(
        "mine", "procedures: {echo: {do: {again: {call: echo}}}}\nsetup: {start: {call: echo}}"
    )
    output = run("validate", status=2)
    assert output.startswith("rules/mine.yaml:1: A game cannot start.") and "echo (" in output


def test_validate_warns_of_what_can_never_be_used_or_paid_for(project):
    project.pack(
        "mine", "abilities: {idle: {}}\ncards: {dear: {type: jewel, level: 1, cost: {pearl: 6}}}"
    )
    output = run("validate", "mine")
    assert "rules/mine.yaml:4: Warning: No card has the ability 'idle'" in output
    assert "rules/mine.yaml:5: Warning: 'dear' can never be paid for" in output
    assert output.endswith("No faults in mine, and 2 warnings.\n")


def test_validate_with_nothing_to_check_is_an_error(project):
    assert "There is no pack in a rules/ folder" in run("validate", status=2)
    assert "Did you mean 'base'?" in run("validate", "bsae", status=2)


def test_the_shipped_packs_have_no_fault_or_warning(project, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    assert re.fullmatch(r"No faults in [1-9]\d packs.\n", run("validate"))


def test_a_packs_text_stays_text(project):
    project.pack("marked", "description: '[red]Bold[/red] \u202e'")
    project.pack("escaped", "description: \x1b[2J")
    assert "[red]Bold[/red] \\u202e" in run("rules")
    assert "    4 | description: \\x1b[2J\n" in run("validate", status=2)


def test_rules_lists_the_projects_packs_and_the_shipped_ones(project):
    project.pack("house/rainbow", "description: My own rainbow.")
    own, shipped = run("rules").split("Shipped packs")
    assert "  house/rainbow  My own rainbow.\n" in own
    assert (
        "house/short-game" in shipped
        and "counterfeiters" in shipped
        and "house/rainbow" not in shipped
    )


def test_rules_shows_the_layered_result_and_who_set_it(project):
    project.pack(
        "mine", "change: {settings: {token-limit: 8}, cards: {royal-points: {prestige: 4}}}"
    )
    rows = [re.split(r"  +", line.strip()) for line in run("rules", "mine").splitlines()]
    assert ["token-limit", "mine", "8"] in rows
    assert ["royal-points", "base + mine", "type: royal, prestige: 4"] in rows
    assert ["buy", "base", "buy {card} paying {payment}"] in rows
    assert ["take-line.require.line-length", "base", "A line has a greatest length."] in rows


def test_rules_shows_one_id(project):
    assert yaml.safe_load(run("rules", "house/short-game", "--id", "crowns-to-win")) == {
        "change": {"settings": {"crowns-to-win": 8}}
    }
    assert "Did you mean 'greedy-take'?" in run("rules", "--id", "greedy-taek", status=2)


def test_any_id_can_be_pasted_into_a_pack_and_changes_nothing(project):
    root = project.tree("counterfeiters")
    one_of_each_sort = {entry.path[::2]: entry.path for entry in every_entry(root)}
    for id in ["take", "take-privilege", *map(".".join, one_of_each_sort.values())]:
        project.pack("copy", as_change(root, id), extends="counterfeiters")
        assert project.tree("copy").plain() == root.plain(), id


def test_the_editors_schema_accepts_the_shipped_packs_and_knows_card_fields(project):
    project.pack("mine", "card-types.jewel.fields: {carats: {type: number, text: Its weight.}}")
    project.pack("broken", "{")
    schema = json.loads(run("schema"))
    Draft202012Validator.check_schema(schema)
    editor = Draft202012Validator(schema)
    for file in (REPOSITORY / "rules").rglob("*.yaml"):
        editor.validate(yaml.safe_load(file.read_text("utf-8")))
    assert schema["$defs"]["card"]["properties"]["carats"]["description"] == "Its weight."
    assert editor.is_valid({"change": {"cards": {"grey-3": {"carats": 2, "crowns": None}}}})
    assert not editor.is_valid({"cards": {"ruby": {"type": "jewel", "carats": "two"}}})
    assert not editor.is_valid({"cards": {"duke": {"type": "royal", "carats": 2}}})
    assert not editor.is_valid({"change": {"tokens": {"pearl": {"cuont": 3}}}})
    assert "carats" not in run("schema", "base")


@pytest.fixture(scope="module")
def editor():
    return Draft202012Validator(json.loads(run("schema", "counterfeiters")))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("change: {cards: {grey-3: {prestige: 2}}}", "prestige"),
        ("change: {cards.grey-3: {prestige: 2}}", "prestige"),
        ("change: {cards.grey-3.cost: {red: 2}}", "cost"),
        ("change: {settings.token-limit: 8}", "settings"),
        ("change: {phases.victory.do: {win: {if: null}}}", "if"),
        ("remove: {triggers: [greedy-take]}", "triggers"),
        ("remove: {actions.take-line.require: [not-takeable]}", "actions"),
        ("actions.buy.require: {never: {that: false}}", "require"),
        ("actions.buy.require: {never: {that: false, else: Never.}}", "else"),
        ("actions.buy.require.never: {that: false, text: Never.}", "text"),
        ("actions.buy.choose.card.also: {mine: me.owned}", "also"),
        ("setup.first.else.second.do: {third: {shuffle: deck-1}}", "shuffle"),
    ],
)
def test_the_editors_schema_sees_a_misspelt_key_wherever_it_is(editor, text, word):
    editor.validate(yaml.safe_load(text))
    assert not editor.is_valid(yaml.safe_load(text.replace(word, word + "x")))


def test_init_starts_a_project_whose_workflow_passes(project):
    run("init")
    assert summary() == {"passed": 2, "failed": 0, "errors": 0}
    workflow = yaml.safe_load((project.folder / ".github/workflows/rules.yml").read_text())
    install, *commands = (
        step["run"] for step in workflow["jobs"]["check"]["steps"] if "run" in step
    )
    assert install.startswith('pip install "${SOURCE:?')
    assert len(commands) == 2
    for command in commands:
        run(*shlex.split(command)[1:])


def test_init_overwrites_nothing(project):
    mine = project.write("club/scenarios/my-rule.duel", "mine")
    assert "already has scenarios/my-rule.duel" in run("init", "club", status=2)
    assert [path for path in project.folder.rglob("*") if path.is_file()] == [mine]
    assert "cannot be written" in run("init", mine, status=2)
    assert mine.read_text() == "mine"


def test_init_writes_nothing_if_a_file_stands_where_a_folder_must_go(project):
    mine = project.write("club/scenarios", "mine")
    assert "scenarios is not a folder" in run("init", "club", status=2)
    assert list(mine.parent.iterdir()) == [mine]


@pytest.mark.parametrize(
    ("url", "source"),
    [
        (
            "https://example.org/club/duel-dsl.git",
            "git+https://example.org/club/duel-dsl.git@abc123",
        ),
        ("https://ann:secret@example.org/duel-dsl", "git+https://example.org/duel-dsl@abc123"),
        ("ssh://git@example.org/duel-dsl", "git+ssh://git@example.org/duel-dsl@abc123"),
        ("file:///home/ann/duel-dsl", ""),
        ("https://example.org/'}}${{x", ""),
    ],
)
def test_the_workflow_installs_from_the_git_url_that_this_copy_came_from(url, source):
    assert (
        install_source(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc123"}}))
        == source
    )


@pytest.mark.parametrize(
    "record", ["", '{"url": "https://example.org/duel_dsl.whl", "archive_info": {}}']
)
def test_any_other_copy_leaves_the_source_to_the_repository_variable(record):
    assert install_source(record) == ""


def test_the_guides_examples_work(project):
    blocks = re.findall(
        r"```(\w+)\n(.*?)```", (REPOSITORY / "docs/packs.md").read_text("utf-8"), re.DOTALL
    )
    files = [text for language, text in blocks if language != "console"]
    for text in files:
        project.write(text.splitlines()[0].removeprefix("# "), text)
    assert run("validate") == "No faults in 7 packs.\n"
    assert summary() == {"passed": "".join(files).count("\nscenario:"), "failed": 0, "errors": 0}
    for command, expected in (
        text.split("\n", 1) for language, text in blocks if language == "console"
    ):
        assert run(*shlex.split(command)[2:]).endswith(expected)


def test_a_game_that_extends_nothing(project, monkeypatch):
    monkeypatch.chdir(REPOSITORY / "tests/fixtures/noughts-and-crosses")
    assert run("validate") == "No faults in 1 pack.\n"
    assert summary() == {"passed": 11, "failed": 0, "errors": 0}
