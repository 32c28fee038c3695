"""Tells what a comparison of two sets of rules found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from duel_dsl.analysis.comparison.search import Search, novelties
from duel_dsl.diagnostics import Message
from duel_dsl.language.dialects.detection import spoken_dialect
from duel_dsl.language.layout import INDENT
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import say
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.explanations import some_of
from duel_dsl.text import printable

MOST_WORDS_LISTED = 8


def witness_file(search: Search, first: Sequence[PackName], second: Sequence[PackName]) -> str:
    """A whole scenario file."""
    assert search.witness
    printer = reader_for(search.pair[1], spoken_dialect()).printer
    old, new = ([printable(name) for name, _ in names] for names in (first, second))
    scenario = printer.scenario(say("witness-title", packs=old), search.witness.steps)
    # The first rules may not know a word, but nobody needs advice on mending that.
    failure = search.witness.failure.replace(advice=(), fixes=())
    remark = say("witness-remark", packs=old, failure=failure)
    return f"{printer.heading('rules', ', '.join(new))}\n\n{scenario}{INDENT}# {remark}\n"


def how_far(search: Search) -> Iterator[str]:
    """For a search that found nothing."""
    yield say(
        "no-difference",
        moves=Message("count-moves", count=search.moves),
        positions=Message("count-positions", count=search.positions),
        seconds=search.seconds,
    )
    yield say("search-longer")
    first, second = search.pair
    if added := list(chain(*novelties(second, first))):
        yield say("novelties-unused", ids=some_of(added, MOST_WORDS_LISTED))
    if removed := list(chain(*novelties(first, second))):
        yield say("only-in-the-first", ids=some_of(removed, MOST_WORDS_LISTED))
