"""The typed form of a game's rules, which packs are lowered to and the engine compiles.

`ruleset` holds a whole game, whose rules are trees of `nodes` and `statements`. The words that
packs can use are listed once each, in `operations`, `verbs` and `choice_forms`.
"""
