"""The sentences for turns, secrets and fields that name a player read back as they were printed."""

import pytest
from support.games import shipped_rules
from support.projects import REPOSITORY
from support.scenarios import run_text

from duel_dsl.engine.values import Move, Spot, Top
from duel_dsl.language import facts
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.dialects.french import FRENCH
from duel_dsl.language.facts import Holder, Measure, MovePhrase, exactly
from duel_dsl.language.reader import reader_for

STASHING = REPOSITORY / "tests/engine/cases/rules/stashing.yaml"
PACKS = f"house/spies,house/sealed-bid,house/veto,house/best-of-three,{STASHING}"
STASH = Holder("pile", Spot("stash", 1))
FACTS = [
    facts.TurnIs(6),
    facts.NamesPlayer("grey-1", "claimant", 0),
    facts.NamesPlayer("grey-1", "claimant", 1),
    facts.NamesPlayer("grey-1", "claimant", None),
    facts.SeesSecret(0, Spot("bid", 1), False),
    facts.SeesSecret(1, Spot("stash", 0), True),
    facts.SeesSecret(1, Spot("bag"), True),
    facts.Has(STASH, exactly({Measure("kind", "red"): 2})),
    facts.Has(STASH, exactly({Measure("kind", "red"): 2}), only=True),
    facts.Has(STASH, exactly({Measure("tokens"): 0})),
    *(
        facts.Has(Holder.of_player(0), exactly({Measure("counter", id): number}))
        for id in ("bid", "burdens", "vetoes", "games-won")
        for number in (0, 1, 2)
    ),
    *(
        facts.Can(0, MovePhrase.of(move))
        for move in (
            Move("filch", {"card": Top("deck-2")}),
            Move("bid", {"amount": 0}),
            Move("veto", {}),
            Move("allow", {}),
        )
    ),
]


@pytest.mark.parametrize("dialect", [ENGLISH, FRENCH], ids=["en", "fr"])
def test_what_is_printed_reads_back(dialect):
    reader = reader_for(shipped_rules(PACKS), dialect)
    assert [reader.read("then", reader.printer.sentence(fact)) for fact in FACTS] == FACTS


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("it is turn 0", "numbered from 1"),
        ("player has 3 tallies", "always from 0 to 2"),
        ("player is the claimant of royal-turn", "claimant"),
        ("player does not see royal-turn", "found it seen"),
    ],
)
def test_a_given_that_cannot_be_so_is_an_error(given, said):
    [outcome] = run_text(f"rules: {PACKS}\nscenario: x\n  given {given}\n  then game goes on")
    assert outcome.status == "error"
    assert said in outcome.message
