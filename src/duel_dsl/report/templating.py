"""The one set-up of Jinja, by which no text of a pack or a scenario can pass for markup."""

from __future__ import annotations

import marshal
from functools import partial
from typing import Any

import jinja2
from jinja2 import PackageLoader, StrictUndefined

from duel_dsl.cache import cached
from duel_dsl.messages import current_language
from duel_dsl.text import printable

NO_BREAK_SPACE = "\u00a0"


class Environment(jinja2.Environment):
    """Compiling the templates takes longer than running a small file does."""

    def compile(self, source: Any, *arguments: Any, **settings: Any) -> Any:
        compile_now = partial(super().compile, source, *arguments, **settings)
        # Jinja applies filters to constants as it compiles, and a filter may give words.
        key = repr((jinja2.__version__, current_language(), source, arguments, settings))
        return marshal.loads(cached("template", key.encode(), lambda: marshal.dumps(compile_now())))


def templates_of(package: str) -> Environment:
    """Those in the package's `templates` folder."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )


def _visible(value: object) -> object:
    """Escaping deals with markup, but not with characters that reverse or hide the text around them."""
    if type(value) is not str or value.isprintable():
        return value
    parts = value.replace("\t", " ").replace("\n", " ").split(NO_BREAK_SPACE)
    return NO_BREAK_SPACE.join(map(printable, parts))
