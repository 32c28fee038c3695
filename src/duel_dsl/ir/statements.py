"""The typed form of what rules do.

A pack's steps become statements, and so do its phases, triggers and replacements: by the time that
the engine sees a game, all of it is routines.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, dataclass_transform

from duel_dsl.ir.nodes import TRUE, CounterOf, Expr, FieldOf, Variable, expressions_among
from duel_dsl.ir.records import Record
from duel_dsl.ir.types import NONE
from duel_dsl.ir.verbs import Effect


@dataclass_transform(eq_default=False)
class Statement(Record):
    target: Variable | None = None
    """The variable that it sets."""
    body: Block = ()
    otherwise: Block = ()

    def expressions(self) -> tuple[Expr, ...]:
        """Those that it works out itself, without those of the statements inside it."""
        return expressions_among(value for name, value in vars(self).items() if name != "target")


Block = tuple[Statement, ...]


class Let(Statement):
    target: Variable
    value: Expr


class If(Statement):
    """Every step is one, with a condition or without, so that a trace can tell whether it ran."""

    condition: Expr
    body: Block
    otherwise: Block = ()
    site: int = NONE
    """NONE for a test that no entry of a pack stands for."""


class ForEach(Statement):
    target: Variable
    members: Expr
    body: Block


class Perform(Statement):
    """A verb's effect, with an argument for each of its keys."""

    effect: Effect
    arguments: tuple[Expr, ...]
    target: Variable | None = None


class SetCounter(Statement):
    counter: CounterOf
    value: Expr
    actor: Expr
    """Who is `me` in the triggers that follow, if the counter has no owner."""


class SetField(Statement):
    field: FieldOf
    value: Expr


class Call(Statement):
    routine: int
    arguments: tuple[Expr, ...]


class Prompt(NamedTuple):
    """What a step asks: some questions, of which the player answers one."""

    questions: tuple[str, ...]
    sealed: bool = False
    """Whether the answer is kept unseen, and does nothing, until `OpenAnswers`."""


class Ask(Statement):
    """Wait for an answer, if there is a legal one. The first argument is who answers."""

    prompt: Prompt
    arguments: tuple[Expr, ...]


class OpenAnswers(Statement):
    """Play the sealed answers to a prompt, in the order in which they were given."""

    prompt: Prompt


class Defer(Statement):
    """Put off a call until that phase next begins."""

    phase: str
    routine: int
    arguments: tuple[Expr, ...]


class EndGame(Statement):
    winners: Expr | None = None
    """A list of players, or None for a draw. If the list is empty, the game goes on."""
    victory: str | None = None
    """None for those that the winners meet."""


class StartAgain(Statement):
    """Drop whatever is under way, put everything back in the box, and run the set-up."""

    starter: Expr
    kept: frozenset[str]
    """The places and counters that stay as they are."""


class BeginTurn(Statement):
    """Forget the moves of the last turn, and reset the turn's counters."""


class RunDeferred(Statement):
    """Make the calls that were put off until this phase."""

    phase: str


class Offer(Statement):
    """Wait for the phase's actions, for as long as they let it go on and the condition holds."""

    phase: str
    player: Expr
    condition: Expr


class CountMove(Statement):
    """Count a move as made this turn."""

    move: str


class SpendUse(Statement):
    """Add one to what `UsesSpent` gives."""

    site: int
    card: Expr | None = None


class NoticeRises(Statement):
    """Set off the triggers of the totals that modifiers have made rise."""


class NoteUnless(Statement):
    """In a traced game, note that a rule did not apply, unless the condition holds."""

    condition: Expr
    site: int


class Routine(NamedTuple):
    """Statements that can be called, and can wait for an answer."""

    parameters: tuple[Variable, ...]
    """The first is the player who acts."""
    body: Block
    site: int


def noted(site: int, body: Block) -> Block:
    """The same statements, which a trace shows as that rule's."""
    return (If(TRUE, body, site=site),)


def every_statement(block: Iterable[Statement]) -> Iterator[Statement]:
    """Each of these, followed by those inside it."""
    for statement in block:
        yield statement
        if statement.body or statement.otherwise:
            yield from every_statement((*statement.body, *statement.otherwise))
