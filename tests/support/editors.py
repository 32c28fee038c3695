"""An editor: pygls's own client, talking to `duel-dsl lsp` over its standard input and output."""

import asyncio
import re
import sys
from textwrap import dedent

from lsprotocol import types
from pygls.lsp.client import LanguageClient

PATIENCE = 120
CURSOR = "‸"


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def lines_of(text):
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def offset(text, position):
    """Where in a text a position of the protocol lies."""
    lines = [*lines_of(text), ""]
    before = lines[position.line].encode("utf-16-le")[: 2 * position.character]
    return sum(map(len, lines[: position.line])) + len(before.decode("utf-16-le"))


def part(text, range):
    return text[offset(text, range.start) : offset(text, range.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset(text, edit.range.start)):
        start, end = offset(text, edit.range.start), offset(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


class _Client(LanguageClient):
    status = log = None

    async def server_exit(self, server):
        self.status = server.returncode


class Editor:
    def __init__(self, folder, *arguments, options=None, markdown=False, locale=None):
        self.folder = folder
        self.texts, self.published, self.watchers, self.log = {}, {}, [], bytearray()
        self._versions = {}
        self._loop = asyncio.new_event_loop()
        self.client = client = _Client("tests", "1")
        client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.update({params.uri: params})
        )
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(
            lambda params: self.watchers.extend(params.registrations)
        )
        client.feature(types.WINDOW_SHOW_MESSAGE)(
            lambda params: self.log.extend(params.message.encode())
        )
        formats = [types.MarkupKind.Markdown] if markdown else None
        capabilities = types.ClientCapabilities(
            types.WorkspaceClientCapabilities(
                did_change_watched_files=types.DidChangeWatchedFilesClientCapabilities(True)
            ),
            types.TextDocumentClientCapabilities(
                hover=types.HoverClientCapabilities(content_format=formats)
            ),
        )
        self._run(client.start_io, sys.executable, "-m", "duel_dsl", "lsp", *arguments, cwd=folder)
        self._logging = self._loop.create_task(self._keep_log())
        self._run(
            client.initialize_async,
            types.InitializeParams(
                capabilities,
                root_uri=folder.as_uri(),
                initialization_options=options or {"timeLimit": PATIENCE},
                locale=locale,
            ),
        )
        self._run(client.initialized, types.InitializedParams())

    def quit(self):
        """The server's exit status."""
        self._run(self.client.shutdown_async, None)
        self._run(self.client.exit, None)
        self._run(self.client.stop)
        self._loop.run_until_complete(self._logging)
        self._loop.close()
        return self.client.status

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, name, text):
        """Open a file with this text or change it to this, and give the position of any cursor."""
        before, cursor, after = text.partition(CURSOR)
        uri, self.texts[name] = self.uri(name), before + after
        version = self._versions[name] = self._versions.get(name, 0) + 1
        self.published.pop(uri, None)
        if version == 1:
            language = "duel" if "." not in name else name.rpartition(".")[2]
            item = types.TextDocumentItem(uri, language, version, before + after)
            self._run(self.client.text_document_did_open, types.DidOpenTextDocumentParams(item))
        else:
            change = types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version, uri),
                [types.TextDocumentContentChangeWholeDocument(before + after)],
            )
            self._run(self.client.text_document_did_change, change)
        *above, line = re.split(r"\r\n|\r|\n", before)
        return types.Position(len(above), units(line)) if cursor else None

    def close(self, name):
        del self.texts[name], self._versions[name]
        closing = types.DidCloseTextDocumentParams(self._document(name))
        self._run(self.client.text_document_did_close, closing)

    def changed_on_disk(self, name):
        event = types.FileEvent(self.uri(name), types.FileChangeType.Changed)
        changes = types.DidChangeWatchedFilesParams([event])
        self._run(self.client.workspace_did_change_watched_files, changes)

    def diagnostics(self, name, until=lambda found: True):
        """Those of the text as it now is, once they meet a condition."""

        async def arrival():
            while True:
                latest = self.published.get(self.uri(name))
                is_current = latest and latest.version == self._versions.get(name)
                if is_current and until(latest.diagnostics):
                    return list(latest.diagnostics)
                await asyncio.sleep(0.002)

        return self._run(arrival)

    def check(self, name, text):
        self.type(name, dedent(text).lstrip("\n"))
        return self.diagnostics(name)

    def marked(self, name):
        """The line, from 1, and the words that each diagnostic marks."""
        found = self.diagnostics(name)
        return [(each.range.start.line + 1, part(self.texts[name], each.range)) for each in found]

    def fixes(self, name, diagnostic):
        """The text as each quick fix would leave it."""
        context = types.CodeActionContext([diagnostic])
        asking = types.CodeActionParams(self._document(name), diagnostic.range, context)
        actions = self._run(self.client.text_document_code_action_async, asking)
        return [edited(self.texts[name], each.edit.changes[self.uri(name)]) for each in actions]

    def complete(self, name, text):
        asking = types.CompletionParams(*self._at(name, text))
        answer = self._run(self.client.text_document_completion_async, asking)
        return {item.label: item for item in answer.items} if answer else {}

    def hover(self, name, text):
        asking = types.HoverParams(*self._at(name, text))
        answer = self._run(self.client.text_document_hover_async, asking)
        return answer and answer.contents.value

    def definitions(self, name, text):
        asking = types.DefinitionParams(*self._at(name, text))
        return list(self._run(self.client.text_document_definition_async, asking) or ())

    def outline(self, name):
        asking = types.DocumentSymbolParams(self._document(name))
        return self._run(self.client.text_document_document_symbol_async, asking)

    def formatted(self, name):
        options = types.FormattingOptions(2, True)
        asking = types.DocumentFormattingParams(self._document(name), options)
        edits = self._run(self.client.text_document_formatting_async, asking)
        return edited(self.texts[name], edits or ())

    def _document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def _at(self, name, text):
        return self._document(name), self.type(name, dedent(text).lstrip("\n"))

    async def _keep_log(self):
        while chunk := await self.client._server.stderr.read(4096):
            self.log += chunk

    def _run(self, function, *arguments, **options):
        async def call():
            result = function(*arguments, **options)
            return result and await asyncio.wait_for(result, PATIENCE)

        return self._loop.run_until_complete(call())
