"""The server's guards, on a server that the test starts on loopback."""

import json
import signal
from http.client import HTTPConnection
from itertools import product
from urllib.parse import urlsplit

import pytest
from support import Cli, busy_workers, eventually, is_gone, serving

CASE = {
    "kind": "path",
    "board": {"rows": 8, "cols": 8},
    "piece": "knight",
    "start": [1, 1],
    "goals": [[8, 8]],
}
SLOW = {
    "case": {"kind": "tour", "board": {"rows": 8, "cols": 8}, "piece": "knight", "count": True},
    "backend": "backtrack:plain",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("serve")) as process:
        yield process


def send(server, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(server.address).netloc, timeout=60)
    data = body if isinstance(body, bytes | None) else json.dumps(body)
    connection.request("GET" if body is None else "POST", path, data, headers)
    return connection


def ask(server, path, body=None, **headers):
    response = send(server, path, body, **headers).getresponse()
    return response.status, response.read().decode()


def test_it_listens_on_loopback_only(server):
    assert {c.laddr.ip for c in server.net_connections() if c.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_foreign_headers_are_refused(server, headers):
    assert (
        ask(server, "/", **headers)[0]
        == ask(server, "/api/solve", {"case": CASE}, **headers)[0]
        == 403
    )


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"case": CASE}, 200, "6 moves"),
        (b"{", 400, "not valid JSON"),
        (b" " * 530_000, 413, "at most"),
        ({"case": CASE | {"board": {"rows": 10_000, "cols": 10_000}}}, 400, "up to 100"),
        ({"case": CASE, "backend": "program:true"}, 400, "unknown backend"),
        ({"case": CASE, "program": "true"}, 400, "unknown key"),
        ({"case": CASE | {"map": "pyproject.toml"}}, 400, "unknown key"),
        ({"case": CASE, "time_limit": 999}, 400, "unknown key"),
    ],
    ids=range(8),
)
def test_requests_are_bounded(server, body, status, words):
    answer = ask(server, "/api/solve", body)
    assert (answer[0], words in answer[1]) == (status, True)


def test_no_path_leads_to_a_file(server):
    assert {
        ask(server, path)[0] for path in ("/../server.py", "/%2e%2e/server.py", "/static/")
    } == {404}


@pytest.mark.slow
def test_a_slow_solve_blocks_nothing_and_ends_when_dropped(tmp_path):
    with serving(tmp_path) as server:
        slow = send(server, "/api/solve", SLOW)
        (worker,) = eventually(lambda: busy_workers(server))
        assert ask(server, "/api/solve", {"case": CASE})[0] == 200
        assert not is_gone(worker)
        slow.close()
        eventually(lambda: is_gone(worker), 15)
        slow = send(server, "/api/solve", SLOW)
        workers = eventually(lambda: busy_workers(server))
        server.send_signal(signal.SIGINT)
        assert server.wait(15) == 130
        assert eventually(lambda: all(map(is_gone, workers)), 15)


def test_a_port_in_use(server, tmp_path):
    assert "choose another" in Cli(tmp_path).refuses(
        f"serve --port {urlsplit(server.address).port}"
    )


ENDS = {"start": [1, 1], "goals": [[4, 3]]}
QUESTIONS = [
    *({"kind": "path", "count": count, **ENDS} for count in (False, True)),
    {"kind": "k-shortest", "k": 3, **ENDS},
    *({"kind": "best-path", "objective": aim, **ENDS} for aim in ("minimax", "widest")),
    *({"kind": "reach", "k": 4, "within": within, **ENDS} for within in (False, True)),
    *(
        {"kind": "tour", "closed": closed, **more}
        for closed in (False, True)
        for more in ({}, {"count": True}, {"cheapest": True}, {"clues": [[3, [1, 3]]]})
    ),
    *({"kind": "simple-path", "longest": True, "closed": closed} for closed in (False, True)),
]
PIECES = "knight", "rook", "wazir+camel", "steps(0,1 1,0)"


@pytest.mark.slow
@pytest.mark.parametrize("question", QUESTIONS, ids=lambda asked: json.dumps(asked)[:60])
def test_every_option_goes_with_every_other(server, question):
    takes_costs = question["kind"] not in ("reach", "tour") or question.get("cheapest")
    costs = [None, [[1, 0, 0], [2, 1, 5], [1, 1, 9], [3, 1, 1]]] if takes_costs else [None]
    for piece, wrap, priced, walls in product(PIECES, (None, "both"), costs, ([], [[2, 2]])):
        board = {"rows": 4, "cols": 3, "walls": walls, "wrap": wrap, "costs": priced}
        board = {name: value for name, value in board.items() if value}
        case = {"board": board, "piece": piece, **question}
        status, text = ask(server, "/api/solve", {"case": case, "as_command": True})
        assert status == 200, (case, text)
        assert not json.loads(text)["faults"], case
        status, text = ask(server, "/api/check", {"case": case, "text": "a4 b4"})
        assert status < 500, (case, text)
