"""Completion, hover, definitions and the outline, in packs that may be half typed."""

import pytest

HEADER = "format: 1\nextends: [counterfeiters]\n"
FILE = "rules/mine.yaml"


@pytest.mark.parametrize(
    ("body", "offered", "absent"),
    [
        ("act‸", "actions", "phase"),
        ("actions:\n  wave:\n    text: Wave.\n\n    # later\n    ph‸", "phase", "actions"),
        ("actions:\n  wave: {text: 'a, b: {', phase: ‸", "main", "steal"),
        ("change:\n  settings: {token-limit: 3, ‸}", "reserve-limit", "phase"),
        ("change:\n  ‸", "settings", "format"),
        ("cards:\n  x:\n    {level: 1,\n     ‸", "prestige", "phase"),
        ("cards:\n  x: {cost: {red: 1, gl‸", "glassware", "prestige"),
        ("cards:\n  x: {cost: {red: 1}, abilities: [steal, ‸", "deep-pockets", "glassware"),
        ("cards:\n  x:\n    abilities:\n    - st‸", "steal", "glassware"),
        ("actions.buy.‸", "require", "buy"),
        ("remove:\n  victories: [‸", "colour", "buy"),
        ("places:\n  shelf: {kind: ‸", "row", "buy"),
        ("actions.buy.require:\n  x: {that: me.gold < tok‸", "token-limit", "line-shape"),
    ],
)
def test_completion_goes_by_the_schema_and_the_rules_under_the_pack(editor, body, offered, absent):
    found = editor.complete(FILE, HEADER + body)
    assert offered in found
    assert absent not in found


def test_extends_offers_the_other_packs(editor):
    found = editor.complete(FILE, "format: 1\nextends: [‸")
    assert "house/veto" in found
    assert "mine" not in found


def test_a_packs_own_ids_outlast_a_slip_in_it(editor):
    text = HEADER + "counters:\n  waves: {of: player, text: How often you waved.}\n"
    assert "How often you waved." in editor.hover(FILE, text.replace("waves", "wa‸ves"))
    assert "waves" in editor.complete(FILE, text + "actions.buy.require:\n  x: {that: me.‸")


def test_a_hover_explains_a_key_or_an_id_but_not_prose(editor):
    text = HEADER + "cards:\n  x: {text: a st{}eal, level: 1, abil{}ities: [st{}eal]}\n"
    prose, key, id = (
        editor.hover(FILE, text.replace("{}", "", at).replace("{}", "‸", 1).replace("{}", ""))
        for at in range(3)
    )
    assert prose is None
    assert key.startswith("abilities\n\n")
    assert "Take a takeable token from the opponent." in id


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("format: 1\nextends: [house/ve‸to]", "house/veto.yaml"),
        (HEADER + "change:\n  settings: {token-l‸imit: 9}", "base/pack.yaml"),
        (HEADER + "remove:\n  cards: [forger-r‸ed]", "counterfeiters/cards.yaml"),
        (HEADER + "actions.b‸uy.require:\n  x: {that: me.gold > 0}", "base/buying.yaml"),
    ],
)
def test_definitions_lead_to_the_packs_underneath(editor, text, file):
    (found,) = editor.definitions(FILE, text)
    assert found.uri.endswith(file)


def test_the_outline_lists_the_entries_of_each_section(editor):
    editor.type(
        FILE, HEADER + "cards:\n  x:\n    level: [1\n  y: {}\n\nactions.buy.require:\n  z: {}\n"
    )
    found = {each.name: [inner.name for inner in each.children] for each in editor.outline(FILE)}
    assert found == {"cards": ["x", "y"], "actions.buy.require": ["z"]}
