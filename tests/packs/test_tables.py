import csv
import io
import json

import pytest
from support.commands import run

HEADER = "id,level,colour,bonus,red,pearl,abilities,text\n"
ROWS = 'ruby,1,green,1,2,1,"steal, extra-turn",Épée\nplain,2,,,3,,,\n'
SHEET = HEADER + ROWS
SEMICOLONS = SHEET.replace(",", ";")


def with_table(project, content, body=""):
    project.write("rules/cards.csv", content if isinstance(content, bytes) else content.encode())
    project.pack("mine", f"cards-from: cards.csv\n{body}")


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SEMICOLONS,
        SHEET.replace(",", "\t").replace("\t extra", ", extra"),
        SHEET.encode("utf-8-sig"),
        SHEET.encode("utf-16"),
        SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
        "sep=;\n" + SEMICOLONS,
        'Card,"My "best" ones\n\n,,,\n' + SHEET + ",,,\n\n",
        SHEET.upper().replace("ÉPÉE", "Épée").replace("EXTRA-TURN", "Extra Turn"),
        "".join(f",{line},\n" for line in SHEET.splitlines()),
        HEADER + ROWS.replace("\n", "\n" + HEADER),
        SEMICOLONS.replace(";2;", ";2,00;").replace("plain;2,00;;", "plain;2.0;-;"),
        "Name,Level,Color,Bonus,Cost,Ability,Text,Notes,# art\n"
        "Ruby,1,Green,1,2 red + 1 pearl,steal;extra-turn,Épée,x,y\nPlain,2,,,red: 3,,,z\n",
    ],
)
def test_a_sheet_is_read_however_it_was_saved(project, content):
    with_table(project, content)
    rules = project.load("mine")
    ruby, plain = rules.cards["ruby"], rules.cards["plain"]
    cost = {"red": 2, "pearl": 1}
    assert ruby.fields == {"level": 1, "colour": "green", "bonus": 1, "cost": cost}
    assert (ruby.type, ruby.abilities, ruby.text) == ("jewel", ("steal", "extra-turn"), "Épée")
    assert plain.fields == {"level": 2, "cost": {"red": 3}}
    assert rules.warnings == ()


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        ("Title\n\nid,level,colour\nx,1,rde\n", 4, "Did you mean 'red'? See row 4, column C."),
        ('id,level,text\nx,1,"two\nlines"\ny,2.5,\n', 4, "but is '2.5'. See row 3, column B."),
        ("id;level;red\nx;1;1.000\n", 2, "but is '1.000'. See row 2, column C."),
        ("id,level,prestge\nx,1,1\n", 1, "Did you mean 'prestige'?"),
        ("id,level,level\nx,1,2\n", 1, "same thing as an earlier one"),
        ("id,level,abilities\nx,1,steal,wild\n", 2, "'wild' stands in a column that has no"),
        ("id,level\n,1\n", 2, "has no id"),
        ("id,level\nx,\n", 2, "needs a 'level'"),
        ("id,level\nx,1\nX,2\n", 3, "See row 3, column A."),
        ("id,level\n2nd!,1\n", 2, "See row 2, column A."),
        ("id,level,cost\nx,1,red\n", 2, "such as '2 red, 1 blue'"),
        ("id,level,cost,red\nx,1,1 red,2\n", 2, "given twice"),
        ("id,type,red\nx,royal,2\n", 2, "no field in which to count red"),
        ('id,level,text\nx,1,"open\ny,1,\n', 2, "a quotation mark is left open"),
        ("x,1\ny,2\n", 1, "No header was found"),
        ("id,level,copies\nx,1,0\n", 2, "from 1 up"),
        ("id,level,copies\nx,1,2\nx-2,1,\n", 2, "'x-2', but that name is taken"),
        ("id,level,copies\nx,1,999999\n", 2, "the limit on cards"),
        ("id,level\nx," + "9" * 5000, 2, "the limit on numbers"),
    ],
)
def test_a_fault_gives_its_place(project, content, line, said):
    with_table(project, content)
    [fault] = project.faults("mine")
    assert fault.startswith(f"rules/cards.csv:{line}: ")
    assert said in fault


