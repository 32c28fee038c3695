"""The page itself: one file, with the report's drawing and its own scripts and styles in it."""

from __future__ import annotations

from jinja2 import Environment, PackageLoader, StrictUndefined

from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.messages import say
from duel_dsl.messages.english import web
from duel_dsl.report import html
from duel_dsl.report.html.assets import digest, joined

SHARED_STYLES, STYLES = ("theme", "pieces"), ("page", "scene", "tray")
SHARED_SCRIPTS = ("dom", "pieces")
SCRIPTS = ("client", "scene", "marks", "tray", "typing", "dialogs", "keyboard", "main")
"""They are joined into one, each after those that it uses."""
OF_THE_PAGE = "page-"


class Page:
    def __init__(self) -> None:
        self._style = joined(html.__name__, "styles", SHARED_STYLES) + joined(
            __package__, "styles", STYLES
        )
        self._script = joined(html.__name__, "scripts", SHARED_SCRIPTS) + joined(
            __package__, "scripts", SCRIPTS
        )
        self.policy = (
            f"default-src 'none'; style-src '{digest(self._style)}'; "
            f"script-src '{digest(self._script)}'; connect-src 'self'; img-src data:; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            "require-trusted-types-for 'script'"
        )
        environment = Environment(
            loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
        )
        self._template = environment.get_template("page.html")

    def html(self, language: str) -> str:
        return self._template.render(
            style=self._style, script=self._script, language=language, languages=DIALECTS, say=say
        )


def page_words() -> dict[str, str]:
    """The entries of the catalogue that the page's scripts use as they stand."""
    return {code: say(code) for code in web.MESSAGES if code.startswith(OF_THE_PAGE)}
