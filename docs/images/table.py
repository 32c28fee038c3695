"""Takes table.png, the picture of the table in a browser.

Run from the repository:  PYTHONPATH=tests python docs/images/table.py
"""

from pathlib import Path

from support.browser import chromium
from support.web_table import serving

from duel_dsl.language.steps import Step
from duel_dsl.play.table import Table
from duel_dsl.web.company import PERSON, Company
from duel_dsl.web.room import Room
from duel_dsl.workspace import Workspace

SEED = 3
MOVES_FIRST = 30
TOKENS_ON_THE_BOARD = 12


def is_worth_showing(room: Room) -> bool:
    game = room.state.game
    if game.player != 0 or game.asking or len(room.state.steps) < MOVES_FIRST:
        return False
    tokens = sum(map(bool, game.snapshot().cells["board"]))
    return tokens >= TOKENS_ON_THE_BOARD and bool(room.pointer.affordable())


def main() -> None:
    start = Table.at_a_new_game(Workspace(), seed=SEED).now
    named = start.with_opening(start.opening._replace(players=Step.of("players", "Ada, Ben")))
    room = Room(Table(named), Company(["strong", "strong"]), Path.cwd())
    while not is_worth_showing(room):
        assert room.waits_for_a_bot, "The game ended first. Choose another seed."
        room.let_bot_move()
    room.seat([PERSON, "strong"])
    room.point(room.pointer.affordable()[0])
    with serving(room) as server, chromium() as browser:
        tab = browser.new_page(viewport={"width": 1340, "height": 790}, reduced_motion="reduce")
        tab.goto(server.address)
        tab.wait_for_selector(".offer")
        tab.screenshot(path=Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main()
