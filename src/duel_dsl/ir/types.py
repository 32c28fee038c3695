"""The types of the values that rules work with, and the patterns that signatures add to them."""

from __future__ import annotations

from typing import NamedTuple

NONE = -1
"""No token, card or place. Tables end with an entry for it, so a look-up needs no test first."""


class Type(NamedTuple):
    name: str
    many: bool = False
    """Whether it is a list of such values."""
    grid: int = NONE
    """For a cell: the position of its grid among the places."""
    words: tuple[str, ...] = ()
    """For a word: those that it can be."""
    any_grid: bool = False
    """For a cell: whether it may lie on any grid. `grid` is then the first, whose cells keep their
    names and numbers; `Ruleset.cell_name` and `Ruleset.first_cell` give those of the others."""

    @property
    def one(self) -> Type:
        return Type(self.name, False, *self[2:]) if self.many else self

    @property
    def list(self) -> Type:
        return self if self.many else Type(self.name, True, *self[2:])

    @property
    def is_sequence(self) -> bool:
        """Whether a value is a list, or the count of each kind of token."""
        return self.many or self.name == "tokens"

    @property
    def may_be_nothing(self) -> bool:
        """Whether NONE is among its values or, for a list, its members."""
        return self.name in ("kind", "card", "deck", "someone", "nothing")


NUMBER = Type("number")
TRUTH = Type("truth")
PLAYER = Type("player")
SOMEONE = Type("someone")
"""A player or NONE, as a card's field holds. It cannot stand for a player, who is always there."""
KIND = Type("kind")
CARD = Type("card")
DECK = Type("deck")
ROW = Type("row")
PILE = Type("pile")
TOKENS = Type("tokens")
NOTHING = Type("nothing")

# Patterns. A signature may ask for one, but no value has such a type.

ANY = Type("any")
"""A value of any type. As a result, it is the type of the first argument that matched it."""
CELL = Type("cell")
"""A cell of any grid."""
WORD = Type("word")
"""One of the words that a choice lists."""
ME = Type("me")
"""The player who is `me`. The pack does not write this argument."""
GRID = Type("grid")
"""All the cells of a grid, by the grid's name."""
DEALT_ROW = Type("dealt-row")
"""A row that says what it `shows`."""

# What a `Reference` can name.

ABILITY = Type("ability")
CARD_TYPE = Type("card-type")
TRAIT = Type("trait")
SHAPE = Type("shape")
MOVE = Type("move")
MOVES = Type("moves")
"""A move, or a group of them."""
