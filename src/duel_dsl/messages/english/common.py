"""The English messages that several packages share."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "quoted": "'{text}'",
    "list-comma": "{first}, {last}",
    "list-and": "{first} and {last}",
    "list-or": "{first} or {last}",
    "list-semicolon": "{first}; {last}",
    "did-you-mean": "Did you mean {words:quote or}?",
    "thousands-separator": ",",
    "limit-scenario-file-size": "the limit on scenario file size in bytes ({most:,})",
    "limit-pack-file-size": "the limit on pack file size in bytes ({most:,})",
    "limit-pack-values": "the limit on values in a pack ({most:,})",
    "limit-nesting": "the limit on nesting ({most:,})",
    "limit-aliases": "the limit on YAML aliases ({most:,})",
    "limit-pack-faults": "the limit on faults reported at once ({most:,})",
    "limit-expression-length": "the limit on expression length ({most:,})",
    "limit-expression-work": "the limit on work in one expression ({most:,})",
    "limit-number": "the limit on numbers ({most:,})",
    "limit-range-length": "the limit on numbers in a range ({most:,})",
    "limit-token-kinds": "the limit on token kinds ({most:,})",
    "limit-token-count": "the limit on token count ({most:,})",
    "limit-cards": "the limit on cards ({most:,})",
    "limit-board-size": "the limit on board size ({most:,})",
    "limit-seats": "the limit on players ({most:,})",
    "limit-exceptions": "the limit on combinations of exceptions ({most:,})",
    "limit-lines": "the limit on lines in a scenario file ({most:,})",
    "limit-line-length": "the limit on line length ({most:,})",
    "limit-move-length": "the limit on words in a move ({most:,})",
    "limit-position-givens": "the limit on givens from named positions ({most:,})",
    "limit-jobs": "the limit on jobs ({most:,})",
    "limit-example-rows": "the limit on example rows ({most:,})",
    "limit-moves-on-offer": "the limit on moves on offer ({most:,})",
    "limit-resolution-steps": "the limit on steps in one resolution ({most:,})",
    "past-limit": "{what} passes {limit}.",
    "verbatim": "{text:raw}",
    "not-a-file": "This is not an ordinary file.",
    "unreadable-file": "This file cannot be read: {reason}.",
    "file-too-large": "This file passes {limit}.",
    "unknown-encoding": (
        "This file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
    ),
    "not-plain-text": "This file is not plain text. Save it as plain text, in UTF-8.",
    "mixed-encodings": (
        "This file mixes two encodings: it is saved as UTF-8, but the "
        "{character:quote} on line {line} is in Windows-1252. Type that "
        "character again, and save the file as UTF-8."
    ),
    "unreadable-folder": "This folder cannot be read: {reason}.",
    "no-such-card": "There is no card {name:quote}.",
    "move-breaks": "{reasons:;}",
    "no-such-seat": "The players are {seats:and}, not {value}.",
}
