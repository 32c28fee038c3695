"""duel-dsl init"""

from __future__ import annotations

import json
import os
import re
from contextlib import ExitStack, suppress
from importlib.metadata import distributions
from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, reason_of
from duel_dsl.messages import current_language, say
from duel_dsl.packs.schema.editor import editor_schema
from duel_dsl.packs.shipped import shipped
from duel_dsl.workspace import Workspace

STARTER = Path(__file__).with_name("starter")
TEMPLATES = {
    "rules/house/my-rule.yaml": "my-rule.yaml",
    "scenarios/my-rule.duel": "my-rule.duel",
    ".github/workflows/rules.yml": "workflow.yml",
}
CONFIG = "pyproject.toml"
SCHEMA = "pack.schema.json"
# Only plain characters, since it goes into a workflow; and no password or token, since that gets committed.
REMOTE_GIT_URL = re.compile(
    r"(?P<scheme>https|ssh)://(?P<user>[^/]*@)?(?P<place>[\w.:-]+/[\w.~/%+-]+)", re.ASCII
)


def init(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="[FOLDER]",
            help="Where to start the project. With none, here.",
            show_default=False,
        ),
    ] = Path(),
) -> None:
    """Start a project with a house rule, a scenario for it and a CI workflow. Nothing is overwritten."""
    if taken := [path for path in (*TEMPLATES, SCHEMA) if os.path.lexists(folder / path)]:
        raise DuelError(Diagnostic("project-exists", files=taken))
    for parent in (parent for path in TEMPLATES for parent in (folder / path).parents):
        if os.path.lexists(parent) and not parent.is_dir():
            raise DuelError(Diagnostic("project-blocked", path=str(parent)))
    contents = _contents()
    if has_config := os.path.lexists(folder / CONFIG):
        del contents[CONFIG]
    # All or nothing, since a project that is half written would stop the next try.
    with ExitStack() as undo:
        for path, content in contents.items():
            _create(folder / path, content, undo)
        undo.pop_all()
    for path in contents:
        typer.echo(say("wrote-file", file=str(folder / path)))
    if has_config:
        typer.echo(say("turn-strict-on", file=str(folder / CONFIG)))
    typer.echo(say("now-run-check" if folder == Path() else "now-run-check-there"))


def _contents() -> dict[str, str]:
    source = install_source(_direct_url())
    texts = {path: _starter(name) for path, name in TEMPLATES.items()}
    filled = {path: text.replace("INSTALLED_FROM", source) for path, text in texts.items()}
    return filled | {
        CONFIG: _starter("config.toml"),
        SCHEMA: editor_schema(Workspace().rules_within_reach(shipped("rules"))),
    }


def _starter(name: str) -> str:
    """A file of the new project, in the current language if it has been translated."""
    translated = STARTER / current_language() / name
    return (translated if translated.exists() else STARTER / name).read_text(encoding="utf-8")


def _create(path: Path, content: str, undo: ExitStack) -> None:
    """Write a new file, and note in `undo` how to take away all that this made."""
    try:
        for parent in reversed(path.parents):
            if not parent.exists():
                parent.mkdir()
                undo.callback(_remove, parent)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            undo.callback(_remove, path)
            file.write(content)
    except OSError as error:
        fault = Diagnostic("project-not-written", file=str(path), reason=reason_of(error))
        raise DuelError(fault) from None


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()


def _direct_url() -> str:
    return next(
        (found.read_text("direct_url.json") or "" for found in distributions(name="duel-dsl")), ""
    )


def install_source(direct_url: str) -> str:
    """What pip would need to install this very commit on another machine, or nothing if that is not known."""
    try:
        record = json.loads(direct_url)
        url, vcs, commit = record["url"], record["vcs_info"]["vcs"], record["vcs_info"]["commit_id"]
    except (ValueError, KeyError, TypeError):
        return ""
    remote = REMOTE_GIT_URL.fullmatch(url)
    if vcs != "git" or not remote or not re.fullmatch("[0-9a-f]+", commit):
        return ""
    return f"git+{remote['scheme']}://{'git@' if remote['user'] == 'git@' else ''}{remote['place']}@{commit}"
