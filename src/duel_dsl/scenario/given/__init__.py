"""Turns the givens of a scenario into a game."""
