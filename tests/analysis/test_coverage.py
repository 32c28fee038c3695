"""check --coverage: what counts, and what does not."""

import json

import pytest
from support.commands import run

from duel_dsl.analysis.coverage import OUTCOMES
from duel_dsl.report.terminal import coverage as wording

TOLL = """
cards:
  ruby: {type: jewel, level: 1, colour: red, bonus: 1, cost: {blue: 1}}
actions.take-line.require:
  no-pearls: {that: tokens-on(cells).pearl == 0}
triggers:
  toll:
    event: take-line
    if: taken.red > 0
    do:
      pay: {move: red, from: me, to: bag}
"""
SCENARIOS = {
    "fires": "given board has red at a1\n when take line a1\n then player has no red",
    "holds back": "given board has blue at a1\n when take line a1\n then player has 1 blue",
    "refuses": "given board has pearl at a1\n then player cannot take line a1 because no-pearls",
    "buys": "given pyramid shows ruby\n and player has 1 blue\n when buy ruby\n then player owns ruby",
}


def write(project, *bodies, rules="mine", tag=""):
    text = "".join(
        f"{tag}\nscenario: Number {number}\n {body}\n" for number, body in enumerate(bodies)
    )
    project.write("scenarios/mine.duel", f"rules: {rules}\n{text}")


def coverage(*options):
    return json.loads(run("check", "--coverage", "--format", "json", *options).out)["coverage"]


def missed(*options):
    return {f"{item['id']} {item['outcome']}" for item in coverage(*options)["missed"]}


@pytest.fixture
def toll(project):
    project.pack("mine", TOLL)
    return project


def test_only_the_projects_own_packs_count(toll):
    write(toll, *SCENARIOS.values())
    found = coverage()
    assert (found["covered"], found["total"], found["packs"]) == (6, 6, ["mine"])
    assert run("check", "--fail-under", "100").status == 0
    assert "replenish played" in missed("--cover", "base")


@pytest.mark.parametrize(
    ("removed", "lost"),
    [
        ("fires", {"toll fired", "pay run"}),
        ("holds back", {"toll held back"}),
        ("refuses", {"no-pearls broken"}),
        ("buys", {"ruby gained"}),
    ],
)
def test_coverage_drops_with_a_scenario_removed(toll, removed, lost):
    write(toll, *(body for name, body in SCENARIOS.items() if name != removed))
    assert missed() == lost
    assert run("check", "--fail-under", "100").status == 1
    assert run("check", "--fail-under", "66").status == 0


def test_gaps_are_listed_by_file_and_line(toll):
    write(toll, SCENARIOS["fires"])
    assert run("check", "--coverage").out.splitlines()[1:] == [
        "rules/mine.yaml:5: card ruby is never gained",
        "rules/mine.yaml:7: requirement take-line/no-pearls is never broken",
        "rules/mine.yaml:9: trigger toll is never held back",
        "Coverage: 3 of 6 (50 %)",
    ]


def test_lcov(toll):
    write(toll, SCENARIOS["fires"])
    run("check", "--lcov", "out/lcov.info", "--jobs", "2")
    assert (toll.folder / "out/lcov.info").read_text().split() == [
        *(
            "TN:",
            "SF:rules/mine.yaml",
            "BRDA:5,0,0,0",
            "BRDA:7,0,0,1",
            "BRDA:7,0,1,0",
            "BRDA:9,0,0,1",
            "BRDA:9,0,1,0",
        ),
        *(
            "BRDA:13,0,0,1",
            "BRF:6",
            "BRH:3",
            "DA:5,0",
            "DA:7,1",
            "DA:9,1",
            "DA:13,1",
            "LF:4",
            "LH:3",
            "end_of_record",
        ),
    ]


@pytest.mark.parametrize(("tag", "status"), [("", 1), ("@fails", 0)])
def test_a_scenario_that_fails_vouches_for_nothing(toll, tag, status):
    write(toll, SCENARIOS["fires"] + "\n and player wins", tag=tag)
    assert run("check", "--coverage").status == status
    assert coverage()["covered"] == 0


