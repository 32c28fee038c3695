"""What the table does with each line that is typed at it, and what it says back."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Protocol

from duel_dsl.bots.built_in import strong_bot
from duel_dsl.diagnostics import Diagnostic, Location, closest
from duel_dsl.errors import DuelError, ScenarioError, SentenceError
from duel_dsl.files import tidy
from duel_dsl.ir.ruleset import Place
from duel_dsl.ir.secrets import has_secrets
from duel_dsl.language.document import Prose, is_a_mistyped_keyword
from duel_dsl.language.facts import Fact, MovePhrase, Play
from duel_dsl.language.layout import INDENT
from duel_dsl.language.lines import Line, check_limits, scan
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step, items_of
from duel_dsl.messages import say
from duel_dsl.packs.lookup import PackName
from duel_dsl.play import replies
from duel_dsl.play.commands import (
    COMMANDS,
    WITH_AN_ARGUMENT,
    command_called,
    command_names,
    file_and_title,
)
from duel_dsl.play.saving import Destination, default_title, offered_facts
from duel_dsl.play.table import Opening, Table, TableState
from duel_dsl.report.terminal.drawing import draw_game
from duel_dsl.report.terminal.palette import Palette
from duel_dsl.report.terminal.studying import study
from duel_dsl.scenario.describe.givens import describe_position
from duel_dsl.scenario.outcomes import EXIT_STATUS
from duel_dsl.scenario.then.scene import Played

TITLES = ("feature", "rule", "background", "scenario")
"""The headings that free text may follow."""


class Console(Protocol):
    """Where lines come from. At the end of them, `read` raises EOFError."""

    by_hand: bool

    def read(self, prompt: str) -> str: ...

    def ask(self, question: str) -> str:
        """The answer is empty, for the default, if no person is there to give one."""

    def wipe(self) -> None:
        """Take the last line off the screen and out of the history, since it holds a secret."""


class Dialogue:
    def __init__(
        self, table: Table, console: Console, write: Callable[[str], None], palette: Palette
    ) -> None:
        self._table, self._console, self._write, self._palette = table, console, write, palette
        self.worst_status = 0
        self._title = ""
        self._role = "given"
        self._under_a_title = False
        self._lines_read = 0

    @property
    def _state(self) -> TableState:
        return self._table.now

    def run(self) -> None:
        self._tell(say("rules-in-play", packs=self._state.game.rules.packs))
        self._show()
        given = self._state.reader.dialect.step_word("given")
        self._tell(say("table-greeting", given=given))
        while True:
            try:
                self._take(self._read(self._prompt()))
            except EOFError:
                return
            except KeyboardInterrupt:
                if not self._console.by_hand:
                    raise
                self._tell(say("line-dropped"))
            except DuelError as error:
                self.worst_status = EXIT_STATUS["error"]
                self._reply(replies.error_reply(error, self._palette))

    def _prompt(self) -> str:
        player = self._state.game.player
        return say("prompt-game-over") if player is None else self._state.printer.names[player]

    def _read(self, prompt: str) -> str:
        self._lines_read += 1
        text = tidy(self._console.read(f"{prompt}> ")).strip()
        check_limits(text, "")
        return text

    def _take(self, text: str) -> None:
        word, _, rest = text.replace("\t", " ").partition(" ")
        command = command_called(word, self._state.reader.dialect)
        if command in WITH_AN_ARGUMENT:
            getattr(self, f"_{command}")(rest.strip())
        elif command and not rest.partition("#")[0].strip():
            getattr(self, f"_{command}")()
        elif line := next(scan(text, self._state.reader.dialect), None):
            self._line(line)

    # Lines of the scenario language

    def _line(self, line: Line) -> None:
        opening = self._state.opening
        heading = Step(line.kind, line.text, dialect=opening.dialect)
        if line.kind == "other" and self._grid_named(line.text):
            self._show()
        elif line.kind in ("step", "other"):
            self._step(line)
        elif line.kind in TITLES:
            self._title = line.text if line.kind == "scenario" else self._title
            self._role, self._under_a_title = "given", True
        elif line.kind == "rules" and (names := items_of(heading)):
            packs = tuple(PackName(name, Path.cwd()) for name in names)
            self._reopen(opening._replace(packs=packs), line)
        elif line.kind == "players":
            self._reopen(opening._replace(players=heading), line)
        elif line.kind != "tags":
            raise DuelError(Diagnostic("heading-not-for-table", heading=line.keyword))

    def _step(self, line: Line) -> None:
        if self._is_free_text(line):
            self._tell(say("taken-as-remark"))
            return
        if line.keyword:
            self._role = self._state.reader.dialect.step_words[line.keyword] or self._role
        else:
            self._role = self._role_of(line.text)
        self._under_a_title = False
        {"given": self._given, "when": self._when, "then": self._then}[self._role](line)

    def _is_free_text(self, line: Line) -> bool:
        """Whether a file would take it for free text, which may stand under a title."""
        if not self._under_a_title or line.keyword:
            return False
        reader = self._state.reader
        prose = Prose(Step("other", line.text, dialect=reader.dialect), before_steps=True)
        is_mistyped = is_a_mistyped_keyword(prose.line, prose.before_steps)
        return not (
            is_mistyped
            or reader.resembles_a_step(prose)
            or closest(line.text.lower(), command_names().values())
        )

    def _role_of(self, text: str) -> str:
        """A line with no keyword is a move if it reads as one, and otherwise a question."""
        reader, faults = self._state.reader, []
        for role in ("when", "then"):
            try:
                reader.read(role, text)
            except SentenceError as error:
                faults.append(error.diagnostic)
            else:
                return role
        furthest = max(faults, key=lambda fault: fault.span[0] if fault.span else len(text))
        word = text.split()[0]
        unknown = Diagnostic("not-move-or-command", word=word)
        unknown = unknown.suggesting(
            word.lower(), [*command_names().values(), *reader.dialect.step_words]
        )
        fails_at_once = furthest.span is not None and furthest.span[0] == 0
        is_a_typo = any(not fix.whole for fix in furthest.fixes)
        raise DuelError(unknown if unknown.fixes and fails_at_once and not is_a_typo else furthest)

    def _reopen(self, opening: Opening, line: Line) -> None:
        self._table.advance(self._state.with_opening(opening), line.lead + line.text)
        packs, names = self._state.game.rules.packs, self._state.printer.names
        self._tell(say("rules-and-players", packs=packs, names=names))

    def _given(self, line: Line) -> None:
        before = self._state
        keyword = before.reader.dialect.step_word("given")
        self._table.advance(
            before.with_given(self._with_rows("given", line.text)), f"{keyword} {line.text}"
        )
        if before.is_a_new_game and not self._state.is_a_new_game:
            self._tell(say("from-blank-position"))

    def _when(self, line: Line) -> None:
        self._table.when(line.text)
        view, last = replies.public_view(self._state), self._state.last_move
        played = last.result if last and isinstance(last.result, Played) else None
        if self._console.by_hand and view and played and view.played(played).move != played.move:
            self._console.wipe()
        self._reply(replies.move_reply(self._state, self._palette, briefly=True))

    def _then(self, line: Line) -> None:
        for fact, failures in self._table.then(self._with_rows("then", line.text)):
            if failures:
                self.worst_status = max(self.worst_status, EXIT_STATUS["failed"])
            self._reply(replies.fact_reply(self._state, fact, failures, self._palette))

    def _with_rows(self, role: str, text: str) -> Step:
        """The name of a grid, on its own, is followed by its rows."""
        grid, dialect, rows = self._grid_named(text), self._state.reader.dialect, list[str]()
        # If the input ends first, the step is refused for the rows that it lacks.
        with suppress(EOFError):
            while grid and len(rows) < grid.rows:
                typed = self._read(say("prompt-row", number=len(rows) + 1))
                rows += [line.lead + line.text for line in scan(typed, dialect)]
        return Step.of(role, "\n".join([text, *rows]), dialect, self._lines_read)

    def _grid_named(self, text: str) -> Place | None:
        reader = self._state.reader
        try:
            return reader.grid_drawn_under(reader.read("then", text.removesuffix(":")))
        except SentenceError:
            return None

    # Commands, each carried out by the method of its name

    def _show(self) -> None:
        game = self._state.game
        seat = game.player if has_secrets(game.rules) else None
        self._reply(draw_game(game, self._state.printer, self._palette, seat))

    def _moves(self, text: str) -> None:
        text, state = text.partition("#")[0].strip(), self._state
        is_narrowed = text and state.game.player is not None
        pattern = state.session.copy().one_play(text) if is_narrowed else None
        self._reply(replies.legal_moves_reply(state, pattern, self._palette))

    def _why(self) -> None:
        self._reply(replies.move_reply(self._state, self._palette, briefly=False))

    def _bot(self) -> None:
        game = self._state.game.untraced()
        if not (moves := game.legal_moves()).count:
            raise DuelError(Diagnostic("no-move-to-pick"))
        study(game.rules)
        move = game.decode(strong_bot(game, moves, Random(len(self._state.steps))))
        play = Play(game.player, MovePhrase.of(move))
        self._table.play(self._state.printer.sentence(play), play)
        self._reply(replies.move_reply(self._state, self._palette, briefly=True))

    def _undo(self) -> None:
        self._tell(say("took-back", line=self._table.undo()))

    def _givens(self) -> None:
        game = self._state.game
        givens = describe_position(game) or describe_position(game, exact=True)
        printer = Printer(game.rules, self._state.reader.dialect)
        name = self._state.printer.names[game.snapshot().turn]
        if name != printer.names[0]:
            self._tell(f"{INDENT}# " + say("player-stands-for", player=printer.names[0], name=name))
        self._tell(*printer.step_lines(printer.step("given", given) for given in givens))

    def _new(self) -> None:
        opening = self._state.opening._replace(givens=(), new_game=True)
        self._table.advance(
            TableState.begin(self._state.workspace, opening), command_names()["new"]
        )
        self._title = ""
        self._show()

    def _help(self) -> None:
        self._reply(replies.help_reply(self._state, COMMANDS.values(), self._palette))

    def _quit(self) -> None:
        raise EOFError

    def _save(self, text: str) -> None:
        if not (asked := file_and_title(text)):
            raise DuelError(Diagnostic("name-a-duel-file"))
        path = _path_to_save(asked[0])
        state = self._settled_refusal()
        try:
            destination = Destination(path, state)
        except ScenarioError as error:
            fault = error.diagnostic
            raise DuelError(
                Diagnostic("nothing-saved", place=fault.location, fault=fault)
            ) from None
        closing = self._chosen(offered_facts(state), may_be_none=bool(state.closing_facts))
        title = asked[1] or self._title or self._console.ask(say("ask-title")).strip()
        line, scenario = destination.save(title or default_title(state), closing)
        self._tell(*scenario.split("\n"), say("saved-as", place=Location(str(path), line)))

    def _settled_refusal(self) -> TableState:
        """The state to save. A move that has just been refused may be the point, or a slip."""
        state = self._state
        if slip := state.open_refusal:
            answer = self._console.ask(say("ask-keep-refusal", move=slip.text))
            if answer[:1].casefold() == say("answer-no"):
                state = state.without_slip()
        return state.with_refusal_kept()

    def _chosen(self, offered: list[Fact], *, may_be_none: bool) -> list[Fact]:
        printer, then = self._state.printer, self._state.reader.dialect.step_word("then")
        numbered = {str(number): fact for number, fact in enumerate(offered, 1)}
        everything, nothing = say("answer-all"), say("answer-none")
        question = (
            say("ask-keep-which-or-none", none=nothing) if may_be_none else say("ask-keep-which")
        )
        listing = "".join(
            f"{number:>3}  {then} {printer.sentence(fact)}\n" for number, fact in numbered.items()
        )
        while offered:
            answer = self._console.ask(listing + question).lower().replace(",", " ").split()
            if answer in ([], [everything]):
                break
            if set(answer) <= set(numbered) or (may_be_none and answer == [nothing]):
                return [fact for number, fact in numbered.items() if number in answer]
        return offered

    def _tell(self, *lines: str) -> None:
        self._reply(self._palette.paint("", line) for line in lines)

    def _reply(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._write(line)


def _path_to_save(text: str) -> Path:
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise DuelError(Diagnostic("file-name-not-in-locale", name=text)) from None
    # Path.expanduser raises if there is no such user.
    return Path(os.path.expanduser(text))  # noqa: PTH111
