"""Who may talk to the server. Every request here goes to one that the test has started."""

import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from support.web_table import room_at, serving


@pytest.fixture
def server(project):
    with serving(room_at(project, "given board has red at a1")) as started:
        yield started


def send(address, method, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.request(method, path, body, {name: it for name, it in headers.items() if it})
    response = connection.getresponse()
    answer = response.status, response.read().decode(), response.headers
    connection.close()
    return answer


def post(server, path, body, **changes):
    headers = {"Origin": f"http://{server.hosts[0]}", "X-Table-Token": server.token} | changes
    return send(server.address, "POST", path, body, **headers)


MOVE = json.dumps({"do": "type", "text": "take line a1", "position": 0})


def test_its_own_page_can_play(server):
    status, answer, _ = post(server, "/command", MOVE)
    assert (status, len(json.loads(answer)["log"])) == (200, 1)


@pytest.mark.parametrize(
    "changes",
    [
        {"X-Table-Token": None},
        {"X-Table-Token": "é"},
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
        {"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"},
    ],
)
def test_any_other_request_is_forbidden_and_changes_nothing(server, changes):
    assert post(server, "/command", MOVE, **changes)[0] == 403
    assert server.room.state.steps == ()


def test_the_page_needs_the_token_and_allows_no_other_source(server):
    assert [send(server.address, "GET", path)[0] for path in ("/", "/?token=x", "/a/b")] == [
        403
    ] * 3
    path = f"/?token={server.token}"
    assert send(server.address, "GET", path, Host="elsewhere.invalid")[0] == 403
    status, _, headers = send(server.address, "GET", path)
    assert status == 200
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 5000,
        '{"do": "quit", "position": 0}',
        '{"do": "play", "position": 0, "way": "0"}',
        '{"do": "seat", "position": 0, "players": ["", "os.system"]}',
        '{"do": "type", "position": 0, "text": "\\ud800"}',
    ],
    ids=lambda body: body[:20],
)
def test_a_request_that_the_page_would_not_send_is_a_bad_one(server, body):
    assert post(server, "/command", body)[0] == 400


@pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl-C as a signal.")
def test_the_command_prints_an_address_on_loopback_and_ends_by_ctrl_c(project):
    command = [sys.executable, "-m", "duel_dsl", "play", "--web"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert urlsplit(address).hostname == "127.0.0.1"
            assert send(address, "GET", f"/?{urlsplit(address).query}")[0] == 200
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)


def test_the_terminals_table_does_not_load_the_server_library():
    code = (
        "import sys; from duel_dsl import late_imports as late; late.defer_slow_modules(); "
        "late.load_command('play'); print('tornado' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
