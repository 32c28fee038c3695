"""duel-dsl schema"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.packs.schema.editor import editor_schema
from duel_dsl.report.reporters import write_report
from duel_dsl.workspace import Workspace


def schema(
    packs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...",
            help="The packs whose card fields to include. With none, all that load.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write it to this file, in UTF-8."),
    ] = None,
) -> None:
    """Print a JSON Schema, with which an editor completes and checks rule packs as you type."""
    workspace = Workspace()
    if packs:
        text = editor_schema([workspace.rules(workspace.pack_names(packs))])
    else:
        text = editor_schema(workspace.rules_within_reach(Path.cwd()))
    if output:
        write_report(output, text.encode())
    else:
        typer.echo(text, nl=False)
