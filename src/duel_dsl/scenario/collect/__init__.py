"""Finds the scenarios to run, as cases of plain data."""
