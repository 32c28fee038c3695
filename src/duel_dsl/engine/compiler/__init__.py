"""A ruleset → Python code. Names are numbered and values sit in a table, so no text of a pack is in the source."""

from __future__ import annotations

import marshal
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from duel_dsl.cache import cached
from duel_dsl.ir.ruleset import Ruleset


class Program(NamedTuple):
    bytecode: bytes
    constants: dict[str, Any]
    rules_by_line: dict[int, tuple[int, ...]]
    """The sites of the rules that each line of the source runs for."""
    first_offer: int
    """Where to take up the turn's routine so that it offers its first actions."""

    @property
    def code(self) -> CodeType:
        return _loaded(self.bytecode)


@lru_cache(maxsize=8)
def _loaded(bytecode: bytes) -> CodeType:
    code: CodeType = marshal.loads(bytecode)
    return code


def compile_rules(rules: Ruleset, traced: bool) -> Program:
    """With `traced`, the code also notes each rule that it comes to."""

    def build() -> Program:
        from duel_dsl.engine.compiler.assemble import assemble

        return assemble(rules, traced)

    return (
        cached("program", rules.fingerprint + bytes([traced]), build)
        if rules.fingerprint
        else build()
    )
