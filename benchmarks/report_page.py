"""The size of the HTML report, and how long Chromium takes to open it.

Run from the repository:  PYTHONPATH=tests python benchmarks/report_page.py
"""

import gzip
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from support.browser import chromium
from support.games import shipped_rules

from duel_dsl.engine.game import Game
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.language.reader import reader_for

OPENINGS = 5
WATCH_FOR_THE_FIRST_DRAWING = """
window.drawn = new Promise((resolve) => {
  const look = () => document.querySelector("figure") ? setTimeout(resolve) : requestAnimationFrame(look);
  look();
});
"""
SEARCH = """() => {
  const search = document.getElementById("search");
  search.value = "takes a red";
  search.dispatchEvent(new Event("input", { bubbles: true }));
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


def random_game(seed: int, most_moves: int) -> str:
    """No two are alike, so the page has as little as possible to share between them."""
    game, chance = Game.new(shipped_rules("base"), seed, starter=0), Random(seed)
    lines = [f"scenario: Random game {seed}", "given new game", f"and seed {seed}"]
    for _ in range(most_moves):
        if game.player is None:
            break
        move = game.random_move(chance)
        lines.append(
            f"when {reader_for(game.rules).printer.sentence(Play(game.player, MovePhrase.of(move)))}"
        )
        game.play(move)
    return "\n".join([*lines, "then bag has at least 0 tokens\n"])


def open_once(browser, page: Path) -> tuple[float, float]:
    """Milliseconds of the main thread's processor time: to the first drawing, and for the first search."""
    with browser.new_page(viewport={"width": 1280, "height": 900}) as tab:
        tools = tab.context.new_cdp_session(tab)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def work_so_far() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        tab.add_init_script(WATCH_FOR_THE_FIRST_DRAWING)
        tab.goto(page.as_uri())
        tab.evaluate("drawn")
        opening = work_so_far()
        tab.evaluate(SEARCH)
        return opening, work_so_far() - opening


def measure(name: str, scenarios: Path, page: Path) -> None:
    subprocess.run(
        [sys.executable, "-m", "duel_dsl", "check", "-q", scenarios, "--html", page], check=True
    )
    with chromium() as browser:
        opening, search = map(
            median, zip(*(open_once(browser, page) for _ in range(OPENINGS)), strict=True)
        )
    content = page.read_bytes()
    size = f"{len(content) / 1e6:.2f} MB, {len(gzip.compress(content)) / 1e6:.2f} MB zipped"
    print(
        f"{name}: {size}, first drawing {opening:.0f} ms, search {search:.0f} ms",
        flush=True,
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        page, games = Path(folder, "report.html"), Path(folder, "games.duel")
        measure("scenarios/", Path("scenarios"), page)
        for name, count, most_moves in (("2,000 openings", 2000, 3), ("20 whole games", 20, 1000)):
            games.write_text("\n".join(random_game(seed, most_moves) for seed in range(count)))
            measure(f"{name} ({games.read_text().count('when '):,} moves)", games, page)


if __name__ == "__main__":
    main()
