"""Files as people save and type them, and YAML's traps."""

import unicodedata

import pytest

CLEAN = """\
format: 1
name: Mine
extends: [base]
tokens:
  jade:
    text: "Léa’s stone: green, “lucky”, and rare."
    count: 2
    traits: [takeable]
    tint: "#4fb286"
"""
JADE = {
    "text": "Léa’s stone: green, “lucky”, and rare.",
    "count": 2,
    "traits": ["takeable"],
    "tint": "#4fb286",
}
SAVED = {
    "plain": CLEAN.encode(),
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")
    },
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace("  ", "\t").encode(),
    "trailing blanks": CLEAN.replace("\n", " \t\n\t\n").encode(),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "curly quotes": CLEAN.replace('"#4fb286"', "“#4fb286”")
    .replace("[takeable]", "[‘takeable’]")
    .encode(),
    "capitals": CLEAN.replace("tokens", "Tokens")
    .replace("jade", "JADE")
    .replace("takeable", "Takeable")
    .encode(),
    "space before colon": CLEAN.replace("count:", "count :").encode(),
    "document marks": f"---\n{CLEAN}---\n".encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_reads_as_the_clean_one(project, content):
    project.write("rules/mine.yaml", content)
    assert project.at("tokens.jade", "mine") == JADE


@pytest.mark.parametrize(
    "text", ["no", "Off", "1.50", "1:30", "2024-01-01", "0x10", "1_000", "Say “hello”"]
)
def test_what_yaml_would_guess_at_stays_text(project, text):
    project.pack("mine", f"traits:\n  odd:\n    text: {text}")
    assert project.at("traits.odd.text", "mine") == text


def test_a_sentence_may_be_left_empty(project):
    project.pack("mine", "description:\ntraits:\n  odd:\n    text:")
    assert project.at("traits.odd.text", "mine") == ""


def test_ids_may_have_accents(project):
    project.pack(
        "mine",
        unicodedata.normalize(
            "NFD", "tokens: {Émeraude: {count: 2}}\nquantities: {a: {is: box.émeraude}}"
        ),
    )
    assert project.load("mine").kinds["émeraude"].count == 2


def test_no_and_on_are_ordinary_ids(project):
    project.pack("mine", "traits: {on: {}}\ntokens: {no: {count: 1, traits: [on]}}")
    assert project.load("mine").kinds["no"].traits == {"on"}


def test_a_tag_builds_nothing(project):
    project.pack("mine", "description: !!python/object/apply:os.mkdir [made]")
    (fault,) = project.faults("mine")
    assert fault.startswith(
        "rules/mine.yaml:4: The YAML tag '!!python/object/apply:os.mkdir' is refused"
    )
    assert not (project.folder / "made").exists()


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"", "1: The pack does not say its format. Start it with the line 'format: 1'."),
        (
            b"```yaml\n",
            "1: '```yaml' cannot be read. Delete it: it only marks an example in a page.",
        ),
        (b"- format", "1: A pack is made of 'key: value' lines, such as 'format: 1'."),
        (
            b"format: 2\nrunes: {}",
            "1: 'format' must be 1, the only format that this version reads, but is 2.",
        ),
        (
            b"format: true",
            "1: 'format' must be 1, the only format that this version reads, but is true.",
        ),
        (b"PK\3\4\0\0", "1: This file is not plain text. Save it as plain text, in UTF-8."),
        (
            "format: 1\nname: café\n# th".encode() + "é".encode("cp1252"),
            "3: This file mixes two encodings: it is saved as UTF-8, but the 'é' on line 3 is in "
            "Windows-1252. Type that character again, and save the file as UTF-8.",
        ),
        (b"format: 1\nname: a\x1b[31m", "2: The invisible character '\\x1b' is here. Delete it."),
    ],
)
def test_a_file_that_is_no_pack(project, content, fault):
    project.write("rules/mine.yaml", content)
    assert project.faults("mine") == [f"rules/mine.yaml:{fault}"]
