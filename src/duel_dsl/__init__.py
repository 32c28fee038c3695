"""A rules-as-data engine for board games, with a language for testing rules."""
