import pytest
from support.projects import Project


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Unlike the usual one, it shares the run's cache, so the shipped packs are compiled once."""
    folder = tmp_path.resolve() / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Project(folder)
