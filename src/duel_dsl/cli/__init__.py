"""The command line: one module for each command, listed in `duel_dsl.late_imports`.

This file imports next to nothing, so that Ctrl-C is taken in hand from the very start.
"""

import os
import sys

INTERRUPTED_STATUS = 130


def main(arguments: "list[str] | tuple[str, ...] | None" = None) -> None:
    """Run a command line, and exit with its status."""
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        status = INTERRUPTED_STATUS
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    import gc
    import signal

    # Rules and grammars are many small objects that live to the end, so looking them over is waste.
    gc.set_threshold(100_000)
    gc.disable()
    # In the middle of an import, KeyboardInterrupt may be swallowed or turned into another error.
    # Nothing needs cleaning up yet, so Ctrl-C simply ends the process.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED_STATUS))
    try:
        from duel_dsl.late_imports import defer_slow_modules

        defer_slow_modules()
        from duel_dsl.cli.application import application_for, run

        application = application_for(arguments)
    finally:
        # The program's own objects need never be looked over, now or on the way out.
        gc.freeze()
        gc.enable()
        if usual is signal.default_int_handler:
            signal.signal(signal.SIGINT, usual)
    status = run(application, arguments)
    gc.freeze()
    return status
