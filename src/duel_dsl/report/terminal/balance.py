"""A study of cards → JSON, or a table with its verdicts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from duel_dsl.analysis.balance import verdicts
from duel_dsl.analysis.balance.experiment import Finding, Study, Yardstick
from duel_dsl.messages import say
from duel_dsl.report.terminal.simulation import decimal, percent, table, whole_number, with_interval

VERDICTS = {
    "strong": "verdict-strong",
    "weak": "verdict-weak",
    "fair": "verdict-fair",
    "unclear": "verdict-unclear",
}


def as_json(study: Study) -> dict[str, Any]:
    return {
        "rules": list(study.rules.packs),
        "players": len(study.rules.seats),
        "seed": study.seed,
        "games": study.results.games,
        "seconds": round(study.seconds, 4),
        "faults": study.results.faults.total(),
        "cards": {
            id: finding._asdict() | {"effect": finding.effect._asdict()}
            for id, finding in study.cards.items()
        },
        "decks": {
            id: {
                "ordinary": list(deck.cards),
                "games": deck.games,
                "gained": deck.gained,
                "wins": deck.wins and deck.wins._asdict(),
            }
            for id, deck in study.decks.items()
        },
    }


def as_text(study: Study) -> Iterator[str]:
    yield summary(study)
    for id, deck in study.decks.items():
        yield from ("", *table(_rows(study, id, deck)))
    yield from ("", *remarks(study))


def summary(study: Study) -> str:
    return say(
        "balance-summary",
        count=study.results.games,
        packs=study.rules.packs,
        seed=str(study.seed),
        seconds=decimal(study.seconds),
    )


def findings_in(study: Study, deck: str) -> list[tuple[str, Finding]]:
    """From the strongest card."""
    found = [(id, finding) for id, finding in study.cards.items() if finding.deck == deck]
    return sorted(found, key=lambda each: -each[1].effect.value)


def _rows(study: Study, id: str, deck: Yardstick) -> Iterator[list[str]]:
    yield [id, *map(say, ("column-effect", "column-verdict", "column-pairs", "column-gained"))]
    for card, finding in findings_in(study, id):
        effect = with_interval(finding.effect if finding.pairs else None, True, "+")
        counts = whole_number(finding.pairs), percent(finding.gained, finding.pairs)
        yield [card, effect, say(VERDICTS[finding.verdict]), *counts]
    counts = whole_number(deck.games), percent(deck.gained, deck.games)
    yield [say("ordinary-cards", count=len(deck.cards)), "0", "", *counts]


def remarks(study: Study) -> Iterator[str]:
    """How to read the figures, and what to do about the cards that they leave open."""
    yield say("effect-explained")
    yield say(
        "verdicts-explained", fair=round(100 * verdicts.FAIR), notable=round(100 * verdicts.NOTABLE)
    )
    for card, finding in study.cards.items():
        deck = study.decks[finding.deck]
        if finding.pairs and 2 * finding.gained * deck.games < deck.gained * finding.pairs:
            yield say("seldom-gained", card=card)
        if finding.verdict == "unclear":
            games = 100 * -(-(finding.more_games + 3 * finding.pairs) // 100)
            yield say("more-games-needed", card=card, count=finding.more_games, games=str(games))
