"""All that the page is told. Nothing reaches it but through here, and through `scene` and `log`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from duel_dsl.bots.built_in import BOTS
from duel_dsl.diagnostics import Message
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError
from duel_dsl.language.printer import Printer
from duel_dsl.messages import localized, render, say
from duel_dsl.play.replies import MOST_FAULTS
from duel_dsl.report.html.looks import Pieces
from duel_dsl.report.html.pool import Pool
from duel_dsl.report.terminal.rulings import refusals_of
from duel_dsl.scenario.explanations import standing
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.text import shown_location
from duel_dsl.web import saving, things
from duel_dsl.web.arranging import Arrangement
from duel_dsl.web.log import Log
from duel_dsl.web.pointing import Way
from duel_dsl.web.room import Room
from duel_dsl.web.scene import Json, ScenePainter

MOST_OFFERS = 12
MOST_PAYMENTS = 6
MOST_OPTIONS = 200


def page_state(room: Room, log: Log) -> Json:
    return _Describer(room).everything(log)


def saving_state(room: Room) -> Json:
    return {
        "file": saving.USUAL_FILE,
        "title": saving.title_to_offer(room.state, room.viewers),
        "facts": [room.state.printer.sentence(fact) for fact in room.facts_to_offer()],
    }


class _Describer:
    def __init__(self, room: Room) -> None:
        self._room, self._game, self._printer = room, room.state.game, room.state.printer
        self._rules = self._game.rules
        self._pieces = Pieces(self._printer, Pool())
        self._painter = ScenePainter(self._game, room.viewers, self._pieces, self._printer)

    def everything(self, log: Log) -> Json:
        room, game, company = self._room, self._game, self._room.company
        state = {
            "version": room.version,
            "position": room.table_version,
            "packs": self._rules.packs,
            "scene": self._painter.scene(),
            "standing": self._standing(),
            "is_over": game.player is None,
            "log": log.entries(room.state, room.viewers),
            "can_undo": room.table.can_undo,
            "hides_nothing": company.hides_nothing,
            "waits_for_a_bot": room.waits_for_a_bot,
            "handover": self._handover(),
            "company": self._company(),
            "pointing": self._pointing() if room.may_move else None,
            "arranging": self._arranging() if room.is_arranging else None,
            "refusal": self._refusal(),
            "notice": room.notice
            and {"lines": list(map(render, room.notice.lines)), "is_fault": room.notice.is_fault},
            "pack_faults": [
                {"where": shown_location(fault.location), "text": render(fault)}
                for fault in room.pack_faults[:MOST_FAULTS]
            ],
        }
        return state | {"pool": self._pieces.pool.values()}

    def _standing(self) -> str:
        game = self._game
        if game.player is None:
            return say("web-standing", standing=standing(game, self._printer))
        name = self._printer.names[game.player]
        if self._room.waits_for_a_bot:
            return say("web-thinking", name=name)
        return say("web-to-answer", name=name) if game.asking else say("web-to-play", name=name)

    def _handover(self) -> str | None:
        if self._game.player is None or not self._room.company.waits_for_handover(self._game):
            return None
        return say("web-take-the-screen", name=self._printer.names[self._game.player])

    def _company(self) -> Json:
        usual = Printer(self._rules, self._printer.dialect).names
        names = self._printer.names
        return {
            "players": self._room.company.players,
            "names": () if names == usual else names,
            "sizes": self._rules.seats.allowed,
            "bots": list(BOTS),
        }

    # Pointing

    def _pointing(self) -> Json:
        game, pointer, selection = self._game, self._room.pointer, self._room.selection
        possible = {way.move.rule for way in pointer.open_ways(selection._replace(rule=""))}
        next_things = pointer.next_things(selection)
        return {
            "is_asked": game.asking,
            "rule": selection.rule,
            "moves": self._moves(possible),
            "pointed": [self._option(each) for each in selection.pointed],
            "next": [self._option(each) for each in next_things[:MOST_OPTIONS]],
            "ready": pointer.affordable(),
            "places": [things.place(spot) for spot in pointer.places(selection)],
            "offers": [self._offer(ways) for ways in pointer.offers(selection)[:MOST_OFFERS]],
            "remarks": [render(remark) for remark in self._remarks()],
        }

    def _remarks(self) -> list[Message]:
        pointer = self._room.pointer
        names = [self._printer.things.move(id).name for id in pointer.too_many]
        if names:
            return [Message("web-too-many-ways", moves=names)]
        return [] if pointer.ways else [Message("rules-leave-no-move")]

    def _moves(self, possible: set[str]) -> list[Json]:
        """A move that a card grants is on offer to everyone, and worth showing only to its owner."""
        rules = [self._printer.things.move(id) for id in self._game.on_offer]
        return [
            {
                "rule": rule.id,
                "name": rule.name,
                "text": self._text_of(rule.id),
                "is_possible": rule.id in possible,
                "has_choices": bool(rule.choices),
            }
            for rule in rules
            if rule.id in possible or not any(choice.ability for choice in rule.choices)
        ]

    def _text_of(self, rule: str) -> str:
        return " ".join(localized(self._rules.sites[self._rules.moves[rule].site].text).split())

    def _option(self, thing: str) -> Json:
        sort, id = things.parts(thing)
        option, printer = {"thing": thing, "label": id}, self._printer
        if sort == "kind" and id in self._rules.kinds:
            return option | {"label": printer.kind(id), "look": self._pieces.kinds[id]}
        if sort == "card" and self._painter.sees(id):
            return option | self._painter.card(id)
        if sort == "deck" and id in self._rules.places:
            return option | {"label": printer.place(id)}
        if sort == "player" and id in map(str, self._rules.seats):
            return option | {"label": printer.names[int(id)]}
        if sort == "word":
            return option | {"label": printer.things.word("choices", id)}
        return option

    def _offer(self, ways: Sequence[Way]) -> Json:
        move = ways[0].move
        choices = self._rules.moves[move.rule].choices
        paying = [choice.id for choice in choices if things.is_payment(choice)]
        unpaid = Move(move.rule, {id: it for id, it in move.details.items() if id not in paying})
        return {
            "rule": move.rule,
            "label": self._printer.move(unpaid),
            "text": self._text_of(move.rule),
            "has_choices": bool(choices),
            "is_spelt": ways[0].is_spelt_by(self._room.selection.pointed),
            "ways": [
                {
                    "number": way.number,
                    "sentence": self._printer.move(way.move),
                    "payment": [self._option(each)["look"] for each in way.payment],
                }
                for way in ways[:MOST_PAYMENTS]
            ],
            "more": say("web-more-payments", count=more)
            if (more := len(ways[MOST_PAYMENTS:]))
            else None,
        }

    def _refusal(self) -> Json | None:
        # What was pointed at comes from the page, and may name nothing that the rules know.
        with suppress(DuelError):
            if attempt := self._room.refusal:
                return self._refused(attempt)
        return None

    def _refused(self, attempt: Attempt) -> Json:
        printer, is_typed = self._printer, self._room.typed_refusal is not None
        advice = [
            note.message
            for note in attempt.advice(printer)
            if is_typed or note.message.code == "tokens-missing"
        ]
        rules = [
            {"id": id, "text": text, "where": shown_location(location) if location else ""}
            for _, id, text, location, _ in refusals_of(attempt.reasons(), printer)
        ]
        move = attempt.phrase.text or printer.move(attempt.patterns[0])
        return {
            "heading": say("web-refused", move=move),
            "rules": rules,
            "advice": [say("web-standing", standing=each) for each in advice],
        }

    # Arranging

    def _arranging(self) -> Json:
        held, arrangement = self._room.held, Arrangement(self._game)
        card, kind = (
            (arrangement.card_of(held), arrangement.kind_of(held)) if held else (None, None)
        )
        kinds = arrangement.kinds_to_choose(card) if card else ()
        shown = things.thing("card", card) if card else things.thing("kind", kind)
        return {
            "held": held and held._asdict(),
            "piece": (self._painter.card(card) if card else self._option(shown)) if held else None,
            "choices": [self._option(things.thing("kind", each)) | {"id": each} for each in kinds],
            "box": self._painter.box(),
        }
