"""duel-dsl schema"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.cli.authoring import pack_names


def schema(
    packs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PACK]...", help="The packs whose card fields to include. With none, all that load."),
    ] = None,
) -> None:
    """Print a JSON Schema, with which an editor completes and checks rule packs as you type."""
    from duel_dsl.packs.editor import editor_schema, rules_within_reach
    from duel_dsl.packs.load import load_rules

    rulesets = [load_rules(pack_names(packs))] if packs else rules_within_reach(Path.cwd())
    typer.echo(editor_schema(rulesets), nl=False)
