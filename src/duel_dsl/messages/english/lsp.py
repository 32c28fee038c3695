"""The English messages of `lsp/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "problem-elsewhere": "In {place}: {problem}",
    "problem-of-example": "{problem} (for the example {row})",
    "replace-with": "Change to {text:quote}",
    "check-given-up": (
        "The check was stopped here after {seconds:g} s, and what follows is not checked. "
        "A rule of a pack may loop, or do too much work."
    ),
    "server-fault": "This could not be checked, because of a bug in duel-dsl: {reason}",
    "hover-reading": "Read as",
    "hover-starting-position": "Starting position",
    "hover-position": "Position after this step",
}
