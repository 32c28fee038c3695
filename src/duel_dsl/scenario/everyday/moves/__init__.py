"""Reads everyday moves: each detail by its type, and then the moves that fit them all."""
