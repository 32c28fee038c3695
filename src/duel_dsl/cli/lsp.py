"""duel-dsl lsp"""

from __future__ import annotations

import typer

from duel_dsl.lsp import server


def lsp() -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output.

    The editor starts this itself. It then shows mistakes as you type, and completes and explains scenarios and packs.
    """
    raise typer.Exit(server.serve())