@pytest.mark.parametrize(
    "body",
    [
        "given new game\n then game goes on",
        "given pyramid shows ruby\n and board has gold at a1\n when reserve ruby\n then player has reserved ruby",
        "given player owns ruby\n and board has blue at a1\n when take line a1\n then player has 1 blue",
    ],
)
def test_a_card_that_only_lies_there_is_not_covered(toll, body):
    write(toll, body)
    assert run("check").status == 0
    assert "ruby gained" in missed()


def test_a_requirement_is_broken_only_when_it_is_why_a_move_is_refused(project):
    write(
        project,
        "given board has red at a1 b1\n then player cannot use privilege because no-privilege",
        rules="base",
    )
    gaps = {(item["path"], item["outcome"]) for item in coverage("--cover", "base")["missed"]}
    assert ("actions.use-privilege.require.no-privilege", "broken") not in gaps
    assert ("actions.use-privilege.require.too-many", "broken") in gaps
    assert ("actions.use-privilege.require.turn-order", "met") in gaps


@pytest.mark.parametrize(
    ("tokens", "gaps"), [("3 blue, 1 gold", {"gold needed"}), ("2 blue, 1 gold", set())]
)
def test_a_changed_entry_counts_for_the_pack_and_an_exchange_when_it_is_needed(
    project, tokens, gaps
):
    project.pack("mine", "change:\n  exchanges:\n    gold: {uses: 1}")
    write(
        project,
        f"given pyramid shows white-1-crown\n and player has {tokens}\n when buy\n then game goes on",
    )
    assert (coverage()["total"], missed()) == (1, gaps)


@pytest.mark.parametrize(("crowns", "gap"), [(0, "fired"), (2, "held back")])
def test_a_trigger_on_marks_is_held_back_by_a_rise_that_passes_none(project, crowns, gap):
    given = f"given pyramid shows white-1-crown\n and player has 3 blue, {crowns} crowns"
    write(project, f"{given}\n when buy\n then game goes on", rules="base")
    assert {each for each in missed("--cover", "base") if each.startswith("earn-royal")} == {
        f"earn-royal {gap}"
    }


def test_a_modifier_counts_when_a_fact_asks_for_its_quantity(project):
    project.pack(
        "mine", "modifiers:\n  gift:\n    if: me == starter\n    modify: {prestige: {plus: 1}}"
    )
    write(project, "then player has 1 prestige")
    assert missed() == {"gift held back"}


def test_exclusions_leave_the_total_and_are_counted_apart(project):
    project.pack("mine", TOLL + "    unreachable: No red is ever taken.\n")
    write(project, SCENARIOS["holds back"], SCENARIOS["refuses"], SCENARIOS["buys"])
    found = coverage()
    assert (found["covered"], found["total"], found["excluded"]) == (3, 3, 3)
    assert (
        "rules/mine.yaml:9: trigger toll is excluded: No red is ever taken."
        in run("check", "--coverage", "-v").out
    )


def test_a_pack_that_no_scenario_plays_by_is_all_gaps(toll):
    write(toll, "then game goes on", rules="base")
    toll.write("rules/broken.yaml", "format: 1\nname: broken\nextends: [nowhere]\n")
    assert (coverage()["covered"], coverage()["total"]) == (0, 6)
    assert "broken.yaml does not load" in run("check", "--coverage").err


def test_a_target_is_not_met_by_having_no_pack(project):
    write(project, "then game goes on", rules="base")
    assert (run("check", "--coverage").status, run("check", "--fail-under", "1").status) == (0, 1)


@pytest.mark.parametrize(
    "options", [("--fail-under", "101"), ("--fail-under", "nan"), ("--cover", "nowhere")]
)
def test_bad_options(toll, options):
    write(toll, "then game goes on")
    status, _, error = run("check", *options)
    assert status == 2
    assert error.startswith("Error: ")


def test_pyproject_can_ask_for_coverage_and_the_command_line_wins(toll):
    write(toll, SCENARIOS["buys"])
    toll.write(
        "pyproject.toml", '[tool.duel-dsl]\nfail-under = 50\nlcov = "out.lcov"\ncover = ["mine"]'
    )
    assert run("check", "--no-coverage").status == 0
    assert not (toll.folder / "out.lcov").exists()
    assert (run("check").status, run("check", "--fail-under", "10").status) == (1, 0)
    assert "SF:rules/mine.yaml" in (toll.folder / "out.lcov").read_text()


