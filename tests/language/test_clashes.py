"""A pack may not give a word a second meaning where a sentence could mean either."""

import pytest
from support.commands import run
from support.scenarios import run_paths

CLASHES = {
    "tokens: {crown: {count: 2}}": "the token 'crown' from the quantity 'crowns'",
    "tokens: {pearls: {count: 2}}": "the token 'pearls' from the token 'pearl'",
    "tokens: {token: {count: 2}}": "the token 'token' from 'token', a word of the language",
    "counters: {loot: {of: player, says: bonuses}}": "the counter 'loot' from the quantity 'bonuses'",
    "places: {sack: {kind: pile, says: the bag}}": "the place 'sack' from the place 'bag'",
    "cards: {player: {type: jewel, level: 1}}": "the card 'player' from 'player', a word of the language",
}
DISTINCT = [
    "tokens: {tin: {count: 1}, tine: {count: 1}}",
    "cards: {ring: {type: jewel, level: 1}, rings: {type: jewel, level: 1}}",
    "counters: {loot: {of: game, says: crowns}}",
]


def outcome_with(project, body):
    project.pack("mine", body)
    (outcome,) = run_paths(
        [project.write("a.duel", "rules: mine\nscenario: t\n  then game goes on\n")]
    )
    return outcome


@pytest.mark.parametrize("body", CLASHES)
def test_a_clash_is_one_fault_on_the_authors_line(project, body):
    outcome = outcome_with(project, body)
    (problem,) = outcome.problems
    assert outcome.status == "error"
    assert str(problem.location).endswith("mine.yaml:4")
    assert CLASHES[body] in outcome.message


@pytest.mark.parametrize("body", DISTINCT)
def test_words_that_a_sentence_tells_apart_are_allowed(project, body):
    assert outcome_with(project, body).status == "passed"


def test_validate_reports_a_clash(project):
    project.pack("mine", "tokens: {crown: {count: 2}}")
    ran = run("validate", "mine")
    assert ran.status == 2
    assert "mine.yaml:4: A scenario could not tell the token 'crown'" in ran.out
