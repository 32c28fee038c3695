"""A mutant → the change that it would be to the text of its file."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import yaml

from duel_dsl.analysis.mutation.mutants import Mutant
from duel_dsl.diagnostics import Location
from duel_dsl.files import decode
from duel_dsl.packs.layers.merge import Layered
from duel_dsl.packs.yaml.repairs import normalised


class Line(NamedTuple):
    sign: str
    number: int
    text: str


class Span(NamedTuple):
    """An entry of a map or an item of a list, by offsets into the file's text."""

    start: int
    value_start: int
    end: int
    in_brackets: bool


def patch(mutant: Mutant, layered: Layered) -> list[Line]:
    """The lines that go, and those that come."""
    content = next(
        file.content
        for pack in layered.packs
        for file in pack.files
        if str(file.path) == mutant.location.file
    )
    text, spans = _mapped(content, mutant.location.file)
    span = spans.get(mutant.location)
    if span and mutant.edit == "swap":
        neighbour = layered.root.at((*mutant.path[:-1], mutant.value))
        other = neighbour and spans.get(neighbour.location)
        return _differing(text, _swapped(text, *sorted((span, other)))) if other else []
    if span and mutant.edit == "drop":
        return _differing(text, _dropped(text, span))
    return _differing(text, _replaced(text, span, mutant.value)) if span else []


@lru_cache(maxsize=16)
def _mapped(content: bytes, file: str) -> tuple[str, dict[Location, Span]]:
    text = normalised(decode(content), file)
    documents = yaml.compose_all(text, yaml.BaseLoader)
    found = (each for document in documents for each in _spans(document, set()))
    return text, {
        Location(file, mark.line + 1, mark.column + 1): _trimmed(text, span) for mark, span in found
    }


def _trimmed(text: str, span: Span) -> Span:
    """A value written after `>` or `|` takes in the line ends that follow it."""
    return span._replace(end=span.start + len(text[span.start : span.end].rstrip()))


def _spans(node: yaml.Node, seen: set[int]) -> Iterator[tuple[Any, Span]]:
    if isinstance(node, yaml.CollectionNode) and id(node) not in seen:
        seen.add(id(node))
        for first, value in (
            node.value
            if isinstance(node, yaml.MappingNode)
            else zip(*[node.value] * 2, strict=True)
        ):
            span = Span(
                first.start_mark.index, value.start_mark.index, _end(value), bool(node.flow_style)
            )
            # An alias is composed as what it stands for, which lies earlier and is not this entry's own text.
            if span.start <= span.value_start:
                yield first.start_mark, span
            yield from _spans(value, seen)


def _end(node: yaml.Node) -> int:
    """YAML takes a block to run on to the next key, over blank lines and comments."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _end(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
    return int(node.end_mark.index)


def _replaced(text: str, span: Span, value: Any) -> str:
    is_quoted = text[span.value_start] in "\"'" or not isinstance(value, str)
    written = json.dumps(value, ensure_ascii=False) if is_quoted else value
    return text[: span.value_start] + written + text[span.end :]


def _dropped(text: str, span: Span) -> str:
    before, after = text[: span.start], text[span.end :]
    if not span.in_brackets:
        return before[: before.rfind("\n") + 1] + after.partition("\n")[2]
    comma = re.match(r"\s*,\s*", after)
    return before + after[comma.end() :] if comma else before.rstrip().removesuffix(",") + after


def _swapped(text: str, first: Span, second: Span) -> str:
    one, between, other = (
        text[first.start : first.end],
        text[first.end : second.start],
        text[second.start : second.end],
    )
    return text[: first.start] + other + between + one + text[second.end :]


def _differing(before: str, after: str) -> list[Line]:
    old, new = before.split("\n"), after.split("\n")
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    sides = (("-", old), ("+", new))
    return [
        Line(sign, at + 1, lines[at])
        for sign, lines in sides
        for at in range(head, len(lines) - tail)
    ]


def _shared(old: list[str], new: list[str]) -> int:
    """How many lines they start with alike."""
    return next(
        (at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]),
        min(len(old), len(new)),
    )
