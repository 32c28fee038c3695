"""Runs scenarios: collects them, sets up their givens, plays their whens and checks their thens."""
