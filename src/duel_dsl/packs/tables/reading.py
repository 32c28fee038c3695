"""Turns a table into the entries of `cards` that YAML would have given, to be checked as those are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import DuelError, PackError
from duel_dsl.files import decode
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.pack import PackFile
from duel_dsl.packs.tables.sheet import Cell, Sheet, as_id, read_sheet
from duel_dsl.packs.tree import Node
from duel_dsl.packs.yaml.loader import Usage, load

KEYS_OF_ANY_CARD = ("type", "copies", "abilities", "text")
OTHER_HEADINGS = {"ability": "abilities", "color": "colour", "colour": "color"}
REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks", "name")
"""Columns that are there for the reader, as is any whose heading starts with #."""
BLANKS = ("-", "–", "—")
WHOLE_NUMBER = re.compile(r"([-+\u2212]?)0*([0-9]+)(?:[.,]00?)?")
"""Three zeros after the mark may be thousands, so they are left out."""
SEPARATORS = re.compile(r"[,;+\n]")
COUNT_AND_KIND = re.compile(r"([0-9]+)\s+(\D.*)|(\D.*?)\s*:\s*([0-9]+)")

Cards = Iterator[tuple[str, Node]]


class Column(NamedTuple):
    """What a heading stands for: a key of the card, a count of one kind in it, or neither."""

    key: str = ""
    kind: str = ""
    """With no key, the count belongs to the card's only field of tokens."""


def cards_in(file: PackFile, root: Node, faults: FaultLog) -> Cards:
    """Each card's id and entry. `root` has the card types and tokens that the table can speak of."""
    path = str(file.path)
    try:
        text = decode(file.content, path)
        if is_json(file):
            yield from _listed_cards(load(text, path, faults, Usage()).root, faults)
        else:
            yield from _SheetReader(read_sheet(text, path), root, faults).cards()
    except DuelError as error:
        for fault in error.diagnostics:
            faults.add_fatal(fault)


def is_json(file: PackFile) -> bool:
    return file.path.suffix.lower() == ".json"


def _listed_cards(root: Node, faults: FaultLog) -> Cards:
    """JSON is a part of YAML, so its cards are entries already, each with its id inside."""
    for item in root.value if isinstance(root.value, list) else [Node(None, root.location)]:
        if isinstance(id := item.field("id"), str):
            fields = {key: node for key, node in item.children() if key != "id"}
            yield id, Node(fields, item.location)
        else:
            faults.add_fatal(Diagnostic("json-not-cards").at(item.location))


