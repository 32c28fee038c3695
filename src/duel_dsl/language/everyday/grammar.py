"""Finds every way in which a grammar of phrases fits a sentence.

The grammar is written and checked in Lark. Its parsers want one terminal for each word, though, and
here a word may be several at once, alone or with its neighbours. So the rules are matched directly
against that lattice, top down, with each result remembered.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import lark
from lark import Lark, Token, Tree

from duel_dsl.cache import cached
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.everyday.frames import Frame

Parts = tuple[tuple[str, Any], ...]
Match = tuple[int, Parts]
"""The word after a phrase, and the roles found in it."""
Edges = Mapping[str, Sequence[Match]]
"""By terminal, the phrases that begin at one word."""

FROM_THE_PACKS = ("MOVE", "RULE")
"""These stand for rules that are made from the packs' wordings."""
PACKED = ("move", "reason")
"""All the ways to read one run of words in these roles stay together, for the position to decide."""
WORK_FOR_A_WORD = 1_500
"""This bounds the matches that are tried, so that reading takes linear time whatever a line holds."""


class TooTangled(Exception):
    """A sentence has more readings than are worth following."""


class Chart:
    """One sentence being matched."""

    def __init__(self, lattice: Sequence[Edges]) -> None:
        self.lattice = lattice
        self.found: dict[tuple[str, int], list[Match]] = {}
        self.furthest = 0
        """No reading got past the words before this one."""
        self.work_left = WORK_FOR_A_WORD * (len(lattice) + 10)


class Pattern:
    """A part of a rule."""

    parts: Sequence[Pattern] = ()

    def match(self, chart: Chart, at: int) -> Sequence[Match]:
        raise NotImplementedError

    @cached_property
    def first(self) -> frozenset[str]:
        """The terminals that it can begin with, which spares trying most rules at most words."""
        return frozenset().union(*(part.first for part in self.parts))

    @cached_property
    def may_be_empty(self) -> bool:
        return any(part.may_be_empty for part in self.parts)

    def terminals(self) -> Iterator[str]:
        """Those written in it, and not in the rules that it refers to."""
        return chain.from_iterable(part.terminals() for part in self.parts)


class Terminal(Pattern):
    def __init__(self, name: str) -> None:
        self.name, self.first = name, frozenset([name])

    def match(self, chart: Chart, at: int) -> Sequence[Match]:
        matches = chart.lattice[at].get(self.name, ())
        for end, _ in matches:
            chart.furthest = max(chart.furthest, end)
        return matches

    def terminals(self) -> Iterator[str]:
        yield self.name


class Series(Pattern):
    def __init__(self, *parts: Pattern) -> None:
        self.parts = parts

    @cached_property
    def first(self) -> frozenset[str]:
        needed = next(
            (at for at, part in enumerate(self.parts) if not part.may_be_empty), len(self.parts)
        )
        return frozenset().union(*(part.first for part in self.parts[: needed + 1]))

    @cached_property
    def may_be_empty(self) -> bool:
        return all(part.may_be_empty for part in self.parts)

    def match(self, chart: Chart, at: int) -> Sequence[Match]:
        matches: Sequence[Match] = [(at, ())]
        for part in self.parts:
            if not (matches := _extended(matches, part, chart)):
                break
        return matches


class Alternatives(Pattern):
    def __init__(self, *options: Pattern) -> None:
        self.parts = options

    def match(self, chart: Chart, at: int) -> Sequence[Match]:
        edges = chart.lattice[at]
        likely = (
            each for each in self.parts if each.may_be_empty or not each.first.isdisjoint(edges)
        )
        return [match for option in likely for match in option.match(chart, at)]


class Repeated(Pattern):
    """Any number of a part, or none."""

    may_be_empty = True

    def __init__(self, part: Pattern) -> None:
        self.parts = [part]

    def match(self, chart: Chart, at: int) -> Sequence[Match]:
        matches: dict[Match, None] = {}
        latest: Sequence[Match] = [(at, ())]
        while latest := [match for match in latest if match not in matches]:
            matches.update(dict.fromkeys(latest))
            latest = _extended(latest, self.parts[0], chart)
        return list(matches)


