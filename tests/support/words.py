"""How to write each word of the tables in `ir/`, in a pack that extends the base game."""

from duel_dsl.ir import types
from duel_dsl.ir.operations import OPERATIONS

OPERATIONS_WRITTEN = [
    operation
    for notation, words in OPERATIONS.items()
    for meanings in words.values()
    for operation in meanings
    if notation not in ("implied", "modifier") and operation.word != "tops"
]

# A value of each type that a signature can ask for. A word that takes a new type needs one here.
SAMPLES = {
    types.NUMBER: "2",
    types.NUMBER.list: "[1, 2]",
    types.TRUTH: "true",
    types.PLAYER: "me",
    types.PLAYER.list: "[me]",
    types.KIND: "red",
    types.KIND.list: "gem",
    types.TOKENS: "(2 red)",
    types.CARD: "top(deck-1)",
    types.CARD.list: "top(deck-1, 1)",
    types.CELL: "a1",
    types.CELL.list: "[a1, b1]",
    types.DECK: "deck-1",
    types.DECK.list: "[deck-1]",
    types.ROW: "pyramid",
    types.DEALT_ROW: "pyramid",
    types.PILE: "bag",
    types.GRID: "board",
    types.ANY: "red",
    types.ANY.list: "gem",
    types.ABILITY: "steal",
    types.CARD_TYPE: "jewel",
    types.TRAIT: "gem",
    types.SHAPE: "line",
    types.MOVE: "buy",
    types.MOVES: "buy",
}


def written(operation, values):
    """The operation as a pack writes it, with these arguments."""
    word = operation.word
    match operation.notation, word:
        case "function", _:
            return f"{word}({', '.join(values)})"
        case "attribute", _:
            return f"{values[0]}.{word}"
        case "name", _:
            return word
        case "test", _:
            return f"{values[0]} is {word}"
        case _, "if":
            return "if {} then {} else {}".format(*values)
        case _, "[]":
            return "{}[{}]".format(*values)
        case _, "not":
            return f"not {values[0]}"
    return f" {word} ".join(values)
