"""Ids for chapters and scenarios, which stay the same whatever is done to the others."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import shown_path

LONGEST_SLUG = 80
DIGEST_LENGTH = 6


def chapter_id(file: str) -> str:
    """It keeps its suffix, so that it is never the id of one of the page's own parts."""
    parts = [_slug(part) for part in shown_path(file).removesuffix(".duel").split("/")]
    return "/".join(filter(None, parts)) + ".duel"


def scenario_id(outcome: Outcome) -> str:
    """Its file and its title, with its row of the examples if it has one."""
    names = [outcome.title, *([outcome.row.text] if outcome.row else [])]
    return "/".join([chapter_id(outcome.file), *(_slug(name) or "-" for name in names)])


def content_digest(outcome: Outcome) -> str:
    """What tells a scenario from another of the same id. No line number is part of it."""
    steps = outcome.case.steps if outcome.case else ()
    givens = [step for layer in outcome.case.givens for step, _ in layer] if outcome.case else []
    texts = [
        shown_path(outcome.file),
        outcome.name,
        *(step.whole_text for step in (*givens, *steps)),
    ]
    return sha256(ascii(texts).encode()).hexdigest()[:DIGEST_LENGTH]


def told_apart(ids: Sequence[tuple[str, str]]) -> list[str]:
    """Given ids with their digests, those that are shared get the digest, and twins a number too."""
    uses, twins, unique = Counter(id for id, _ in ids), Counter[tuple[str, str]](), []
    for id, digest in ids:
        twins[id, digest] += 1
        number = f"-{twins[id, digest]}" if twins[id, digest] > 1 else ""
        unique.append(id if uses[id] == 1 else f"{id}~{digest}{number}")
    return unique


def _slug(text: str) -> str:
    bare = "".join(
        char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char)
    )
    return "-".join(re.findall(r"[^\W_]+", bare.casefold()))[:LONGEST_SLUG].rstrip("-")
