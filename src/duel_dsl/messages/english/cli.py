"""The English messages of the command line."""

MESSAGES: dict[str, str | tuple[str, str]] = {}
