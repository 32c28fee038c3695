"""Finds the header and the rows in a CSV file, as a spreadsheet saves it. It knows nothing of cards."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import PackError

DELIMITERS = ",;\t|"
ID_HEADINGS = ("id", "name", "card")
"""What the column of ids may be called. A row that has an earlier one is the likelier header."""
ROWS_ABOVE_HEADER = 50
FORMULA = re.compile(r"'*\s*[-=+@]")
"""Text that a spreadsheet would run, after any apostrophes that already keep it from that."""


class Cell(NamedTuple):
    text: str
    location: Location
    """Its column is the sheet's, counted from 1."""
    row: int
    """As a spreadsheet numbers it. It is less than its line once a cell has had several lines."""

    @property
    def address(self) -> Message:
        return Message("table-cell", row=self.row, column=_letters(self.location.column))


class Sheet(NamedTuple):
    header: list[Cell]
    rows: list[list[Cell]]
    """Those below the header, each without its empty cells. No row is empty."""
    id_column: int
    delimiter: str


def read_sheet(text: str, file: str) -> Sheet:
    """Raises PackError if it has no header, or cannot be split into cells."""
    delimiter, header, id_column = _find_header(text, file)
    rows, cells = [], 0
    for row in _rows(text, file, delimiter, strict_from=header[0].row):
        # Sheets that are joined, or laid out for print, repeat the header.
        if row[0].row > header[0].row and _texts(row) != _texts(header):
            rows.append(row)
            if (cells := cells + len(row)) > limits.PACK_VALUES.most:
                fault = Diagnostic("table-too-large", limit=limits.PACK_VALUES)
                raise PackError([fault.at(row[0].location)])
    return Sheet(header, rows, id_column, delimiter)


def row_with(text: str, location: Location, change: Callable[[str], str]) -> tuple[str, str]:
    """The row of a cell as it stands, and as it would with that cell changed."""
    delimiter, _, _ = _find_header(text, location.file)
    lines = text.split("\n")[location.line - 1 :]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    cells, changed = next(reader), io.StringIO()
    cells[location.column - 1] = change(cells[location.column - 1])
    csv.writer(changed, delimiter=delimiter, lineterminator="").writerow(cells)
    return " ".join(lines[: reader.line_num]), changed.getvalue()


def as_id(text: str) -> str:
    """`Take token` and `TAKE_TOKEN` are both `take-token`."""
    return re.sub(r"[\s_]+", "-", text.strip().lower())


def defused(text: str) -> str:
    """Text that no spreadsheet takes for a formula. Reading it gives the text back."""
    return f"'{text}" if FORMULA.match(text) else text


def _find_header(text: str, file: str) -> tuple[str, list[Cell], int]:
    """The delimiter, the header that it gives, and the column of ids.

    A title is told from a header by its few cells, and so is the wrong delimiter.
    """
    found = [
        ((len(row) == 1, ID_HEADINGS.index(heading), cell.row, -len(row)), delimiter, row, cell)
        for delimiter in DELIMITERS
        for row in islice(_rows(text, file, delimiter), ROWS_ABOVE_HEADER + 1)
        for cell in row
        if (heading := as_id(cell.text)) in ID_HEADINGS
    ]
    if not found:
        raise PackError([Diagnostic("table-without-header").at(Location(file, 1))])
    _, delimiter, header, cell = min(found, key=lambda candidate: candidate[0])
    return delimiter, header, cell.location.column


def _rows(text: str, file: str, delimiter: str, strict_from: int = 0) -> Iterator[list[Cell]]:
    """The rows that are not empty. From the row `strict_from` on, if given, bad quotes are faults."""
    # Spaces after a closing quote are harmless, but a strict reader would refuse them.
    text = re.sub(rf'(?<!")" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    while True:
        line, number = reader.line_num + 1, number + 1
        try:
            texts = next(reader, None)
        except csv.Error:
            if strict_from and number >= strict_from:
                fault = Diagnostic("table-bad-quotes", row=number)
                raise PackError([fault.at(Location(file, line))]) from None
            continue
        if texts is None:
            return
        if row := [
            Cell(_without_guard(each.strip()), Location(file, line, column), number)
            for column, each in enumerate(texts, 1)
            if each.strip()
        ]:
            yield row


def _without_guard(text: str) -> str:
    return text.removeprefix("'") if FORMULA.match(text) else text


def _texts(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row]


def _letters(column: int) -> str:
    """A, B, … Z, AA, as a spreadsheet heads its columns."""
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
