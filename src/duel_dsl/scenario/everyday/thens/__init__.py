"""Reads everyday thens, against the game as it stands."""
