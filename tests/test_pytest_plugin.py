import pytest
from support.scenarios import NASTY_TITLE

ROWS = """scenario: Rubies
  then bag has <n> <kind>
  examples:
    | n | kind |
    | 4 | red  |
    | 5 | red  |
"""
PASSES = "scenario: Fine\n  then game goes on\n"


@pytest.fixture
def run(project, capsys):
    def run_pytest(*arguments):
        pytest.main(["-q", "-p", "duel_dsl.pytest_plugin", "--assert=plain", *arguments])
        return capsys.readouterr().out

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        yield run_pytest


def test_each_scenario_and_row_is_a_test_that_can_be_picked(project, run):
    project.write("a.duel", ROWS + PASSES.replace("Fine", NASTY_TITLE) + PASSES * 2)
    project.write("b.duel", "nonsense")
    assert "2 failed, 4 passed" in (out := run())
    assert "expected 5 red, found 4" in out
    ids = [line for line in run("--collect-only").splitlines() if "::" in line]
    assert ids[:2] == ["a.duel::Rubies[4-red]", "a.duel::Rubies[5-red]"]
    assert ids[3:] == ["a.duel::Fine", "a.duel::Fine (2)", "b.duel::b"]
    assert "1 passed" in run(ids[0])
    assert "1 passed" in run(ids[2])


def test_the_last_failure_is_found_again_after_a_line_is_added_above_it(project, run):
    project.write("a.duel", ROWS)
    run()
    project.write("a.duel", "# A remark.\n" + ROWS)
    assert run("--lf").splitlines()[-1].startswith("1 failed")


def test_the_configuration_applies(project, run):
    warned = "scenario: Doubtful\n  then player cannot reserve from deck 1\n"
    project.write("a.duel", f"{warned}@skip\n{PASSES}@long\n{ROWS}")
    assert "1 failed, 2 passed, 1 skipped, 1 warning" in run()
    project.pack("mine", "change:\n  tokens: {red: {count: 6}}")
    for table, summary in [
        ("strict = true", "2 failed, 1 passed, 1 skipped"),
        ("tag = 'not long'", "1 passed, 1 skipped"),
        ("rules = ['mine']", "2 failed, 1 passed, 1 skipped"),
        ("strikt = true", "1 error"),
    ]:
        project.write("pyproject.toml", f"[tool.duel-dsl]\n{table}")
        assert run().splitlines()[-1].startswith(summary)
