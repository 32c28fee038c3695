"""Speaks the Language Server Protocol, and reads no file itself.

One worker checks the open files, and another answers questions. So a slow check holds up no hover,
and neither can keep the server from taking edits.
"""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from duel_dsl import translations
from duel_dsl.lsp.exchange import (
    CHECK,
    GO_ON,
    SOURCE,
    Editor,
    Problem,
    Progress,
    Request,
    claim_standard_output,
)
from duel_dsl.lsp.process import WorkerEnded, WorkerProcess
from duel_dsl.messages import say
from duel_dsl.version import __version__

TIME_LIMIT = 20.0
"""In seconds. The option `timeLimit` sets another."""
PAUSE = 0.2
"""An edit is checked at once. The other open files wait for this many seconds without one."""
SHOW_SO_FAR_EVERY = 50
"""In slices of a check, each of which takes a twentieth of a second or more."""
MOST_PROBLEMS = 1_000
WATCHED_FILES = "**/*.{duel,yaml,yml,csv,tsv,toml}"
QUESTIONS = {
    types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=[" "]),
    types.TEXT_DOCUMENT_HOVER: None,
    types.TEXT_DOCUMENT_DEFINITION: None,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: None,
    types.TEXT_DOCUMENT_FORMATTING: None,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls applies a partial change by Python's idea of a line, which is not the protocol's.
        super().__init__(SOURCE, __version__, types.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._edited: dict[str, None] = {}
        """The open files to check at once, the latest last."""
        self._affected: dict[str, None] = {}
        """Those to check when the typing pauses."""
        self._changed = asyncio.Event()
        self._problems: dict[str, list[Problem]] = {}
        """For each file that has not been edited since it was checked."""

    async def begin(self, params: types.InitializeParams) -> None:
        self._editor = _editor(params, self)
        self._checker, self._helper = WorkerProcess(self._editor), WorkerProcess(self._editor)
        await asyncio.gather(self._checker.start(), self._helper.start())
        self._checks = asyncio.create_task(self._keep_checking())

    def watch_files(self) -> None:
        workspace = self.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            watchers = [types.FileSystemWatcher(WATCHED_FILES)]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration(SOURCE, method, options)
            self.client_register_capability(types.RegistrationParams([registration]))

    async def end(self) -> None:
        self.was_shut_down = True
        self._checks.cancel()
        await asyncio.gather(self._checker.stop(), self._helper.stop())

    def edited(self, uri: str) -> None:
        self._problems.pop(uri, None)
        self._edited.pop(uri, None)
        self._edited[uri] = None
        self.recheck_all()

    def closed(self, uri: str) -> None:
        self._problems.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.recheck_all()

    def recheck_all(self) -> None:
        """Any file may bear on any other. The worker reruns only the scenarios that it does."""
        self._affected = dict.fromkeys(self._open_uris())
        self._changed.set()

    async def answer(self, method: str, params: Any) -> Any:
        uri = params.text_document.uri
        if uri in self._open_uris():
            with suppress(WorkerEnded):
                position = getattr(params, "position", None)
                return await self._helper.ask(self._request(method, uri, position))
        return None

    def quick_fixes(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, lines = params.text_document.uri, params.range
        return [
            types.CodeAction(
                title,
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[diagnostic],
                is_preferred=is_likely,
                edit=types.WorkspaceEdit(changes={uri: [edit]}),
            )
            for diagnostic, fixes in self._problems.get(uri, ())
            if lines.start.line <= diagnostic.range.start.line <= lines.end.line
            for title, edit, is_likely in fixes
        ]

    def _open_uris(self) -> list[str]:
        return [document.uri for document in self.workspace.text_documents.values()]

    def _request(self, method: str, uri: str, position: types.Position | None = None) -> Request:
        sources = {each.uri: each.source for each in self.workspace.text_documents.values()}
        language = self.workspace.get_text_document(uri).language_id
        is_scenario = language == "duel" or uri.lower().endswith(".duel")
        return Request(method, uri, sources, is_scenario, position)

    async def _keep_checking(self) -> None:
        translations.adopt(self._editor.language)
        while True:
            if not self._edited and (self._changed.is_set() or not self._affected):
                await self._wait_for_work()
            self._changed.clear()
            uri = next(reversed(self._edited or self._affected), "")
            self._edited.pop(uri, None)
            self._affected.pop(uri, None)
            if uri in self._open_uris():
                await self._check(uri)

    async def _wait_for_work(self) -> None:
        """Until there is an edit, or until other changes have stopped coming."""
        with suppress(TimeoutError):
            while not self._edited:
                self._changed.clear()
                await asyncio.wait_for(self._changed.wait(), PAUSE if self._affected else None)

    async def _check(self, uri: str) -> None:
        """It gives way to any change, which has put this file back among those to check."""
        request, slices = self._request(CHECK, uri), count(1)
        problems: list[Problem] = []
        line = 1

        def note(progress: Progress) -> None:
            nonlocal line
            problems.extend(progress.problems)
            line = progress.next_line

        try:
            while await self._checker.ask(request, note):
                if self._changed.is_set():
                    return
                if next(slices) % SHOW_SO_FAR_EVERY == 0 and problems:
                    self._publish(request, problems)
                request = request._replace(method=GO_ON)
        except WorkerEnded:
            problems.insert(0, _given_up(line, self._editor.time_limit))
        self._publish(request, problems)

    def _publish(self, request: Request, problems: Iterable[Problem]) -> None:
        uri = request.uri
        document = self.workspace.get_text_document(uri)
        if uri not in self._open_uris() or document.source != request.sources[uri]:
            return
        # A fault in a background, or in a pack, is found once for each scenario.
        distinct = {
            (repr(each.diagnostic.range), each.diagnostic.message): each for each in problems
        }
        self._problems[uri] = shown = list(distinct.values())[:MOST_PROBLEMS]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(
                uri, [each.diagnostic for each in shown], document.version
            )
        )


def serve() -> int:
    """Serve over standard input and output, and give the exit status that the protocol asks for."""
    server = Server()
    _register(server)
    server.start_io(stdout=claim_standard_output())
    return 0 if server.was_shut_down else 1


def _register(server: Server) -> None:
    """pygls marks each handler with an attribute, so they are functions and not methods."""

    @server.feature(types.INITIALIZE)
    async def initialize(params: types.InitializeParams) -> None:
        await server.begin(params)

    @server.feature(types.SHUTDOWN)
    async def shutdown(_: None) -> None:
        await server.end()

    quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(lambda p: server.quick_fixes(p))
    server.feature(types.INITIALIZED)(lambda _: server.watch_files())
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda p: server.edited(p.text_document.uri))
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda p: server.edited(p.text_document.uri))
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda p: server.closed(p.text_document.uri))
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda _: server.recheck_all())
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda _: server.recheck_all())
    for method in QUESTIONS:
        _register_question(server, method)


