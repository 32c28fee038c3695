"""The English messages of `analysis/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "left-out-of-coverage": "{pack} does not load, and is left out of the coverage.",
    "replay-title": "Game {number} of a simulation with seed {seed}",
}
