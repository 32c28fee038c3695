"""The command line, run in this process."""

from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

import pytest

from duel_dsl.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments: str) -> Ran:
    with (
        redirect_stdout(StringIO()) as out,
        redirect_stderr(StringIO()) as err,
        pytest.raises(SystemExit) as ended,
    ):
        main(arguments)
    return Ran(ended.value.code, out.getvalue(), err.getvalue())
