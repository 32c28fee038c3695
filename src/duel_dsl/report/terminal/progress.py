"""A progress bar that appears on a terminal once a run has gone on for a while."""

from __future__ import annotations

import sys
from time import monotonic

from rich import console, progress

PATIENCE = 1.0
REDRAW_EVERY = 0.1


class ProgressBar:
    def __init__(self, total: float, *, wanted: bool = True) -> None:
        self._total = total
        self._due = monotonic() + PATIENCE if wanted and sys.stderr.isatty() else float("inf")
        self._bar: progress.Progress | None = None

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    @property
    def is_due(self) -> bool:
        return monotonic() >= self._due

    def show(self, done: float, label: str) -> None:
        """`label` is the program's own words, never a user's."""
        if not self.is_due:
            return
        self._bar = self._bar or self._start()
        self._bar.update(self._bar.task_ids[0], completed=done, description=label, refresh=True)
        self._due = monotonic() + REDRAW_EVERY

    def clear(self) -> None:
        """Take it off the screen, before printing or for good. The next `show` brings it back."""
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _start(self) -> progress.Progress:
        bar = progress.Progress(
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            "{task.description}",
            console=console.Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=self._total)
        bar.start()
        return bar
