"""Styles and scripts, ready to stand inside a page. The report and the table both use these."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from markupsafe import Markup

SUFFIXES = {"styles": "css", "scripts": "js"}


def joined(package: str, folder: str, names: Iterable[str]) -> Markup:
    """The text of some files in a package's `styles` or `scripts`, one after the other."""
    # importlib.resources would take longer to load than these take to read.
    home = Path(import_module(package).__path__[0], folder)
    paths = (home / f"{name}.{SUFFIXES[folder]}" for name in names)
    return Markup("".join(path.read_text(encoding="utf-8") for path in paths))


def digest(text: str) -> str:
    """The name by which a Content-Security-Policy allows this style or script, and no other."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