class _SheetReader:
    def __init__(self, sheet: Sheet, root: Node, faults: FaultLog) -> None:
        self.sheet, self.faults = sheet, faults
        self.kinds = [id for section in ("tokens", "markers") for id, _ in root.entries(section)]
        types = dict(root.entries("card-types"))
        self.fields_by_type = {
            id: {name: field.field("type") for name, field in node.entries("fields")}
            for id, node in types.items()
        }
        self.fields = {
            name: type for fields in self.fields_by_type.values() for name, type in fields.items()
        }
        defaults = [id for id, node in types.items() if node.field("default") is True]
        self.usual_type = next(iter(defaults or (types if len(types) == 1 else ())), None)
        self.columns: dict[int, Column] = {sheet.id_column: Column()}

    def cards(self) -> Cards:
        for cell in self.sheet.header:
            if cell.location.column != self.sheet.id_column:
                self.add_column(cell)
        for row in self.sheet.rows:
            cells = [cell for cell in row if self.is_read(cell)]
            id = next((each for each in row if each.location.column == self.sheet.id_column), None)
            if id:
                self.note_address(id)
                yield as_id(id.text), Node(self.entry(id, cells), id.location)
            elif cells:
                self.refuse(cells[0], Diagnostic("table-row-without-id"))

    # The header

    def add_column(self, heading: Cell) -> None:
        column = self.column_for(heading.text)
        if column is None:
            known = [*KEYS_OF_ANY_CARD, *self.fields, *self.kinds]
            fault = Diagnostic("table-unknown-column", heading=heading.text)
            fault = fault.suggesting(
                as_id(heading.text), known, Message("allowed-keys", keys=known)
            )
            self.refuse(heading, fault.advising(Message("table-remarks")))
        elif any(column) and column in self.columns.values():
            self.refuse(heading, Diagnostic("table-repeated-column", heading=heading.text))
            column = None
        self.columns[heading.location.column] = column or Column()

    def column_for(self, heading: str) -> Column | None:
        name = as_id(re.sub(r"[.:()]", " ", heading))
        for key in (name, OTHER_HEADINGS.get(name)):
            if key and (key in self.fields or key in KEYS_OF_ANY_CARD):
                return Column(key)
        if name in self.kinds:
            return Column(kind=name)
        for field in (field for field, type in self.fields.items() if type == "tokens"):
            for kind in self.kinds:
                if name in (f"{field}-{kind}", f"{kind}-{field}"):
                    return Column(field, kind)
        return Column() if name in REMARKS or heading.startswith("#") else None

    # A row

    def is_read(self, cell: Cell) -> bool:
        column = self.columns.get(cell.location.column)
        if column is None:
            self.refuse(cell, Diagnostic("table-cell-without-heading", text=cell.text))
            return False
        return any(column) and (cell.text not in BLANKS or column.key == "text")

    def entry(self, id: Cell, cells: list[Cell]) -> dict[str, Node]:
        columns = [self.columns[cell.location.column] for cell in cells]
        written = dict(zip(columns, cells, strict=True))
        type = as_id(named.text) if (named := written.get(Column("type"))) else self.usual_type
        entry = {"type": Node(type, id.location)} if type else {}
        own_fields = self.fields_by_type.get(type or "", {})
        for column, cell in written.items():
            self.note_address(cell)
            try:
                self.put(entry, column, cell, own_fields)
            except PackError as error:
                self.refuse(cell, error.diagnostic)
        return entry

    def put(
        self, entry: dict[str, Node], column: Column, cell: Cell, own_fields: dict[str, str]
    ) -> None:
        key, at = column.key, cell.location
        is_foreign = key in self.fields and key not in own_fields
        # A sheet with several types of card has zeros where a column does not apply.
        if (column.kind or is_foreign) and _number(cell.text) == 0:
            return
        if column.kind:
            key = key or _only_field_of_tokens(own_fields, column.kind)
            _add_count(entry, key, column.kind, _number(cell.text), at)
        elif self.fields.get(key) == "tokens":
            entry.setdefault(key, Node({}, at))
            for kind, count in _counts(cell.text):
                _add_count(entry, key, kind, count, at)
        else:
            entry[key] = Node(self.value(key, cell), at)

    def value(self, key: str, cell: Cell) -> Any:
        if key == "text":
            return cell.text
        if key == "abilities":
            return [Node(as_id(item), cell.location) for item in items_in(cell.text)]
        is_id = key == "type" or self.fields.get(key) == "kind"
        return as_id(cell.text) if is_id else _number(cell.text)

    def note_address(self, cell: Cell) -> None:
        self.faults.table_cells[cell.location] = cell.address

    def refuse(self, cell: Cell, fault: Diagnostic) -> None:
        self.note_address(cell)
        self.faults.add_fatal(fault.at(cell.location))


def _only_field_of_tokens(fields: dict[str, str], kind: str) -> str:
    names = [name for name, type in fields.items() if type == "tokens"]
    if len(names) > 1:
        headings = [f"{name} {kind}" for name in names]
        raise PackError([Diagnostic("table-ambiguous-kind", kind=kind, headings=headings)])
    if not names:
        raise PackError([Diagnostic("table-no-field-of-tokens", kind=kind)])
    return names[0]


def _add_count(entry: dict[str, Node], key: str, kind: str, count: Any, at: Location) -> None:
    counts = entry.setdefault(key, Node({}, at)).value
    if kind in counts:
        raise PackError([Diagnostic("table-kind-twice", kind=kind, field=key)])
    counts[kind] = Node(count, at)


def items_in(text: str) -> list[str]:
    return [item.strip() for item in SEPARATORS.split(text) if item.strip()]


def _counts(text: str) -> Iterator[tuple[str, int | str]]:
    """The kinds and counts of `2 red, 1 blue`, or of `red: 2, blue: 1`."""
    for item in items_in(text.strip("{}")) if _number(text) != 0 else ():
        match = COUNT_AND_KIND.fullmatch(item)
        if match is None:
            raise PackError([Diagnostic("table-not-tokens", text=text)])
        yield as_id(match[2] or match[3]), _number(match[1] or match[4])


def _number(text: str) -> int | str:
    """Anything else stays text, for the checks of every card to refuse."""
    match, limit = WHOLE_NUMBER.fullmatch(text), limits.NUMBER
    if match is None:
        return text
    sign, digits = match.groups()
    # The length comes first, since Python refuses to convert thousands of digits.
    if len(digits) > len(str(limit.most)) or int(digits) > limit.most:
        raise PackError([Diagnostic("yaml-number-too-large", text=text, limit=limit)])
    return int(digits) if sign in ("", "+") else -int(digits)
