"""The English messages of `scenario/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {}
