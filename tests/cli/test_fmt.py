"""fmt on files: its exit statuses, and what it leaves alone."""

import codecs
import os
import shutil
import subprocess
import sys

import pytest
from support.terminals import piped

UNTIDY = "scenario: Déjà vu\nthen game goes on\n"
TIDY = "scenario: Déjà vu\n  then game goes on\n"


def test_check_and_diff_write_nothing_and_fail_until_the_file_is_formatted(project):
    file = project.write("scenarios/a.duel", UNTIDY.rstrip().encode())
    assert (
        piped("fmt", "--check", status=1)
        == "Would reformat: scenarios/a.duel\n1 file would be reformatted\n"
    )
    assert "-then game goes on\n\\ No newline at end of file\n+  then game goes on\n" in piped(
        "fmt", "--diff", status=1
    )
    assert file.read_text("utf-8") == UNTIDY.rstrip()
    assert piped("fmt") == "1 file reformatted\n"
    assert file.read_text("utf-8") == TIDY
    stamp = file.stat().st_ino, file.stat().st_mtime_ns
    assert piped("fmt", "--diff") == piped("fmt") == "1 file already formatted\n"
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == stamp


def test_a_file_that_does_not_parse_is_untouched_and_does_not_stop_the_others(project):
    faulty = {"a.duel": b"scenario: A\nwhen pass\nthne game goes on\n", "b.duel": b"\x89PNG\0\0\0"}
    files = [project.write(name, content) for name, content in faulty.items()]
    good = project.write("c.duel", UNTIDY)
    output = piped("fmt", ".", "missing.duel", status=2)
    assert "a.duel:3" in output
    assert "Did you mean 'then'?" in output
    assert output.endswith("1 file reformatted, 3 files left untouched after an error\n")
    assert [file.read_bytes() for file in files] == list(faulty.values())
    assert good.read_text("utf-8") == TIDY


def test_the_encoding_the_line_ends_the_permissions_and_links_are_kept(project):
    savings = [
        (b"", "cp1252", "\r\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (b"", "utf-8", "\r"),
    ]

    def saved(text):
        return [mark + text.replace("\n", end).encode(codec) for mark, codec, end in savings]

    files = [
        project.write(f"real/{number}.duel", content)
        for number, content in enumerate(saved(UNTIDY))
    ]
    files[0].chmod(0o640)
    link = project.folder / "link.duel"
    link.symlink_to(files[1])
    piped("fmt", link, "real")
    assert [file.read_bytes() for file in files] == saved(TIDY)
    assert (files[0].stat().st_mode & 0o777, link.is_symlink()) == (0o640, True)
    assert sorted(files[0].parent.iterdir()) == files


def test_a_read_only_file_is_not_replaced(project, monkeypatch):
    file = project.write("a.duel", UNTIDY)
    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert "read-only" in piped("fmt", file, status=2)
    assert file.read_text("utf-8") == UNTIDY


def test_a_diff_spells_out_escapes(project):
    project.write("a.duel", "scenario: \x1b[2J[red]\n\tthen game goes on\n")
    output = piped("fmt", "--diff", "a.duel", status=1)
    assert " scenario: \\x1b[2J[red]\n-\tthen game goes on\n" in output


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("first_end", ["\r\n", "\n"])
def test_patch_takes_the_diff_whatever_the_line_ends(project, encoding, first_end):
    saved = UNTIDY.replace("\n", "\r\n").replace("\r\n", first_end, 1)
    file = project.write("a.duel", saved.encode(encoding))
    command = '"$0" -m duel_dsl fmt --diff a.duel | patch'
    subprocess.run(["sh", "-c", command, sys.executable], check=True, capture_output=True)
    assert file.read_bytes() == TIDY.replace("\n", first_end).encode(encoding)
