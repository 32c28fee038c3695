"""An expression → the expressions that are one small mistake away from it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from duel_dsl.diagnostics import Message
from duel_dsl.lowering.syntax import Syntax, parse

Rewrite = tuple[Message, str]
"""What the mistake is, and the text with it."""

COMPARISONS = {
    "<": ("<=", ">="),
    "<=": ("<", ">"),
    ">": (">=", "<="),
    ">=": (">", "<"),
    "==": ("!=", ">="),
    "!=": ("==",),
}
OPERATORS = {"+": ("-",), "-": ("+",)}
OPPOSITES = {"me": "opponent", "opponent": "me", "true": "false", "false": "true"}
OPPOSITES |= {"next-player": "previous-player", "previous-player": "next-player"}
OPPOSITES |= {"everyone": "others", "others": "everyone"}
FUNCTIONS = {"all": "any", "any": "all", "min": "max", "max": "min"}
FUNCTIONS |= {"highest": "lowest", "lowest": "highest"}
LOOSE = ("conditional", "where", "conjunction", "disjunction")


def rewrites(text: str) -> Iterator[Rewrite]:
    for part in _walk(parse(text)):
        for description, new in REWRITERS[part.rule](part) if part.rule in REWRITERS else ():
            yield description, text[: part.start] + new + text[part.start + len(part.text) :]


def changed(old: object, new: object) -> Message:
    return Message("becomes", old=str(old), new=str(new))


def _walk(syntax: Syntax) -> Iterator[Syntax]:
    yield syntax
    for part in syntax.parts:
        if isinstance(part, Syntax):
            yield from _walk(part)


def _number(syntax: Syntax) -> Iterator[Rewrite]:
    digits = syntax.parts[0]
    for number in (int(digits) - 1, int(digits) + 1):
        yield changed(digits, number), f"{number}{syntax.text[len(digits) :]}"


def _name(syntax: Syntax) -> Iterator[Rewrite]:
    if opposite := OPPOSITES.get(syntax.text):
        yield changed(syntax.text, opposite), opposite


def _operator(syntax: Syntax) -> Iterator[Rewrite]:
    left, operator, _ = syntax.parts
    for other in (COMPARISONS | OPERATORS).get(operator, ()):
        yield changed(operator, other), _replaced_after(syntax, left, operator, other)


def _test(syntax: Syntax) -> Iterator[Rewrite]:
    left, negated, _ = syntax.parts
    word, opposite = ("is", "is not") if syntax.rule == "test" else ("in", "not in")
    if negated:
        yield changed(opposite, word), _replaced_after(syntax, left, " not", "")
    else:
        yield changed(word, opposite), _replaced_after(syntax, left, word, opposite)


def _replaced_after(syntax: Syntax, left: Syntax, old: str, new: str) -> str:
    end = left.start + len(left.text) - syntax.start
    return syntax.text[:end] + syntax.text[end:].replace(old, new, 1)


def _call(syntax: Syntax) -> Iterator[Rewrite]:
    name = syntax.parts[0]
    if other := FUNCTIONS.get(name):
        yield changed(name, other), other + syntax.text[len(name) :]


def _joined(syntax: Syntax) -> Iterator[Rewrite]:
    word, other = ("and", "or") if syntax.rule == "conjunction" else ("or", "and")
    yield changed(word, other), f" {other} ".join(map(_bracketed, syntax.parts))
    for dropped in syntax.parts:
        kept = [_bracketed(part) for part in syntax.parts if part is not dropped]
        yield Message("condition-dropped", text=dropped.text), f" {word} ".join(kept)


def _negation(syntax: Syntax) -> Iterator[Rewrite]:
    yield Message("word-dropped", word="not"), _bracketed(syntax.parts[0])


def _where(syntax: Syntax) -> Iterator[Rewrite]:
    members, test = syntax.parts
    yield Message("condition-dropped", text=test.text), _bracketed(members)


def _bracketed(syntax: Syntax) -> str:
    return f"({syntax.text})" if syntax.rule in LOOSE else syntax.text


REWRITERS: dict[str, Callable[[Syntax], Iterator[Rewrite]]] = {
    "number": _number,
    "handful": _number,
    "name": _name,
    "call": _call,
    "comparison": _operator,
    "arithmetic": _operator,
    "test": _test,
    "membership": _test,
    "conjunction": _joined,
    "disjunction": _joined,
    "negation": _negation,
    "where": _where,
}
