"""The options that several commands have, and what their values stand for."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum
from math import inf
from typing import Annotated

from typer import Option

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError
from duel_dsl.language.dialects.detection import dialect_of_file
from duel_dsl.messages import SOURCE_LANGUAGE, say
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.collect.selection import Target
from duel_dsl.scenario.runner import DEFAULTS, Options, Runner
from duel_dsl.translations import follow
from duel_dsl.workspace import Workspace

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
Players = Annotated[
    int | None,
    Option("--players", metavar="N", help="How many play, if the rules allow several numbers."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def check_time(seconds: float) -> None:
    if not 0 < seconds < inf:
        raise DuelError(Diagnostic("bad-time", seconds=seconds))


def runner_adding(packs: Iterable[str], options: Options = DEFAULTS) -> Runner:
    """A runner in a new workspace, which adds the packs of `--rules` to every scenario."""
    workspace = Workspace()
    extra_packs = workspace.pack_names(filter(None, packs))
    return Runner(workspace, options._replace(extra_packs=tuple(extra_packs)))


def packs_beside(
    targets: Sequence[Target], packs: Iterable[str], workspace: Workspace
) -> list[PackName]:
    """The packs that an option names. The `rules` folders of these scenarios come first."""
    folders = dict.fromkeys(target.path.parent for target in targets)
    return [workspace.finder.seen_from(name, folders) for name in workspace.pack_names(packs)]


def follow_files(targets: Sequence[Target]) -> None:
    """Answer in the language of these files from now on, if they all have the same."""
    languages = (dialect_of_file(target.path).code for target in targets)
    first = next(languages, SOURCE_LANGUAGE)
    if first != SOURCE_LANGUAGE and all(other == first for other in languages):
        follow(first)


def warn(*warnings: Message | str) -> None:
    """Say something beside the command's output, on standard error."""
    for warning in warnings:
        print(say("command-warning", text=warning), file=sys.stderr)
