"""The English messages of `lowering/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "game-over": "The game is over.",
    "not-your-turn": "The game waits for the other player.",
    "choice-pending": "The game waits for an answer, and this is another move.",
    "no-choice": "This answers something that was not asked.",
    "wrong-phase": "This action belongs to another phase of the turn.",
    "bad-choice": "This is not among the choices on offer.",
    "cannot-afford": "There is no way to pay.",
    "wrong-payment": "There is a way to pay, but not this one.",
}
