"""Recognises the commonest command lines without Typer, which takes longer to load than a small file takes to run."""

from __future__ import annotations

from typing import Any

FLAGS = {"-q": "quiet", "--quiet": "quiet", "-v": "verbose", "--verbose": "verbose"}
VALUED = {"--format": "format", "--jobs": "jobs", "-j": "jobs"}


def plain_check(arguments: list[str]) -> dict[str, Any] | None:
    """What `check` was asked, if these few options say it all. Anything else, mistakes included, is left to Typer."""
    if arguments[:1] != ["check"]:
        return None
    asked: dict[str, Any] = {}
    paths = []
    words = iter(arguments[1:])
    for word in words:
        if word in FLAGS:
            asked[FLAGS[word]] = True
        elif word in VALUED:
            asked[VALUED[word]] = value = next(words, "")
            if not (value.isascii() and value.isalnum()):
                return None
        elif word.startswith("-"):
            return None
        else:
            paths.append(word)
    if "jobs" in asked:
        if not asked["jobs"].isdigit() or len(asked["jobs"]) > 3:
            return None
        asked["jobs"] = int(asked["jobs"])
    return asked | {"paths": paths or None}
