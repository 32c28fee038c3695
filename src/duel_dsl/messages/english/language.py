"""The English messages of `language/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "the-keyword": "{word:quote}, a word of the language",
    "named-quantity": "the quantity {id:quote}",
    "named-marker": "the marker {id:quote}",
    "named-token": "the token {id:quote}",
    "named-counter": "the counter {id:quote}",
    "named-place": "the place {id:quote}",
    "named-card": "the card {id:quote}",
    "thing-at": "{thing} ({place})",
    "words-clash": "A scenario could not tell {thing} from {rival}. Call it something else.",
    "tags-without-scenario": "These tags have no scenario after them.",
    "examples-without-scenario": "'examples:' belongs at the end of a scenario.",
    "table-beside-examples": "The table starts on the line under 'examples:'.",
    "step-after-examples": "The table of examples comes after the scenario's last step.",
    "tags-among-steps": "Tags go above the line 'scenario:'.",
    "position-without-name": "A position needs a name, after the colon.",
    "position-twice": "This file already has a position called {name:quote}.",
    "position-not-given": "A position holds only givens. Is a line 'scenario:' missing?",
    "empty-position": "This position has no givens.",
    "given-beside-background": "The givens start on the line under 'background:'.",
    "background-not-given": "A background holds only givens. Is a line 'scenario:' missing?",
    "own-header-misplaced": (
        "A scenario's own '{heading}:' goes straight under its line 'scenario:', once."
    ),
    "not-a-tag": "{word:quote} is not a tag. Write each as one word after @, with spaces.",
    "misplaced-tag": (
        "This tags the next scenario, and no other. Put it straight above "
        "'scenario:' or, for the whole file, above 'feature:'."
    ),
    "step-without-scenario": "This step is in no scenario. Put 'scenario: TITLE' above it.",
    "nothing-to-continue": "{word:quote} needs a given, when or then before it.",
    "header-too-late": "'{heading}:' is for the whole file, and goes above its first scenario.",
    "header-twice": "This file already has '{heading}:', on line {line}.",
    "given-too-late": "Every given comes before the first when or then.",
    "no-then": "A scenario ends with a 'then', which says what to check.",
    "crooked-range": (
        "The range {range} is not straight: it must follow a row, a column or a diagonal."
    ),
    "unknown-cell": "Unknown cell {cell:quote}: the {grid} runs from a1 to {last}.",
    "too-many-rows": ("The {grid} has only {count} row.", "The {grid} has only {count} rows."),
    "too-few-rows": (
        "The {grid} needs {count} row drawn under this line, and has {found}.",
        "The {grid} needs {count} rows drawn under this line, and has {found}.",
    ),
    "wrong-row-length": (
        "A row of the {grid} has {count} cell, and this has {found}. Write . for an empty cell.",
        "A row of the {grid} has {count} cells, and this has {found}. Write . for an empty cell.",
    ),
    "nothing-between-bars": "Nothing stands between two bars. Write . for an empty cell.",
    "what-cells-hold": "A cell holds a kind of token, or . for nothing, with spaces between.",
    "unknown-token-in-grid": "Unknown token {word:quote}.",
    "move-too-long": "This move passes {limit}.",
    "one-in-each-gap": "Write this move as {shape:quote}, with one in each gap.",
    "one-for-this-gap": "{shape:quote} takes just one for {gap}.",
    "line-too-long": "This line passes {limit}.",
    "table-too-long": "This table passes {limit}.",
    "table-without-examples": "A table needs a line 'examples:' above it.",
    "how-lines-begin": (
        "A step begins with given, when, then, and or but, and fits on one "
        "line. A comment begins with #."
    ),
    "unknown-keyword": "A line cannot begin with {word:quote}.",
    "only-without-token": (
        "'has only' must name a kind of token. For none at all, write 'has no tokens'."
    ),
    "marker-among-tokens": "This move lists tokens only, and a {marker} is not one.",
    "move-for-fact": (
        "This is a move: play it with 'when', or ask about it with 'can' or 'cannot'."
    ),
    "fact-for-move": "This is a fact, and 'when' takes a move. Begin it with 'given' or 'then'.",
    "wrong-number-of-players": (
        "'players:' takes {allowed:or} name.",
        "'players:' takes {allowed:or} names, with a comma between them.",
    ),
    "no-one-opponent": (
        "With {count} player, there is no {word:quote}.",
        "With {count} players, {word:quote} does not say who.",
    ),
    "players-are-called": "Write {names:quote or}.",
    "named-seat": "the seat {id:quote}",
    "which-grid": "Say which grid this cell is on: {cells:quote or}.",
    "expect-number": "a number",
    "expect-place": "a place",
    "expect-quantity": "a quantity",
    "expect-card": "a card",
    "expect-player": "a player",
    "expect-ability": "an ability",
    "expect-card-type": "a type of card",
    "expect-cell": "a cell",
    "expect-counter": "a counter",
    "expect-deck": "a deck",
    "expect-field": "a field of a card",
    "expect-game-counter": "a counter of the game",
    "expect-kind": "a kind of token",
    "expect-move": "a move",
    "expect-name": "a name",
    "expect-refusal": "a rule that refuses moves",
    "expect-setting": "a setting",
    "expect-trigger": "a trigger",
    "expect-victory": "a victory condition",
    "sentence-too-short": "This sentence stops too soon: expected {wanted}.",
    "unfilled-placeholder": (
        "Nothing fills in {word:quote}: that takes a table of 'examples:' in the scenario."
    ),
    "unexpected-word": "Expected {wanted}, but found {word:quote}.",
    "unknown-word": "Unknown word {word:quote}.",
    "expected-under-rules": "Expected {wanted}. The rules in play are: {packs}.",
    "expect-subject": "what the fact is about, such as {player:quote}, a place or a card",
    "expect-word": "{word:quote}",
    "expect-end": "the end of the line",
    "expect-more": "the like",
    "expect-such-as": "{options:or}, such as {examples:quote or}",
    "expect-one-of": "{options:or} ({choices:or})",
    "expect-any": "{options:or}",
    "not-a-name": "{word:quote} cannot name {whose}: a name is a word that starts with a letter.",
    "name-taken": "{word:quote} already means something, so it cannot name {whose}.",
    "unused-word": (
        "No sentence has the word {word:quote} in a place where it can take other forms, so this "
        "changes nothing. To give a thing another name, use 'wordings'."
    ),
    "named-twice": "{name:quote} is named twice.",
    "setting-takes-truth": "The setting {id:quote} takes true or false.",
    "setting-takes-number": "The setting {id:quote} takes one number.",
    "setting-takes-numbers": "The setting {id:quote} takes numbers.",
    "turn-zero": "Turns are numbered from 1.",
    "negative-number": "This number cannot be negative.",
    "no-count": (
        "{words:quote} has no count. Put a count before it, as in '2 {words}' or 'no {words}'."
    ),
    "negative-count": "This count cannot be negative.",
    "drawing-nothing": "'drawing' needs at least one token after it.",
    "bad-seed": "A seed is a number from 0 up to 2^64.",
    "count-of-cells": "This count is not that of the cells named, {cells}.",
    "no-such-share": "There is no {words:quote}: it comes in {kinds}.",
    "list-too-long": "This list passes {limit}.",
    "sentence-unfinished": "This sentence stops too soon.",
    "cannot-go-on": "This can be read up to {word:quote}, and no further.",
    "sentence-too-long": "This sentence passes {limit}. Make it several steps.",
    "too-many-readings": "This sentence can be read in too many ways. Make it several steps.",
}
