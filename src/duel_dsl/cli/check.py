"""duel-dsl check"""

from __future__ import annotations

from typing import Annotated

import typer
from typer import Option


def check(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Files, folders, or FILE:LINE for one scenario. With none, the folder scenarios/.",
        ),
    ] = None,
    rules: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Add these packs to every scenario, to see what they change."),
    ] = None,
    keyword: Annotated[
        str | None,
        Option("-k", "--keyword", metavar="TEXT", help="Only scenarios whose title contains this."),
    ] = None,
    tag: Annotated[
        list[str] | None,
        Option(metavar="TAGS", help="Only scenarios with these tags, as in 'ruling and not slow'."),
    ] = None,
    shard: Annotated[
        str | None, Option(metavar="K/N", help="Only part K of N, to share a run among machines.")
    ] = None,
    seeds: Annotated[
        int | None,
        Option(
            metavar="N", help="Run each scenario under N seeds, to expose one that passes by luck."
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        Option("-j", "--jobs", metavar="N", help="Use N processes; 0 is one for each processor."),
    ] = None,
    fail_fast: Annotated[
        bool | None,
        Option("--fail-fast/--no-fail-fast", "-x", help="Stop at the first failure or error."),
    ] = None,
    watch: Annotated[
        bool, Option("--watch", help="Run again whenever a scenario or a pack is saved.")
    ] = False,
    format: Annotated[
        str | None,
        Option(
            "--format", metavar="FORMAT", help="text, json, or github for notes on a pull request."
        ),
    ] = None,
    junit: Annotated[
        str | None, Option(metavar="FILE", help="Also write a JUnit report, for a CI service.")
    ] = None,
    html: Annotated[
        str | None,
        Option(metavar="FILE", help="Also write a page that shows each scenario, step by step."),
    ] = None,
    coverage: Annotated[
        bool | None,
        Option(
            "--coverage/--no-coverage",
            help="Also list the rules and cards that no passing scenario exercises.",
        ),
    ] = None,
    cover: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Measure the coverage of these packs, not of those in rules/."),
    ] = None,
    fail_under: Annotated[
        float | None,
        Option(metavar="PERCENT", help="Exit with status 1 if the coverage is less than this."),
    ] = None,
    lcov: Annotated[
        str | None,
        Option(metavar="FILE", help="Also write the coverage for an editor or a service."),
    ] = None,
    quiet: Annotated[
        bool | None, Option("-q", "--quiet", help="One line for each problem.")
    ] = None,
    verbose: Annotated[
        bool | None, Option("-v", "--verbose", help="Also list the scenarios that pass.")
    ] = None,
) -> None:
    """Run scenarios, and say which do not hold and why.

    The exit status is 0 if all pass, 1 if one fails, and 2 if a file or a pack has a mistake in it.
    """
    # Each parameter is the field of `Request` that has its name.
    asked = dict(locals())
    from duel_dsl.cli.checking import run_check

    tags = " and ".join(f"({each})" for each in tag) if tag and tag[1:] else tag[0] if tag else None
    lists = {"paths": paths or None, "rules": rules or None, "cover": cover or None}
    raise typer.Exit(run_check(asked | lists | {"tag": tags}))
