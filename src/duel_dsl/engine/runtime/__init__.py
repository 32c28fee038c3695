"""What compiled rules run on: the position, and the functions that their code calls.

Everything here works in numbers and checks nothing. `engine/game.py` is the safe way in.
"""
