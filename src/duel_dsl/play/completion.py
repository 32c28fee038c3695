"""Offers what can be typed next: a word at a time, along the moves that are legal."""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.language.completion import known_words, legal_sentences
from duel_dsl.play.commands import command_called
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
            roles = {dialect.key_of(word): role for word, role in dialect.step_words.items()}
            role = roles.get(done[0], "")
            may_lead_a_move = role in ("when", None) or command_called(done[0], dialect) == "moves"
            words = self._next_words(done[1:] if may_lead_a_move else done)
            if role in ("given", "then", None) and begun:
                state = self._table.now
                words += sorted({*known_words(state.reader), *state.game.cards})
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
    return [
        sentence.split()
        for with_player in (False, True)
        for sentence in legal_sentences(state.game, state.printer, with_player=with_player)
    ]
