"""Writes suites of eight-step scenarios for duel-dsl, and the same steps for behave."""

import csv
from pathlib import Path
from random import Random

GEMS = ["white", "blue", "green", "red", "black"]
CELLS = [column + row for column in "abcde" for row in "12345"]
LINES = [CELLS[first : first + 3] for first in range(25) if first % 5 < 3] + [
    CELLS[n : n + 11 : 5] for n in range(15)
]
with Path(__file__).with_name("jewels.csv").open() as table:
    JEWELS = list(csv.DictReader(table))
PLAIN_JEWELS = [
    card for card in JEWELS if not card["abilities"] and all(int(card[gem]) <= 4 for gem in GEMS)
]

EMPTY_STEPS = """from behave import step


@step("{anything}")
def do_nothing(context, anything):
    pass
"""


def taking(chance):
    line, kinds = chance.choice(LINES), chance.choices(GEMS, k=3)
    other = chance.choice([cell for cell in CELLS if cell not in line])
    placed = ", ".join(f"{kind} at {cell}" for kind, cell in zip(kinds, line, strict=True))
    return [
        f"Given board has {placed}, gold at {other}",
        f"And pyramid shows {', '.join(card['id'] for card in chance.sample(JEWELS, 2))}",
        f"And player has {chance.randrange(10)} prestige",
        f"When take line {' '.join(chance.sample(line, 3))}",
        f"Then player has only {', '.join(f'{kinds.count(kind)} {kind}' for kind in dict.fromkeys(kinds))}",
        f"And opponent gains {int(len(set(kinds)) == 1)} privileges",
        f"And opponent cannot take line {other} because not-takeable",
        "And opponent is to play",
    ]


def buying(chance):
    card = chance.choice(PLAIN_JEWELS)
    cost = [f"{card[kind]} {kind}" for kind in [*GEMS, "pearl"] if int(card[kind])]
    following = chance.choice(
        [each for each in JEWELS if each["level"] == card["level"] and each is not card]
    )
    return [
        f"Given pyramid shows {card['id']}",
        f"And deck {card['level']} starts with {following['id']}",
        f"And player has {', '.join(chance.sample(cost, len(cost)))}",
        f"When buy {card['id']}",
        f"Then player owns {card['id']}",
        f"And player has {card['prestige']} prestige, {card['crowns']} crowns, no tokens",
        f"And bag gains {', '.join(chance.sample(cost, len(cost)))}",
        f"And pyramid shows only {following['id']}",
    ]


def write_suite(folder, scenarios, files, seed):
    """In `folder`: scenarios/ for duel-dsl and features/ for behave. Each seed gives other text."""
    chance = Random(seed)
    (folder / "features/steps").mkdir(parents=True)
    (folder / "features/steps/empty.py").write_text(EMPTY_STEPS)
    (folder / "scenarios").mkdir()
    for file in range(files):
        lines = [f"Feature: File {file} of suite {seed}"]
        for number in range(scenarios // files):
            lines += [
                "",
                f"Scenario: Number {number}",
                *(f"  {step}" for step in chance.choice([taking, buying])(chance)),
            ]
        text = "\n".join([*lines, ""])
        (folder / f"scenarios/{file}.duel").write_text(text)
        (folder / f"features/{file}.feature").write_text(text)
    return folder
