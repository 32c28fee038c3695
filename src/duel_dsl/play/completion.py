"""Offers what can be typed next: a word at a time, along the moves that are legal."""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.errors import DuelError
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.play.table import Table, TableState


class Completions:
    """Completes lines at one table, whose legal moves it lists only once for each state."""

    def __init__(self, table: Table, commands: Sequence[str] = ()) -> None:
        self._table = table
        self._commands = commands
        self._listed_for: TableState | None = None
        self._sentences: list[list[str]] = []

    def __call__(self, typed: str) -> list[str]:
        """The words that could stand in place of the last one, which may be empty."""
        dialect = self._table.now.reader.dialect
        done = [dialect.key_of(word) for word in typed.split()]
        begun = done.pop() if typed[-1:].strip() else ""
        if not done:
            words = [
                *self._next_words([]),
                *self._commands,
                *filter(str.isalpha, dialect.step_words),
            ]
        else:
            role = dialect.step_words.get(done[0], "")
            may_lead_a_move = role in ("when", None) or done[0] == "moves"
            words = self._next_words(done[1:] if may_lead_a_move else done)
            if role in ("given", "then", None) and begun:
                words += _known_words(self._table.now)
        return [word for word in dict.fromkeys(words) if dialect.key_of(word).startswith(begun)]

    def _next_words(self, done: list[str]) -> list[str]:
        state, depth = self._table.now, len(done)
        if state is not self._listed_for:
            self._listed_for, self._sentences = state, _legal_sentences(state)
        key_of = state.reader.dialect.key_of
        return [
            words[depth]
            for words in self._sentences
            if len(words) > depth and list(map(key_of, words[:depth])) == done
        ]


def _legal_sentences(state: TableState) -> list[list[str]]:
    """The words of each legal move, without its player and with."""
    try:
        moves = state.game.moves()
    except DuelError:
        # There are too many to list, and the player can still type one.
        return []
    plays = (
        Play(player, MovePhrase.of(move)) for player in (None, state.game.player) for move in moves
    )
    return [state.printer.sentence(play).split() for play in plays]


def _known_words(state: TableState) -> list[str]:
    phrases = state.reader.lexicon.vocabulary.book.phrases
    words = {word for phrase in phrases for word in phrase.text.split()}
    return sorted(words | {*state.printer.names, *state.game.cards})
