"""The one table that a server holds, and all that the page can do to it.

It keeps everything, down to what is selected, so a page that is reloaded finds it as it was.
"""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from duel_dsl.bots.built_in import BOTS
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.engine.values import Move, Spot
from duel_dsl.errors import DuelError
from duel_dsl.files import tidy
from duel_dsl.ir.seats import usual_count
from duel_dsl.language import facts
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import Fact, MovePhrase, Play
from duel_dsl.language.lines import check_limits, scan
from duel_dsl.language.steps import Step
from duel_dsl.play import rebuilding
from duel_dsl.play.completion import Completions
from duel_dsl.play.saving import Destination
from duel_dsl.play.table import Opening, Table, TableState, seeded
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.session import Session
from duel_dsl.web import saving
from duel_dsl.web.arranging import Arrangement, Held
from duel_dsl.web.company import Company
from duel_dsl.web.pack_files import PackFiles
from duel_dsl.web.pointing import Pointer, Selection
from duel_dsl.workspace import Workspace

SEEDS = 1_000_000


class Notice(NamedTuple):
    """What the table says back to the last thing that was done."""

    lines: Sequence[Message]
    is_fault: bool = False


class Room:
    """Each method that the page can call raises DuelError if it cannot be done."""

    def __init__(self, table: Table, company: Company, project: Path) -> None:
        self.table, self.company, self.project = table, company, project
        self.version = 0
        """It goes up with any change, so that a page can ask whether it is behind."""
        self.table_version = 0
        """It goes up when the table changes, so that a click on an older one does nothing."""
        self.selection = Selection()
        self.is_arranging = False
        self.held: Held | None = None
        self.notice: Notice | None = None
        self.typed_refusal: Attempt | None = None
        self.pack_faults: Sequence[Diagnostic] = ()
        self.bot_is_stuck = False
        self._files = PackFiles(table.now.opening.packs)
        self._newer_packs: Workspace | None = None
        """Packs that load, but that the game under way does not fit."""
        self._pointer: tuple[TableState, Pointer] | None = None
        self._completions: tuple[Table, Completions] | None = None

    @property
    def state(self) -> TableState:
        return self.table.now

    @property
    def viewers(self) -> tuple[int, ...] | None:
        return self.company.viewers(self.state.game)

    @property
    def may_move(self) -> bool:
        return not self.is_arranging and self.company.may_move(self.state.game)

    @property
    def waits_for_a_bot(self) -> bool:
        is_paused = self.is_arranging or self.bot_is_stuck
        return bool(self.company.bot_to_move(self.state.game)) and not is_paused

    @property
    def pointer(self) -> Pointer:
        if not self._pointer or self._pointer[0] is not self.state:
            self._pointer = self.state, Pointer(self.state.game)
        return self._pointer[1]

    @property
    def refusal(self) -> Attempt | None:
        """The move that was last typed or pointed at and cannot be made, in the game as known."""
        if self.typed_refusal or not self.may_move:
            return self.typed_refusal
        game, pattern = self.state.game, self.pointer.refused(self.selection)
        if pattern is None or game.player is None:
            return None
        return Attempt(self.company.as_known(game), MovePhrase.of(pattern), game.player)

    def begin_change(self) -> None:
        self.version += 1
        self.notice = None

    # Playing

    def point(self, thing: str) -> None:
        self._check_may_move()
        self.selection, self.typed_refusal = self.pointer.after(self.selection, thing), None

    def narrow_to(self, rule: str) -> None:
        """Narrow the pointing to one sort of move, or widen it again."""
        self._check_may_move()
        narrowed = self.selection._replace(rule="" if rule == self.selection.rule else rule)
        self.selection = narrowed if self.pointer.patterns(narrowed) else Selection((), rule)
        self.typed_refusal = None

    def let_go(self) -> None:
        self.selection, self.held, self.typed_refusal = Selection(), None, None

    def play(self, way: int) -> None:
        self._check_may_move()
        if 0 <= way < len(self.pointer.ways):
            self._play(self.pointer.ways[way].move)

    def enter_line(self, text: str) -> None:
        """A line as the terminal's table takes it: a move, or a step with its keyword."""
        text, dialect = " ".join(tidy(text).split()), self.state.reader.dialect
        check_limits(text, "")
        if (line := next(scan(text, dialect), None)) is None:
            return
        role = dialect.step_words.get(line.keyword) if line.kind == "step" else None
        if role in ("given", "then") and not self.company.hides_nothing:
            raise DuelError(Diagnostic("web-would-tell-secrets"))
        if role == "given":
            self._given(Step.of(role, line.text, dialect))
        elif role == "then":
            self._then(Step.of(role, line.text, dialect))
        else:
            self._when(line.text if line.kind == "step" else text)

    def completions(self, text: str) -> list[str]:
        if not (self.may_move or self.is_arranging):
            return []
        if not self._completions or self._completions[0] is not self.table:
            self._completions = self.table, Completions(self.table)
        return self._completions[1](text)

    def let_bot_move(self) -> None:
        if not self.waits_for_a_bot:
            return
        game = self.state.game.untraced()
        self.bot_is_stuck = True
        if not (moves := game.legal_moves()).count:
            raise DuelError(Diagnostic("rules-leave-no-move"))
        bot = BOTS[self.company.bot_to_move(game)]
        self._play(game.decode(bot(game, moves, Random(len(self.state.steps)))))

    def undo(self) -> None:
        """A bot's moves go back along with the person's move before them."""
        self.table.undo()
        self.bot_is_stuck = False
        while self.waits_for_a_bot and self.table.can_undo:
            self.table.undo()
        self._settle()

    def take_the_screen(self) -> None:
        if self.company.waits_for_handover(self.state.game):
            self.company.at_the_screen = self.state.game.player

    def show_everything(self, on: bool) -> None:
        self.company.hides_nothing = on or self.is_arranging
        self.let_go()

    def seat(self, players: Sequence[str]) -> None:
        """Change who plays, and go on with the game."""
        if len(players) == len(self.state.game.rules.seats):
            self.company = replace(self.company, players=players, at_the_screen=None)
            self._settle()

    def deal(self, players: Sequence[str], names: Sequence[str]) -> None:
        """Start a new game with a new shuffle."""
        old = self.state.opening
        opening = Opening(old.packs, players=self._heading(players, names), dialect=old.dialect)
        workspace = self._newer_packs or self.state.workspace
        start = TableState.begin(workspace, seeded(workspace, opening, secrets.randbelow(SEEDS)))
        if len(start.game.rules.seats) != len(players):
            raise DuelError(Diagnostic("web-name-everyone"))
        self.table = Table(start)
        self.company, self.is_arranging, self._newer_packs = Company(players), False, None
        self._settle()

    def _heading(self, players: Sequence[str], names: Sequence[str]) -> Step | None:
        seats, dialect = self.state.game.rules.seats, self.state.opening.dialect
        if any(names):
            if len(names) != len(players) or not all(names):
                raise DuelError(Diagnostic("web-name-everyone"))
            return Step("players", ", ".join(names), dialect=dialect)
        if len(players) == usual_count(seats.allowed):
            return None
        return Step("players", str(len(players)), dialect=dialect)

    def _play(self, move: Move) -> None:
        play = Play(self.state.game.player, MovePhrase.of(move))
        self.table.play(self.state.printer.sentence(play), play)
        self._settle()

    def _when(self, text: str) -> None:
        """While there are secrets, a sentence is read against the game as its player knows it."""
        self._check_may_move()
        state = self.state
        if self.company.hides_nothing:
            try:
                self.table.when(text)
            finally:
                slip, self.table.now = self.state.open_refusal, self.state.without_slip()
                self._settle()
            self.typed_refusal = Attempt.of(self.state.game, slip.play) if slip else None
            return
        known, discourse = self.company.as_known(state.game), state.session.discourse
        session = Session(known, state.reader, discourse=discourse and discourse.copy())
        play = session.one_play(text)
        if play.drawing:
            raise DuelError(Diagnostic("web-would-tell-secrets"))
        attempt = Attempt.of(known, play)
        if move := attempt.the_move(state.printer):
            self._play(move)
        else:
            self.selection, self.typed_refusal = Selection(), attempt

    def _then(self, step: Step) -> None:
        failures = [failure for _, found in self.table.then(step) for failure in found]
        self.notice = Notice(failures or [Message("web-fact-holds")], is_fault=bool(failures))

    def _check_may_move(self) -> None:
        if not self.may_move:
            raise DuelError(Diagnostic("web-not-now"))

    def _settle(self) -> None:
        self.table_version += 1
        self.let_go()
        self.bot_is_stuck = False
        self.company.note_turn(self.state.game)

    # Arranging

    def arrange(self, on: bool) -> None:
        if on and (start := rebuilding.start_of_turn(self.state)) is not self.state:
            self.table.advance(start, "")
            self.notice = Notice([Message("web-back-to-start-of-turn")])
        self.is_arranging = on
        self.company.hides_nothing |= on
        self._settle()

    def touch(self, thing: str, place: str) -> None:
        """Pick a piece up, or put down the one that is held."""
        arrangement, touched = self._arrangement(), Held(thing, place)
        if self.held == touched:
            self.held = None
        elif self.held and not self._picks_another(arrangement, self.held, touched):
            held, self.held = self.held, None
            arrangement.put(held, touched)
            self._lay_out(arrangement)
            # A pile stays in hand, so that several of its tokens can be laid in a row.
            if held.thing.startswith("kind:") and self._arrangement().can_hold(held):
                self.held = held
        elif arrangement.can_hold(touched):
            self.held = touched

    def adjust_counter(self, counter: str, seat: int | None, by: int) -> None:
        arrangement = self._arrangement()
        arrangement.count(Spot(counter, seat), by)
        self._lay_out(arrangement)

    def give_turn(self, seat: int) -> None:
        arrangement = self._arrangement()
        if seat in self.state.game.rules.seats:
            arrangement.give_turn(seat)
            self._lay_out(arrangement)

    def choose_for_card(self, kind: str) -> None:
        arrangement = self._arrangement()
        if self.held and (card := arrangement.card_of(self.held)):
            arrangement.choose_for(card, kind)
            self._lay_out(arrangement)

    def clear_table(self) -> None:
        self._arrangement()
        self._reopen(self.state.opening._replace(givens=(), new_game=False))

    def _picks_another(self, arrangement: Arrangement, held: Held, touched: Held) -> bool:
        """Nothing can be put down where it lies already, nor a card on a token or the reverse."""
        is_a_card = arrangement.card_of(held) is not None
        is_same_pile = held.place == touched.place and not held.thing.startswith("cell:")
        is_other_sort = is_a_card != (arrangement.card_of(touched) is not None)
        return arrangement.can_hold(touched) and (is_same_pile or is_other_sort)

    def _given(self, step: Step) -> None:
        """Apply a `given` to the position on the table. The terminal starts from a blank one."""
        state = self.state
        is_under_way = bool(state.session.played)
        if is_under_way or (state.is_a_new_game and not state.with_given(step).is_a_new_game):
            start = rebuilding.start_of_turn(state)
            state = TableState.begin(state.workspace, rebuilding.opening_at(state, start.game))
        self.table.advance(state.with_given(step), step.text)
        self._settle()

    def _arrangement(self) -> Arrangement:
        if not self.is_arranging:
            raise DuelError(Diagnostic("web-not-now"))
        return Arrangement(rebuilding.start_of_turn(self.state).game)

    def _lay_out(self, arrangement: Arrangement) -> None:
        self._reopen(rebuilding.opening_at(self.state, arrangement.game()))

    def _reopen(self, opening: Opening) -> None:
        self.table.advance(TableState.begin(self.state.workspace, opening), "")
        self._settle()

    # Saving

    def facts_to_offer(self) -> list[Fact]:
        """What the moves did and, if a move has just been refused, that it cannot be made."""
        offered = saving.facts_to_offer(self.state, self.viewers)
        if refusal := self.refusal:
            because = next((each.rule for each in refusal.violations()), None)
            offered.append(facts.Cannot(refusal.player, refusal.phrase, because))
        return offered

    def save(self, file: str, title: str, numbers: Sequence[int]) -> None:
        """The scenario ends with those of `facts_to_offer` that have these numbers."""
        kept = [fact for number, fact in enumerate(self.facts_to_offer()) if number in numbers]
        path = saving.path_in_project(self.project, file.strip())
        if not (kept or self.state.closing_facts):
            raise DuelError(Diagnostic("web-keep-a-fact"))
        title = title.strip() or saving.title_to_offer(self.state, self.viewers)
        try:
            line, _ = Destination(path, self.state.with_refusal_kept()).save(title, kept)
        except DuelError as error:
            if self.viewers is not None and error.diagnostic.code == "would-not-pass":
                # The reason may quote any step of the scenario, which has every secret in it.
                raise DuelError(Diagnostic("web-would-not-pass")) from None
            raise
        self.notice = Notice([Message("saved-as", place=Location(str(path), line))])

    # The packs and the language

    def set_dialect(self, dialect: Dialect) -> None:
        if dialect is not self.state.reader.dialect:
            self.table = (
                rebuilding.carried_over(self.table, self.state.workspace, dialect) or self.table
            )
            self._settle()

    def reload_packs(self) -> None:
        """Play on under packs that have been saved. If they have a fault, the old ones stay."""
        if not self._files.have_changed():
            return
        workspace, state = Workspace(), self.state
        try:
            rules = workspace.rules(state.opening.packs)
        except DuelError as error:
            self.version += 1
            self.pack_faults = error.diagnostics
            return
        is_unchanged = rules.fingerprint == state.game.rules.fingerprint
        if is_unchanged and not (self.pack_faults or self._newer_packs):
            return
        self.begin_change()
        self.pack_faults, self._newer_packs = (), None
        if not is_unchanged:
            self._carry_over(workspace)

    def _carry_over(self, workspace: Workspace) -> None:
        old = self.state
        table = rebuilding.carried_over(self.table, workspace, old.reader.dialect)
        if table is None or table.now.game.rules.seats != old.game.rules.seats:
            self._newer_packs = workspace
            self.notice = Notice([Message("web-game-does-not-fit")], is_fault=True)
            return
        self.table = table
        is_whole = len(table.now.session.played) == len(old.session.played)
        said = Message("web-reloaded") if is_whole else Message("web-reloaded-from-position")
        self.notice = Notice([said])
        self._settle()
