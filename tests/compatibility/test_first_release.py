"""All that the first release offered is still there.

first-release.json is what `python tests/support/surface.py` prints with commit 0e3274d installed.
"""

import json
from pathlib import Path

import pytest
from support import surface

PROMISED = json.loads(Path(__file__).with_name("first-release.json").read_text("utf-8"))


@pytest.mark.parametrize("part", surface.PARTS)
def test_nothing_has_gone_or_changed(project, part):
    surface.write_project()
    offered = set(surface.PARTS[part]())
    assert len(PROMISED[part]) > 30
    assert [line for line in PROMISED[part] if line not in offered] == []
