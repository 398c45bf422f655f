"""A result says who answered, and claims only what was checked."""

from crossleap import Board, ShortestPath, cross_check
from crossleap.engine import proving


def test_verify_says_what_it_did_not_check(cli):
    cli.write(
        "tour.json",
        {"kind": "tour", "board": {"rows": 3, "cols": 4}, "piece": "knight", "count": True},
    )
    cli.write("count.json", cli.json("solve tour.json")[0] | {"count": 999})
    assert "count 999 (not checked)" in cli("verify tour.json count.json").stdout
    cli("verify tour.json count.json --require-proof", code=1)
    cli.write(
        "path.json",
        {"kind": "path", "graph": {"nodes": 2, "edges": [[1, 2]]}, "start": 1, "goals": [2]},
    )
    cli.write("long.json", {"status": "found", "path": [1, 2, 1, 2]})
    assert "3 moves (cheapest: not checked)" in cli("verify path.json long.json").stdout
    assert cli.json("verify path.json long.json --require-proof", code=1)[0]["unchecked"] == [
        "shortest"
    ]
    cli.write("proved.json", cli.json("solve path.json")[0])
    assert "not checked" not in cli("verify path.json proved.json --require-proof").stdout


def test_a_tour_must_be_shown(cli):
    cli.write("in", {"kind": "tour", "board": {"rows": 5, "cols": 5}, "piece": "knight"})
    cli.write("out", {"status": "found"})
    assert "gives none" in cli("checker json in out", code=1).stderr


def test_a_counting_argument_gets_its_own_credit(cli):
    assert [(r["backend"], r["presolved"]) for r in cli.json("tour --board 5 --closed")] == [
        ("counting", True)
    ]
    assert (
        "(a counting argument, before sat, proof"
        in cli("tour --board 5 --closed --backend sat").stdout
    )


def test_a_problem_is_proved_once(monkeypatch):
    made, original = [], proving._made
    monkeypatch.setattr(proving, "_made", lambda *given: made.append(1) or original(*given))
    comparison = cross_check(ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)]))
    assert ([result.evidence for result in comparison.results], made) == (["proof"] * 5, [1])
