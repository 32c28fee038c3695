"""The English messages of `play/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {}
