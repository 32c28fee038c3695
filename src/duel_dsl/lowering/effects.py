"""Lowers the verb of a step, with its other keys.

Most verbs need only their entry in `ir/verbs.py`. Those that have several meanings, or that become
a statement of their own, have a function here.
"""

from __future__ import annotations

from collections.abc import Callable

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import operations, verbs
from duel_dsl.ir.nodes import FALSE, TRUE, Constant, CounterOf, Expr, FieldOf, Variable, apply
from duel_dsl.ir.statements import (
    Ask,
    Call,
    EndGame,
    ForEach,
    If,
    Let,
    OpenAnswers,
    Perform,
    Prompt,
    SetCounter,
    SetField,
    StartAgain,
    Statement,
)
from duel_dsl.ir.types import CARD, CELL, DECK, KIND, ME, NUMBER, PILE, PLAYER, ROW, TOKENS, Type
from duel_dsl.ir.verbs import VERBS, Effect, Verb
from duel_dsl.lowering.context import GAME_END, Entry, LoweringError, Scope
from duel_dsl.lowering.conversions import (
    PATTERNS,
    coerce,
    contents,
    converted,
    matches,
    storable,
    wrong_type,
)
from duel_dsl.lowering.expressions import lower_as, lower_value, text_of
from duel_dsl.packs.tree import Node

KEYS_OF_VERBS = frozenset().union(*(verb.keys for verb in VERBS.values()))


class VerbReader:
    """Reads the keys of one step, and remembers which, since one that is never read is a fault."""

    def __init__(self, scope: Scope, entry: Entry, verb: Verb) -> None:
        self.scope, self.context, self.entry, self.verb = scope, scope.context, entry, verb
        self.unread = {key for key in KEYS_OF_VERBS if entry.node.get(key)}

    def optional(self, key: str) -> Node | None:
        self.unread.discard(key)
        return self.entry.node.get(key)

    def node(self, key: str) -> Node:
        node = self.optional(key)
        if node is None:
            raise LoweringError(Diagnostic("verb-needs-key", verb=self.written, key=key))
        return node

    def text(self, key: str) -> str:
        return text_of(self.node(key))

    @property
    def written(self) -> str:
        """The verb and its value, as in `move: card`."""
        return f"{self.verb.word}: {text_of(self.entry.need(self.verb.word))}"

    def value(self, key: str) -> Expr:
        return lower_value(self.scope, self.node(key))

    def fitted(self, key: str, value: Expr, wanted: Type) -> Expr:
        """The key's value, which has been read already, as the type wanted."""
        return coerce(self.scope, value, wanted, self.text(key))

    def argument(self, key: str, wanted: Type) -> Expr:
        if wanted == ME:
            return self.scope.me
        if wanted in PATTERNS:
            # A stand-in for a value at fault would need a type, which a pattern is not.
            return self.fitted(key, self.value(key), wanted)
        return lower_as(self.scope, self.node(key), wanted)

    def perform(self, effect: Effect, *arguments: Expr) -> Perform:
        return Perform(effect, arguments, self.target(effect.gives) if effect.gives else None)

    def target(self, type: Type) -> Variable | None:
        """The variable that `as` names, if the step has that key."""
        node, scope = self.optional("as"), self.scope
        if node is None:
            return None
        name = node.value
        if name in ("me", "it", "this"):
            raise LoweringError(Diagnostic("result-name-taken", name=name))
        if name in scope.named_by_steps and scope.variable(name).type == type:
            return scope.variable(name)
        scope.named_by_steps.add(name)
        return scope.add(name, type)


def lower_verb(scope: Scope, entry: Entry, verb: Verb) -> Statement:
    step = VerbReader(scope, entry, verb)
    statement = SPECIAL_VERBS.get(verb.word, _by_signature)(step)
    for key in sorted(step.unread):
        fault = Diagnostic("key-does-not-go-with", key=key, other=step.written)
        scope.context.report(entry.need(key), fault)
    return statement


