"""Steps → their typed form: the keys that any step may have. `verbs.py` has what each one does."""

from __future__ import annotations

from collections.abc import Callable

from duel_dsl.ir.program import TRUE, Expr, Step
from duel_dsl.ir.types import CARD, NONE, NUMBER, PLAYER
from duel_dsl.lowering import expressions
from duel_dsl.lowering.context import Entry, Mistake, Scope
from duel_dsl.lowering.names import opponent_of
from duel_dsl.lowering.types import as_list, wrong_type
from duel_dsl.lowering.verbs import VERBS, lower_verb

Steps = tuple[Step, ...]


def lower_steps(scope: Scope, owner: Entry, key: str = "do") -> Steps:
    steps: list[Step] = []
    for entry in owner.entries(key):
        name = entry.node.field("as")
        names_before = dict(scope.names)
        with scope.context.at(entry.node):
            steps += _step(scope, entry)
            continue
        if name and name not in names_before:
            scope.names[name] = None
    return tuple(steps)


def _step(scope: Scope, entry: Entry) -> Steps:
    node = entry.node
    if node.get("else") and not node.get("if"):
        raise Mistake(f"The step '{entry.id}' has an 'else' but no 'if'.")
    test, watches = expressions.condition(scope, node.get("if"))
    site = scope.context.site("branch" if node.get("if") else "step", entry, watches)
    body = put_off(scope, entry, site, lambda scope: _repeated(scope, entry))
    return (Step("if", (test,), site, body, lower_steps(scope, entry, "else")),)


def put_off(scope: Scope, entry: Entry, site: int, lower: Callable[[Scope], Steps]) -> Steps:
    """The steps themselves or, if the entry says `at`, one that keeps them for that phase."""
    context, phase = scope.context, entry.node.get("at")
    if phase is None:
        return lower(scope)
    context.known(phase, context.section("phases"), "phase")
    kept = tuple(variable for variable in scope.names.values() if variable is not None)
    routine = context.routine(kept, lower(scope.inner()), site)
    return (Step("later", kept, (phase.value, routine)),)


def _repeated(scope: Scope, entry: Entry) -> Steps:
    keys = [key for key in ("repeat", "for-each", "for-random") if entry.node.get(key)]
    if not keys:
        return _acted(scope, entry)
    if len(keys) > 1:
        raise Mistake(
            f"The step '{entry.id}' has both '{keys[0]}' and '{keys[1]}'. Put one inside the other with 'do'."
        )
    node = entry.need(keys[0])
    if keys == ["repeat"]:
        rounds = Expr("range", NUMBER.list, (expressions.typed(scope, node, NUMBER),))
        return (
            Step(
                "each", (rounds,), body=_acted(scope, entry), result=scope.context.variable(NUMBER)
            ),
        )
    listed = as_list(expressions.value(scope, node), expressions.text_of(node))
    if keys == ["for-random"]:
        listed = _one_at_random(listed, expressions.text_of(node))
    with scope.binding("it", listed.type.one) as it:
        return (Step("each", (listed,), body=_acted(scope, entry), result=it),)


def _one_at_random(members: Expr, text: str) -> Expr:
    """Only what a scenario can name after `drawing` is left to chance."""
    if members.type.name not in ("number", "kind", "card", "cell"):
        raise wrong_type(text, members, "a list of numbers, kinds, cards or cells")
    return Expr("at-random", members.type, (members,))


def _acted(scope: Scope, entry: Entry) -> Steps:
    who = entry.node.get("who")
    if who is None:
        return _effect(scope, entry)
    player = expressions.typed(scope, who, PLAYER)
    with scope.binding("me", PLAYER) as me:
        return (Step("let", (player,), result=me), *_effect(scope, entry))


def _effect(scope: Scope, entry: Entry) -> Steps:
    verbs = [key for key in entry.node.value if key in VERBS or key == "do"]
    if not verbs:
        raise Mistake(
            f"The step '{entry.id}' does nothing. Give it one of: {', '.join(VERBS)}, do."
        )
    if len(verbs) > 1:
        raise Mistake(
            f"The step '{entry.id}' has both '{verbs[0]}' and '{verbs[1]}'. Make them two steps."
        )
    return lower_verb(scope, entry, verbs[0]) if verbs != ["do"] else lower_steps(scope, entry)


def for_owners(scope: Scope, entry: Entry, lower: Callable[[Scope], Steps]) -> Steps:
    """A reaction's steps: once, or, if it is part of an ability, for each card that has it, as that card's owner."""
    inner = scope.inner()
    if not entry.ability:
        if by := entry.node.get("by"):
            scope.context.report(
                by, "'by' is for the rules of an ability. Here, 'me' is whoever caused the event."
            )
        return lower(inner)
    actor, other = scope.me, opponent_of(scope.me)
    owners = {"me": (actor,), "opponent": (other,), "anyone": (actor, other)}[
        entry.node.field("by", "me")
    ]
    me, this = inner.add("me", PLAYER), inner.add("this", CARD)
    cards = Expr("holders", CARD.list, (me,), scope.context.ability_index(entry))
    for_cards = Step("each", (cards,), body=lower(inner), result=this)
    return (Step("each", (Expr("list", PLAYER.list, owners),), body=(for_cards,), result=me),)


def only_if(test: Expr, *body: Step) -> Step:
    """A branch that no entry of a pack stands for."""
    return Step("if", (test,), NONE, body)


def noted(site: int, body: Steps) -> Steps:
    return (Step("if", (TRUE,), site, body),)
