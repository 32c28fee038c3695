"""How much input and play the program accepts. docs/limits.md lists these for users."""

from __future__ import annotations

import os

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import LimitError
from duel_dsl.messages import render


class Limit(Message):
    """A greatest amount. As a message, it reads "the limit on cards (2,000)"."""

    def __init__(self, code: str, most: int) -> None:
        super().__init__(code, most=most)
        self.most = most

    def __str__(self) -> str:
        return render(self)

    def check(self, amount: int, what: Message | str) -> None:
        if amount > self.most:
            raise LimitError(Diagnostic("past-limit", what=what, limit=self))


SCENARIO_FILE_SIZE = Limit("limit-scenario-file-size", 16_000_000)
PACK_FILE_SIZE = Limit("limit-pack-file-size", 10_485_760)
PACK_VALUES = Limit("limit-pack-values", 50_000)
NESTING = Limit("limit-nesting", 32)
ALIASES = Limit("limit-aliases", 1_000)
PACK_FAULTS = Limit("limit-pack-faults", 200)
EXPRESSION_LENGTH = Limit("limit-expression-length", 2_000)
EXPRESSION_WORK = Limit("limit-expression-work", 1_000_000)
WORST_WORK = Limit("limit-worst-work", 20_000_000)
NUMBER = Limit("limit-number", 1_000_000)
RANGE_LENGTH = Limit("limit-range-length", 1_000)
TOKEN_KINDS = Limit("limit-token-kinds", 50)
TOKEN_COUNT = Limit("limit-token-count", 1_000)
CARDS = Limit("limit-cards", 2_000)
BOARD_SIZE = Limit("limit-board-size", 26)
SEATS = Limit("limit-seats", 4)
EXCEPTIONS = Limit("limit-exceptions", 256)
SPELLINGS = Limit("limit-spellings", 1_000)
LINES = Limit("limit-lines", 1_000_000)
LINE_LENGTH = Limit("limit-line-length", 50_000)
MOVE_LENGTH = Limit("limit-move-length", 500)
POSITION_GIVENS = Limit("limit-position-givens", 10_000)
JOBS = Limit("limit-jobs", 61)
EXAMPLE_ROWS = Limit("limit-example-rows", 10_000)
MOVES_ON_OFFER = Limit("limit-moves-on-offer", 200_000)
RESOLUTION_STEPS = Limit("limit-resolution-steps", 10_000)


def processes_for(jobs: int) -> int:
    """0 asks for one for each processor."""
    if jobs:
        return jobs
    # In a container, or under taskset, only some of the machine's processors may be used.
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, JOBS.most)
