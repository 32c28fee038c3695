"""The Typer application around the commands."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated

import typer

from duel_dsl.version import __version__


def application(commands: Mapping[str, Callable[..., None]]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_overview)
    for name, command in commands.items():
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"duel-dsl {__version__}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Show the version and exit.", callback=_show_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Test the rules of a board game, and your house rules, with scenarios written in plain sentences.

    New here? Run `duel-dsl init` in an empty folder, then `duel-dsl check`.
    """
