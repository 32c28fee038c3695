"""The packs' own sentences in another language, and what a translation lacks."""

import json

import pytest
from support.commands import run
from support.projects import REPOSITORY

from duel_dsl.analysis.untranslated import untranslated
from duel_dsl.messages import localized, render
from duel_dsl.packs.listing import packs_in
from duel_dsl.packs.lookup import PackName
from duel_dsl.translations import LANGUAGES, Choice, speaking
from duel_dsl.workspace import Workspace

TITHE = """
    description: A tithe.
    actions:
      tithe:
        text: Give a pearl.
        phase: main
        require:
          too-poor:
            text: Hold two pearls.
            that: me.pearl >= 2
            else: You have {me.pearl} of {1 + 1}.
        do:
          give: {move: pearl, from: me, to: opponent}
"""
IN_FRENCH = """
    wordings:
      fr:
        names:
          moves: {tithe: payer la dîme}
        texts:
          description: Une dîme.
          actions.tithe: Donnez une Perle.
          actions.tithe.require.too-poor: Ayez deux Perles.
          actions.tithe.require.too-poor.else: Sur {1 + 1}, vous en avez {me.pearl}.
"""


def french_text(project, *packs):
    rules = project.load(*packs)
    with speaking(Choice("fr")):
        return localized(rules.sites[rules.moves["tithe"].site].text)


def write_french_scenario(project, move):
    steps = f"  Étant donné que le joueur a 1 Perle\n  Alors le joueur peut {move}\n"
    project.write("scenarios/fr.duel", f"règles : tithe\nScénario : Dîme\n{steps}")


def test_a_refusal_is_told_in_the_language_of_the_answer_with_its_values(project):
    project.pack("tithe", TITHE + IN_FRENCH)
    write_french_scenario(project, "payer la dîme")
    assert "too-poor : Sur 2, vous en avez 1." in run("check").out
    assert "too-poor: You have 1 of 2." in run("check", "--lang", "en").out


def test_a_pack_with_no_french_works_in_a_french_file_by_its_ids(project):
    project.pack("tithe", TITHE)
    write_french_scenario(project, "tithe")
    assert "too-poor : You have 1 of 2." in run("check").out


def test_the_list_of_packs_and_their_rules_are_translated_but_an_excerpt_is_not(project):
    project.pack("tithe", TITHE + IN_FRENCH)
    assert "Une dîme." in run("rules", "--lang", "fr").out
    assert "Donnez une Perle." in run("rules", "tithe", "--lang", "fr").out
    assert "text: Give a pearl." in run("rules", "tithe", "--id", "tithe", "--lang", "fr").out


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("change:\n  actions:\n    tithe: {optional: true}", "Donnez une Perle."),
        ("change:\n  actions:\n    tithe: {text: Give more.}", "Give more."),
        ("remove:\n  actions: [tithe]\nactions:\n  tithe: {text: New., phase: main}", "New."),
        ("wordings:\n  fr:\n    texts: {actions.tithe: Payez.}", "Payez."),
    ],
)
def test_a_translation_lasts_as_long_as_the_sentence_that_it_translates(project, later, expected):
    project.pack("tithe", TITHE + IN_FRENCH)
    project.pack("later", later, extends="tithe")
    assert french_text(project, "later") == expected


def test_a_translation_does_not_cover_a_change_by_a_pack_that_it_does_not_know(project):
    project.pack("tithe", TITHE)
    project.pack("more", "change:\n  actions:\n    tithe: {text: Give more.}", extends="tithe")
    project.pack("french", IN_FRENCH, extends="tithe")
    assert french_text(project, "french") == "Donnez une Perle."
    assert french_text(project, "more", "french") == "Give more."


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("actions.tithe:", "actions.tythe:", "Did you mean 'actions.tithe'?"),
        ("Sur {1 + 1}", "Sur {me.gold}", "has no {me.gold}."),
    ],
)
def test_a_translation_that_fits_nothing_is_warned_of(project, old, new, warning):
    project.pack("tithe", TITHE + IN_FRENCH.replace(old, new))
    [found] = project.load("tithe").warnings
    assert render(found).endswith(warning)


def test_validate_lists_what_a_translation_lacks_only_when_asked(project, monkeypatch):
    project.pack("tithe", TITHE)
    ran = run("validate", "--lang", "fr")
    assert (ran.status, ran.out.count("Avertissement")) == (0, 5)
    assert "« actions.tithe.require.too-poor.else: … » sous wordings.fr.texts" in ran.out
    assert "« tithe: … » sous wordings.fr.names.moves" in ran.out
    monkeypatch.setenv("LANGUAGE", "fr")
    assert run("validate").out == "Aucune erreur dans 1 pack.\n"
    project.pack("tithe", TITHE + IN_FRENCH)
    assert run("validate", "--lang", "fr").out == "Aucune erreur dans 1 pack.\n"


def test_coverage_counts_the_scenarios_of_both_languages_together(project):
    project.pack("tithe", TITHE + IN_FRENCH)
    project.write(
        "scenarios/fr.duel",
        "règles : tithe\nScénario : Non\n  Alors le joueur ne peut pas payer la dîme en vertu de too-poor\n",
    )
    project.write(
        "scenarios/en.duel",
        "rules: tithe\nscenario: Yes\n  given player has 2 pearl\n  when player tithe\n  then opponent has 1 pearl\n",
    )

    def missed(*files):
        report = json.loads(run("check", "--coverage", "--format", "json", *files).out)
        return len(report["coverage"]["missed"])

    assert missed("scenarios/fr.duel") > 0 < missed("scenarios/en.duel")
    assert missed("scenarios") == 0


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_shipped_packs_lack_nothing(language):
    workspace, lacking = Workspace(), set()
    for pack in packs_in(REPOSITORY / "rules"):
        names = [PackName(pack.name, REPOSITORY)]
        lacking.update(untranslated(workspace.layers(names), workspace.rules(names), language))
    assert sorted(f"{each.location}: {render(each)}" for each in lacking) == []
