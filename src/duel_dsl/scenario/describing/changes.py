"""Moves that were played → the `when` that replays each, and the `then` facts that say what came of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Spot
from duel_dsl.ir.ruleset import HAND, Ruleset
from duel_dsl.scenario import english
from duel_dsl.scenario.describing.amounts import say_amounts, say_cards, say_cells, totals_of
from duel_dsl.scenario.differences import Difference, differences
from duel_dsl.scenario.facts import Holder, Measure
from duel_dsl.scenario.made_up import chosen_field, is_stand_in
from duel_dsl.scenario.printing import say_list, say_play
from duel_dsl.scenario.scene import Moment, Played


def describe_move(rules: Ruleset, name: str, move: Move, drawn: Sequence[str] = ()) -> str:
    """What follows `when`. `drawn` is what `Game.play` returned; with it, no draw is left to chance."""
    said: list[str] = []
    for outcome, run in groupby(drawn):
        count = len(list(run))
        said += (
            [f"{count} {outcome}"] if count > 1 and outcome in rules.kinds else [outcome] * count
        )
    drawing = say_list(said)
    return say_play(rules, name, move) + (f" drawing {drawing}" if drawn else "")


def describe_changes(
    before: Game, after: Game, names: Sequence[str] = english.PLAYERS
) -> list[str]:
    """Facts that hold after the run of `when` steps from one position to the other.

    Like `nothing else changes`, they take for granted that a kind's home pile has whatever is nowhere else.
    """
    old, new = Moment(before), Moment(after)
    found = differences(after.rules, old.snapshot, new.snapshot)
    return [
        *_counts(old, new, names),
        *_cells(after.rules, found),
        *_cards(new, found, names),
        *_numbers(new, found, names),
    ]


def describe_triggers(played: Iterable[Played]) -> list[str]:
    """Whether each trigger that these moves of a traced game came to fired."""
    fired: dict[str, bool] = {}
    for note in (note for move in played for note in move.notes if note.site.kind == "trigger"):
        fired[note.site.id] = fired.get(note.site.id, False) or note.applied
    return [f"{id} {'applies' if applied else 'does not apply'}" for id, applied in fired.items()]


def describe_standing(game: Game, names: Sequence[str] = english.PLAYERS) -> list[str]:
    """Facts for how the game ended, or for what it waits for."""
    if game.player is not None:
        name = names[game.player]
        answers = {
            game.rules.moves[id].name for id in game.on_offer if game.count_moves(Move(id, {}))
        }
        if game.asking and len(answers) == 1:
            return [f"{name} must {answers.pop()}"]
        return [f"{name} {'starts a turn' if game.turn_is_fresh else 'is to play'}"]
    if game.result is None or game.result.winner is None:
        return ["game is drawn"]
    name = names[game.result.winner]
    return [f"{name} wins by {victory}" for victory in game.result.by] or [f"{name} wins"]


def _counts(old: Moment, new: Moment, names: Sequence[str]) -> Iterator[str]:
    rules = new.game.rules
    for spot in new.snapshot.tokens:
        if spot.player is not None and spot.id != HAND:
            continue
        measures = [Measure("kind", id) for id, kind in rules.kinds.items() if kind.home != spot.id]
        if spot.player is None:
            holder = Holder("pile", spot, rules.places[spot.id].says)
        else:
            holder, measures = (
                Holder("player", spot, names[spot.player]),
                measures + totals_of(rules),
            )
        moved = {
            measure: new.count(holder, measure) - old.count(holder, measure) for measure in measures
        }
        for verb, sign in (("loses", -1), ("gains", 1)):
            if amounts := {
                measure: sign * change for measure, change in moved.items() if sign * change > 0
            }:
                yield f"{holder.name} {verb} {say_amounts(rules, amounts)}"


def _cells(rules: Ruleset, found: list[Difference]) -> Iterator[str]:
    for grid, cells in groupby(
        (each for each in found if each.sort == "cell"), key=lambda each: each.spot.id
    ):
        yield f"{rules.places[grid].says} has {say_cells((cell.id, cell.after) for cell in cells)}"


def _cards(new: Moment, found: list[Difference], names: Sequence[str]) -> Iterator[str]:
    rules = new.game.rules
    changed = {each.spot.id for each in found if each.sort == "card" or _is_a_choice(new, each)}
    for spot in new.snapshot.cards:
        place, cards = rules.places[spot.id], new.cards(spot)
        if not (arrived := [card for card in cards if card in changed]):
            continue
        if spot.player is not None:
            yield f"{names[spot.player]} {place.says} {say_cards(new, spot, arrived)}"
        elif place.kind == "row":
            yield f"{place.says} shows {say_list(arrived)}"
        else:
            top, bottom = cards[: cards.index(arrived[-1]) + 1], cards[cards.index(arrived[0]) :]
            end, shown = ("starts", top) if len(top) <= len(bottom) else ("ends", bottom)
            yield f"{place.says} {end} with {say_list(shown)}"


def _is_a_choice(new: Moment, change: Difference) -> bool:
    return change.sort == "field" and change.id == chosen_field(
        new.game.rules, new.game.cards[change.spot.id]
    )


def _numbers(new: Moment, found: list[Difference], names: Sequence[str]) -> Iterator[str]:
    rules = new.game.rules
    for change in found:
        spot: Spot = change.spot
        if change.sort == "counter":
            subject = "game" if spot.player is None else names[spot.player]
            yield f"{subject} has {say_amounts(rules, {Measure('counter', spot.id): change.after})}"
        elif (
            change.sort == "field"
            and rules.fields[change.id].type == "number"
            and not is_stand_in(spot.id)
        ):
            yield f"{spot.id} has {say_amounts(rules, {Measure('field', change.id): new.field(spot.id, change.id)})}"
