"""What can be typed next: a word at a time, along the moves that are legal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from duel_dsl.errors import DuelError
from duel_dsl.scenario import english
from duel_dsl.scenario.printing import say_move, say_play
from duel_dsl.scenario.table.stage import Stage
from duel_dsl.scenario.words import key_of

FACT_WORDS = ("given", "then", "and", "but")


def completions(stage: Stage, typed: str, commands: Sequence[str] = ()) -> list[str]:
    """The words that could stand in place of the last one, which may be empty."""
    *done, begun = [key_of(word) for word in f"{typed}|".split()]
    begun = begun[:-1]
    words: Iterable[str]
    if not done:
        words = [*_next_words(stage, []), *commands, *english.STEP_WORDS]
    else:
        words = _next_words(stage, done[1:] if done[0] in ("when", "moves", "and") else done)
        if done[0] in FACT_WORDS and begun:
            words = [*words, *_known_words(stage)]
    return [word for word in dict.fromkeys(words) if key_of(word).startswith(begun)]


def _next_words(stage: Stage, done: list[str]) -> list[str]:
    depth = len(done)
    return [
        words[depth]
        for words, keys in _sentences(stage)
        if len(words) > depth and keys[:depth] == done
    ]


@lru_cache(maxsize=1)
def _sentences(stage: Stage) -> list[tuple[list[str], list[str]]]:
    game = stage.game
    name = stage.names[game.player or 0]
    try:
        moves = game.moves()
    except DuelError:
        # There are too many to list, and the player can still type one.
        return []
    said = [
        *(say_move(game.rules, move) for move in moves),
        *(say_play(game.rules, name, move) for move in moves),
    ]
    return [(words, list(map(key_of, words))) for words in map(str.split, said)]


def _known_words(stage: Stage) -> list[str]:
    phrases = stage.session.reader.lexicon.vocabulary.book.phrases
    return sorted(
        {word for phrase in phrases for word in phrase.text.split()}
        | {*stage.names, *stage.game.cards}
    )
