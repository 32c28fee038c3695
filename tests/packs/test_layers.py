from itertools import permutations

import pytest

from duel_dsl.packs.schema.shapes import sections

PHASES = ["dawn", "main", "dusk"]


def test_adding_changing_and_removing_together(project):
    project.pack(
        "rich-pearls",
        """
        tokens:
          amber: {count: 2, traits: [takeable]}
        cards:
          ruby-heart: {type: jewel, level: 1, colour: red, cost: {blue: 2, amber: 1}}
        change:
          settings: {token-limit: 8}
          tokens:
            pearl: {count: 3}
          cards:
            red-1-point: {prestige: 2, cost: {white: 1}}
        remove:
          cards: [grey-3]
          triggers: [greedy-take]
          victories: [colour]
          actions.take-line.require: [not-takeable]
        """,
    )
    rules = project.load("rich-pearls")
    assert rules.cards["ruby-heart"].fields["cost"] == {"blue": 2, "amber": 1}
    assert rules.settings["token-limit"] == 8
    assert (rules.kinds["pearl"].count, rules.kinds["pearl"].traits) == (3, {"takeable"})
    changed = {"level": 1, "colour": "red", "bonus": 1, "prestige": 2, "cost": {"white": 1}}
    assert rules.cards["red-1-point"].fields == changed
    assert "grey-3" not in rules.cards and "greedy-take" not in rules.triggers
    assert list(rules.victories) == ["prestige", "crowns"]
    assert list(project.at("actions.take-line.require", "rich-pearls")) == [
        "line-length",
        "line-shape",
    ]


@pytest.mark.parametrize(
    ("body", "path", "value"),
    [
        ("tokens.jade: {count: 1}", "tokens.jade", {"count": 1}),
        ("actions.pass.do: {rest: {end: draw}}", "actions.pass.do", {"rest": {"end": "draw"}}),
        ("change: {tokens.gold: {count: 1}}", "tokens.gold.count", 1),
        ("change: {tokens.gold.count: 1}", "tokens.gold.count", 1),
        ("change: {settings.royal-crowns: [2]}", "settings.royal-crowns", [2]),
        (
            "change: {places.pyramid.shows: {deck-1: 2}}",
            "places.pyramid.shows",
            {"deck-1": 2, "deck-2": 4, "deck-3": 3},
        ),
        (
            "change: {places: {pyramid: {shows: {deck-1: 2}}}}",
            "places.pyramid.shows",
            {"deck-1": 2},
        ),
        ("change: {triggers: {greedy-take: {if: null}}}", "triggers.greedy-take.if", None),
        (
            "remove: {places.pyramid.shows: deck-3}",
            "places.pyramid.shows",
            {"deck-1": 5, "deck-2": 4},
        ),
        ("tokens: {gold: {count: 9}}\nremove: {tokens: [gold]}", "tokens.gold", {"count": 9}),
        ("remove: {actions: [pass], actions.pass.require: [must-act]}", "actions.pass", None),
        ("cards:\nchange:\nremove:\n", "settings.token-limit", 10),
    ],
)
def test_one_edit(project, body, path, value):
    project.pack("mine", body)
    assert project.at(path, "mine") == value


@pytest.mark.parametrize(
    ("body", "order"),
    [
        ("phases: {a: {}}", [*PHASES, "a"]),
        ("phases: {a: {before: dawn}}", ["a", *PHASES]),
        ("phases: {a: {after: main}, b: {after: main}}", [*PHASES[:2], "a", "b", *PHASES[2:]]),
        ("phases: {a: {before: main}, b: {before: main}}", [PHASES[0], "a", "b", *PHASES[1:]]),
        ("phases: {a: {after: b}, b: {before: main}}", [PHASES[0], "b", "a", *PHASES[1:]]),
        ("change: {phases: {dusk: {before: dawn}}}", ["dusk", *PHASES[:-1]]),
    ],
)
def test_before_and_after(project, body, order):
    project.pack("day", "phases: {dawn: {}, main: {}, dusk: {}}", extends="")
    project.pack("mine", body, extends="day")
    phases = project.at("phases", "mine")
    assert list(phases) == order
    assert not any("before" in phase or "after" in phase for phase in phases.values())


def test_each_value_remembers_the_pack_and_line_that_set_it(project):
    file = project.pack("mine", "change:\n  tokens:\n    pearl:\n      count: 3")
    root = project.tree("mine")
    pearl = root.at(["tokens", "pearl"])
    count = pearl.get("count")
    assert (count.pack, count.location[:2]) == ("mine", (str(file), 7))
    assert pearl.pack == pearl.get("traits").pack == "base" and pearl.location.file.endswith(
        "box.yaml"
    )
    assert set(root.value) <= set(sections())


def test_layering_leaves_the_packs_below_as_they_were(project):
    project.pack("mine", "remove: {actions.pass.require: [must-act]}")
    assert project.at("actions.pass.require", "mine") == {}
    assert list(project.at("actions.pass.require", "base")) == ["must-act"]


def test_a_change_through_an_alias_touches_one_copy(project):
    project.pack(
        "mine", "tokens: {jade: &a {count: 1}, onyx: *a}\nchange: {tokens: {onyx: {count: 2}}}"
    )
    assert (project.at("tokens.jade.count", "mine"), project.at("tokens.onyx.count", "mine")) == (
        1,
        2,
    )


