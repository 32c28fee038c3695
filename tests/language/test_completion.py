import pytest
from support.projects import REPOSITORY

from duel_dsl.language.completion import continuations
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.dialects.french import FRENCH
from duel_dsl.language.reader import reader_for
from duel_dsl.packs.lookup import PackName
from duel_dsl.workspace import Workspace


@pytest.fixture(scope="module")
def base():
    return Workspace().rules([PackName("base", REPOSITORY)])


@pytest.mark.parametrize(
    ("dialect", "role", "typed", "lines"),
    [
        (ENGLISH, "then", "player is t", ["player is to play"]),
        (ENGLISH, "then", "the bo", ["the board"]),
        (ENGLISH, "given", "setting to", ["setting token-limit"]),
        (ENGLISH, "then", "Ada owns red-1-p", ["Ada owns red-1-plain", "Ada owns red-1-point"]),
        (ENGLISH, "then", "it is refused because line-s", ["it is refused because line-shape"]),
        (ENGLISH, "then", "player cannot rep", ["player cannot replenish"]),
        (ENGLISH, "when", "player rep", ["player replenishes"]),
        (ENGLISH, "when", "buy red-1-plain p", ["buy red-1-plain paying"]),
        (ENGLISH, "then", "she no longer has any priv", ["she no longer has any privilege"]),
        (ENGLISH, "then", "zzz zzz ", []),
        (FRENCH, "then", "le pl", ["le plateau"]),
        (FRENCH, "then", "l'adv", ["l'adversaire"]),
        (FRENCH, "then", "Ada a 2 PRIVILE", ["Ada a 2 Privilège"]),
        (FRENCH, "when", "Ada ach", ["Ada achète"]),
    ],
)
def test_a_sentence_goes_on_as_the_grammar_allows(base, dialect, role, typed, lines):
    found = continuations(reader_for(base, dialect, ("Ada", "Ben")), role, typed)
    assert [typed[: each.start] + each.text for each in found] == lines
