"""Many whole games, to judge the balance of a set of rules."""
