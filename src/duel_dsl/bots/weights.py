"""How much each general feature of a position counts. No weight names anything of a game.

Values are in tokens. `benchmarks/tune_bot.py` adjusts these by self-play.
"""

from __future__ import annotations

from typing import NamedTuple


class Weights(NamedTuple):
    victory: float = 0.53
    """A whole victory, as a share of what its cards cost before any discount."""
    focus: float = 2.9
    """The power of the norm over the victories. The higher, the more only the nearest counts."""
    spread: float = 0.11
    """What progress toward any victory is worth besides."""
    milestone: float = 0.55
    """How much of a reward for some total is counted on the way to it."""
    discount: float = 0.9
    """The share of the tokens that a discount is expected to save which is counted now."""
    fading: float = 1.0
    """The power of the share of the game that is left, by which lasting advantages shrink."""
    token: float = 0.48
    scarcity: float = 0.75
    """The power by which a kind counts for more when the box has fewer of it."""
    wild: float = 1.55
    """A token that pays for any other, in ordinary tokens."""
    marker: float = 1.2
    """A marker that some move needs."""
    prospect: float = 0.48
    """The share of a card's profit that a player has already when they can pay for it."""
    reach: float = 0.36
    """How quickly that share falls with each token that is lacking."""
    alike: float = 0.15
    """How much harder each further token of one kind is to come by."""
    runner_up: float = 0.37
    """What the second best prospect counts for, beside the best. The third has its square."""
    contest: float = 0.19
    """The risk of losing a card that others can buy too."""
    slot: float = 0.9
    """What it costs to have a card set aside."""
    tempo: float = 2.8
    """Being the one to move."""
    rival: float = 0.8
    """How much the others' tokens and prospects count, beside one's own. 0 is quicker."""
    foresight: float = 0.7
    """How far the position after the replies is trusted, beside the one before them."""


WEIGHTS = Weights()
QUICK_WEIGHTS = Weights(rival=0, marker=1.6)
"""With no look at the replies, nothing else shows what a marker does in another player's hand."""
