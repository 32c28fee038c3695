"""What must hold in every position of every game."""

import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import HOUSE_RULES, positions, shipped_rules

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import HIDDEN, IllegalMove, Move, Spot, Top
from duel_dsl.language.reader import reader_for
from duel_dsl.scenario.resolver import Attempt

EVERYTHING = "counterfeiters," + ",".join(
    f"house/{name}" for name in ("smugglers", "patrons", "bent-lines", "gems-first")
)
GAMES = ["base", "counterfeiters", EVERYTHING]
seeds = st.integers(0, 2**32)


def some_positions(names, seed):
    """Every position in which a question waits, and some of the others."""
    chance = Random(seed)
    return (
        game
        for game in positions(shipped_rules(names), seed)
        if game.asking or chance.random() < 0.12
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "names", [*GAMES, *HOUSE_RULES, *(f"counterfeiters,{name}" for name in HOUSE_RULES)]
)
@settings(max_examples=3)
@given(seed=seeds)
def test_the_whole_box_stays_in_play_and_a_move_always_exists(names, seed):
    rules = shipped_rules(names)
    for game in positions(rules, seed):
        snapshot = game.snapshot()
        tokens = Counter(kind for cells in snapshot.cells.values() for kind in cells if kind)
        for pile in snapshot.tokens.values():
            assert min(pile.values(), default=1) > 0
            tokens.update(pile)
        assert tokens == {id: kind.count for id, kind in rules.kinds.items()}
        assert sorted(card for cards in snapshot.cards.values() for card in cards) == sorted(
            rules.cards
        )
        assert game.count_moves() > 0


@pytest.mark.parametrize("names", GAMES)
@settings(max_examples=3)
@given(seed=seeds)
def test_every_listed_move_is_listed_once_plays_and_parses_back(names, seed):
    for game in some_positions(names, seed):
        moves = game.moves()
        sentences = [reader_for(game.rules).printer.move(move) for move in moves]
        assert len(set(sentences)) == len(moves) == game.count_moves()
        for move, sentence in zip(moves, sentences, strict=True):
            after = game.copy()
            after.play(move)
            assert after != game
            assert after.census() == game.census()
            assert Attempt.of(
                game, reader_for(game.rules).read("when", sentence)
            ).legal_moves() == [move]


def near_miss(game, move, chance):
    """The move with one detail changed a little."""
    choice = chance.choice(game.rules.moves[move.rule].choices)
    type, old = choice.variable.type, move.details[choice.id]
    if type.name == "tokens":
        new = Counter(old) + Counter(
            chance.sample([kind.id for kind in game.rules.tokens], chance.randint(0, 1))
        )
        new = dict(new - Counter(chance.sample(list(new), min(len(new), chance.randint(0, 1)))))
        return Move(move.rule, move.details | {choice.id: new})
    decks = [id for id, place in game.rules.places.items() if place.kind == "deck"]
    shown = [
        card
        for spot, cards in game.snapshot().cards.items()
        for card in cards[: 1 if spot.id in decks else None]
    ]
    pool = {
        "cell": game.rules.places["board"].cell_names,
        "card": [*shown, *map(Top, decks)],
        "kind": list(game.rules.kinds),
        "deck": decks,
    }[type.name]
    new = chance.choice(pool)
    if type.many:
        new = (*old[chance.randint(0, 1) :], new)
    return Move(move.rule, move.details | {choice.id: new})


