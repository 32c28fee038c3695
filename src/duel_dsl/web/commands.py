"""Checks the requests that the page sends, and carries them out in the room."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from duel_dsl.bots.built_in import BOTS
from duel_dsl.errors import DuelError
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.web.company import PERSON
from duel_dsl.web.room import Notice, Room

T = TypeVar("T")


class BadRequest(Exception):
    """The page sends no such request."""


class Request:
    def __init__(self, body: object) -> None:
        if not isinstance(body, dict):
            raise BadRequest
        self._body = body

    def one(self, name: str, wanted: type[T]) -> T:
        return _checked(self._body.get(name), wanted)

    def maybe(self, name: str, wanted: type[T]) -> T | None:
        return None if self._body.get(name) is None else self.one(name, wanted)

    def each(self, name: str, wanted: type[T]) -> list[T]:
        return [_checked(member, wanted) for member in self.one(name, list)]

    def among(self, name: str, known: Mapping[str, T]) -> T:
        if (key := self.one(name, str)) not in known:
            raise BadRequest
        return known[key]

    def players(self) -> list[str]:
        players = self.each("players", str)
        if not players or not set(players) <= {PERSON, *BOTS}:
            raise BadRequest
        return players


COMMANDS: dict[str, Callable[[Room, Request], None]] = {
    "point": lambda room, it: room.point(it.one("thing", str)),
    "mean": lambda room, it: room.narrow_to(it.one("rule", str)),
    "let-go": lambda room, it: room.let_go(),
    "play": lambda room, it: room.play(it.one("way", int)),
    "type": lambda room, it: room.enter_line(it.one("text", str)),
    "bot": lambda room, it: room.let_bot_move(),
    "undo": lambda room, it: room.undo(),
    "take-the-screen": lambda room, it: room.take_the_screen(),
    "show-everything": lambda room, it: room.show_everything(it.one("on", bool)),
    "seat": lambda room, it: room.seat(it.players()),
    "deal": lambda room, it: room.deal(it.players(), it.each("names", str)),
    "arrange": lambda room, it: room.arrange(it.one("on", bool)),
    "touch": lambda room, it: room.touch(it.one("thing", str), it.one("place", str)),
    "count": lambda room, it: room.adjust_counter(
        it.one("counter", str), it.maybe("seat", int), 1 if it.one("up", bool) else -1
    ),
    "give-turn": lambda room, it: room.give_turn(it.one("seat", int)),
    "choose-for-card": lambda room, it: room.choose_for_card(it.one("kind", str)),
    "clear-table": lambda room, it: room.clear_table(),
    "speak": lambda room, it: room.set_dialect(it.among("language", DIALECTS)),
    "save": lambda room, it: room.save(
        it.one("file", str), it.one("title", str), it.each("facts", int)
    ),
}


def carry_out(room: Room, request: Request) -> None:
    """A request from a page that is behind is dropped. Raises BadRequest."""
    command = request.among("do", COMMANDS)
    if request.one("position", int) != room.table_version:
        return
    room.begin_change()
    try:
        command(room, request)
    except DuelError as error:
        room.notice = Notice(error.diagnostics, is_fault=True)


def _checked(value: Any, wanted: type[T]) -> T:
    if type(value) is not wanted:
        raise BadRequest
    if isinstance(value, str) and value != value.encode(errors="replace").decode():
        # JSON can spell half a character, which no file or answer could hold.
        raise BadRequest
    return value
