"""Fuzz packs with atheris, from the shipped ones. Not part of CI.

    pip install atheris
    python fuzz/packs.py FOLDER -max_total_time=3600

Each input is a pack on top of the base game. If it loads, it is played in both builds.
A share of the inputs also goes through the commands `validate`, `simulate --verify` and `mutate`.

FOLDER keeps the corpus, so a later run goes on from there. A traceback or a hang does not end the
run: the shortest input for each is kept in FOLDER/findings. Once it is mended, make it an
`@example` in tests/packs/test_any_input.py. Further arguments go to libFuzzer.
"""

import gc
import json
import os
import signal
import sys
import time
import traceback
import zlib
from collections import Counter, deque
from contextlib import suppress
from pathlib import Path
from types import FunctionType

import atheris
import yaml

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY / "tests"))

from pack_mutator import PackMutator  # noqa: E402
from support.any_pack import base_tree, try_commands, try_pack  # noqa: E402

from duel_dsl.packs.schema import validation  # noqa: E402

GUIDING = ("packs/yaml/", "packs/schema/validation", "packs/layers/merge", "lowering/", "compiler/")
"""The code whose coverage guides the search. Instrumenting the rest would only slow it down."""
ONE_IN_LOADED = 25
ONE_IN_REFUSED = 200
"""How rarely an input goes through the commands, which read the base game afresh."""
HANG_SECONDS = 60
LONGEST_PACK = 6_000


class Hang(BaseException):
    """It is no `Exception`, so that nothing on the way up can swallow it."""


class ChangesValidator:
    """Checks only the entries that differ from the base game's, which spares most of the time."""

    def __init__(self) -> None:
        self.whole, self.base = validation._validator(), base_tree().plain()

    def iter_errors(self, tree: dict) -> object:
        changes = dict(tree)
        for name, known in self.base.items():
            if isinstance(entries := tree.get(name), dict):
                changes[name] = {
                    id: entry
                    for id, entry in entries.items()
                    if id not in known or repr(entry) != repr(known[id])
                }
        return self.whole.iter_errors(changes)


class Fuzzer:
    def __init__(self, folder: Path) -> None:
        self.folder, self.counts = folder, Counter()
        self.started = time.time()
        for name in ("corpus", "findings", "project"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        seeds = [
            text
            for root in ("rules", "tests")
            for path in sorted((REPOSITORY / root).rglob("*.yaml"))
            if b"extends: [base]" in (text := path.read_bytes()) and len(text) < LONGEST_PACK
        ]
        for seed in seeds:
            (folder / "corpus" / f"seed-{zlib.crc32(seed)}").write_bytes(seed)
        self.loading = deque(seeds, maxlen=2_000)
        self.mutator = PackMutator([pack for seed in seeds if (pack := parsed(seed))])

    def mutate(self, data: bytes, longest: int, seed: int) -> bytes:
        """One input in five is changed byte by byte, for the reader of YAML and of expressions."""
        # Most of the corpus is refused, and would stay so. The deeper code needs packs that load.
        if seed % 3:
            data = self.loading[seed % len(self.loading)]
        if seed % 5 and (pack := parsed(data)):
            # A pack of any shape can reach the mutator, which expects those of the schema.
            with suppress(AttributeError, IndexError, TypeError):
                if len(changed := self.mutator.mutate(pack, seed)) <= longest:
                    return changed
        return atheris.Mutate(data, longest)

    def run(self, data: bytes) -> None:
        self.counts["inputs"] += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            loads = try_pack(data)
            self.counts["loaded"] += loads
            if loads and b"extends" in data:
                self.loading.append(data)
            if zlib.crc32(data) % (ONE_IN_LOADED if loads else ONE_IN_REFUSED) == 0:
                self.counts["through the commands"] += 1
                try_commands(data, self.folder / "project")
        except (Exception, Hang) as error:
            self.keep(data, error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        # libFuzzer ends the process without running anything of Python's.
        if self.counts["inputs"] % 20 == 0:
            spent = {"wall": time.time() - self.started, "cpu": time.process_time()}
            (self.folder / f"run-{self.started:.0f}.json").write_text(
                json.dumps(self.counts | spent)
            )

    def keep(self, data: bytes, error: BaseException) -> None:
        last = traceback.extract_tb(error.__traceback__)[-1]
        name = f"{type(error).__name__}-{Path(last.filename).stem.strip('<>')}-{last.name}"
        file = self.folder / "findings" / f"{name.rstrip('0123456789')}.yaml"
        if not file.exists() or len(data) < file.stat().st_size:
            file.write_bytes(data)
            file.with_suffix(".txt").write_text("".join(traceback.format_exception(error)))


def parsed(data: bytes) -> dict | None:
    with suppress(yaml.YAMLError, ValueError):
        pack = yaml.load(data, yaml.CSafeLoader)
        return pack if isinstance(pack, dict) else None
    return None


def dictionary() -> str:
    """The words that the vocabulary quotes."""
    quoted = set((REPOSITORY / "docs/vocabulary.md").read_text("utf-8").split("`")[1::2])
    return "\n".join(
        json.dumps(word)
        for word in sorted(quoted)
        if word and word.isascii() and word.isprintable()
    )


def instrument() -> None:
    try_pack(b"format: 1\nextends: [base]")  # This loads whatever is imported late.
    for function in gc.get_objects():
        file = Path(function.__code__.co_filename) if type(function) is FunctionType else Path()
        if "duel_dsl" in file.parts and any(part in file.as_posix() for part in GUIDING):
            atheris.instrument_func(function)


def raise_hang(*_: object) -> None:
    raise Hang


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    validator = ChangesValidator()
    validation._validator = lambda: validator
    instrument()
    fuzzer = Fuzzer(folder)
    (folder / "words").write_text(dictionary())
    signal.signal(signal.SIGVTALRM, raise_hang)
    options = [
        f"-dict={folder / 'words'}",
        f"-max_len={LONGEST_PACK}",
        "-len_control=0",
        "-report_slow_units=600",
    ]
    options += [f"-artifact_prefix={folder / 'findings'}/", *sys.argv[2:], str(folder / "corpus")]
    # All that is loaded by now lives to the end, and need not be looked over again.
    gc.freeze()
    gc.set_threshold(50_000)
    atheris.Setup([sys.argv[0], *options], fuzzer.run, custom_mutator=fuzzer.mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
