"""Any text gives rules that play, or faults with their lines."""

import copy

import pytest
import yaml
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from support.any_pack import PLACES_FOR_EXPRESSIONS, try_expression, try_pack
from support.projects import REPOSITORY

from duel_dsl.packs.schema.shapes import pack_schema

seeded = settings(
    max_examples=80,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[*HealthCheck],
)

PACKS = [path.read_text("utf-8") for path in sorted((REPOSITORY / "rules/house").glob("*.yaml"))]
KEYS = sorted(
    {
        key
        for part in (pack_schema(), *pack_schema()["$defs"].values())
        for key in part.get("properties", ())
    }
)
NAMES = (
    "me opponent it cells card red gold privilege gem kinds box board bag pyramid deck-1 grey-3 "
    "nothing true"
)
SYMBOLS = [*"{}[],:-#&*!|>'\"\t\n .0“”", ": ", "- ", "---\n", "null", "<<: "]

names = st.sampled_from(
    [*NAMES.split(), "me.owned", "me.tokens", "token-limit", "main", "buy", "steal"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 30) | names,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYS) | names, inner, max_size=2)
    ),
    max_leaves=4,
)


def forms(*choices):
    """Texts in which each `{}` is filled from the strategy beside it."""
    return st.one_of(st.builds(text.format, *parts) for text, *parts in choices)


def words(text):
    return st.sampled_from(text.split())


# Mostly well typed, so that they get past the checker and reach the engine.
numbers = st.deferred(
    lambda: (
        words("0 1 3 1000000 me.red token-limit opponent.prestige me.extra-turns")
        | forms(
            ("({} {} {})", numbers, words("+ - * /"), numbers),
            ("size({})", tokens | lists),
            ("most-alike({})", tokens),
            ("top({}).level", words("deck-1 royal-deck")),
            ("(if {} then {} else {})", truths, numbers, numbers),
        )
    )
)
tokens = st.deferred(
    lambda: (
        words(
            "red gold bag box me.tokens me.bonuses tokens-on(board) top(deck-3).cost "
            "top(royal-deck).colour"
        )
        | forms(("({} {} {})", tokens, words("+ -"), tokens), ("({} * {})", numbers, tokens))
    )
)
lists = st.deferred(
    lambda: (
        words("board pyramid me.owned kinds [] pyramid.decks")
        | forms(("({} where {})", lists, truths), ("top(deck-1, {})", numbers), ("[{}]", numbers))
    )
)
truths = st.deferred(
    lambda: (
        words("true false can(replenish) alike(board)")
        | forms(
            ("{} {} {}", numbers, words("== < >="), numbers),
            ("({} {} {})", truths, words("and or"), truths),
            ("{} is {}", names, words("empty red gem jewel line victorious")),
            ("{}({}, {})", words("all any"), lists, truths),
        )
    )
)
scraps = st.lists(
    names | words("( ) [ ] , . - + == is not in has where if then else 2 size top"), max_size=8
)


@st.composite
def retyped(draw):
    text = draw(st.sampled_from(PACKS))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + draw(st.sampled_from(SYMBOLS) | st.text(max_size=2))
            + text[start + draw(st.integers(0, 9)) :]
        )
    return text


def maps_in(data):
    if isinstance(data, dict) and data:
        yield data
        for inner in data.values():
            yield from maps_in(inner)


@st.composite
def restructured(draw):
    data = yaml.safe_load(draw(st.sampled_from(PACKS)))
    maps = list(maps_in(data))
    target, donor = draw(st.sampled_from(maps)), draw(st.sampled_from(maps))
    key = draw(st.sampled_from(list(target)))
    value = copy.deepcopy(draw(values | st.sampled_from(list(donor.values()))))
    match draw(st.sampled_from(["drop", "replace", "rename", "add"])):
        case "drop":
            del target[key]
        case "replace":
            target[key] = value
        case "rename":
            target[draw(st.sampled_from(KEYS) | names)] = target.pop(key)
        case "add":
            target[draw(st.sampled_from(KEYS))] = value
    return yaml.safe_dump(data, sort_keys=False)


@seeded
@given(
    st.binary()
    | st.text().map(str.encode)
    | st.lists(st.sampled_from(SYMBOLS + KEYS)).map("".join).map(str.encode)
)
def test_any_content(content):
    try_pack(content)


@pytest.mark.slow
@seeded
@given(retyped())
def test_a_pack_with_slips_of_the_hand(text):
    try_pack(text.encode())


@pytest.mark.slow
@seeded
@given(restructured())
def test_a_pack_with_a_part_out_of_place(text):
    try_pack(text.encode())


@seeded
@given(st.text() | scraps.map(" ".join), st.sampled_from(PLACES_FOR_EXPRESSIONS))
def test_any_text_as_an_expression(text, place):
    try_expression(text, place)


@seeded
@given(
    st.tuples(truths, words("triggers.greedy-take.if actions.take-line.require.line-length.that"))
    | st.tuples(
        numbers,
        words("quantities.reserved-cards.is victories.crowns.score setup.head-start.repeat"),
    )
    | st.tuples(
        tokens,
        words(
            "actions.buy.choose.payment.pay exchanges.gold.spend "
            "modifiers.bonuses.modify.price.minus"
        ),
    )
    | st.tuples(lists, words("actions.reserve.choose.cards.some-of actions.take-line.do.take.move"))
)
@example(("(if privilege is empty then 0 else 0) * red", "exchanges.gold.spend"))
@example(("one-each(privilege)", "exchanges.gold.spend"))
def test_any_well_formed_expression(case):
    try_expression(*case)
