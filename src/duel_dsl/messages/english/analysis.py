"""The English messages of `analysis/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "replay-title": "Game {number} of a simulation with seed {seed}",
}
