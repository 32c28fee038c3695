"""Ruleset → game: position, legal moves, play and refusals."""
