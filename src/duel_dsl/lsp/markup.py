"""Builds the text of a hover, in which the user's words never turn into links or markup."""

from __future__ import annotations

import re
from collections.abc import Iterable

from lsprotocol import types

from duel_dsl.text import printable

PUNCTUATION = re.compile(r"([!#&*<>@\[\\\]_`|~]|^[-+=]|:(?=//)|(?<=www)\.)")
"""What Markdown could take for markup, or an editor for the start of a link."""


class Markup:
    def __init__(self, *, markdown: bool) -> None:
        self._markdown = markdown
        self._blocks: list[str] = []

    def heading(self, text: str, aside: str = "") -> None:
        if self._markdown and self._blocks:
            self._blocks.append("---")
        title = f"**{self._inert(text)}**" if self._markdown else self._inert(text)
        self._blocks.append(f"{title} · {self._inert(aside)}" if aside else title)

    def paragraph(self, text: str) -> None:
        if text.strip():
            self._blocks.append(self._inert(text))

    def bullets(self, items: Iterable[str]) -> None:
        if lines := [f"- {self._inert(item)}" for item in items]:
            self._blocks.append("\n".join(lines))

    def verbatim(self, lines: Iterable[str], language: str = "text") -> None:
        body = "\n".join(map(printable, lines))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        self._blocks.append(f"{fence}{language}\n{body}\n{fence}" if self._markdown else body)

    def hover(self) -> types.Hover | None:
        kind = types.MarkupKind.Markdown if self._markdown else types.MarkupKind.PlainText
        content = types.MarkupContent(kind, "\n\n".join(self._blocks))
        return types.Hover(content) if self._blocks else None

    def _inert(self, text: str) -> str:
        text = printable(" ".join(text.split()))
        return PUNCTUATION.sub(r"\\\1", text) if self._markdown else text
