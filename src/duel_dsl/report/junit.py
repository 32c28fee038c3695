"""A run, as the JUnit XML that CI services read: a suite for each file, a case for each scenario."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from duel_dsl.errors import DuelError
from duel_dsl.files import write_whole
from duel_dsl.report.reporters import Summary
from duel_dsl.report.terminal.failures import located_message, outcome_lines
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import printable, shown_path

TAGS = {"failed": "failure", "error": "error"}


class JunitReport:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._root = Element("testsuites", name="duel-dsl")
        self._suites: dict[str, Element] = {}
        self._names: Counter[tuple[str, str]] = Counter()

    def add(self, outcome: Outcome) -> None:
        file = printable(shown_path(outcome.file))
        if file not in self._suites:
            self._suites[file] = SubElement(self._root, "testsuite", name=file)
        name = self._distinct(file, printable(outcome.name) or file)
        case = SubElement(
            self._suites[file], "testcase", classname=file, name=name, time=f"{outcome.seconds:.3f}"
        )
        if outcome.went_wrong:
            message = printable(located_message(outcome).replace("\n", "; "))
            problem = SubElement(case, TAGS[outcome.status], message=message, type=outcome.status)
            problem.text = "\n".join(outcome_lines(outcome))

    def finish(self, summary: Summary) -> None:
        if summary.interrupted:
            self._note_interruption()
        for element in (self._root, *self._suites.values()):
            _add_totals(element)
        for suite in self._suites.values():
            suite.set("skipped", "0")
        ElementTree.indent(self._root)
        write_report(
            self._path,
            ElementTree.tostring(self._root, encoding="utf-8", xml_declaration=True) + b"\n",
        )

    def _distinct(self, file: str, name: str) -> str:
        """Readers merge cases that share a name, so that a pass could hide a failure."""
        self._names[file, name] += 1
        return (
            name
            if self._names[file, name] == 1
            else self._distinct(file, f"{name} ({self._names[file, name]})")
        )

    def _note_interruption(self) -> None:
        suite = self._suites[""] = SubElement(self._root, "testsuite", name="duel-dsl")
        case = SubElement(suite, "testcase", classname="duel-dsl", name="interrupted", time="0")
        SubElement(
            case,
            "error",
            message="The run was interrupted, so some scenarios did not run.",
            type="error",
        )


def _add_totals(element: Element) -> None:
    cases = list(element.iter("testcase"))
    element.set("tests", str(len(cases)))
    element.set("failures", str(len(list(element.iter("failure")))))
    element.set("errors", str(len(list(element.iter("error")))))
    element.set("time", f"{sum(float(case.attrib['time']) for case in cases):.3f}")


def write_report(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            raise DuelError(f"Cannot write {path}: it is not an ordinary file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    except OSError as error:
        raise DuelError(f"Cannot write {path}: {error.strerror}.") from None
