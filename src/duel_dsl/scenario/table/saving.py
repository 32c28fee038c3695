"""Adds what was played to a file, in words that mean the same under that file's rules, players and background.

Nothing is written until the file, as it would be, has been read back and its last scenario has passed.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from duel_dsl.engine.game import Game
from duel_dsl.errors import DuelError
from duel_dsl.files import decode
from duel_dsl.packs.lookup import PackName, find, shelves_for
from duel_dsl.scenario import english
from duel_dsl.scenario.arranging import arrange
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.claims import Claims
from duel_dsl.scenario.describing.amounts import say_amount, say_setting
from duel_dsl.scenario.describing.position import Indescribable, describe_position, same_position
from duel_dsl.scenario.describing.text import Sentence, scenario_text
from duel_dsl.scenario.document import items_of, parse_document
from duel_dsl.scenario.positions import Layer, Positions
from duel_dsl.scenario.runner import packs_of, run_case, session_at
from duel_dsl.scenario.scene import quantity_of
from duel_dsl.scenario.script import Script, read_script
from duel_dsl.scenario.sources import Source, read_source
from duel_dsl.scenario.suite import cases_in_text
from duel_dsl.scenario.table.drafting import played_steps, seed_of, typed_givens
from duel_dsl.scenario.table.stage import Stage, step_of
from duel_dsl.workspace import DEFAULT_PACK, load_rules

ELSEWHERE = "Save it to another file."


class Destination:
    """A file, and a stage that is to be added to it. Raises DuelError if it cannot be."""

    def __init__(self, path: Path, stage: Stage) -> None:
        self.path, self.stage, self.rules = path, stage, stage.game.rules
        text = self._source().text
        self.document = parse_document(text if text.strip() else self._header(), str(path))
        headers = self.document.headers
        background = Positions(self.document).layers(self.document.background)
        self.blank = Case(
            str(path), 1, "", (), None, headers.get("RULES"), headers.get("PLAYERS"), background
        )
        has_the_rules = not text.strip() or self._are_the_rules(packs_of(self.blank))
        self.own_rules = [] if has_the_rules else self._pack_names()
        if problems := read_script(self.blank, self.rules).problems:
            raise DuelError(
                f"Under these rules, {problems[0].location} is a mistake: {problems[0].message} {ELSEWHERE}"
            )
        self.givens = self._givens()

    def save(self, title: str, closing: Sequence[str]) -> tuple[int, str]:
        """Returns the line that the scenario starts on, and its text."""
        source, fault = self._source(), ""
        # A pack's path starts from the file's folder. If that cannot be made, writing the file says why.
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        # A shuffle cannot be written down. After one, only the same seed and the same draws give the same game.
        for pinned in (True, False):
            text = scenario_text(title, self._steps(closing, pinned=pinned), self.own_rules)
            content = source.extended(self._lead_in(source.text) + text)
            case = cases_in_text(decode(content), str(self.path))[-1]
            if not (fault := self._fault_of(case)):
                source.replace(content)
                return case.line, text
        raise DuelError(f"The scenario would not pass in {self.path}: {fault}")

    def _source(self) -> Source:
        return (
            read_source(self.path)
            if os.path.lexists(self.path)
            else Source(self.path, line_end=os.linesep)
        )

    def _header(self) -> str:
        """What a new file starts with."""
        rules, players = self._pack_names(), self.stage.opening.players
        lines = [f"rules: {', '.join(rules)}\n"] if rules != [DEFAULT_PACK] else []
        return "".join([*lines, f"players: {players.text}\n"] if players else lines)

    def _lead_in(self, text: str) -> str:
        if not text.strip():
            return f"{header}\n" if (header := self._header()) else ""
        return "" if text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"

    def _pack_names(self) -> list[str]:
        return [self._pack_name(pack) for pack in self.stage.opening.packs]

    def _pack_name(self, pack: PackName) -> str:
        """Its name if that leads to it from the file as well, and otherwise its path from there."""
        folder = self.path.absolute().parent
        found = find(pack.name, pack.folder, shelves_for(pack.folder))
        with suppress(DuelError):
            if find(pack.name, folder, shelves_for(folder)) == found:
                return pack.name
        path = Path(os.path.relpath(found, folder.resolve())).as_posix()
        return path if path.startswith("../") else f"./{path}"

    def _are_the_rules(self, packs: Sequence[PackName]) -> bool:
        try:
            return load_rules(packs).fingerprint == self.rules.fingerprint
        except DuelError:
            return False

    def _givens(self) -> list[str]:
        """The player's own words if they will do, and otherwise the position itself."""
        if self._rebuilds(typed := [self._renamed(given) for given in typed_givens(self.stage)]):
            return typed
        with suppress(Indescribable):
            if self._rebuilds(short := describe_position(self.stage.start)):
                return short
            overriding = list(
                dict.fromkeys(
                    [*describe_position(self.stage.start, exact=True), *self._overrides()]
                )
            )
            if self._rebuilds(overriding):
                return self._fewest(overriding)
        raise DuelError(f"The background of {self.path} cannot go with this position. {ELSEWHERE}")

    def _overrides(self) -> Iterator[str]:
        """What the background may say that a description of a position would not."""
        claims, start = Claims(read_script(self.blank, self.rules)), self.stage.start
        yield from (say_setting(id, start.settings[id]) for id in claims.settings)
        for player, total in claims.totals:
            yield f"{english.PLAYERS[player]} has {say_amount(self.rules, quantity_of(start, player, total), total)}"

    def _fewest(self, givens: list[str]) -> list[str]:
        for given in givens[::-1]:
            if self._rebuilds(others := [other for other in givens if other != given]):
                givens = others
        return givens

    def _rebuilds(self, givens: Iterable[str]) -> bool:
        try:
            script = self._script(givens)
            return not script.problems and same_position(arrange(script), self.stage.start)
        except DuelError:
            return False

    def _script(self, givens: Iterable[str]) -> Script:
        own = Layer(tuple((step_of("given", text), self.blank.players) for text in givens))
        return read_script(self.blank._replace(givens=(*self.blank.givens, own)), self.rules)

    def _steps(self, closing: Sequence[str], *, pinned: bool) -> list[Sentence]:
        seed = [] if pinned else [f"seed {seed_of(self.stage)}"]
        steps = [
            *played_steps(self.stage, pinned=pinned),
            *(Sentence("then", fact) for fact in closing),
        ]
        givens = [Sentence("given", text) for text in dict.fromkeys([*self.givens, *seed])]
        return givens + [Sentence(role, self._renamed(text)) for role, text in steps]

    def _renamed(self, text: str) -> str:
        """`player` and `opponent` work in any file. No other word of a sentence can be spelt like a name."""
        theirs = items_of(self.blank.players.text) if self.blank.players else english.PLAYERS
        if list(theirs) == list(self.stage.names):
            return text
        for name, usual in sorted(
            zip(self.stage.names, english.PLAYERS, strict=True), key=lambda pair: -len(pair[0])
        ):
            spelling = r"\s+".join(map(re.escape, name.split()))
            text = re.sub(rf"(?<![^\s,]){spelling}(?![^\s,])", usual, text, flags=re.IGNORECASE)
        return text

    def _fault_of(self, case: Case) -> str:
        if message := run_case(case).message:
            return message
        if not self._are_the_rules(packs_of(case)):
            return "its rules cannot be named from there."
        return (
            ""
            if same_position(_last_position(case), self.stage.game)
            else "it would end in another position."
        )


def _last_position(case: Case) -> Game:
    return session_at(case, case.extent.stop).game
