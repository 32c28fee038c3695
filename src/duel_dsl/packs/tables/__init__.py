"""Cards in a table that a pack names with `cards-from`, and the cards of a ruleset as a table."""
