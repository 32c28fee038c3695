"""duel-dsl schema"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.cli.authoring import pack_names
from duel_dsl.workspace import Workspace


def schema(
    packs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...",
            help="The packs whose card fields to include. With none, all that load.",
        ),
    ] = None,
) -> None:
    """Print a JSON Schema, with which an editor completes and checks rule packs as you type."""
    from duel_dsl.packs.schema.editor import editor_schema
    from duel_dsl.workspace import load_rules

    rulesets = (
        [load_rules(pack_names(packs))] if packs else Workspace().rules_within_reach(Path.cwd())
    )
    typer.echo(editor_schema(rulesets), nl=False)
