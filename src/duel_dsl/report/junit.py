"""A run, as the JUnit XML that CI services read: a suite for each file, a case for each scenario."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from duel_dsl.messages import say
from duel_dsl.report.reporters import Summary, write_report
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
        name = printable(outcome.name) or file
        if outcome.namesakes:
            name = f"{name} ({outcome.namesakes + 1})"
        case = SubElement(
            self._suites[file],
            "testcase",
            classname=_class_name(file),
            name=self._distinct(file, name),
            file=file,
            line=str(outcome.row.line if outcome.row else outcome.start),
            time=f"{outcome.seconds:.3f}",
        )
        if outcome.went_wrong:
            message = printable(located_message(outcome).replace("\n", "; "))
            problem = SubElement(case, TAGS[outcome.status], message=message, type=outcome.status)
            problem.text = "\n".join(outcome_lines(outcome))
        elif outcome.status == "skipped":
            SubElement(case, "skipped", message=say("skipped-by-tag"))
        elif outcome.warnings:
            SubElement(case, "system-out").text = "\n".join(outcome_lines(outcome))

    def finish(self, summary: Summary) -> None:
        if summary.interrupted:
            _note_interruption(self._root)
        write_report(self._path, _document(self._root))

    def _distinct(self, file: str, name: str) -> str:
        """Readers merge cases that share a name, so that a pass could hide a failure."""
        self._names[file, name] += 1
        return (
            name
            if self._names[file, name] == 1
            else self._distinct(file, f"{name} ({self._names[file, name]})")
        )


def unfinished() -> bytes:
    """The report of a run that has not come to its end."""
    root = Element("testsuites", name="duel-dsl")
    _note_interruption(root)
    return _document(root)


def _class_name(file: str) -> str:
    """Jenkins reads this as Java: packages and a class, with dots between them."""
    parts = file.removesuffix(".duel").replace(".", "_").split("/")
    return ".".join(filter(None, parts))


def _note_interruption(root: Element) -> None:
    suite = SubElement(root, "testsuite", name="duel-dsl")
    case = SubElement(suite, "testcase", classname="duel-dsl", name="interrupted", time="0")
    SubElement(case, "error", message=say("run-incomplete"), type="error")


def _document(root: Element) -> bytes:
    for element in (root, *root):
        _add_totals(element)
    for suite in root:
        suite.set("skipped", str(len(list(suite.iter("skipped")))))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _add_totals(element: Element) -> None:
    cases = list(element.iter("testcase"))
    element.set("tests", str(len(cases)))
    element.set("failures", str(len(list(element.iter("failure")))))
    element.set("errors", str(len(list(element.iter("error")))))
    element.set("time", f"{sum(float(case.attrib['time']) for case in cases):.3f}")
