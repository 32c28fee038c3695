"""How much each general feature of a position counts. No weight names anything of a game.

Values are in ordinary tokens. `benchmarks/fit_weights.py` adjusts them.
"""

from __future__ import annotations

from typing import NamedTuple


class Weights(NamedTuple):
    progress: float = 0.34
    """The whole way to a victory, as a share of what its cards cost before any discount."""
    finish: float = 0.178
    """What the end of that way adds, in the same measure."""
    steepness: float = 3.7
    """The power by which that grows."""
    winning: float = 14.0
    """What a card adds besides if it would meet a target."""
    fading: float = 0.55
    """The power of the share of the game that is left, by which lasting advantages shrink."""
    reward: float = 1.87
    """How far what the study found of the rewards for a total is counted."""
    milestone: float = 1.8
    """How much of a reward for some total is counted on the way to it."""
    discount: float = 1.27
    """Paying one token less of some kind, whatever the cards cost."""
    saving: float = 0.46
    """The share of the tokens that a discount is expected to save which is counted besides."""
    ability: float = 0.78
    """How far what the study found of abilities is counted."""
    scarcity: float = 0.74
    """The power by which a kind counts for more when the box has fewer of it."""
    wild: float = 1.67
    """A token that pays for any other."""
    marker: float = 1.66
    """A marker that some move needs."""
    fetch: float = 0.56
    """How many of the tokens that a card lacks such a marker is taken to bring."""
    crowding: float = 0.045
    """Times the square of the tokens held beyond a usual price, since hands have limits."""
    price: float = 1.11
    """What a token costs when it is spent, beside what it is worth in hand."""
    prospect: float = 0.7
    """The share of a card's profit that a player has already when they can pay for it."""
    reach: float = 0.4
    """How quickly that share falls with each token that is lacking."""
    bulk: float = 0.13
    """And with each token by which its price is above the usual one."""
    alike: float = 0.02
    """How much harder each further token of one kind is to come by."""
    runner_up: float = 0.47
    """What the second best prospect counts for, beside the best."""
    others: float = 0.3
    """And each of the rest."""
    contest: float = 0.27
    """The risk of losing a card that others can buy too."""
    slot: float = 0.37
    """What it costs to have a card set aside."""
    tempo: float = 4.0
    """Being the one to move."""
    luck: float = 0.6
    """What is taken off a line that goes on after a draw, since the search saw only one draw."""
    rival: bool = True
    """Whether the cards within the others' reach count too, and not only their tokens."""
    foresight: float = 0.7
    """How far the position after the replies is trusted, beside the one before them."""


WEIGHTS = Weights()
QUICK_WEIGHTS = Weights(rival=False)
