"""What the table says must be the same whatever the secret is."""

import pytest
from support.projects import REPOSITORY

from duel_dsl.packs.lookup import PackName
from duel_dsl.play.dialogue import Dialogue
from duel_dsl.play.table import Table
from duel_dsl.report.terminal.palette import PLAIN
from duel_dsl.workspace import Workspace

WORKSPACE = Workspace()


class Keyboard:
    by_hand = True

    def __init__(self, lines):
        self.lines, self.typed, self.wiped = list(lines), [], []

    def read(self, prompt):
        if not self.lines:
            raise EOFError
        self.typed.append(self.lines.pop(0))
        return self.typed[-1]

    def wipe(self):
        self.wiped.append(self.typed[-1])


def sit_down(packs, *lines):
    """All that the table says, and the lines that it wipes."""
    names = [PackName(name, REPOSITORY) for name in packs.split(",")]
    said, keyboard = [], Keyboard(lines)
    Dialogue(Table.at_a_new_game(WORKSPACE, names), keyboard, said.append, PLAIN).run()
    return "\n".join(said), keyboard.wiped


def test_a_bid_is_wiped_and_told_to_nobody():
    low, _ = sit_down("house/sealed-bid", "bid 0", "why", "show", "moves")
    high, wiped = sit_down("house/sealed-bid", "bid 3", "why", "show", "moves")
    assert low == high
    assert "player bids\n" in high
    assert wiped == ["bid 3"]


def test_only_the_winning_bid_comes_out():
    low, high = (
        sit_down("house/sealed-bid", "bid 3", f"bid {bid}", "why", "show")[0] for bid in (1, 2)
    )
    assert low == high
    assert "player has 3 burdens" in low


@pytest.mark.parametrize(
    ("packs", "lines"),
    [
        ("house/spies", ["given board has gold at a1", "reserve from deck 2"]),
        (
            "house/spies,counterfeiters",
            [
                *("given board has red at a1", "given player owns forger-peek"),
                *("given player has 2 glassware", "take line a1", "use forger-peek"),
                *("choose deck 2", "reserve {card}"),
            ],
        ),
    ],
)
def test_a_card_that_is_reserved_unseen_is_not_named(packs, lines):
    typed = [line.format(card="grey-2") for line in lines]
    said, _ = sit_down(packs, "given deck 2 has only grey-2", *typed, "why", "show")
    log = said[said.rindex("played") :]
    assert "1 hidden card" in log
    assert "grey-2" not in log


def test_a_card_that_was_reserved_face_up_is_shown_to_the_opponent():
    givens = "given board has gold at a1", "given pyramid shows grey-2", "given deck 2 is empty"
    said, wiped = sit_down("house/spies", *givens, "reserve grey-2", "show")
    assert "hidden card" not in said
    assert "player has reserved grey-2" in said
    assert wiped == []


def test_the_table_tells_what_plays_itself():
    said, _ = sit_down("house/solo", "given board has red at a1, blue at c3", "take line a1")
    assert "takes line c3" in said