def test_a_token_column_is_ambiguous_beside_a_second_field_of_tokens(project):
    body = "card-types.jewel.fields: {income: {type: tokens}}"
    with_table(project, "id,level,red\nx,1,2\n", body)
    assert "Call it 'cost red' or 'income red'." in project.faults("mine")[0]
    with_table(project, "id,level,Cost: red,red income\nx,1,2,1\n", body)
    fields = project.load("mine").cards["x"].fields
    assert (fields["cost"], fields["income"]) == ({"red": 2}, {"red": 1})


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("cards-from: card.csv", "Did you mean 'cards.csv'?"),
        ("cards-from: ../other.csv", "outside the pack's own folder"),
        ("cards-from: cards.xlsx", "Save the sheet as CSV"),
        ("cards: cards.csv", "write 'cards-from: cards.csv'"),
    ],
)
def test_a_table_that_cannot_be_read(project, body, said):
    project.write("rules/cards.csv", SHEET)
    project.write("other.csv", SHEET)
    project.pack("mine", body)
    [fault] = project.faults("mine")
    assert fault.startswith("rules/mine.yaml:4: ") and said in fault


def test_only_a_table_that_no_pack_names_is_stray(project):
    with_table(project, SHEET)
    project.pack("neighbour")
    project.write("rules/forgotten.csv", SHEET)
    [warning] = project.load("neighbour").warnings
    assert warning.location.file.endswith("forgotten.csv")


def test_an_edited_table_is_read_again_and_can_be_changed(project):
    with_table(project, SHEET)
    project.load("mine")
    with_table(project, SHEET.replace("plain,2", "plain,3"), "change: {cards: {ruby: {bonus: 2}}}")
    cards = project.load("mine").cards
    assert (cards["plain"].fields["level"], cards["ruby"].fields["bonus"]) == (3, 2)


def test_copies_follow_their_card_and_rules_test_for_any_of_them(project):
    body = """
    change: {cards: {white-1-plain: {copies: 3}}}
    quantities:
      plains: {is: "count(me.owned, it is white-1-plain)"}
      greys: {is: "count(me.owned, it == grey-3)"}
    """
    project.pack("mine", body)
    project.write(
        "a.duel",
        """
        rules: mine
        scenario: Copies
          given player owns white-1-plain-2, white-1-plain-3, grey-3
          then player has 2 plains, 1 grey, 2 white bonuses
        """,
    )
    assert "1 passed" in run("check", "a.duel").out
    project.pack("theirs", "quantities: {q: {is: white-1-plain in me.owned}}", extends="mine")
    assert "has several copies" in project.faults("theirs")[0]


def test_a_field_may_still_be_called_copies(project):
    body = (
        "card-types.jewel.fields: {copies: {type: number}}\nchange: {cards: {grey-3: {copies: 2}}}"
    )
    project.pack("mine", body)
    cards = project.load("mine").cards
    assert cards["grey-3"].fields["copies"] == 2 and "grey-3-2" not in cards


def printed(rules):
    return [
        (card.id, card.abilities, card.text, [rules.printed(card, key) for key in rules.fields])
        for card in rules.cards.values()
    ]


TEXTS = ["=1+1", "'=quoted", "@all", "-", 'Ça "va" , oui; non', "two\nlines"]


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize("packs", ["counterfeiters, house/guilds, house/smugglers", "splendor"])
def test_cards_that_are_written_out_read_back_the_same(project, packs, format):
    ids = [id for id, card in project.load(*packs.split(", ")).cards.items() if not card.copy_of]
    texts = {id: {"text": text} for id, text in zip(ids, TEXTS, strict=False)}
    project.pack("first", f"change: {json.dumps({'cards': texts})}", extends=packs)
    project.write(f"rules/all.{format}", run("rules", "first", "--cards", format).out.encode())
    body = f"cards-from: all.{format}\nremove: {json.dumps({'cards': ids})}"
    project.pack("second", body, extends=packs)
    assert printed(project.load("second")) == printed(project.load("first"))


def test_no_cell_that_is_written_is_a_formula(project):
    project.pack("mine", "change: {cards: {grey-3: {text: '=HYPERLINK(1)'}}}")
    rows = {
        row["id"]: row
        for row in csv.DictReader(io.StringIO(run("rules", "mine", "--cards", "csv").out))
    }
    assert rows["grey-3"]["text"] == "'=HYPERLINK(1)"
    assert (rows["red-1-point"]["white"], rows["red-1-point"]["blue"]) == ("2", "3")
