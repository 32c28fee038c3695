import codecs
import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.disks import close_folder, files_limited_to

from duel_dsl import limits
from duel_dsl.files import UnreadableFile, decode, read_bytes, write_whole

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("word", ["café", "l’or", "a → b", "œuf", "😀", "Łódź"])
def test_one_windows_byte_in_utf8_is_named_by_its_line(mark, line_end, word):
    lines = [b"plain", "thé".encode("cp1252"), word.encode()]
    with pytest.raises(UnreadableFile) as caught:
        decode(mark + line_end.join(lines), "a.duel")
    fault = caught.value.diagnostic
    assert (fault.code, str(fault.location)) == ("mixed-encodings", "a.duel:2")
    assert "the 'é' on line 2" in str(caught.value)


@pytest.mark.parametrize(
    "text",
    ["Léa’s café", "«\u00a0café\u00a0» à", "“CAFÉ” é", "é: “et voilà…”", "„Fuß“ ü", "É\u00a0: é"],
)
def test_a_windows_file_loads_even_where_its_bytes_happen_to_spell_utf8(text):
    assert decode(text.encode("cp1252")) == text.replace("\u00a0", " ")


def test_a_byte_of_no_known_encoding_is_named_by_its_line():
    with pytest.raises(UnreadableFile) as caught:
        decode(b"one\ntwo\n\x81")
    assert (caught.value.diagnostic.code, caught.value.diagnostic.line) == ("unknown-encoding", 3)


def test_a_folder_that_cannot_be_listed_says_why(tmp_path, monkeypatch):
    close_folder(monkeypatch, tmp_path)
    with pytest.raises(UnreadableFile, match="This folder cannot be read: Permission denied"):
        read_bytes(tmp_path, limits.PACK_FILE_SIZE)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.duel").write_bytes(b"what was there")
    return tmp_path / "a.duel"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("content", [b"", b"short", b"longer than what was there"])
@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
def test_every_name_of_a_file_gets_the_new_content(file, link, content):
    link(file.with_name("b.duel"), file)
    write_whole(file.with_name("b.duel"), content)
    assert contents(file.parent) == {"a.duel": content, "b.duel": content}


@as_root
def test_a_file_keeps_its_owner_and_permissions(file):
    os.chown(file, 1234, 5678)
    file.chmod(0o640)
    write_whole(file, b"new")
    assert (file.stat().st_uid, file.stat().st_gid, file.stat().st_mode & 0o777) == (
        1234,
        5678,
        0o640,
    )
    assert contents(file.parent) == {"a.duel": b"new"}


@as_root
@pytest.mark.parametrize(
    ("owner", "call", "number"), [(os, "chown", errno.EPERM), (Path, "replace", errno.EBUSY)]
)
def test_a_file_that_no_new_one_can_stand_in_for_is_written_in_place(
    file, monkeypatch, owner, call, number
):
    def refuse(*arguments):
        raise OSError(number, os.strerror(number))

    os.chown(file, 1234, 5678)
    monkeypatch.setattr(owner, call, refuse)
    write_whole(file, b"new")
    assert (file.stat().st_uid, contents(file.parent)) == (1234, {"a.duel": b"new"})


@pytest.mark.parametrize("room", [0, 5, 20])
@pytest.mark.parametrize("target", ["a.duel", "linked.duel", "new.duel"])
def test_a_full_disk_loses_nothing_and_leaves_nothing(file, target, room):
    if target == "linked.duel":
        file.with_name(target).hardlink_to(file)
    before = contents(file.parent)
    with pytest.raises(OSError, match="too large"), files_limited_to(room):
        write_whole(file.with_name(target), b"x" * 100)
    assert contents(file.parent) == before


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
@pytest.mark.parametrize(("mode", "kept"), [("ab", b"what was there"), ("wb", b"")])
def test_redirected_output_is_added_to_in_order(file, name, mode, kept):
    program = (
        "from pathlib import Path; from duel_dsl.files import write_whole; "
        f"print(1); write_whole(Path({name!r}), b'report'); print(2)"
    )
    with file.open(mode) as log:
        subprocess.run([sys.executable, "-c", program], stdout=log, check=True)
    assert contents(file.parent) == {"a.duel": kept + b"1\nreport2\n"}


def test_a_device_is_written_to():
    screen, terminal = os.openpty()
    try:
        write_whole(Path(os.ttyname(terminal)), b"<report/>")
        assert os.read(screen, 100) == b"<report/>"
    finally:
        os.close(screen)
        os.close(terminal)


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    pipe = tmp_path / "report.xml"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    try:
        write_whole(pipe, b"<report/>")
        assert pipe.is_fifo()
        assert os.read(reader, 100) == b"<report/>"
    finally:
        os.close(reader)
