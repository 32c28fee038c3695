"""The page as Chromium shows and prints it."""

import itertools
from io import BytesIO

import pytest
from pypdf import PdfReader
from support.browser import CHROMIUM, chromium
from support.commands import run

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")

POINTS_IN_A_MM = 72 / 25.4
HOSTILE = "</script><img src=x onerror=alert(1)> & <b>bold</b>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def opened(browser, project):
    page, complaints = browser.new_page(), []
    page.on("pageerror", complaints.append)
    page.on("console", complaints.append)

    def open_sheet(pack):
        assert run("rules", pack, "--html", "sheet.html").status == 0
        page.goto((project.folder / "sheet.html").as_uri())
        return page

    yield open_sheet
    page.close()
    assert complaints == []


def places_of(word, page):
    """In mm from the left and the foot of a printed page, wherever a text begins with a word."""
    found = []

    def note(text, matrix, text_matrix, *_):
        if text.strip().startswith(word):
            x, y = text_matrix[4] * matrix[0] + matrix[4], text_matrix[5] * matrix[3] + matrix[5]
            found.append((x / POINTS_IN_A_MM, y / POINTS_IN_A_MM))

    page.extract_text(visitor_text=note)
    return found


def gaps(numbers):
    distinct = sorted({round(number, 1) for number in numbers})
    return [later - earlier for earlier, later in itertools.pairwise(distinct)]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_cards_are_printed_nine_to_a_page_at_their_true_size(opened, project, paper):
    project.pack("mine", "cards:\n  twin: {type: royal, prestige: 1, copies: 19}")
    _, *pages = PdfReader(BytesIO(opened("mine").pdf(format=paper))).pages
    names = [places_of("Twin", page) for page in pages]
    assert list(map(len, names)) == [9, 9, 1]
    across, down = zip(*names[0], strict=True)
    assert gaps(across) == pytest.approx([63, 63], abs=0.4)
    assert gaps(down) == pytest.approx([88, 88], abs=0.4)


def test_at_another_size_each_back_lies_behind_its_card(opened):
    page = opened("house/favours")
    page.fill("#width", "44")
    page.fill("#height", "67")
    page.check("#backs")
    fronts, backs = (page.locator(each).all() for each in (".face", ".reverse"))
    paper = page.locator(".fronts").bounding_box()
    assert len(fronts) == 4
    for front, back in zip(fronts, backs, strict=True):
        assert front.locator(".foot b").inner_text() == back.inner_text().strip()
        one, other = front.bounding_box(), back.bounding_box()
        assert (one["width"], one["height"]) == pytest.approx((44 / 0.2646, 67 / 0.2646), abs=1)
        middle = (one["x"] + other["x"] + one["width"]) / 2
        assert middle == pytest.approx(paper["x"] + paper["width"] / 2, abs=1)
    first, second, *_ = PdfReader(BytesIO(page.pdf(format="A4"))).pages
    assert (len(places_of("Favour ", first)), len(places_of("Deck", second))) == (4, 4)


def test_a_packs_text_stays_text_and_a_long_one_fits_its_card(opened, project):
    body = f"""
        description: {HOSTILE}
        abilities:
          talk: {{text: "{HOSTILE} {"and so on " * 60}"}}
        cards:
          talker: {{type: royal, text: "{HOSTILE}", abilities: [talk]}}
    """
    project.pack("mine", body)
    page = opened("mine")
    assert page.locator("img").count() == 0
    assert page.inner_text(".description") == page.inner_text(".remark") == HOSTILE
    card, last = (page.locator(each).bounding_box() for each in (".middle", ".remark"))
    assert last["y"] + last["height"] <= card["y"] + card["height"] + 1
