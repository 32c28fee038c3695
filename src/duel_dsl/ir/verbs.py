"""Every verb of the packs' steps, in one entry each.

A verb that acts on the table has an effect: the type of each of its keys, and its code. The checker
and the compiler need nothing more. The code is a Python statement, written as `operations.py`
describes, except that each argument goes by its key. docs/engine.md says how to add one.

A verb that steers the rules, such as `call`, has no effect. It becomes a statement of its own,
in `lowering/effects.py`.
"""

from __future__ import annotations

from typing import NamedTuple

from duel_dsl.ir.types import (
    CARD,
    CELL,
    DEALT_ROW,
    DECK,
    GRID,
    KIND,
    ME,
    MOVE,
    NUMBER,
    PILE,
    PLAYER,
    ROW,
    TOKENS,
    TRUTH,
    Type,
)


class Effect(NamedTuple):
    """One meaning of a verb."""

    keys: tuple[str, ...]
    """The verb itself, then its other keys."""
    takes: tuple[Type, ...]
    """The type of each key's value."""
    code: str
    gives: Type | None = None
    """If it has one, the type of its code's value, which `as` can name."""
    may_wait: bool = False
    """Whether it can set off a question. Its code then says whether the game now waits."""
    on_any_grid: str = ""
    """Its code for cells that may lie on any grid, if the other needs to know which."""


class Verb(NamedTuple):
    word: str
    needs: frozenset[str]
    """The other keys that a step with this verb must always have."""
    keys: frozenset[str]
    """All the other keys that it can have."""
    effects: tuple[Effect, ...] = ()


VERBS: dict[str, Verb] = {}


def _effect(
    takes: dict[str, Type],
    code: str,
    gives: Type | None = None,
    may_wait: bool = False,
    on_any_grid: str = "",
) -> Effect:
    return Effect(tuple(takes), tuple(takes.values()), code, gives, may_wait, on_any_grid)


def _acts(*effects: Effect) -> None:
    """Add the verb that has these meanings."""
    word = effects[0].keys[0]
    keys = [
        frozenset(key for key, type in zip(each.keys, each.takes, strict=True) if type != ME)
        - {word}
        for each in effects
    ]
    result = {"as"} if any(effect.gives for effect in effects) else set()
    VERBS[word] = Verb(
        word, frozenset.intersection(*keys), frozenset().union(*keys, result), effects
    )


def _steers(word: str, needs: tuple[str, ...] = (), may_have: tuple[str, ...] = ()) -> None:
    VERBS[word] = Verb(word, frozenset(needs), frozenset((*needs, *may_have)))


# What `move` does depends on what is moved, so `lowering/effects.py` chooses among these.
CARDS_TO_ROW = _effect(
    {"move": CARD.list, "to": ROW, "quietly": TRUTH, "who": ME},
    "move_cards(s, {who}, {move}, {to}, True, {quietly})",
    may_wait=True,
)
CARDS_ONTO_DECK = _effect(
    {"move": CARD.list, "to": DECK, "quietly": TRUTH, "who": ME},
    "move_cards(s, {who}, {move}, {to}, False, {quietly})",
    may_wait=True,
)
CARDS_UNDER_DECK = _effect(
    {"move": CARD.list, "under": DECK, "quietly": TRUTH, "who": ME},
    "move_cards(s, {who}, {move}, {under}, True, {quietly})",
    may_wait=True,
)
CELLS_TO_PILE = _effect(
    {"move": CELL.list, "to": PILE},
    "take_cells(s, {grid}, {move}, s[{to}], {kinds})",
    gives=TOKENS,
    on_any_grid="GRIDS.take(s, {move}, s[{to}])",
)
TOKEN_TO_CELL = _effect(
    {"move": KIND, "from": PILE, "to": CELL},
    "put(s, {grid}, {move}, s[{from}], {to}, {kinds})",
    on_any_grid="GRIDS.put(s, {move}, s[{from}], {to})",
)
PIECE_TO_PILE = _effect(
    {"move": KIND, "from": PILE, "to": PILE}, "move_one({move}, s[{from}], s[{to}])"
)
TOKENS_TO_PILE = _effect(
    {"move": TOKENS, "from": PILE, "to": PILE},
    "move_tokens({move}, s[{from}], s[{to}])",
    gives=TOKENS,
)
DRAW = _effect(
    {"draw": NUMBER, "from": PILE, "to": PILE},
    "draw(s, {draw}, s[{from}], s[{to}], {kinds})",
    gives=TOKENS,
)
SHUFFLE = _effect({"shuffle": DECK.list}, "shuffle(s, {shuffle})")
SHOW = _effect({"show": CARD.list, "to": PLAYER.list}, "show(s, {show}, {to})")
GO_ON = _effect({"go-on": TRUTH}, "s[{AGAIN}] = {go-on}")
CANCEL = _effect({"cancel": MOVE}, "s[{CANCELLED}] |= 1 << {cancel}")
FORGET_CANCEL = _effect({"cancel": MOVE}, "s[{CANCELLED}] &= ~(1 << {cancel})")
START = _effect({"start": PLAYER}, "s[{STARTER}] = {start}")

_acts(
    CARDS_TO_ROW,
    CARDS_ONTO_DECK,
    CARDS_UNDER_DECK,
    CELLS_TO_PILE,
    TOKEN_TO_CELL,
    PIECE_TO_PILE,
    TOKENS_TO_PILE,
)
_acts(DRAW)
_acts(_effect({"fill": GRID, "from": PILE}, "fill(s, {grid}, {fill_order}, s[{from}], {kinds})"))
_acts(_effect({"swap": CELL.list}, "swap(s, {grid}, {swap})", on_any_grid="GRIDS.swap(s, {swap})"))
_acts(SHUFFLE)
_acts(_effect({"deal": DEALT_ROW}, "deal(s, {deal})"))
_acts(SHOW)
_steers("set", needs=("to",))
_steers("add", needs=("to",))
_steers("let", needs=("as",))
_steers("call", may_have=("with",))
_steers("ask", may_have=("with", "together"))
_acts(CANCEL)
_acts(GO_ON)
_acts(START)
_acts(_effect({"next-turn": PLAYER}, "s[{NEXT}] = {next-turn}"))
_steers("win", may_have=("by",))
_steers("end")
_steers("start-again", may_have=("keep",))
_steers("do")
