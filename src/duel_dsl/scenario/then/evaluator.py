"""Says whether a fact holds and, if not, what was found instead."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from duel_dsl.diagnostics import Diagnostic, GridComparison, Message, Note
from duel_dsl.language import facts
from duel_dsl.language.facts import Amount, Fact, Measure, NamedCard
from duel_dsl.language.printer import Printer
from duel_dsl.scenario.explanations import some_of, standing, where_it_is
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.position import naming_of
from duel_dsl.scenario.then import permissions
from duel_dsl.scenario.then.nothing_else import unaccounted
from duel_dsl.scenario.then.scene import Scene

MOST_LISTED = 12
MOST_CELLS_TOLD = 3


def failures(fact: Fact, scene: Scene, beside: Sequence[Fact] = ()) -> list[Diagnostic]:
    """It is empty if the fact holds. `beside` is the other facts in its run of thens."""
    found = (
        _nothing_else(scene, beside)
        if isinstance(fact, facts.NothingElse)
        else CHECKS[type(fact)](fact, scene)
    )
    return [failure.replace(severity="failure") for failure in found]


def _has(fact: facts.Has, scene: Scene) -> Iterator[Diagnostic]:
    printer = scene.printer
    for amount in fact.amounts:
        found = scene.now.count(fact.holder, amount.measure)
        if not amount.wanted.admits(found):
            yield Diagnostic(
                "wrong-count",
                wanted=printer.count(amount.wanted),
                things=_things(amount, printer),
                found=found,
            ).over(amount.span)
    if fact.only:
        named, kinds = {amount.measure for amount in fact.amounts}, scene.now.rules.kinds
        held = scene.now.tokens(fact.holder.spot)
        others = {
            kind: count
            for kind, count in held.items()
            if not kinds[kind].marker and Measure("kind", kind) not in named
        }
        if others:
            yield Diagnostic("other-tokens", tokens=printer.tokens(others))


def _things(amount: Amount, printer: Printer) -> str:
    return amount.words or printer.noun(amount.measure, amount.wanted.number)


def _changes(fact: facts.Changes, scene: Scene) -> Iterator[Diagnostic]:
    for amount in fact.amounts:
        old, new = (
            position.count(fact.holder, amount.measure) for position in (scene.before, scene.now)
        )
        if not amount.wanted.admits((new - old) * fact.sign):
            found = Message("found-change", change=new - old, old=old, new=new)
            yield Diagnostic(
                "wrong-change",
                wanted=_wanted_change(amount, fact.sign, scene.printer),
                found=found if new != old else Message("found-no-change", old=old),
            ).over(amount.span)


def _wanted_change(amount: Amount, sign: int, printer: Printer) -> Message:
    things, count = _things(amount, printer), printer.count(amount.wanted)
    if amount.wanted.bound and sign > 0:
        return Message("wanted-gain", wanted=count, things=things)
    if amount.wanted.bound:
        return Message("wanted-loss", wanted=count, things=things)
    if amount.wanted.number:
        return Message("wanted-change", change=sign * amount.wanted.number, things=things)
    return Message("wanted-no-change", things=things)


def _is_empty(fact: facts.IsEmpty, scene: Scene) -> Iterator[Diagnostic]:
    tokens, cards = scene.now.tokens(fact.holder.spot), scene.now.cards(fact.holder.spot)
    if tokens or cards:
        yield Diagnostic(
            "not-empty", found=scene.printer.tokens(tokens) if tokens else _some(cards)
        )


def _cells(fact: facts.Cells, scene: Scene) -> Iterator[Diagnostic]:
    found, kind = scene.now.cells(fact.grid), scene.printer.kind
    wrong = [cell for cell in fact.cells if found[cell.name] != cell.kind]
    if not wrong:
        return
    told = [
        Message("wrong-cell", wanted=kind(cell.kind), cell=cell.name, found=kind(found[cell.name]))
        for cell in wrong[:MOST_CELLS_TOLD]
    ]
    if more := len(wrong) - len(told):
        told.append(Message("and-more", count=more))
    expected = found | dict(fact.cells)
    rules = scene.now.rules
    drawings = (
        tuple(id and rules.name_of("tokens", id) for id in cells.values())
        for cells in (expected, found)
    )
    grids = GridComparison(rules.places[fact.grid].columns, *drawings)
    yield (
        Diagnostic("wrong-cells", cells=told)
        .over(fact.spans.get(wrong[0].name))
        .replace(grids=grids)
    )


def _cards(fact: facts.Cards, scene: Scene) -> Iterator[Diagnostic]:
    there, named = scene.now.cards(fact.holder.spot), [card.id for card in fact.cards]
    if fact.extent in ("top", "bottom", "whole"):
        found = {"top": there[: len(named)], "bottom": there[-len(named) :], "whole": there}[
            fact.extent
        ]
        if found != named:
            yield Diagnostic("wrong-cards", wanted=_some(named), found=_some(found))
    elif fact.extent == "absent":
        for card in fact.cards:
            if card.id in there:
                yield Diagnostic("card-is-there", card=card.id).over(card.span)
    else:
        for card in fact.cards:
            yield from _card_is_there(card, there, scene)
        if fact.extent == "only" and (others := [id for id in there if id not in named]):
            if named:
                yield Diagnostic("other-cards", found=_some(others))
            else:
                yield Diagnostic("some-cards", found=_some(others))


def _card_is_there(card: NamedCard, there: list[str], scene: Scene) -> Iterator[Diagnostic]:
    now = scene.now
    if card.id not in there:
        absent = Diagnostic("wrong-cards", wanted=card.id, found=_some(there))
        yield absent.over(card.span).noting(_whereabouts(card.id, scene))
    elif card.chosen is not None:
        found = now.field(card.id, chosen_field(now.rules, now.all_cards[card.id]))
        wanted, chosen = (scene.printer.kind(str(each)) for each in (card.chosen, found))
        if found is None:
            yield Diagnostic("nothing-chosen-yet", card=card.id, wanted=wanted).over(card.span)
        elif found != card.chosen:
            yield Diagnostic("wrong-choice", card=card.id, wanted=wanted, found=chosen).over(
                card.span
            )


def _sees(fact: facts.Sees, scene: Scene) -> Iterator[Diagnostic]:
    name = scene.printer.names[fact.player]
    for card in fact.cards:
        if scene.now.game.sees(fact.player, card.id) == fact.seen:
            continue
        if fact.seen:
            failure = Diagnostic("card-is-hidden", card=card.id, name=name)
        else:
            failure = Diagnostic("card-is-seen", card=card.id, name=name)
        yield failure.over(card.span).noting(_whereabouts(card.id, scene))


def _sees_secret(fact: facts.SeesSecret, scene: Scene) -> Iterator[Diagnostic]:
    game, spot = scene.now.game, fact.secret
    is_counter = spot.id in game.rules.counters
    seen = (
        spot in game.view(fact.player).counters if is_counter else game.sees_into(fact.player, spot)
    )
    if seen != fact.seen:
        yield Diagnostic("found-instead", found=scene.printer.sentence(replace(fact, seen=seen)))


def _names_player(fact: facts.NamesPlayer, scene: Scene) -> Iterator[Diagnostic]:
    found = naming_of(scene.now, fact.card, fact.field)
    if found != fact:
        yield Diagnostic("found-instead", found=scene.printer.sentence(found))


def _turn_is(fact: facts.TurnIs, scene: Scene) -> Iterator[Diagnostic]:
    found = facts.TurnIs(scene.now.snapshot.turn_number)
    if found != fact:
        yield Diagnostic("found-instead", found=scene.printer.sentence(found))


def _started(fact: facts.Started, scene: Scene) -> Iterator[Diagnostic]:
    if (starter := scene.now.snapshot.starter) != fact.player:
        names = scene.printer.names
        yield Diagnostic("wrong-starter", name=names[fact.player], starter=names[starter])


def _to_play(fact: facts.ToPlay, scene: Scene) -> Iterator[Diagnostic]:
    game, name = scene.now.game, scene.printer.names[fact.player]
    if fact.fresh and (game.player != fact.player or not game.turn_is_fresh):
        yield Diagnostic("not-starting-a-turn", name=name, standing=_standing(scene))
    elif game.player != fact.player:
        yield Diagnostic("not-to-play", name=name, standing=_standing(scene))


def _wins(fact: facts.Wins, scene: Scene) -> Iterator[Diagnostic]:
    result, name = scene.now.game.result, scene.printer.names[fact.player]
    has_won = result is not None and fact.player in result.winners
    met = result.by if result and has_won else ()
    victory = scene.printer.rules.name_of("victories", fact.by or "")
    if fact.only and met != (fact.by,):
        yield Diagnostic("no-win-only-by", name=name, victory=victory, standing=_standing(scene))
    elif fact.by and fact.by not in met:
        yield Diagnostic("no-win-by", name=name, victory=victory, standing=_standing(scene))
    elif not has_won:
        yield Diagnostic("no-win", name=name, standing=_standing(scene))


def _goes_on(_: facts.GoesOn, scene: Scene) -> Iterator[Diagnostic]:
    if scene.now.game.result is not None:
        yield Diagnostic("game-has-ended", standing=_standing(scene))


def _is_drawn(_: facts.IsDrawn, scene: Scene) -> Iterator[Diagnostic]:
    result = scene.now.game.result
    if result is None or result.winners:
        yield Diagnostic("no-draw", standing=_standing(scene))


def _applies(fact: facts.Applies, scene: Scene) -> Iterator[Diagnostic]:
    rules = scene.now.rules
    site = rules.sites[rules.triggers[fact.trigger]]
    applied = (entry.site for played in scene.played for entry in played.trace if entry.applied)
    if any(each.kind == "trigger" and each.id == fact.trigger for each in applied) == fact.fired:
        return
    if fact.fired:
        failure = Diagnostic("trigger-did-not-apply", trigger=fact.trigger)
    else:
        failure = Diagnostic("trigger-applied", trigger=fact.trigger)
    yield failure.noting(Note(Message("rule-says", rule=site.id, text=site.text), site.location))


def _nothing_else(scene: Scene, beside: Sequence[Fact]) -> Iterator[Diagnostic]:
    if others := unaccounted(scene, beside):
        yield Diagnostic("other-changes", changes=_some(others))


def _standing(scene: Scene) -> Message:
    return standing(scene.now.game, scene.printer)


def _whereabouts(card: str, scene: Scene) -> Note:
    return Note(where_it_is(card, scene.now, scene.printer))


def _some(items: Sequence[str | Message]) -> Message:
    return some_of(items, MOST_LISTED)


def _not(fact: facts.Not, scene: Scene) -> Iterator[Diagnostic]:
    inner, printer = fact.fact, scene.printer
    if isinstance(inner, facts.IsRefused):
        # A refused move that no `it is refused` follows has failed already.
        return
    if not failures(inner, scene):
        is_about_the_turn = isinstance(inner, facts.GoesOn | facts.Wins | facts.ToPlay | facts.Must)
        found = _standing(scene) if is_about_the_turn else printer.sentence(inner)
        yield Diagnostic("opposite-holds", wanted=printer.sentence(fact), found=found)


CHECKS: dict[type, Callable[[Any, Scene], Iterator[Diagnostic]]] = {
    facts.Not: _not,
    facts.Has: _has,
    facts.Changes: _changes,
    facts.IsEmpty: _is_empty,
    facts.Cells: _cells,
    facts.Cards: _cards,
    facts.Sees: _sees,
    facts.SeesSecret: _sees_secret,
    facts.NamesPlayer: _names_player,
    facts.TurnIs: _turn_is,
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
