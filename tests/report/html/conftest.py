import pytest
from support.browser import chromium

from duel_dsl.cli.check import run_check
from duel_dsl.config import load_config


@pytest.fixture
def project(project_with_warm_cache):
    return project_with_warm_cache


@pytest.fixture
def report(project):
    """Checks a scenario file, and gives the path of its page."""

    def write(scenarios, **options):
        project.write("scenarios/book.duel", scenarios)
        run_check(load_config(**{"html": "report.html", "quiet": True, **options}))
        return project.folder / "report.html"

    return write


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, report):
    """Opens the page of a scenario file. Any complaint of the browser's, or request for more, fails the test."""
    troubles = []

    def open_page(scenarios, context=(), **options):
        address = report(scenarios, **options).as_uri()
        page = browser.new_page(
            **{"offline": True, "viewport": {"width": 1280, "height": 900}, **dict(context)}
        )
        page.on("request", lambda request: request.url == address or troubles.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda trouble: troubles.append(str(trouble)))
        page.goto(address)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert troubles == []
