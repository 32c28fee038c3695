"""`check --watch`: run again whenever a file that the run depends on is saved."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from duel_dsl.cli.options import runner_adding
from duel_dsl.config import Config
from duel_dsl.errors import DuelError
from duel_dsl.language.document import read_document
from duel_dsl.messages import say
from duel_dsl.packs.dependencies import gather
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.lookup import candidates, nearest_rules
from duel_dsl.report.reporters import INTERRUPTED
from duel_dsl.scenario.collect.named_positions import position_files
from duel_dsl.scenario.collect.selection import find_targets
from duel_dsl.scenario.collect.suite import collect

LOOK_EVERY = 0.3


def watch(config: Config, run: Callable[[Config], int]) -> NoReturn:
    """Ends only by Ctrl-C."""
    while True:
        named = _named_files(config)
        seen = _stamps(config, named)
        if run(config) == INTERRUPTED:
            raise KeyboardInterrupt
        print(say("watching"), end="\n\n", file=sys.stderr, flush=True)
        while _stamps(config, named) == seen:
            time.sleep(LOOK_EVERY)
        # An editor may save in several steps.
        time.sleep(LOOK_EVERY / 3)


def _named_files(config: Config) -> set[Path]:
    """The packs and the files of positions that scenarios name, wherever they lie."""
    targets, runner = find_targets(config.paths).targets, runner_adding(config.rules)
    files = _with_positions(target.path for target in targets)
    for names in {runner.packs_of(case) for case in collect(targets)}:
        files.update(folder / name for name, folder in names)
        with suppress(DuelError):
            packs = gather(names, FaultLog(), runner.workspace.finder)
            files.update(file.path for pack in packs for file in pack.files)
    return files


def _with_positions(paths: Iterable[Path]) -> set[Path]:
    files: set[Path] = set()
    unread = list(paths)
    while unread:
        if (path := unread.pop().resolve()) not in files:
            files.add(path)
            with suppress(DuelError):
                unread += map(Path, position_files(read_document(path)))
    return files


def _stamps(config: Config, named: set[Path]) -> dict[Path, tuple[int, int]]:
    scenarios = {target.path for target in find_targets(config.paths).targets}
    roots = filter(None, map(nearest_rules, {Path.cwd(), *(path.parent for path in scenarios)}))
    stamps = {}
    for path in scenarios.union(named, *map(candidates, set(roots))):
        with suppress(OSError):
            if path.is_file():
                stamps[path] = (path.stat().st_mtime_ns, path.stat().st_size)
    return stamps
