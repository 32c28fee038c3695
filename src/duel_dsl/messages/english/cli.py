"""The English messages of the command line and its configuration."""

MESSAGES: dict[str, str | tuple[str, str]] = {
    # Any command
    "command-error": "Error: {text:raw}",
    "command-warning": "Warning: {text}",
    "locale-cannot-spell": (
        "This system's locale cannot spell {text:quote}. Set PYTHONUTF8=1 and try again."
    ),
    "worker-died": "A worker process was ended from outside, perhaps for want of memory.",
    "progress-scenarios": ("{count:,} scenario", "{count:,} scenarios"),
    "progress-games": ("{count:,} game", "{count:,} games"),
    "progress-mutants": ("{done:,} of {count:,} mutant", "{done:,} of {count:,} mutants"),
    "progress-survivors": (
        "searched for {done:,} of {count:,} survivor",
        "searched for {done:,} of {count:,} survivors",
    ),
    "progress-searching": "searching",
    # Options
    "bad-shard": "--shard takes K/N, with K from 1 to N, as in 2/3, and not {shard:quote}.",
    "bad-percentage": "--fail-under takes a percentage from 0 to 100, and not {percent:g}.",
    "bad-time": "--time takes a number of seconds above 0, and not {seconds:g}.",
    "bad-format": "The format is one of {formats}, and not {format:quote}.",
    "bad-language": "--lang takes {languages:or}, and not {language:quote}.",
    "too-few-seeds": "There must be at least 1 seed.",
    "negative-jobs": "The jobs cannot be negative.",
    "count-jobs": ("{count} job", "{count} jobs"),
    "quiet-and-verbose": "Choose one of quiet and verbose.",
    "report-over-input": (
        "{option} needs the name of the report to write, and would overwrite {file:quote}."
    ),
    "players-with-scenario": "--players is for a new game. A scenario says how many play it.",
    "reports-collide": "{options:and} would both write {file:quote}. Give each a file of its own.",
    # pyproject.toml
    "bad-config": "{file}: {fault}",
    "bad-toml": "This file is not valid TOML: {reason}",
    "misnamed-config-table": "The settings go in a table called [tool.duel-dsl].",
    "unknown-config-key": "[tool.duel-dsl] has no setting {key:quote}.",
    "config-keys": "It takes {keys}.",
    "bad-config-type": "{key:quote} of [tool.duel-dsl] must be {wanted}.",
    "null-in-config": "{key:quote} of [tool.duel-dsl] holds a null character.",
    "toml-list": 'a list such as ["a", "b"]',
    "toml-text": "text in quotes",
    "toml-whole-number": "a whole number",
    "toml-number": "a number",
    "toml-boolean": "true or false",
    # check
    "nothing-matches": "No scenario matches {options:and}.",
    "scenarios-end-in-duel": "Scenarios are in files whose names end in .duel.",
    "coverage-under-target": "The coverage is under the {percent:g} % asked for.",
    "coverage-unknown": (
        "The coverage is not known while a pack does not load. "
        "Mend it, or choose the others with --cover."
    ),
    "watching": "Watching for changes. Press Ctrl-C to stop.",
    # fmt
    "would-reformat": "Would reformat: {file}",
    "formatting-summary": "{counts}",
    "files-to-reformat": (
        "{count:,} file would be reformatted",
        "{count:,} files would be reformatted",
    ),
    "files-reformatted": ("{count:,} file reformatted", "{count:,} files reformatted"),
    "files-already-formatted": (
        "{count:,} file already formatted",
        "{count:,} files already formatted",
    ),
    "files-left-untouched": (
        "{count:,} file left untouched after an error",
        "{count:,} files left untouched after an error",
    ),
    "nothing-to-format": "Warning: no scenario file was found.",
    # init
    "project-exists": "Nothing was written, because this folder already has {files:and}.",
    "project-blocked": "The project cannot be written, because {path} is not a folder.",
    "project-not-written": "{file} cannot be written: {reason}. The folder was left as it was.",
    "wrote-file": "Wrote {file}",
    "turn-strict-on": (
        "{file} was left as it is. To fail a scenario that has a warning, "
        "put 'strict = true' under [tool.duel-dsl] there."
    ),
    "now-run-check": "Now run `duel-dsl check`.",
    "now-run-check-there": "Now run `duel-dsl check` in that folder.",
    # mutate
    "nothing-to-mutate": "These packs have nothing to mutate.",
    "score-under-target": "A score is under the {percent:g} % asked for.",
    "survivors-not-searched": (
        "The search had no time for {left:,} of the survivors. "
        "Give it more --time, or choose some with --pack or --rule."
    ),
    # rules
    "own-packs-title": "This project's packs",
    "shipped-packs-title": "Shipped packs",
    # simulate
    "games-went-wrong": (
        "{count:,} game of {packs} went wrong.",
        "{count:,} games of {packs} went wrong.",
    ),
    "games-went-wrong-unverified": (
        "{count:,} game of {packs} went wrong. Add --verify to save it as a scenario.",
        "{count:,} games of {packs} went wrong. Add --verify to save the first few as scenarios.",
    ),
    "faulty-game": "Game {number}: {fault}",
    "faulty-game-saved": "{text} Saved as {file}",
    # validate
    "count-packs": ("{count:,} pack", "{count:,} packs"),
    "count-faults": ("{count:,} fault", "{count:,} faults"),
    "count-no-faults": "No faults",
    "validated": "{faults} in {packs}.",
    "validated-with-warnings": "{faults} in {packs}, and {warnings}.",
    "no-pack-to-validate": (
        "There is no pack in a rules/ folder at or above here. Name one, or run `duel-dsl init`."
    ),
    "game-cannot-start": "A game cannot start. {cause}",
    "no-such-dialect": "Scenarios cannot be written in {name:quote}. Choose {known:or}.",
    "step-left-as-written": "{place} is left as it is. {why}",
}
