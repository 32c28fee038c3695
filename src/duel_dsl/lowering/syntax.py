"""Parses the text of an expression, by the grammar in `expression.lark`."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.lowering.context import LoweringError

# What someone who writes a character of another language probably means.
ADVICE = {
    "=": Message("compare-with-equals"),
    "&": Message("write-and"),
    "|": Message("write-or"),
    "!": Message("write-not"),
}


class Syntax(NamedTuple):
    rule: str
    """Its name in the grammar."""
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
    """The tree of an expression. Raises LoweringError."""
    if len(text) > limits.EXPRESSION_LENGTH.most:
        raise LoweringError(Diagnostic("expression-past-limit", limit=limits.EXPRESSION_LENGTH))
    try:
        return _syntax(_parser().parse(text), text, depth=1)
    except UnexpectedCharacters as error:
        raise LoweringError(_stray_character(text, error.char)) from None
    except UnexpectedToken as error:
        fault = _stray_word(text, error.token)
        is_a_range = "to" in text.split()
        raise LoweringError(fault.advising(Message("use-range")) if is_a_range else fault) from None


def _stray_character(text: str, character: str) -> Diagnostic:
    fault = Diagnostic("expression-character", character=character, text=text)
    return fault.advising(ADVICE[character]) if character in ADVICE else fault


def _stray_word(text: str, token: Token) -> Diagnostic:
    if token.type == "$END":
        return Diagnostic("expression-stops-short", text=text)
    if before := text[: token.start_pos].strip():
        return Diagnostic("expression-word-order", text=text, word=str(token), before=before)
    return Diagnostic("expression-first-word", text=text, word=str(token))


def _syntax(tree: Tree[Token], text: str, depth: int) -> Syntax:
    if depth > limits.NESTING.most:
        raise LoweringError(Diagnostic("expression-past-limit", limit=limits.NESTING))
    parts = tuple(
        _syntax(child, text, depth + 1) if isinstance(child, Tree) else child and str(child)
        for child in tree.children
    )
    start, end = tree.meta.start_pos, tree.meta.end_pos
    return Syntax(str(tree.data), parts, text[start:end], start)
