import unicodedata
from pathlib import Path

import pytest
from support.disks import close_folder

from duel_dsl.packs import dependencies
from duel_dsl.packs.dependencies import gather
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.listing import packs_in
from duel_dsl.packs.lookup import PackName, UnknownPack
from duel_dsl.packs.pack import PackFile

LIMIT_8 = "change: {settings: {token-limit: 8}}"


def test_the_nearest_rules_folder_wins(project):
    project.pack("mine", LIMIT_8)
    project.write(
        "club/rules/mine.yaml", "format: 1\nextends: [base]\nchange: {settings: {token-limit: 7}}"
    )
    assert (
        project.workspace.rules([PackName("mine", project.folder / "club/scenarios/new")]).settings[
            "token-limit"
        ]
        == 7
    )
    assert (
        project.workspace.rules([PackName("mine", project.folder / "scenarios")]).settings[
            "token-limit"
        ]
        == 8
    )


def test_a_project_pack_shadows_a_shipped_one_even_for_shipped_packs(project):
    project.pack("base", LIMIT_8)
    rules = project.load("house/short-game")
    assert (rules.settings["token-limit"], rules.settings["prestige-to-win"]) == (8, 15)


def test_a_path_is_relative_to_the_file_that_names_it(project):
    project.write("drafts/deep/idea.yaml", "format: 1\nextends: [../common.yaml]")
    project.write("drafts/common.yaml", f"format: 1\nextends: [base]\n{LIMIT_8}")
    assert project.load("drafts/deep/idea.yaml").packs == ("base", "common", "idea")


def test_a_pack_from_another_project_finds_its_neighbours(project):
    project.write("other/rules/idea.yaml", "format: 1\nextends: [common]")
    project.write("other/rules/common.yaml", f"format: 1\nextends: [base]\n{LIMIT_8}")
    assert project.load("other/rules/idea.yaml").settings["token-limit"] == 8


def test_the_files_of_a_folder_make_one_pack(project):
    project.write("rules/set/a.yaml", "change: {tokens: {jade: {count: 2}}}")
    project.write("rules/set/b.yml", "tokens: {jade: {count: 1}}")
    project.write("rules/set/z.yaml", "format: 1\nname: The Set\nextends: [base]")
    project.write("rules/set/._a.yaml", b"\0\5\26\7")
    project.write("rules/set/notes.txt", "{")
    rules = project.load("set")
    assert (rules.packs, rules.kinds["jade"].count) == (("base", "The Set"), 2)


def test_a_pack_is_layered_once_and_after_what_it_extends(project):
    project.pack("left", "tokens: {jade: {count: 1}}")
    project.pack("right", extends="left, base")
    assert project.load("right", "rules/left.yaml", "base", "right").packs == (
        "base",
        "left",
        "right",
    )


def test_names_forgive_capitals_accents_and_backslashes(project):
    project.write(
        unicodedata.normalize("NFD", "rules/Chez Léa/Été.YAML"),
        f"format: 1\nextends: [Base]\n{LIMIT_8}",
    )
    assert project.load("chez léa\\été").settings["token-limit"] == 8


