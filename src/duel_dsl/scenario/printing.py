"""Moves and things → the words that scenarios say them with. What is printed here reads back as the same."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Top, Value, Violation, Watches
from duel_dsl.ir.ruleset import Choice, Ruleset, Slot
from duel_dsl.messages import render, say
from duel_dsl.scenario import english


def say_move(rules: Ruleset, move: Move) -> str:
    """The sentence of a move. Details that it leaves out are left out, with the words that lead to them."""
    rule = rules.moves[move.rule]
    if rule.choices and not move.details:
        return rule.name
    choices = {choice.id: choice for choice in rule.choices}
    said: list[str] = []
    lead: list[str] = []
    for index, part in enumerate(rule.says):
        if not isinstance(part, Slot):
            lead.append(part)
            continue
        if part.choice in move.details:
            value = move.details[part.choice]
            if rule.says.count(part) > 1:
                value = value[rule.says[:index].count(part) :][:1]
            said += [*lead, _say_detail(rules, choices[part.choice], value)]
        elif not said:
            said.append(rule.name)
        lead = []
    return " ".join(said + lead)


def say_play(rules: Ruleset, name: str, move: Move) -> str:
    """A move with its player, as after `when`."""
    verb, space, rest = say_move(rules, move).partition(" ")
    if verb.isalpha():
        verb = english.third_person(verb)
    return f"{name} {verb}{space}{rest}"


def say_standing(game: Game, names: Sequence[str]) -> str:
    """How the game ended, or what it waits for."""
    if game.player is not None:
        name = names[game.player]
        if game.asking:
            return f"{name} has to answer first: {' or '.join(names_on_offer(game))}"
        return (
            f"{name} starts a turn" if game.turn_is_fresh else f"{name} is partway through a turn"
        )
    if game.result is None or game.result.winner is None:
        return "the game is drawn"
    by = f" by {' and '.join(game.result.by)}" if game.result.by else ""
    return f"{names[game.result.winner]} has won{by}"


def names_on_offer(game: Game) -> list[str]:
    return list(dict.fromkeys(game.rules.moves[id].name for id in game.on_offer))


def say_value(value: Value) -> str:
    type, data = value
    if type.many:
        return (" " if type.name == "cell" else ", ").join(
            say_value(Value(type.one, each)) for each in data
        ) or "nothing"
    if type.name == "tokens":
        return say_tokens(data)
    if type.name == "truth":
        return "true" if data else "false"
    if type.name == "player":
        return english.PLAYERS[data]
    return (
        "nothing"
        if data is None
        else f"the top of {data.deck}"
        if isinstance(data, Top)
        else str(data)
    )


def say_violation(rules: Ruleset, violation: Violation) -> str:
    rule, site, values, detail = violation
    text = rules.refusals[rule].text
    text = text if isinstance(text, str) else render(text)
    if site:
        return (
            "".join(
                part if isinstance(part, str) else say_value(values[part][1])
                for part in site.message
            )
            or site.text
            or text
        )
    if isinstance(detail, Violation):
        return f"{text} {say_violation(rules, detail)}"
    if detail:
        said = {name: say_value(value) for name, value in detail.arguments.items()}
        return f"{text} {say(detail.code, **said)}".strip()
    return text


def say_values(values: Watches) -> str:
    quoted = ((f"'{words}'" if " " in words else words, value) for words, value in values)
    return ", ".join(f"{words} is {say_value(value)}" for words, value in quoted)


def say_tokens(counts: Mapping[str, int]) -> str:
    return say_list(f"{count} {kind}" for kind, count in counts.items() if count)


def say_list(items: Iterable[str], most: int | None = None) -> str:
    listed = list(items)
    if most is not None and len(listed) > most:
        return f"{', '.join(listed[:most])} and {len(listed) - most} more"
    return ", ".join(listed) or "nothing"


def _say_detail(rules: Ruleset, choice: Choice, value: Any) -> str:
    if isinstance(value, dict):
        return say_tokens(value)
    if isinstance(value, Top):
        return f"from {rules.places[value.deck].says}"
    if isinstance(value, tuple):
        separator = " " if choice.variable.type.name == "cell" else ", "
        return separator.join(_say_detail(rules, choice, member) for member in value)
    return rules.places[value].says if choice.variable.type.name == "deck" else str(value)
