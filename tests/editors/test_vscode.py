"""Holds the editor's grammar to the language. Its patterns keep to what Python and Oniguruma read alike."""

import json
import re

import pytest
from support.projects import REPOSITORY

from duel_dsl.language.dialects import english
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.lines import scan
from duel_dsl.late_imports import COMMANDS
from duel_dsl.version import __version__

EXTENSION = REPOSITORY / "editors/vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_bytes())
GRAMMAR = json.loads((EXTENSION / MANIFEST["contributes"]["grammars"][0]["path"]).read_bytes())
LEFT_PLAIN = {",", ", and", "a", "an", "card", "cards", "token", "tokens"}
AWKWARD = """
FEATURE : A # in a title
  Given player has 1 red# tight
  and#nothing
  andante # no keyword
@tag # comment
    | a #1 | b | # comment
    | a # b |
    | a # comment
    . red # comment
Scenario  Outline: A # in a title
  * player has 1 red # comment
@issue#12 @slow # comment
    | x | y |
    | a | #1 | # comment
    | a \\| b | c |
Rule: A # in a title
"""


def scoped(line, rules=GRAMMAR["patterns"], at=0):
    """Each scoped piece of a line, as TextMate finds them when every `begin` runs to the line's end."""
    rules = [
        GRAMMAR["repository"][rule["include"][1:]] if "include" in rule else rule for rule in rules
    ]
    while found := [
        (match, rule)
        for rule in rules
        if (match := re.compile(rule.get("match") or rule["begin"]).search(line, at))
    ]:
        match, rule = min(found, key=lambda each: each[0].start())
        captures = (
            rule.get("captures")
            or rule.get("beginCaptures")
            or ({0: rule} if "name" in rule else {})
        )
        yield from ((match[int(group)], capture["name"]) for group, capture in captures.items())
        at = match.end()
        if "begin" in rule:
            assert rule["end"] == "$"
            yield from scoped(line, rule["patterns"], at)
            return


def pieces(line, *scopes):
    return [text for text, scope in scoped(line) if scope.startswith(scopes)]


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_lines_begin_with_the_languages_keywords(dialect):
    for keyword in (*dialect.step_words, *(f"{heading} :" for heading in dialect.headings)):
        line = f"{keyword}x" if keyword.endswith("'") else f"{keyword} x"
        assert pieces(line, "keyword.control", "keyword.other") == [keyword]


def test_every_keyword_of_a_sentence_is_coloured_whole():
    listed = [*english.KEYWORDS.values(), *english.VALUED_KEYWORDS.values(), ENGLISH.players]
    phrases = {phrase.replace("*", "") for phrases in listed for phrase in phrases} - LEFT_PLAIN
    assert [phrase for phrase in phrases if pieces(f"then {phrase}", "") != ["then", phrase]] == []


def test_a_keyword_or_a_number_inside_an_id_is_left_alone():
    line = "then <who> cannot buy red-1-point at a1-c3 because no-way"
    assert pieces(line, "") == ["then", "<who>", "cannot", "at", "a1-c3", "because"]


def test_keywords_and_comments_are_where_the_parser_finds_them():
    text = AWKWARD + (REPOSITORY / "scenarios/base/taking-tokens.duel").read_text(encoding="utf-8")
    lines = text.split("\n")
    for line in scan(text, ENGLISH, comments=True):
        source = lines[line.number - 1]
        keyword = "".join(pieces(source, "keyword.control", "keyword.other")).rstrip(" :").lower()
        keyword = " ".join(keyword.split())
        assert (keyword, "".join(pieces(source, "comment"))) == (line.keyword, line.comment), source


def test_the_package_has_the_code_that_starts_the_server():
    code = (EXTENSION / MANIFEST["main"]).read_text("utf-8")
    settings = MANIFEST["contributes"]["configuration"]["properties"]
    assert MANIFEST["main"] in MANIFEST["files"]
    assert {f"duel-dsl.{name}" for name in re.findall(r'\.get\("(\w+)"', code)} == set(settings)
    assert re.search(r'args: \["(\w+)"\]', code)[1] in COMMANDS


def test_the_manifest_fits_the_grammar_and_the_program():
    (language,), (grammar,) = (
        MANIFEST["contributes"]["languages"],
        MANIFEST["contributes"]["grammars"],
    )
    assert (grammar["language"], grammar["scopeName"]) == (language["id"], GRAMMAR["scopeName"])
    assert json.loads((EXTENSION / language["configuration"]).read_bytes())["comments"] == {
        "lineComment": "#"
    }
    assert MANIFEST["version"] == __version__
