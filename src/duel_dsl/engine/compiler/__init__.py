"""Compiles a ruleset to one Python module. `assembler.compile_rules` is the way in.

Names are numbered, and values sit in a table, so no text of a pack is ever in the source:

    s    the position                 v7   a variable of the typed form
    k3   a value from the table       h2   a value that is worked out once, as the module loads
    t5   a temporary                  p0   the pick for a move's first choice
"""
