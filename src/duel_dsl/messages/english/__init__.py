"""The catalogue of everything that the program says, in English, by code.

An entry is a template, or a singular and a plural that the argument `count` chooses between.
A placeholder may name filters, which apply in order, as in `{cards:quote or}`:

    quote              in quotation marks, and cut short if it is long
    and, or, ;         joins a sequence, which is otherwise joined by commas
    capital            with a capital first letter
    raw                with its control characters, which are otherwise spelt out
    ,                  a number, with its thousands set apart

A code is part of the JSON report, so it keeps its meaning once it has been released.
After any change here, run scripts/update_catalogues.py and translate what it lists.
"""

from duel_dsl.messages.english import (
    analysis,
    book,
    cli,
    common,
    engine,
    language,
    lowering,
    lsp,
    packs,
    play,
    printing,
    report,
    scenario,
    simulation,
    tables,
    web,
)

PARTS = (
    common,
    packs,
    tables,
    lowering,
    engine,
    language,
    scenario,
    analysis,
    simulation,
    report,
    book,
    play,
    web,
    cli,
    lsp,
    printing,
)
CATALOGUE = {code: entry for part in PARTS for code, entry in part.MESSAGES.items()}
