"""For mutants that survive, scenarios that would catch them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from time import monotonic

from duel_dsl.analysis.comparison.search import compare
from duel_dsl.analysis.mutation.campaign import Subject, Survivor
from duel_dsl.analysis.mutation.mutants import Mutant, mutated
from duel_dsl.scenario.describing.text import scenario_text

LEAST_SECONDS, MOST_SECONDS = 2.0, 20.0
"""For one survivor."""
CAUTION = "# A proposal. It says what the packs do now, so check it against the rulebook before you keep it.\n"


def propose(
    survivors: Sequence[Survivor], seed: int, seconds: float
) -> Iterator[tuple[Mutant, str | None]]:
    """Each survivor that there is time for, those of the project's own packs first, with any scenario found."""
    deadline = monotonic() + seconds
    for done, survivor in enumerate(
        sorted(survivors, key=lambda each: (not _is_own(each), each.mutant.group))
    ):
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


def _proposal(survivor: Survivor, seed: int, seconds: float) -> str | None:
    mutant = survivor.mutant
    for subject in sorted(survivor.subjects, key=lambda subject: len(subject.rules.packs)):
        if wrong := mutated(subject.layered.root, subject.rules, mutant):
            witness = compare(
                wrong, subject.rules, seed, seconds, suspects=_cards_with(mutant, subject)
            ).witness
            title = f"Proposal for {'.'.join(mutant.path[:2])}"
            return witness and CAUTION + scenario_text(
                title, witness.steps, [name for name, _ in subject.names]
            )
    return None


def _cards_with(mutant: Mutant, subject: Subject) -> list[str]:
    ability = mutant.path[1] if mutant.path[0] == "abilities" else None
    return [card.id for card in subject.rules.cards.values() if ability in card.abilities]
