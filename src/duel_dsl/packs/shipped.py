"""Where the files that come with the program lie."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """The `rules` or `schemas` folder that comes with the program."""
    package = Path(__file__).resolve().parents[1]
    in_wheel, in_checkout = package / "shipped" / folder, package.parents[1] / folder
    return in_wheel if in_wheel.is_dir() else in_checkout
