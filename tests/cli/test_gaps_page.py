"""The manual's page on coverage, mutation and comparison shows what happens."""

import doctest
import re

from support.commands import run
from support.projects import REPOSITORY


def test_the_examples(project):
    page = (REPOSITORY / "docs/gaps.md").read_text("utf-8")
    for text, file in re.findall(
        r"^```(?:yaml|duel)\n(# (.*?)\n.*?)^```", page, re.DOTALL | re.MULTILINE
    ):
        project.write(file, text.encode())
    examples = re.findall(r"^\$ duel-dsl (.*?)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert len(examples) == 3
    for command, expected in examples:
        found = run(*command.split()).out
        assert doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS), found
