"""Every function, operator, attribute and test of the packs' expressions, in one entry each.

The checker takes a word's signature from here, the work limit its cost, and the compiler its code.
An entry is given a name only if other code builds it or looks for it. docs/engine.md says how to
add one.

An entry's code is a Python expression, with these fields:

    s                     the position (not a field, so it has no braces)
    {0}, {1}, …           an argument, which may be a list that the position goes on changing
    {0:tuple}             the same, as a value that stays as it is and can be compared
    {*: and }             every argument, joined by what follows the colon
    {it}                  the variable that a loop gives each member in turn
    {kinds}               how many kinds of token there are
    {grid}                the slot of the grid that the arguments' cells lie on
    {columns}, {rows}, {cell_names}, {fill_order}      those of that grid
    {NONE}                no kind or card
    {STARTER}, {USED}, …  a slot of the position, from `engine/runtime/state.py`

It may call the helpers that `engine/runtime/program.py` gathers and the sums of tokens that
`engine/compiler/queries.py` writes, and use the names that `Machine` adds to those.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from duel_dsl.ir.types import (
    ABILITY,
    ANY,
    CARD,
    CARD_TYPE,
    CELL,
    DECK,
    KIND,
    ME,
    MOVE,
    MOVES,
    NUMBER,
    PILE,
    PLAYER,
    ROW,
    SHAPE,
    SOMEONE,
    TOKENS,
    TRAIT,
    TRUTH,
    Type,
)

Notation = Literal["function", "operator", "attribute", "name", "test", "modifier", "implied"]
"""How a pack writes a word: `size(x)`, `x + y`, `x.row`, `starter`, `x is victorious`, the key
`plus:` of a modifier, or not at all, for what lowering adds by itself."""


class Operation(NamedTuple):
    """One meaning of a word. A word with several is told apart by its arguments."""

    word: str
    notation: Notation
    takes: tuple[Type, ...]
    gives: Type
    code: str
    reads_position: bool = False
    """If it does not, and nor do its arguments, it is worked out once for the whole game."""
    loops: bool = False
    """Whether its second argument is worked out for each member of the first, called `it`."""
    work: int = 1
    """What it counts for toward the limits on work, beside its arguments."""
    tests_victories: bool = False
    """Whether it works out every victory's condition, whose work then counts too."""
    on_any_grid: str = ""
    """Its code for cells that may lie on any grid, if the other needs to know which."""

    @property
    def written(self) -> tuple[Type, ...]:
        """The types of the arguments that a pack writes."""
        return tuple([type for type in self.takes if type != ME])

    def result_for(self, arguments: Sequence[Type]) -> Type:
        """The type that it gives for arguments of these types."""
        if self.gives.one not in (ANY, CELL):
            return self.gives
        for pattern, found in zip(self.takes, arguments, strict=True):
            if pattern.name == self.gives.name:
                member = found.one if pattern.many else found
                return member.list if self.gives.many else member
        raise TypeError(self)


OPERATIONS: dict[Notation, dict[str, list[Operation]]] = {}
"""By notation and word, the meanings in the order in which they are tried."""


def meanings(notation: Notation, word: str) -> Sequence[Operation]:
    return OPERATIONS[notation].get(word, ())


def _add(
    notation: Notation, word: str, takes: list[Type], gives: Type, code: str, **facts: Any
) -> Operation:
    operation = Operation(word, notation, tuple(takes), gives, code, **facts)
    OPERATIONS.setdefault(notation, {}).setdefault(word, []).append(operation)
    return operation


_function = partial(_add, "function")
_operator = partial(_add, "operator")
_attribute = partial(_add, "attribute")
_name = partial(_add, "name")
_test = partial(_add, "test")
_modifier = partial(_add, "modifier")
_implied = partial(_add, "implied")

# Functions. Loops build a list even for `all` and `any`, since that beats a generator when it is
# this short.

