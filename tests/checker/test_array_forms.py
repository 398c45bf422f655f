"""The checker's whole-array forms say what its plain ones say, of right and wrong labels."""

from random import Random

import numpy as np
import pytest

from crossleap import Board, Graph, Run, ShortestPath, solve, verify
from crossleap.checker import RejectionError, check_route, choice, examine, stamp
from crossleap.checker.graph_arrays import LargeGraphRule
from crossleap.checker.graph_rule import GraphRule
from crossleap.harness.generate.problems import random_problem
from crossleap.model import graph as graphs
from crossleap.plugin.registry import find


def both_ways(monkeypatch, judge):
    """What `judge` says with plain tables, and with arrays."""
    said = []
    monkeypatch.setattr("crossleap.checker.graph_arrays.BATCH", 3)
    for threshold in (10**9, -1):
        monkeypatch.setattr(choice, "SWEPT_FROM", threshold)
        monkeypatch.setattr(graphs, "MANY_EDGES", threshold)
        try:
            said.append(judge())
        except RejectionError as rejection:
            said.append(str(rejection))
    return said


def small_problems(on, count):
    drawn = (random_problem(5, index, kinds=["path", "reach"], on=on) for index in range(count))
    return [p for p in drawn if p.board.is_finite and p.board.size <= 30 and p.fits_64_bits]


@pytest.mark.parametrize("on", ["boards", "graphs"])
def test_true_labels_and_labels_with_one_fault(on, monkeypatch):
    rng, accepted = Random(1), 0
    for problem in small_problems(on, 400 if on == "boards" else 90):
        true = find("bfs").certify(problem, Run())
        keys = [key for key in ("labels", "even", "odd") if key in true]
        for change in (0, -1, 1) if keys else ():
            key = rng.choice(keys)
            labels = [int(label) for label in true[key]]
            labels[rng.randrange(len(labels))] += change
            certificate = true | {key: tuple(labels)}

            def judge(problem=problem, certificate=certificate):
                return examine(problem, certificate)

            plain, arrays = (isinstance(said, str) for said in both_ways(monkeypatch, judge))
            assert plain == arrays and (plain or not change), problem
            accepted += not plain
    assert accepted > 20


def test_labels_that_only_hold_each_other_up(monkeypatch):
    """Free moves let a set of nodes agree on labels that no route from the start gives."""
    ring = Graph(3, [(1, 2, 5), (2, 3, 0), (3, 2, 0)], directed=True)
    row = Board(1, 4, costs=[[1, 5, 0, 0]])
    for problem, labels in (
        (ShortestPath(ring, start=1, goals=[3]), (0, 1, 1)),
        (ShortestPath(row, "wazir", (1, 1), [(1, 4)]), (0, 5, 1, 1)),
    ):

        def judge(problem=problem, labels=labels):
            return examine(problem, {"kind": "distances", "labels": labels})

        assert both_ways(monkeypatch, judge) == ["some of its labels belong to no route"] * 2


def test_moves_and_routes_on_a_graph(monkeypatch):
    rng = Random(3)
    for problem in small_problems("graphs", 50):
        plain, large = GraphRule(problem, problem.graph), LargeGraphRule(problem, problem.graph)
        for index in range(problem.board.size):  # after a few, the edges are sorted
            assert large.leaving(index) == plain.leaving(index)
            assert large.entering(index) == plain.entering(index)
        route = [
            problem.starts[0],
            *rng.choices([*problem.graph.nodes, "?"], k=2),
            problem.goals[0],
        ]
        said = both_ways(
            monkeypatch, lambda problem=problem, route=route: check_route(problem, route)
        )
        assert said[0] == said[1]


def test_potentials_from_landmarks_are_written_out_whole(monkeypatch):
    monkeypatch.setattr(graphs, "MANY_EDGES", 0)
    problem = ShortestPath(Graph(4, [(1, 2, 2), (2, 3, 2), (3, 4, 2)]), start=1, goals=[4])
    sound = {"kind": "potentials", "nodes": [1], "labels": [0], "rest": 6}

    table = np.array([[0], [2], [4], [6]])
    assert examine(problem, sound | {"landmarks": table}).length == 6
    with pytest.raises(RejectionError):
        examine(problem, sound | {"landmarks": table * 2})
    written = stamp(problem, sound | {"landmarks": table})
    assert (written["nodes"], written["labels"], written["rest"]) == ([2, 3, 4], [2, 4, 6], 0)
    saved = solve(problem, prove=False).to_dict() | {"certificate": written}
    assert verify(problem, saved).evidence == "proof"
