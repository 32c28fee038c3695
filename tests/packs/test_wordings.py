import pytest
from support.scenarios import run_paths

from duel_dsl.messages import render

GIFT = """
actions:
  gift:
    says: offer {kind}
    phase: main
    choose: {kind: {one-of: gem}}
    do: {give: {move: kind, from: me, to: opponent}}
"""


def statuses(project, text):
    return [(each.status, each.message) for each in run_paths([project.write("a.duel", text)])]


@pytest.mark.parametrize(
    "text",
    [
        "rules: mine\nscenario: x\ngiven player has a red\nwhen player tries to offer a red token\n"
        "then the move is allowed\nand the opponent receives a red",
        "règles : mine\nScénario : x\nSoit le joueur a un rouge\nQuand le joueur offer rouge\n"
        "Alors l'adversaire a un jeton rouge",
        "règles : mine\nScénario : x\nSoit le joueur a un rouge\nQuand le joueur gift un rouge\n"
        "Alors l'adversaire a un jeton rouge",
    ],
)
def test_a_pack_with_no_wordings_gets_the_general_shapes(project, text):
    project.pack("mine", GIFT)
    assert statuses(project, text) == [("passed", "")]


def test_the_wordings_of_several_packs_add_up(project):
    project.pack("one", "wordings: {en: {tokens: {red: [garnet]}}}")
    project.pack("two", "wordings: {en: {tokens: {red: [Blood Stone]}}}")
    text = "rules: one, two\nscenario: x\ngiven player has 2 garnets\nthen he has two blood stones"
    assert statuses(project, text + "\nand he has 2 rubies") == [("passed", "")]


def test_a_pack_is_found_by_the_name_that_it_gives_itself(project):
    project.pack(
        "house/mine",
        "change: {settings: {line-length: 1}}\nwordings: {fr: {pack-names: [Un par un]}}",
    )
    text = "règles : un par un\nScénario : x\nSoit un rouge en a1 et un bleu en b1\n"
    assert statuses(project, text + "Alors le joueur ne peut pas prendre a1 et b1") == [
        ("passed", "")
    ]


@pytest.mark.parametrize(
    ("wordings", "fault"),
    [
        ('{tokens: {red: ["(garnet"]}}', "The brackets of '(garnet' do not match"),
        ('{tokens: {red: ["[garnet]"]}}', "may be left out"),
        ('{moves: {pass: ["' + "(a|b) " * 10 + '"]}}', "ways to spell one wording"),
        ("{tokns: {red: [garnet]}}", "Did you mean 'tokens'?"),
        ("{tokens: {red: garnet}}", "square brackets"),
    ],
)
def test_a_faulty_wording_is_refused_on_its_line(project, wordings, fault):
    project.pack("mine", f"wordings:\n  en: {wordings}")
    (said,) = project.faults("mine")
    assert said.startswith("rules/mine.yaml:5: ")
    assert fault in said


@pytest.mark.parametrize(
    ("wordings", "warning"),
    [
        ("{tokens: {rde: [garnet]}}", "Did you mean 'red'?"),
        ('{moves: {buy: ["get {crad}"]}}', "Did you mean 'card'?"),
        ('{names: {moves: {buy: "acheter {card}"}}}', "{card}, {payment}"),
    ],
)
def test_a_wording_that_cannot_be_used_is_warned_of(project, wordings, warning):
    project.pack("mine", f"wordings:\n  fr: {wordings}")
    (said,) = project.load("mine").warnings
    assert (said.location.line, warning in render(said)) == (5, True)


def test_a_pack_may_remove_or_reshape_what_another_has_worded(project):
    project.pack("mine", "remove: {victories: [colour], actions: [pass]}")
    assert project.load("mine").warnings == ()
    text = "rules: mine\nscenario: x\nthen player wins by points in one colour"
    assert statuses(project, text)[0][0] == "error"
