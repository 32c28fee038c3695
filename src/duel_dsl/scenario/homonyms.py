"""Two things that a sentence would call by the same words. One would hide the other, and a false fact could pass."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import Fault, PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.messages import render
from duel_dsl.packs.fault_log import where
from duel_dsl.packs.lookup import shipped
from duel_dsl.scenario import english
from duel_dsl.scenario.vocabulary import is_sayable
from duel_dsl.scenario.words import Phrasebook, split


class _Name(NamedTuple):
    says: str
    thing: str
    location: Location | None = None
    """None for a word of the language."""
    sort: str = ""
    """Two names of different sorts may be alike: a total is said as its shares are."""
    inflects: bool = True


@lru_cache(maxsize=16)
def check_words(rules: Ruleset) -> None:
    """Raises PackError."""
    book = Phrasebook(rules.words)
    if faults := [
        fault for names in (_counted(rules), _subjects(rules)) for fault in _clashes(names, book)
    ]:
        raise PackError(sorted(faults, key=lambda fault: (fault.location, render(fault))))


def _counted(rules: Ruleset) -> Iterator[_Name]:
    """What may follow a count, in what a player has."""
    yield _Name(english.TOKEN, "a word of the language")
    for quantity in filter(is_sayable, rules.quantities.values()):
        location = rules.sites[quantity.site].location
        yield _Name(
            quantity.says,
            f"the quantity '{quantity.id}'",
            location,
            "share" if quantity.by else "total",
        )
    for kind in rules.kinds.values():
        yield _Name(
            kind.id, f"the {'marker' if kind.marker else 'token'} '{kind.id}'", kind.location
        )
    for counter in rules.counters.values():
        if counter.of == "player":
            yield _Name(counter.says, f"the counter '{counter.id}'", counter.location)


def _subjects(rules: Ruleset) -> Iterator[_Name]:
    """What may come before `has`."""
    for word in (*english.PLAYERS, english.GAME):
        yield _Name(word, "a word of the language")
    for place in rules.places.values():
        if not place.per_player:
            yield _Name(place.says, f"the place '{place.id}'", place.location)
    for card in rules.cards.values():
        yield _Name(card.id, f"the card '{card.id}'", card.location, inflects=False)


def _clashes(names: Iterable[_Name], book: Phrasebook) -> Iterator[Diagnostic]:
    spelt: dict[tuple[str, ...], list[_Name]] = {}
    for name in names:
        spelt.setdefault(tuple(word.key for word in split(name.says)), []).append(name)
    for keys, alike in spelt.items():
        for name in alike:
            for rival in _rivals(name, keys, spelt, book):
                if rival is not name and {name.sort, rival.sort} != {"total", "share"}:
                    yield _fault(name, rival)


def _rivals(
    name: _Name, keys: tuple[str, ...], spelt: dict[tuple[str, ...], list[_Name]], book: Phrasebook
) -> Iterator[_Name]:
    """Those whose spelling is a way to write this name. Only its last word is inflected, as in a plural."""
    endings = book.forms(keys[-1]) if keys and name.inflects else keys[-1:]
    for ending in endings:
        yield from spelt.get((*keys[:-1], ending), ())


def _fault(one: _Name, other: _Name) -> Diagnostic:
    kept, blamed = sorted((one, other), key=_seniority)
    assert blamed.location
    rival = (
        f"{kept.thing} ({where(kept.location)})"
        if kept.location
        else f"'{kept.says}', {kept.thing}"
    )
    return Fault(
        blamed.location,
        f"A scenario could not tell {blamed.thing} from {rival}. Call it something else.",
    )


def _seniority(name: _Name) -> tuple[int, Location, str]:
    """The author can mend only their own packs."""
    if name.location is None:
        return 0, Location(""), name.thing
    return (
        1 if Path(name.location.file).is_relative_to(shipped("rules")) else 2,
        name.location,
        name.thing,
    )