class InRole(Pattern):
    """A part whose roles make a frame of their own, which begins with `given`."""

    def __init__(self, role: str, part: Pattern, given: Parts = ()) -> None:
        self.role, self.parts, self.given = role, [part], given

    def match(self, chart: Chart, at: int) -> Sequence[Match]:
        matches = self.parts[0].match(chart, at)
        if self.role in PACKED:
            by_end: dict[int, Parts] = {}
            for end, parts in dict.fromkeys(matches):
                by_end[end] = (*by_end.get(end, ()), ("reading", Frame(parts)))
            matches = list(by_end.items())
        return [(end, ((self.role, Frame(self.given + parts)),)) for end, parts in matches]


class Reference(Pattern):
    """Another rule, by its name. No rule may begin with itself."""

    def __init__(self, name: str, grammar: Grammar) -> None:
        self.name, self.grammar = name, grammar

    @cached_property
    def first(self) -> frozenset[str]:
        return self.grammar[self.name].first

    @cached_property
    def may_be_empty(self) -> bool:
        return self.grammar[self.name].may_be_empty

    def match(self, chart: Chart, at: int) -> Sequence[Match]:
        key = self.name, at
        if key not in chart.found:
            chart.found[key] = list(dict.fromkeys(self.grammar[self.name].match(chart, at)))
        return chart.found[key]


Grammar = dict[str, Pattern]


def optional(part: Pattern) -> Pattern:
    return Alternatives(part, Series())


def _extended(matches: Sequence[Match], part: Pattern, chart: Chart) -> list[Match]:
    longer = [
        (end, parts + more)
        for at, parts in matches
        if part.may_be_empty or not part.first.isdisjoint(chart.lattice[at])
        for end, more in part.match(chart, at)
    ]
    chart.work_left -= len(longer) + 1
    if chart.work_left < 0:
        raise TooTangled
    return longer


def load_grammar(dialect: Dialect) -> Grammar:
    """The rules of a dialect's `.lark` file. Those of `FROM_THE_PACKS` are yet to be added."""
    text = dialect.grammar.read_text(encoding="utf-8")

    def build() -> Grammar:
        notation = Lark.open_from_package("lark", "lark.lark", ["grammars"], parser="lalr")
        grammar: Grammar = {}
        for rule in notation.parse(text).find_data("rule"):
            name, pattern = str(rule.children[0]), _pattern(rule.children[-1], dialect, grammar)
            grammar[name] = pattern if name[0] == "_" else InRole(name.partition("__")[0], pattern)
        return grammar

    return cached("phrases", f"{lark.__version__} {text}".encode(), build)


def _pattern(tree: Any, dialect: Dialect, grammar: Grammar) -> Pattern:
    words = [str(child) for child in tree.children if isinstance(child, Token)]
    parts = [
        _pattern(child, dialect, grammar) for child in tree.children if isinstance(child, Tree)
    ]
    match tree.data, words:
        case "expansions", []:
            return Alternatives(*parts)
        case "expansion" | "alias" | "expr", []:
            return parts[0] if len(parts) == 1 else Series(*parts)
        case "expr", ["?"]:
            return optional(parts[0])
        case "expr", ["*"]:
            return Repeated(parts[0])
        case "expr", ["+"]:
            return Series(parts[0], Repeated(parts[0]))
        case "literal", [quoted]:
            return Terminal(dialect.key_of(quoted[1:-1]))
        case "name", [name]:
            is_a_terminal = name.isupper() and name not in FROM_THE_PACKS
            return Terminal(name) if is_a_terminal else Reference(name, grammar)
    raise ValueError(f"A grammar of phrases has no use for {tree.data}.")
