"""The Typer application around the commands, and how their errors become an exit status."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from duel_dsl import translations
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, PackError, ScenarioError
from duel_dsl.late_imports import COMMANDS, load_command
from duel_dsl.messages import say
from duel_dsl.report.terminal import failures, packs
from duel_dsl.report.terminal.palette import palette_for
from duel_dsl.report.terminal.streams import prepare_streams
from duel_dsl.text import printable
from duel_dsl.version import __version__

ERROR_STATUS = 2
BROKEN_PIPE_STATUS = 141


def application_for(arguments: Sequence[str]) -> typer.Typer:
    """An application with the commands that this command line needs."""
    application = typer.Typer(
        cls=_Commands,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    application.callback()(_overview)
    for name in _needed(arguments):
        command = load_command(name)
        summary = (command.__doc__ or "").partition("\n")[0]
        application.command(name, cls=_Command, short_help=summary)(command)
    return application


def run(application: typer.Typer, arguments: list[str]) -> int:
    prepare_streams()
    with translations.speaking(translations.by_locale()):
        return _status_of(application, arguments)


def _status_of(application: typer.Typer, arguments: list[str]) -> int:
    try:
        application(arguments, prog_name="duel-dsl")
    except SystemExit as end:
        return int(end.code or 0)
    except (DuelError, OSError) as error:
        _show(error)
    except UnicodeEncodeError as error:
        _show(DuelError(Diagnostic("locale-cannot-spell", text=error.object)))
    return ERROR_STATUS


def _needed(arguments: Sequence[str]) -> Sequence[str]:
    """The command that runs or, for the help and for a misspelt command, all of them."""
    if arguments and arguments[0] in COMMANDS:
        return arguments[:1]
    return () if list(arguments) == ["--version"] else COMMANDS


class _Command(TyperCommand):
    """A command, with the options that all of them have."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        language = TyperOption(
            param_decls=["--lang"],
            metavar="|".join(translations.LANGUAGES),
            help="Answer in this language, whatever that of the files and of the locale.",
            callback=_choose_language,
            is_eager=True,
            expose_value=False,
        )
        self.params.append(language)
        for parameter in self.params:
            if not parameter.metavar and (choices := getattr(parameter.type, "choices", None)):
                parameter.metavar = "|".join(choices)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Each argument as its metavar has it. Versions of Typer add brackets of their own."""
        arguments = (each for each in self.params if each.param_type_name == "argument")
        return ["[OPTIONS]", *(each.metavar or str(each.name).upper() for each in arguments)]


def _choose_language(_context: Any, _option: Any, name: str | None) -> None:
    if name is not None:
        translations.adopt(translations.asked_for(name))


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        # Typer would answer a closed pipe with status 1, which here means that a scenario failed.
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # Python would complain as it flushed the closed stream on the way out.
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            raise typer.Exit(BROKEN_PIPE_STATUS) from None


def _show(error: Exception) -> None:
    if isinstance(error, PackError):
        lines = list(packs.fault_lines(error.diagnostics))
    elif isinstance(error, ScenarioError):
        file = error.diagnostic.location.file
        lines = list(failures.error_lines(error, file, palette_for(sys.stderr)))
    else:
        lines = [say("command-error", text="\n".join(map(printable, str(error).split("\n"))))]
    print(*lines, sep="\n", file=sys.stderr)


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
