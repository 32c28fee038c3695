"""Lays packs over each other, to make one tree."""
