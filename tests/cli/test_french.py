"""Each command, run in French from end to end."""

import io
import re
from pathlib import Path

import pytest
from support.commands import run

ENGLISH_WORDS = re.compile(
    r"(?<![\w.(<-])(the|of|and|or|is|are|has|was|no|not|in|to|by|with|for|from|this|cannot"
    r"|expected|found|passed|failed|error|warning|rules?|cards?|scenarios?|files?|games?|dropped)"
    r"(?![\w/(=-]|\.\w)"
)
NOT_PROSE = re.compile(r"«.*?»|`.*?`|^ *\d+ [|+-] .*|\S*/\S*|^::\w+", re.MULTILINE)
"""Quotations, lines of a user's file, paths, and commands to GitHub."""

MISTAKES = """joueurs : Léa, Tom
Scénario : Un fait faux
  Soit un jeton rouge en a1 et un Or en b1
  Quand Léa prend a1
  Alors Tom gagne un Privilège
  Et il y a un jeton vert en c3
  Et Tom peut prendre b1
  Et Léa gagne la partie par les couronnes

Scénario : Une case inconnue
  Soit un jeton rouge en f9
  Alors Léa a un jeton

Scénario : Une phrase illisible
  Alors Léa mange une pomme
"""
BROKEN_PACK = "format: 1\nname: broken\nextends: [base]\nchange:\n  settings: {token-limt: 8}\n"


@pytest.fixture
def french_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("init", "--lang", "fr").status == 0
    Path("fautes.duel").write_text(MISTAKES, "utf-8")
    Path("broken.yaml").write_text(BROKEN_PACK, "utf-8")


def at_the_table(monkeypatch, lines, *arguments):
    typed = io.BytesIO("\n".join([*lines, ""]).encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(typed, "utf-8"))
    return run("play", *arguments)


def english_in(text):
    return [line for line in NOT_PROSE.sub("", text).splitlines() if ENGLISH_WORDS.search(line)]


def test_english_is_noticed(french_project):
    assert len(english_in(run("check", "fautes.duel", "--lang", "en").out)) > 5


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("check --coverage -v", 0),
        ("check fautes.duel", 2),
        ("check fautes.duel --format github", 2),
        ("check absent.duel --lang fr", 2),
        ("explain fautes.duel:2", 1),
        ("explain fautes.duel", 2),
        ("mutate --pack house/my-rule -j 1", 0),
        ("mutate fautes.duel", 2),
        ("validate ./broken.yaml --lang fr", 2),
        ("rules --lang fr", 0),
        ("simulate --games 2 -j 1 --lang fr", 0),
        ("fmt fautes.duel scenarios", 2),
        ("translate --to en fautes.duel", 2),
        ("init --lang fr", 2),
    ],
)
def test_a_command_says_nothing_in_english(french_project, command, status):
    ran = run(*command.split())
    assert ran.status == status
    assert ran.out + ran.err
    assert english_in(ran.out + ran.err) == []


@pytest.mark.parametrize(
    ("mistake", "advice", "mended"),
    [
        ("la carte x est une carte bleue", "la carte x est une carte de niveau 1", "{}"),
        ("le joueur possède wild-1-crown", "wild-1-crown comme blanc", "le joueur possède {}"),
        ("le joueur a 3 bonus", "3 bonus blancs", "le joueur a {}"),
        ("le joueur a seulement 2 couronnes", "n'a aucun jeton", "le joueur {}"),
    ],
)
def test_the_words_that_advice_quotes_are_french_that_reads(project, mistake, advice, mended):
    def check(given):
        project.write(
            "a.duel", f"Scénario : A\n  Étant donné que {given}\n  Alors la partie continue\n"
        )
        return run("check", "a.duel")

    assert f"« {advice} »" in check(mistake).out
    assert check(mended.format(advice)).status == 0


def test_the_scenario_that_diff_finds_is_french_and_passes(french_project):
    found = run("diff", "base", "house/my-rule", "--lang", "fr").out
    Path("trouve.duel").write_text(found, "utf-8")
    assert "\n  Alors " in found
    assert run("check", "trouve.duel").out.startswith("1 réussi en ")


def test_a_misspelt_french_name_of_a_pack_is_put_right(project):
    project.write("a.duel", "règles : Les Fausaires\nScénario : A\n  Alors la partie continue\n")
    assert "Vouliez-vous dire « Les Faussaires » ?" in run("check", "a.duel").out


def test_a_new_project_is_in_french_and_passes(french_project):
    assert "Scénario :" in Path("scenarios/my-rule.duel").read_text("utf-8")
    assert run("check").out.startswith("2 réussis en ")
    assert run("fmt", "--check").status == 0


def test_the_table_takes_french_sentences_and_commands(french_project, monkeypatch):
    lines = ["aide", "Soit un jeton vert en a1", "donnees", "coups", "prendre a1", "pourquoi"]
    ran = at_the_table(
        monkeypatch, [*lines, "enregistrer essai.duel sous Un essai", "annuler"], "--lang", "fr"
    )
    assert (ran.status, english_in(ran.out)) == (0, [])
    assert "Annulé : on prend la ligne a1" in ran.out
    saved = Path("essai.duel").read_text("utf-8")
    assert "Scénario : Un essai\n  Étant donné que le plateau a 1 vert en a1\n" in saved
    assert run("check", "essai.duel").out.startswith("1 réussi en ")


def test_the_table_follows_a_french_file_and_still_knows_the_english_commands(
    french_project, monkeypatch
):
    ran = at_the_table(monkeypatch, ["undo", "anuler"], "scenarios/my-rule.duel:11")
    assert "Annulé : Léa prend la ligne a1" in ran.out
    assert "Vouliez-vous dire « annuler » ?" in ran.out
