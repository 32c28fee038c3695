"""The types of the values that rules work with."""

from __future__ import annotations

from typing import NamedTuple

NONE = -1
"""No token, card or place. Tables end with an entry for it, so that it needs no test before a look-up."""


class Type(NamedTuple):
    name: str
    """number, truth, player, kind, card, cell, deck, row, pile, tokens, word or nothing."""
    many: bool = False
    grid: int = NONE
    words: tuple[str, ...] = ()
    """For a word: those that it can be."""

    @property
    def one(self) -> Type:
        return self._replace(many=False)

    @property
    def list(self) -> Type:
        return self._replace(many=True)

    @property
    def may_be_nothing(self) -> bool:
        """Whether NONE is among its values or, for a list, its members."""
        return self.name in ("kind", "card", "deck", "nothing")


NUMBER = Type("number")
TRUTH = Type("truth")
PLAYER = Type("player")
KIND = Type("kind")
CARD = Type("card")
DECK = Type("deck")
ROW = Type("row")
PILE = Type("pile")
TOKENS = Type("tokens")
NOTHING = Type("nothing")
