"""The command line: one thin module for each command, imported only when it is needed."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from duel_dsl.errors import DuelError, PackError

COMMANDS = (
    "check",
    "explain",
    "play",
    "fmt",
    "validate",
    "rules",
    "mutate",
    "diff",
    "simulate",
    "schema",
    "init",
)
"""In the order of the help. Each is a function of that name, in the module of that name."""

ERROR_STATUS = 2
INTERRUPTED_STATUS = 130
BROKEN_PIPE_STATUS = 141


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Rules and grammars are many small objects that live to the end, and looking them over so often is wasted.
    gc.set_threshold(100_000)
    _prepare_streams()
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:
        # Python would complain as it flushed the closed stream on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = BROKEN_PIPE_STATUS
    except (DuelError, OSError) as error:
        _complain(error)
        status = ERROR_STATUS
    except UnicodeEncodeError as error:
        _complain(
            DuelError(
                f"This system's locale cannot spell '{error.object}'. Set PYTHONUTF8=1 and try again."
            )
        )
        status = ERROR_STATUS
    except KeyboardInterrupt:
        status = INTERRUPTED_STATUS
    gc.freeze()
    sys.exit(status)


def _prepare_streams() -> None:
    """Either may be closed, or unable to spell a title. Neither is a reason to stop."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _run(arguments: list[str]) -> int:
    from duel_dsl.cli.shortcut import plain_check

    if plain := plain_check(arguments):
        from duel_dsl.cli.checking import run_check

        return run_check(plain)
    from duel_dsl.cli.application import application

    named = [name for name in arguments[:1] if name in COMMANDS]
    commands = {
        name: getattr(import_module(f"{__name__}.{name}"), name) for name in named or COMMANDS
    }
    application(commands)(arguments, prog_name="duel-dsl")
    return 0


def _complain(error: Exception) -> None:
    from duel_dsl.text import printable

    if isinstance(error, PackError):
        from duel_dsl.report.terminal.packs import fault_lines

        print(*fault_lines(error.diagnostics), sep="\n", file=sys.stderr)
    else:
        print("Error:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
