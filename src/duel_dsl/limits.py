"""How much input and play the program accepts. docs/limits.md lists these for users."""

from __future__ import annotations

import os
from typing import NamedTuple

from duel_dsl.errors import LimitError


class Limit(NamedTuple):
    name: str
    most: int

    def __str__(self) -> str:
        return f"the limit on {self.name} ({self.most:,})"

    def check(self, amount: int, what: str) -> None:
        if amount > self.most:
            raise LimitError(f"{what} passes {self}.")


SCENARIO_FILE_SIZE = Limit("scenario file size in bytes", 16_000_000)
PACK_FILE_SIZE = Limit("pack file size in bytes", 10_485_760)
PACK_VALUES = Limit("values in a pack", 50_000)
NESTING = Limit("nesting", 32)
ALIASES = Limit("YAML aliases", 1_000)
PACK_FAULTS = Limit("faults reported at once", 200)
EXPRESSION_LENGTH = Limit("expression length", 2_000)
EXPRESSION_WORK = Limit("work in one expression", 1_000_000)
NUMBER = Limit("numbers", 1_000_000)
TOKEN_KINDS = Limit("token kinds", 50)
TOKEN_COUNT = Limit("token count", 1_000)
CARDS = Limit("cards", 2_000)
BOARD_SIZE = Limit("board size", 26)
EXCEPTIONS = Limit("combinations of exceptions", 256)
LINES = Limit("lines in a scenario file", 1_000_000)
LINE_LENGTH = Limit("line length", 50_000)
MOVE_LENGTH = Limit("words in a move", 500)
POSITION_GIVENS = Limit("givens from named positions", 10_000)
JOBS = Limit("jobs", 61)
EXAMPLE_ROWS = Limit("example rows", 10_000)
MOVES_ON_OFFER = Limit("moves on offer", 200_000)
RESOLUTION_STEPS = Limit("steps in one resolution", 10_000)


def processes_for(jobs: int) -> int:
    """0 asks for one for each processor."""
    return jobs or min(os.cpu_count() or 1, JOBS.most)
