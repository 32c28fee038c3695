"""What the words of packs mean, as scenarios. Their packs are in `cases/rules/`."""

from pathlib import Path

import pytest

import duel_dsl

FILES = sorted(Path(__file__).with_name("cases").glob("*.duel"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_packs_do_what_they_say(file):
    outcomes = duel_dsl.check(file)
    assert outcomes
    assert [(each.title, each.message) for each in outcomes if each.status != "passed"] == []
