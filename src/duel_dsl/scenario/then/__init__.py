"""Checks facts against a game."""
