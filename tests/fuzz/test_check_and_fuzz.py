"""`check` and `fuzz`, with backends that are wrong on purpose."""

import json
import re
import shlex
import sys

import pytest
from support import SOLUTIONS

from crossleap import Board, Expect, Result, ShortestPath, Tour, cross_check, read_cases
from crossleap.engine.compare import compare
from crossleap.harness.generate.problems import (
    count_path_problems,
    every_path_problem,
    random_problem,
)

FAR = "path --board 8 --from 1,1 --to 8,8"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("toolong", "too long"),
        ("illegal", "rejected"),
        ("falsenone", "false none"),
        ("crash", "crash"),
        ("hang", "hang"),
        ("miscount", "disagreement"),
    ],
)
def test_fuzz_catches_shrinks_saves_and_replays(faulty, name, kind):
    limit = "--time-limit 1" if name == "hang" else ""
    run = faulty(f"fuzz --cases 200 {limit} --backend bfs,networkx,{name}", code=1)
    (case,) = read_cases(faulty.folder / "crossleap-failures")
    assert case.name == kind
    assert name in case.source
    assert case.problem.board.size <= 4, case.problem  # the least with a path of two moves is 3
    replay = shlex.split(re.search(r"replay: crossleap (.*)", run.stdout)[1])
    assert f": {name}: " in faulty("", *replay, code=1).stdout


def test_symmetry_catches_a_fault_that_no_second_backend_sees(faulty):
    assert (
        "symmetry, shrunk to"
        in faulty("fuzz --cases 300 --backend lopsided --no-prove", code=1).stdout
    )


def test_a_rejected_path_is_never_shown(faulty):
    (result,) = faulty.json(f"{FAR} --backend illegal", code=1)
    assert (result["status"], result["evidence"], result["path"]) == ("error", "rejected", None)


@pytest.mark.parametrize("name", ["toolong", "falsenone"])
def test_a_proof_exposes_a_lone_wrong_backend(faulty, name):
    assert faulty.json(f"{FAR} --backend {name} --prove", code=1)[0]["evidence"] == "rejected"


def test_check_compares_with_expect(cli):
    case = {"kind": "path", "board": {"rows": 8, "cols": 8}, "piece": "knight"}
    cli.write("c.json", case | {"start": [1, 1], "goals": [[2, 2]], "expect": {"moves": 2}})
    assert "expects 2 moves" in cli("check c.json --backend bfs,sat", code=1).stdout
    assert "1 that no backend takes" in cli("check c.json --backend warnsdorff", code=3).stdout


@pytest.mark.slow
def test_fuzz_over_every_variant_finds_nothing(cli):
    said = cli("fuzz --cases 200 --seed 7 --variants --prove").stdout
    assert int(re.search(r"(\d+) agreed by two or more", said)[1]) >= 197
    assert len(re.findall(r"(?m)^[\w-]+: [1-9]\d* found, [1-9]\d* none", said)) == 6


def test_fuzz_aims_at_edge_cases():
    problems = [random_problem(1, index, ()) for index in range(600)]
    walks = [p for p in problems if p.kind != "tour"]
    leaps = [(p.board, *p.piece.leap) for p in walks if p.piece.leap]
    assert any(1 in (p.board.rows, p.board.cols) for p in walks)
    assert any(p.start in p.goals for p in walks)
    assert any(p == q > 0 for _, p, q in leaps) and any(p == 0 < q for _, p, q in leaps)
    assert any(max(p, q) == board.cols - 1 > 3 for board, p, q in leaps)
    assert any(p.kind == "tour" and p.count and p.board.mask for p in problems)


def test_exhaustive(cli):
    assert len(set(every_path_problem(3))) == count_path_problems(3)
    said = cli("fuzz --exhaustive 2 --backend bfs,networkx").stdout
    assert f"{count_path_problems(2)} agreed" in said


@pytest.mark.slow
def test_any_program_joins_as_a_backend(cli):
    def program(name):
        return shlex.join([sys.executable, "-S", str(SOLUTIONS / "json" / name)])

    assert (
        "0 failed"
        in cli("fuzz --cases 40 --backend bfs --program", program("right_paths.py")).stdout
    )
    case = {"kind": "path", "board": {"rows": 6, "cols": 6}, "piece": "king", "start": [1, 1]}
    cli.write("c.json", case | {"goals": [[6, 6], [3, 3]]})
    wrong = cli("check c.json --backend bfs --program", program("wrong_first_goal.py"), code=1)
    assert "too long, shrunk to" in wrong.stdout


def test_voices():
    refuted = cross_check(Tour(Board(5, 5), "knight", closed=True), "sat,cpsat")
    assert (refuted.agree, refuted.voices) == (True, 1)
    problem = ShortestPath(Board(3, 3), "king", (1, 1), [(3, 3)])
    assert cross_check(problem, "bfs,bfs:plain").voices == 1
    assert not compare(problem, [Result("a", "unknown"), Result("b", "unsupported")]).agree
    tied = compare(problem, [Result("a", "found", 2), Result("b", "none")], Expect())
    assert [fault.backend for fault in tied.faults] == ["a", "b"]


def test_check_leaves_out_a_backend_that_is_too_slow_unless_it_is_named(cli):
    case = {"kind": "tour", "board": {"rows": 3, "cols": 4}, "piece": "knight"}
    cli.write("c.json", json.dumps(case | {"too_slow": ["sat"]}))
    assert "sat" not in {result["backend"] for result in cli.json("check c.json")}
    assert [r["backend"] for r in cli.json("check c.json --backend sat,cpsat")] == ["sat", "cpsat"]
