"""Coverage, in the LCOV format that editors and coverage services read."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from duel_dsl.analysis.coverage import Coverage, Item
from duel_dsl.report.reporters import Summary, write_report
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import printable, shown_path


class LcovReport:
    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, outcome: Outcome) -> None:
        """The summary has all that this report needs."""

    def finish(self, summary: Summary) -> None:
        if summary.coverage:
            write_report(self._path, lcov(summary.coverage).encode(errors="backslashreplace"))


def lcov(coverage: Coverage) -> str:
    """Each item is a branch of its line, and a line is hit if any of its items is."""
    counted = (item for item in coverage.items if not item.excluded)
    by_file = groupby(counted, lambda item: item.location.file)
    return "".join(
        f"{line}\n" for file, items in by_file for line in _lcov_record(file, list(items))
    )


def _lcov_record(file: str, items: list[Item]) -> Iterator[str]:
    lines = {
        line: [item.covered for item in group]
        for line, group in groupby(items, lambda item: item.location.line)
    }
    yield from ("TN:", f"SF:{printable(shown_path(file))}")
    yield from (
        f"BRDA:{line},0,{at},{hit:d}" for line, hits in lines.items() for at, hit in enumerate(hits)
    )
    yield from (f"BRF:{len(items)}", f"BRH:{sum(item.covered for item in items)}")
    yield from (f"DA:{line},{any(hits):d}" for line, hits in lines.items())
    yield from (f"LF:{len(lines)}", f"LH:{sum(map(any, lines.values()))}", "end_of_record")