def _register_question(server: Server, method: str) -> None:
    @server.feature(method, QUESTIONS[method])
    async def answer(params: Any) -> Any:
        return await server.answer(method, params)


def _editor(params: types.InitializeParams, server: Server) -> Editor:
    documents = params.capabilities.text_document
    formats = (documents and documents.hover and documents.hover.content_format) or ()
    options = params.initialization_options
    time_limit = options.get("timeLimit") if isinstance(options, dict) else None
    is_a_time = isinstance(time_limit, int | float) and 0 < time_limit <= 3600
    language = translations.current_choice()
    if params.locale and not language.is_asked_for:
        language = translations.by_locale({"LANG": params.locale})
    return Editor(
        server.workspace.position_encoding or types.PositionEncodingKind.Utf16,
        types.MarkupKind.Markdown in formats,
        Path(server.workspace.root_path or Path.cwd()),
        time_limit if time_limit and is_a_time else TIME_LIMIT,
        language,
    )


def _given_up(line: int, seconds: float) -> Problem:
    whole_line = types.Range(types.Position(max(line - 1, 0), 0), types.Position(max(line, 1), 0))
    message, severity = say("check-given-up", seconds=seconds), types.DiagnosticSeverity.Error
    return Problem(types.Diagnostic(whole_line, message, severity, "check-given-up", source=SOURCE))
