"""The English messages of `engine/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "illegal-move": "This move breaks {rules:and}.",
    "pick-only-one": "Only one can be picked.",
    "nothing-to-pick": "There is nothing to pick.",
    "pick-something": "Something must be picked.",
    "too-few-to-pick": "There is only {tokens} to pick from.",
    "not-there-to-pick": "{thing} is not there to pick.",
    "order-them-all": "All must be put in order.",
    "price-is": "The price is {price}.",
}
