"""The process that reads the user's files. The server starts it, and replaces it if it ends."""

from __future__ import annotations

import faulthandler
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from traceback import print_exc
from typing import Any, BinaryIO

from lsprotocol import types

from duel_dsl import translations
from duel_dsl.errors import DuelError
from duel_dsl.files import tidy
from duel_dsl.language.dialects.detection import dialect_of
from duel_dsl.lsp import checking, pack_help, scenario_completion, scenario_help, scenario_layout
from duel_dsl.lsp.exchange import (
    CHECK,
    GO_ON,
    LENGTH_SIZE,
    Progress,
    Request,
    claim_standard_output,
    packed,
    unpacked,
)
from duel_dsl.lsp.project import Project

SLICE_SECONDS = 0.05
"""A check pauses this often, so that the server can turn to a newer edit."""

Handlers = dict[str, Callable[..., Any]]
FOR_SCENARIOS: Handlers = {
    types.TEXT_DOCUMENT_COMPLETION: scenario_completion.complete,
    types.TEXT_DOCUMENT_HOVER: scenario_help.hover,
    types.TEXT_DOCUMENT_DEFINITION: scenario_help.definitions,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: scenario_layout.outline,
    types.TEXT_DOCUMENT_FORMATTING: scenario_layout.format_edits,
}
FOR_PACKS: Handlers = {
    types.TEXT_DOCUMENT_COMPLETION: pack_help.complete,
    types.TEXT_DOCUMENT_HOVER: pack_help.hover,
    types.TEXT_DOCUMENT_DEFINITION: pack_help.definitions,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: pack_help.outline,
}


class _Worker:
    def __init__(self, requests: BinaryIO, answers: BinaryIO) -> None:
        self._requests, self._answers = requests, answers
        self._project = Project(self._receive())
        self._check: Iterator[Progress] = iter(())

    def serve(self) -> None:
        translations.adopt(self._project.editor.language)
        while True:
            request: Request = self._receive()
            # This timer ends the process from a thread of its own, whatever Python is doing.
            faulthandler.dump_traceback_later(self._project.editor.time_limit, exit=True)
            answer = None
            try:
                language = translations.answering(_language_of(request))
                with language, self._project.holding(request.sources), suppress(DuelError):
                    answer = self._answer(request)
            except Exception:
                print_exc()
            faulthandler.cancel_dump_traceback_later()
            self._send(answer)

    def _answer(self, request: Request) -> object:
        if request.method == GO_ON:
            return self._check_a_slice()
        project, text = self._project, self._project.text(request.uri)
        if request.method == CHECK:
            self._check = checking.check(project, text, is_scenario=request.is_scenario)
            return self._check_a_slice()
        handler = (FOR_SCENARIOS if request.is_scenario else FOR_PACKS).get(request.method)
        if handler is None or not (request.is_scenario or project.pack_of(text)):
            return None
        cursor = text.cursor(request.position) if request.position else ()
        return handler(project, text, *cursor)

    def _check_a_slice(self) -> bool:
        """Returns whether there is more to check."""
        end = monotonic() + SLICE_SECONDS
        for progress in self._check:
            self._send(progress)
            if monotonic() > end:
                return True
        return False

    def _receive(self) -> Any:
        return unpacked(self._requests.read(int.from_bytes(self._requests.read(LENGTH_SIZE))))

    def _send(self, value: object) -> None:
        self._answers.write(packed(value))
        self._answers.flush()


def _language_of(request: Request) -> str:
    return dialect_of(tidy(request.sources[request.uri])).code if request.is_scenario else ""


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError), claim_standard_output() as answers:
        _Worker(sys.stdin.buffer, answers).serve()


if __name__ == "__main__":
    main()
