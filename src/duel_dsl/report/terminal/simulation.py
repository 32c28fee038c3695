"""A simulation → JSON, or tables and a histogram."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from duel_dsl.analysis.simulation.estimates import Estimate, difference, rate
from duel_dsl.analysis.simulation.running import Run
from duel_dsl.analysis.simulation.tally import TURN_ORDER
from duel_dsl.messages import say
from duel_dsl.text import printable, width

USES_HEADINGS = {
    "actions": "actions-heading",
    "abilities": "abilities-heading",
    "triggers": "triggers-heading",
}
MOST_BARS = 12
LONGEST_BAR = 40


def as_json(run: Run, against: Run | None = None) -> dict[str, Any]:
    tally = run.tally
    report = {
        "rules": list(run.rules.packs),
        "players": len(run.rules.seats),
        "seed": run.plan.seed,
        "games": tally.games,
        "turns": tally.turns,
        "seconds": round(run.seconds, 4),
        "wins_by": run.wins_by,
        "wins": {
            place: tally.endings[place] for place in TURN_ORDER[: max(len(run.rules.seats), 2)]
        },
        "wins_of": {"player": tally.wins_of[0], "opponent": run.decided - tally.wins_of[0]},
        "shared_wins": tally.endings["shared"],
        "draws": tally.endings["draw"],
        "cut_off": tally.endings["cut-off"],
        "max_turns": run.plan.max_turns,
        "faults": tally.endings["fault"],
        "estimates": _estimates_json(run.measures()),
        "lengths": {str(length): games for length, games in sorted(tally.lengths.items())},
        "uses": run.uses(),
        "cards": {
            id: {"bought": tally.gained[id], "by_winner": tally.gained_by_winner[id]}
            for id in run.rules.cards
        },
    }
    if against:
        measures, victories = _differences(run, against)
        report["against"] = as_json(against)
        report["differences"] = _estimates_json(measures) | {"wins_by": _estimates_json(victories)}
    return report


def _estimates_json(estimates: Mapping[str, Estimate | None]) -> dict[str, Any]:
    return {name: estimate and estimate._asdict() for name, estimate in estimates.items()}


def _differences(
    run: Run, against: Run
) -> tuple[dict[str, Estimate | None], dict[str, Estimate | None]]:
    others = against.measures()
    victories = dict.fromkeys([*run.rules.victories, *against.rules.victories])
    return (
        {name: difference(estimate, others[name]) for name, estimate in run.measures().items()},
        {id: difference(run.share_won_by(id), against.share_won_by(id)) for id in victories},
    )


def as_text(runs: Sequence[tuple[str, Run]], players: tuple[str, str]) -> Iterator[str]:
    """One run, or two to compare, each under the name of its rules."""
    name, run = runs[0]
    yield say(
        "simulated-each" if runs[1:] else "simulated",
        count=run.tally.games,
        player=players[0],
        opponent=players[1],
        seed=str(run.plan.seed),
        seconds=decimal(sum(run.seconds for _, run in runs)),
    )
    yield ""
    yield from table(_summary(runs, players))
    yield say("intervals-and-stars" if runs[1:] else "intervals-in-brackets")
    for name, run in runs:
        if run.tally.lengths:
            yield from ("", say("turns-heading", packs=name), *_histogram(run.tally.lengths))
    name, run = runs[0]
    yield from _uses(name, run)
    if run.rules.cards:
        yield from ("", *table(_cards(name, run)))


def _summary(runs: Sequence[tuple[str, Run]], players: tuple[str, str]) -> Iterator[list[str]]:
    def measure(name: str) -> list[Estimate | None]:
        return [run.measures()[name] for _, run in runs]

    victories = dict.fromkeys(id for _, run in runs for id in run.rules.victories)
    yield ["", *(name for name, _ in runs), *([say("column-difference")] if runs[1:] else [])]
    if players[0] != players[1]:
        wins = [rate(run.tally.wins_of[0], run.decided) for _, run in runs]
        yield _row(say("row-player-wins", player=players[0]), wins)
    yield _row(say("row-first-player-wins"), measure("first_player_wins"))
    if (seats := len(runs[0][1].rules.seats)) > 2:
        for number, place in enumerate(TURN_ORDER[1:seats], 2):
            wins = [rate(run.tally.endings[place], run.decided) for _, run in runs]
            yield _row(say("row-nth-player-wins", number=number), wins)
    yield _row(say("row-turns-a-game"), measure("turns_a_game"), is_rate=False)
    for id in victories:
        yield _row(say("row-won-by", victory=id), [run.share_won_by(id) for _, run in runs])
    if any(run.tally.endings["shared"] for _, run in runs):
        shared = [rate(run.tally.endings["shared"], run.tally.games) for _, run in runs]
        yield _row(say("row-shared-wins"), shared)
    yield _row(say("row-draws"), measure("draws"))
    yield _row(say("row-cut-off", count=runs[0][1].plan.max_turns), measure("cut_off"))


def _row(label: str, estimates: Sequence[Estimate | None], is_rate: bool = True) -> list[str]:
    cells = [with_interval(estimate, is_rate) for estimate in estimates]
    if estimates[1:]:
        gap = difference(*estimates)
        star = " *" if gap and gap.excludes_zero else "  "
        cells.append(with_interval(gap, is_rate, "+") + star)
    return [label, *cells]


def with_interval(estimate: Estimate | None, is_rate: bool, sign: str = "") -> str:
    """A rate is in percent or, with a sign, in points."""
    if estimate is None:
        return say("too-few-games")
    value, low, high = (decimal(number * (100 if is_rate else 1), sign) for number in estimate)
    shown = say("percentage", number=value) if is_rate and not sign else value
    return say("with-interval", value=shown, low=low, high=high)


def decimal(number: float, sign: str = "", places: int = 1) -> str:
    return f"{number:{sign}.{places}f}".replace(".", say("decimal-separator"))


def percent(part: float, whole: float = 1) -> str:
    return say("percentage", number=decimal(100 * part / whole)) if whole else "-"


def whole_number(number: int) -> str:
    return say("whole-number", number=number)


def _uses(name: str, run: Run) -> Iterator[str]:
    uses, games = run.uses(), run.tally.games - run.tally.endings["fault"]
    if not games:
        return
    for section, counts in uses.items():
        if not counts:
            continue
        heading = USES_HEADINGS[section]
        rows = [[say(heading, packs=name), say("column-used"), say("column-a-game")]]
        for id in sorted(filter(counts.get, counts), key=lambda id: -counts[id]):
            rows.append([id, whole_number(counts[id]), decimal(counts[id] / games, places=2)])
        yield from ("", *table(rows))
        if unused := [id for id, count in counts.items() if not count]:
            yield say("never-used", ids=unused)


def _cards(name: str, run: Run) -> Iterator[list[str]]:
    tally = run.tally
    columns = ("column-bought", "column-of-games", "column-by-winner")
    yield [say("cards-heading", packs=name), *map(say, columns)]
    for id in sorted(run.rules.cards, key=lambda id: -tally.gained[id]):
        gained = tally.gained[id]
        shares = percent(gained, tally.games), percent(tally.gained_by_winner[id], gained)
        yield [id, whole_number(gained), *shares]


def _histogram(lengths: Mapping[int, int]) -> Iterator[str]:
    span = max(lengths) - min(lengths) + 1
    step = next(
        size * 10**power
        for power in range(9)
        for size in (1, 2, 5)
        if size * 10**power * MOST_BARS >= span
    )
    bars = dict.fromkeys(range(min(lengths) // step * step, max(lengths) + 1, step), 0)
    for length, games in lengths.items():
        bars[length // step * step] += games
    rows = [
        [
            "",
            say("from-to", low=first, high=first + step - 1) if step > 1 else str(first),
            whole_number(n),
        ]
        for first, n in bars.items()
    ]
    for row, games in zip(table(rows), bars.values(), strict=True):
        yield f"{row}  {'#' * round(LONGEST_BAR * games / max(bars.values()))}".rstrip()


def table(rows: Iterable[list[str]]) -> Iterator[str]:
    """The first column is set to the left, and the others to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (widest - width(cell)) for cell, widest in zip(row, widths, strict=True)]
        yield "   ".join(
            [row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]
        ).rstrip()
