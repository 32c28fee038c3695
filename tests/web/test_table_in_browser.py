"""The table, in Chromium."""

import os
from contextlib import ExitStack
from random import Random

import pytest
from support.browser import CHROMIUM, chromium
from support.commands import run
from support.web_table import room_at, room_at_a_new_game, serving

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")

REDS = "given board has red at a1 b1 c1, blue at e5"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def sit(browser):
    """Opens a room's page. Any complaint of the browser's, or request elsewhere, fails the test."""
    troubles = []
    with ExitStack() as stack:

        def open_page(room, **context):
            server = stack.enter_context(serving(room))
            usual = {"viewport": {"width": 1340, "height": 800}, "reduced_motion": "reduce"}
            page = browser.new_page(**usual | context)
            stack.callback(page.close)
            own = f"http://{server.hosts[0]}/"
            page.on("request", lambda it: it.url.startswith(own) or troubles.append(it.url))
            for event in ("console", "pageerror", "dialog"):
                page.on(event, lambda trouble: troubles.append(str(trouble)))
            page.goto(server.address)
            page.wait_for_selector(".felt")
            return page

        yield open_page
    assert troubles == []


def cell(page, name):
    return page.locator(f'[data-thing="cell:board {name}"]')


def settle(page):
    page.wait_for_selector("body:not([aria-busy=true])")


def test_a_move_is_pointed_at_on_a_phone_and_survives_a_reload(project, sit):
    page = sit(room_at(project, REDS), **PHONE)
    for name in ("a1", "e5"):
        cell(page, name).tap()
    expect(page.locator(".refusal")).to_contain_text("The cells must be neighbours")
    cell(page, "e5").tap()
    expect(page.locator(".cell.legal")).to_have_count(2)
    for name in ("b1", "c1"):
        cell(page, name).tap()
    page.get_by_role("button", name="take line a1 b1 c1").tap()
    settle(page)
    page.reload()
    expect(page.locator("#log")).to_contain_text("give the opponent a privilege")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_keyboard_points_plays_undoes_and_completes(project, sit):
    page = sit(room_at(project, REDS))
    for key in ("ArrowDown", "Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".offer.first")).to_have_text("take line a1 b1")
    page.keyboard.press("Enter")
    expect(page.locator("#log b")).to_have_text(["player takes line a1 b1"])
    expect(cell(page, "b1")).to_be_focused()
    page.keyboard.press("u")
    expect(page.locator("#log b")).to_have_count(0)
    page.keyboard.type("/take l")
    expect(page.locator("#completions button")).to_have_text(["line"])
    page.keyboard.press("Tab")
    page.keyboard.type("e5\n")
    expect(page.locator("#log b")).to_have_text(["player takes line e5"])


def test_a_position_is_arranged_and_saved(project, sit):
    page = sit(room_at(project, REDS))
    page.get_by_role("button", name="Arrange").click()
    page.locator('[data-thing="deck:deck-1"]').click()
    page.locator('dialog [data-thing="card:white-1-crown"]').click()
    page.locator('.landing[data-place="place:owned 1"]').click()
    cell(page, "e5").click()
    cell(page, "c3").click()
    page.get_by_role("button", name="Play on").click()
    cell(page, "c3").click()
    page.get_by_role("button", name="take line c3").click()
    page.locator("#save").click()
    page.get_by_label("File").fill("../elsewhere.duel")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .refusal")).to_contain_text("outside the project")
    page.get_by_label("File").fill("scenarios/mine.duel")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text("It passes.")
    text = (project.folder / "scenarios/mine.duel").read_text()
    assert "opponent owns white-1-crown" in text and "player gains 1 blue" in text
    assert run("check", "scenarios").status == 0


def test_a_packs_text_stays_text_and_so_does_its_fault(project, sit):
    markup = "<img src=x onerror=alert(1)>"
    body = f"""
        abilities: {{sly: {{text: "{markup}"}}}}
        cards: {{odd: {{type: jewel, level: 1, abilities: [sly]}}}}
        actions.take-line.require: {{never: {{text: "{markup}", that: size(cells) > 1}}}}
    """
    path = project.pack("mine", body)
    page = sit(room_at(project, f"{REDS}\nand pyramid shows odd", rules="mine"))
    expect(page.locator('[data-thing="card:odd"] title')).to_contain_text(markup)
    cell(page, "e5").click()
    expect(page.locator(".refusal")).to_contain_text(markup)
    project.pack("mine", f'"{markup}": 1')
    os.utime(path, (0, 0))
    expect(page.locator("#alarm")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_it_speaks_french(project, sit):
    page = sit(room_at(project, REDS))
    page.locator("#language").select_option("fr")
    expect(page.locator("#undo")).to_have_text("Reprendre")
    expect(cell(page, "a1")).to_have_attribute("aria-label", "a1: rouge")
    cell(page, "e5").click()
    expect(page.locator(".offer.first")).to_have_text("prendre la ligne e5")


@pytest.mark.slow
def test_four_sit_down_to_the_original_game_and_bots_answer(project, sit):
    page = sit(room_at_a_new_game(project, "splendor"))
    page.get_by_role("button", name="New game").click()
    page.get_by_label("Players").select_option("4")
    for seat in (2, 3, 4):
        page.get_by_label(f"Seat {seat}").select_option("random")
    page.get_by_role("button", name="Deal a new game").click()
    expect(page.locator(".seat")).to_have_count(4)
    for kind in ("red", "green", "blue"):
        page.locator(f'[data-place="place:bank"][data-thing="kind:{kind}"]').click()
    settle(page)
    page.locator(".offer.first").click()
    expect(page.locator(".seat-0 .hand .count")).to_have_count(3)
    expect(page.locator("#log b")).to_have_count(4)
    expect(page.locator(".seat .legal")).to_have_count(0)


def click_a_move(page, chance):
    """Buy if possible. Otherwise point at marked pieces until a move is offered."""
    ready, replenish = page.locator(".pick.ready"), page.locator(".offer[data-rule=replenish]")
    if ready.count():
        ready.first.click()
        settle(page)
        page.locator(".offer[data-rule=buy]").first.click()
        return
    if replenish.count() and page.locator(".cell.legal").count() < 4:
        replenish.click()
        return
    for clicks in range(20):
        offered, cells = page.locator(".offer"), page.locator(".cell.legal")
        marked = cells if cells.count() else page.locator(".legal")
        if not marked.count() or (clicks > 1 and offered.count()):
            break
        marked.nth(chance.randrange(marked.count())).click()
        settle(page)
    offered.first.click()


@pytest.mark.slow
def test_a_whole_game_is_played_by_clicks_against_the_strong_bot(project, sit):
    room, chance = room_at_a_new_game(project, "base", players=("", "strong")), Random(0)
    page = sit(room)
    while True:
        settle(page)
        page.wait_for_selector(".seat-0.to-move, .seat.won", timeout=60_000)
        if page.locator(".seat.won").count():
            break
        click_a_move(page, chance)
    expect(page.locator("#standing")).to_contain_text("won")
    assert (
        sum(played.move.rule == "buy" for played in room.state.session.played if played.player == 0)
        > 2
    )
    page.locator("#save").click()
    page.locator("dialog .offer.first").click()
    expect(page.locator("#said")).to_contain_text("It passes.", timeout=30_000)