def test_layered_packs_say_where_they_come_from(project):
    file = project.pack("mine", "description: Mine.")
    base, mine = project.workspace.layers(project.names("mine")).packs
    assert (base.shipped, base.own, mine.shipped, mine.own) == (True, False, False, True)
    assert (mine.description, mine.files) == ("Mine.", (PackFile(file, file.read_bytes()),))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bsae", "There is no pack called 'bsae'. Did you mean 'base'?"),
        ("rainbow", "There is no pack called 'rainbow'. Did you mean 'house/rainbow'?"),
        ("rules/mien.yaml", "There is no pack at 'rules/mien.yaml'. Did you mean 'mine.yaml'?"),
        ("x" * 5000, "`duel-dsl rules` lists the packs."),
        ("x" * 5000 + ".yaml", "There is no pack at"),
        ("a\0.yaml", "There is no pack at 'a\\x00.yaml'"),
        ("", "There is no pack called ''"),
        ("x/../../outside", "There is no pack called"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unknown_pack(project, name, message):
    project.pack("mine")
    project.write("rules/x/notes.txt", "")
    project.write("outside.yaml", "format: 1\nextends: [base]")
    with pytest.raises(UnknownPack) as caught:
        project.load(name)
    assert message in str(caught.value)


def test_a_name_that_fits_a_file_and_a_folder_is_refused(project):
    project.pack("mine")
    project.pack("mine/pack")
    with pytest.raises(UnknownPack, match=r"fits both 'mine' and 'mine\.yaml'"):
        project.load("mine")


def test_an_unknown_parent_is_the_only_fault_that_it_causes(project):
    project.pack("mine", f"{LIMIT_8}\ncards: {{x: {{type: jewel}}}}", extends="bsae")
    assert project.faults("mine") == [
        "rules/mine.yaml:3: There is no pack called 'bsae'. Did you mean 'base'?"
    ]


def test_a_circle_is_named(project):
    project.pack("one", extends="two")
    project.pack("two", extends="base, one")
    project.pack("self", extends="self")
    assert project.faults("one") == [
        "rules/two.yaml:3: These packs extend each other in a circle: "
        "'one' extends 'two' extends 'one'. Take one link out."
    ]
    assert "circle: 'self' extends 'self'" in project.faults("self")[0]


def test_a_folder_of_packs_is_not_a_pack(project):
    project.pack("club/one")
    project.pack("club/two")
    (fault,) = project.faults("club")
    assert "ask for a single file: 'club/one'" in fault


def test_the_catalogue_tells_folders_of_packs_from_packs(project):
    project.pack("single")
    project.pack("lone/rule")
    project.pack("club/one")
    project.write("rules/club/broken.yaml", "format: [")
    project.write("rules/set/pack.yaml", "format: 1\nname: Another Name")
    project.write("rules/set/cards.yaml", "cards: {}")
    project.write("rules/small/pack.yaml", "format: 1\nname: small")
    names = [listing.name for listing in packs_in(project.folder / "rules")]
    assert names == ["club/broken", "club/one", "lone/rule", "set", "single", "small"]


def test_a_warm_start_gathers_packs_without_parsing_them(project, monkeypatch):
    project.pack("mine", LIMIT_8)
    gather(project.names("mine"), FaultLog())
    monkeypatch.setattr(dependencies, "documents", None)
    assert [pack.name for pack in gather(project.names("mine"), FaultLog())] == ["base", "mine"]


def warned_of(project, name):
    warnings = project.load(name).warnings
    return [
        Path(warning.location.file).relative_to(project.folder).as_posix()
        for warning in warnings
        if (warning.code, warning.severity) == ("stray-file", "warning")
    ]


@pytest.mark.parametrize(
    ("pack", "stray"),
    [
        ("set/pack", "rules/set/cards.csv"),
        ("set/pack", "rules/set/Cards.XLSX"),
        ("set/pack", "rules/set/cards.yaml.txt"),
        ("set/pack", "rules/set/data/cards.csv"),
        ("set", "rules/cards.csv"),
    ],
)
def test_a_data_file_is_warned_of_for_as_long_as_it_is_there(project, pack, stray):
    project.pack(pack)
    assert warned_of(project, "set") == []
    file = project.write(stray, "id,level")
    assert warned_of(project, "set") == [stray]
    file.unlink()
    project.pack(pack)
    assert warned_of(project, "set") == []


def test_other_files_are_not_warned_of(project):
    project.pack("set/pack")
    for name in ("README.md", "notes.txt", "card.png", ".a.csv", "~$a.xlsx", "pack.schema.json"):
        project.write(f"rules/set/{name}", "")
    project.write("drafts/idea.yaml", "format: 1\nextends: [set]")
    project.write("drafts/budget.csv", "")
    assert warned_of(project, "drafts/idea.yaml") == []


@pytest.mark.parametrize("name", ["club", "club/one", "./rules/club"])
def test_a_pack_in_a_folder_that_cannot_be_listed_says_so(project, monkeypatch, name):
    project.pack("club/one")
    close_folder(monkeypatch, project.folder / "rules/club")
    assert project.faults(name) == ["rules/club:1: This folder cannot be read: Permission denied."]
    assert [pack.name for pack in packs_in(project.folder / "rules")] == ["club"]


def test_a_rules_folder_that_cannot_be_listed_is_named(project, monkeypatch):
    project.pack("mine")
    close_folder(monkeypatch, project.folder / "rules")
    with pytest.raises(UnknownPack, match="It may be in rules, which cannot be read"):
        project.load("mine")
