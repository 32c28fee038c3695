"""Which language the program answers in."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.commands import run

from duel_dsl import parallel
from duel_dsl.diagnostics import Message
from duel_dsl.late_imports import COMMANDS
from duel_dsl.messages import render, say
from duel_dsl.translations import Choice, by_locale, speaking

FRENCH = "Scénario : Faux\n  Étant donné que le joueur a 1 Perle\n  Alors le joueur a 2 Perles\n"
ENGLISH = "scenario: Untrue\n  given player has 1 pearl\n  then player has 2 pearl\n"
IN_FRENCH, IN_ENGLISH = "trouvé 1", "found 1"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fr.duel").write_text(FRENCH, "utf-8")
    Path("en.duel").write_text(ENGLISH, "utf-8")


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "fr_BE@euro", "LC_ALL": ""}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "en_US", "LANGUAGE": "br:fr:en"}, "fr"),
        ({"LANG": "de_DE"}, "en"),
        ({"LANG": "../fr"}, "en"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(environment, language):
    assert by_locale(environment) == Choice(language)


@pytest.mark.parametrize(
    ("locale", "arguments", "failure", "summary"),
    [
        ("en", ["fr.duel"], IN_FRENCH, "0 réussi, 1 échec en "),
        ("en", ["en.duel"], IN_ENGLISH, "0 passed, 1 failed in "),
        ("fr", ["en.duel"], IN_FRENCH, "1 échec"),
        ("en", ["en.duel", "--lang", "fr"], IN_FRENCH, "1 échec"),
        ("fr", ["fr.duel", "--lang", "en"], IN_ENGLISH, "1 failed"),
    ],
)
def test_the_option_decides_then_the_file_then_the_locale(
    monkeypatch, locale, arguments, failure, summary
):
    monkeypatch.setenv("LANGUAGE", locale)
    ran = run("check", *arguments)
    assert failure in ran.out
    assert summary in ran.out
    assert say("nothing") == "nothing"


def test_in_a_mixed_run_each_file_has_its_own_language_and_the_summary_the_locales():
    english, french, summary = run("check", "-q", "en.duel", "fr.duel").out.splitlines()
    assert "failed: expected 2" in english
    assert "échec : attendu 2 Perles, trouvé 1" in french
    assert summary.startswith("0 passed, 2 failed")


def test_so_it_is_in_the_page():
    run("check", "--html", "page.html", "en.duel", "fr.duel")
    page = Path("page.html").read_text("utf-8")
    assert '<html lang="en">' in page
    assert '<p class="message">attendu 2 Perles, trouvé 1' in page
    assert '<p class="message">expected 2' in page


def test_keys_statuses_and_codes_are_the_same_in_every_language():
    report = json.loads(run("check", "--format", "json", "fr.duel").out)
    [scenario] = report["scenarios"]
    assert report["summary"] == {"passed": 0, "failed": 1, "errors": 0}
    assert (scenario["status"], scenario["problems"][0]["code"]) == ("failed", "wrong-count")
    assert IN_FRENCH in scenario["message"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_the_option_and_names_the_languages(command):
    ran = run(command, "--lang", "tlh")
    assert (ran.status, ran.err) == (2, "Error: --lang takes en or fr, and not 'tlh'.\n")


def test_an_english_run_loads_nothing_of_the_catalogues():
    def imports(file):
        command = [sys.executable, "-X", "importtime", "-m", "duel_dsl", "check", file]
        return subprocess.run(command, capture_output=True, check=False).stderr

    assert b"polib" in imports("fr.duel")
    assert b"polib" not in imports("en.duel")


def test_workers_speak_the_language_of_their_parent():
    with speaking(Choice("fr")):
        assert list(parallel.in_processes(render, [Message("nothing")], 1)) == ["rien"]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (Message("count-errors", count=0), "0 erreur"),
        (Message("count-errors", count=12345), "12 345 erreurs"),
        (Message("run-summary", counts="x", seconds=1.5), "x en 1,50 s"),
        (Message("some-moves", moves=["a", "b", "c"]), "a ; b ; c"),
        (Message("did-you-mean", words=["a", "b"]), "Vouliez-vous dire « a » ou « b » ?"),
    ],
)
def test_french_has_its_own_plurals_numbers_and_punctuation(message, expected):
    with speaking(Choice("fr")):
        assert render(message) == expected
