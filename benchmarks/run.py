"""Measures each row of docs/speed.md as a ratio of two commands, run by turns on one machine.

    python benchmarks/run.py [ROW…]

It needs the `dev` extra and an otherwise idle machine. The exit status is 1 if a median misses its bound.
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from suites import write_suite

HERE = Path(__file__).parent
COMMANDS = Path(sys.executable).parent
GAMES = 2000
MANY_OPTIONS = "--strict -x -j 2 -k Number --format json --junit r.xml --html r.html --cover base"


def output(*command):
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def turns_a_second(rules, *options, games=GAMES):
    report = output(
        COMMANDS / "duel-dsl",
        "simulate",
        "--rules",
        rules,
        f"--games={games}",
        "--format=json",
        *options,
    )
    return report["turns"] / report["seconds"]


def timed(folder, command, *arguments):
    """Seconds from start to exit, and the peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [COMMANDS / command, *arguments], cwd=folder, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} failed in {folder}")
    return time.perf_counter() - started, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def beside_behave(folder, *options):
    ours, _ = timed(folder, "duel-dsl", "check", *options)
    return ours / timed(folder, "behave", "--format=null")[0]


def base_games(folder, round):
    return (
        turns_a_second("base")
        / output(sys.executable, HERE / "yardstick.py", str(GAMES))["turns_per_second"]
    )


def expansion_games(folder, round):
    return turns_a_second("counterfeiters") / turns_a_second("base")


def public_moves(folder, round):
    seconds = output(sys.executable, HERE / "moves.py")
    return seconds["public"] / seconds["inside"]


def ten_times_the_games(folder, round):
    folder.mkdir()
    many, few = (
        timed(folder, "duel-dsl", "simulate", f"--games={n}")[1] for n in (10 * GAMES, GAMES)
    )
    return many / few


def strong_milliseconds(folder, round):
    """Of the strong bot against itself. Questions are left out of the count, so it errs high."""
    options = ("--player=strong", "--games=20", f"--seed={round}", "--format=json")
    report = output(COMMANDS / "duel-dsl", "simulate", *options)
    return 1000 * report["seconds"] / sum(report["uses"]["actions"].values())


def many_scenarios(folder, round):
    return beside_behave(write_suite(folder, 2000, 100, round))


def one_scenario(folder, round):
    return beside_behave(write_suite(folder, 1, 1, round))


def one_scenario_with_options(folder, round):
    return beside_behave(write_suite(folder, 1, 1, round), *MANY_OPTIONS.split())


def ten_times_as_many(folder, round):
    large, _ = timed(write_suite(folder / "large", 20_000, 1000, round), "duel-dsl", "check")
    small, _ = timed(write_suite(folder / "small", 2000, 100, round), "duel-dsl", "check")
    return large / small


def megabytes(folder, round):
    return timed(write_suite(folder, 20_000, 1000, round), "duel-dsl", "check")[1]


def two_jobs(folder, round):
    return turns_a_second("base", "--jobs=2", games=3 * GAMES) / turns_a_second(
        "base", games=3 * GAMES
    )


# Each row: what it measures, how many rounds, and the least and the most that its median may be.
ROWS = {
    "base": (base_games, 11, 0.9, None),
    "expansion": (expansion_games, 11, 0.75, None),
    "api": (public_moves, 3, None, 3),
    "flat": (ten_times_the_games, 1, None, 1.5),
    "strong": (strong_milliseconds, 3, None, 30),
    "check": (many_scenarios, 5, None, 1.5),
    "start": (one_scenario, 21, None, 2),
    "options": (one_scenario_with_options, 21, None, 2),
    "scale": (ten_times_as_many, 3, None, 11),
    "memory": (megabytes, 1, None, 200),
    "jobs": (two_jobs, 3, 1.7, None),
}


def main(names):
    if unknown := set(names) - set(ROWS):
        sys.exit(f"No such row: {', '.join(unknown)}. The rows are: {', '.join(ROWS)}.")
    # pip compiles what it installs, behave included, but leaves a checkout as it is.
    compileall.compile_dir(HERE.parent / "src", quiet=1)
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        one_scenario_with_options(Path(scratch, "warming-the-cache"), 0)
        for name in names or ROWS:
            measure, rounds, least, most = ROWS[name]
            found = sorted(
                measure(Path(scratch, f"{name}-{round}"), round) for round in range(rounds)
            )
            holds = median(found) >= least if least else median(found) <= most
            bound = f"at least {least}" if least else f"at most {most}"
            verdict = "holds" if holds else "MISSED"
            print(
                f"{name:10}{median(found):7.2f}  ({found[0]:.2f} to {found[-1]:.2f})  {bound}: {verdict}",
                flush=True,
            )
            missed |= not holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
