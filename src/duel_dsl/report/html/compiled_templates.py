"""Jinja, with its compiled templates kept in the user's cache."""

from __future__ import annotations

import marshal
from functools import partial
from typing import Any

import jinja2

from duel_dsl.cache import cached
from duel_dsl.messages import current_language


class Environment(jinja2.Environment):
    """Compiling the templates takes longer than running a small file does."""

    def compile(self, source: Any, *arguments: Any, **settings: Any) -> Any:
        compile_now = partial(super().compile, source, *arguments, **settings)
        # Jinja applies filters to constants as it compiles, and a filter may give words.
        key = repr((jinja2.__version__, current_language(), source, arguments, settings))
        return marshal.loads(cached("template", key.encode(), lambda: marshal.dumps(compile_now())))