@pytest.mark.parametrize("names", GAMES)
@settings(max_examples=5)
@given(seed=seeds)
def test_every_other_move_is_refused_with_a_rule_and_changes_nothing(names, seed):
    chance, earlier, refused = Random(seed), [], 0
    for game in some_positions(names, seed):
        legal = game.moves()
        by_rule = {move.rule: move for move in chance.sample(legal, len(legal))}
        earlier = [*by_rule.values(), *earlier][:25]
        misses = [
            near_miss(game, move, chance) for move in earlier[:6] for _ in range(6) if move.details
        ]
        for move in [*earlier, *misses]:
            before = game.copy()
            if game.count_moves(move):
                before.play(move)
                continue
            with pytest.raises(IllegalMove) as caught:
                game.play(move)
            assert caught.value.rules
            assert set(caught.value.rules) <= set(game.rules.refusals)
            assert game == before
            refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    "names", [*GAMES, "counterfeiters,house/grand-jewels,house/late-refill,house/equal-turns"]
)
@settings(max_examples=4)
@given(seed=seeds)
def test_the_traced_build_plays_as_the_plain_one_does(names, seed):
    rules = shipped_rules(names)
    for plain, traced in zip(
        positions(rules, seed), positions(rules, seed, traced=True), strict=True
    ):
        assert plain.snapshot() == traced.snapshot()
        assert list(plain.legal_moves()) == list(traced.legal_moves())
        assert plain.legal_moves().count == plain.count_moves() == traced.count_moves()
    assert traced.take_trace()
    assert not plain.take_trace()


def test_a_random_move_is_any_legal_one_with_equal_chance():
    class Sweep:
        def __init__(self, total):
            self.fractions = ((index + 0.5) / total for index in range(total))

        def random(self):
            return next(self.fractions)

    for game in some_positions(EVERYTHING, 1):
        moves, sweep = game.moves(), Sweep(game.count_moves())
        assert sorted(repr(game.random_move(sweep)) for _ in moves) == sorted(map(repr, moves))


@pytest.mark.parametrize("names", [*GAMES, "splendor", *HOUSE_RULES])
@pytest.mark.parametrize("last_turn", [7, 400])
def test_a_playout_leaves_the_game_as_its_moves_would_one_by_one(names, last_turn):
    rules = shipped_rules(names)
    for seed in range(3):
        at_once, played = Game.new(rules, seed), []
        at_once.play_at_random(Random(seed), last_turn, played)
        game, chance = Game.new(rules, seed), Random(seed)
        for move in played:
            moves = game.legal_moves()
            assert move == moves.nth(int(chance.random() * moves.count))
            game.push(move)
        assert at_once == game
        assert at_once.log() == game.log()
        is_played_out = game.result or game.turns > last_turn
        assert is_played_out or rules.autoplay or any(prompt.sealed for prompt in rules.prompts)


def test_a_position_can_be_sent_away_in_the_middle_of_a_move():
    game = next(game for game in positions(shipped_rules("counterfeiters"), 3) if game.asking)
    twin = pickle.loads(pickle.dumps(game))
    assert twin == game
    move = game.moves()[0]
    twin.play(move)
    assert twin != game
    game.play(move)
    assert twin == game


def test_a_view_hides_decks_and_what_the_other_player_reserved():
    game = next(
        game
        for game in positions(shipped_rules("base"), 0)
        if game.snapshot().cards[Spot("reserved", 1)]
    )
    real, view = game.snapshot().cards, game.view(0).cards
    for spot, cards in real.items():
        hidden = spot == Spot("reserved", 1) or "deck" in spot.id
        assert view[spot] == ([HIDDEN] * len(cards) if hidden else cards)


def test_an_imagined_game_follows_from_the_view_alone():
    rules = shipped_rules("base")
    game = next(
        game
        for game in positions(rules, 0)
        if game.turn_is_fresh and game.snapshot().cards[Spot("reserved", 1)]
    )
    real, other = game.snapshot(), game.snapshot()
    deck, reserved = (
        other.cards[Spot(rules.deck_of(rules.cards[real.cards[Spot("reserved", 1)][0]]))],
        other.cards[Spot("reserved", 1)],
    )
    deck[0], reserved[0] = reserved[0], deck[0]
    deck.reverse()
    first, second = (
        Game.arranged(rules, each, seed).imagine(0, Random(7))
        for seed, each in enumerate((real, other))
    )
    assert first == second
    assert first.view(0) == game.view(0)
    assert first.census() == game.census()
