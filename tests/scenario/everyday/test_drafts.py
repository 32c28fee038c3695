"""First drafts in players' own words. They were model-written, from the game's rules and one example."""

from pathlib import Path

import pytest
from support.scenarios import TEXTS, run_text
from support.slips import slips_of

from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.readings import readings_of
from duel_dsl.scenario.runner import Options, Runner

DRAFTS = Path(__file__).parents[1] / "cases/drafts"


def drafts(ending):
    files = sorted(DRAFTS.glob(f"*-{ending}.duel"))
    return pytest.mark.parametrize("file", files, ids=lambda file: file.stem)


@drafts("true")
def test_a_true_draft_passes_unless_it_must_name_an_incidental_refusal(file):
    outcomes = run_text(file.read_text("utf-8"))
    wrong = [each for each in outcomes if each.status != "passed"]
    assert len(outcomes) - len(wrong) >= 40
    assert {problem.code for each in wrong for problem in each.problems} <= {"refused-by-accident"}


@drafts("false")
def test_no_false_twin_passes(file):
    outcomes = run_text(file.read_text("utf-8"))
    assert len(outcomes) >= 45
    assert [each.title for each in outcomes if each.status == "passed"] == []


def plain_meanings(runner, case):
    return [each.plain for each in readings_of(case, runner.script(case))]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_slip_is_never_overlooked(language):
    """A draft with one word changed may still be true, but only by meaning something else."""
    runner, overlooked, tried = Runner(TEXTS, Options(explain=False)), [], 0
    for case in cases_in_text((DRAFTS / f"{language}-true.duel").read_text("utf-8")):
        if runner.run(case).status != "passed":
            continue
        meant = plain_meanings(runner, case)
        for changed, text in with_a_slip(case):
            tried += 1
            if runner.run(changed).status == "passed" and plain_meanings(runner, changed) == meant:
                overlooked.append(text)
    assert tried > 400
    assert overlooked == []


def with_a_slip(case):
    (givens,) = case.givens or [()]
    for at, (step, players) in enumerate(givens):
        for text in slips_of(step.text):
            layer = (*givens[:at], (step._replace(text=text), players), *givens[at + 1 :])
            yield case._replace(givens=(layer,)), text
    for at, step in enumerate(case.steps):
        for text in slips_of(step.text):
            steps = (*case.steps[:at], step._replace(text=text), *case.steps[at + 1 :])
            yield case._replace(steps=steps), text
