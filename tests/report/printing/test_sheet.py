"""`rules --html`: what the page says, and which pieces it has."""

import json
import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest
from support.commands import run
from support.projects import REPOSITORY

from duel_dsl.packs.listing import packs_in


def printed(*arguments):
    """The words of the rule sheet, and the data of the pieces."""
    assert run("rules", *arguments, "--html", "out/sheet.html").status == 0
    page = Path("out/sheet.html").read_text("utf-8")
    sheet = re.sub(r'<p class="[^"]*gone">', "GONE ", re.search("<main.*</main>", page, re.S)[0])
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page, re.S)[1])
    return " ".join(unescape(re.sub("<[^>]*>", " ", sheet)).split()), data


def tokens_of(data):
    return Counter(data["pool"][look][0] for look in data["tokens"])


@pytest.mark.parametrize(
    ("pack", "said", "unsaid"),
    [
        ("short-game", "Prestige to win changed 15, instead of 20", "Token limit"),
        ("grand-jewels", "Colour no longer applies GONE", "one-each"),
        ("patrons", "A player with two royals cannot be stolen from.", "opponent.royals"),
        ("open-reserve", "Everyone may look at what is here.", "seen-by"),
        ("late-refill", "replaced from its deck as the turn ends.", "end-of-turn"),
        ("big-board", "6 × 6 cells. Fill them in this order: 21 20 19 18 17 36", "fill-order"),
        ("bent-lines", "● ● ●", "cells is bend"),
        ("no-hoarding", "It does not use up your action.", "optional"),
        ("guilds", "Deck 1 changed Add 10 new cards.", "Glazier"),
        ("smugglers", "Swapping costs an amber.", "What it costs before bonuses."),
    ],
)
def test_the_sheet_tells_what_changes_and_no_more(project, pack, said, unsaid):
    words, _ = printed(f"house/{pack}")
    assert said in words
    assert unsaid not in words


def test_a_change_that_no_text_tells_is_shown_as_it_is_written(project):
    body = """
        actions.buy.require:
          poor: {that: me.gold == 0}
        change:
          victories.crowns: {target: 12}
        remove:
          actions.take-line.require: [line-shape]
    """
    project.pack("mine", body)
    words, _ = printed("mine")
    assert "poor that: me.gold == 0" in words
    assert "target: 12, instead of crowns-to-win" in words
    assert "GONE" in words.partition("Take line changed")[2]


def test_the_pieces_are_those_that_the_box_lacks(project):
    change = (
        "change: {tokens: {red: {count: 6}, blue: {count: 3}}, cards: {red-1-plain: {prestige: 1}}}"
    )
    project.pack("mine", "cards:\n  twin: {type: royal, prestige: 1, copies: 2}\n" + change)
    _, data = printed("mine")
    assert Counter(card["name"] for card in data["cards"]) == {"Twin": 2, "Red 1 plain": 1}
    assert tokens_of(data) == {"red": 2}


def test_packs_that_are_extended_are_taken_as_known_unless_they_are_named(project):
    project.pack("mine", "change: {settings: {token-limit: 9}}", extends="house/smugglers")
    words, data = printed("mine")
    assert "Smugglers" in words.partition("Mine")[0]
    assert (data["cards"], "amber" in words) == ([], False)
    words, data = printed("base", "mine", "house/smugglers")
    assert (len(data["cards"]), tokens_of(data)) == (6, {"amber": 3})
    assert "9, instead of 10" in words


def test_a_whole_game_has_all_its_pieces_for_the_most_players(project):
    words, data = printed("splendor")
    assert (len(data["cards"]), tokens_of(data)["red"]) == (100, 7)
    assert "4 for 2 players" in words


def test_in_french_the_texts_and_names_are_the_packs_french(project):
    words, data = printed("house/events", "--lang", "fr")
    assert "Mise en place Mélangez les événements." in words
    assert data["cards"][0]["abilities"] == [
        ["Abondance", "Vous pouvez garder deux jetons de plus."]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("pack", packs_in(REPOSITORY / "rules"), ids=lambda pack: pack.name)
def test_every_shipped_pack_has_a_sheet_in_both_languages(project, pack):
    for language, nothing in (("en", "No rule changes"), ("fr", "Aucune règle ne change")):
        assert nothing not in printed(pack.name, "--lang", language)[0]


@pytest.mark.parametrize("more", [["rules/mine.yaml"], ["cards.csv"], ["a.html", "--id", "buy"]])
def test_it_overwrites_no_input_and_ignores_no_option(project, more):
    before = project.pack("mine").read_bytes()
    assert run("rules", "mine", "--html", *more).status == 2
    assert [path.read_bytes() for path in project.folder.rglob("*.*")] == [before]
