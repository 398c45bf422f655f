"""The checker's whole-array forms say what its plain ones say, of right and wrong labels."""

from random import Random

import numpy as np
import pytest

from crossleap import Graph, ShortestPath, solve, verify
from crossleap.checker import RejectionError, check_route, choice, examine, stamp
from crossleap.checker.graph_arrays import LargeGraphRule
from crossleap.checker.graph_rule import GraphRule
from crossleap.generate.problems import random_problem
from crossleap.model import graph as graphs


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
def test_the_least_label_that_arrives(on, monkeypatch):
    rng = Random(1)
    for problem in small_problems(on, 400 if on == "boards" else 90):
        ground = problem.board
        places = map(ground.at, range(ground.size))
        labels = tuple(rng.choice((-1, 0, 1, 2, 5, 9)) if ground.is_free(x) else -1 for x in places)

        def judge(problem=problem, labels=labels):
            tables = choice.tables_of(problem)
            table = tables.read(labels)
            arriving = [tables.least_arriving(table, paying) for paying in (True, False)]
            lower = [tables.is_anywhere_lower(other, table) for other in (*arriving, table)]
            return [[min(int(x), tables.far) for x in one] for one in arriving], lower

        plain, arrays = both_ways(monkeypatch, judge)
        assert plain == arrays, problem


def test_labels_that_only_hold_each_other_up(monkeypatch):
    """Free moves let a set of nodes agree on labels that no route from the start gives."""
    rng, refused = Random(2), 0
    for _ in range(900):
        edges = [(rng.randint(1, 5), rng.randint(1, 5), rng.choice((0, 0, 1))) for _ in range(6)]
        problem = ShortestPath(Graph(5, edges, rng.random() < 0.7), start=1, goals=[5])
        labels = (0, *(rng.choice((-1, 0, 0, 1)) for _ in range(4)))

        def judge(problem=problem, labels=labels):
            tables = choice.tables_of(problem)
            table = tables.read(labels)
            is_settled = tables.least_arriving(table, paying=True)[1:]
            is_settled = [min(int(x), tables.far) for x in is_settled] == list(table[1:])
            return is_settled and tables.unfounded(table, [1]) > 0

        plain, arrays = both_ways(monkeypatch, judge)
        assert plain == arrays, (edges, labels)
        refused += plain
    assert refused
    # The free move from the start is not tight, so it founds nothing.
    ring = Graph(3, [(1, 2, 0), (2, 3, 0), (3, 2, 0)], directed=True)
    tables = choice.tables_of(ShortestPath(ring, start=1, goals=[3]))
    assert tables.unfounded(tables.read((1, 0, 0)), [1]) == 2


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
