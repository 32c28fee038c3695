"""The catalogue, held to the code that uses it."""

import ast
import gettext
import pickle
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
import update_catalogues
from support.projects import REPOSITORY

from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import PackError
from duel_dsl.messages import english, render, translated
from duel_dsl.translations import CATALOGUES

SOURCES = sorted((REPOSITORY / "src/duel_dsl").rglob("*.py"))
MAKERS = ("Diagnostic", "Message", "say")
PROSE = re.compile(r"[a-z] (the|is|are|of|has|cannot|was) [a-z]|^[A-Z][a-z]+( [a-z]+)+[.:]")
NOT_MESSAGES = ("messages/english/", "language/dialects/", "engine/compiler/", "descriptions.py")
"""The catalogue, the scenario language, generated code, and the schema's titles as keys."""
HOW_TO_TRANSLATE = """{path} does not match the English messages.
1. Run: python scripts/update_catalogues.py
2. In that file, translate each entry that it lists: search for msgctxt "CODE".
   The top of the file gives its terms and its typography.
3. Commit the file. After a merge conflict in it, keep the entries of both sides and start at 1.
{faults}"""


def placeholders(entry):
    templates = [entry] if isinstance(entry, str) else [*entry, "{count}"]
    return {name for template in templates for _, name, _, _ in Formatter().parse(template) if name}


def calls():
    for file in SOURCES:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MAKERS:
                yield f"{file.name}:{node.lineno}", node


def test_every_message_is_given_exactly_the_arguments_that_its_entry_names():
    checked, wrong = 0, []
    for place, call in calls():
        names = {keyword.arg for keyword in call.keywords}
        if isinstance(code := call.args[0], ast.Constant) and code.value != "quoted":
            checked += 1
            if code.value not in english.CATALOGUE or (
                None not in names and names != placeholders(english.CATALOGUE[code.value])
            ):
                wrong.append(f"{place}: {code.value}")
    assert checked > 10
    assert wrong == []


def inline_prose(source):
    """The strings that read as English, other than docstrings, `--help` and programmers' errors."""
    tree = ast.parse(source)
    excused = {
        inner
        for node in ast.walk(tree)
        if (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        or (isinstance(node, ast.keyword) and node.arg == "help")
        or (
            isinstance(node, ast.Raise)
            and re.match(r"raise \w+(?<!Duel)Error\(f?['\"]", ast.unparse(node))
        )
        for inner in ast.walk(node)
    }
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    texts = (str(node.value) for node in constants if node not in excused)
    # A backslash marks a regular expression, or the syntax of another program.
    return [text for text in texts if PROSE.search(text) and "\\" not in text]


def test_no_english_sentence_stands_outside_the_catalogue():
    assert inline_prose('print(f"{n} of the cards are lost")') == [" of the cards are lost"]
    found = {
        f"{file.name}: {text}"
        for file in SOURCES
        if not any(part in file.as_posix() for part in NOT_MESSAGES)
        for text in inline_prose(file.read_text("utf-8"))
    }
    assert found == set(), "Give each an entry in messages/english/."


def test_no_code_has_two_entries():
    files = [Path(part.__file__).read_text("utf-8") for part in english.PARTS]
    tables = [
        node for text in files for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Dict)
    ]
    codes = Counter(key.value for table in tables for key in table.keys)
    assert [code for code, count in codes.items() if count > 1] == []


def test_every_entry_is_used():
    files = [
        file for file in (REPOSITORY / "src").rglob("*.*") if file.suffix in (".py", ".html", ".js")
    ]
    text = "".join(file.read_text("utf-8") for file in files if file.parent.name != "english")
    assert [code for code in english.CATALOGUE if f'"{code}"' not in text] == []


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem)
def test_every_entry_is_translated(path):
    catalogue = update_catalogues.updated(update_catalogues.read(path))
    faults = list(update_catalogues.faults(catalogue))
    if faults or str(catalogue) != path.read_text("utf-8"):
        pytest.fail(HOW_TO_TRANSLATE.format(path=path, faults="\n".join(faults)), pytrace=False)


@pytest.mark.parametrize(
    ("english_entry", "translation", "fault"),
    [
        ("Has {count:,} of {name:quote}.", "A {count:,} de {name:capital}.", None),
        ("Has {count:,} of {name:quote}.", "", "fill in"),
        ("Has {count:,} of {name:quote}.", "A {count:,} de {nom}.", "placeholders"),
        ("Has {count:,} of {name:quote}.", "A {count:,}.", "placeholders"),
        ("Has {count:,} of {name:quote}.", "A {count:,} de {name:cite}.", "placeholders"),
        ("Has {count:,} of {name:quote}.", "A {count:,} de {name.", "placeholders"),
        ("Had {count:,} of {name:quote}.", "A {count:,} de {name}.", "fuzzy"),
    ],
)
def test_faults_of_a_translation_are_found(monkeypatch, english_entry, translation, fault):
    monkeypatch.setattr(update_catalogues, "CATALOGUE", {"a": english_entry, "gone": "Gone."})
    catalogue = update_catalogues.updated(update_catalogues.blank("fr"))
    catalogue[0].msgstr = translation
    monkeypatch.setattr(update_catalogues, "CATALOGUE", {"a": "Has {count:,} of {name:quote}."})
    found = list(update_catalogues.faults(update_catalogues.updated(catalogue)))
    assert [fault in each for each in found] == ([True] if fault else [])


@pytest.mark.parametrize(
    ("entry", "arguments", "expected"),
    [
        (("{count} column", "{count} columns"), {"count": 1}, "1 column"),
        (("{count} column", "{count} columns"), {"count": 0}, "0 columns"),
        ("{count:,}", {"count": 12345}, "12,345"),
        ("{words:quote or}", {"words": ["a", "b", "c"]}, "'a', 'b' or 'c'"),
        ("{words:and}", {"words": ["a"]}, "a"),
        ("{words:;}", {"words": ["a", "b", "c"]}, "a; b; c"),
        ("{word:capital}", {"word": "the bag"}, "The bag"),
        ("{word}", {"word": "{x} \x1b[31m"}, "{x} \\x1b[31m"),
        ("{word:quote}", {"word": "x" * 61}, f"'{'x' * 60}…'"),
        ("see {place}", {"place": Location("a.yaml", 3, 9)}, "see a.yaml:3"),
    ],
)
def test_placeholders_are_filled(monkeypatch, entry, arguments, expected):
    monkeypatch.setitem(english.CATALOGUE, "sample", entry)
    assert render(Message("sample", **arguments)) == expected


def test_a_translation_words_a_diagnostic_that_was_made_before_it_was_chosen(monkeypatch):
    class Shouting(gettext.NullTranslations):
        def pgettext(self, context, message):
            return {"quoted": "« {text} »", "did-you-mean": "{words:quote or} ?"}[context]

        def npgettext(self, context, singular, plural, count):
            return "UN" if count < 2 else "PLUSIEURS"

    monkeypatch.setitem(english.CATALOGUE, "sample", ("One.", "Several."))
    diagnostic = Diagnostic("sample", count=0).suggesting("gery", ["grey", "pearl"])
    with translated(Shouting()):
        assert render(diagnostic) == "UN « grey » ?"
    assert render(diagnostic) == "Several. Did you mean 'grey'?"


def test_diagnostics_survive_the_trip_to_another_process():
    diagnostic = Diagnostic("not-a-file").at(Location("a.duel", 3)).as_warning()
    assert pickle.loads(pickle.dumps(PackError([diagnostic]))).diagnostics == (diagnostic,)
