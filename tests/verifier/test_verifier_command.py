"""The verifier as a stranger runs it: a copy of its folder, with no site-packages."""

import ast
import json
import os
import shutil
import subprocess
import sys
from itertools import product
from random import Random

import pytest
from crossleap_verify.drat import check_refutation
from crossleap_verify.errors import FalseClaimError
from second_opinion import as_saved, is_proved, resealed, verdict
from support import ROOT

from crossleap import Board, Graph, ShortestPath, Tour, solve, verify
from crossleap.commands import app
from crossleap.model import piece, rounding

ROADS = "from,to,cost\na,b,0.4\nb,c,0.4\nc,d,0.4\na,d,0.6\na,c,1e15\n"


@pytest.fixture
def stranger(cli):
    shutil.copytree(ROOT / "verifier", cli.folder / "copy")

    def run(*files, how=("-m", "copy_of_it")):
        if not (cli.folder / "copy_of_it").exists():
            (cli.folder / "copy").rename(cli.folder / "copy_of_it")
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        words = [sys.executable, "-S", *how, *(files or ("case.json", "result.json"))]
        done = subprocess.run(
            words, cwd=cli.folder, env=environment, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done.returncode

    return run


def test_it_imports_the_standard_library_alone():
    for path in (ROOT / "verifier").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module]
            assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("path --graph roads.csv --from a --to d", 0),
        ("path --graph roads.csv --from a --to d --all", 0),
        ("path --graph roads.csv --from a --to d --objective widest", 0),
        ("path --graph roads.csv --from a --to d --k-shortest 3 --walks", 0),
        ("path --graph roads.csv --from a --to d --k-shortest 3", 3),
        ("path --graph roads.csv --from a --to d --no-prove", 3),
        ("path --graph roads.csv --queries pairs.txt", 0),
        ("path --from a1 --to h8 --wall c2 --piece mao+steps(+1,0) --backend bfs,formula", 0),
        ("distances --graph roads.csv --from a", 0),
        ("distances --graph roads.csv --pairs pairs.txt", 0),
        ("distances --graph roads.csv --all-pairs", 0),
        ("distances --board 3x4 --piece octile --from 1,1 --wall 2,2", 0),
        ("reach --from a1 --to h8 --moves 7", 0),
        ("tour --board 5 --closed", 0),
        ("tour --graph roads.csv --closed --cheapest --backend held-karp", 0),
        ("simple-path --board 3 --piece king --backend backtrack", 0),
        ("simple-path --board 2 --piece king --longest --backend backtrack", 3),
    ],
)
def test_every_question_can_be_saved_and_verified(cli, stranger, line, code):
    cli.write("roads.csv", ROADS)
    cli.write("pairs.txt", "a d\nc b\n")
    cli.write("result.json", cli(f"{line} --save-case case.json --json").stdout)
    assert stranger() == code
    cli("verify case.json result.json --require-proof", code=1 if code else 0)


def test_its_exit_codes(cli, stranger):
    (result,) = cli.json("path --from a1 --to h8 --save-case case.json")
    case = json.loads((cli.folder / "case.json").read_text())
    for changes, code in (
        ({}, 0),
        ({"moves": 5}, 1),
        ({"status": "none", "path": None, "moves": None}, 1),
        ({"certificate": None}, 3),
        ({"shortcut": 1}, 3),
        ({"status": "unknown", "path": None, "moves": None}, 3),
        ({"status": "perhaps"}, 2),
        ({"version": 2}, 2),
    ):
        cli.write("result.json", result | changes)
        assert stranger() == code, changes
    cli.write("result.json", result)
    assert stranger(how=["copy_of_it"]) == 0
    assert stranger("case.json", "missing.json") == stranger("case.json") == 2
    for junk in (case | {"fuel": 3}, case | {"piece": "dragon"}, case | {"start": [0, 0]}, "{", []):
        cli.write("case.json", junk)
        assert stranger() == 2, junk


def test_a_saved_case_keeps_every_digit(cli, stranger):
    edges = "[[1, 2, 0.1], [2, 3, 0.2], [1, 3, 0.30000000000000000001]]"
    question = '"kind": "path", "start": 1, "goals": [3], "count": true'
    cli.write("typed.json", f'{{{question}, "graph": {{"nodes": 3, "edges": {edges}}}}}')
    (result,) = cli.json("solve typed.json --save-case case.json")
    assert result["count"] == 1 and edges in (cli.folder / "case.json").read_text()
    cli.write("result.json", result)
    assert stranger() == 0