def _by_signature(step: VerbReader) -> Statement:
    [effect] = step.verb.effects
    return step.perform(effect, *map(step.argument, effect.keys, effect.takes))


# Verbs that act


def _move(step: VerbReader) -> Statement:
    moved = step.value("move")
    if (cards := converted(step.scope, moved, CARD.list)) is not None:
        return _move_cards(step, cards)
    if (cells := converted(step.scope, moved, CELL.list)) is not None:
        return _move_cells(step, cells)
    if contents(moved).type in (KIND, TOKENS):
        return _move_tokens(step, moved)
    raise wrong_type(step.text("move"), moved, Message("type-movable"))


def _move_cards(step: VerbReader, cards: Expr) -> Statement:
    quietly = TRUE if (node := step.optional("quietly")) and node.value else FALSE
    if step.optional("under"):
        effect, place = verbs.CARDS_UNDER_DECK, step.argument("under", DECK)
    else:
        place = step.value("to")
        if place.type not in (DECK, ROW):
            raise wrong_type(step.text("to"), place, Message("type-place-for-cards"))
        effect = verbs.CARDS_TO_ROW if place.type == ROW else verbs.CARDS_ONTO_DECK
    return step.perform(effect, cards, place, quietly, step.scope.me)


def _move_cells(step: VerbReader, cells: Expr) -> Statement:
    place = step.value("to")
    if place.type.name == CELL.name:
        raise LoweringError(Diagnostic("move-between-cells"))
    return step.perform(verbs.CELLS_TO_PILE, cells, step.fitted("to", place, PILE))


def _move_tokens(step: VerbReader, moved: Expr) -> Statement:
    source, place = step.argument("from", PILE), step.value("to")
    if matches(place.type, CELL):
        # This refuses a marker, which cannot lie on a grid.
        step.fitted("move", moved, TOKENS)
        return step.perform(verbs.TOKEN_TO_CELL, step.fitted("move", moved, KIND), source, place)
    pile = step.fitted("to", place, PILE)
    if moved.type == KIND and not step.optional("as"):
        return step.perform(verbs.PIECE_TO_PILE, moved, source, pile)
    return step.perform(verbs.TOKENS_TO_PILE, step.fitted("move", moved, TOKENS), source, pile)


def _draw(step: VerbReader) -> Statement:
    count, source = step.argument("draw", NUMBER), step.value("from")
    if contents(source).type.many:
        raise LoweringError(Diagnostic("draw-from-list"))
    pile = step.fitted("from", source, PILE)
    return step.perform(verbs.DRAW, count, pile, step.argument("to", PILE))


# Verbs that steer


def _set(step: VerbReader) -> Statement:
    changed = _changeable(step, "set")
    return _store(step, changed, step.argument("to", changed.type))


def _add(step: VerbReader) -> Statement:
    changed = _changeable(step, "to")
    before = step.fitted("to", changed, NUMBER)
    return _store(step, changed, apply(operations.PLUS, before, step.argument("add", NUMBER)))


def _changeable(step: VerbReader, key: str) -> CounterOf | FieldOf:
    value = step.value(key)
    if not isinstance(value, CounterOf | FieldOf):
        raise LoweringError(Diagnostic("not-changeable", name=step.text(key), verb=step.verb.word))
    return value


def _store(step: VerbReader, changed: CounterOf | FieldOf, value: Expr) -> Statement:
    if isinstance(changed, FieldOf):
        return SetField(changed, value)
    if between := step.context.rules.counters[changed.counter].between:
        least, most = (Constant(bound, NUMBER) for bound in between)
        value = apply(operations.MIN, most, apply(operations.MAX, least, value))
    return SetCounter(changed, value, step.scope.me)


def _let(step: VerbReader) -> Statement:
    step.node("as")
    value = storable(step.value("let"))
    target = step.target(value.type)
    assert target
    return Let(target, value)


