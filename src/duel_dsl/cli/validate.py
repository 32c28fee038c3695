"""duel-dsl validate"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from duel_dsl.cli import ERROR_STATUS
from duel_dsl.cli.authoring import pack_names
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, Fault, PackError

if TYPE_CHECKING:
    from duel_dsl.packs.lookup import PackName


def validate(
    packs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...",
            help="Names or paths of packs to load together. With none, or a folder of packs, each alone.",
        ),
    ] = None,
) -> None:
    """Look for mistakes in rule packs, and for what can never be used or paid for."""
    from duel_dsl.report.terminal.packs import fault_lines
    from duel_dsl.text import printable

    combinations = _combinations(packs or [])
    faults: dict[Diagnostic, None] = {}
    warnings: dict[Diagnostic, None] = {}
    for names in combinations:
        try:
            warnings |= dict.fromkeys(_warnings(names))
        except PackError as error:
            faults |= dict.fromkeys(error.diagnostics)
    for line in (*fault_lines(warnings, "Warning: "), *fault_lines(faults)):
        typer.echo(line)
    subject = printable(", ".join(packs)) if packs else _counted(len(combinations), "pack")
    warned = f", and {_counted(len(warnings), 'warning')}" if warnings else ""
    typer.echo(f"{_counted(len(faults), 'fault')} in {subject}{warned}.")
    if faults:
        raise typer.Exit(ERROR_STATUS)


def _combinations(packs: list[str]) -> list[list[PackName]]:
    from duel_dsl.packs.lookup import nearest_rules

    if packs:
        return (len(packs) == 1 and _each_pack_in(Path(packs[0]))) or [pack_names(packs)]
    if alone := _each_pack_in(nearest_rules(Path.cwd()) or Path.cwd()):
        return alone
    raise DuelError(
        "There is no pack in a rules/ folder at or above here. Name one, or run `duel-dsl init`."
    )


def _each_pack_in(folder: Path) -> list[list[PackName]]:
    from duel_dsl.files import is_folder
    from duel_dsl.packs.listing import packs_in
    from duel_dsl.packs.lookup import PackName, nearest_rules

    shelf = nearest_rules(folder) if is_folder(folder) else None
    paths = [listing.path for listing in packs_in(shelf)] if shelf else []
    return [
        [PackName(str(path), folder)] for path in paths if path.is_relative_to(folder.resolve())
    ]


def _warnings(names: list[PackName]) -> tuple[Diagnostic, ...]:
    """Some faults, such as a set-up that never ends, show only when a game is started."""
    from duel_dsl.engine.game import Game
    from duel_dsl.language.reader import check_words
    from duel_dsl.workspace import layer_packs, load_rules

    rules = load_rules(names)
    check_words(rules)
    try:
        Game.new(rules)
    except DuelError as error:
        raise PackError(
            [Fault(layer_packs(names).root.location, f"A game cannot start. {error}")]
        ) from None
    return rules.warnings


def _counted(count: int, noun: str) -> str:
    return f"{count or 'No'} {noun}{'' if count == 1 else 's'}"
