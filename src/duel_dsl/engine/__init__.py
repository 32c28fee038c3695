"""Plays games by a ruleset.

Other packages import only `game` and `values`. All else here is free to change, the layout of a
position included.
"""
