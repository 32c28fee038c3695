"""The text of an expression → its tree."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from duel_dsl import limits
from duel_dsl.lowering.context import Mistake

HINTS = {
    "=": " To compare, write ==.",
    "&": " Write 'and'.",
    "|": " Write 'or'.",
    "!": " Write 'not', or !=.",
}


class Syntax(NamedTuple):
    rule: str
    parts: tuple[Any, ...]
    """Trees, words, and None for an optional word that is absent."""
    text: str
    start: int
    """Where its text begins in the whole expression."""


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("expression.lark").read_text(encoding="utf-8")
    # The basic lexer keeps keywords apart from names that merely start with one.
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)


@lru_cache(maxsize=4096)
def parse(text: str) -> Syntax:
    if len(text) > limits.EXPRESSION_LENGTH.most:
        raise Mistake(f"This expression passes {limits.EXPRESSION_LENGTH}.")
    try:
        return _syntax(_parser().parse(text), text, 1)
    except UnexpectedCharacters as error:
        raise Mistake(
            f"'{error.char}' has no meaning in '{text}'.{HINTS.get(error.char, '')}"
        ) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Mistake(
                f"'{text}' stops short. Inside {{…}}, quote an expression that has a comma."
            ) from None
        before = text[: error.token.start_pos].strip()
        where = f"follow '{before}'" if before else "come first"
        raise Mistake(f"In '{text}', '{error.token}' cannot {where}.") from None


def _syntax(tree: Tree[Token], text: str, depth: int) -> Syntax:
    if depth > limits.NESTING.most:
        raise Mistake(f"This expression passes {limits.NESTING}.")
    parts = tuple(
        _syntax(child, text, depth + 1) if isinstance(child, Tree) else child and str(child)
        for child in tree.children
    )
    return Syntax(
        str(tree.data), parts, text[tree.meta.start_pos : tree.meta.end_pos], tree.meta.start_pos
    )
