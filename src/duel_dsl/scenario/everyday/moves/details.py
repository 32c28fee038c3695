"""What one parse says of a move, and what the readers of its details share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Any, NamedTuple

from duel_dsl.engine.values import Move
from duel_dsl.ir.ruleset import Choice, MoveRule
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Count, Fact
from duel_dsl.scenario.everyday.descriptions import CardFinder
from duel_dsl.scenario.everyday.things import Nouns, Thing, nonsense
from duel_dsl.scenario.position import LivePosition

MOST_EXAMPLES = 8
"""A refused move such as "takes a red" is judged by this many of the ways to mean it."""


class Narrowing(NamedTuple):
    """A detail that is described and not named, as in "two red tokens"."""

    admits: Callable[[Move], bool]
    examples: Iterable[Any] = ()
    """Values that fit it, legal or not."""


@dataclass
class MoveDraft:
    """What one parse says of one of the packs' moves."""

    rule: MoveRule
    details: dict[str, Any] = field(default_factory=dict)
    narrowings: dict[str, Narrowing] = field(default_factory=dict)
    checks: list[Fact] = field(default_factory=list)
    times: int = 1


class DetailReader:
    """Reads the details that need no more than their words. Subclasses read the other types."""

    def __init__(self, nouns: Nouns, now: LivePosition, player: int) -> None:
        self.nouns, self.now, self.player = nouns, now, player
        self.game, self.rules = now.game, now.rules
        self.cards = CardFinder(nouns, now)

    def read_word(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        self.set_detail(draft, choice, [word.get("id") for word in frame.all("word")])

    def read_number(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        self.set_detail(draft, choice, frame.all("NUMBER"))

    def read_player(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        said = frame.all("player") or frame.all("owner")
        self.set_detail(draft, choice, [self.nouns.player(each) for each in said])

    def read_deck(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        if any(self.rules.places[id].kind != "deck" for id in frame.all("PLACE")):
            raise nonsense()
        self.set_detail(draft, choice, frame.all("PLACE"))

    def set_detail(self, draft: MoveDraft, choice: Choice, members: Sequence[Any]) -> None:
        draft.details[choice.id] = as_detail(choice, members)

    def are_just(self, things: Sequence[Thing], kinds: Sequence[str | None]) -> bool:
        """Whether these tokens are just what the things describe. The narrowest are served first."""
        left = list(kinds)
        for thing in sorted(things, key=lambda each: len(self.nouns.kinds_of(each))):
            fitting = [kind for kind in left if kind in self.nouns.kinds_of(thing)]
            wanted = thing.count or (
                Count(1, "at-least") if thing.number is None else Count(thing.number)
            )
            if not wanted.admits(
                len(taken := fitting if wanted.bound else fitting[: wanted.number])
            ):
                return False
            for kind in taken:
                left.remove(kind)
        return not left

    def picks(
        self, things: Sequence[Thing], pool: Sequence[str], kind_of: Callable[[str], str | None]
    ) -> Iterator[list[str]]:
        """Some ways to pick what the things describe out of a pool."""
        if not things:
            yield []
            return
        first, kinds = things[0], self.nouns.kinds_of(things[0])
        fitting = [index for index, member in enumerate(pool) if kind_of(member) in kinds]
        size = first.count.number if first.count else first.number or 1
        for chosen in islice(combinations(fitting, size), MOST_EXAMPLES):
            rest = [member for index, member in enumerate(pool) if index not in chosen]
            yield from (
                [*(pool[index] for index in chosen), *more]
                for more in self.picks(things[1:], rest, kind_of)
            )


def as_detail(choice: Choice, members: Sequence[Any]) -> Any:
    return members[0] if choice.form == "one-of" and len(members) == 1 else tuple(members)


def members_of(detail: Any) -> list[Any]:
    return list(detail) if type(detail) is tuple else [detail]


def is_anything(things: Sequence[Thing]) -> bool:
    """Whether it says no more than "tokens" or "any token"."""
    return all(
        not thing.frame.has("KIND", "TRAIT") and thing.number is None and not thing.count
        for thing in things
    )
