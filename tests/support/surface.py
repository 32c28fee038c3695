"""Describes what users can rely on, in the duel_dsl that is installed, as lists of plain lines.

Run as a program, in an empty folder, it prints that as JSON.
"""

import inspect
import json
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path

import typer

import duel_dsl
from duel_dsl.cli import main

COMMANDS = "check explain play fmt validate rules mutate diff simulate schema init"
PASSES = "scenario: Fine\n  then game goes on\n"
FILES = {
    "rules/mine.yaml": """format: 1
name: mine
extends: [base]
triggers:
  toll: {event: take-line, if: taken.red > 1, do: {pay: {move: red, from: me, to: bag}}}
  idle: {event: replenish, unreachable: Never., do: {pay: {move: red, from: me, to: bag}}}
""",
    "broken/rules/broken.yaml": "format: 1\nextends: [nowhere]\n",
    "mine.duel": """rules: mine
scenario: Toll
  given board has red at a1 b1
  when take line a1 b1
  then player has 1 red
""",
    "fails.duel": "@tag\nscenario: Rows\n  then bag has <n> red\n  examples:\n    | n |\n    | 5 |\n",
    "faulty.duel": "scenario: Typo\n  then bag has 4 rde\n",
    "untidy.duel": PASSES.replace("  ", ""),
}
JSON_COMMANDS = (
    "check mine.duel fails.duel faulty.duel --coverage",
    "mutate mine.duel --rule toll --jobs 1",
    "simulate --games 3 --against house/short-game",
)
ENDINGS = (
    *("--version", "--help", "nonsense", "check --nonsense"),
    *("check mine.duel", "check fails.duel", "check faulty.duel", "check nowhere"),
    *("check mine.duel --fail-under 100", "check mine.duel -k nothing"),
    *("explain mine.duel", "explain fails.duel", "explain faulty.duel", "play nowhere.duel"),
    *("fmt --check mine.duel", "fmt --check untidy.duel", "fmt --diff untidy.duel", "fmt faulty.duel"),
    *("validate mine", "validate broken/rules/broken.yaml", "rules", "rules nowhere", "schema base"),
    *("mutate fails.duel", "mutate mine.duel --rule toll --jobs 1 --fail-under 100"),
    *("diff base mine", "diff base base --time 0.01", "diff base nowhere"),
    *("simulate --games 1", "simulate --games 0", "init new", "init ./new"),
)  # fmt: skip


def api():
    """Each public name and member, and each parameter with its place and default."""
    for name in duel_dsl.__all__:
        thing = getattr(duel_dsl, name)
        yield name
        if not inspect.isclass(thing):
            yield from _parameters(name, thing)
            continue
        if issubclass(thing, Exception):
            bases = (base.__name__ for base in thing.__mro__[1:])
            yield from (f"{name} is a {base}" for base in bases if base in duel_dsl.__all__)
        elif name not in ("Rules", "Move", "View"):
            # Users never make those three themselves.
            yield from _parameters(name, thing)
        for member in sorted({*dir(thing), *inspect.get_annotations(thing)}):
            if not member.startswith("_") and not hasattr(Exception, member):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(thing, member, None)):
                    yield from _parameters(f"{name}.{member}", method)


def _parameters(name, function):
    required = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {place}"
        if parameter.default is parameter.empty:
            required.append(parameter.name)
            yield f"{name}({parameter.name}) {where}"
        else:
            yield f"{name}({parameter.name}={parameter.default!r}) {where}"
    yield f"{name} needs only: {', '.join(required)}"


def options():
    for name in COMMANDS.split():
        application = typer.Typer(add_completion=False)
        application.command()(getattr(import_module(f"duel_dsl.cli.{name}"), name))
        for option in typer.main.get_command(application).params:
            default = getattr(option.default, "value", option.default)
            manner = " flag" * getattr(option, "is_flag", False) + " repeated" * option.multiple
            for spelling in (*option.opts, *option.secondary_opts):
                yield f"{name} {spelling}{manner}, by default {default}"


def json_fields():
    """These two need the files of `write_project` in the working directory."""
    for command in JSON_COMMANDS:
        document = json.loads(_run(f"{command} --format json")[1])
        yield from sorted(set(_fields(command.split()[0], document)))


def exit_statuses():
    return [f"{command}: {_run(command)[0]}" for command in ENDINGS]


def write_project():
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def _fields(path, value):
    sort = {bool: "boolean", int: "number", float: "number", str: "text"}.get(type(value))
    yield f"{path}: {sort or type(value).__name__}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(
                f"{path}.{'ID' if path.endswith('.cards') and '-' in key else key}", inner
            )
    for inner in value if isinstance(value, list) else ():
        yield from _fields(f"{path}[]", inner)


def _run(command):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()):
        try:
            main(command.split())
        except SystemExit as end:
            return end.code, out.getvalue()
    raise AssertionError("main always exits")


PARTS = {part.__name__: part for part in (api, options, json_fields, exit_statuses)}

if __name__ == "__main__":
    write_project()
    print(json.dumps({name: list(part()) for name, part in PARTS.items()}, indent=1))
