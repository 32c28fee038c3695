import os

from duel_dsl.files import write_whole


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
