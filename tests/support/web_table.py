"""The table in a browser: a room to play in, and a server for it in a thread of this process."""

import asyncio
from contextlib import contextmanager
from threading import Thread

from duel_dsl.play.table import Table
from duel_dsl.scenario.runner import Runner
from duel_dsl.web.commands import Request, carry_out
from duel_dsl.web.company import Company
from duel_dsl.web.log import Log
from duel_dsl.web.page_state import page_state
from duel_dsl.web.room import Room
from duel_dsl.web.server import TableServer


def room_at_a_new_game(project, *packs, players=("", ""), seed=None):
    table = Table.at_a_new_game(project.workspace, project.names(*packs), seed, len(players))
    return Room(table, Company(players), project.folder)


def room_at(project, steps, rules="base", players=("", "")):
    """A room after some steps, which are written one to a line."""
    lines = [f"rules: {rules}", "scenario: Start", *steps.strip().split("\n")]
    text = "".join(f"{line.strip()}\n" for line in [*lines, "then the game goes on"])
    path = project.write("start.duel", text)
    table = Table.at_a_step(Runner(project.workspace), f"{path}:{len(lines)}")
    return Room(table, Company(players), project.folder)


def do(room, command, **details):
    """Send a command as the page does, and return what the page is then told."""
    carry_out(room, Request({"do": command, "position": room.table_version, **details}))
    return told(room)


def told(room):
    return page_state(room, Log())


def point(room, *things):
    return [do(room, "point", thing=thing) for thing in things][-1]


def offers(state):
    return [way["sentence"] for offer in state["pointing"]["offers"] for way in offer["ways"]]


def play_offer(room, sentence):
    ways = [way for offer in told(room)["pointing"]["offers"] for way in offer["ways"]]
    (number,) = [way["number"] for way in ways if way["sentence"] == sentence]
    return do(room, "play", way=number)


@contextmanager
def serving(room):
    server, loop, stop = TableServer(room), asyncio.new_event_loop(), asyncio.Event()
    thread = Thread(target=loop.run_until_complete, args=[server.serve(stop)])
    thread.start()
    try:
        yield server
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        loop.close()
