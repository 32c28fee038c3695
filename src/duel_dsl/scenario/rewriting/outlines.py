"""Puts the <columns> back into the plain sentences that a scenario's rows of examples come to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice, takewhile
from typing import NamedTuple

from duel_dsl.language.printer import Sentence
from duel_dsl.scenario.collect.cases import PLACEHOLDER, column_name

MOST_TEMPLATES = 200
"""Short values, such as 1, may stand at many places in a sentence."""

Row = dict[str, str]
"""The cells of one example, by column."""
SameMeaning = Callable[[int, str, Sentence], bool]
"""Whether, for the example of that index, a text means what a sentence does."""


class Varying(NamedTuple):
    """A step that names columns."""

    text: str
    sentences: Sequence[Sequence[Sentence]]
    """What it comes to in each example."""


def columns_in(text: str) -> list[str]:
    return list(dict.fromkeys(map(column_name, PLACEHOLDER.findall(text))))


def with_its_columns(
    step: Varying, rows: Sequence[Row], same_meaning: SameMeaning
) -> list[Sentence] | None:
    """Sentences that name the step's own columns, if any are right for every example."""
    if len({tuple(role for role, _ in each) for each in step.sentences}) != 1:
        return None
    columns, outline = columns_in(step.text), []
    for alike in zip(*step.sentences, strict=True):
        candidates = islice(_templates(alike, rows, columns), MOST_TEMPLATES)
        fitting = (
            template
            for template in candidates
            if all(
                same_meaning(index, _filled(template, rows[index]), sentence)
                for index, sentence in enumerate(alike)
            )
        )
        if (template := next(fitting, None)) is None:
            return None
        outline.append(Sentence(alike[0].role, template))
    return outline


def with_a_new_column(
    step: Varying, rows: Sequence[Row], taken: set[str], joint: str
) -> list[Sentence]:
    """Sentences whose words that differ among the examples are added to their rows."""
    shapes = {tuple(role for role, _ in each) for each in step.sentences}
    if len(shapes) == 1 and len(step.sentences[0]) > 1:
        # Not every two plain sentences can be joined, so each stays a step if the examples agree.
        outline: list[Sentence] = []
        for alike in zip(*step.sentences, strict=True):
            part = Varying(step.text, [[each] for each in alike])
            is_fixed = len(set(alike)) == 1
            outline += alike[:1] if is_fixed else with_a_new_column(part, rows, taken, joint)
        return outline
    texts = [joint.join(text for _, text in each).split(" ") for each in step.sentences]
    room = min(map(len, texts)) - 1
    before = min(room, _shared(texts))
    after = min(room - before, _shared([words[::-1] for words in texts]))
    stem = columns_in(step.text)[0]
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    name = next(name for name in names if name not in taken)
    taken.add(name)
    for row, words in zip(rows, texts, strict=True):
        row[name] = " ".join(words[before : len(words) - after])
    first = texts[0]
    template = " ".join([*first[:before], f"<{name}>", *first[len(first) - after :]])
    return [Sentence(next(role for each in step.sentences for role, _ in each), template)]


def _shared(texts: Sequence[Sequence[str]]) -> int:
    """How many words they all begin with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*texts, strict=False))))


def _templates(alike: Sequence[Sentence], rows: Sequence[Row], columns: list[str]) -> Iterator[str]:
    """Longer sentences come first, since a plural suits more numbers than a singular does."""
    examples = sorted(zip(alike, rows, strict=True), key=lambda pair: -len(pair[0].text))
    seen: set[str] = set()
    for sentence, row in examples:
        for template in _with_gaps(sentence.text, {name: row[name] for name in columns}):
            if template not in seen:
                seen.add(template)
                yield template


def _with_gaps(text: str, cells: Mapping[str, str]) -> Iterator[str]:
    """Each way to put a column for some of the places where its value stands, the most first."""
    if not cells:
        yield text
        return
    (name, value), *others = cells.items()
    place = re.search(rf"(?<![\w<]){re.escape(value)}(?!>)(?=s?\b)", text, re.IGNORECASE)
    if place is None:
        yield from _with_gaps(text, dict(others))
        return
    # Marking a place that is kept stops it from being found again.
    for stand_in in (f"<{name}>", f"<\0{place[0].encode().hex()}>"):
        changed = text[: place.start()] + stand_in + text[place.end() :]
        for template in _with_gaps(changed, cells):
            yield re.sub(r"<\0(\w+)>", lambda kept: bytes.fromhex(kept[1]).decode(), template)


def _filled(template: str, row: Row) -> str:
    return PLACEHOLDER.sub(lambda column: row[column_name(column[1])], template)
