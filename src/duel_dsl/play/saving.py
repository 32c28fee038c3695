"""Adds what was played to a file, as a scenario.

Its words must mean the same under that file's rules, players and background. So nothing is written
until the file, as it would be, has been read back and its last scenario has passed.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, product
from pathlib import Path

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.files import decode
from duel_dsl.language import facts
from duel_dsl.language.dialects.detection import declaration_of
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.document import Document, Scenario, parse_document
from duel_dsl.language.facts import Fact, Holder, exactly
from duel_dsl.language.printer import Printer, Sentence
from duel_dsl.language.reader import players_on
from duel_dsl.language.steps import Step
from duel_dsl.messages import say
from duel_dsl.packs.lookup import PackName, find, search_path
from duel_dsl.play.table import TableState, TypedFact
from duel_dsl.scenario.collect.cases import Case, cases_of
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.describe.changes import (
    describe_changes,
    describe_standing,
    describe_triggers,
)
from duel_dsl.scenario.describe.givens import Indescribable, describe_position, same_position
from duel_dsl.scenario.given.arrange import arrange
from duel_dsl.scenario.given.claims import Claims
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.script_reader import read_script
from duel_dsl.scenario.source_file import SourceFile, read_source
from duel_dsl.scenario.then.scene import Played
from duel_dsl.workspace import DEFAULT_PACK

SAVE_ELSEWHERE = Message("save-elsewhere")


def offered_facts(state: TableState) -> list[Fact]:
    """What the latest run of moves changed, apart from what has been said of it already."""
    scene, said = state.session.scene, state.closing_facts
    offered = [
        *describe_changes(scene.before, scene.now),
        *describe_triggers(entry for move in scene.played for entry in move.trace),
        *describe_standing(state.game),
    ]
    return [fact for fact in offered if fact not in said]


def default_title(state: TableState) -> str:
    last = state.last_move
    if last is None:
        return say("title-of-position")
    move = last.text
    if isinstance(last.result, Played):
        move = state.printer.sentence(last.result.as_play(pinned=False))
    return say("title-after-move", move=move)


class Destination:
    """A file, and a table's state that is to be added to it. Raises DuelError if it cannot be."""

    def __init__(self, path: Path, state: TableState) -> None:
        self.path, self._state, self._rules = path, state, state.game.rules
        self._runner = Runner(state.workspace)
        text = self._source().text
        is_new = not text.strip()
        self._blank = _blank_case(parse_document(self._header() if is_new else text, str(path)))
        has_the_rules = is_new or self._are_the_rules(self._runner.packs_of(self._blank))
        self._own_rules = [] if has_the_rules else self._pack_names()
        self._players_of_file = players_on(self._blank.players) if self._blank.players else 0
        if self._players_of_file not in (0, count := len(self._rules.seats)):
            self._blank = self._blank._replace(players=Step.of("players", str(count)))
        self._background = read_script(self._blank, self._rules)
        for fault in self._background.errors[:1]:
            mistake = Diagnostic("mistake-under-these-rules", place=fault.location, fault=fault)
            raise DuelError(mistake.advising(SAVE_ELSEWHERE))
        # The usual names of the seats work in any file, and the table's own only if it shares them.
        theirs, ours = self._background.reader, state.reader
        names = ours.names if theirs.names == ours.names else ()
        self._printer = Printer(self._rules, theirs.dialect, names)
        self._may_quote = self._printer.names == ours.names and theirs.dialect is ours.dialect
        self._givens = self._best_givens()

    def save(self, title: str, closing: Sequence[Fact]) -> tuple[int, str]:
        """Returns the line that the scenario starts on, and its text."""
        source = self._source()
        # A pack's path starts from the file's folder. If that cannot be made, writing says why.
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        # The player's own words come first. A shuffle cannot be written down, so after one, only
        # the same seed and the same draws give the same game.
        for quoted, pinned in product(
            (True, False) if self._may_quote else (False,), (True, False)
        ):
            steps = self._steps(closing, quoted=quoted, pinned=pinned)
            text = self._printer.scenario(title, steps, self._own_rules, self._players_of_file)
            content = source.extended(self._lead_in(source.text) + text)
            case = cases_in_text(decode(content), str(self.path))[-1]
            if not (fault := self._fault_of(case, quoted=quoted)):
                source.replace(content)
                return case.line, text
        raise DuelError(Diagnostic("would-not-pass", path=str(self.path), fault=fault))

    # The file

    def _source(self) -> SourceFile:
        if os.path.lexists(self.path):
            return read_source(self.path)
        return SourceFile(self.path, line_end=os.linesep)

    def _header(self) -> str:
        """What a new file starts with."""
        printer, packs, players = (
            self._state.printer,
            self._pack_names(),
            self._state.opening.players,
        )
        lines = [printer.heading("rules", printer.listed(packs))] if packs != [DEFAULT_PACK] else []
        if printer.dialect is not ENGLISH:
            lines.insert(0, declaration_of(printer.dialect))
        if players:
            lines.append(printer.heading("players", players.text))
        return "".join(f"{line}\n" for line in lines)

    def _lead_in(self, text: str) -> str:
        """What must come between the file's text and the scenario."""
        if not text.strip():
            return f"{header}\n" if (header := self._header()) else ""
        if text.endswith("\n\n"):
            return ""
        return "\n" if text.endswith("\n") else "\n\n"

    def _pack_names(self) -> list[str]:
        return [self._pack_name(pack) for pack in self._state.opening.packs]

    def _pack_name(self, pack: PackName) -> str:
        """Its name if that leads to it from the file as well, and otherwise its path from there."""
        folder = self.path.absolute().parent
        found = find(pack.name, pack.folder, search_path(pack.folder))
        with suppress(DuelError):
            if find(pack.name, folder, search_path(folder)) == found:
                return pack.name
        path = Path(os.path.relpath(found, folder.resolve())).as_posix()
        return path if path.startswith("../") else f"./{path}"

    def _are_the_rules(self, packs: Sequence[PackName]) -> bool:
        try:
            return self._runner.workspace.rules(packs).fingerprint == self._rules.fingerprint
        except DuelError:
            return False

    # The givens

    def _best_givens(self) -> list[str]:
        """The player's own givens if they will do, and otherwise the position itself."""
        state = self._state
        is_seeded = any(isinstance(given.fact, facts.Seed) for given in state.givens)
        seed = self._printed([facts.Seed(0)] if state.is_a_new_game and not is_seeded else [])
        quoted = [step.whole_text for step, _ in groupby(given.step for given in state.givens)]
        # Where the printed keyword needs a whole clause after it, the typed words may not be one.
        keyword = self._printer.dialect.step_word("given")
        fits_any = self._printer.step_line("given", "").strip() == keyword
        if self._may_quote and fits_any and self._rebuilds(quoted + seed):
            return quoted + seed
        if self._rebuilds(printed := self._printed(given.fact for given in state.givens) + seed):
            return printed
        with suppress(Indescribable):
            if self._rebuilds(short := self._printed(describe_position(state.start))):
                return short
            exact = self._printed([*describe_position(state.start, exact=True), *self._overrides()])
            if self._rebuilds(exact):
                return self._fewest(exact)
        clash = Diagnostic("background-clashes", path=str(self.path))
        raise DuelError(clash.advising(SAVE_ELSEWHERE))

    def _printed(self, givens: Iterable[Fact]) -> list[str]:
        return list(dict.fromkeys(map(self._printer.sentence, givens)))

    def _overrides(self) -> Iterator[Fact]:
        """What the background may say that a description of a position would not."""
        claims, start = Claims(self._background), LivePosition(self._state.start)
        yield from (facts.SettingIs(id, start.game.settings[id]) for id in claims.settings)
        for seat, total in claims.totals:
            yield facts.Has(Holder.of_player(seat), exactly({total: start.quantity(seat, total)}))

    def _fewest(self, givens: list[str]) -> list[str]:
        for given in givens[::-1]:
            if self._rebuilds(others := [other for other in givens if other != given]):
                givens = others
        return givens

    def _rebuilds(self, givens: Iterable[str]) -> bool:
        blank = self._blank
        own = tuple((Step.of("given", text, blank.dialect), blank.players) for text in givens)
        try:
            script = read_script(blank._replace(givens=(*blank.givens, own)), self._rules)
            return not script.errors and same_position(arrange(script), self._state.start)
        except DuelError:
            return False

    # The scenario

    def _steps(self, closing: Sequence[Fact], *, quoted: bool, pinned: bool) -> list[Sentence]:
        """A move is written in full. Unless it is `pinned`, it draws whatever the seed gives."""
        printer = self._printer
        seeds = [given.fact for given in self._state.givens if isinstance(given.fact, facts.Seed)]
        seed = [] if pinned else self._printed(seeds[-1:] or [facts.Seed(0)])
        steps = [Sentence("given", text) for text in dict.fromkeys([*self._givens, *seed])]
        for step in self._state.steps:
            if isinstance(step, TypedFact):
                sentence = (
                    Sentence("then", step.text) if quoted else printer.step("then", step.fact)
                )
                # A step that says several things is written once.
                if steps[-1:] != [sentence]:
                    steps.append(sentence)
            elif isinstance(step.result, Played):
                play = step.result.as_play()
                steps.append(
                    printer.step(
                        "when", play if pinned else replace(play, drawing=step.play.drawing)
                    )
                )
            else:
                steps.append(
                    Sentence("when", step.text) if quoted else printer.step("when", step.play)
                )
        return steps + [printer.step("then", fact) for fact in closing]

    def _fault_of(self, case: Case, *, quoted: bool) -> Message | None:
        outcome = self._runner.run(case)
        if outcome.went_wrong:
            return outcome.problems[0]
        if not self._are_the_rules(self._runner.packs_of(case)):
            return Message("rules-out-of-reach")
        if quoted and not self._keeps_the_facts(self._runner.script(case)):
            return Message("would-mean-otherwise")
        if not same_position(self._runner.session_at(case, sys.maxsize).game, self._state.game):
            return Message("would-end-elsewhere")
        return None

    def _keeps_the_facts(self, script: Script) -> bool:
        """Whether each fact that was typed means in the file what it meant at the table."""
        read = iter(meaning for _, meaning in script.steps)
        typed = [step.fact for step in self._state.steps if isinstance(step, TypedFact)]
        return all(fact in read for fact, _ in groupby(typed))


def _blank_case(document: Document) -> Case:
    """A scenario with no steps of its own, at the end of a document."""
    groups = document.scenarios[-1].groups if document.scenarios else (document.feature,)
    scenario = Scenario(Step("scenario", "", document.file, document.length), (), groups)
    (case,) = cases_of(replace(document, scenarios=[scenario]))
    if case.errors:
        raise ScenarioError(*case.errors)
    return case._replace(prose=())
