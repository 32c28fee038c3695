"""Searches for scenarios that would catch the mutants that survive."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from duel_dsl.analysis.comparison.search import Search
from duel_dsl.analysis.mutation.campaign import Subject, Survivor
from duel_dsl.analysis.mutation.mutants import Mutant, mutated
from duel_dsl.language.printer import Sentence

LEAST_SECONDS, MOST_SECONDS = 2.0, 20.0
"""For one survivor."""


class Proposal(NamedTuple):
    """A scenario that passes under a subject's rules, and fails with the mutant."""

    subject: Subject
    steps: list[Sentence]


def propose(
    survivors: Sequence[Survivor], seed: int, seconds: float
) -> Iterator[tuple[Mutant, Proposal | None]]:
    """Each survivor that there is time for, with any scenario found. The project's own come first."""
    deadline = monotonic() + seconds
    in_order = sorted(survivors, key=lambda each: (not _is_own(each), each.mutant.group))
    for done, survivor in enumerate(in_order):
        left = deadline - monotonic()
        if left <= 0:
            return
        share = min(max(left / (len(survivors) - done), LEAST_SECONDS), MOST_SECONDS, left)
        yield survivor.mutant, _proposal(survivor, seed, share)


def _is_own(survivor: Survivor) -> bool:
    return any(
        pack.own and pack.name == survivor.mutant.pack
        for pack in survivor.subjects[0].layered.packs
    )


def _proposal(survivor: Survivor, seed: int, seconds: float) -> Proposal | None:
    mutant = survivor.mutant
    for subject in sorted(survivor.subjects, key=lambda subject: len(subject.rules.packs)):
        if wrong := mutated(subject.layered.root, subject.rules, mutant):
            search = Search((wrong, subject.rules), seed, _cards_with(mutant, subject))
            witness = search.run(seconds)
            return Proposal(subject, witness.steps) if witness else None
    return None


def _cards_with(mutant: Mutant, subject: Subject) -> list[str]:
    ability = mutant.path[1] if mutant.path[0] == "abilities" else None
    return [card.id for card in subject.rules.cards.values() if ability in card.abilities]
