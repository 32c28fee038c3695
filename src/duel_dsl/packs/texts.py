"""Gives the packs' own sentences their translations, which `wordings.LANGUAGE.texts` lists by path.

A translated sentence stays one value, a `Text`, and its language is chosen when it is shown. So the
rules are the same rules in every language, and are compiled, cached and covered once.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Text
from duel_dsl.packs.pack import Pack
from duel_dsl.packs.schema.shapes import WORDINGS, Keys, Shape, pack_schema
from duel_dsl.packs.tree import Node

DESCRIPTION = "description"
PROSE_KEYS = ("text", "else", "unreachable")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class PackWordings(NamedTuple):
    """What one file of a pack gives for one language."""

    pack: Pack
    language: str
    node: Node


def sentences_in(root: Node) -> dict[str, tuple[Keys, Node]]:
    """Each sentence of a layered tree, by its key under `texts`. A `text` goes by its entry's path."""
    return {
        ".".join(path[:-1] if path[-1] == "text" else path): (path, node)
        for path, node in _sentences(root, Shape(pack_schema()), ())
    }


def _sentences(node: Node, shape: Shape, path: Keys) -> Iterator[tuple[Keys, Node]]:
    for key, inner in node.children():
        if isinstance(inner.value, dict):
            yield from _sentences(inner, shape.inner(key) or Shape({}), (*path, key))
        elif shape.is_entry and key in PROSE_KEYS and isinstance(inner.value, str) and inner.value:
            yield (*path, key), inner


def translate_tree(
    root: Node, packs: Sequence[Pack], wordings: Iterable[PackWordings]
) -> tuple[Node, list[Diagnostic]]:
    """The tree with its translations, and a warning for each one of the last pack that is left out."""
    sentences = sentences_in(root)
    found: dict[str, dict[str, str]] = {}
    warnings = []
    for pack, language, written in wordings:
        # A sentence that some other pack has rewritten is no longer the one that was translated.
        known_to_it = {other.name for other in packs if pack.builds_on(other)}
        for key, node in written.entries("texts"):
            if key == DESCRIPTION:
                continue
            if fault := _fault(key, node.value, sentences):
                if pack is packs[-1]:
                    warnings.append(fault.at(node.location).as_warning())
            elif sentences[key][1].pack in known_to_it:
                found.setdefault(key, {})[language] = node.value
    for key, translations in found.items():
        path, node = sentences[key]
        root = _with(root, path, replace(node, value=Text(node.value, translations)))
    return root, warnings


def _fault(key: str, text: str, sentences: dict[str, tuple[Keys, Node]]) -> Diagnostic | None:
    if key not in sentences:
        return Diagnostic("text-of-nothing", path=key).suggesting(key, [*sentences, DESCRIPTION])
    path, node = sentences[key]
    strangers = set(PLACEHOLDER.findall(text)) - set(PLACEHOLDER.findall(node.value))
    if strangers and path[-1] == "else":
        return Diagnostic("text-has-other-value", value=min(strangers))
    return None


def _with(node: Node, path: Keys, new: Node) -> Node:
    if not path:
        return new
    return replace(node, value=node.value | {path[0]: _with(node.value[path[0]], path[1:], new)})


def description_in(documents: Sequence[Node]) -> str:
    """What a pack's files say of it, with its translations. They need not have been validated."""
    translations = {
        language: node.value
        for document in documents
        for language, written in document.entries(WORDINGS)
        if (node := written.at(("texts", DESCRIPTION))) and isinstance(node.value, str)
    }
    nodes = filter(None, (document.get(DESCRIPTION) for document in documents))
    return Text(str(node.plain()), translations) if (node := next(nodes, None)) else ""
