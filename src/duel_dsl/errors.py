"""The exceptions that carry diagnostics up to whoever reports them."""

from __future__ import annotations

import errno
from collections.abc import Iterable

from duel_dsl.diagnostics import Diagnostic, Message, Span
from duel_dsl.messages import render

SYSTEM_ERRORS = {
    errno.EACCES: "system-permission-denied",
    errno.EISDIR: "system-is-a-folder",
    errno.ENOENT: "system-no-such-file",
    errno.ENOSPC: "system-disk-full",
    errno.ENOTDIR: "system-not-a-folder",
    errno.EROFS: "system-read-only",
}


class DuelError(Exception):
    """The input is at fault, and the diagnostics say how."""

    def __init__(self, *diagnostics: Diagnostic | str) -> None:
        """Text is for programs that raise this themselves, and is shown as it stands."""
        super().__init__(*diagnostics)
        self.diagnostics = tuple(dict.fromkeys(map(_as_diagnostic, diagnostics)))

    @property
    def diagnostic(self) -> Diagnostic:
        """The first one."""
        return self.diagnostics[0]

    def __str__(self) -> str:
        return "\n".join(map(render, self.diagnostics))


class PackError(DuelError):
    """Packs that cannot be loaded, with every fault found."""

    def __init__(self, faults: Iterable[Diagnostic]) -> None:
        super().__init__(*faults)
        self.args = (self.diagnostics,)

    def __str__(self) -> str:
        return "\n".join(f"{fault.location}: {render(fault)}" for fault in self.diagnostics)


class LimitError(DuelError):
    """Input or play went past one of the stated limits."""


def _as_diagnostic(fault: Diagnostic | str) -> Diagnostic:
    return fault if isinstance(fault, Diagnostic) else Diagnostic("verbatim", text=str(fault))


def reason_of(error: OSError) -> Message | str:
    """The system words its errors in English, so the usual ones have entries of their own."""
    code = SYSTEM_ERRORS.get(error.errno or 0)
    return Message(code) if code else str(error.strerror)


class SentenceError(DuelError):
    """A sentence that cannot be read, or cannot be acted on. It does not know its file or line."""

    def __init__(self, diagnostic: Diagnostic, span: Span | None = None) -> None:
        super().__init__(diagnostic.over(span))


class ScenarioError(DuelError):
    """A scenario or its file is at fault. The diagnostics are in the order of their lines."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*sorted(diagnostics, key=lambda diagnostic: diagnostic.line))
