"""Notices when a file of the packs in play is saved."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from duel_dsl.errors import DuelError
from duel_dsl.packs.dependencies import gather
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.lookup import PackFinder, PackName


class PackFiles:
    def __init__(self, packs: Sequence[PackName]) -> None:
        self._packs = packs
        self._paths: set[Path] = set()
        self._list()
        self._seen = self._stamps()

    def have_changed(self) -> bool:
        """Since this was last asked."""
        if self._stamps() == self._seen:
            return False
        self._list()
        self._seen = self._stamps()
        return True

    def _list(self) -> None:
        """No file is ever dropped, since a broken pack may not say which others it extends."""
        with suppress(DuelError):
            for pack in gather(self._packs, FaultLog(), PackFinder()):
                # A folder changes when a file is added to it.
                self._paths |= {pack.path, pack.path.parent, *(file.path for file in pack.files)}

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self._paths:
            with suppress(OSError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps
