"""Takes report.png, the picture of the HTML report.

Run from the repository:  PYTHONPATH=tests python docs/images/report.py
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from support.browser import chromium

FIRST_CHAPTER = """\
feature: At the table

@ruling
scenario: Three of a kind give the opponent a privilege
  given board
    blue   .      pearl  green  .
    white  red    .      black  green
    .      black  red    .      white
    green  gold   blue   red    .
    .      pearl  gold   white  black
  and pyramid shows red-1-token, blue-1-crown, green-1-turn
  and player has 2 blue, 1 green, 1 privilege
  and opponent has 1 gold, 2 white bonuses, 4 prestige
  when take line b2-d4
  then player gains 3 red
  and opponent gains 1 privilege
"""


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        page = Path(folder, "report.html")
        shutil.copytree("scenarios", Path(folder, "scenarios"))
        Path(folder, "scenarios/base/a-table.duel").write_text(FIRST_CHAPTER)
        subprocess.run(
            [sys.executable, "-m", "duel_dsl", "check", "--html", page], cwd=folder, check=True
        )
        tab = browser.new_page(viewport={"width": 1340, "height": 790})
        tab.goto(page.as_uri())
        tab.wait_for_selector("figure")
        tab.screenshot(path=Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main()
