"""The program, installed outside the checkout. It uses this environment's dependencies, so nothing is fetched."""

import os
import shutil
import subprocess
import sys

import pytest
from support.projects import REPOSITORY

SCENARIO = "rules: counterfeiters, house/big-board\nscenario: Mine\n  given new game\n  then board has 36 tokens\n"


def run(*command, **options):
    done = subprocess.run(
        [str(part) for part in command], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for name in ("src", "rules", "schemas"):
        shutil.copytree(
            REPOSITORY / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, folder)
    return folder


def wheel(sources, folder):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist", sources)
    return next((folder / "dist").glob("*.whl"))


def git_url(sources, folder):
    git = ("git", "-C", sources, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *command)
    return f"git+{sources.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_runs_a_scenario_in_an_empty_folder(source, sources, tmp_path):
    installed, empty = tmp_path / "installed", tmp_path / "empty"
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        *offline,
        "--target",
        installed,
        source(sources, tmp_path),
    )
    (empty / "scenarios").mkdir(parents=True)
    (empty / "scenarios/mine.duel").write_text(SCENARIO)
    options = {"cwd": empty, "env": os.environ | {"PYTHONPATH": str(installed)}}
    assert run(installed / "bin/duel-dsl", "check", **options).startswith("1 passed")
    where = run(
        sys.executable,
        "-c",
        "from duel_dsl.packs.shipped import shipped; print(shipped('rules'))",
        **options,
    )
    assert where.startswith(str(installed))
