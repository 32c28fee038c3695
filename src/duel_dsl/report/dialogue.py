"""What the table does with each line that is typed at it, and what it says back."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from duel_dsl.errors import DuelError, did_you_mean
from duel_dsl.files import tidy
from duel_dsl.ir.ruleset import Place
from duel_dsl.packs.lookup import PackName
from duel_dsl.report import replies
from duel_dsl.report.drawing import draw_position
from duel_dsl.report.text import Palette
from duel_dsl.scenario import english, facts
from duel_dsl.scenario.describing.position import describe_position
from duel_dsl.scenario.describing.text import step_lines
from duel_dsl.scenario.document import Step, items_of
from duel_dsl.scenario.lines import Line, check_limits, scan
from duel_dsl.scenario.outcomes import EXIT_STATUS
from duel_dsl.scenario.problems import ScenarioError, SentenceError
from duel_dsl.scenario.table.drafting import default_title, offered_facts
from duel_dsl.scenario.table.history import History
from duel_dsl.scenario.table.saving import Destination
from duel_dsl.scenario.table.stage import NEW_GAME, Opening, Stage, step_of
from duel_dsl.text import shown_path

COMMANDS = {
    "show": ("show", "Draw the position."),
    "moves": ("moves [MOVE]", "List the legal moves, or all the ways to make one."),
    "why": ("why", "Tell the rules behind the last move."),
    "undo": ("undo", "Take back the last move or given."),
    "givens": ("givens", "Print the position as givens that rebuild it."),
    "save": ("save FILE [as TITLE]", "Add what was played to a file, as a scenario."),
    "new": ("new", "Start again from a new game."),
    "help": ("help", "Show this."),
    "quit": ("quit", "Leave. So does Ctrl-D."),
}
WITH_AN_ARGUMENT = ("moves", "save")
OTHER_NAMES = {"exit": "quit", "?": "help"}
DESTINATION = re.compile(r"""["']?(.+?\.duel)["']?(?:\s+(?:as\s+)?(.+))?""", re.IGNORECASE)


class Console(Protocol):
    """Where lines come from. At the end of them, `read` raises EOFError."""

    by_hand: bool

    def read(self, prompt: str) -> str: ...

    def ask(self, question: str) -> str:
        """Empty, for the default, if no person is there to answer."""


class Dialogue:
    def __init__(
        self, history: History, console: Console, write: Callable[[str], None], palette: Palette
    ) -> None:
        self.history, self.console, self.write, self.palette = history, console, write, palette
        self.worst_status = 0
        self._title = ""
        self._role = "given"
        self._lines_read = 0

    @property
    def stage(self) -> Stage:
        return self.history.now

    def run(self) -> None:
        self._tell(f"Rules: {', '.join(self.stage.game.rules.packs)}")
        self._show()
        self._tell("Type a move, or 'given' to set up a position, or 'help'.")
        while True:
            try:
                player = self.stage.game.player
                self._take(
                    self._read("game over> " if player is None else f"{self.stage.names[player]}> ")
                )
            except EOFError:
                return
            except KeyboardInterrupt:
                if not self.console.by_hand:
                    raise
                self._tell("Dropped. To leave, type 'quit'.")
            except DuelError as error:
                self.worst_status = EXIT_STATUS["error"]
                self._say(replies.error_lines(error, self.palette))

    def _read(self, prompt: str) -> str:
        self._lines_read += 1
        text = tidy(self.console.read(prompt)).strip()
        check_limits(text, "")
        return text

    def _take(self, text: str) -> None:
        word, _, rest = text.replace("\t", " ").partition(" ")
        command = OTHER_NAMES.get(word.lower(), word.lower())
        if command in WITH_AN_ARGUMENT:
            getattr(self, f"_{command}")(rest.strip())
        elif command in COMMANDS and not rest.partition("#")[0].strip():
            getattr(self, f"_{command}")()
        elif line := next(scan(text), None):
            self._line(line)

    # Lines of the scenario language

    def _line(self, line: Line) -> None:
        opening = self.stage.opening
        if line.type == "ROW" and self._grid_named(line.text):
            self._show()
        elif line.type in ("STEP", "ROW"):
            self._role = (
                (english.STEP_WORDS[line.keyword] or self._role)
                if line.keyword
                else self._role_of(line.text)
            )
            {"given": self._given, "when": self._when, "then": self._then}[self._role](line.text)
        elif line.type == "SCENARIO":
            self._title = line.text
        elif line.type == "RULES" and (names := items_of(line.text)):
            self._reset(
                opening._replace(packs=tuple(PackName(name, Path.cwd()) for name in names)), line
            )
        elif line.type == "PLAYERS":
            self._reset(opening._replace(players=Step("players", line.text)), line)
        elif line.type not in ("FEATURE", "BACKGROUND", "TAGS"):
            raise DuelError(
                f"The table cannot use this '{line.keyword}:'. Try 'duel-dsl play FILE:LINE'."
            )

    def _role_of(self, text: str) -> str:
        """A line with no keyword is a move if it reads as one, and otherwise a question."""
        reader, faults = self.stage.session.reader, []
        for role, read in (("when", reader.play), ("then", reader.fact)):
            try:
                read(text)
            except SentenceError as error:
                faults.append(error)
            else:
                return role
        furthest = max(faults, key=lambda fault: fault.span[0] if fault.span else len(text))
        word = text.split()[0]
        meant = did_you_mean(word.lower(), [*COMMANDS, *english.STEP_WORDS])
        if (
            meant
            and furthest.span
            and furthest.span[0] == 0
            and "Did you mean" not in str(furthest)
        ):
            raise DuelError(f"'{word[:60]}' is not a move or a command.{meant}")
        raise furthest

    def _reset(self, opening: Opening, line: Line) -> None:
        self.history.advance(self.stage.with_opening(opening), line.lead + line.text)
        self._tell(
            f"Rules: {', '.join(self.stage.game.rules.packs)}. Players: {', '.join(self.stage.names)}."
        )

    def _given(self, text: str) -> None:
        before = self.stage
        self.history.advance(before.with_given(self._with_rows("given", text)), f"given {text}")
        if before.is_a_new_game and not self.stage.is_a_new_game:
            self._tell("Starting from the blank position. Add more givens, or type 'show'.")

    def _when(self, text: str) -> None:
        self.history.play(text)
        self._say(replies.move_lines(self.stage, self.palette, briefly=True))

    def _then(self, text: str) -> None:
        step = self._with_rows("then", text)
        self.history.now, mismatches = self.stage.with_fact(step)
        self.worst_status = max(
            self.worst_status, EXIT_STATUS["failed" if mismatches else "passed"]
        )
        self._say(replies.fact_lines(self.stage, step, mismatches, self.palette))

    def _with_rows(self, role: str, text: str) -> Step:
        """The name of a grid, on its own, is followed by its rows."""
        grid, rows = self._grid_named(text), list[str]()
        # If the input ends first, the step is refused for the rows that it lacks.
        with suppress(EOFError):
            while grid and len(rows) < grid.rows:
                rows += [
                    line.lead + line.text for line in scan(self._read(f"row {len(rows) + 1}> "))
                ]
        return step_of(role, "\n".join([text, *rows]), self._lines_read)

    def _grid_named(self, text: str) -> Place | None:
        try:
            fact = self.stage.session.reader.fact(text.removesuffix(":"))
        except SentenceError:
            return None
        return fact.grid if isinstance(fact, facts.Cells) and not fact.cells else None

    # Commands

    def _show(self) -> None:
        self._say(draw_position(self.stage.game, self.stage.names, self.palette))

    def _moves(self, text: str) -> None:
        self._say(
            replies.legal_move_lines(self.stage, text.partition("#")[0].strip(), self.palette)
        )

    def _why(self) -> None:
        self._say(replies.move_lines(self.stage, self.palette, briefly=False))

    def _undo(self) -> None:
        self._tell(f"Took back: {self.history.undo()}")

    def _givens(self) -> None:
        game = self.stage.game
        givens = describe_position(game)
        name = self.stage.names[game.snapshot().turn]
        if name != english.PLAYERS[0]:
            self._tell(f"  # Here '{english.PLAYERS[0]}' is whoever is to play: {name}.")
        self._tell(
            *step_lines(("given", given) for given in givens or describe_position(game, exact=True))
        )

    def _new(self) -> None:
        self.history.advance(Stage.begin(self.stage.opening._replace(givens=(NEW_GAME,))), "new")
        self._title = ""
        self._show()

    def _help(self) -> None:
        self._say(replies.help_lines(self.stage, COMMANDS.values(), self.palette))

    def _quit(self) -> None:
        raise EOFError

    def _save(self, text: str) -> None:
        if "\0" in text or not (asked := DESTINATION.fullmatch(text)):
            raise DuelError("Name a file that ends in .duel, as in 'save scenarios/rulings.duel'.")
        path = _path_to_save(asked[1])
        stage = self.stage
        if (slip := stage.open_refusal) and self.console.ask(
            f"Keep the refusal of '{slip.text}'? [Y/n] "
        )[:1] in ("n", "N"):
            stage = stage.without_slip()
        stage = stage.with_refusal_kept()
        try:
            destination = Destination(path, stage)
        except ScenarioError as error:
            raise DuelError(
                f"Nothing was saved. {error.problems[0].location}: {error.problems[0].message}"
            ) from None
        closing = self._chosen(offered_facts(stage), may_be_none=bool(stage.closing_facts))
        title = (
            asked[2] or self._title or self.console.ask("Title: ").strip() or default_title(stage)
        )
        line, scenario = destination.save(title, closing)
        self._tell(
            *scenario.split("\n"),
            f"Saved as {shown_path(str(destination.path))}:{line}. It passes.",
        )

    def _chosen(self, offered: list[str], *, may_be_none: bool) -> list[str]:
        numbered = {str(number): fact for number, fact in enumerate(offered, 1)}
        listing = "".join(f"{number:>3}  then {fact}\n" for number, fact in numbered.items())
        none = ", or 'none'" if may_be_none else ""
        question = f"{listing}Keep which? Type their numbers{none}, or press Enter for all: "
        while offered and (
            answer := self.console.ask(question).lower().replace(",", " ").split()
        ) not in ([], ["all"]):
            if set(answer) <= set(numbered) or (may_be_none and answer == ["none"]):
                return [fact for number, fact in numbered.items() if number in answer]
        return offered

    def _tell(self, *lines: str) -> None:
        self._say(self.palette.paint("", line) for line in lines)

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)


def _path_to_save(text: str) -> Path:
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise DuelError(
            f"This system's locale cannot spell the file name '{text}'. Choose another."
        ) from None
    return Path(os.path.expanduser(text))  # noqa: PTH111
