"""Lets pytest collect `.duel` files, with one test for each scenario or row of examples."""

from __future__ import annotations

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".duel" or file_path.name.startswith("."):
        return None
    # Every pytest run in the environment loads this plugin, and most have no use for the rest.
    from duel_dsl.pytest_plugin.items import ScenarioFile

    return ScenarioFile.from_parent(parent, path=file_path)