SIZE = _function("size", [ANY.list], NUMBER, "len({0})")
SIZE_OF_TOKENS = _function("size", [TOKENS], NUMBER, "total({0})")
ALL = _function("all", [ANY.list, TRUTH], TRUTH, "all([{1} for {it} in {0}])", loops=True)
SOME = _function("any", [ANY.list, TRUTH], TRUTH, "any([{1} for {it} in {0}])", loops=True)
_function("count", [ANY.list, TRUTH], NUMBER, "sum([1 for {it} in {0} if {1}])", loops=True)
_function("sum", [ANY.list, NUMBER], NUMBER, "sum([{1} for {it} in {0}])", loops=True)
MIN = _function("min", [NUMBER, NUMBER], NUMBER, "min({0}, {1})")
MAX = _function("max", [NUMBER, NUMBER], NUMBER, "max({0}, {1})")
_function("remainder", [NUMBER, NUMBER], NUMBER, "remainder({0}, {1})")
_function("most-alike", [TOKENS], NUMBER, "most_alike({0})")
ONE_EACH = _function("one-each", [KIND.list], TOKENS, "one_each({0}, {kinds})")
_function(
    "tokens-on",
    [CELL.list],
    TOKENS,
    "one_each([s[{grid}][n] for n in {0}], {kinds})",
    reads_position=True,
    on_any_grid="one_each([GRIDS.kind(s, n) for n in {0}], {kinds})",
)
ALIKE = _function(
    "alike",
    [CELL.list],
    TRUTH,
    "(len({{s[{grid}][n] for n in {0}}}) <= 1)",
    reads_position=True,
    on_any_grid="(len({{GRIDS.kind(s, n) for n in {0}}}) <= 1)",
)
_function(
    "longest-line",
    [CELL.list],
    NUMBER,
    "longest_line({columns}, {0})",
    on_any_grid="GRIDS.longest_line({0})",
)
_function("top", [DECK], CARD, "(s[{0}] or [{NONE}])[0]", reads_position=True)
_function("top", [DECK, NUMBER], CARD.list, "s[{0}][:max(0, {1})]", reads_position=True)
TOPS = _function("tops", [DECK.list], CARD.list, "tops(s, {0})", reads_position=True)
CAN = _function("can", [ME, MOVES], TRUTH, "can_play(s, {0}, {1})", reads_position=True)
_function("sees", [ME, CARD], TRUTH, "sees(s, {0}, {1})", reads_position=True)
_function("made", [MOVE], NUMBER, "s[{USED}].count({0})", reads_position=True)

# One member of a list, with what stands in if the list is empty. Of equals, the first is taken.
for _member, _no_member in (
    (CARD, "{NONE}"),
    (KIND, "{NONE}"),
    (DECK, "{NONE}"),
    (NUMBER, "0"),
    (PLAYER, "s[{TURN}]"),
):
    _one_of = partial(_function, gives=_member, reads_position=_member == PLAYER)
    _by_score = "({0}, key=lambda {it}: {1:tuple}, default=" + _no_member + ")"
    _one_of("first", [_member.list], code="nth({0}, 1, " + _no_member + ")")
    _one_of("highest", [_member.list, NUMBER.list], code="max" + _by_score, loops=True)
    _one_of("lowest", [_member.list, NUMBER.list], code="min" + _by_score, loops=True)
# No value stands for no cell, so a cell comes as a list of one or of none.
_function("first", [CELL.list], CELL.list, "{0}[:1]")
for _word, _order in (("highest", ", reverse=True"), ("lowest", "")):
    _code = "sorted({0}, key=lambda {it}: {1:tuple}" + _order + ")[:1]"
    _function(_word, [CELL.list, NUMBER.list], CELL.list, _code, loops=True)
_function("first", [ANY.list, NUMBER], ANY.list, "{0}[:max(0, {1})]")

# Operators. `lowering/expression.lark` says how they are written.

