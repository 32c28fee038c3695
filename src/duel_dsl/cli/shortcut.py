"""Recognises the commonest command lines without Typer, which takes longer to load than a scenario takes to run."""

from __future__ import annotations

from typing import Any

from duel_dsl.cli.request import FORMATS


def plain_check(arguments: list[str]) -> dict[str, Any] | None:
    """What `check` was asked, if that is only paths and a format. Anything else is left to Typer."""
    if arguments[:1] != ["check"]:
        return None
    paths, format = arguments[1:], None
    if "--format" in paths[:-1]:
        at = paths.index("--format")
        format = paths[at + 1]
        del paths[at : at + 2]
    if any(path.startswith("-") for path in paths) or format not in (None, *FORMATS):
        return None
    return {"paths": paths or None, "format": format}
