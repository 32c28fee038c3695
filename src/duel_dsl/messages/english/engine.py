"""The English messages of `engine/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    # Why a move is refused
    "illegal-move": "This move breaks {rules:and}.",
    "pick-only-one": "Only one can be picked.",
    "nothing-to-pick": "There is nothing to pick.",
    "pick-something": "Something must be picked.",
    "too-few-to-pick": "There is only {tokens} to pick from.",
    "picked-twice": "{thing} can be picked only once.",
    "not-there-to-pick": "{thing} is not there to pick.",
    "uses-spent": "{thing} has already been used this turn, as often as it may be.",
    "order-them-all": "All must be put in order.",
    "price-is": "The price is {price}.",
    # Moves that are no moves of these rules
    "no-such-cell": "There is no cell {name:quote}.",
    "no-such-deck": "There is no deck {name:quote}.",
    "no-such-detail": "There is no detail of {move} called {name:quote}.",
    "no-such-move": "There is no move {name:quote}.",
    "no-such-token": "There is no token {name:quote}.",
    "no-such-word": "There is no word {name:quote}.",
    "move-lacks-detail": "This {move} needs its {name:quote}.",
    "no-move-to-pick": "There is no legal move.",
    # Draws that cannot be
    "draw-not-there": "There is no {name} left to draw when draw {number} is made.",
    "fewer-draws": "'drawing' names {named}, but this move draws {drawn}.",
    "no-draws": "'drawing' names {named}, but this move draws nothing.",
    # Limits
    "result-past-limit": "A number that the rules work out passes {limit}.",
    "range-past-limit": "A range of numbers passes {limit}.",
    "too-many-moves": "The ways to make a move here pass {limit}.",
    "too-many-ways": "The ways to play {id:quote} ({place}) here pass {limit}.",
    "fewer-sets": "Give its 'some-of' choice a requirement such as 'size(…) <= 3'.",
    "fewer-orders": "Give its 'order-of' choice a shorter list: nine things are too many.",
    "fewer-handfuls": (
        "There are too many tokens to pick among at once. Bound the 'size' of its 'tokens-from' "
        "choice, or ask for one token at a time, with 'repeat'."
    ),
    "fewer-payments": (
        "There are too many ways to pay. Give the exchanges a number of 'uses', fewer kinds in "
        "'of', or a 'last-resort'."
    ),
    "fewer-combinations": (
        "Its choices multiply. Shorten their lists with 'where', or make the later ones "
        "questions of their own."
    ),
    "cheaper-requirements": (
        "Its requirements are tried on every pick. Leave fewer picks, as with 'size(…) <= 3', or "
        "give the requirements fewer loops."
    ),
    "endless-rules": (
        "The rules pass {limit}. These rules keep going, or set each other off: {rules}."
    ),
    "endless-turns": "The rules pass {limit}. No turn waits for a move.",
    "rule-with-place": "{id} ({place})",
    "rules-nest-too-deeply": (
        "The rules have loops or choices so deep within each other that they pass {limit}."
    ),
}
