"""Fuzz the loader or the grammar of expressions with atheris. Not part of CI.

    pip install atheris
    python fuzz/packs.py reader -max_total_time=300
    python fuzz/packs.py loader -max_total_time=300
    python fuzz/packs.py expressions -max_total_time=300

Further arguments go to libFuzzer. A finding is saved as `crash-…`.
Make it an `@example` in tests/packs/test_any_input.py.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY / "tests"))

with atheris.instrument_imports(include=["duel_dsl"]):
    from support.any_pack import PLACES_FOR_EXPRESSIONS, base_tree, try_expression, try_pack


def expression(data: bytes) -> None:
    """The first byte picks the place in the base game, and the rest is the expression."""
    if data:
        try_expression(
            data[1:].decode(errors="ignore"),
            PLACES_FOR_EXPRESSIONS[data[0] % len(PLACES_FOR_EXPRESSIONS)],
        )


def reader(data: bytes) -> None:
    """With nothing to extend, no base game is loaded, and many more inputs are tried in a second."""
    try_pack(data.replace(b"extends:", b"description:"))


def pack_seeds() -> list[bytes]:
    return [
        path.read_bytes()
        for folder in ("rules/house", "tests/fixtures")
        for path in (REPOSITORY / folder).rglob("*.yaml")
    ]


def expression_seeds() -> list[bytes]:
    texts = (base_tree().at(place.split(".")).value for place in PLACES_FOR_EXPRESSIONS)
    return [bytes([index]) + text.encode() for index, text in enumerate(texts)]


def dictionary() -> str:
    """The words that the vocabulary quotes, and the ids of the base game."""
    quoted = (REPOSITORY / "docs/vocabulary.md").read_text("utf-8").split("`")[1::2]
    ids = [
        id for name, section in base_tree().value.items() if name != "cards" for id in section.value
    ]
    return "\n".join(
        json.dumps(word) for word in sorted({*quoted, *ids}) if word.isascii() and "\n" not in word
    )


def main() -> None:
    target = {"reader": reader, "loader": try_pack, "expressions": expression}[sys.argv[1]]
    seeds = expression_seeds if target is expression else pack_seeds
    scratch = Path(tempfile.mkdtemp(prefix="duel-fuzz-"))
    (scratch / "words").write_text(dictionary())
    (scratch / "corpus").mkdir()
    for number, seed in enumerate(seeds()):
        (scratch / "corpus" / str(number)).write_bytes(seed)
    options = [
        f"-dict={scratch / 'words'}",
        "-timeout=30",
        "-len_control=0",
        *sys.argv[2:],
        str(scratch / "corpus"),
    ]
    atheris.Setup([sys.argv[0], *options], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
