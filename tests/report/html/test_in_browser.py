"""The page in Chromium. `visit` also holds every test to no request, no script error and no breach of the policy."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import CHROMIUM
from support.projects import REPOSITORY

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="needs a browser: chromium on PATH, or its path in CHROMIUM"
)
expect.set_options(timeout=30_000)

BOOK = """
feature: Tokens and cards
players: Léa, Tom

# Three alike are greedy.
@ruling
scenario: Three reds
  given board has red at a1 b1 c1, gold at c3
  when take line a1 b1 c1  # the top row
  then Tom gains 1 privilege
  when take line c3
  then it is refused because not-takeable

scenario: A purchase
  rules: house/short-game
  given pyramid shows blue-1-crown
  and deck 1 starts with grey-1
  and Léa has 3 green
  when buy blue-1-crown
  then Léa has 1 crown

scenario: A wrong board
  given board has blue at a1 b1
  when take line a1
  then board
    . . . . .
    . . . . .
    . . . . .
    . . . . .
    . . . . .
  when take line b1
  then board is empty

scenario: A typo
  then bag has 4 rde
"""
MARKUP = "</script><img/src=x/onerror=alert(1)><!--\"'&amp;{{7*7}}"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def entry(page, title):
    found = page.locator(".entry", has=page.get_by_role("heading", name=title, exact=True))
    found.scroll_into_view_if_needed()
    return found


def shown_titles(page):
    return page.locator(".entry:not([hidden]) h3").all_text_contents()


def cells(story, mark):
    expect(story.locator(".board")).to_be_visible()
    return [cell.get_attribute("data-cell") for cell in story.locator(f".cell.{mark}").all()]


def test_problems_come_first_and_need_no_script(visit):
    page = visit(BOOK, {"java_script_enabled": False})
    assert page.locator("h1").inner_text() == "2 of 4 scenarios did not pass"
    assert shown_titles(page) == ["A wrong board", "A typo", "Three reds", "A purchase"]
    assert page.locator(".status").all_text_contents() == ["failed", "error", "passed", "passed"]
    wrong, typo = page.locator(".message").all_inner_texts()
    assert "b1" in wrong and "Did you mean 'red'?" in typo
    assert page.locator("mark").last.inner_text() == "rde"
    assert not page.locator("#search").is_visible()


def test_a_ruling_is_drawn_with_its_changes_and_its_rules(visit):
    story = entry(visit(BOOK), "Three reds")
    assert cells(story, "gone") == ["a1", "b1", "c1"]
    expect(story.get_by_role("img", name="board: gold at c3")).to_be_visible()
    expect(story.locator(".seat h4")).to_have_text(["Léa", "Tom"])
    expect(story.locator(".seat").first.locator(".count")).to_have_text(
        [re.compile(r"^red.*3\+3$")]
    )
    expect(story.locator(".seat").last.locator(".count")).to_have_text(
        [re.compile(r"^privilege.*1\+1$")]
    )
    expect(story.locator(".citation code")).to_have_text(
        ["greedy-take", "not-takeable", "not-takeable"]
    )
    expect(story.locator(".preface, .comment")).to_have_text(
        ["Three alike are greedy.", "the top row"]
    )

    story.get_by_role("button", name="given board").click()
    expect(
        story.get_by_role("img", name="board: red at a1, red at b1, red at c1, gold at c3")
    ).to_be_visible()
    assert cells(story, "gone") == []


def test_cards_are_drawn_leaving_and_arriving(visit):
    story = entry(visit(BOOK), "A purchase")
    row, owned = (story.get_by_role("group", name=name) for name in ("pyramid", "owned"))
    expect(row.locator(".gone .name")).to_have_text("blue-1-crown")
    expect(row.locator(".new .name")).to_have_text("grey-1")
    expect(owned.locator(".new title")).to_have_text(
        "blue-1-crown: blue, 1 bonus, 1 crown; 3 green"
    )
    expect(story.get_by_role("group", name="crowns").locator(".count")).to_have_text("1+1")
    expect(story.get_by_role("group", name="royal row")).to_have_count(0)


def test_a_failure_opens_at_the_step_and_the_cell_at_fault(visit):
    story = entry(visit(BOOK), "A wrong board")
    assert cells(story, "wrong") == ["b1"]
    expect(story.locator("[aria-current] .at-fault")).to_contain_text("then board")
    expect(story.locator(".unreached")).to_have_text(["when take line b1", "then board is empty"])


def test_a_wrong_cell_is_marked_only_on_its_own_grid(visit):
    page = visit(
        """
        rules: house/caravan
        scenario: Two grids
          given board has red at b1
          and caravan has blue at b1
          then caravan
            . . . .
        """
    )
    expect(page.get_by_role("group", name="caravan").locator(".wrong")).to_have_count(1)
    expect(page.get_by_role("group", name="board").locator(".wrong")).to_have_count(0)


def test_search_and_filters_narrow_the_book(visit):
    page = visit(BOOK)
    for words, titles in {
        "PURCHASE": ["A purchase"],
        "lea grey-1": ["A purchase"],
        "greedy-take top": ["Three reds"],
        '"line b1"': ["A wrong board"],
        "did you mean": ["A typo"],
        "zebra": [],
    }.items():
        page.fill("#search", words)
        assert shown_titles(page) == titles
    expect(page.get_by_text("No scenario matches")).to_be_visible()
    expect(page.get_by_role("link", name="Tokens and cards")).to_be_hidden()

    page.fill("#search", "")
    for label, value, title in [
        ("Result", "error", "A typo"),
        ("Tag", "ruling", "Three reds"),
        ("Rules", "base, house/short-game", "A purchase"),
    ]:
        page.get_by_label(label, exact=True).select_option(value)
        assert shown_titles(page) == [title]
        expect(page.locator("#found")).to_have_text("1 of 4")
        page.get_by_label(label, exact=True).select_option("")


def test_the_keyboard_reaches_everything(visit):
    page = visit(BOOK)
    focused = page.locator(":focus")
    page.keyboard.type("/tokens j")
    expect(page.locator("#search")).to_have_value("tokens j")
    for key, text in [
        ("Backspace", ""),
        ("Backspace", ""),
        ("Enter", "A purchase"),
        ("Tab", "when buy"),
        ("Tab", "Three reds"),
        ("ArrowRight", "then Tom gains"),
        ("Home", "given board"),
        ("ArrowLeft", "given board"),
        ("ArrowDown", "when take line a1"),
        ("End", "then it is refused"),
        ("k", "A purchase"),
        ("j", "Three reds"),
        ("k", "A purchase"),
    ]:
        page.keyboard.press(key)
        expect(focused).to_contain_text(text)
    page.keyboard.press("Enter")
    expect(entry(page, "A purchase").locator("figure")).to_be_hidden()


def test_markup_stays_text_wherever_it_is_written(visit, project):
    project.pack(
        "odd",
        f"""
        cards:
          extra: {{type: jewel, level: 1}}
        change:
          tokens:
            red: {{letter: "<b"}}
          triggers:
            greedy-take:
              text: >-
                {MARKUP}
        """,
    )
    project.write("scenarios/<i>'&.duel", f"scenario: Unknown\n  then player owns {MARKUP}\n")
    page = visit(
        f"""
        feature: {MARKUP}
        rules: odd
        # {MARKUP}
        @{MARKUP}
        scenario: {MARKUP}\u202e\x1b
          given board has red at a1 b1 c1, <kind> at e5
          when take line a1 b1 c1 # {MARKUP}
          then game goes on
          examples:
            | kind | note     |
            | red  | {MARKUP} |
        """,
        coverage=True,
    )
    story = entry(page, MARKUP + r"\u202e\x1b")
    expect(story.locator("[data-cell=e5] .letter")).to_have_text("<b")
    for part in (".preface", ".tag", ".example", ".comment", ".citation"):
        expect(story.locator(part)).to_contain_text(MARKUP)
    for part in (".chapter:not(#failures) h2", "nav", ".source", ".unrun .at-fault", ".listing"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("#failures summary")).to_contain_text("<i>'&.duel:2")
    page.select_option("#tag", MARKUP)
    assert len(shown_titles(page)) == 1
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_the_policy_stops_a_script_that_is_not_the_pages_own(browser, report):
    file = report(BOOK)
    file.write_text(
        file.read_text("utf-8").replace(
            "<footer>", "<script>document.title = 'ran'</script><footer>"
        )
    )
    with browser.new_page(offline=True) as page:
        page.goto(file.as_uri())
        assert page.title().startswith("2 of 4")


@pytest.mark.parametrize(
    ("rules", "given", "cell", "letter", "size"),
    [
        ("house/smugglers", "amber at e5", "e5", "Am", 25),
        ("house/big-board", "blue at f6", "f6", "B", 36),
        ("noughts.yaml", "nought at c3", "c3", "O", 9),
    ],
)
def test_any_pack_is_drawn_from_its_own_data(visit, project, rules, given, cell, letter, size):
    noughts = REPOSITORY / "tests/fixtures/noughts-and-crosses/rules/noughts-and-crosses.yaml"
    project.write("scenarios/noughts.yaml", noughts.read_bytes())
    page = visit(
        f"rules: {rules}\nscenario: Drawn\n  given board has {given}\n  then game goes on\n"
    )
    expect(page.locator(".cell")).to_have_count(size)
    expect(page.locator(f"[data-cell={cell}] .letter")).to_have_text(letter)


def test_coverage_is_marked_on_the_yaml(visit, project):
    project.pack(
        "shy",
        """
        cards:
          bought: {type: jewel, level: 1}
          ignored: {type: jewel, level: 1}
        """,
    )
    scenario = "rules: shy\nscenario: One\n  given pyramid shows bought\n  when buy bought\n  then player owns bought\n"
    expect(visit(scenario).locator("#coverage")).to_have_count(0)
    listing = visit(scenario, coverage=True).locator(".listing")
    expect(listing.locator("summary")).to_have_text("rules/shy.yaml 1 of 2 (50 %)")
    expect(listing.locator(".covered")).to_have_text("bought: {type: jewel, level: 1}")
    expect(listing.locator(".missed em")).to_have_text("card ignored is never gained")


def test_only_what_comes_near_the_screen_is_drawn(visit):
    page = visit("".join(f"scenario: Number {n}\n  then board is empty\n" for n in range(100)))
    expect(page.locator(".entry").first.locator(".board")).to_be_visible()
    assert page.locator(".story").count() < 10
    expect(entry(page, "Number 99").locator(".board")).to_be_visible()
    assert page.locator(".story").count() < 20


def test_a_long_game_can_be_scrubbed_and_keeps_its_step_in_view(visit):
    turns = "".join(
        f"  when take line {column}{row}\n" for row in (1, 2, 3, 4) for column in "abcde"
    )
    rows = "    white blue green red black\n" * 4 + "    . . . . .\n"
    story = entry(
        visit(f"scenario: Long\n  given board\n{rows}{turns}  then board is empty\n"), "Long"
    )
    assert cells(story, "gone") == ["e4"]
    expect(story.locator("[aria-current]")).to_be_in_viewport()
    story.get_by_role("slider").fill("7")
    assert cells(story, "gone") == ["b2"]
    expect(story.locator(".held")).to_have_count(13)
    expect(story.locator("figcaption")).to_contain_text(
        "After player takes line b2: player gains 1 blue;"
    )


def test_a_full_table_fits_a_phone_and_follows_the_theme(visit):
    scenario = (
        f"rules: house/big-board\nscenario: {'Long' * 40}\n  given new game\n  then game goes on\n"
    )
    page = visit(scenario, PHONE | {"color_scheme": "dark"})
    expect(page.locator(".card")).to_have_count(12)
    edges = page.locator("h3, svg, #tools > *").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().right)"
    )
    assert max(edges) <= 360

    def brightness():
        return int(
            re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
        )

    assert brightness() < 50
    page.get_by_role("button", name="Dark", pressed=True).tap()
    assert brightness() > 200
