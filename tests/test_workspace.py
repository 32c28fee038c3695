from duel_dsl.files import as_if_saved
from duel_dsl.packs.lookup import PackName
from duel_dsl.workspace import Workspace

LIMIT = "change: {{settings: {{token-limit: {}}}}}".format


def test_every_change_on_disk_is_seen(project):
    changes = [
        ("rules/mine/pack.yaml", "format: 1\nextends: [house/short-game]", 10),
        ("rules/base.yaml", f"format: 1\nextends: [base]\n{LIMIT(9)}", 9),
        ("rules/mine/more.yaml", LIMIT(8), 8),
        ("rules/mine/more.yaml", LIMIT(7), 7),
    ]
    fingerprints = set()
    for path, content, limit in changes:
        project.write(path, content)
        rules = project.load("mine")
        assert rules.settings["token-limit"] == limit
        fingerprints.add(rules.fingerprint)
    assert len(fingerprints) == len(changes)


def test_rules_are_shared_within_a_workspace(project):
    file = project.pack("mine", LIMIT(8))
    rules = project.load("mine")
    assert project.workspace.rules([PackName("mine", project.folder / "scenarios")]) is rules
    file.write_text(file.read_text().replace("8", "7"))
    assert project.load("mine") is rules
    project.workspace = Workspace()
    assert project.load("mine").settings["token-limit"] == 7


def test_a_file_that_cannot_be_read_is_not_hidden_by_the_cache(project):
    project.pack("mine/pack")
    project.load("mine")
    (project.folder / "rules/mine/cards.yaml").symlink_to("gone.yaml")
    project.workspace = Workspace()
    (fault,) = project.faults("mine")
    assert fault.startswith("rules/mine/cards.yaml:1: This file cannot be read")


def test_looking_again_reloads_only_what_changed(project):
    file, workspace = project.pack("mine", LIMIT(9)), Workspace()
    base, _ = (workspace.rules(project.names(name)) for name in ("base", "mine"))
    file.write_text(file.read_text().replace("9", "8"))
    workspace.look_again()
    assert workspace.rules(project.names("mine")).settings["token-limit"] == 8
    assert workspace.rules(project.names("base")) is base


def test_unsaved_text_stands_for_a_file_whether_or_not_it_is_on_disk(project):
    saved, header = project.pack("saved", LIMIT(9)), "format: 1\nextends: [base]\n"
    held = {saved: header + LIMIT(7), saved.with_name("new.yaml"): header + LIMIT(6)}
    with as_if_saved({path: text.encode() for path, text in held.items()}):
        loaded = [project.load(name) for name in ("saved", "new", "rules/new.yaml")]
    assert [rules.settings["token-limit"] for rules in loaded] == [7, 6, 6]
    assert Workspace().rules(project.names("saved")).settings["token-limit"] == 9
