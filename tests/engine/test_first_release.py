"""Seeded games stay the same, move for move. The digests were made by the first release."""

import json
from pathlib import Path

import pytest
from support.digests import SEEDS, digest

DIGESTS = json.loads(Path(__file__).with_name("first_release_games.json").read_text("utf-8"))


@pytest.mark.parametrize("names", DIGESTS)
def test_a_seed_gives_the_game_that_it_always_gave(names):
    assert [digest(names, seed) for seed in SEEDS] == DIGESTS[names]
