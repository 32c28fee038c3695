"""Lets pytest collect `.duel` files, with one test for each scenario or row of examples."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from duel_dsl.scenario.collect.cases import Case


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ScenarioFile | None:
    is_scenario_file = file_path.suffix.lower() == ".duel" and not file_path.name.startswith(".")
    return ScenarioFile.from_parent(parent, path=file_path) if is_scenario_file else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[ScenarioItem]:
        # Every pytest run in the environment loads this plugin, so the rest is imported only when there is work.
        from duel_dsl.scenario.collect.selection import Target
        from duel_dsl.scenario.collect.suite import collect
        from duel_dsl.text import printable

        seen: Counter[str] = Counter()
        for case in collect([Target(self.path)]):
            # pytest splits ids at "::", and takes "[" for the start of parameters.
            name = (
                printable(case.title).replace("::", ": :").replace("::", ": :")
                or f"line {case.line}"
            )
            name = name.replace("[", "(").replace("]", ")") + (
                f" (line {case.row.line})" if case.row else ""
            )
            seen[name] += 1
            yield ScenarioItem.from_parent(
                self, name=f"{name} (line {case.line})" if seen[name] > 1 else name, case=case
            )


class ScenarioItem(pytest.Item):
    def __init__(self, *, case: Case, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case
        self.extra_keyword_matches.update(case.tags)

    def runtest(self) -> None:
        from duel_dsl.report.terminal.failures import outcome_lines
        from duel_dsl.scenario.runner import Runner

        outcome = Runner().run(self.case)
        if outcome.went_wrong:
            pytest.fail("\n".join(outcome_lines(outcome)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.case.line - 1, 0), self.name