def _call(step: VerbReader) -> Statement:
    procedures = step.context.section("procedures")
    id = step.context.known_name(step.node("call"), procedures, "undefined-procedure")
    return Call(step.context.procedures[id], _arguments(step, procedures[id]))


def _ask(step: VerbReader) -> Statement:
    context, node, together = step.context, step.node("ask"), step.optional("together")
    questions = context.section("questions")
    written = node.value if isinstance(node.value, list) else [node]
    ids = tuple([context.known_name(each, questions, "undefined-question") for each in written])
    first, *others = (questions[id] for id in ids)
    for other in others:
        if [*context.parameter_types(other).items()] != [*context.parameter_types(first).items()]:
            raise LoweringError(Diagnostic("questions-differ", id=first.id, other=other.id))
    prompt = Prompt(ids, sealed=together is not None)
    if (others or prompt.sealed) and prompt not in context.rules.prompts:
        context.rules.prompts.append(prompt)
    if together is None:
        return Ask(prompt, _arguments(step, first))
    players = step.argument("together", PLAYER.list)
    with step.scope.binding("me", PLAYER) as me:
        ask_each = ForEach(me, players, (Ask(prompt, _arguments(step, first)),))
    return If(TRUE, (ask_each, OpenAnswers(prompt)))


def _arguments(step: VerbReader, callee: Entry) -> tuple[Expr, ...]:
    """The player, then what `with` gives for each parameter."""
    wanted = step.context.parameter_types(callee)
    step.optional("with")
    given = dict(step.entry.node.entries("with"))
    for name, node in given.items():
        step.context.is_known(node, wanted, "undefined-parameter", name, callee=callee.id)
    for name in wanted:
        if name not in given:
            raise LoweringError(Diagnostic("argument-missing", callee=callee.id, name=name))
    values = [lower_as(step.scope, given[name], type) for name, type in wanted.items()]
    return (step.scope.me, *values)


def _win(step: VerbReader) -> Statement:
    winners, by = step.argument("win", PLAYER.list), step.optional("by")
    if by is None:
        return _ending(step, EndGame(winners))
    victories = step.context.section("victories")
    victory = step.context.known_name(by, victories, "undefined-victory")
    return _ending(step, EndGame(winners, victory))


def _end(step: VerbReader) -> Statement:
    step.context.known_name(step.node("end"), ("draw",), "undefined-ending")
    return _ending(step, EndGame())


def _ending(step: VerbReader, ending: EndGame) -> Statement:
    """An ending comes after the triggers of `game-end`, unless it is a step of one of them."""
    context, path = step.context, step.entry.path
    triggers = context.triggers.get(GAME_END, ())
    if not triggers or any(path[: len(each.path)] == each.path for each in triggers):
        return ending
    if ending.winners is None:
        return If(
            TRUE, (Call(context.game_end, (step.scope.me, Constant((), PLAYER.list))), ending)
        )
    winners = context.new_variable(PLAYER.list)
    anyone_won = apply(operations.MORE, apply(operations.SIZE, winners), Constant(0, NUMBER))
    ends = Call(context.game_end, (step.scope.me, winners)), ending.replace(winners=winners)
    return If(TRUE, (Let(winners, ending.winners), If(anyone_won, ends)))


def _start_again(step: VerbReader) -> Statement:
    context, rules = step.context, step.context.rules
    step.optional("keep")
    keepable = [*rules.counters, *rules.places]
    kept = context.known_names(step.entry.node.items("keep"), keepable, "undefined-thing-to-keep")
    rules.starts_again = True
    return StartAgain(step.argument("start-again", PLAYER), frozenset(kept))


SPECIAL_VERBS: dict[str, Callable[[VerbReader], Statement]] = {
    "move": _move,
    "draw": _draw,
    "set": _set,
    "add": _add,
    "let": _let,
    "call": _call,
    "ask": _ask,
    "win": _win,
    "end": _end,
    "start-again": _start_again,
}
