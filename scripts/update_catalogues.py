"""Brings each gettext catalogue up to date with the English messages, and lists what needs work.

    python scripts/update_catalogues.py [NEW_LANGUAGE]

Entries are sorted by code and never wrapped, so two changes to a catalogue seldom conflict.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import polib

from duel_dsl.messages.english import CATALOGUE
from duel_dsl.translations import CATALOGUES

FILTERS = {"quote", "and", "or", ";", "capital"}
"""Those that a translator may add or drop. Any other says what the value is, and must stay."""


def read(path: Path) -> polib.POFile:
    return polib.pofile(path.read_text("utf-8"), wrapwidth=0)


def blank(language: str) -> polib.POFile:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Project-Id-Version": "duel-dsl",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    return catalogue


def updated(old: polib.POFile) -> polib.POFile:
    """One entry for each English message. A translation whose English has changed is fuzzy."""
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    forms = int(old.metadata["Plural-Forms"].split(";")[0].removeprefix("nplurals="))
    by_code = {entry.msgctxt: entry for entry in old}
    for code, english in sorted(CATALOGUE.items()):
        entry = by_code.get(code) or polib.POEntry(msgctxt=code)
        ids = (english, "") if isinstance(english, str) else english
        if (entry.msgid, entry.msgid_plural) != ids:
            _reword(entry, ids, forms)
        entry.obsolete = False
        new.append(entry)
    return new


def _reword(entry: polib.POEntry, ids: tuple[str, str], forms: int) -> None:
    texts = texts_of(entry)
    if any(texts) and not entry.fuzzy:
        entry.flags.append("fuzzy")
    entry.msgid, entry.msgid_plural = ids
    if entry.msgid_plural:
        entry.msgstr, entry.msgstr_plural = "", dict(enumerate((texts * forms)[:forms]))
    else:
        entry.msgstr, entry.msgstr_plural = texts[-1], {}


def texts_of(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def faults(catalogue: polib.POFile) -> Iterator[str]:
    """What a translator still has to do in a catalogue that is up to date."""
    for entry in catalogue:
        if not all(texts_of(entry)):
            yield f"{entry.msgctxt}: fill in its msgstr"
        elif entry.fuzzy:
            yield f"{entry.msgctxt}: its English has changed; mend it, and delete '#, fuzzy'"
        elif not _has_right_placeholders(entry):
            yield f"{entry.msgctxt}: its placeholders must be those of the English"


def _has_right_placeholders(entry: polib.POEntry) -> bool:
    def needed(text: str) -> set[tuple[str, ...]]:
        fields = [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]
        # The form of a plural may say its count without the number.
        return {
            (name, *(word for word in spec.split() if word not in FILTERS))
            for name, spec in fields
            if not (entry.msgid_plural and name == "count")
        }

    english = [needed(text) for text in filter(None, (entry.msgid, entry.msgid_plural))]
    try:
        return all(needed(text) in english for text in texts_of(entry))
    except ValueError:
        return False


def main(new_languages: list[str]) -> int:
    paths = {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code}.po" for code in new_languages)}
    to_do = []
    for path in sorted(paths):
        catalogue = updated(read(path) if path.exists() else blank(path.stem))
        path.write_text(str(catalogue), "utf-8", newline="\n")
        to_do += [f"{path}: {fault}" for fault in faults(catalogue)]
    print("\n".join(to_do) or "Every catalogue is complete.")
    return bool(to_do)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
