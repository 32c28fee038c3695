"""The project's own scenarios, as they are and with the game's words changed."""

import re

import pytest
from support.projects import REPOSITORY

import duel_dsl

FILES = sorted((REPOSITORY / "scenarios").rglob("*.duel"))
OTHER_WORDS = {
    "privilege": "favour",
    "crown": "laurel",
    "prestige": "renown",
    "bonus": "rebate",
    "gold": "mithril",
    "pearl": "coral",
    "glassware": "trinket",
    "jewel": "relic",
    "royal": "noble",
    "counterfeiter": "tinker",
    "pyramid": "market",
    "reserve": "secure",
    "replenish": "restock",
    "steal": "pilfer",
}
GAME_WORD = re.compile("|".join(OTHER_WORDS), re.IGNORECASE)


def not_passing(outcomes):
    assert outcomes
    return [
        f"{each.file}:{each.line}: {each.message}" for each in outcomes if each.status != "passed"
    ]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(REPOSITORY).as_posix())
def test_scenarios_pass(file):
    assert not_passing(duel_dsl.check(file)) == []


@pytest.mark.slow
def test_scenarios_pass_with_the_games_words_renamed(tmp_path):
    def renamed(text):
        return GAME_WORD.sub(lambda word: OTHER_WORDS[word[0].lower()], text)

    for file in [*(REPOSITORY / "rules").rglob("*.*"), *FILES]:
        copy = tmp_path / renamed(file.relative_to(REPOSITORY).as_posix())
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(renamed(file.read_text(encoding="utf-8")), encoding="utf-8")
    assert duel_dsl.load_rules("tinkers", folder=tmp_path).card("forger-laurels")["laurels"] == 2
    assert not_passing(duel_dsl.check(tmp_path / "scenarios")) == []


def test_the_interpreter_names_nothing_of_the_game():
    """The starter project of `init` is an example for users, and no part of the interpreter."""
    sources = [
        file
        for file in (REPOSITORY / "src").rglob("*.*")
        if file.suffix in (".py", ".lark", ".js", ".html")
    ]
    naming = {
        file.name: found
        for file in sources
        if (found := re.findall(rf"\b(?:{GAME_WORD.pattern})", file.read_text("utf-8")))
    }
    assert len(sources) > 50
    assert naming == {}
