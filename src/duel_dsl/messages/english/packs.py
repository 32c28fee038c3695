"""The English messages of `packs/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    # Finding packs, and reading their headers.
    "ambiguous-pack": (
        "The name {name:quote} fits both {one:quote} and {other:quote} in {folder}. Rename one."
    ),
    "no-pack-at-path": "There is no pack at {name:quote}.",
    "pack-paths-are-relative": "A path starts from the folder of the file that names it.",
    "unknown-pack": "There is no pack called {name:quote}.",
    "rules-folder-unreadable": "It may be in {folder}, which cannot be read.",
    "rules-lists-packs": "`duel-dsl rules` lists the packs.",
    "pack-too-large": "Together, the files of this pack pass {limit}.",
    "extends-too-deep": "This chain of 'extends' passes {limit}.",
    "pack-name": "{name:quote}",
    "extends-link": "{name:quote} extends {parent}",
    "circular-extends": "These packs extend each other in a circle: {chain}. Take one link out.",
    "missing-format": (
        "The pack does not say its format. Start it with the line 'format: {format}'."
    ),
    "pack-is-not-a-map": "A pack is made of 'key: value' lines, such as 'format: {format}'.",
    "repeated-header": "The pack has another {key:quote} at {other}. Keep one.",
    "folder-of-packs": (
        "The files of the folder {folder:quote} make one pack, but it also "
        "has a 'name' at {other}. Keep one, or ask for a single file: "
        "{file:quote}."
    ),
    "too-many-faults": "There are more faults, past {limit}.",
    # Reading YAML.
    "invisible-character-in-pack": "The invisible character {character:quote} is here. Delete it.",
    "yaml-tabs-and-spaces": (
        "This line is indented with a tab and others with spaces, so "
        "its depth is unclear. Use spaces."
    ),
    "yaml-bad-character": "This line holds a character that YAML cannot read.",
    "yaml-second-document": (
        "'---' starts a second document. Delete it, or move the rest to a file."
    ),
    "yaml-tag": (
        "The YAML tag {tag:quote} is refused: a pack is plain data. For 'not', write the word."
    ),
    "yaml-number-too-large": "{text:quote} passes {limit}.",
    "yaml-leading-zero": (
        "{text:quote} starts with a zero, which YAML may read as octal. Write {digits}."
    ),
    "yaml-merge-key": "The merge key '<<' is not supported. Write the fields out.",
    "yaml-complex-key": "A key must be a plain word, with no brackets, alias or YAML tag.",
    "yaml-invisible-escape": (
        "A backslash here makes the invisible character {character:quote}. Delete it."
    ),
    "yaml-tight-colon": "{text:quote} needs a space after its colon: {spaced:quote}.",
    "yaml-lone-key": (
        "{text:quote} stands alone between braces. Write 'key: value', or put "
        'a value that has a comma in "quotes".'
    ),
    "join-repeated-keys": "Join the two, or rename one.",
    "keep-one-key": "Keep one.",
    "yaml-repeated-key": "{key:quote} is repeated: it is also on line {line}.",
    "yaml-unknown-alias": "The alias {alias:quote} needs a finished {anchor:quote} above it.",
    "aliases-past-limit": "Here the pack, with its YAML aliases written out, passes {limit}.",
    "quote-the-sentence": 'If it is part of the sentence, put the whole value in "quotes".',
    # Syntax errors. The others are advice that follows the first.
    "yaml-syntax": "{text:quote} cannot be read.",
    "yaml-code-fence": "Delete it: it only marks an example in a page.",
    "yaml-ellipsis": "Delete it: it only stands for more lines in an example.",
    "yaml-merge-marker": (
        "It marks a conflict that Git could not merge. Keep one version, and delete the marks."
    ),
    "yaml-comment-sign": "A comment starts with '#'.",
    "yaml-bullet": "An item of a list starts with a plain dash and a space: '- '.",
    "pack-past-limit": "Here the pack passes {limit}.",
    "yaml-space-after-colon": "Put a space after the colon: {spaced:quote}.",
    "yaml-double-backslash": "Write a backslash in quotes twice.",
    "yaml-unclosed-quote": "A quote opened here is never closed.",
    "yaml-comment-in-brackets": (
        "'#' starts a comment, which hides the closing bracket. Put "
        "a value that has '#' in \"quotes\"."
    ),
    "yaml-starts-with-brace": 'Put the whole value in "quotes", since it starts with a brace.',
    "yaml-unclosed-bracket": (
        "A bracket opened here lacks a comma or its closing "
        "{closer:quote}. Inside brackets, a value that has a bracket "
        'or a colon goes in "quotes".'
    ),
    "yaml-unindented-sentence": (
        "A colon is missing: write 'key: value'. Or, if this continues the sentence above, indent "
        "it further than {key:quote}."
    ),
    "yaml-missing-colon": "A colon is missing: write 'key: value'.",
    "yaml-colon-in-continuation": (
        "This continues the value of {key:quote} on line {line}, "
        'so its colon needs that whole value in "quotes". If it '
        "starts a new entry, check its indentation."
    ),
    "yaml-colon-or-indentation": (
        "Either the line above lacks its colon, or this one is indented too far."
    ),
    "yaml-unopened-bracket": "It closes a bracket that was never opened.",
    "yaml-missing-key": "A key is missing: write 'key: value'.",
    "yaml-starts-with-symbol": (
        'Put the whole value in "quotes", since it starts with {symbol:quote}.'
    ),
    "yaml-dashes-and-keys": (
        "Entries of one level either all start with a dash, as a list's do, or none does."
    ),
    "yaml-indentation": (
        "Check its indentation: entries of one level start in the same "
        "column, under a line that ends in a colon."
    ),
    "yaml-dash-after-key": (
        "Start the dash on a line of its own, or write a list as [one, "
        "other]. If the dash is part of a sentence, put the whole value "
        'in "quotes".'
    ),
    "yaml-second-colon": (
        'Put the whole value in "quotes" if the second colon is part of '
        "it; otherwise start a new line there."
    ),
    "yaml-more-after-apostrophe": (
        "The value ends at its second apostrophe, but more "
        'follows. Put the whole value in "double quotes" instead.'
    ),
    "yaml-more-after-quote": (
        "The value ends at its second quote, but more follows. Put the "
        'whole value in "quotes", and write each quote within it as '
        '\\".'
    ),
    "yaml-trailing-punctuation": "Delete the {symbol:quote} after the closing bracket.",
    "yaml-more-after-bracket": (
        "More follows the closing bracket. Move it inside the "
        "brackets or, if they are part of a sentence or an "
        'expression, put the whole value in "quotes".'
    ),
    # Describing the parts of a pack.
    "path-root": "a pack",
    "path-section": "{key:quote}",
    "path-field": "{key:quote} of {entry}",
    "path-setting": "the setting {id:quote}",
    "path-entry": "the {kind} {id:quote}",
    "path-member": "{id:quote} in {map}",
    "found-map": "a map with {key:quote}",
    "found-blank": "empty",
    "found-list": "a list",
    "found-empty-list": "an empty list",
    "found-text": "{text:quote}",
    "unknown-pack-key": "{entry:capital} cannot have {key:quote}.",
    "lose-by-win": "A player loses by 'win: opponent'.",
    "allowed-keys": "It can have {keys:or}.",
    "only-these-ids": ("There is only {ids:and}.", "There is only {ids:and}."),
    # The kinds of entry, as the schema titles them. They fill `{kind}` in other messages, so a
    # language whose articles vary puts the article here.
    "entry-ability": "ability",
    "entry-action": "action",
    "entry-autoplay": "autoplay rule",
    "entry-card": "card",
    "entry-card-type": "card type",
    "entry-choice": "choice",
    "entry-counter": "counter",
    "entry-event": "event",
    "entry-exception": "exception",
    "entry-exchange": "exchange",
    "entry-field": "field",
    "entry-language": "language",
    "entry-name": "name",
    "entry-names": "names",
    "entry-marker": "marker",
    "entry-modification": "modification",
    "entry-modifier": "modifier",
    "entry-pack": "pack",
    "entry-phase": "phase",
    "entry-place": "place",
    "entry-preference": "preference",
    "entry-procedure": "procedure",
    "entry-quantity": "quantity",
    "entry-question": "question",
    "entry-refusal": "refusal",
    "entry-replacement": "replacement",
    "entry-requirement": "requirement",
    "entry-seat": "seat",
    "entry-shape": "shape",
    "entry-stand-in": "stand-in",
    "entry-step": "step",
    "entry-token": "token",
    "entry-trait": "trait",
    "entry-trigger": "trigger",
    "entry-victory": "victory",
    # The kinds of value, most of them as the schema titles them. They follow "must be".
    "value-format": "1, the only format that this version reads",
    "value-packs": "a list of packs, such as [base]",
    "value-pack-name": "the name of a pack",
    "value-id": "an id (lower-case letters, digits and hyphens, starting with a letter)",
    "value-ids": "a list of ids in square brackets",
    "value-text": "text",
    "value-number": "a whole number",
    "value-truth": "true or false",
    "value-tint": 'a colour in quotes, such as "#cc3333"',
    "value-letter": "one or two letters",
    "value-cells": "a list of cells, such as [a1, b2]",
    "value-cell": "a cell, such as a1",
    "value-expression": "an expression",
    "value-parameter": "parameter",
    "value-setting": "a whole number from 0 up, true, false or a list of numbers",
    "value-words": "a list of words in square brackets",
    "value-players": "a number of players, or a list such as [2, 3, 4]",
    "not-a-number-of-players": "{key:quote} is not a number of players from 1 to {most}.",
    "value-questions": "a question, or a list of different questions",
    "value-bounds": "two numbers in square brackets, such as [0, 3]",
    "value-number-or-id": "a number or an id",
    "value-answers": "a list of words in square brackets, such as [yes, no]",
    "value-numbers": "a list of numbers in square brackets",
    "value-id-or-fields": "an id, or fields, such as {{{key}: …}}",
    "value-fields": "written with its fields, such as {{{key}: …}}",
    "value-entries": "entries by id, each on its own line as 'id: …' with no dash",
    # Holding a pack to the schema.
    "path-items": "each item of {list}",
    "invalid-id": (
        "{id:quote} cannot be an id: use letters, digits and hyphens, and start with a letter."
    ),
    "dotted-path-at-margin": "A dotted path starts at the left margin: {path:quote}.",
    "modifier-names-no-player": (
        "Write {name:quote} alone. A modifier is worked out for each player, as 'me', so say "
        "whom it is for with 'if', as in 'if: me != starter' or 'if: opponent has ABILITY'."
    ),
    "modify-for-owner": "Write {name:quote} alone: an ability modifies its owner's.",
    "modify-for-opponent": (
        "An ability modifies only its owner's. For the other player's, add an entry to "
        "'modifiers' with 'if: opponent has {ability}', and modify {name:quote} there."
    ),
    "try-this-id": "Try {id:quote}.",
    "missing-key": "{entry:capital} needs {key:quote}.",
    "missing-described-key": "{entry:capital} needs {key:quote}: {description}",
    "field-without-entry": (
        "{key:quote} belongs inside one {kind}: put an id on the line "
        "above it, and indent it under that."
    ),
    "repeated-item": "{subject:capital} has {item} twice. Keep one.",
    "value-below-minimum": "{subject:capital} must be at least {least}, but is {found}.",
    "value-not-a-choice": "{subject:capital} must be {choices:or}, but is {found}.",
    "wrong-kind-of-value": "{subject:capital} must be {expected}, but is {found}.",
    "add-quotes": 'Put it in "quotes".',
    "remove-quotes": "Take away the quotes.",
    "write-truth-value": "Write {value}, with no quotes.",
    "write-as-list": "Write [{value}].",
    "add-commas": "Put a comma between the items.",
    "delete-punctuation": "Delete the {symbol:quote} at its end.",
    "add-space-before-comment": "Put a space before the '#' of a comment.",
    "add-space-after-colon": "Put a space after the colon.",
    # Layering packs.
    "path-too-deep": "{path:quote} passes {limit}.",
    "id-without-section": (
        "{id:quote} is not a section, but one of the {section}. To alter "
        "it, indent it under '{section}:', and that under 'change:'."
    ),
    "sections-are": "Is it indented under its section? The sections are {sections}.",
    "unknown-section": "There is no section {name:quote}.",
    "cannot-add-to-field": "Nothing can be added to {field}. Give it whole, under 'change'.",
    "change-without-fields": "Say which fields of {entry} to change, as in '{id}: {{{key}: …}}'.",
    "removal-not-a-list": "List the ids to remove from {map} in brackets: [one, other].",
    "form-of-removal": "SECTION: [ID, ID]",
    "form-of-change": "SECTION:",
    "form-of-entry": "ID: …",
    "entries-without-space": (
        "Under {map}, indent each entry on its own line as "
        "{form:quote}, with a space after the colon."
    ),
    "entries-with-dashes": (
        "Under {map}, indent each entry on its own line as {form:quote}, with no dash."
    ),
    "entries-without-colon": (
        "Under {map}, indent each entry on its own line as {form:quote}, with a colon."
    ),
    "removal-by-path": "To remove {entry}, write {line:quote}.",
    "cannot-remove-from-field": (
        "{field:capital} has no entries to remove. Give it whole, or as null, under 'change'."
    ),
    "no-entries-to-add": "{subject:capital} has no entries to add.",
    "no-entries-to-change": "{subject:capital} has no entries to change.",
    "no-entries-to-remove": "{subject:capital} has no entries to remove.",
    "unknown-id-to-add-to": "There is no {name:quote} in {map} to add to.",
    "unknown-id-to-change": "There is no {name:quote} in {map} to change.",
    "unknown-id-to-remove": "There is no {name:quote} in {map} to remove.",
    "too-many-entries": "With {id:quote}, the rules pass {limit}.",
    "id-already-added": (
        "{pack:quote} adds {entry}, but that id is already taken by "
        "{other_pack:quote} at {other}. To alter it, put it under 'change'; "
        "otherwise give this one another id."
    ),
    "required-field-dropped": "{entry:capital} needs its {key:quote}, so it cannot be null.",
    "no-field-to-drop": "{entry:capital} has no {key:quote} to drop.",
    "null-for-removal": "To take away {entry}, list it under 'remove'.",
    "unknown-id-to-remove-from": "There is no {name:quote} in {map} to remove from.",
    "removed-earlier": "{pack:quote} removes it at {other}.",
    "setting-changes-type": "The setting {id:quote} must stay {expected}, but is {found:quote}.",
    "setting-changes-shape": "The setting {id:quote} must stay {expected}.",
    "unknown-neighbour-before": "{entry:capital} has no neighbour {name:quote} to come before.",
    "unknown-neighbour-after": "{entry:capital} has no neighbour {name:quote} to come after.",
    "before-and-after": "{entry:capital} has both 'before' and 'after'. Keep one.",
    "invalid-neighbour": "{entry:capital} needs the id of one neighbour as its {key:quote}.",
    "circular-placement": (
        "{ids:quote and} are placed by each other, in a circle. Take one link out."
    ),
    # Conflicts. Each edit is a clause of the sentence about it.
    "edit-removes": "{pack} removes {subject}",
    "edit-removes-it": "{pack} removes it",
    "edit-adds": "{pack} adds {subject}",
    "edit-adds-it": "{pack} adds it",
    "edit-replaces": "{pack} replaces {subject}",
    "edit-replaces-it": "{pack} replaces it",
    "edit-sets": "{pack} sets {subject} to {value}",
    "edit-sets-it": "{pack} sets it to {value}",
    "edit-puts-before": "{pack} puts {subject} before {neighbour}",
    "edit-puts-after": "{pack} puts {subject} after {neighbour}",
    "the-same-pack": "the pack",
    "changed-twice": "{edit:capital} here, and gives it another value at {other}. Keep one.",
    "extend-the-other": "Let one extend the other.",
    "settle-the-conflict": "Use only one of them, or add a pack that extends both and settles it.",
    "packs-conflict": "Two packs conflict: {edit}, but {other_edit} at {other}.",
    # Checking the result.
    "stray-file": (
        "This file is not read, so nothing in it reaches the rules: a pack is made of files that "
        "end in .yaml or .yml. If it is a CSV file of cards, name it with 'cards-from'. If not, "
        "write its content in YAML, or move it elsewhere."
    ),
    "removal-is-the-cause": "{pack:quote} removes {entry} at {other}: keep it, or change this too.",
    # Translations.
    "text-of-nothing": "This translation is left out, since the rules have no text at {path:quote}.",
    "text-has-other-value": (
        "This translation is left out, since the message that it translates has no {{{value}}}."
    ),
    "text-untranslated": "This has no translation. Add '{path}: …' under wordings.{language}.texts.",
    "name-untranslated": (
        "This has no name in that language. Add '{id}: …' under wordings.{language}.names.{section}."
    ),
    # Writing excerpts, and the schema for editors.
    "no-entry-with-id": "These rules have no id {name:quote}.",
    "entry-origin": "{location}, set by {packs:and}",
    "schema-card-field": "A card's {field}.",
    "schema-change-section": "The {section} to change, by id.",
}
