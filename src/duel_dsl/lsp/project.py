"""The user's files as the editor holds them, and what is remembered from one request to the next."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from duel_dsl import limits
from duel_dsl.config import load_config
from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import DuelError
from duel_dsl.files import UnreadableFile, as_if_saved, decode, read_bytes
from duel_dsl.lsp.exchange import Editor
from duel_dsl.lsp.glossary import Glossary
from duel_dsl.lsp.text import Text
from duel_dsl.lsp.verdicts import Verdicts
from duel_dsl.packs.listing import pack_holding
from duel_dsl.packs.lookup import PackName, files_of, is_yaml, nearest_rules
from duel_dsl.packs.tables.files import TABLE_ENDINGS
from duel_dsl.scenario.runner import Options, Runner
from duel_dsl.workspace import DEFAULT_PACK, Workspace

PACK_HEADER = re.compile(r"^format *: *[0-9]+\s*(#.*)?$", re.MULTILINE)
EXTENDS = re.compile(r"^extends *:([^#\n]*(?:\n *- [^#\n]*)*)", re.MULTILINE)


class Project:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.workspace = Workspace()
        self.verdicts = Verdicts()
        self._codec = PositionCodec(editor.encoding)
        self._sources: Mapping[str, str] = {}
        self._texts: dict[str, Text] = {}
        self._glossaries: dict[tuple[PackName, ...], Glossary] = {}

    @contextmanager
    def holding(self, sources: Mapping[str, str]) -> Iterator[None]:
        """Within the block, the open texts (by URI) stand for their files, and the rest are read anew."""
        self._sources, self._texts = sources, {}
        self.workspace.look_again()
        contents = {
            self._path_of(uri): source.encode(errors="replace") for uri, source in sources.items()
        }
        with as_if_saved(contents):
            yield

    def text(self, uri: str) -> Text:
        """A text that is open."""
        return Text(uri, self._path_of(uri), self._sources[uri], self._codec)

    def text_of(self, file: str) -> Text:
        """A file, open or not. One that cannot be read is empty."""
        if file not in self._texts:
            held = (text for text in map(self.text, self._sources) if text.is_file(file))
            self._texts[file] = next(held, None) or self._read(Path(file).absolute())
        return self._texts[file]

    def place(self, location: Location) -> types.Location:
        text = self.text_of(location.file)
        start = max(location.column - 1, 0)
        span = (start, len(text.line(location.line))) if start else None
        return types.Location(text.uri, text.range(location.line, span))

    def runner(self, text: Text) -> Runner:
        """It runs as `check` would from the file's folder. Raises DuelError for a bad configuration."""
        config = load_config(text.path.parent)
        extra_packs = self.workspace.pack_names(filter(None, config.rules), text.path.parent)
        options = Options(tuple(extra_packs), seeds=config.seeds, strict=config.strict)
        return Runner(self.workspace, options)

    def pack_of(self, text: Text) -> PackName | None:
        """The pack that a file belongs to. An editor also opens YAML that is none of ours."""
        path, root = text.path, nearest_rules(text.path.parent)
        if path.suffix.lower() in TABLE_ENDINGS:
            neighbours = (self.text_of(str(file)) for file in files_of(path.parent))
            owner = next((each for each in neighbours if path.name in each.source), None)
            return self.pack_of(owner) if owner and is_yaml(owner.path) else None
        is_among_packs = root is not None and path.resolve().is_relative_to(root)
        if is_yaml(path) and (is_among_packs or PACK_HEADER.search(text.source)):
            return PackName(str(pack_holding(path.resolve())), path.parent)
        return None

    def header_file(self, pack: Path) -> Path:
        files = files_of(pack)
        headed = (file for file in files if PACK_HEADER.search(self.text_of(str(file)).source))
        return next(headed, files[0])

    def glossary(self, packs: Sequence[PackName], folder: Path) -> Glossary:
        """Packs are often broken in mid-edit, and then go by their last good state, or the default."""
        default = (PackName(DEFAULT_PACK, folder),)
        if found := self._last_good(tuple(packs)) or self._last_good(default):
            return found
        raise DuelError(Diagnostic("rules-without-pack"))

    def glossary_of(self, text: Text) -> Glossary:
        """That of the pack which a file belongs to or, until it has once loaded, of those under it."""
        pack = self.pack_of(text)
        return (self._last_good((pack,)) if pack else None) or self.glossary_under(text)

    def glossary_under(self, text: Text) -> Glossary:
        """That of the packs which a file's pack extends. Its YAML need not be sound."""
        pack, folder = self.pack_of(text), text.path.parent
        header = self.text_of(str(self.header_file(Path(pack.name)))) if pack else text
        parents = EXTENDS.search(header.source)
        names = re.findall(r"[\w.][\w./-]*", parents[1]) if parents else []
        return self.glossary([PackName(name, folder) for name in names], folder)

    def _last_good(self, packs: tuple[PackName, ...]) -> Glossary | None:
        if not packs:
            return None
        with suppress(DuelError):
            rules, known = self.workspace.rules(packs), self._glossaries.get(packs)
            if known is None or known.rules is not rules:
                self._glossaries[packs] = Glossary(rules, self.workspace.layers(packs).root)
        return self._glossaries.get(packs)

    def _path_of(self, uri: str) -> Path:
        path = to_fs_path(uri) if uri.startswith("file:") else None
        return Path(path) if path else self.editor.folder / re.sub(r"[^\w.]", "-", uri)

    def _read(self, path: Path) -> Text:
        try:
            source = decode(read_bytes(path, limits.SCENARIO_FILE_SIZE))
        except UnreadableFile:
            source = ""
        return Text(path.as_uri(), path, source, self._codec)