PLUS = _operator("+", [NUMBER, NUMBER], NUMBER, "({0} + {1})")
TOKENS_PLUS = _operator("+", [TOKENS, TOKENS], TOKENS, "plus({0}, {1})")
MINUS = _operator("-", [NUMBER, NUMBER], NUMBER, "({0} - {1})")
TOKENS_MINUS = _operator("-", [TOKENS, TOKENS], TOKENS, "minus({0}, {1})")
_operator("*", [NUMBER, NUMBER], NUMBER, "bounded({0} * {1})")
TOKENS_TIMES = _operator("*", [TOKENS, NUMBER], TOKENS, "times({0}, {1})")
_operator("/", [NUMBER, NUMBER], NUMBER, "divide({0}, {1})")
RANGE = _operator("..", [NUMBER, NUMBER], NUMBER.list, "numbers_between({0}, {1})")
EQUAL = _operator("==", [ANY, ANY], TRUTH, "({0:tuple} == {1:tuple})")
_operator("!=", [ANY, ANY], TRUTH, "({0:tuple} != {1:tuple})")
LESS = _operator("<", [NUMBER, NUMBER], TRUTH, "({0} < {1})")
AT_MOST = _operator("<=", [NUMBER, NUMBER], TRUTH, "({0} <= {1})")
MORE = _operator(">", [NUMBER, NUMBER], TRUTH, "({0} > {1})")
AT_LEAST = _operator(">=", [NUMBER, NUMBER], TRUTH, "({0} >= {1})")
_operator("<=", [TOKENS, TOKENS], TRUTH, "(not any(minus({0}, {1})))")
_operator(">=", [TOKENS, TOKENS], TRUTH, "(not any(minus({1}, {0})))")
AND = _operator("and", [TRUTH, TRUTH], TRUTH, "({*: and })")
OR = _operator("or", [TRUTH, TRUTH], TRUTH, "({*: or })")
NOT = _operator("not", [TRUTH], TRUTH, "(not {0})")
IF = _operator("if", [TRUTH, ANY, ANY], ANY, "({1} if {0} else {2})")
IN = _operator("in", [ANY, ANY.list], TRUTH, "({0:tuple} in {1})")
WHERE = _operator("where", [ANY.list, TRUTH], ANY.list, "[{it} for {it} in {0} if {1}]", loops=True)
TOKENS_WHERE = _operator(
    "where", [TOKENS, TRUTH], TOKENS, "[n if {1} else 0 for {it}, n in enumerate({0})]", loops=True
)
_operator("has", [PLAYER, ABILITY], TRUTH, "(s[{HOLDERS} + {0}][{1}] != ())", reads_position=True)
_operator("has", [CARD, ABILITY], TRUTH, "({1} in ABILITIES[{0}])")
HAS_TRAIT = _operator("is", [KIND, TRAIT], TRUTH, "{1}[{0}]")
_operator("is", [CARD, CARD_TYPE], TRUTH, "(TYPES[{0}] == {1})")
HAS_SHAPE = _operator(
    "is",
    [CELL.list, SHAPE],
    TRUTH,
    "has_shape({columns}, {rows}, {1}, {0})",
    on_any_grid="GRIDS.has_shape({1}, {0})",
)
_operator("[]", [NUMBER.list, NUMBER], NUMBER, "nth({0}, {1}, 0)")
_operator("[]", [KIND.list, NUMBER], KIND, "nth({0}, {1}, {NONE})")
_operator("[]", [CARD.list, NUMBER], CARD, "nth({0}, {1}, {NONE})")
_operator("[]", [PLAYER.list, NUMBER], PLAYER, "nth({0}, {1}, s[{TURN}])", reads_position=True)
# A pile is not turned into its tokens first, since it also holds markers.
AMOUNT_IN_PILE = _operator(
    "[]", [PILE, KIND], NUMBER, "amount_of(s[{0}], {1})", reads_position=True, work=2
)
AMOUNT = _operator("[]", [TOKENS, KIND], NUMBER, "amount_of({0}, {1})")

# Attributes, names and tests. Where a pack has a thing of the same name, the pack's is meant.

_attribute("deck", [CARD], DECK, "HOMES[{0}]")
DECKS_OF = _attribute("decks", [ROW], DECK.list, "DECKS_OF[{0}]")
KIND_ON = _attribute(
    "kind", [CELL], KIND, "s[{grid}][{0}]", reads_position=True, on_any_grid="GRIDS.kind(s, {0})"
)
_attribute("column", [CELL], NUMBER, "({0} % {columns} + 1)", on_any_grid="GRIDS.column({0})")
_attribute("row", [CELL], NUMBER, "({0} // {columns} + 1)", on_any_grid="GRIDS.row({0})")
_attribute("next-player", [PLAYER], PLAYER, "NEXT_SEAT[{0}]")
_attribute("previous-player", [PLAYER], PLAYER, "SEATS_FROM[{0}][-1]")
_attribute("others", [PLAYER], PLAYER.list, "SEATS_FROM[{0}][1:]")
_attribute(
    "turn-order", [PLAYER], NUMBER, "(SEATS_FROM[s[{STARTER}]].index({0}) + 1)", reads_position=True
)
OPPONENT = _name("opponent", [ME], PLAYER, "NEXT_SEAT[{0}]")
_name("next-player", [ME], PLAYER, "NEXT_SEAT[{0}]")
_name("previous-player", [ME], PLAYER, "SEATS_FROM[{0}][-1]")
_name("others", [ME], PLAYER.list, "SEATS_FROM[{0}][1:]")
_name("everyone", [ME], PLAYER.list, "SEATS_FROM[{0}]")
_name("players", [], NUMBER, "len(NEXT_SEAT)")
_name("box", [], TOKENS, "BOX")
STARTER = _name("starter", [], PLAYER, "s[{STARTER}]", reads_position=True)
VICTORIOUS = _test(
    "victorious",
    [PLAYER],
    TRUTH,
    "(victories(s, {0}) != ())",
    reads_position=True,
    tests_victories=True,
)

