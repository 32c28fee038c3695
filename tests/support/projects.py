"""A project folder in which a test writes packs, as an author would."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from textwrap import dedent

import pytest

from duel_dsl.errors import PackError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.messages import render
from duel_dsl.packs.lookup import PackName
from duel_dsl.packs.tree import Node
from duel_dsl.workspace import Workspace

REPOSITORY = Path(__file__).resolve().parents[2]


@dataclass
class Project:
    folder: Path
    workspace: Workspace = field(default_factory=Workspace)
    """A new one after each write."""

    def write(self, path: str, content: str | bytes) -> Path:
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
        )
        self.workspace = Workspace()
        return file

    def pack(self, name: str, body: str = "", extends: str = "base") -> Path:
        """The header takes three lines, so the body starts on line 4."""
        header = f"format: 1\nname: {name}\nextends: [{extends}]\n"
        return self.write(f"rules/{name}.yaml", header + dedent(body).lstrip("\n"))

    def names(self, *names: str) -> list[PackName]:
        return [PackName(name, self.folder) for name in names]

    def load(self, *names: str) -> Ruleset:
        return self.workspace.rules(self.names(*names))

    def tree(self, *names: str) -> Node:
        return self.workspace.layers(self.names(*names)).root

    def at(self, path: str, *names: str) -> object:
        """The layered value at a dotted path."""
        node = self.tree(*names).at(path.split("."))
        return node and node.plain()

    def faults(self, *names: str) -> list[str]:
        """Each as `file:line: message`, with this folder's own path left out."""
        with pytest.raises(PackError) as caught:
            self.load(*names)
        return [
            f"{fault.location}: {render(fault)}".replace(f"{self.folder}/", "")
            for fault in caught.value.diagnostics
        ]


@pytest.fixture
def project_with_warm_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Project:
    """It shares the cache of the whole run, so the shipped packs are compiled only once."""
    folder = tmp_path.resolve() / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Project(folder)


@pytest.fixture
def project(
    project_with_warm_cache: Project, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> Project:
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return project_with_warm_cache
