"""Reads the text of scenarios into facts and moves, and prints those back as text."""
