"""What `check` is asked to do: the command line, over `[tool.duel-dsl]` of pyproject.toml, over the defaults."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from duel_dsl import limits
from duel_dsl.errors import DuelError, did_you_mean
from duel_dsl.files import UnreadableFile, decode, read_bytes

FORMATS = ("text", "json", "github")
TABLE = re.compile(
    r"""^\s*\[\s*tool\s*\.\s*["']?duel[-_]dsl|^\s*(tool\.)?["']?duel-dsl["']?\s*(\.|=\s*\{)""",
    re.MULTILINE,
)


class Request(NamedTuple):
    paths: Sequence[str] = ("scenarios",)
    rules: Sequence[str] = ()
    keyword: str = ""
    tag: str = ""
    shard: str = "1/1"
    seeds: int = 1
    jobs: int = 1
    fail_fast: bool = False
    watch: bool = False
    format: str = "text"
    junit: str = ""
    html: str = ""
    quiet: bool = False
    verbose: bool = False
    coverage: bool = False
    cover: Sequence[str] = ()
    fail_under: float | None = None
    lcov: str = ""

    @property
    def wants_coverage(self) -> bool:
        return bool(self.coverage or self.cover or self.lcov) or self.fail_under is not None


CONFIGURABLE: dict[str, type] = {
    "paths": list,
    "rules": list,
    "tag": str,
    "seeds": int,
    "jobs": int,
    "fail-fast": bool,
    "format": str,
    "junit": str,
    "html": str,
    "quiet": bool,
    "verbose": bool,
    "coverage": bool,
    "cover": list,
    "fail-under": float,
    "lcov": str,
}
TYPE_NAMES = {
    list: 'a list such as ["a", "b"]',
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}
WITHOUT_COVERAGE = {"cover": (), "fail_under": None, "lcov": ""}


def request_for(asked: Mapping[str, Any]) -> Request:
    """`asked` has None for whatever the command line leaves out."""
    stated = {name: value for name, value in asked.items() if value is not None}
    configured = _configured(Path.cwd())
    if "quiet" in stated or "verbose" in stated:
        configured |= {"quiet": False, "verbose": False}
    if stated.get("coverage") is False:
        configured |= WITHOUT_COVERAGE
    request = Request(**(configured | stated))
    _check(request)
    return request


def shard_of(request: Request) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", request.shard)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise DuelError(
            f"--shard takes K/N, with K from 1 to N, as in 2/3, and not '{request.shard}'."
        )
    return int(match[1]), int(match[2])


def check_percentage(fail_under: float | None) -> None:
    if fail_under is not None and not 0 <= fail_under <= 100:
        raise DuelError(f"--fail-under takes a percentage from 0 to 100, and not {fail_under:g}.")


def _check(request: Request) -> None:
    shard_of(request)
    if request.format not in FORMATS:
        raise DuelError(f"The format is one of {', '.join(FORMATS)}, and not '{request.format}'.")
    if request.seeds < 1 or request.jobs < 0:
        raise DuelError(
            "There must be at least 1 seed."
            if request.seeds < 1
            else "The jobs cannot be negative."
        )
    limits.JOBS.check(request.jobs, f"{request.jobs} jobs")
    check_percentage(request.fail_under)
    if request.quiet and request.verbose:
        raise DuelError("Choose one of quiet and verbose.")
    _check_reports(request)


def _check_reports(request: Request) -> None:
    writers: dict[str, str] = {}
    for option, file in (
        ("--html", request.html),
        ("--junit", request.junit),
        ("--lcov", request.lcov),
    ):
        if file.lower().endswith((".duel", ".yaml", ".yml", ".toml")):
            raise DuelError(
                f"{option} needs the name of the report to write, and would overwrite '{file}'."
            )
        if file and (first := writers.setdefault(os.path.realpath(file), option)) != option:
            raise DuelError(
                f"{first} and {option} would both write '{file}'. Give each a file of its own."
            )


def _configured(folder: Path) -> dict[str, Any]:
    """The table of the nearest pyproject.toml that has one."""
    for above in (folder, *folder.parents):
        file = above / "pyproject.toml"
        text = _text_of(file) if os.path.isfile(file) else ""  # noqa: PTH113
        if TABLE.search(text) and (table := _table(text, file)) is not None:
            return {key.replace("-", "_"): _value(key, value, file) for key, value in table.items()}
    return {}


def _text_of(file: Path) -> str:
    try:
        return decode(read_bytes(file, limits.PACK_FILE_SIZE))
    except UnreadableFile as error:
        raise DuelError(f"{file}: {error}") from None


def _table(text: str, file: Path) -> dict[str, Any] | None:
    import tomllib

    try:
        tools = tomllib.loads(text).get("tool", {})
    except (ValueError, RecursionError) as error:
        raise DuelError(f"{file} is not valid TOML: {error}") from None
    if (
        not isinstance(tools, dict)
        or "duel_dsl" in tools
        or not isinstance(tools.get("duel-dsl", {}), dict)
    ):
        raise DuelError(f"{file}: the settings go in a table called [tool.duel-dsl].")
    return tools.get("duel-dsl")


def _value(key: str, value: Any, file: Path) -> Any:
    if key not in CONFIGURABLE:
        advice = did_you_mean(key, CONFIGURABLE) or f" It takes {', '.join(CONFIGURABLE)}."
        raise DuelError(f"{file}: [tool.duel-dsl] has no setting '{key}'.{advice}")
    wanted = CONFIGURABLE[key]
    value = [value] if wanted is list and isinstance(value, str) else value
    value = float(str(value)) if wanted is float and type(value) is int else value
    if type(value) is not wanted or (
        isinstance(value, list) and not all(isinstance(item, str) for item in value)
    ):
        raise DuelError(f"{file}: '{key}' of [tool.duel-dsl] must be {TYPE_NAMES[wanted]}.")
    if "\0" in "".join(value if isinstance(value, list | str) else ""):
        raise DuelError(f"{file}: '{key}' of [tool.duel-dsl] holds a null character.")
    return _from_folder(key, value, file.parent)


def _from_folder(key: str, value: Any, folder: Path) -> Any:
    """Paths in the table start from its own folder."""
    if key == "paths":
        return [str(folder / path) for path in value]
    if key in ("rules", "cover"):
        return [
            str(folder / name) if name.lower().endswith((".yaml", ".yml")) else name
            for name in value
        ]
    return str(folder / value) if key in ("junit", "html", "lcov") and value else value