LIMIT = "change: {{settings: {{token-limit: {}}}}}".format
REMOVE_CARD = "remove: {cards: [grey-3]}"
CHANGE_CARD = "change: {cards: {grey-3: {prestige: 1}}}"


@pytest.mark.parametrize(
    ("one", "two"),
    [
        (LIMIT(8), LIMIT(9)),
        (REMOVE_CARD, CHANGE_CARD),
        ("remove: {actions: [pass]}", "actions.pass.require: {never: {that: false}}"),
        (
            "change: {actions: {pass: {require: {}}}}",
            "actions.pass.require: {never: {that: false}}",
        ),
        (
            "change: {triggers: {greedy-take: {if: null}}}",
            "change: {triggers: {greedy-take: {if: true}}}",
        ),
        (
            "change: {phases: {victory: {before: main}}}",
            "change: {phases: {victory: {after: main}}}",
        ),
        (f"{REMOVE_CARD}\ncards: {{grey-3: {{type: jewel, level: 3, prestige: 2}}}}", CHANGE_CARD),
        ("tokens: {jade: {count: 1}}", "tokens: {jade: {count: 1}}"),
    ],
)
def test_packs_that_disagree_are_both_named_in_either_order(project, one, two):
    project.pack("one", one)
    project.pack("two", two)
    for names in permutations(["one", "two"]):
        (fault,) = project.faults(*names)
        assert all(
            part in fault for part in ("'one'", "'two'", "rules/one.yaml:", "rules/two.yaml:")
        )


def test_the_wording_of_a_conflict(project):
    project.pack("one", REMOVE_CARD)
    project.pack("two", CHANGE_CARD)
    assert project.faults("one", "two") == [
        "rules/two.yaml:4: Two packs conflict: 'two' sets 'prestige' of the card 'grey-3' to 1, "
        "but 'one' removes the card 'grey-3' at rules/one.yaml:4. "
        "Use only one of them, or add a pack that extends both and settles it."
    ]


@pytest.mark.parametrize(
    ("one", "two"),
    [
        (LIMIT(8), LIMIT(8)),
        (REMOVE_CARD, REMOVE_CARD),
        (CHANGE_CARD, "change: {cards: {grey-3: {crowns: 1}}}"),
        ("remove: {actions: [pass]}", "remove: {actions.pass.require: [must-act]}"),
        (
            "change: {triggers: {greedy-take: {if: null}}}",
            "change: {triggers: {greedy-take: {if: null}}}",
        ),
    ],
)
def test_packs_that_agree_give_one_result_in_either_order(project, one, two):
    project.pack("one", one)
    project.pack("two", two)
    assert project.tree("one", "two").plain() == project.tree("two", "one").plain()


@pytest.mark.parametrize("parents", ["one, two", "two, one"])
@pytest.mark.parametrize(
    ("one", "two", "both", "path", "value"),
    [
        (LIMIT(8), LIMIT(9), LIMIT(7), "settings.token-limit", 7),
        (REMOVE_CARD, CHANGE_CARD, REMOVE_CARD, "cards.grey-3", None),
    ],
)
def test_a_pack_that_extends_both_settles_a_conflict(project, parents, one, two, both, path, value):
    project.pack("one", one)
    project.pack("two", two)
    project.pack("both", both, extends=parents)
    project.pack("idle", extends=parents)
    assert project.at(path, "one", "two", "both") == project.at(path, "both") == value
    assert "Two packs conflict" in project.faults("idle")[0]


def test_a_pack_overrides_what_it_extends(project):
    project.pack("one", LIMIT(8))
    project.pack("two", LIMIT(9), extends="one")
    assert project.load("two", "one").settings["token-limit"] == 9


def test_what_a_parent_removed_is_unknown_to_its_child(project):
    project.pack("one", REMOVE_CARD)
    project.pack("two", CHANGE_CARD, extends="one")
    assert project.faults("two") == [
        "rules/two.yaml:4: There is no 'grey-3' in 'cards' to change. "
        "'one' removes it at rules/one.yaml:4."
    ]


def test_two_files_of_one_pack_cannot_disagree(project):
    project.pack("set/a", LIMIT(8))
    project.write("rules/set/b.yaml", LIMIT(9))
    (fault,) = project.faults("set")
    assert "gives it another value at rules/set/a.yaml:4" in fault


def test_removing_what_is_needed_names_the_need_and_the_removal(project):
    project.pack("mine", "remove:\n  procedures: [extra-turn]")
    (fault,) = project.faults("mine")
    assert "abilities.yaml:" in fault
    assert "'mine' removes the procedure 'extra-turn' at rules/mine.yaml:5" in fault


def test_a_settled_conflict_hides_no_fault(project):
    project.pack("one", REMOVE_CARD)
    project.pack("two", "change: {cards: {grey-3: {cost: {jade: 1}}}}")
    ruby = "cards: {ruby: {type: jewel, level: 1, cost: {jade: 1}}}"
    project.pack("both", f"{REMOVE_CARD}\n{ruby}", extends="one, two")
    (fault,) = project.faults("both")
    assert fault.startswith("rules/both.yaml:5: There is no token 'jade'.")