# Modifiers, in the order in which they apply. Each takes the value so far, and its own amount.

_modifier("set", [ANY, ANY], ANY, "{1:tuple}")
_modifier("plus", [NUMBER, NUMBER], NUMBER, "({0} + {1})")
_modifier("plus", [TOKENS, TOKENS], TOKENS, "plus({0}, {1})")
_modifier("minus", [NUMBER, NUMBER], NUMBER, "({0} - {1})")
DISCOUNT = _modifier("minus", [TOKENS, TOKENS], TOKENS, "minus({0}, {1})")
_modifier("at-least", [NUMBER, NUMBER], NUMBER, "max({0}, {1})")
_modifier("at-least", [TOKENS, TOKENS], TOKENS, "tuple(map(max, {0}, {1}))")
_modifier("at-most", [NUMBER, NUMBER], NUMBER, "min({0}, {1})")
_modifier("at-most", [TOKENS, TOKENS], TOKENS, "tuple(map(min, {0}, {1}))")

# What lowering adds by itself.

CARDS_IN = _implied("cards-in", [ANY], CARD.list, "s[{0}]", reads_position=True)
TOKENS_IN = _implied("tokens-in", [PILE], TOKENS, "s[{0}][:{kinds}]", reads_position=True)
CARDS_WITH = _implied(
    "cards-with", [PLAYER, ABILITY], CARD.list, "s[{HOLDERS} + {0}][{1}]", reads_position=True
)
IS_BARE = _implied("is-bare", [PILE], TRUTH, "(not any(s[{0}]))", reads_position=True)
SORTED = _implied("sorted", [ANY.list], ANY.list, "sorted({0})")
EVERYONE_FROM = _implied("everyone-from", [PLAYER], PLAYER.list, "SEATS_FROM[{0}]")
EVERYONE_BUT = _implied("everyone-but", [PLAYER], PLAYER.list, "SEATS_FROM[{0}][1:]")
TURN_NUMBER = _implied(
    "turn-number", [], NUMBER, "(s[{TURNS}] - s[{EARLIER_TURNS}])", reads_position=True
)
IS_CANCELLED = _implied(
    "cancelled", [MOVE], TRUTH, "(s[{CANCELLED}] >> {0} & 1)", reads_position=True
)
AS_SOMEONE = _implied("someone", [PLAYER], SOMEONE, "{0}")
WHOEVER = _implied("whoever", [SOMEONE], PLAYER.list, "things_in(({0},))")
FACES_OR_BACKS = _implied(
    "faces-or-backs", [PLAYER, CARD.list], CARD.list, "looks(s, {0}, {1})", reads_position=True
)
BEHIND_BACK = _implied(
    "behind-back",
    [PLAYER, CARD.list, CARD],
    CARD.list,
    "at_random(s, that_look_like(s, {0}, {1}, {2}), card_id)",
    reads_position=True,
)
CELL_ON_ANY_GRID = _implied("on-any-grid", [CELL, NUMBER], CELL, "({0} + {1})")
CELLS_ON_ANY_GRID = _implied(
    "on-any-grid", [CELL.list, NUMBER], CELL.list, "[n + {1} for n in {0}]"
)
PRINTED_MARKERS = _implied(
    "printed-markers", [CARD, NUMBER, KIND], NUMBER, "MARKERS[{0}].get(({1}, {2}), 0)"
)
ROUNDS = _implied("repeat", [NUMBER], NUMBER.list, "range(bounded({0}))")

# A draw gives a list of one member, or of none. Its last argument turns a member into what
# `drawing` calls it, so only what a scenario can name is left to chance.
for _members, _code in (
    (NUMBER.list, "at_random(s, {0}, str)"),
    (KIND.list, "at_random(s, things_in({0}), int)"),
    (CARD.list, "at_random(s, things_in({0}), card_id)"),
):
    _implied("for-random", [_members], _members, _code, reads_position=True)
_implied(
    "for-random",
    [CELL.list],
    CELL.list,
    "at_random(s, {0}, {cell_names}.__getitem__)",
    reads_position=True,
    on_any_grid="at_random(s, {0}, GRIDS.names.__getitem__)",
)
