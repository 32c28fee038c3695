"""duel-dsl rules"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from enum import StrEnum
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.config import INPUT_ENDINGS
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.messages import say
from duel_dsl.packs.layers.excerpts import as_change
from duel_dsl.packs.listing import packs_within_reach
from duel_dsl.packs.shipped import shipped
from duel_dsl.packs.tables.files import TABLE_ENDINGS
from duel_dsl.packs.tables.writing import cards_as_csv, cards_as_json
from duel_dsl.report.printing import page
from duel_dsl.report.reporters import write_report
from duel_dsl.report.terminal.packs import overview, table
from duel_dsl.workspace import DEFAULT_PACK, Workspace


class CardFormat(StrEnum):
    CSV = "csv"
    JSON = "json"


def rules(
    packs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...",
            help="Names or paths of packs to show together. With none, list the packs.",
        ),
    ] = None,
    id: Annotated[
        str | None,
        typer.Option(
            "--id", metavar="ID", help="Show one card or rule, ready to copy into a house rule."
        ),
    ] = None,
    cards: Annotated[
        CardFormat | None,
        typer.Option("--cards", help="Write all the cards as a table that a pack can read back."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(
            "--html",
            metavar="FILE",
            help="Write a page to print: what the packs change, and their new cards.",
        ),
    ] = None,
) -> None:
    """List the rule packs, or show the settings, cards, moves and rules that some of them make together."""
    if cards and id is not None:
        raise DuelError(Diagnostic("cards-with-id"))
    if html and (cards or id is not None):
        raise DuelError(Diagnostic("sheet-with-other-output"))
    if html and html.name.lower().endswith((*INPUT_ENDINGS, *TABLE_ENDINGS)):
        raise DuelError(Diagnostic("report-over-input", option="--html", file=str(html)))
    if not packs and id is None and not cards and not html:
        typer.echo("\n".join(_catalogue()), nl=False)
        return
    workspace = Workspace()
    names = workspace.pack_names(packs or [DEFAULT_PACK])
    if html:
        write_report(html, page.printable_page(names, workspace).encode(errors="replace"))
        typer.echo(say("sheet-written", file=str(html)), err=True)
        return
    if cards:
        write = cards_as_csv if cards is CardFormat.CSV else cards_as_json
        if isinstance(sys.stdout, TextIOWrapper):
            # The output is a file, which must not depend on the console's encoding.
            sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout.write(write(workspace.rules(names)))
        return
    ruleset, root = workspace.rules(names), workspace.layers(names).root
    typer.echo("\n".join(overview(root, ruleset)) if id is None else as_change(root, id), nl=False)


def _catalogue() -> Iterator[str]:
    listings = packs_within_reach(Path.cwd())
    for title, is_shipped in ((say("own-packs-title"), False), (say("shipped-packs-title"), True)):
        chosen = (
            pack for pack in listings if pack.path.is_relative_to(shipped("rules")) == is_shipped
        )
        yield from table(title, ((pack.name, pack.description) for pack in chosen))
