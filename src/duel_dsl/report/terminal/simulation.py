"""A simulation → JSON, or tables and a histogram."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from duel_dsl.analysis.simulation.estimates import Estimate, difference, rate
from duel_dsl.analysis.simulation.running import Run
from duel_dsl.report.terminal.palette import counted
from duel_dsl.text import printable, width

LABELS = {
    "first_player_wins": "First player wins",
    "turns_a_game": "Turns a game",
    "draws": "Draws",
}
MOST_BARS = 12
LONGEST_BAR = 40


def as_json(run: Run, against: Run | None = None) -> dict[str, Any]:
    tally = run.tally
    report = {
        "rules": list(run.rules.packs),
        "seed": run.plan.seed,
        "games": tally.games,
        "turns": tally.turns,
        "seconds": round(run.seconds, 4),
        "wins_by": run.wins_by,
        "wins": {"first": tally.endings["first"], "second": tally.endings["second"]},
        "wins_of": {"player": tally.wins_of[0], "opponent": tally.wins_of[1]},
        "draws": tally.endings["draw"],
        "cut_off": tally.endings["cut-off"],
        "max_turns": run.plan.max_turns,
        "faults": tally.endings["fault"],
        "estimates": _estimates_json(run.measures()),
        "lengths": {str(length): games for length, games in sorted(tally.lengths.items())},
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
    each = " each" if runs[1:] else ""
    seconds = sum(run.seconds for _, run in runs)
    games = counted(run.tally.games, "game")
    yield f"{games}{each}, {' against '.join(players)}, seed {run.plan.seed}, in {seconds:.1f} s"
    yield ""
    yield from _table(_summary(runs, players))
    yield "In brackets: 95 % confidence intervals." + (
        " A * marks a difference beyond chance." if runs[1:] else ""
    )
    for name, run in runs:
        if run.tally.lengths:
            yield from ("", f"Turns a game, {printable(name)}", *_histogram(run.tally.lengths))
    name, run = runs[0]
    if run.rules.cards:
        yield from ("", *_table(_cards(name, run)))


def _summary(runs: Sequence[tuple[str, Run]], players: tuple[str, str]) -> Iterator[list[str]]:
    labels = LABELS | {"cut_off": f"Cut off at {runs[0][1].plan.max_turns:,} turns"}
    rows = [
        (labels[name], [run.measures()[name] for _, run in runs], name != "turns_a_game")
        for name in labels
    ]
    victories = dict.fromkeys(id for _, run in runs for id in run.rules.victories)
    rows[2:2] = [
        (f"Won by {id}", [run.share_won_by(id) for _, run in runs], True) for id in victories
    ]
    if players[0] != players[1]:
        wins = [rate(run.tally.wins_of[0], run.decided) for _, run in runs]
        rows.insert(0, (f"{players[0].capitalize()} wins", wins, True))
    yield ["", *(name for name, _ in runs), *(["Difference"] if runs[1:] else [])]
    for label, estimates, is_rate in rows:
        cells = [_shown(estimate, is_rate, "") for estimate in estimates]
        if runs[1:]:
            gap = difference(*estimates)
            cells.append(_shown(gap, is_rate, "+") + (" *" if gap and gap.excludes_zero else "  "))
        yield [label, *cells]


def _shown(estimate: Estimate | None, is_rate: bool, sign: str) -> str:
    if estimate is None:
        return "too few games"
    value, low, high = (f"{number * (100 if is_rate else 1):{sign}.1f}" for number in estimate)
    return f"{value}{' %' if is_rate and not sign else ''} ({low} to {high})"


def _cards(name: str, run: Run) -> Iterator[list[str]]:
    tally = run.tally
    yield [f"Cards, {name}", "Bought", "Of games", "By the winner"]
    for id in sorted(run.rules.cards, key=lambda id: -tally.gained[id]):
        gained = tally.gained[id]
        by_winner = f"{100 * tally.gained_by_winner[id] / gained:.1f} %" if gained else "-"
        yield [id, f"{gained:,}", f"{100 * gained / tally.games:.1f} %", by_winner]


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
        ["", f"{first} to {first + step - 1}" if step > 1 else str(first), f"{n:,}"]
        for first, n in bars.items()
    ]
    for row, games in zip(_table(rows), bars.values(), strict=True):
        yield f"{row}  {'#' * round(LONGEST_BAR * games / max(bars.values()))}".rstrip()


def _table(rows: Iterable[list[str]]) -> Iterator[str]:
    """The first column is set to the left, and the others to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (widest - width(cell)) for cell, widest in zip(row, widths, strict=True)]
        yield "   ".join(
            [row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]
        ).rstrip()
