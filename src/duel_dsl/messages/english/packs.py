"""The English messages of `packs/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {}
