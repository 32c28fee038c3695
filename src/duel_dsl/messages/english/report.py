"""The English messages of `report/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {}
