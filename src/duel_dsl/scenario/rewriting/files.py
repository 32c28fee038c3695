"""Rewrites a whole file. Titles, comments, tags and free text stay as they are."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.files import tidy
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.wordings import PACK_LANGUAGE
from duel_dsl.language.dialect import Dialect, Heading, Role
from duel_dsl.language.dialects.detection import DECLARATION
from duel_dsl.language.document import Document, parse_document
from duel_dsl.language.formatter import laid_out, split_off_comment
from duel_dsl.language.layout import GAP
from duel_dsl.language.lines import TITLED, Line, scan
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step, items_of, position_name, position_named_by
from duel_dsl.packs.aliases import aliases_in
from duel_dsl.packs.lookup import files_of, name_of, search_path
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.rewriting.steps import PlainSteps
from duel_dsl.scenario.runner import Runner


class Rewritten(NamedTuple):
    text: str
    left: list[Diagnostic]
    """The steps that have no plain sentences, and stand as they were."""


def canonical(text: str, runner: Runner, file: str = "<text>") -> Rewritten:
    """The file with each everyday step as the plain ones that it is read as. Raises ScenarioError."""
    document = parse_document(text, file)
    steps = PlainSteps(document, runner, document.dialect)
    result = _Rewriter(document, steps, runner, document.dialect).rewrite(text)
    _check_outcomes(text, result, runner, file)
    return Rewritten(result, steps.left)


def translated(text: str, runner: Runner, dialect: Dialect, file: str = "<text>") -> str:
    """The file in the plain sentences of a dialect. Raises ScenarioError."""
    document = parse_document(text, file)
    steps = PlainSteps(document, runner, dialect)
    if steps.left:
        raise ScenarioError(*steps.left)
    result = _Rewriter(document, steps, runner, dialect).rewrite(text)
    _check_outcomes(text, result, runner, file)
    return result


def _check_outcomes(before: str, after: str, runner: Runner, file: str) -> None:
    """Both texts are run, so that a slip in rewriting can never turn a failure into a pass."""
    runner = Runner(runner.workspace, runner.options._replace(explain=False, strict=False))
    old, new = (
        [runner.run(case._replace(tags=())) for case in cases_in_text(text, file)]
        for text in (before, after)
    )
    for was, now in zip(old, new, strict=len(old) == len(new)):
        if was.status != now.status or len(old) != len(new):
            fault = Diagnostic("rewriting-changes-outcome")
            heading = Step("scenario", was.title, file, was.start)
            raise heading.error(fault.advising(now.problems[0]) if now.problems else fault)


class _Rewriter:
    def __init__(
        self, document: Document, steps: PlainSteps, runner: Runner, dialect: Dialect
    ) -> None:
        self.document, self.plain, self.runner = document, steps, runner
        self.source, self.target = document.dialect, dialect
        self.printer = Printer(Ruleset(), dialect)
        groups = (group for scenario in document.scenarios for group in scenario.groups)
        every_step = chain(
            *(scenario.steps for scenario in document.scenarios),
            *(group.background for group in (document.feature, *groups)),
            *document.positions.values(),
        )
        self.steps = {step.line: step for step in every_step}
        self.last_role = ""

    def rewrite(self, text: str) -> str:
        written = text.split("\n")
        lines = [[line] for line in written]
        for line in scan(tidy(text), self.source, comments=True):
            as_written, comment = split_off_comment(written[line.number - 1], line)
            if line.kind == "comment":
                is_outdated = self.source is not self.target and DECLARATION.fullmatch(line.comment)
                lines[line.number - 1] *= not is_outdated
                continue
            new = list(self._lines(line, as_written))
            # A warning may be silenced by a comment, which every part of the step then needs.
            is_for_all = line.number in self.steps and self.steps[line.number].silences_warnings
            lines[line.number - 1] = [
                GAP.join(filter(None, [each, comment if is_for_all or not index else ""]))
                for index, each in enumerate(new or [""] * bool(comment))
            ]
        if self.source is not self.target and self.target.code != PACK_LANGUAGE:
            lines.insert(0, [f"# language: {self.target.code}"])
        return laid_out("\n".join(chain.from_iterable(lines)))

    def _lines(self, line: Line, as_written: str) -> Iterator[str]:
        if step := self.steps.get(line.number):
            yield from self._step_lines(step, as_written)
        elif line.kind in self.source.headings.values():
            self.last_role = ""
            yield as_written if self.source is self.target else self._heading(line, as_written)
        else:
            yield self.plain.rows.get(line.number, as_written)

    def _step_lines(self, step: Step, as_written: str) -> Iterator[str]:
        name = position_named_by(step) if step.role == "given" else None
        sentences = self.plain.sentences.get(step.line)
        keyword = self.source.key_of(step.lead.split()[0])
        if name and self.source is not self.target:
            yield self.printer.step_line("given-position", name, self._continuing("given", "and"))
        elif sentences is not None:
            word = "but" if keyword == self.source.words["but"] else "and"
            for index, (role, text) in enumerate(sentences):
                yield self.printer.step_line(
                    role, text, self._continuing(role, "and" if index else word)
                )
        elif self.last_role != step.role and keyword in map(self.source.words.get, ("and", "but")):
            # The step that this one continued is gone, or now ends in another role.
            yield self.printer.step_line(step.role, step.text)
            self.last_role = step.role
        else:
            yield as_written
            self.last_role = step.role

    def _continuing(self, role: Role, word: str) -> str:
        continues, self.last_role = self.last_role == role, role
        return word if continues else ""

    def _heading(self, line: Line, as_written: str) -> str:
        heading = Step(line.kind, line.text, dialect=self.source)
        text = as_written.partition(":")[2].strip() if line.kind in TITLED else line.text
        if line.kind == "position":
            text = position_name(text, self.source)
        elif line.kind == "rules":
            text = ", ".join(map(self._pack_name, items_of(heading)))
        elif line.kind in ("players", "positions"):
            text = ", ".join(items_of(heading))
        return self.printer.heading(cast(Heading, line.kind), text)

    def _pack_name(self, name: str) -> str:
        """A pack goes by its own name in the packs' language, and in another by the one it gives."""
        folder = Path(self.document.file).absolute().parent
        with suppress(DuelError):
            path = self.runner.workspace.finder.find(name, folder, search_path(folder))
            aliases = [aliases_in(file) for file in files_of(path)]
            for own in (each.get(self.target.code) for each in aliases):
                if own and self.target.code != PACK_LANGUAGE:
                    return own[0]
            if (
                any(self.source.code in each for each in aliases)
                and self.source.code != PACK_LANGUAGE
            ):
                return name_of(path)
        return name
