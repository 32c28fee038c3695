"""Stops `check -j 2 --html` many times, by `-x` and by Ctrl-C, and counts the runs that go wrong.

    python benchmarks/stopping.py [RUNS [fail-fast | ctrl-c]]

A run goes wrong if it hangs, leaves a worker behind, shows a traceback or has the wrong status.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from suites import write_suite

COMMAND = [sys.executable, "-m", "duel_dsl", "check", "-v", "-j", "2", "--html", "report.html"]
PATIENCE = 60
FAILURE = "scenario: False\n  then player wins\n"


def start(folder, *arguments):
    return subprocess.Popen(
        [*COMMAND, *arguments],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def verdict(process, status):
    try:
        # The workers share this pipe, so it ends only when they all have.
        output, _ = process.communicate(timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        return "hung"
    if b"Traceback" in output:
        return "traceback"
    # Python ends by the signal itself if Ctrl-C fell within an `exec`. A shell reads that as 130 too.
    found = 128 - process.returncode if process.returncode < 0 else process.returncode
    return "stopped" if found == status else f"status {found}"


def fail_fast(folder, chance):
    """The failure comes while the workers are sending the large results of later batches."""
    files = [f"scenarios/{number}.duel" for number in range(100)]
    files.insert(chance.randrange(8), "failure.duel")
    return verdict(start(folder, "-x", *files), 1)


def ctrl_c(folder, chance):
    """As a terminal does, this signals the whole group: as the workers start, or as they work."""
    process = start(folder, "scenarios", "look-alike")
    # The warning about the look-alike comes just before the workers are started.
    process.stdout.readline()
    if chance.random() < 0.5:
        process.stdout.readline()
    time.sleep(chance.random() * 0.3)
    os.killpg(process.pid, signal.SIGINT)
    return verdict(process, 130)


WAYS = {"fail-fast": fail_fast, "ctrl-c": ctrl_c}


def main(runs="200", *ways):
    went_wrong = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = write_suite(Path(scratch), 2000, 100, seed=0)
        (folder / "failure.duel").write_text(FAILURE)
        (folder / "look-alike").mkdir()
        (folder / "look-alike/a.feature").touch()
        for way in ways or WAYS:
            verdicts = Counter(WAYS[way](folder, Random()) for _ in range(int(runs)))
            print(f"{way}: {dict(verdicts)}", flush=True)
            went_wrong |= set(verdicts) != {"stopped"}
    return int(went_wrong)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
