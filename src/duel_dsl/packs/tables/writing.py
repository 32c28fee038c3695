"""Writes the cards of a ruleset as a table that `cards-from` reads back."""

from __future__ import annotations

import csv
import io
import json
from collections import Counter
from typing import Any

from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.tables.sheet import defused

BYTE_ORDER_MARK = "\ufeff"


def cards_as_json(rules: Ruleset) -> str:
    """A list with one card on each line."""
    lines = [json.dumps(entry, ensure_ascii=False) for entry in _entries(rules)]
    return "[" + ",".join(f"\n  {line}" for line in lines) + "\n]\n"


def cards_as_csv(rules: Ruleset) -> str:
    """One column for each field, and for each kind in a field of tokens."""
    entries = _entries(rules)
    columns = _columns(rules, entries)
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(columns)
    for entry in entries:
        writer.writerow(_cell(entry.get(key), kind) for key, kind in columns.values())
    text = output.getvalue()
    # Without the mark, a spreadsheet takes accents for Windows-1252.
    return text if text.isascii() else BYTE_ORDER_MARK + text


def _entries(rules: Ruleset) -> list[dict[str, Any]]:
    """Each card once, with every field of its type."""
    copies = Counter(card.original for card in rules.cards.values())
    entries = []
    for id, count in copies.items():
        card = rules.cards[id]
        entry: dict[str, Any] = {"id": id, "type": card.type}
        entry |= {name: rules.printed(card, name) for name in rules.printed_fields(card.type)}
        for name, counts in entry.items():
            if isinstance(counts, dict):
                entry[name] = {kind: counts[kind] for kind in rules.kinds if kind in counts}
        entry["abilities"] = list(card.abilities)
        entry |= {"copies": count} if count > 1 else {}
        entries.append(entry | ({"text": card.text.strip()} if card.text else {}))
    return entries


def _columns(rules: Ruleset, entries: list[dict[str, Any]]) -> dict[str, tuple[str, str]]:
    """By heading, the key of the card and the kind within it, if any. No column is empty."""
    used = {key for entry in entries for key in entry} | {"id", "type"}
    keys = [
        key for key in ("id", "type", "copies", *rules.fields, "abilities", "text") if key in used
    ]
    of_tokens = [id for id, field in rules.fields.items() if field.type == "tokens"]
    columns = {}
    for key in keys:
        kinds = [
            kind
            for kind in (rules.kinds if key in of_tokens else ())
            if any(kind in entry.get(key, ()) for entry in entries)
        ]
        for kind in kinds:
            is_clear = len(of_tokens) == 1 and kind not in (*keys, *rules.fields, "copies", "text")
            columns[kind if is_clear else f"{key} {kind}"] = (key, kind)
        if not kinds or rules.fields[key].required:
            columns[key] = (key, "")
    return columns


def _cell(value: Any, kind: str) -> int | str:
    if value is None:
        return ""
    if isinstance(value, dict):
        # With no kind, the 0 only says that the card has the field.
        return int(value.get(kind, 0))
    if isinstance(value, list):
        return ", ".join(value)
    return value if isinstance(value, int) else defused(value)
