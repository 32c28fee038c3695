"""Data flows one way, and imports point back along it."""

import ast

from support.projects import REPOSITORY

PACKAGE = REPOSITORY / "src/duel_dsl"
FOUNDATIONS = {
    "version",
    "errors",
    "text",
    "diagnostics",
    "messages",
    "limits",
    "files",
    "cache",
    "parallel",
}
LAYERS = [
    FOUNDATIONS,
    {"ir"},
    {"packs"},
    {"lowering"},
    {"workspace"},
    {"engine"},
    {"language"},
    {"scenario"},
    {"view"},
    {"bots"},
    {"analysis"},
    {"report"},
    {"play"},
    {"api", "cli", "pytest_plugin"},
]
RANKS = {
    name: rank for rank, layer in enumerate([*LAYERS, {"__init__", "__main__"}]) for name in layer
}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_imports_from_further_down_the_flow():
    imports = [
        (file.relative_to(PACKAGE), name)
        for file in PACKAGE.rglob("*.py")
        for name in imported_by(file)
        if name.startswith("duel_dsl.")
    ]
    backward = [
        f"{file} imports {name}"
        for file, name in imports
        if RANKS[name.split(".")[1]] > RANKS[file.parts[0].removesuffix(".py")]
    ]
    assert len(imports) > 100
    assert backward == []


def test_other_packages_reach_the_engine_through_its_interface():
    inner = [
        f"{file.relative_to(PACKAGE)} imports {name}"
        for file in PACKAGE.rglob("*.py")
        if not file.is_relative_to(PACKAGE / "engine")
        for name in imported_by(file)
        if name.startswith("duel_dsl.engine.") and name.split(".")[2] not in ("game", "values")
    ]
    assert inner == []
