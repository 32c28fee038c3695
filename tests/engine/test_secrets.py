"""Two games that differ only in a secret must look alike, in every way, to a player who lacks it."""

from random import Random

import pytest
from support.games import positions, shipped_rules
from support.scenarios import session_from

import duel_dsl
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import HIDDEN, Move, Spot, Top
from duel_dsl.messages import render
from duel_dsl.scenario.position import LivePosition
from duel_dsl.view.move_view import MoveView
from duel_dsl.view.position_view import PositionView

HIDEOUT = """
    counters:
      code: {of: player, between: [0, 9], seen-by: owner}
    places:
      stash: {kind: pile, per-player: true, says: has stashed, seen-by: owner}
      vault: {kind: pile, seen-by: nobody}
    modifiers:
      code-points: {modify: {prestige: {plus: me.code}}}
    actions:
      hide:
        says: hide {kind} under {number}
        phase: main
        choose:
          kind: {one-of: gem, secret: true}
          number: {one-of: 0..9, secret: true}
        do:
          note: {set: me.code, to: number}
          stash: {move: kind, from: vault, to: me.stash}
    setup:
      stock: {before: fill-board, move: one-each(gem), from: bag, to: vault}
    triggers:
      high-code: {event: hide, if: me.code > 4}
    """


def all_that_is_learnt(before, move, viewer):
    """Plays a move, and gives every way in which the viewer can look at it and at what follows."""
    after, mover = before.copy(), before.player
    after.play(move)
    log, view = MoveView(before, after, [viewer]), PositionView(LivePosition(after), viewer)
    return {
        "move": log.move(mover, move),
        "rules": list(log.trace(after.take_trace())),
        "changes": [(each.snapshot, each.totals) for each in log.positions()],
        "snapshot": after.view(viewer),
        "table": (view.places, view.counters, view.totals, view.changed_fields),
        "moves": after.moves(player=viewer),
        "imagined": [after.imagine(viewer, Random(seed)) for seed in range(5)],
    }


def test_a_sealed_bid_is_not_seen():
    game = Game.new(shipped_rules("house/sealed-bid"), starter=0, traced=True)
    low, high = (all_that_is_learnt(game, Move("bid", {"amount": n}), 1) for n in (0, 3))
    assert low == high
    assert low["move"] == Move("bid", {})


def test_an_imagined_game_may_hold_any_sealed_bid():
    game = Game.new(shipped_rules("house/sealed-bid"), starter=0)
    game.play(Move("bid", {"amount": 3}))
    bids = set()
    for seed in range(40):
        imagined = game.imagine(1, Random(seed))
        imagined.play(Move("bid", {"amount": 1}))
        bids.add(imagined.snapshot().counters[Spot("bid", 0)])
    assert bids == {0, 1, 2, 3}


def test_players_keep_their_own_sealed_bids_in_the_games_that_they_imagine():
    game = Game.new(shipped_rules("house/sealed-bid"), starter=0)
    game.play(Move("bid", {"amount": 3}))
    for seed in range(10):
        imagined = game.imagine(0, Random(seed))
        imagined.play(Move("bid", {"amount": 1}))
        assert imagined.snapshot().counters[Spot("bid", 0)] == 3


def test_a_losing_bid_is_never_seen():
    game = Game.new(shipped_rules("house/sealed-bid"), starter=0, traced=True)
    game.play(Move("bid", {"amount": 3}))
    low, high = (all_that_is_learnt(game, Move("bid", {"amount": n}), 0) for n in (0, 2))
    assert low == high


def test_secret_choices_counters_and_piles_are_not_seen(project):
    project.pack("hideout", HIDEOUT)
    game = Game.new(project.load("hideout"), starter=0, traced=True)
    moves = [Move("hide", {"kind": kind, "number": n}) for kind, n in (("red", 1), ("blue", 8))]
    one, other = (all_that_is_learnt(game, move, 1) for move in moves)
    assert one == other
    assert one["snapshot"].tokens[Spot("stash", 0)] == {HIDDEN: 1}
    assert all(imagined.census() == game.census() for imagined in one["imagined"])

    own = all_that_is_learnt(game, moves[1], 0)
    assert own["move"] == moves[1]
    assert own["snapshot"].tokens[Spot("stash", 0)] == {"blue": 1}
    assert own["table"][2][Spot("prestige", 0)] == 8


def test_the_python_api_keeps_secrets(project):
    project.pack("hideout", HIDEOUT)
    game = duel_dsl.Game(duel_dsl.load_rules("hideout"))
    game.play("hide red under 7")
    mine, theirs = game.view(0), game.view(1)
    assert (mine.tokens["me.stash"], mine.values["me.code"]) == ({"red": 1}, 7)
    assert theirs.tokens["opponent.stash"] == {"?": 1}
    assert {"opponent.code", "opponent.prestige"}.isdisjoint(theirs.values)


def thief_about_to_be_bought(reserved, on_top):
    givens = f"""
        given pyramid shows spy-thief
        and player has 3 black, 1 pearl
        and opponent has reserved {reserved}
        and deck 1 starts with {on_top}
        """
    game = session_from(shipped_rules("house/spies"), givens).game
    return Game.arranged(game.rules, game.snapshot(), traced=True)


