"""The English messages of `analysis/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {}
