"""All that is imported late, so that a small run starts quickly.

Everywhere else, imports stand at the top of their file, as usual.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

COMMANDS = (
    "check",
    "explain",
    "play",
    "fmt",
    "translate",
    "validate",
    "rules",
    "mutate",
    "diff",
    "simulate",
    "balance",
    "export",
    "schema",
    "lsp",
    "init",
)
"""In the order of the help. Each is a function of that name, in cli/NAME.py."""

DEFERRED = (
    # Needed only when the cache is cold.
    "duel_dsl.engine.compiler.assembler",
    "duel_dsl.lowering.checking",
    "duel_dsl.packs.aliases",
    "duel_dsl.packs.documents",
    "duel_dsl.packs.layers.merge",
    "duel_dsl.packs.listing",
    # Needed only for sentences that are not plain English.
    "duel_dsl.language.dialects.french",
    "duel_dsl.language.everyday.clauses",
    "duel_dsl.language.everyday.pack_phrases",
    "duel_dsl.language.everyday.suggestions",
    "duel_dsl.scenario.everyday.interpreter",
    "duel_dsl.scenario.everyday.script_givens",
    # Needed only for some options, or when something goes wrong.
    "duel_dsl.analysis.coverage",
    "duel_dsl.cli.watch",
    "duel_dsl.messages.compiling",
    "duel_dsl.lsp.server",
    "duel_dsl.parallel",
    "duel_dsl.report.github",
    "duel_dsl.report.html.page",
    "duel_dsl.report.json",
    "duel_dsl.report.junit",
    "duel_dsl.report.lcov",
    "duel_dsl.report.printing.page",
    "duel_dsl.report.terminal.coverage",
    "duel_dsl.report.terminal.packs",
    "duel_dsl.web.server",
    "rich.console",
    "rich.progress",
)
"""Modules that load when one of their names is first used.

That works for `from package import module`. `from package.module import name` loads it at once.
"""


def load_command(name: str) -> Callable[..., None]:
    command: Callable[..., None] = getattr(import_module(f"duel_dsl.cli.{name}"), name)
    return command


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError. Most runs have no settings to read."""
    parsed: dict[str, Any] = import_module("tomllib").loads(text)
    return parsed


def defer_slow_modules() -> None:
    for name in DEFERRED:
        if name not in sys.modules:
            package, _, module = name.rpartition(".")
            setattr(import_module(package), module, _DeferredModule(name))


class _DeferredModule(ModuleType):
    """Stands in its package for a module. Unlike importlib's LazyLoader, it is safe in threads."""

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self.__name__), name)


wcwidth = _DeferredModule("wcwidth")
"""Its tables take longer to load than a small file takes to run, and ASCII needs none of them."""
