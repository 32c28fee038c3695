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
