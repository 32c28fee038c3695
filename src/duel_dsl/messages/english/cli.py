"""The English messages of the command line."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "nothing-matches": "No scenario matches {options:and}.",
    "scenarios-end-in-duel": "Scenarios are in files whose names end in .duel.",
}
