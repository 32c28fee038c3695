"""A pack's files to its header and its documents."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.errors import PackError
from duel_dsl.files import UnreadableFile, decode
from duel_dsl.messages import render
from duel_dsl.packs.fault_log import FaultLog, where
from duel_dsl.packs.lookup import name_of
from duel_dsl.packs.pack import FORMAT, Header, PackFile
from duel_dsl.packs.schema.shapes import HEADER
from duel_dsl.packs.schema.validation import validated
from duel_dsl.packs.tree import Node
from duel_dsl.packs.yaml.loader import Spent, read
from duel_dsl.text import quote


class Parsed(NamedTuple):
    header: Header
    documents: tuple[Node, ...]
    faults: FaultLog


@lru_cache(maxsize=32)
def parse(path: Path, files: tuple[PackFile, ...]) -> Parsed:
    faults, spent = FaultLog(), Spent()
    documents = tuple(filter(None, (_document(file, faults, spent) for file in files)))
    names = {
        str(node.plain()): node.location for document in documents if (node := document.get("name"))
    }
    if len(names) > 1:
        return _several_packs(path, *list(names.values())[:2])
    written = _header(documents, faults)
    if files and "format" not in written and not faults.incomplete:
        first = next(iter(written.values())).location.file if written else str(files[0].path)
        faults.add(
            Location(first, 1),
            f"The pack does not say its format. Start it with the line 'format: {FORMAT}'.",
        )
        faults.incomplete = not any(document.value for document in documents)
    header = validated(Node(written, Location(str(path))), faults)
    if "extends" in written and not header.get("extends"):
        faults.incomplete = True
    if "format" in written and not header.get("format"):
        # What another format means by the rest is not known.
        faults.incomplete, documents = True, ()
    extends = tuple((item.value, item.location) for item in header.items("extends"))
    name, description = header.field("name") or name_of(path), header.field("description", "")
    return Parsed(Header(name, description, extends), documents, faults)


def _document(file: PackFile, faults: FaultLog, spent: Spent) -> Node | None:
    faults_before = len(faults.found)
    try:
        document = read(decode(file.content), str(file.path), faults, spent)
    except UnreadableFile as error:
        faults.add_gap(Location(str(file.path), 1), str(error))
    except PackError as error:
        last = error.diagnostics[-1]
        # What was made of the line before it proved unreadable means nothing.
        faults.found[faults_before:] = [
            f for f in faults.found[faults_before:] if f.location.line != last.location.line
        ]
        faults.add_gap(last.location, render(last))
    else:
        if isinstance(document.value, dict):
            return document
        faults.add_gap(
            document.location, f"A pack is made of 'key: value' lines, such as 'format: {FORMAT}'."
        )
    return None


def _header(documents: tuple[Node, ...], faults: FaultLog) -> dict[str, Node]:
    written: dict[str, Node] = {}
    for key, node in (
        (key, document.value[key])
        for document in documents
        for key in HEADER
        if key in document.value
    ):
        first = written.setdefault(key, node)
        if first.plain() != node.plain():
            faults.add_gap(
                node.location, f"The pack has another '{key}' at {where(first.location)}. Keep one."
            )
    if "extends" in written and written["extends"].value == {}:
        written["extends"] = replace(written["extends"], value=[])
    return written


def _several_packs(path: Path, first: Location, second: Location) -> Parsed:
    message = (
        f"The files of the folder {quote(name_of(path))} make one pack, but it also has a 'name' at {where(first)}. "
        f"Keep one, or ask for a single file: {quote(name_of(Path(first.file)))}."
    )
    faults = FaultLog()
    faults.add_gap(second, message)
    return Parsed(Header(name_of(path), "", ()), (), faults)
