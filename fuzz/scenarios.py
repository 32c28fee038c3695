"""Fuzz the scenario language with atheris, from text to report. Not part of CI.

    pip install atheris
    python fuzz/scenarios.py -max_total_time=300

Arguments go to libFuzzer. A finding is saved as `crash-…`: add it to tests/scenario/test_any_text.py.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

with atheris.instrument_imports(include=["duel_dsl"]):
    from support.any_scenario import known_phrases, sample_scenarios, try_text


def main() -> None:
    scratch = Path(tempfile.mkdtemp(prefix="duel-fuzz-"))
    (scratch / "words").write_text(
        "\n".join(json.dumps(f" {phrase} ") for phrase in known_phrases())
    )
    (scratch / "corpus").mkdir()
    for number, scenario in enumerate(sample_scenarios()):
        (scratch / "corpus" / str(number)).write_text(scenario, "utf-8")
    options = [
        f"-dict={scratch / 'words'}",
        "-timeout=30",
        "-max_len=800",
        *sys.argv[1:],
        str(scratch / "corpus"),
    ]
    atheris.Setup([sys.argv[0], *options], lambda data: try_text(data.decode(errors="replace")))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