def test_a_blind_pick_lists_backs_and_refuses_every_name_alike():
    buy = Move("buy", {"card": "spy-thief", "payment": {"black": 3, "pearl": 1}})
    games = [
        thief_about_to_be_bought("grey-1", "red-1-point"),
        thief_about_to_be_bought("red-1-point", "grey-1"),
    ]
    one, other = (all_that_is_learnt(game, buy, 0) for game in games)
    assert one == other
    assert one["moves"] == [Move("filch", {"card": Top("deck-1")})]
    for game in games:
        game.play(buy)
    one, other = (game.refusals(Move("filch", {"card": "grey-1"})) for game in games)
    assert one == other != ()


def test_a_rule_that_waits_does_not_give_away_the_card_that_it_holds(project):
    project.pack(
        "toll",
        """
        triggers:
          toll:
            event: reserve
            do:
              wait: {who: opponent, ask: nod}
              hand-over: {move: cards, to: opponent.reserved}
        questions: {nod: {}}
        """,
    )
    rules, learnt = project.load("toll"), []
    for card in ("grey-2", "red-2-crown"):
        game = session_from(
            rules, f"given board has gold at a1\nand deck 2 starts with {card}"
        ).game
        reserve = Move("reserve", {"cell": "a1", "cards": (Top("deck-2"),)})
        learnt.append(all_that_is_learnt(game, reserve, 1))
    assert learnt[0] == learnt[1]
    imagined = learnt[0]["imagined"][0]
    [held] = imagined.snapshot().cards[Spot("reserved", 0)]
    imagined.play(Move("nod", {}))
    assert imagined.snapshot().cards[Spot("reserved", 1)] == [held]


def test_a_card_that_is_shown_is_known_until_its_deck_is_shuffled(project):
    project.pack(
        "peek",
        """
        actions:
          peek: {phase: main, optional: true, do: {look: {show: "top(deck-1, 2)[2]", to: me}}}
          mix: {phase: main, optional: true, do: {mix: {shuffle: deck-1}}}
        """,
    )
    game = Game.new(project.load("peek"), starter=0)
    second = game.snapshot().cards[Spot("deck-1")][1]
    game.play(Move("peek", {}))
    assert game.view(0).cards[Spot("deck-1")][:3] == [HIDDEN, second, HIDDEN]
    assert game.imagine(0, Random(1)).snapshot().cards[Spot("deck-1")][1] == second
    assert not game.sees(1, second)
    game.play(Move("mix", {}))
    assert not game.sees(0, second)


def test_an_imagined_game_looks_like_the_real_one_and_owes_it_nothing_more():
    packs = "counterfeiters,house/spies,house/veto,house/sealed-bid"
    for number, game in enumerate(positions(shipped_rules(packs), seed=3)):
        for player in (0, 1) if number % 3 == 0 else ():
            imagined = game.imagine(player, Random(number))
            assert imagined.view(player) == game.view(player)
            assert imagined.census() == game.census()
            assert imagined.imagine(player, Random(0)) == game.imagine(player, Random(0))


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("counters: {n: {of: game, seen-by: owner}}", "'of: player'"),
        ("counters: {n: {of: game, between: [1, 3]}}", "starts at 0, outside"),
        ("counters: {n: {of: game, between: [1]}}", "such as [0, 3]"),
        ("places: {heap: {kind: pile, seen-by: owner}}", "has no owner"),
        ("card-types.jewel.fields: {who: {type: player, required: true}}", "no card is printed"),
        (
            "card-types.jewel.fields: {who: {type: player}}\nsetup: {x: {start: grey-1.who}}",
            "'for-each: grey-1.who'",
        ),
        ("setup: {x: {start-again: me, keep: [prestige]}}", "no counter or place"),
        (
            "questions: {q: {says: 'q {c}', choose: {c: {blind: opponent.reserved}},"
            " require: {r: {that: c.prestige > 0}}}}",
            "is picked blind",
        ),
    ],
)
def test_a_mistake_with_secrets_is_explained(project, body, said):
    project.pack("idea", body)
    [fault] = project.faults("idea")
    assert said in fault


def test_a_secret_that_is_still_held_by_name_after_a_question_is_warned_of(project):
    project.pack(
        "guess",
        """
        actions:
          think:
            says: think of {number}
            phase: main
            choose: {number: {one-of: 1..3, secret: true}}
            do: {guess: {who: opponent, ask: guess, with: {answer: number}}}
        questions: {guess: {takes: {answer: number}}}
        """,
    )
    [warning] = project.load("guess").warnings
    assert "secret counter or pile" in render(warning)


@pytest.mark.parametrize(
    ("part", "leaked"),
    [
        ("require: {r: {that: opponent.bid > 1}}", ["bid"]),
        ("says: 'spy {c}', choose: {c: {one-of: opponent.reserved}}", ["reserved"]),
        ("require: {r: {that: me.bid > size(opponent.reserved)}}", []),
    ],
)
def test_legal_moves_that_rest_on_a_secret_are_warned_of(project, part, leaked):
    project.pack("spy", f"actions: {{spy: {{phase: main, {part}}}}}", extends="house/sealed-bid")
    said = [render(warning) for warning in project.load("spy").warnings]
    assert [each.split("'")[3] for each in said] == leaked
