"""Tag expressions, such as `ruling and not slow`."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path

from lark import Lark, Transformer, UnexpectedInput, v_args

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.files import folded

TagTest = Callable[[Collection[str]], bool]


@v_args(inline=True)
class _Tests(Transformer[str, TagTest]):
    def tag(self, name: str) -> TagTest:
        return lambda tags: name.removeprefix("@") in tags

    def negation(self, test: TagTest) -> TagTest:
        return lambda tags: not test(tags)

    def both(self, *tests: TagTest) -> TagTest:
        return lambda tags: all(test(tags) for test in tests)

    def either(self, *tests: TagTest) -> TagTest:
        return lambda tags: any(test(tags) for test in tests)


@lru_cache(maxsize=8)
def tag_test(expression: str) -> TagTest:
    text = folded(expression)
    if text.count("(") + text.replace("(", " ").split().count("not") > limits.NESTING.most:
        raise DuelError(Diagnostic("tags-too-deep", limit=limits.NESTING))
    grammar = Path(__file__).with_suffix(".lark").read_text(encoding="utf-8")
    try:
        test: object = Lark(grammar, parser="lalr", lexer="basic", transformer=_Tests()).parse(text)
    except UnexpectedInput:
        raise DuelError(Diagnostic("bad-tag-expression", expression=expression)) from None
    assert callable(test)
    return test
