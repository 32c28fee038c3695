"""Sentences → the text of a scenario, laid out as `fmt` would."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from duel_dsl.scenario import english
from duel_dsl.scenario.layout import INDENT, grid_lines


class Sentence(NamedTuple):
    role: str
    """given, when or then."""
    text: str


def scenario_text(title: str, steps: Iterable[tuple[str, str]], rules: Sequence[str] = ()) -> str:
    """One scenario, from the role and the text of each step. With `rules`, it has a `rules:` line of its own."""
    heading = [f"scenario: {' '.join(title.split())}".rstrip()]
    if rules:
        heading.append(f"{INDENT}rules: {', '.join(rules)}")
    return "".join(f"{line}\n" for line in (*heading, *step_lines(steps)))


def step_lines(steps: Iterable[tuple[str, str]]) -> Iterator[str]:
    previous = ""
    for role, text in steps:
        sentence, *rows = text.split("\n")
        yield f"{INDENT}{english.AND if role == previous else role} {sentence}"
        yield from (
            INDENT * 2 + line
            for line in grid_lines([row.replace("|", " ").split() for row in rows])
        )
        previous = role
