"""How scenarios are to be run: the command line, over `[tool.duel-dsl]`, over the defaults."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import DuelError
from duel_dsl.files import UnreadableFile, decode, expanded, read_bytes
from duel_dsl.late_imports import parse_toml

FORMATS = ("text", "json", "github")
TABLE = re.compile(
    r"""^\s*\[\s*tool\s*\.\s*["']?duel[-_]dsl|^\s*(tool\.)?["']?duel-dsl["']?\s*(\.|=\s*\{)""",
    re.MULTILINE,
)
"""Tells a file that is meant for this program, so that a slip in any other is no concern of ours."""

KEYS: dict[str, type] = {
    "paths": list,
    "rules": list,
    "tag": str,
    "seeds": int,
    "jobs": int,
    "fail-fast": bool,
    "strict": bool,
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
    list: Message("toml-list"),
    str: Message("toml-text"),
    int: Message("toml-whole-number"),
    float: Message("toml-number"),
    bool: Message("toml-boolean"),
}
REPORTS = ("html", "junit", "lcov")
INPUT_ENDINGS = (".duel", ".yaml", ".yml", ".toml")
WITHOUT_COVERAGE = {"cover": (), "fail_under": None, "lcov": ""}


class Config(NamedTuple):
    """Each field is the option of `check` that has its name."""

    paths: Sequence[str] = ("scenarios",)
    rules: Sequence[str] = ()
    keyword: str = ""
    tag: str = ""
    shard: str = "1/1"
    seeds: int = 1
    jobs: int = 1
    fail_fast: bool = False
    strict: bool = False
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

    def shard_numbers(self) -> tuple[int, int]:
        """Which part of the scenarios to run, from 1, and how many parts there are."""
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", self.shard)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise DuelError(Diagnostic("bad-shard", shard=self.shard))
        return int(match[1]), int(match[2])


def load_config(folder: Path | None = None, /, **options: Any) -> Config:
    """The configuration in a folder, by default this one. An option that is left out is None."""
    stated = {name: value for name, value in options.items() if value not in (None, [])}
    configured = _nearest_table(folder or Path.cwd())
    if "quiet" in stated or "verbose" in stated:
        configured |= {"quiet": False, "verbose": False}
    if stated.get("coverage") is False:
        configured |= WITHOUT_COVERAGE
    config = Config(**(configured | stated))
    _check_values(config)
    _check_reports(config)
    return config._replace(paths=expanded(config.paths))


def check_percentage(fail_under: float | None) -> None:
    if fail_under is not None and not 0 <= fail_under <= 100:
        raise DuelError(Diagnostic("bad-percentage", percent=fail_under))


def _check_values(config: Config) -> None:
    config.shard_numbers()
    if config.format not in FORMATS:
        raise DuelError(Diagnostic("bad-format", formats=FORMATS, format=config.format))
    if config.seeds < 1:
        raise DuelError(Diagnostic("too-few-seeds"))
    if config.jobs < 0:
        raise DuelError(Diagnostic("negative-jobs"))
    limits.JOBS.check(config.jobs, Message("count-jobs", count=config.jobs))
    check_percentage(config.fail_under)
    if config.quiet and config.verbose:
        raise DuelError(Diagnostic("quiet-and-verbose"))


def _check_reports(config: Config) -> None:
    writers: dict[str, str] = {}
    for report in REPORTS:
        option, file = f"--{report}", getattr(config, report)
        if file.lower().endswith(INPUT_ENDINGS):
            raise DuelError(Diagnostic("report-over-input", option=option, file=file))
        if file and file != os.devnull:
            first = writers.setdefault(os.path.realpath(file), option)
            if first != option:
                raise DuelError(Diagnostic("reports-collide", options=(first, option), file=file))


def _nearest_table(folder: Path) -> dict[str, Any]:
    """The table of the nearest pyproject.toml that has one."""
    for above in (folder, *folder.parents):
        file = above / "pyproject.toml"
        if os.path.isfile(file) and (table := _table_in(file)) is not None:  # noqa: PTH113
            return {key.replace("-", "_"): _value(key, value, file) for key, value in table.items()}
    return {}


def _table_in(file: Path) -> dict[str, Any] | None:
    try:
        text = decode(read_bytes(file, limits.PACK_FILE_SIZE))
        if not TABLE.search(text):
            return None
        tools = parse_toml(text).get("tool", {})
    except UnreadableFile as error:
        raise _error_in(file, error.diagnostic) from None
    except (ValueError, RecursionError) as error:
        raise _error_in(file, Diagnostic("bad-toml", reason=str(error))) from None
    if not isinstance(tools, dict) or "duel_dsl" in tools:
        raise _error_in(file, Diagnostic("misnamed-config-table"))
    table = tools.get("duel-dsl")
    if table is not None and not isinstance(table, dict):
        raise _error_in(file, Diagnostic("misnamed-config-table"))
    return table


def _value(key: str, value: Any, file: Path) -> Any:
    if key not in KEYS:
        advice = Message("config-keys", keys=list(KEYS))
        fault = Diagnostic("unknown-config-key", key=key)
        raise _error_in(file, fault.suggesting(key, KEYS, otherwise=advice))
    wanted = KEYS[key]
    if wanted is list and isinstance(value, str):
        value = [value]
    elif wanted is float and type(value) is int:
        # By way of text, a number that is too large becomes infinite instead of raising.
        value = float(str(value))
    texts = value if isinstance(value, list) else [str(value)]
    if type(value) is not wanted or not all(isinstance(text, str) for text in texts):
        raise _error_in(file, Diagnostic("bad-config-type", key=key, wanted=TYPE_NAMES[wanted]))
    if "\0" in "".join(texts):
        raise _error_in(file, Diagnostic("null-in-config", key=key))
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
    return str(folder / value) if key in REPORTS and value else value


def _error_in(file: Path, fault: Diagnostic) -> DuelError:
    return DuelError(Diagnostic("bad-config", file=Location(str(file)), fault=fault))
