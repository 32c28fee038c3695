"""Whether a fact holds, and if not, what was found instead."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from duel_dsl.scenario import facts, permissions
from duel_dsl.scenario.differences import say_whereabouts, whereabouts
from duel_dsl.scenario.facts import Fact, Measure, NamedCard
from duel_dsl.scenario.made_up import chosen_field
from duel_dsl.scenario.printing import say_list, say_standing, say_tokens
from duel_dsl.scenario.problems import Boards, Mismatch, Reason
from duel_dsl.scenario.scene import Scene

MOST_LISTED = 12


def mismatches(fact: Fact, scene: Scene, beside: Sequence[Fact] = ()) -> list[Mismatch]:
    """Empty if the fact holds. `beside` is the facts of its run of thens."""
    if isinstance(fact, facts.NothingElse):
        return list(_nothing_else(scene, beside))
    return list(CHECKS[type(fact)](fact, scene))


def _has(fact: facts.Has, scene: Scene) -> Iterator[Mismatch]:
    for amount in fact.amounts:
        found = scene.now.count(fact.holder, amount.measure)
        if not amount.wanted.admits(found):
            yield Mismatch(f"expected {amount.wanted} {amount.words}, found {found}", amount.span)
    if fact.only:
        named, kinds = {amount.measure for amount in fact.amounts}, scene.now.game.rules.kinds
        held = scene.now.tokens(fact.holder.spot)
        others = {
            kind: held[kind]
            for kind in held
            if not kinds[kind].marker and Measure("kind", kind) not in named
        }
        if others:
            yield Mismatch(f"expected no other token, found {say_tokens(others)}")


def _changes(fact: facts.Changes, scene: Scene) -> Iterator[Mismatch]:
    assert scene.before
    for amount in fact.amounts:
        old, new = (
            moment.count(fact.holder, amount.measure) for moment in (scene.before, scene.now)
        )
        number, bound = amount.wanted
        if not amount.wanted.admits((new - old) * fact.sign):
            expected = f"{fact.sign * number:+}" if number else "no change in"
            if bound:
                expected = f"a {'gain' if fact.sign > 0 else 'loss'} of {amount.wanted}"
            found = f"{new - old:+} ({old} → {new})" if new != old else f"no change ({old})"
            yield Mismatch(f"expected {expected} {amount.words}, found {found}", amount.span)


def _is_empty(fact: facts.IsEmpty, scene: Scene) -> Iterator[Mismatch]:
    tokens, cards = scene.now.tokens(fact.holder.spot), scene.now.cards(fact.holder.spot)
    if tokens or cards:
        yield Mismatch(
            f"expected nothing there, found {say_tokens(tokens) if tokens else _some(cards)}"
        )


def _cells(fact: facts.Cells, scene: Scene) -> Iterator[Mismatch]:
    found = scene.now.cells(fact.grid.id)
    if wrong := [cell for cell in fact.cells if found[cell.position] != cell.kind]:
        names = fact.grid.cell_names
        stated = {cell.position: cell.kind for cell in fact.cells}
        expected = tuple(stated.get(position, kind) for position, kind in enumerate(found))
        said = [
            f"expected {kind or 'nothing'} at {names[position]}, found {found[position] or 'nothing'}"
            for position, kind, _ in wrong[:3]
        ]
        more = [f"and {len(wrong) - 3} more"] if wrong[3:] else []
        yield Mismatch(
            "; ".join(said + more),
            wrong[0].span,
            boards=Boards(fact.grid.columns, expected, tuple(found)),
        )


def _cards(fact: facts.Cards, scene: Scene) -> Iterator[Mismatch]:
    there, named = scene.now.cards(fact.holder.spot), [card.id for card in fact.cards]
    if fact.extent in ("top", "bottom", "whole"):
        found = {"top": there[: len(named)], "bottom": there[-len(named) :], "whole": there}[
            fact.extent
        ]
        if found != named:
            yield Mismatch(f"expected {_some(named)}, found {_some(found)}")
    elif fact.extent == "absent":
        for card in fact.cards:
            if card.id in there:
                yield Mismatch(f"expected {card.id} to be elsewhere, found it there", card.span)
    else:
        for card in fact.cards:
            yield from _card_is_there(card, there, scene)
        if fact.extent == "only" and (others := [id for id in there if id not in named]):
            yield Mismatch(f"expected no {'other ' if named else ''}card, found {_some(others)}")


def _card_is_there(card: NamedCard, there: list[str], scene: Scene) -> Iterator[Mismatch]:
    game = scene.now.game
    if card.id not in there:
        yield Mismatch(
            f"expected {card.id}, found {_some(there)}", card.span, (_whereabouts(card.id, scene),)
        )
    elif card.chosen is not None:
        found = scene.now.field(card.id, chosen_field(game.rules, game.cards[card.id]))
        if found != card.chosen:
            instead = "nothing chosen yet" if found is None else f"it as {found}"
            yield Mismatch(f"expected {card.id} as {card.chosen}, found {instead}", card.span)


def _sees(fact: facts.Sees, scene: Scene) -> Iterator[Mismatch]:
    for card in fact.cards:
        if scene.now.game.sees(fact.player, card.id) != fact.seen:
            expected, found = ("seen by", "hidden") if fact.seen else ("hidden from", "seen")
            message = (
                f"expected {card.id} to be {expected} {scene.names[fact.player]}, found it {found}"
            )
            yield Mismatch(message, card.span, (_whereabouts(card.id, scene),))


def _started(fact: facts.Started, scene: Scene) -> Iterator[Mismatch]:
    if (starter := scene.now.snapshot.starter) != fact.player:
        yield Mismatch(
            f"expected {scene.names[fact.player]} to have started, found that {scene.names[starter]} did"
        )


def _to_play(fact: facts.ToPlay, scene: Scene) -> Iterator[Mismatch]:
    game = scene.now.game
    if game.player != fact.player or (fact.fresh and not game.turn_is_fresh):
        yield _standing(
            f"{scene.names[fact.player]} to {'start a turn' if fact.fresh else 'play'}", scene
        )


def _wins(fact: facts.Wins, scene: Scene) -> Iterator[Mismatch]:
    result = scene.now.game.result
    won = result is not None and result.winner == fact.player
    if not (
        result
        and won
        and (not fact.by or (result.by == (fact.by,) if fact.only else fact.by in result.by))
    ):
        how = f"{' only' if fact.only else ''} by {fact.by}" if fact.by else ""
        yield _standing(f"{scene.names[fact.player]} to win{how}", scene)


def _goes_on(_: facts.GoesOn, scene: Scene) -> Iterator[Mismatch]:
    if scene.now.game.result is not None:
        yield _standing("the game to go on", scene)


def _is_drawn(_: facts.IsDrawn, scene: Scene) -> Iterator[Mismatch]:
    result = scene.now.game.result
    if result is None or result.winner is not None:
        yield _standing("a draw", scene)


def _applies(fact: facts.Applies, scene: Scene) -> Iterator[Mismatch]:
    rules = scene.now.game.rules
    site = rules.sites[rules.triggers[fact.trigger]]
    notes = [
        note for played in scene.played for note in played.notes if note.site.kind == "trigger"
    ]
    if any(note.applied and note.site.id == fact.trigger for note in notes) != fact.fired:
        expected, found = ("to apply", "did not") if fact.fired else ("not to apply", "did")
        reasons = (Reason(f"{site.id}: {site.text}", site.location),)
        yield Mismatch(f"expected {fact.trigger} {expected}, found that it {found}", None, reasons)


def _nothing_else(scene: Scene, beside: Sequence[Fact]) -> Iterator[Mismatch]:
    from duel_dsl.scenario.accounting import unaccounted

    if others := unaccounted(scene, beside):
        yield Mismatch(f"expected no other change, found that {_some(others)}")


def _standing(expected: str, scene: Scene) -> Mismatch:
    return Mismatch(f"expected {expected}, found that {say_standing(scene.now.game, scene.names)}")


def _whereabouts(card: str, scene: Scene) -> Reason:
    return Reason(
        say_whereabouts(
            scene.now.game.rules, scene.names, card, whereabouts(scene.now.snapshot).get(card)
        )
    )


def _some(items: Sequence[str]) -> str:
    return say_list(items, MOST_LISTED)


CHECKS: dict[type, Callable[[Any, Scene], Iterator[Mismatch]]] = {
    facts.Has: _has,
    facts.Changes: _changes,
    facts.IsEmpty: _is_empty,
    facts.Cells: _cells,
    facts.Cards: _cards,
    facts.Sees: _sees,
    facts.Started: _started,
    facts.ToPlay: _to_play,
    facts.Wins: _wins,
    facts.GoesOn: _goes_on,
    facts.IsDrawn: _is_drawn,
    facts.Applies: _applies,
    facts.Can: permissions.can,
    facts.Cannot: permissions.cannot,
    facts.Ways: permissions.ways,
    facts.Must: permissions.must,
    facts.IsRefused: permissions.is_refused,
}
