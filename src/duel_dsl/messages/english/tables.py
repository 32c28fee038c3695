"""The English messages of `packs/tables/`, and of the copies of a card."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    # The file
    "value-tables": "the name of a file, or a list of them",
    "table-of-other-format": (
        "{name:quote} cannot be read for cards. Save the sheet as CSV, with a name that ends in .csv."
    ),
    "table-outside-folder": "{name:quote} lies outside the pack's own folder. Move it in there.",
    "no-such-table": "There is no file {name:quote}.",
    "table-lies-beside": "It is looked for beside the pack's own file.",
    "table-under-cards": "To read cards from a table, write 'cards-from: {name}'.",
    "table-too-large": "This table passes {limit}.",
    "json-not-cards": "This file must be a list of cards, each with its 'id'.",
    # The header and the cells
    "table-cell": "See row {row}, column {column}.",
    "table-without-header": (
        "No header was found. Above the cards, put a row that names the columns, and call the "
        "column of the cards' names 'id'."
    ),
    "table-bad-quotes": (
        "Row {row} cannot be split into cells: a quotation mark is left open, or text follows the "
        "one that closes a cell."
    ),
    "table-unknown-column": "The column {heading:quote} is no field of a card, and no token.",
    "table-remarks": "To have a column passed over, start its heading with #.",
    "table-repeated-column": "The column {heading:quote} says the same thing as an earlier one.",
    "table-cell-without-heading": (
        "{text:quote} stands in a column that has no heading. Give it one, or put a cell that "
        "holds a comma in quotation marks."
    ),
    "table-row-without-id": "This row has no id.",
    "table-ambiguous-kind": (
        "It is not clear which field the column of {kind} counts toward. Call it "
        "{headings:quote or}."
    ),
    "table-no-field-of-tokens": "This type of card has no field in which to count {kind}.",
    "table-kind-twice": "The {kind} in this card's {field:quote} is given twice.",
    "table-not-tokens": "{text:quote} must list tokens with their counts, such as '2 red, 1 blue'.",
    # Copies
    "copies-not-number": "'copies' must be a whole number from 1 up, but is {found}.",
    "copy-id-taken": (
        "A copy of {id:quote} would be called {copy:quote}, but that name is taken. Rename one."
    ),
    "card-has-copies": (
        "{name:quote} has several copies, so it is not one card. To test for any of them, write "
        "'… is {name}'."
    ),
    "cards-with-id": "--cards writes every card, so it does not go with --id.",
}
