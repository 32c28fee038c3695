"""A user's own function as a bot, and players by name."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from random import Random

from duel_dsl.api.playing import Game, Move
from duel_dsl.bots.built_in import BOTS, Bot
from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.engine import game as engine
from duel_dsl.engine.values import MoveCode
from duel_dsl.errors import DuelError
from duel_dsl.text import shortened

PlayerFunction = Callable[[Game, Random], Move | str]


@dataclass(frozen=True)
class OwnPlayer:
    """Shows a user's function only an imagined game, and checks the move that it gives."""

    choose: PlayerFunction

    def __call__(self, game: engine.Game, moves: engine.LegalMoves, chance: Random) -> MoveCode:
        assert game.player is not None
        imagined = game.imagine(game.player, chance)
        chosen = self.choose(Game._around(imagined), chance)
        if not isinstance(chosen, Move | str):
            name = getattr(self.choose, "__name__", repr(self.choose))
            raise DuelError(
                Diagnostic("player-gave-no-move", player=name, value=shortened(repr(chosen)))
            )
        # A move that is legal in what was imagined is legal in the real game.
        if isinstance(chosen, Move) and chosen._source is imagined:
            return chosen._code
        return Game._around(game)._checked(chosen)


@dataclass(frozen=True)
class _NamedPlayer(OwnPlayer):
    """For the command line, where whatever goes wrong is told in a sentence."""

    name: str

    def __call__(self, game: engine.Game, moves: engine.LegalMoves, chance: Random) -> MoveCode:
        try:
            return super().__call__(game, moves, chance)
        except DuelError as error:
            if error.diagnostic.code == "player-gave-no-move":
                raise
            fault = Diagnostic("player-move-refused", player=self.name, fault=error.diagnostic)
            raise DuelError(fault) from None
        except Exception as error:
            raise DuelError(_raised(self.name, error)) from None


def bot_named(name: str) -> Bot:
    """A built-in bot, or `module:function`, looked for first in the working directory."""
    if name in BOTS:
        return BOTS[name]
    source, _, function = name.rpartition(":")
    if not source:
        unknown = Diagnostic("unknown-player", name=name, bots=BOTS)
        raise DuelError(unknown.suggesting(name, BOTS))
    file = Path(source)
    folder, module_name = (file.parent, file.stem) if file.suffix == ".py" else (Path(), source)
    # Worker processes are given this path too.
    if (absolute := str(folder.absolute())) not in sys.path:
        sys.path.insert(0, absolute)
    try:
        module = import_module(module_name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise DuelError(Diagnostic("no-player-module", name=source)) from None
        raise DuelError(_raised(name, error)) from None
    if not callable(choose := getattr(module, function, None)):
        missing = Diagnostic("no-player-function", module=source, name=function)
        raise DuelError(missing.suggesting(function, dir(module)))
    return _NamedPlayer(choose, name)


def _raised(player: str, error: Exception) -> Diagnostic:
    """It points at the last line that ran outside this program and Python's importer."""
    fault = Diagnostic("player-raised", player=player, error=f"{type(error).__name__}: {error}")
    own = str(Path(__file__).parents[1])
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith((own, "<")) and "importlib" not in frame.filename:
            place = Location(frame.filename, frame.lineno or 0)
            return fault.advising(Message("player-raised-at", place=place))
    return fault
