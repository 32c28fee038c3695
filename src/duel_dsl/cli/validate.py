"""duel-dsl validate"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from duel_dsl.cli import ERROR_STATUS
from duel_dsl.cli.authoring import pack_names
from duel_dsl.errors import DuelError, Fault, PackError

if TYPE_CHECKING:
    from duel_dsl.packs.load import PackName


def validate(
    packs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...", help="Names or paths of packs to load together. With none, each pack in rules/ alone."
        ),
    ] = None,
) -> None:
    """Look for mistakes in rule packs, and for what can never be used or paid for."""
    from duel_dsl.packs.faults import printable
    from duel_dsl.packs.load import load_rules
    from duel_dsl.report.packs import fault_lines

    combinations = [pack_names(packs)] if packs else _each_pack_alone()
    faults: dict[Fault, None] = {}
    warnings: dict[Fault, None] = {}
    for names in combinations:
        try:
            warnings |= dict.fromkeys(load_rules(names).warnings)
        except PackError as error:
            faults |= dict.fromkeys(error.faults)
    for line in (*fault_lines(warnings, "Warning: "), *fault_lines(faults)):
        typer.echo(line)
    subject = printable(", ".join(packs)) if packs else _counted(len(combinations), "pack")
    warned = f", and {_counted(len(warnings), 'warning')}" if warnings else ""
    typer.echo(f"{_counted(len(faults), 'fault')} in {subject}{warned}.")
    if faults:
        raise typer.Exit(ERROR_STATUS)


def _each_pack_alone() -> list[list[PackName]]:
    from duel_dsl.packs.catalogue import packs_in
    from duel_dsl.packs.lookup import PackName, nearest_rules

    shelf = nearest_rules(Path.cwd())
    listings = packs_in(shelf) if shelf else []
    if not listings:
        raise DuelError("There is no pack in a rules/ folder at or above here. Name one, or run `duel-dsl init`.")
    return [[PackName(str(listing.path), Path.cwd())] for listing in listings]


def _counted(count: int, noun: str) -> str:
    return f"{count or 'No'} {noun}{'' if count == 1 else 's'}"
