"""A run, for programs."""

from __future__ import annotations

import json
from typing import Any, TextIO

from duel_dsl.analysis import coverage as coverage_analysis
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.messages import render
from duel_dsl.report.reporters import Summary
from duel_dsl.report.terminal.failures import located_message, outcome_lines
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import shown_path


class JsonReport:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._entries: list[str] = []

    def add(self, outcome: Outcome) -> None:
        self._entries.append(json.dumps(entry_of(outcome)))

    def finish(self, summary: Summary) -> None:
        counts = {"passed": summary.passed, "failed": summary.failed, "errors": summary.errors}
        if summary.skipped:
            counts["skipped"] = summary.skipped
        head = {"summary": counts, "complete": not (summary.interrupted or summary.stopped_early)}
        if summary.coverage:
            head["coverage"] = _coverage_json(summary.coverage)
        fields = "".join(
            f"{json.dumps(key)}: {json.dumps(value)},\n " for key, value in head.items()
        )
        entries = ",\n  ".join(self._entries)
        print(f'{{{fields}"scenarios": [\n  {entries}\n]}}', file=self._stream, flush=True)


def entry_of(outcome: Outcome) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "file": shown_path(outcome.file),
        "line": outcome.line,
        "title": outcome.title,
        "status": outcome.status,
        "message": located_message(outcome),
        "tags": outcome.tags,
        "warnings": [_diagnostic_json(warning) for warning in outcome.warnings],
    }
    if outcome.row:
        entry["example"] = {"line": outcome.row.line, "text": outcome.row.text}
    if outcome.seed is not None:
        entry["seed"] = outcome.seed
    if outcome.went_wrong:
        entry["problems"] = [_diagnostic_json(problem) for problem in outcome.problems]
        entry["details"] = "\n".join(outcome_lines(outcome))
    return entry


def _diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    file, line, column = diagnostic.location
    place = {"file": shown_path(file), "line": line, "column": column}
    return place | {"code": diagnostic.code, "message": render(diagnostic)}


def _coverage_json(coverage: coverage_analysis.Coverage) -> dict[str, Any]:
    return {
        "covered": coverage.covered,
        "total": coverage.total,
        "excluded": len(coverage.excluded),
        "packs": coverage.packs,
        "missed": [_item_json(item) for item in coverage.missed],
        "exclusions": [_item_json(item) | {"reason": item.excluded} for item in coverage.excluded],
    }


def _item_json(item: coverage_analysis.Item) -> dict[str, Any]:
    where = {"file": shown_path(item.location.file), "line": item.location.line}
    return where | {
        "kind": item.kind,
        "id": item.id,
        "path": ".".join(item.path),
        "outcome": item.outcome,
    }
