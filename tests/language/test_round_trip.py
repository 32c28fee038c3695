"""Whatever is printed reads back as the same value, in every dialect."""

import random

import pytest
from support.games import shipped_rules

from duel_dsl.engine.game import Game
from duel_dsl.language import facts
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.facts import Count, MovePhrase, Play
from duel_dsl.language.reader import reader_for
from duel_dsl.language.steps import Step
from duel_dsl.scenario.describe.changes import describe_changes, describe_standing
from duel_dsl.scenario.describe.givens import describe_position
from duel_dsl.scenario.position import LivePosition

PACKS = ["base", "counterfeiters,house/smugglers,house/stall-clock,house/no-hoarding", "splendor"]


def things_to_say(rules, seed):
    game, chance = Game.new(rules, seed), random.Random(seed)
    for turn in range(120):
        if (player := game.player) is None:
            return
        if game.turn_is_fresh and turn % 15 == 0:
            yield from describe_position(game, exact=turn % 2 == 0)
        before, move = game.copy(), game.random_move(chance)
        phrase = MovePhrase.of(move)
        yield Play(chance.choice([player, None]), phrase, game.play(move))
        yield chance.choice(
            [
                facts.Can(player, phrase),
                facts.Must(player, phrase),
                facts.Cannot(player, phrase, chance.choice([None, *rules.refusals])),
                facts.Ways(player, phrase, Count(turn % 3, chance.choice(["", "at-least"]))),
            ]
        )
        yield from describe_changes(LivePosition(before), LivePosition(game))
        yield from describe_standing(game)


@pytest.mark.parametrize("packs", PACKS)
@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_a_printed_sentence_reads_back_as_itself(dialect, packs):
    reader, sorts = reader_for(shipped_rules(packs), dialect), set()
    for seed in range(2):
        for meaning in things_to_say(reader.rules, seed):
            text = reader.printer.sentence(meaning)
            read = reader.step(Step.of("when" if type(meaning) is Play else "then", text, dialect))
            sorts.add(type(meaning))
            assert type(read) is type(meaning), text
            if hasattr(meaning, "move"):
                # Several moves may share a sentence.
                assert meaning.move.readings[0] in read.move.readings, text
                assert vars(read) | {"move": None} == vars(meaning) | {"move": None}, text
            else:
                assert read == meaning, text
    assert len(sorts) >= 9
