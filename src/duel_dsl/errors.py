"""The exceptions that carry diagnostics up to whoever reports them."""

from __future__ import annotations

from collections.abc import Iterable

from duel_dsl.diagnostics import Diagnostic, Span, closest
from duel_dsl.messages import render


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


def did_you_mean(word: str, known: Iterable[str]) -> str:
    meant = closest(word, known)
    return f" Did you mean '{meant}'?" if meant else ""


class SentenceError(DuelError):
    """A sentence that cannot be read, or cannot be acted on. It does not know its file or line."""

    def __init__(self, diagnostic: Diagnostic, span: Span | None = None) -> None:
        super().__init__(diagnostic.over(span))


class ScenarioError(DuelError):
    """A scenario or its file is at fault. The diagnostics are in the order of their lines."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*sorted(diagnostics, key=lambda diagnostic: diagnostic.line))
