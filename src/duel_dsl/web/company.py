"""Who sits at the table, and so whose secrets the one screen may show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from duel_dsl.engine.game import Game

PERSON = ""
USUAL_BOT = "strong"


@dataclass
class Company:
    players: Sequence[str]
    """For each seat, the name of a bot, or PERSON."""
    hides_nothing: bool = False
    """Whether the people have asked to see every secret, as a referee does."""
    at_the_screen: int | None = None
    """Of several people, the one who has said that they alone are looking."""

    @classmethod
    def against_bots(cls, seats: int) -> Company:
        return cls([PERSON] + [USUAL_BOT] * (seats - 1))

    @classmethod
    def of_people(cls, seats: int) -> Company:
        return cls([PERSON] * seats)

    def bot_to_move(self, game: Game) -> str:
        return PERSON if game.player is None else self.players[game.player]

    def viewers(self, game: Game) -> tuple[int, ...] | None:
        """The page is told only what every one of these seats sees, or for None, everything."""
        if self.hides_nothing:
            return None
        if game.player is not None and game.player == self.at_the_screen:
            return (game.player,)
        people = [seat for seat, player in enumerate(self.players) if player == PERSON]
        return tuple(people or game.rules.seats)

    def waits_for_handover(self, game: Game) -> bool:
        """Whether the person to move has secrets, and has yet to say that the others look away."""
        viewers = self.viewers(game)
        if game.player is None or self.bot_to_move(game) or viewers is None:
            return False
        return game.view(game.player) != game.view(*viewers)

    def may_move(self, game: Game) -> bool:
        return not (game.player is None or self.bot_to_move(game) or self.waits_for_handover(game))

    def as_known(self, game: Game) -> Game:
        """The game, with all that its mover does not see made up, so that no answer can tell it."""
        if self.hides_nothing or game.player is None:
            return game
        return game.imagine(game.player, Random(0))

    def note_turn(self, game: Game) -> None:
        if game.player != self.at_the_screen:
            self.at_the_screen = None
