"""Which cards are tested, and which cards each is compared with."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.packs.lookup import PackName
from duel_dsl.packs.tree import Node
from duel_dsl.workspace import Workspace


class Deck(NamedTuple):
    id: str
    tested: tuple[str, ...]
    ordinary: tuple[str, ...]
    """The yardstick for those that are tested."""


def new_cards(workspace: Workspace, names: Sequence[PackName]) -> list[str]:
    """Those that the last pack adds or changes, if only through one of their abilities."""
    layered, rules = workspace.layers(names), workspace.rules(names)
    name, folder = names[-1]
    own_path = workspace.layers([PackName(name, folder)]).packs[-1].path
    others = [PackName(str(pack.path), folder) for pack in layered.packs if pack.path != own_path]
    before = workspace.layers(others).root if others else None

    def differs(*path: str) -> bool:
        return before is None or _plain(before.at(path)) != _plain(layered.root.at(path))

    return [
        id
        for id, card in rules.cards.items()
        if differs("cards", card.original)
        or any(differs("abilities", ability) for ability in card.abilities)
    ]


def _plain(node: Node | None) -> object:
    return node and node.plain()


def decks_of(rules: Ruleset, tested: Sequence[str], new: Collection[str]) -> list[Deck]:
    """The decks of these cards. Raises DuelError for a card that cannot be tested."""
    members: dict[str | None, list[str]] = {}
    for id, card in rules.cards.items():
        members.setdefault(rules.deck_of(card), []).append(id)
    for id in tested:
        if id not in rules.cards:
            raise DuelError(Diagnostic("no-such-card", name=id).suggesting(id, rules.cards))
        if id in members.get(None, ()):
            raise DuelError(Diagnostic("card-has-no-deck", card=id))

    decks = []
    for deck, cards in members.items():
        if deck and (chosen := tuple([id for id in cards if id in tested])):
            if len(cards) == 1:
                raise DuelError(Diagnostic("card-is-alone", card=chosen[0], deck=deck))
            # A deck that is all new has no yardstick but its own average.
            others = [id for id in cards if id not in chosen]
            ordinary = [id for id in others if id not in new] or others or cards
            decks.append(Deck(deck, chosen, tuple(ordinary)))
    return decks
