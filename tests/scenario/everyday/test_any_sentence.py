import random
from collections import Counter

import pytest
from support.any_sentence import Sentences
from support.games import shipped_rules
from support.scenarios import run_text

from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import render

AROUND = {
    "en": """\
scenario: x
given player has 4 red, 1 pearl, 1 privilege
and board has blue at a1 b1, gold at c3
and pyramid shows grey-1, red-1-crown
and {given}
when player uses privilege on b1
and {when}
then {then}
""",
    "fr": """\
Scénario : x
Soit le joueur a 4 rouges, 1 Perle et 1 Privilège
Et le plateau a 2 bleus en a1 et b1 et 1 Or en c3
Et la pyramide présente grey-1 et red-1-crown
Et {given}
Quand le joueur utilise un Privilège sur b1
Et {when}
Alors {then}
""",
}
USUAL = {
    "en": {"given": "seed 1", "when": "buy grey-1", "then": "game goes on"},
    "fr": {"given": "la graine est 1", "when": "acheter grey-1", "then": "la partie continue"},
}


def scenarios(language, count, seed=0):
    rules, chance = shipped_rules("counterfeiters"), random.Random(seed)
    sentences = Sentences(reader_for(rules, DIALECTS[language]), chance)
    for _ in range(count):
        role = chance.choice(["given", "when", "then", "then"])
        yield AROUND[language].format_map(USUAL[language] | {role: sentences.draw(role)}), rules


@pytest.mark.parametrize("language", DIALECTS)
def test_whatever_the_grammar_allows_has_an_outcome_in_words(language):
    statuses = Counter()
    for text, rules in scenarios(language, 200):
        (outcome,) = run_text(text, rules)
        statuses[outcome.status] += 1
        assert outcome.status == "passed" or all(map(render, outcome.problems)), text
    assert min(statuses[status] for status in ("passed", "failed", "error")) > 5
