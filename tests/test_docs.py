import re

import pytest
from support.games import shipped_rules
from support.projects import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    return {
        re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        for title in re.findall(r"^#+ (.*)", prose(page), re.M)
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in prose(PAGES[0])] == []


def test_ci_runs_the_readmes_commands():
    commands = re.findall(r"^(\./run .*?) +#", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert len(commands) == 2
    assert all(
        f"\n{command}" in (REPOSITORY / ".ci/run").read_text("utf-8") for command in commands
    )


def test_the_examples_of_the_python_api_run():
    examples = re.findall(
        r"```python\n(.*?)```", (REPOSITORY / "docs/python.md").read_text("utf-8"), re.DOTALL
    )
    assert len(examples) == 3
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize(
    "example",
    re.findall(r"```yaml\n(.*?)```", (REPOSITORY / "docs/vocabulary.md").read_text("utf-8"), re.S),
    ids=lambda example: re.sub(r"\W+", "-", example)[:30],
)
def test_the_examples_of_the_vocabulary_load_with_no_warning(project, example):
    project.pack("example", example)
    assert project.load("example").warnings == ()


def test_the_manual_lists_every_refusal_of_the_game_and_its_expansion():
    page = (REPOSITORY / "docs/language.md").read_text("utf-8")
    refusals = shipped_rules("counterfeiters").refusals
    assert [id for id in refusals if f"\n| `{id}` |" not in page] == []
