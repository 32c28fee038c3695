"""A pack's files to its header and its documents."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from duel_dsl.errors import Origin, PackError
from duel_dsl.files import UnreadableFile, decode
from duel_dsl.packs.faults import Faults, where
from duel_dsl.packs.lookup import name_of
from duel_dsl.packs.nodes import Node
from duel_dsl.packs.pack import FORMAT, Header, PackFile
from duel_dsl.packs.reader import Spent, read
from duel_dsl.packs.schema import HEADER
from duel_dsl.packs.validation import validated
from duel_dsl.wording import quote


class Parsed(NamedTuple):
    header: Header
    documents: tuple[Node, ...]
    faults: Faults


@lru_cache(maxsize=32)
def parse(path: Path, files: tuple[PackFile, ...]) -> Parsed:
    faults, spent = Faults(), Spent()
    documents = tuple(filter(None, (_document(file, faults, spent) for file in files)))
    names = {str(node.plain()): node.origin for document in documents if (node := document.get("name"))}
    if len(names) > 1:
        return _several_packs(path, *list(names.values())[:2])
    written = _header(documents, faults)
    if files and "format" not in written and not faults.incomplete:
        first = next(iter(written.values())).origin.file if written else str(files[0].path)
        faults.add(Origin(first, 1), f"The pack does not say its format. Start it with the line 'format: {FORMAT}'.")
        faults.incomplete = not any(document.value for document in documents)
    header = validated(Node(written, Origin(str(path))), faults)
    if "extends" in written and not header.get("extends"):
        faults.incomplete = True
    if "format" in written and not header.get("format"):
        # What another format means by the rest is not known.
        faults.incomplete, documents = True, ()
    extends = tuple((item.value, item.origin) for item in header.items("extends"))
    name, description = header.field("name") or name_of(path), header.field("description", "")
    return Parsed(Header(name, description, extends), documents, faults)


def _document(file: PackFile, faults: Faults, spent: Spent) -> Node | None:
    faults_before = len(faults.found)
    try:
        document = read(decode(file.content), str(file.path), faults, spent)
    except UnreadableFile as error:
        faults.add_gap(Origin(str(file.path), 1), str(error))
    except PackError as error:
        last = error.faults[-1]
        # What was made of the line before it proved unreadable means nothing.
        faults.found[faults_before:] = [f for f in faults.found[faults_before:] if f.origin.line != last.origin.line]
        faults.add_gap(*last)
    else:
        if isinstance(document.value, dict):
            return document
        faults.add_gap(document.origin, f"A pack is made of 'key: value' lines, such as 'format: {FORMAT}'.")
    return None


def _header(documents: tuple[Node, ...], faults: Faults) -> dict[str, Node]:
    written: dict[str, Node] = {}
    for key, node in ((key, document.value[key]) for document in documents for key in HEADER if key in document.value):
        first = written.setdefault(key, node)
        if first.plain() != node.plain():
            faults.add_gap(node.origin, f"The pack has another '{key}' at {where(first.origin)}. Keep one.")
    if "extends" in written and written["extends"].value == {}:
        written["extends"] = replace(written["extends"], value=[])
    return written


def _several_packs(path: Path, first: Origin, second: Origin) -> Parsed:
    message = (
        f"The files of the folder {quote(name_of(path))} make one pack, but it also has a 'name' at {where(first)}. "
        f"Keep one, or ask for a single file: {quote(name_of(Path(first.file)))}."
    )
    faults = Faults()
    faults.add_gap(second, message)
    return Parsed(Header(name_of(path), "", ()), (), faults)
