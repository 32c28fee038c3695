"""Searching, linking and going back, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import CHROMIUM

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="needs a browser: chromium on PATH, or its path in CHROMIUM"
)
expect.set_options(timeout=30_000)

BOOK = """
scenario: A side remark
  given board has pearl at a1, gold at b1
  and player has 1 privilege
  then player cannot use privilege on b1 because not-takeable

@ruling
scenario: A privilege never takes gold
  given board has gold at a1
  and player has 1 privilege
  then player cannot use privilege on a1 because not-takeable

scenario: Greed
  given board has red at a1 b1 c1 d1
  then player cannot take line a1 b1 c1 d1 because line-length
  when take line a1 b1 c1
  then player gains 3 red

scenario: Shopping
  given pyramid shows blue-1-crown
  and player has 3 green
  when player pays for blue-1-crown
  then player owns blue-1-crown
"""
FILLER = "".join(f"scenario: Number {n}\n  then board is empty\n" for n in range(30))


def shown_titles(page):
    return page.locator(".entry:not([hidden]) h3").all_text_contents()


def titled(page, title):
    return page.locator(".entry", has=page.get_by_role("heading", name=title, exact=True))


def test_search_takes_everyday_words_and_ranks_and_marks_what_it_finds(visit):
    page = visit(BOOK)
    for query, titles in {
        "Can I take gold, with a privilege?": ["A privilege never takes gold", "A side remark"],
        "three rubies": ["Greed"],
        "line is too long": ["Greed"],
        "bought": ["Shopping"],
        "ear": [],
        "own ": ["Shopping"],
        "row ": [],
        "shopp": ["Shopping"],
        "“gold at a1”": ["A privilege never takes gold"],
        "?!": ["A side remark", "A privilege never takes gold", "Greed", "Shopping"],
    }.items():
        page.fill("#search", query)
        assert shown_titles(page) == titles, query
    page.fill("#search", "pearl scroll zebra")
    # The rule that "Greed" quotes speaks of pearls and of a privilege.
    assert set(shown_titles(page)) == {"A side remark", "Greed"}
    expect(page.locator("#closest")).to_be_visible()
    marks = titled(page, "A side remark").locator("mark.hit")
    expect(marks.first).to_have_text("pearl")
    assert set(marks.all_text_contents()) == {"pearl", "privilege"}
    page.fill("#search", "")
    expect(marks).to_have_count(0)


def test_a_link_opens_its_step_and_back_returns_to_the_search(visit):
    page = visit(FILLER + BOOK)
    page.select_option("#tag", "ruling")
    page.select_option("#tag", "")
    page.locator("#search").press_sequentially("greed")
    greed = titled(page, "Greed")
    greed.get_by_role("button", name="then player gains").click()
    greed.get_by_role("link", name="step 3 of 3").click()
    assert page.url.endswith("#scenarios/book.duel/greed:3")
    assert len(shown_titles(page)) == 34
    expect(greed).to_be_in_viewport()
    link = page.url

    page.go_back()
    expect(page.locator("#search")).to_have_value("greed")
    assert shown_titles(page) == ["Greed"]
    page.go_back()
    page.go_back()
    expect(page.locator("#tag")).to_have_value("ruling")

    page.goto("about:blank")
    page.goto(link)
    expect(greed.locator("[aria-current]")).to_contain_text("then player gains 3 red")
    expect(greed.locator("[aria-current]")).to_be_in_viewport()


def test_a_reload_keeps_the_place_the_search_and_what_was_folded(visit):
    page = visit(FILLER + BOOK)
    page.fill("#search", "number")
    titled(page, "Number 0").locator("h3").click()
    middle = titled(page, "Number 20")
    middle.evaluate("entry => entry.scrollIntoView()")
    middle.get_by_role("button", name="From the blank position").click()
    expect(page).to_have_url(re.compile(r":0\?search=number"))
    top = middle.bounding_box()["y"]
    page.reload()
    expect(page.locator("#search")).to_have_value("number")
    expect(middle.locator(".controls a")).to_have_text("start")
    assert middle.bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(titled(page, "Number 0")).not_to_have_attribute("open", "")


def test_cards_rows_of_examples_and_four_seats_can_be_read(visit):
    owned = [
        f"{kind}-1-{sort}"
        for kind in ("white", "blue", "red", "green")
        for sort in ("plain", "turn")
    ]
    page = visit(
        f"""
        scenario: Many
          given player owns {", ".join(owned)}
          then bag has <Amount> <kind>
          examples:
            | Amount | kind |
            | 4      | red  |

        scenario: Four
          rules: splendor
          players: Ada, Ben, Cy, Dee
          given Dee has 2 red
          then bank has 5 red
        """
    )
    many = titled(page, "Many")
    expect(many.locator(".example > span")).to_have_text(["Amount 4", "kind red"])
    expect(many.locator(".slot")).to_have_count(8)
    assert all(slot.bounding_box()["height"] > 100 for slot in many.locator(".slot").all())
    lines = many.locator(".slot", has_text="red-1-turn").locator(".ability").all_text_contents()
    assert " ".join(lines) == "Play a whole new turn after this one."
    titled(page, "Four").scroll_into_view_if_needed()
    expect(titled(page, "Four").locator(".seat h4")).to_have_text(["Ada", "Ben", "Cy", "Dee"])


def test_a_game_for_one_has_one_seat(visit, project):
    project.write(
        "rules/climb.yaml",
        """
        format: 1
        name: climb
        players: [1]
        counters: {height: {of: player}}
        phases: {main: {}}
        actions:
          climb: {phase: main, do: {rise: {add: 1, to: me.height}}}
        """,
    )
    page = visit("rules: climb\nscenario: Alone\n  when climb\n  then player has 1 height\n")
    expect(page.locator(".seat h4")).to_have_text(["player"])
    expect(page.locator(".seat .count")).to_have_text("1+1")
