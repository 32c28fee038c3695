"""Finds and reads the tables that a pack names. It parses nothing, since it runs on every start."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.files import UnreadableFile, children_of, exists, on_disk, read_bytes
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.pack import Header, PackFile

TABLE_ENDINGS = (".csv", ".tsv", ".json")


def path_of(name: str, written_at: Location) -> Path:
    return on_disk(Path(written_at.file).parent / name.replace("\\", "/"))


def read_tables(header: Header, faults: FaultLog) -> Iterator[PackFile]:
    size = 0
    for name, location in header.tables:
        if fault := _fault_in_name(name, location):
            faults.add_fatal(fault.at(location))
            continue
        path = path_of(name, location)
        try:
            content = read_bytes(path, limits.PACK_FILE_SIZE)
        except UnreadableFile as error:
            faults.add_fatal(error.diagnostic)
            continue
        if (size := size + len(content)) > limits.PACK_FILE_SIZE.most:
            faults.add_fatal(Diagnostic("pack-too-large", limit=limits.PACK_FILE_SIZE).at(location))
            return
        yield PackFile(path, content, is_table=True)


def _fault_in_name(name: str, location: Location) -> Diagnostic | None:
    if not name.lower().endswith(TABLE_ENDINGS) or not name.isprintable():
        return Diagnostic("table-of-other-format", name=name)
    folder, path = Path(location.file).parent, path_of(name, location)
    # Faults quote what they read, so a pack from elsewhere must not reach the user's other files.
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        return Diagnostic("table-outside-folder", name=name)
    if not (os.path.lexists(path) or exists(path)):
        tables = [each.name for each in children_of(folder) if each.suffix.lower() in TABLE_ENDINGS]
        fault = Diagnostic("no-such-table", name=name)
        return fault.suggesting(name, tables, otherwise=Message("table-lies-beside"))
    return None
