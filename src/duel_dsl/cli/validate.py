"""duel-dsl validate"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.analysis.untranslated import untranslated
from duel_dsl.analysis.validation import validate_packs
from duel_dsl.cli.application import ERROR_STATUS
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError, PackError
from duel_dsl.files import is_folder
from duel_dsl.ir.wordings import PACK_LANGUAGE
from duel_dsl.messages import say
from duel_dsl.packs.listing import packs_in
from duel_dsl.packs.lookup import PackName, nearest_rules
from duel_dsl.report.terminal.packs import fault_lines
from duel_dsl.translations import current_choice
from duel_dsl.workspace import Workspace


def validate(
    packs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...",
            help="Names or paths of packs to load together. With none, or a folder of packs, each alone.",
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="Check for this many players, and not for each number."),
    ] = None,
) -> None:
    """Look for mistakes in rule packs, and for what can never be used or paid for.

    With --lang, also list what the packs have yet to translate into that language.
    """
    workspace = Workspace()
    combinations = _combinations(packs or [], workspace)
    faults: dict[Diagnostic, None] = {}
    warnings: dict[Diagnostic, None] = {}
    for names in combinations:
        try:
            warnings |= dict.fromkeys(validate_packs(names, workspace, players))
            warnings |= dict.fromkeys(_untranslated(names, workspace))
        except PackError as error:
            faults |= dict.fromkeys(error.diagnostics)
    for line in (*fault_lines(warnings, say("command-warning", text="")), *fault_lines(faults)):
        typer.echo(line)
    subject = ", ".join(packs) if packs else Message("count-packs", count=len(combinations))
    found = Message("count-faults", count=len(faults)) if faults else Message("count-no-faults")
    if warnings:
        warned = Message("count-warnings", count=len(warnings))
        typer.echo(say("validated-with-warnings", faults=found, packs=subject, warnings=warned))
    else:
        typer.echo(say("validated", faults=found, packs=subject))
    if faults:
        raise typer.Exit(ERROR_STATUS)


def _untranslated(names: list[PackName], workspace: Workspace) -> list[Diagnostic]:
    """A locale alone does not ask for a pack to be translated."""
    language, is_asked_for = current_choice()
    if not is_asked_for or language == PACK_LANGUAGE:
        return []
    return untranslated(workspace.layers(names), workspace.rules(names), language)


def _combinations(packs: list[str], workspace: Workspace) -> list[list[PackName]]:
    if packs:
        return (len(packs) == 1 and _each_pack_in(Path(packs[0]))) or [workspace.pack_names(packs)]
    if alone := _each_pack_in(nearest_rules(Path.cwd()) or Path.cwd()):
        return alone
    raise DuelError(Diagnostic("no-pack-to-validate"))


def _each_pack_in(folder: Path) -> list[list[PackName]]:
    root = nearest_rules(folder) if is_folder(folder) else None
    paths = [listing.path for listing in packs_in(root)] if root else []
    return [
        [PackName(str(path), folder)] for path in paths if path.is_relative_to(folder.resolve())
    ]
