"""Parses the files of a pack into YAML documents, and checks the header that they hold."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import PackError
from duel_dsl.files import UnreadableFile, decode
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.lookup import name_of
from duel_dsl.packs.pack import FORMAT, Header, PackFile
from duel_dsl.packs.schema.shapes import HEADER, WORDINGS
from duel_dsl.packs.schema.validation import validated
from duel_dsl.packs.texts import description_in
from duel_dsl.packs.tree import Node
from duel_dsl.packs.yaml.loader import Usage, load


class ParsedPack(NamedTuple):
    header: Header
    documents: tuple[Node, ...]
    """One for each file that could be parsed."""
    faults: FaultLog
    wordings: tuple[tuple[str, Node], ...] = ()
    """Each language of each file, checked by the schema. No other pack can change these."""


# A pack is parsed for its header and again to be layered. The key holds the files' content, so
# no entry can go stale.
@lru_cache(maxsize=32)
def parse(path: Path, files: tuple[PackFile, ...]) -> ParsedPack:
    """The header and documents of a pack. Callers share the result, and must not change it."""
    faults, usage = FaultLog(), Usage()
    yaml_files = [file for file in files if not (file.is_stray or file.is_table)]
    parsed = (_document(file, faults, usage) for file in yaml_files)
    documents = tuple(filter(None, parsed))
    names = {
        str(node.plain()): node.location for document in documents if (node := document.get("name"))
    }
    if len(names) > 1:
        first, second, *_ = names.values()
        return _several_packs(path, first, second)

    written = _header_fields(documents, faults)
    if files and "format" not in written and not faults.incomplete:
        header_file = next((node.location.file for node in written.values()), str(files[0].path))
        fault = Diagnostic("missing-format", format=FORMAT)
        faults.add(fault.at(Location(header_file, 1)))
        # An empty pack lacks everything else too, which is not worth saying.
        faults.incomplete = not any(document.value for document in documents)

    valid = validated(Node(written, Location(str(path))), faults)
    if any(key in written and not valid.get(key) for key in ("extends", "cards-from")):
        faults.incomplete = True
    if "format" in written and not valid.get("format"):
        # What another format means by the rest is not known.
        faults.incomplete, documents = True, ()
    header = Header(
        name=valid.field("name") or name_of(path),
        description=description_in(documents) if valid.get("description") else "",
        extends=tuple((item.value, item.location) for item in valid.items("extends")),
        tables=tuple((item.value, item.location) for item in _one_or_more(valid.get("cards-from"))),
    )
    wordings = tuple(entry for document in documents for entry in _wordings(document, faults))
    return ParsedPack(header, documents, faults, wordings)


def _wordings(document: Node, faults: FaultLog) -> Iterable[tuple[str, Node]]:
    if not (written := document.get(WORDINGS)):
        return ()
    return validated(Node({WORDINGS: written}, document.location), faults).entries(WORDINGS)


def _one_or_more(node: Node | None) -> list[Node]:
    if node is None:
        return []
    return node.value if isinstance(node.value, list) else [node]


def _document(file: PackFile, faults: FaultLog, usage: Usage) -> Node | None:
    try:
        document = load(decode(file.content, str(file.path)), str(file.path), faults, usage).root
    except UnreadableFile as error:
        fault = error.diagnostic
    except PackError as error:
        fault = error.diagnostics[-1]
        # What was made of the line before it proved unreadable means nothing.
        faults.retract_line(fault.location)
    else:
        if isinstance(document.value, dict):
            return document
        fault = Diagnostic("pack-is-not-a-map", format=FORMAT).at(document.location)
    faults.add_fatal(fault)
    return None


def _header_fields(documents: tuple[Node, ...], faults: FaultLog) -> dict[str, Node]:
    """The header's fields, from whichever files have them."""
    written: dict[str, Node] = {}
    for document in documents:
        for key in HEADER:
            if node := document.get(key):
                first = written.setdefault(key, node)
                if first.plain() != node.plain():
                    fault = Diagnostic("repeated-header", key=key, other=first.location)
                    faults.add_fatal(fault.at(node.location))
    # A blank value is read as an empty map, and here it stands for an empty list.
    if "extends" in written and written["extends"].value == {}:
        written["extends"] = replace(written["extends"], value=[])
    return written


def _several_packs(folder: Path, first_name: Location, second_name: Location) -> ParsedPack:
    """What becomes of a folder that gathers several packs, when it is asked for as one."""
    fault = Diagnostic(
        "folder-of-packs",
        folder=name_of(folder),
        other=first_name,
        file=name_of(Path(first_name.file)),
    )
    faults = FaultLog()
    faults.add_fatal(fault.at(second_name))
    return ParsedPack(Header(name_of(folder), "", ()), (), faults)
