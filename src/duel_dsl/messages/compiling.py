"""Turns a translator's .po file into something that gettext can look messages up in."""

from __future__ import annotations

from gettext import GNUTranslations
from io import BytesIO

import polib


def compiled(source: bytes) -> bytes:
    """The .mo form. It leaves out entries that are empty or fuzzy, so those stay in English."""
    return polib.pofile(source.decode()).to_binary()


def loaded(content: bytes) -> GNUTranslations:
    return GNUTranslations(BytesIO(content))
