import shutil

import pytest
from support.editors import Editor


@pytest.fixture(scope="session")
def running(tmp_path_factory, own_cache):
    """One server for most of the tests, since starting it takes longer than they do."""
    editor = Editor(tmp_path_factory.mktemp("projet éà").resolve())
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def editor(running):
    (running.folder / "rules").mkdir()
    yield running
    for name in list(running.texts):
        running.close(name)
    shutil.rmtree(running.folder / "rules")
    for file in running.folder.iterdir():
        file.unlink()
    # A bug in a worker is logged and answered with nothing, which a test could take for right.
    log, running.log[:] = running.log.decode(), b""
    assert not log
