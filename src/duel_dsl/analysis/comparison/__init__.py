"""Searching for a scenario that tells two sets of rules apart."""
