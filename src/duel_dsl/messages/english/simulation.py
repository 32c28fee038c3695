"""The English messages of `analysis/simulation/`."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    "dead-end": "The game waits for a move, and none is legal.",
    "piece-made-or-lost": "A move made or lost a token or a card.",
    "worker-version-differs": "A worker has duel-dsl {found}, but the work needs {needed}.",
    "dask-not-installed": (
        "--scheduler needs Dask. In your clone of duel-dsl, run: pip install '.[cluster]'"
    ),
    "scheduler-silent": "No Dask scheduler answers at '{address}': {reason}",
    "scheduler-has-no-worker": (
        "The scheduler at '{address}' has no worker. Start one with: dask worker {address}"
    ),
    "worker-lacks-module": (
        "A worker of the cluster cannot import {name:quote}. Install it on every worker."
    ),
    "dask-version-differs": (
        "The cluster has Dask {found}, which does not work with the Dask {needed} that is here. "
        "Install one version on every machine."
    ),
    "scheduler-not-understood": (
        "The scheduler at '{address}' does not work with the Dask {needed} that is here, and "
        "probably has another version. Install one version on every machine."
    ),
    "cluster-failed": "The cluster at '{address}' could not play the games: {reason}.",
    "cluster-needs-same-versions": (
        "Its scheduler must be running, and every machine needs Dask {needed} and one version "
        "of Python."
    ),
    "turn-never-ends": (
        "Turn {turn} does not end: of its {moves} moves, {times} were {move:quote} ({place}). "
        "Limit that action with 'uses' or a requirement, or let it end the turn."
    ),
    "player-gave-no-move": (
        "The player {player} returned {value}, which is no move. It must return one of "
        "game.moves(), or a move's sentence."
    ),
    "unknown-bot": "A player is {bots:quote or}, or a function of your own, not {name:quote}.",
    "unknown-player": "A player is {bots:quote or}, or your own as module:function, not {name:quote}.",
    "no-player-module": (
        "There is no Python module {name:quote}, in this folder or among those installed."
    ),
    "no-player-function": "The module {module:quote} has no function {name:quote}.",
    "player-raised": "The player {player} raised {error}.",
    "player-raised-at": "See {place}.",
    "player-move-refused": "The player {player} gave a move that cannot be played: {fault}",
    "only-givens": "A game starts from givens alone. Play moves with Game.play.",
    "games-saved": (
        "{count:,} game is saved in {folder}.",
        "{count:,} games are saved in {folder}.",
    ),
    "progress-studying": "studying the rules",
    "progress-exported": ("{count:,} scenario", "{count:,} scenarios"),
    "not-exported": "{place}: this scenario is left out, since it does not pass: {fault}",
    "counts-below-one": "games, max_turns and jobs must each be at least 1.",
    # The report
    "simulated": (
        "{count:,} game, {player} against {opponent}, seed {seed}, in {seconds} s",
        "{count:,} games, {player} against {opponent}, seed {seed}, in {seconds} s",
    ),
    "simulated-each": (
        "{count:,} game each, {player} against {opponent}, seed {seed}, in {seconds} s",
        "{count:,} games each, {player} against {opponent}, seed {seed}, in {seconds} s",
    ),
    "intervals-in-brackets": "In brackets: 95 % confidence intervals.",
    "intervals-and-stars": (
        "In brackets: 95 % confidence intervals. A * marks a difference beyond chance."
    ),
    "column-difference": "Difference",
    "row-player-wins": "{player:capital} wins",
    "row-first-player-wins": "First player wins",
    "row-nth-player-wins": "Player {number} in turn order wins",
    "row-shared-wins": "Shared wins",
    "row-turns-a-game": "Turns a game",
    "row-won-by": "Won by {victory}",
    "row-draws": "Draws",
    "row-cut-off": ("Cut off at {count:,} turn", "Cut off at {count:,} turns"),
    "too-few-games": "too few games",
    "with-interval": "{value} ({low} to {high})",
    "from-to": "{low} to {high}",
    "percentage": "{number} %",
    "whole-number": "{number:,}",
    "turns-heading": "Turns a game, {packs}",
    "actions-heading": "Actions, {packs}",
    "abilities-heading": "Abilities, {packs}",
    "triggers-heading": "Triggers, {packs}",
    "cards-heading": "Cards, {packs}",
    "column-used": "Used",
    "column-a-game": "A game",
    "never-used": "Never used: {ids}",
    "column-bought": "Bought",
    "column-of-games": "Of games",
    "column-by-winner": "By the winner",
    # Balance
    "no-card-to-test": (
        "The pack {pack:quote} adds or changes no card that is dealt. Name one with --card, or "
        "compare whole rules with: duel-dsl simulate --against"
    ),
    "cards-have-no-owner": (
        "In these rules no player has an active row of cards, so no card has an owner to win with it."
    ),
    "card-has-no-deck": (
        "The card {card:quote} belongs to no deck, so there are no ordinary cards to compare it with."
    ),
    "card-is-alone": (
        "The card {card:quote} is the only one of {deck:quote}, so there is none to compare it with."
    ),
    "language-tag": "en",
    "balance-title": "How strong are these cards?",
    "balance-summary": (
        "{count:,} game of {packs}, seed {seed}, in {seconds} s",
        "{count:,} games of {packs}, seed {seed}, in {seconds} s",
    ),
    "column-effect": "Effect, in points",
    "column-verdict": "Verdict",
    "column-pairs": "Pairs",
    "column-gained": "Gained",
    "verdict-strong": "strong",
    "verdict-weak": "weak",
    "verdict-fair": "fair",
    "verdict-unclear": "unclear",
    "ordinary-cards": ("{count:,} ordinary card", "{count:,} ordinary cards"),
    "ordinary-owners-win": "Their owners win {rate}",
    "effect-explained": (
        "The effect is the owner's chance of winning, less that with an ordinary card of the deck. "
        "The intervals all hold together with 95 % confidence."
    ),
    "verdicts-explained": (
        "A card is fair if its interval lies within {fair} points of 0. Failing that, it is strong "
        "or weak if the interval lies beyond {notable}."
    ),
    "seldom-gained": (
        "Players who went for {card:quote} seldom got it, so its effect is mostly the cost of trying."
    ),
    "more-games-needed": (
        "{card:quote} needs about {count:,} more game: --card {card} --games {games}",
        "{card:quote} needs about {count:,} more games: --card {card} --games {games}",
    ),
    "games-left-out": (
        "{count:,} game went wrong, and is left out: {fault}",
        "{count:,} games went wrong, and are left out: {fault}",
    ),
}
