"""Small changes to a line of a scenario, each of which makes it say something else."""

import re

SWAPS = [
    ("Ada", "Ben"),
    ("Léa", "Tom"),
    ("player", "opponent"),
    ("red", "blue"),
    ("green", "black"),
    ("white", "green"),
    ("pearl", "gold"),
    ("rouge", "bleu"),
    ("rouges", "bleus"),
    ("vert", "noir"),
    ("verts", "noirs"),
    ("verte", "noire"),
    ("blanc", "vert"),
    ("une Perle", "un Or"),
    ("a1", "e1"),
    ("c3", "d5"),
    ("e5", "a4"),
    ("two", "three"),
    ("deux", "trois"),
    ("can", "cannot"),
    ("has", "does not have"),
    ("is", "is not"),
    ("owns", "does not own"),
    ("wins", "does not win"),
    ("gets", "does not get"),
    ("must", "does not have to"),
    ("no", "1"),
    ("peut", "ne peut pas"),
    ("est", "n'est pas"),
    ("a", "n'a pas"),
    ("doit", "ne doit pas"),
    ("aucun", "un"),
]
PAIRS = [*SWAPS, *((new, old) for old, new in SWAPS)]


def slips_of(line):
    """Each has one other number, name, colour, cell or negation."""
    for number in re.finditer(r"(?<![\w-])\d+(?![\w-])", line):
        yield f"{line[: number.start()]}{int(number[0]) + 1}{line[number.end() :]}"
    for old, new in PAIRS:
        for word in re.finditer(rf"(?<![\w'-]){old}(?![\w-])", line):
            yield line[: word.start()] + new + line[word.end() :]
