"""Times the language server on a file of 200 scenarios, from an edit to its answer.

It talks to `duel-dsl lsp` through the tests' client, and fails if a median misses its bound.
The processor time is that of the server and its workers together.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from suites import write_suite

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.editors import CURSOR, Editor

SCENARIOS, ROUNDS, BOUND = 200, 15, 200
FILE, PACK = "a.duel", "rules/mine.yaml"
MIDDLE = f"Scenario: Number {SCENARIOS // 2}\n"


def measures(editor, text):
    """Each name, whether the bound is for it, and what to do in the nth round."""
    failing = text.replace("opponent is to play", "player is to play").replace("no tok", "9 tok")

    def with_step(step):
        return text.replace(MIDDLE, f"{MIDDLE}  {step}\n")

    def change_the_pack(n):
        editor.check(PACK, f"format: 1\nextends: [base]\nsettings: {{round: {n}}}")
        editor.check(FILE, f"rules: mine\n{text}")

    start = "Scenario: New\n  Given a new game\n  And seed {}\n  When " + CURSOR + "\n"
    yield "a step changes", True, lambda n: editor.check(FILE, with_step(f"Given seed {n}"))
    yield (
        "a step has a typo",
        True,
        lambda n: editor.check(FILE, with_step(f"Given player has {n} perl")),
    )
    yield "all move down a line", True, lambda n: editor.check(FILE, "\n# more" * n + f"\n{text}")
    yield (
        "the same, and all fail",
        True,
        lambda n: editor.check(FILE, "\n# more" * n + f"\n{failing}"),
    )
    yield "legal moves in a new game", True, lambda n: editor.complete(FILE, text + start.format(n))
    yield "hover", True, lambda n: editor.hover(FILE, with_step(f"Given se{CURSOR}ed {n}"))
    yield (
        "the background changes",
        False,
        lambda n: editor.check(FILE, text.replace("\n", f"\nBackground:\n  Given seed {n}\n", 1)),
    )
    yield "the pack changes", False, change_the_pack


def processor_time():
    processes = psutil.Process().children(recursive=True)
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def timed(action):
    """In ms: the median wait, and the mean processor time. A first round warms the caches."""
    action(0)
    waits, used = [], processor_time()
    for number in range(1, ROUNDS + 1):
        started = perf_counter()
        action(number)
        waits.append(perf_counter() - started)
    return 1000 * median(waits), 1000 * (processor_time() - used) / ROUNDS


def main():
    missed = False
    with TemporaryDirectory() as scratch:
        folder = write_suite(Path(scratch).resolve(), SCENARIOS, files=1, seed=0)
        (folder / "rules").mkdir()
        text, editor = (folder / "scenarios/0.duel").read_text(), Editor(folder)
        assert editor.check(FILE, text) == []
        for name, is_bounded, action in measures(editor, text):
            wait, used = timed(action)
            print(f"{name:28}{wait:6.0f} ms waited {used:6.0f} ms of processor time")
            missed |= is_bounded and wait > BOUND
        editor.quit()
    return missed


if __name__ == "__main__":
    sys.exit(main())
