"""Disks that refuse things, even to root, whom permissions do not stop."""

import errno
import os
import resource
from contextlib import contextmanager
from pathlib import Path


def close_folder(monkeypatch, folder):
    """Make a folder impossible to list."""

    def refusing(real):
        def listing(path="."):
            if not isinstance(path, int) and Path(path).absolute() == folder:
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return real(path)

        return listing

    monkeypatch.setattr(os, "scandir", refusing(os.scandir))
    monkeypatch.setattr(os, "listdir", refusing(os.listdir))


@contextmanager
def files_limited_to(size):
    """As on a full disk, a write stores what fits and then fails."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
