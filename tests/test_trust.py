"""What crossleap says it has checked, it has checked."""

import json
from itertools import product
from random import Random

import drup
import pytest

from crossleap import Answer, Backend, Board, Graph, ShortestPath, Tour, cross_check, solve, verify
from crossleap.checker import RejectionError, stamp
from crossleap.checker.drat import check_refutation
from crossleap.engine import proving


def accepts(clauses, steps):
    proof = "".join(
        f"{'d ' * deleted}{' '.join(map(str, clause))} 0\n" for deleted, clause in steps
    )
    try:
        check_refutation(5, clauses, proof)
    except RejectionError:
        return False
    return True


def test_the_proof_checker_against_a_second_one():
    rng, accepted = Random(1), 0

    def clause(most, variables):
        return [
            v * rng.choice((1, -1))
            for v in rng.sample(range(1, variables + 1), rng.randint(1, most))
        ]

    for _ in range(6000):
        clauses = [clause(3, 4) + clause(1, 4) for _ in range(rng.randint(3, 20))]
        clauses = [list(set(c)) for c in clauses if not any(-x in c for x in c)]
        steps, known = [], list(clauses)
        for _ in range(rng.randint(0, 6) if clauses else 0):
            deleted = rng.random() < 0.35
            steps.append((deleted, rng.choice(known[-3:] + known) if deleted else clause(2, 6)))
            known.append(steps[-1][1])
        if clauses and accepts(clauses, [*steps, (False, [])]):
            accepted += 1
            models = product(*((v, -v) for v in range(1, 5)))
            assert not any(all(set(c) & set(model) for c in clauses) for model in models)
            added = [c for deleted, c in steps if not deleted]
            assert drup.check_proof(clauses, [*added, []]).outcome == drup.Outcome.VALID
    assert accepted > 300


def test_a_step_that_leans_on_a_deleted_clause_is_rejected():
    problem = Tour(Board(8, 8), "knight", closed=True)
    proof = "169 0\n170 -169 0\nd 170 -169 0\n-170 0\n0\n"
    forged = stamp(problem, {"kind": "drat", "cuts": [], "proof": proof})
    assert verify(problem, {"status": "none", "certificate": forged}).evidence == "rejected"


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


class Released(Backend):
    def solve(self, problem, run):
        return Answer("none")


@pytest.mark.parametrize(
    "problem",
    [
        ShortestPath(Board(3, 3, wrap="rows"), "king", (1, 1), [(3, 3)]),
        ShortestPath(Board(3, 3), "mao", (1, 1), [(3, 3)]),
        ShortestPath(Board(3, 3), "king", starts=[(1, 1), (1, 2)], goals=[(3, 3)]),
        Tour(Board(3, 3), "king", count=True, directed=True),
        Tour(Graph(2, [(1, 2)])),
    ],
)
def test_a_backend_gets_only_the_features_that_it_declares(problem):
    assert solve(problem, Released()).status == "unsupported"


def test_a_problem_is_proved_once(monkeypatch):
    made, original = [], proving._made
    monkeypatch.setattr(proving, "_made", lambda *given: made.append(1) or original(*given))
    comparison = cross_check(ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)]))
    assert ([result.evidence for result in comparison.results], made) == (["proof"] * 5, [1])


def test_a_plugin_can_be_the_default(faulty):
    faulty.env["NOISY_IS_KEEN"] = "1"
    assert faulty.json("path --from a1 --to h8")[0]["backend"] == "noisy"


def test_a_damaged_cache_costs_only_time(cli):
    cli.env["NUMBA_CACHE_DIR"] = str(cli.folder / "cache")
    asked = "path --from a1 --to h8 --backend bfs:compiled"
    cli(asked)
    files = list(cli.folder.glob("cache/*/*"))
    for file in files:
        file.write_bytes(b"")
    assert files and cli.json(asked)[0]["moves"] == 6
    for file in files:
        file.unlink()
        file.mkdir()  # even root cannot write to that
    assert cli.json(asked)[0]["moves"] == 6


def test_long_numbers(cli):
    case = (
        '{"kind": "tour", "piece": "king", "count": true, "board": {"cols": 1, "rows": %s}, '
        '"expect": {"count": %s}}'
    )
    assert "rows has over 100 digits" in cli.refuses("solve -", stdin=case % ("9" * 300_000, 1))
    assert "a count of 999" in cli("solve -", stdin=case % (1, "9" * 20_000), code=1).stdout
    cli.write("deep.toml", "a." * 15_000 + "a = 1")
    assert "nests too deeply" in cli.refuses("judge deep.toml")
    assert json.loads(cli("solve - --json", stdin=case % (1, 1)).stdout)["count"] == 1