def test_a_result_that_was_stored_for_the_nearest_floats_still_verifies(cli, stranger):
    case = (
        '{"kind": "path", "start": 1, "goals": [2], "graph": {"nodes": 2, "edges": [[1, 2, %s]]}}'
    )
    cli.write("case.json", case % "0.1")
    cli.write("result.json", cli("solve case.json --json").stdout)
    cli.write("case.json", case % "0.10000000000000001")
    cli("verify case.json result.json --require-proof")
    assert stranger() == 0


def test_it_proves_no_route_that_a_fault_in_the_rounding_made_cheap(monkeypatch):
    true_units = rounding.rounded_units

    def raising_the_last(given, how):
        units = true_units(given, how)
        units[-1] *= 3
        return units

    monkeypatch.setattr(rounding, "rounded_units", raising_the_last)
    edges = [(1, 2, 1 / 3), (2, 3, 1 / 3), (1, 3, 4 / 7)]
    problem = ShortestPath(Graph(3, edges), start=1, goals=[3])
    caught = solve(problem)
    assert caught.evidence == "rejected" and "above the given one" in caught.reason
    monkeypatch.setattr("crossleap.checker.rounded.MOST_RAISED", 9)
    fooled = solve(ShortestPath(Graph(3, edges), start=1, goals=[3]))
    assert (fooled.path, fooled.evidence) == ([1, 2, 3], "proof")
    assert verdict(problem, fooled).word == "false"
    monkeypatch.setattr("crossleap.checker.rounded.MOST_RAISED", 2e-12)
    assert verify(problem, as_saved(fooled)).evidence == "rejected"


def test_it_proves_no_answer_for_a_piece_that_was_misread(monkeypatch):
    problem = ShortestPath(Board(5, 5), "king", (1, 1), [(5, 5)])
    monkeypatch.setitem(piece.LEAPERS, "king", [(0, 1)])
    assert not is_proved(problem, solve(problem.but(piece="wazir")))
    assert not is_proved(problem, solve(problem.but(piece="king")))
    tour = Tour(Board(3, 3), "king", closed=True)
    assert not is_proved(tour, solve(tour.but(piece="wazir")))


def test_it_proves_no_answer_for_a_graph_that_was_misread(cli, stranger, monkeypatch):
    true_join = Graph._join
    monkeypatch.setattr(Graph, "_join", lambda g, *edges: true_join(g, *(x[:-1] for x in edges)))
    graph = {"nodes": 3, "edges": [[1, 2, 5], [2, 3, 5], [1, 3, 7]]}
    cli.write("case.json", {"kind": "path", "graph": graph, "start": 1, "goals": [3]})
    (result,) = cli.json("solve case.json")
    assert (result["cost"], result["evidence"]) == (10, "proof")
    cli.write("result.json", result)
    assert stranger() == 1


def test_no_gap_is_allowed_where_nothing_had_to_be_rounded():
    for unit in (1, 0.5):
        edges = [(1, 2, 10**12 * unit), (2, 3, 0), (1, 3, 10**12 * unit + 100 + unit)]
        problem = ShortestPath(Graph(3, edges, directed=True), start=1, goals=[3])
        honest = as_saved(solve(problem))
        assert "need no rounding" in verdict(problem, resealed(honest, rounding=[1, 10**15])).why
        saved = honest | {"path": [1, 3], "moves": 1}
        saved |= {"cost": edges[2][2], "cost_exact": None}
        for changes in ({}, {"rounding": [0 if unit == 1 else 1, 10**15]}):
            forged = resealed(saved, **changes) | {"tolerance": 1e-9}
            assert verify(problem, forged).evidence == "rejected"
            assert verdict(problem, forged).word == "false"


def test_its_drat_check_accepts_only_formulas_with_no_model():
    rng, accepted = Random(1), 0

    def clause(most):
        return [v * rng.choice((1, -1)) for v in rng.sample(range(1, 6), rng.randint(2, most))]

    for _ in range(3000):
        clauses = [clause(3) for _ in range(rng.randint(10, 40))]
        steps = [clause(2)[: rng.randint(1, 2)] for _ in range(rng.randint(0, 3))]
        lines = [" ".join(map(str, [*step, 0])) for step in steps]
        lines.insert(0, " ".join(map(str, ["d", *rng.choice(clauses), 0])))
        try:
            check_refutation(clauses, "\n".join(lines))
        except FalseClaimError:
            continue
        accepted += 1
        models = product(*((v, -v) for v in range(1, 6)))
        assert not any(all(set(c) & set(model) for c in clauses) for model in models)
    assert accepted > 300


def test_fuzz_asks_it_too(cli, monkeypatch):
    monkeypatch.setattr("crossleap.checker.certificates.CHECKSUM_DIGITS", 8)
    code, _ = app.run(["fuzz", "--cases", "5", "--jobs", "1", "--out", str(cli.folder)])
    assert code == 1 and list(cli.folder.glob("verifier-*.json"))
