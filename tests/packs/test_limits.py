import cProfile
import pstats
import re

import pytest
from support.projects import REPOSITORY

from duel_dsl import limits
from duel_dsl.messages import render
from duel_dsl.packs.dependencies import gather
from duel_dsl.packs.fault_log import FaultLog
from duel_dsl.packs.layers.merge import layer
from duel_dsl.packs.lookup import PackName


def many(count, line):
    return "".join(line.format(number) + "\n" for number in range(count))


def nested_steps(depth):
    return "{a: {do: " * depth + "{}" + "}}" * depth


LAUGHS = "words:\n  a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(9)
)
TOO_MUCH = {
    "a large file": (limits.PACK_FILE_SIZE, lambda: "#" * limits.PACK_FILE_SIZE.most),
    "a long text, aliased": (
        limits.PACK_FILE_SIZE,
        lambda: f"words: {{a: [&a {'x' * 100_000}{', *a' * 200}]}}",
    ),
    "many values": (limits.PACK_VALUES, lambda: f"words: {{a: [{'x, ' * 1_000_000}]}}"),
    "aliases of aliases": (limits.PACK_VALUES, lambda: LAUGHS),
    "many aliases": (limits.ALIASES, lambda: f"words: {{a: [&a x{', *a' * 1_001}]}}"),
    "deep brackets": (limits.NESTING, lambda: "words: " + "[" * 1_000_000),
    "deep aliases": (
        limits.NESTING,
        lambda: f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * 20}*a{']' * 20}",
    ),
    "a deep path": (limits.NESTING, lambda: f"setup{'.a.do' * 10}: {nested_steps(10)}"),
    "a large number": (limits.NUMBER, lambda: "settings: {a: 1000001}"),
    "an endless number": (limits.NUMBER, lambda: f"settings: {{a: {'9' * 100_000}}}"),
    "many faults": (limits.PACK_FAULTS, lambda: "shapes:\n" + many(5_000, "  s{}: 1")),
    "many unknown names": (
        limits.PACK_FAULTS,
        lambda: "setup:\n" + many(5_000, "  s{0}: {{shuffle: x{0}}}"),
    ),
    "many kinds": (limits.TOKEN_KINDS, lambda: "tokens:\n" + many(50, "  t{}: {{count: 1}}")),
    "many tokens": (limits.TOKEN_COUNT, lambda: "tokens: {jade: {count: 1001}}"),
    "many cards": (limits.CARDS, lambda: "cards:\n" + many(2_000, "  c{}: {{type: royal}}")),
    "a wide board": (limits.BOARD_SIZE, lambda: "change: {places: {board: {columns: 27}}}"),
    "a long expression": (
        limits.EXPRESSION_LENGTH,
        lambda: f"quantities: {{a: {{is: {'1 + ' * 600}1}}}}",
    ),
    "a deep expression": (limits.NESTING, lambda: f"quantities: {{a: {{is: {'not ' * 400}true}}}}"),
    "loops in loops": (
        limits.EXPRESSION_WORK,
        lambda: f"quantities:\n  a:\n    is: {'all(board, ' * 6}true{')' * 6}",
    ),
    "many exceptions": (
        limits.EXCEPTIONS,
        lambda: (
            "actions.pass.require:\n"
            + many(9, "  r{}: {{that: true, unless: {{u: {{that: true}}}}}}")
        ),
    ),
}


@pytest.mark.parametrize(("limit", "body"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_a_pack_past_a_limit_is_refused_by_its_name(project, limit, body):
    project.pack("mine", body())
    assert any(str(limit) in fault for fault in project.faults("mine"))


def test_a_pack_at_the_limits_loads(project):
    project.pack(
        "mine",
        f"settings: {{a: 1000000}}\nwords: {{a: [&a x{', *a' * 1_000}]}}\n{'#' * 10_000_000}",
    )
    assert project.load("mine").settings["a"] == 1_000_000


def test_the_files_of_a_folder_share_the_limits(project):
    project.pack("mine/a", f"words: {{a: [{'x, ' * 30_000}]}}")
    project.write("rules/mine/b.yaml", f"words: {{b: [{'x, ' * 30_000}]}}")
    assert project.faults("mine") == [
        f"rules/mine/b.yaml:1: Here the pack passes {limits.PACK_VALUES}."
    ]


def test_a_chain_of_packs_is_bounded(project):
    for number in range(40):
        project.pack(f"p{number}", extends=f"p{number + 1}")
    assert project.faults("p0") == [
        f"rules/p31.yaml:3: This chain of 'extends' passes {limits.NESTING}."
    ]


def test_the_manual_states_every_limit():
    rows = re.findall(
        r"^\| ([^|]+) \| ([\d,]+) \|",
        (REPOSITORY / "docs/limits.md").read_text("utf-8"),
        re.MULTILINE,
    )
    stated = {f"the limit on {name} ({most})" for name, most in rows}
    assert stated == {
        render(limit) for limit in vars(limits).values() if isinstance(limit, limits.Limit)
    }


STACKS = {
    "each on the last, changing one setting": ("p{below}", "change: {{settings: {{a: {number}}}}}"),
    "side by side, agreeing": ("p0", "change: {{settings: {{a: 1}}}}"),
    "side by side, adding": ("p0", "traits: {{t{number}: {{}}}}"),
}


@pytest.mark.parametrize(("parent", "line"), STACKS.values(), ids=STACKS)
def test_the_work_of_stacking_packs_grows_in_step_with_them(project, parent, line):
    def calls_to_stack(count):
        folder = project.folder / str(count)
        project.write(f"{count}/rules/p0.yaml", "format: 1\nsettings: {a: 0}")
        for number in range(1, count):
            text = f"format: 1\nextends: [{parent}]\n{line}".format(number=number, below=number - 1)
            project.write(f"{count}/rules/p{number}.yaml", text)
        names, faults = [PackName(f"p{number}", folder) for number in range(count)], FaultLog()
        with cProfile.Profile() as profile:
            layered = layer(gather(names, faults), faults)
        assert (len(layered.packs), faults.found) == (count, [])
        return pstats.Stats(profile).total_calls

    calls_to_stack(2)
    assert calls_to_stack(160) < 4.2 * calls_to_stack(40)
