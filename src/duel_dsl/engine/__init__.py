"""Plays games by a ruleset.

Other packages import only `game`, `values` and `probe`. All else here is free to change, the layout of a
position included.
"""
