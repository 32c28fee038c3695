"""The English messages of `language/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {}
