"""The options that several commands have."""

from __future__ import annotations

from enum import StrEnum
from math import inf
from typing import Annotated

from typer import Option

from duel_dsl import limits
from duel_dsl.errors import DuelError

Jobs = Annotated[
    int,
    Option(
        "-j",
        "--jobs",
        metavar="N",
        min=0,
        max=limits.JOBS.most,
        help="Processes; 0 is one a processor.",
    ),
]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def check_time(seconds: float) -> None:
    if not 0 < seconds < inf:
        raise DuelError(f"--time takes a number of seconds above 0, and not {seconds:g}.")
