"""duel-dsl init"""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from duel_dsl.errors import DuelError
from duel_dsl.workspace import Workspace

STARTER = Path(__file__).with_name("starter")
TEMPLATES = {
    "rules/house/my-rule.yaml": "my-rule.yaml",
    "scenarios/my-rule.duel": "my-rule.duel",
    ".github/workflows/rules.yml": "workflow.yml",
}
SCHEMA = "pack.schema.json"
# Only plain characters, since it goes into a workflow; and no password or token, since that gets committed.
REMOTE_GIT_URL = re.compile(
    r"(?P<scheme>https|ssh)://(?P<user>[^/]*@)?(?P<place>[\w.:-]+/[\w.~/%+-]+)", re.ASCII
)


def init(
    folder: Annotated[
        Path, typer.Argument(help="Where to start the project.", show_default="here")
    ] = Path(),
) -> None:
    """Start a project with a house rule, a scenario for it and a CI workflow. Nothing is overwritten."""
    from duel_dsl.text import listed, printable

    if taken := [path for path in (*TEMPLATES, SCHEMA) if os.path.lexists(folder / path)]:
        raise DuelError(
            f"Nothing was written, because this folder already has {listed(taken, 'and')}."
        )
    for parent in (parent for path in TEMPLATES for parent in (folder / path).parents):
        if os.path.lexists(parent) and not parent.is_dir():
            raise DuelError(f"The project cannot be written, because {parent} is not a folder.")
    for path, content in _contents().items():
        _create(folder / path, content)
        typer.echo(f"Wrote {printable(str(folder / path))}")
    typer.echo(f"Now run `duel-dsl check`{'' if folder == Path() else ' in that folder'}.")


def _contents() -> dict[str, str]:
    from duel_dsl.packs.lookup import shipped
    from duel_dsl.packs.schema.editor import editor_schema

    source = install_source(_direct_url())
    texts = {path: (STARTER / name).read_text(encoding="utf-8") for path, name in TEMPLATES.items()}
    filled = {path: text.replace("INSTALLED_FROM", source) for path, text in texts.items()}
    return filled | {SCHEMA: editor_schema(Workspace().rules_within_reach(shipped("rules")))}


def _create(path: Path, content: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(content)
    except OSError as error:
        raise DuelError(f"{path} cannot be written: {error.strerror}.") from None


def _direct_url() -> str:
    from importlib.metadata import distributions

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
