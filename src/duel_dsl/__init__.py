"""A rules-as-data engine for board games, with a language for testing rules.

The names here are the public API, described in docs/python.md. Every other module is private.
"""

from duel_dsl.version import __version__ as __version__

# Not that of `typing`: until the command line has started, a Ctrl-C would show a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from duel_dsl.api import (
        AmbiguousMove,
        DuelError,
        Game,
        IllegalMove,
        MalformedMove,
        Move,
        Outcome,
        PackError,
        Result,
        Rules,
        View,
        check,
        load_rules,
        simulate,
    )

__all__ = [
    "AmbiguousMove",
    "DuelError",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Outcome",
    "PackError",
    "Result",
    "Rules",
    "View",
    "check",
    "load_rules",
    "simulate",
]


def __getattr__(name: str) -> "Any":
    """Imports the API on first use, so that the command line does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from duel_dsl import api

    return getattr(api, name)
