"""The packs that a command line names."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duel_dsl.packs.lookup import PackName


def pack_names(arguments: list[str]) -> list[PackName]:
    """Each argument is a path, or names with commas between them."""
    from duel_dsl.packs.lookup import PackName

    parts = (
        part
        for text in arguments
        for part in ([text] if os.path.lexists(text) else text.split(","))
    )
    return [PackName(_name_or_path(part.strip()), Path.cwd()) for part in parts]


def packs_beside(paths: Sequence[str], arguments: list[str]) -> list[PackName]:
    """The same, for a command that is given scenarios: their own `rules` folders come first."""
    from duel_dsl.packs.lookup import seen_from
    from duel_dsl.scenario.collect.selection import find_targets

    targets = find_targets(paths).targets if arguments else []
    folders = dict.fromkeys(target.path.parent for target in targets)
    return [seen_from(name, folders) for name in pack_names(arguments)]


def _name_or_path(text: str) -> str:
    """A folder can be given as the shell completes it, but a pack's name comes first."""
    from duel_dsl.files import is_folder
    from duel_dsl.packs.lookup import UnknownPack, find, shelves_for

    try:
        find(text, Path.cwd(), shelves_for(Path.cwd()))
    except UnknownPack:
        return f"./{text}" if is_folder(Path(text)) and text else text
    return text
