"""A run, for programs."""

from __future__ import annotations

import json
from typing import Any, TextIO

from duel_dsl.report.failures import describe, located_message
from duel_dsl.report.reporters import Summary
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import shown_path


class JsonReport:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._entries: list[str] = []
        self.more: dict[str, Any] = {}
        """Further keys of the document."""

    def add(self, outcome: Outcome) -> None:
        self._entries.append(json.dumps(entry_of(outcome)))

    def finish(self, summary: Summary) -> None:
        counts = {"passed": summary.passed, "failed": summary.failed, "errors": summary.errors}
        head = {
            "summary": counts,
            "complete": not (summary.interrupted or summary.stopped_early),
            **self.more,
        }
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
    }
    if outcome.row:
        entry["example"] = {"line": outcome.row.line, "text": outcome.row.text}
    if outcome.seed is not None:
        entry["seed"] = outcome.seed
    if outcome.status != "passed":
        entry["problems"] = [
            {"file": shown_path(file), "line": line, "column": column, "message": message}
            for (file, line, column), message, *_ in outcome.problems
        ]
        entry["details"] = "\n".join(describe(outcome))
    return entry
