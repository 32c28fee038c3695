"""What a mutation run found, for people and for programs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from duel_dsl.analysis.mutation.campaign import Findings, Score, Survivor
from duel_dsl.analysis.mutation.mutants import Mutant
from duel_dsl.analysis.mutation.patches import Line, patch
from duel_dsl.analysis.mutation.proposals import Proposal
from duel_dsl.language.dialects.detection import spoken_dialect
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import render, say
from duel_dsl.report.terminal.coverage import percentage
from duel_dsl.report.terminal.palette import PLAIN, Palette
from duel_dsl.text import shown_path

Proposals = Mapping[Mutant, Proposal | None]
"""For the survivors that were searched for: a scenario that would catch each, if one was found."""

LINES_SHOWN = 12
SIGN_COLOURS = {"-": "red", "+": "green"}


def mutation_lines(
    findings: Findings, proposals: Proposals, palette: Palette = PLAIN
) -> Iterator[str]:
    """The rules come last, where they are seen."""
    for survivor in sorted(findings.survivors, key=lambda each: each.mutant.group):
        yield from _survivor_lines(survivor, palette)
        if survivor.mutant in proposals:
            proposal = proposal_text(survivor.mutant, proposals[survivor.mutant]) or say(
                "no-proposal"
            )
            yield ""
            yield from (palette.paint("", f"    {line}") for line in proposal.splitlines())
        yield ""
    yield _score_line(say("score-of-rules"), findings.rules, palette)
    yield _score_line(say("score-of-cards"), findings.cards, palette)
    if findings.not_loading:
        yield say("mutants-not-loading", count=findings.not_loading)


def _survivor_lines(survivor: Survivor, palette: Palette) -> Iterator[str]:
    mutant, lines = survivor.mutant, _patch_of(survivor)
    reach = (
        say("mutant-survives", count=survivor.scenarios)
        if survivor.scenarios
        else say("mutant-unreached")
    )
    heading = say(
        "mutant-heading", place=mutant.location, entry=_entry(mutant), mistake=mutant.description
    )
    yield f"{palette.paint('bold', heading)} ({reach})"
    for sign, number, text in lines[:LINES_SHOWN]:
        yield palette.paint(SIGN_COLOURS[sign], f"{number:>5} {sign} {text}")
    if lines[LINES_SHOWN:]:
        yield " " * 8 + say("more-lines", count=len(lines) - LINES_SHOWN)


def _entry(mutant: Mutant) -> str:
    return ".".join(
        mutant.path if mutant.edit == "replace" or mutant.item is not None else mutant.path[:-1]
    )


def _patch_of(survivor: Survivor) -> list[Line]:
    return patch(survivor.mutant, survivor.subjects[0].layered)


def _score_line(title: str, score: Score, palette: Palette) -> str:
    if not score.mutants:
        return say("labelled", label=title, text=say("no-mutants"))
    caught = say(
        "mutants-caught",
        caught=score.caught,
        count=score.mutants,
        percent=percentage(score.caught, score.mutants),
    )
    colour = "green" if score.caught == score.mutants else "yellow"
    return say("labelled", label=title, text=palette.paint(colour, caught))


def mutation_json(findings: Findings, proposals: Proposals) -> dict[str, Any]:
    rules, cards = findings.rules, findings.cards
    return {
        "mutants": rules.mutants + cards.mutants,
        "caught": rules.caught + cards.caught,
        "rules": rules._asdict(),
        "cards": cards._asdict(),
        "not_loading": findings.not_loading,
        "survivors": [_survivor_json(survivor, proposals) for survivor in findings.survivors],
    }


def _survivor_json(survivor: Survivor, proposals: Proposals) -> dict[str, Any]:
    mutant = survivor.mutant
    return {
        "file": shown_path(mutant.location.file),
        "line": mutant.location.line,
        "pack": mutant.pack,
        "group": mutant.group,
        "path": ".".join(mutant.path),
        "description": render(mutant.description),
        "diff": "\n".join(sign + text for sign, _, text in _patch_of(survivor)),
        "scenarios": survivor.scenarios,
    } | ({"proposal": proposal_text(mutant, proposals[mutant])} if mutant in proposals else {})


def proposal_text(mutant: Mutant, proposal: Proposal | None) -> str | None:
    if proposal is None:
        return None
    caution = say("proposal-caution")
    title = say("proposal-title", entry=".".join(mutant.path[:2]))
    printer, packs = (
        reader_for(proposal.subject.rules, spoken_dialect()).printer,
        proposal.subject.names,
    )
    return f"# {caution}\n" + printer.scenario(title, proposal.steps, [name for name, _ in packs])