def test_a_target_is_not_met_while_a_pack_cannot_be_measured(toll):
    write(toll, *SCENARIOS.values())
    toll.pack("broken", "tokens: {jade: {cuont: 2}}")
    status, _, error = run("check", "--fail-under", "100")
    assert (status, "not known" in error) == (1, True)
    assert run("check", "--fail-under", "100", "--cover", "mine").status == 0


OMENS = """
card-types: {omen: {}}
cards: {comet: {type: omen}, eclipse: {type: omen}, raven: {type: omen}}
places:
  omen-deck: {kind: deck, holds: {type: omen}}
  omens: {kind: row, per-player: true, says: fears}
triggers:
  portent:
    event: take-line
    do:
      turn-over: {move: 'top(omen-deck, 1)', to: opponent.omens}
"""


@pytest.mark.parametrize(
    ("body", "unused"),
    [
        ("given player fears raven\n then game goes on", {"comet", "eclipse", "raven"}),
        (f"given player fears raven\n {SCENARIOS['holds back']}", {"comet", "eclipse"}),
        (f"given opponent fears raven\n {SCENARIOS['holds back']}", {"comet", "eclipse", "raven"}),
    ],
)
def test_a_card_with_no_need_to_be_active_counts_when_its_holder_moves(project, body, unused):
    project.pack("mine", OMENS.partition("triggers:")[0])
    write(project, body)
    assert missed() == {f"{id} used" for id in (*unused, "omens", "omen-deck")}


def test_a_card_with_no_need_to_be_active_counts_when_it_is_moved(project):
    project.pack("mine", OMENS)
    write(project, SCENARIOS["holds back"])
    assert missed() == {"eclipse used", "raven used"}


TAKES_RED = "given board has red at a1\n {} when take line a1\n then {}"
NINTH_TOKEN = TAKES_RED.format("and player has 4 white, 4 blue\n", "player must discard")


@pytest.mark.parametrize(
    ("change", "entry", "idle", "telling"),
    [
        ("settings: {token-limit: 8}", "token-limit", SCENARIOS["holds back"], NINTH_TOKEN),
        (
            "settings: {token-limit: 8}",
            "token-limit",
            "given setting token-limit is 0\n " + TAKES_RED.format("", "player must discard"),
            NINTH_TOKEN,
        ),
        (
            "settings: {crowns-to-win: 2}",
            "crowns-to-win",
            SCENARIOS["holds back"],
            TAKES_RED.format("and player has 2 crowns\n", "player wins"),
        ),
        ("tokens: {red: {count: 5}}", "red", SCENARIOS["holds back"], "then bag has 5 red"),
        (
            "tokens: {red: {count: 5}}",
            "red",
            "given player has 5 red\n then game goes on",
            TAKES_RED.format("", "game goes on"),
        ),
        (
            "places: {reserved: {says: keeps}}",
            "reserved",
            SCENARIOS["holds back"],
            "given board has gold at a1\n when reserve from deck 1\n then game goes on",
        ),
    ],
)
def test_settings_tokens_and_places_count(project, change, entry, idle, telling):
    project.pack("mine", f"change:\n  {change}")
    write(project, idle)
    assert (run("check").status, missed()) == (0, {f"{entry} used"})
    write(project, telling)
    assert (coverage()["covered"], coverage()["total"]) == (1, 1)


def test_a_new_project_has_something_to_cover_and_covers_it(project):
    run("init")
    assert "Coverage: 1 of 1 (100 %)" in run("check", "--fail-under", "100").out


def test_nothing_to_cover_is_not_full_coverage(project):
    project.pack("mine")
    write(project, "then game goes on")
    status, out, _ = run("check", "--fail-under", "1", "--html", "page.html")
    assert (status, out.splitlines()[-1]) == (1, "Coverage: there is nothing to cover in mine")
    assert "100 %" not in (project.folder / "page.html").read_text("utf-8")


def test_every_kind_of_entry_and_every_outcome_has_its_words():
    assert wording.KINDS.keys() == OUTCOMES.keys()
    assert wording.OUTCOMES.keys() == {
        word for words in OUTCOMES.values() for word in words if word
    }
