"""The other names of packs, which they give under `wordings`, as `pack-names`."""

from __future__ import annotations

from pathlib import Path

from duel_dsl import limits
from duel_dsl.diagnostics import Location
from duel_dsl.errors import DuelError
from duel_dsl.files import decode, read_bytes
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.tree import Node
from duel_dsl.packs.yaml.loader import Usage, load


def aliases_in(file: Path) -> dict[str, list[str]]:
    """By language, those that one file gives. Its faults are reported when its pack is loaded."""
    return {
        language: [str(name.value) for name in node.items("pack-names")]
        for language, node in _document(file, mentioning=b"pack-names").entries("wordings")
    }


def is_a_whole_pack(file: Path) -> bool:
    """Whether a file is a pack by itself, and not a part of its folder's."""
    name = _document(file, mentioning=b"name").field("name")
    return str(name).rpartition("/")[2] == file.stem


def _document(file: Path, mentioning: bytes) -> Node:
    """Most files can be ruled out with no parsing."""
    try:
        content = read_bytes(file, limits.PACK_FILE_SIZE)
        if mentioning in content.replace(b"\0", b""):
            return load(decode(content, str(file)), str(file), FaultLog(), Usage()).root
    except DuelError:
        pass
    return Node({}, Location(str(file)))
