"""Completion, hover, definitions and an outline, for the files of a pack."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from duel_dsl.diagnostics import Location
from duel_dsl.ir.operations import OPERATIONS
from duel_dsl.language.reader import reader_for
from duel_dsl.lsp.glossary import MOVES, Glossary
from duel_dsl.lsp.markup import Markup
from duel_dsl.lsp.project import Project
from duel_dsl.lsp.text import Text
from duel_dsl.lsp.yaml_paths import Cursor, block_keys, cursor_in
from duel_dsl.packs.layers.excerpts import Excerpt
from duel_dsl.packs.listing import packs_within_reach
from duel_dsl.packs.lookup import files_of, is_yaml, search_path
from duel_dsl.packs.schema.shapes import HEADER, Keys, Shape, sections, shape_at

EDITS = ("change", "remove")
PROSE = ("text", "description", "says", "name", "else")
"""The values of these keys are words for people, in which an id is only a word."""
MAPS_NAMED_BY = {
    "abilities": ("abilities",),
    "ask": MOVES,
    "call": ("procedures",),
    "home": ("places",),
    "phase": ("phases",),
    "refusal": ("refusals",),
    "traits": ("traits",),
    "type": ("card-types",),
}
"""By key, where the ids that it takes lie. Any other key may take any id."""
WORD = re.compile(r"[\w/-]+")


class _Offer(NamedTuple):
    label: str
    kind: types.CompletionItemKind
    detail: str = ""


def complete(project: Project, text: Text, number: int, column: int) -> types.CompletionList:
    if not (cursor := _cursor(text, number, column)):
        return types.CompletionList(False, [])
    glossary = project.glossary_of(text)
    offers = _keys(glossary, cursor.path) if cursor.in_key else _values(glossary, cursor.path, text)
    typed, rest = text.line(number)[:column], text.line(number)[column:]
    begun = text.range(number, (len(re.sub(r"[\w/-]*$", "", typed)), column))
    colon = ": " if cursor.in_key and not re.match(r"[\w.-]*\s*:", rest) else ""
    items = [
        types.CompletionItem(
            label, kind=kind, detail=detail or None, text_edit=types.TextEdit(begun, label + colon)
        )
        for label, kind, detail in {offer.label: offer for offer in offers}.values()
    ]
    return types.CompletionList(False, items)


def hover(project: Project, text: Text, number: int, column: int) -> types.Hover | None:
    """The entry that an id names, or what the schema says of a key."""
    word, cursor = _word_at(text, number, column)
    if not cursor:
        return None
    markup, glossary = Markup(markdown=project.editor.shows_markdown), project.glossary_of(text)
    if entries := _entries(glossary, word, cursor):
        glossary.describe(entries, reader_for(glossary.rules).printer, markup)
    elif cursor.in_key and (said := _description(shape_at((*_within(cursor.path), word)))):
        markup.heading(word)
        markup.paragraph(said)
    return markup.hover()


def definitions(project: Project, text: Text, number: int, column: int) -> list[types.Location]:
    word, cursor = _word_at(text, number, column)
    if not cursor:
        return []
    if cursor.path == ("extends",):
        folder = text.path.parent
        parent = project.workspace.finder.find(word, folder, search_path(folder))
        return [project.place(Location(str(project.header_file(parent)), 1))]
    glossary = project.glossary_of(text)
    entries = _entries(glossary, word, cursor)
    if cursor.path[:1] in (("change",), ("remove",)):
        # What a pack changes is now placed in that pack, and what it removes is gone.
        entries = _entries(project.glossary_under(text), word, cursor) or entries
    return [project.place(entry.node.location) for entry in entries]


def outline(project: Project, text: Text) -> list[types.DocumentSymbol]:
    """The sections and their entries, by indentation, so that a slip in the YAML does not hide it."""
    symbols: list[types.DocumentSymbol] = []
    for key in block_keys(text.lines) if is_yaml(text.path) else ():
        if key.name not in HEADER:
            symbol = _symbol(text, key.name, key.first, key.last, types.SymbolKind.Namespace)
            symbol.children = [
                _symbol(text, each.name, each.first, each.last, types.SymbolKind.Object)
                for each in key.children
            ]
            symbols.append(symbol)
    return symbols


def _symbol(
    text: Text, name: str, first: int, last: int, kind: types.SymbolKind
) -> types.DocumentSymbol:
    return types.DocumentSymbol(name, kind, text.lines_between(first, last), text.range(first))


def _cursor(text: Text, number: int, column: int) -> Cursor | None:
    if not is_yaml(text.path):
        return None
    return cursor_in([*text.lines[: number - 1], text.line(number)[:column]])


def _word_at(text: Text, number: int, column: int) -> tuple[str, Cursor | None]:
    for word in WORD.finditer(text.line(number)):
        if word.start() <= column <= word.end():
            return word[0], _cursor(text, number, word.start())
    return "", None


def _within(path: Keys) -> Keys:
    """Under `change` and `remove`, paths are those of the rules."""
    return path[1:] if path and path[0] in EDITS else path


def _entries(glossary: Glossary, word: str, cursor: Cursor) -> list[Excerpt]:
    path = _within(cursor.path)
    if not path or (not cursor.in_key and path[-1] in PROSE):
        return []
    if not cursor.in_key and cursor.path[0] != "remove":
        return glossary.find(word, MAPS_NAMED_BY.get(path[-1], ())) or glossary.find(word)
    found, shape = glossary.find(word), shape_at(path)
    if shape and word in shape.fields:
        return []
    return [each for each in found if each.path[:-1] == path] or found


def _description(shape: Shape | None) -> str:
    return str(shape.schema.get("description", "")) if shape else ""


def _keys(glossary: Glossary, written: Keys) -> Iterator[_Offer]:
    path, kinds = _within(written), types.CompletionItemKind
    shape = shape_at(path)
    fields = sections() if written and not path else shape.fields if shape else []
    for field in fields:
        yield _Offer(field, kinds.Property, _description(shape and shape.inner(field)))
    if path[:1] == ("cards",) and len(path) == 2:
        own = glossary.rules.fields.values()
        yield from (_Offer(field.id, kinds.Property, field.text) for field in own)
    elif path[:1] == ("cards",) and len(path) == 3:
        yield from (_Offer(kind.id, kinds.Value) for kind in glossary.rules.tokens)
    elif path[-1:] == ("modify",):
        yield from (_Offer(id, kinds.Value) for id in glossary.rules.quantities)
    elif path and not fields:
        # An id that is there already is for a change, or for a dotted path that goes on.
        yield from _ids_at(glossary, path)


def _ids_at(glossary: Glossary, path: Keys) -> Iterator[_Offer]:
    node = glossary.root.at(path)
    for id, entry in node.children() if node else ():
        said = entry.field("text", "") if isinstance(entry.value, dict) else entry.plain()
        yield _Offer(id, types.CompletionItemKind.Value, str(said))


def _values(glossary: Glossary, written: Keys, text: Text) -> Iterator[_Offer]:
    path, kinds = _within(written), types.CompletionItemKind
    shape = shape_at(path)
    if written == ("extends",):
        packs = packs_within_reach(text.path.parent)
        others = (pack for pack in packs if text.path.resolve() not in files_of(pack.path))
        yield from (_Offer(pack.name, kinds.Module, pack.description) for pack in others)
    elif written[:1] == ("remove",):
        yield from _ids_at(glossary, path)
    elif shape and "enum" in shape.schema:
        yield from (_Offer(str(each), kinds.EnumMember) for each in shape.schema["enum"])
    elif shape and shape.schema.get("type") == "boolean":
        yield from (_Offer(each, kinds.Keyword) for each in ("true", "false"))
    elif path[1:] and path[-1] not in PROSE and path[0] != "wordings":
        yield from _names(glossary, path[-1])


def _names(glossary: Glossary, key: str) -> Iterator[_Offer]:
    maps, printer = MAPS_NAMED_BY.get(key, ()), reader_for(glossary.rules).printer
    for id in glossary.entries:
        for entry in glossary.find(id, maps)[:1]:
            if maps or entry.path[-2] not in ("require", "unless"):
                yield _Offer(id, types.CompletionItemKind.Value, glossary.summary(entry, printer))
    if not maps:
        words = (word for notation in ("function", "name") for word in OPERATIONS[notation])
        yield from (_Offer(word, types.CompletionItemKind.Function) for word in ("me", *words))
