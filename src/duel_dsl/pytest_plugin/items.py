"""Scenario files and scenarios, as pytest's nodes."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from duel_dsl.config import load_config
from duel_dsl.errors import DuelError
from duel_dsl.language.lines import table_cells
from duel_dsl.messages import say
from duel_dsl.report.terminal.failures import outcome_lines, worded
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.selection import Selection, Target
from duel_dsl.scenario.collect.suite import collect
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.runner import Options, Runner
from duel_dsl.text import printable
from duel_dsl.translations import answering
from duel_dsl.workspace import Workspace

WORKSPACE = pytest.StashKey[Workspace]()
ROUND_BRACKETS = str.maketrans("[]", "()")


class ScenarioWarning(UserWarning):
    """A scenario passes, but perhaps not in the way that its writer meant."""


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[ScenarioItem]:
        folder = self.path.parent
        workspace = self.config.stash.setdefault(WORKSPACE, Workspace())
        try:
            config = load_config(folder)
            packs = tuple(workspace.pack_names(filter(None, config.rules), folder))
            cases = list(collect([Target(self.path)], Selection(tags=config.tag)))
        except DuelError as error:
            raise self.CollectError(str(error)) from None
        runner = Runner(workspace, Options(packs, config.seeds, strict=config.strict))
        # An id holds no line number, so that `--lf` still finds it after an edit above it.
        seen: Counter[tuple[str, str]] = Counter()
        for case in cases:
            title = _fit_for_an_id(case.title) or self.path.stem
            row = f"[{_fit_for_an_id('-'.join(table_cells(case.row.text)))}]" if case.row else ""
            while seen[title, row]:
                seen[title, row] += 1
                title = f"{title} ({seen[title, row]})"
            seen[title, row] = 1
            yield ScenarioItem.from_parent(self, name=title + row, case=case, runner=runner)


class ScenarioItem(pytest.Item):
    def __init__(self, *, case: Case, runner: Runner, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._case, self._runner = case, runner
        self.extra_keyword_matches.update(case.tags)

    def runtest(self) -> None:
        with answering(self._case.dialect.code):
            self._tell(self._runner.run(self._case))

    def _tell(self, outcome: Outcome) -> None:
        if outcome.went_wrong:
            pytest.fail("\n".join(outcome_lines(outcome)), pytrace=False)
        if outcome.status == "skipped":
            pytest.skip(say("skipped-by-tag"))
        for warning in outcome.warnings:
            file, line, _ = warning.location
            warnings.warn_explicit(printable(worded(warning)), ScenarioWarning, file, line)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self._case.line - 1, 0), self.name


def _fit_for_an_id(text: str) -> str:
    """pytest splits ids at "::", and takes "[" for the start of parameters."""
    return printable(text).replace("::", ": :").replace("::", ": :").translate(ROUND_BRACKETS)
