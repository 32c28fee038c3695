"""Finds things that a sentence would call by the same words. One would hide the other, and a false
fact could pass.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.lexer import Phrasebook
from duel_dsl.language.lexicon import is_sayable
from duel_dsl.packs.shipped import shipped


class _Name(NamedTuple):
    says: str
    thing: Message
    location: Location | None = None
    """None for a word of the language."""
    sort: str = ""
    """A "total" and a "share" may be alike, since a kind of token comes before the share."""
    inflects: bool = True


def find_clashes(rules: Ruleset, dialect: Dialect) -> list[Diagnostic]:
    book = Phrasebook(dialect, rules.words)
    groups = (_counted(rules, dialect), _subjects(rules, dialect))
    return sorted(
        {clash for names in groups for clash in _clashes(names, book)},
        key=lambda clash: (clash.location, repr(clash)),
    )


def _keyword(word: str) -> _Name:
    return _Name(word, Message("the-keyword", word=word))


def _counted(rules: Ruleset, dialect: Dialect) -> Iterator[_Name]:
    """What may follow a count, in what a player has."""
    yield _keyword(dialect.words["token"])
    for quantity in filter(is_sayable, rules.quantities.values()):
        thing = Message("named-quantity", id=quantity.id)
        yield _Name(
            quantity.says,
            thing,
            rules.sites[quantity.site].location,
            "share" if quantity.by else "total",
        )
    for kind in rules.kinds.values():
        marker = Message("named-marker", id=kind.id)
        yield _Name(
            kind.id, marker if kind.marker else Message("named-token", id=kind.id), kind.location
        )
    for counter in rules.counters.values():
        if counter.of == "player":
            yield _Name(counter.says, Message("named-counter", id=counter.id), counter.location)


def _subjects(rules: Ruleset, dialect: Dialect) -> Iterator[_Name]:
    """What may come before `has`."""
    yield from map(_keyword, (*dialect.players, dialect.words["game"]))
    for number, seat in enumerate(rules.seats.named):
        # A seat may be called what it would be anyway.
        if seat.says not in dialect.players[number : number + 1]:
            yield _Name(seat.says, Message("named-seat", id=seat.id), seat.location)
    for place in rules.places.values():
        if not place.per_player:
            yield _Name(place.says, Message("named-place", id=place.id), place.location)
    for card in rules.cards.values():
        yield _Name(card.id, Message("named-card", id=card.id), card.location, inflects=False)


def _clashes(names: Iterable[_Name], book: Phrasebook) -> Iterator[Diagnostic]:
    by_spelling: dict[tuple[str, ...], list[_Name]] = {}
    for name in names:
        by_spelling.setdefault(tuple(book.keys(name.says)), []).append(name)
    for keys, alike in by_spelling.items():
        for name in alike:
            # Only the last word is inflected, as in a plural.
            endings = book.forms(keys[-1]) if keys and name.inflects else keys[-1:]
            rivals = (
                rival for ending in endings for rival in by_spelling.get((*keys[:-1], ending), ())
            )
            for rival in rivals:
                if rival is not name and {name.sort, rival.sort} != {"total", "share"}:
                    yield _clash(name, rival)


def _clash(one: _Name, other: _Name) -> Diagnostic:
    kept, blamed = sorted((one, other), key=_seniority)
    assert blamed.location
    rival = kept.thing
    if kept.location:
        rival = Message("thing-at", thing=rival, place=kept.location)
    return Diagnostic("words-clash", thing=blamed.thing, rival=rival).at(blamed.location)


def _seniority(name: _Name) -> tuple[int, Location, str]:
    """The name to blame comes last, since an author can mend only their own packs."""
    if name.location is None:
        return 0, Location(""), name.says
    is_shipped = Path(name.location.file).is_relative_to(shipped("rules"))
    return 1 if is_shipped else 2, name.location, name.says
