"""The LALR tables of the `.lark` files beside this one."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Transformer

from duel_dsl.cache import cached


def load_grammar(name: str, starts: list[str], builder: Transformer[Any, Any]) -> Lark:
    """A parser to be fed one terminal at a time. It reads only their `type`, and hands them on to `builder`."""
    text = Path(__file__).with_name(f"{name}.lark").read_text(encoding="utf-8")

    def tables() -> bytes:
        saved = BytesIO()
        Lark(text, parser="lalr", lexer="basic", start=starts, transformer=builder).save(saved)
        return saved.getvalue()

    key = repr((lark.__version__, text, starts, type(builder)))
    return Lark.load(BytesIO(cached("grammar", key.encode(), tables)))
