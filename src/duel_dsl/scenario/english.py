"""All the English that scenarios are read with. The grammars spell no word, so a language is one such file."""

from __future__ import annotations

HEADINGS = {
    "feature": "FEATURE",
    "rules": "RULES",
    "players": "PLAYERS",
    "positions": "POSITIONS",
    "background": "BACKGROUND",
    "position": "POSITION",
    "scenario": "SCENARIO",
    "examples": "EXAMPLES",
}
STEP_WORDS = {"given": "given", "when": "when", "then": "then", "and": "", "but": ""}
"""The role that each gives its step; none means that of the step before."""

PLAYERS = ("player", "opponent")
KNOWN_FAULT_TAG = "fails"
NOTE_COLUMN = "note"
POSITION = "position"
TOKEN = "token"
GAME = "game"
AND = "and"
IGNORED = "the"
NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
"""Not counts: known only so that a message can say so."""
ARTICLES = ("a", "an")
SPELLINGS = (("color", "colour"), ("’", "'"), ("\u2010", "-"), ("\u2011", "-"))
IRREGULAR = {"has": ("have",), "does": ("do",), "is": ("are",)}

# The first phrase of each is the one that messages use. A word that ends in * is a verb or a noun, and inflects.
KEYWORDS = {
    "CARDS": ("cards*",),
    "GAME": ("game*",),
    "NOBODY_HAS_WON": ("nobody has won",),
    "NOTHING": ("nothing",),
    "ONLY": ("only",),
    "TOKENS": ("tokens*",),
    "_AND": (",", "and", ", and"),
    "_APPLIES": ("applies*",),
    "_ARTICLE": ARTICLES,
    "_AS": ("as",),
    "_AT": ("at",),
    "_BECAUSE": ("because",),
    "_BY": ("by",),
    "_CAN": ("can",),
    "_CANNOT": ("cannot", "can not", "can't"),
    "_CARD": ("card*",),
    "_COSTING": ("costing",),
    "_DOES_NOT": ("does not", "doesn't", "don't"),
    "_DRAWING": ("drawing",),
    "_ENDS_WITH": ("ends* with",),
    "_FROM": ("from",),
    "_GOES_ON": ("goes* on",),
    "_HAS": ("has",),
    "_IS": ("is",),
    "_IS_DRAWN": ("is drawn",),
    "_IS_EMPTY": ("is empty",),
    "_IS_TO_PLAY": ("is to play",),
    "_IT_IS_REFUSED": ("it is refused", "it's refused"),
    "_MUST": ("must",),
    "_NEW_GAME": ("new game*", "a new game"),
    "_NOTHING_ELSE_CHANGES": ("nothing else changes*",),
    "_SEED": ("seed*",),
    "_SEES": ("sees*",),
    "_SETTING": ("setting*",),
    "_SHOWS": ("shows*",),
    "_STARTED": ("started",),
    "_STARTS_A_TURN": ("starts* a turn*", "starts* turn*"),
    "_STARTS_WITH": ("starts* with",),
    "_WAYS_TO": ("ways* to",),
    "_WINS": ("wins*",),
    "_WITH": ("with",),
}
VALUED_KEYWORDS: dict[str, dict[str, object]] = {
    "BOUND": {"at least": "at least", "at most": "at most"},
    "COUNT_WORD": {"no": 0, "a": 1, "an": 1},
    "DIRECTION": {"gains*": 1, "loses*": -1},
    "TRUTH": {"true": True, "false": False},
}

# What messages call each class of words.
CLASSES = {
    "ABILITY": "an ability",
    "CARD": "a card",
    "CARD_TYPE": "a type of card",
    "CELL": "a cell",
    "COUNTER": "a counter",
    "COUNT_WORD": "a number",
    "DECK": "a deck",
    "FIELD": "a field of a card",
    "GAME_COUNTER": "a counter of the game",
    "GRID": "a place",
    "KIND": "a kind of token",
    "MOVE": "a move",
    "NAME": "a name",
    "NUMBER": "a number",
    "PILE": "a place",
    "QUANTITY": "a quantity",
    "ROW": "a place",
    "RULE": "a rule that refuses moves",
    "SETTING": "a setting",
    "SPLIT_QUANTITY": "a quantity",
    "TRIGGER": "a trigger",
    "VICTORY": "a victory condition",
    "WHO": "a player",
}

_TAKE_ES = ("s", "x", "z", "ch", "sh", "o")


def without_ending(word: str) -> set[str]:
    """What a word may be without its -s or -es; nothing if it seems to have neither."""
    if not word.endswith("s") or word.endswith(("ss", "us")) or len(word) < 4:
        return set()
    if word.endswith("ies"):
        return {word[:-3] + "y", word[:-1]}
    if word.endswith("es") and word[:-2].endswith(_TAKE_ES):
        return {word[:-2], word[:-1]}
    return {word[:-1]}


def with_ending(word: str) -> set[str]:
    if not word[-1].isalpha():
        return set()
    return {word + "s", word + "es", *([word[:-1] + "ies"] if word.endswith("y") else [])}


def third_person(verb: str) -> str:
    if without_ending(verb):
        return verb
    return verb + ("es" if verb.endswith(_TAKE_ES) else "s")
