"""One suite over every backend and variant."""

from dataclasses import replace
from functools import cache
from itertools import product

import oracle
import pytest
from crossleap.backends.sat import SOLVERS

from crossleap import Board, InputError, Reach, ShortestPath, Tour, read_cases, solve
from crossleap.engine.compare import compare
from crossleap.harness.generate.problems import random_problem
from crossleap.plugin import registry

LABELS = [backend.label for backend in registry.select("all", variants=True)]
LABELS += ["cpmpy:highs", "cpmpy:ortools"]
ONLY_WITH_LIMITS = ["didp"]
"""They meet a brute force in `test_limits.py`."""


@cache
def small_problems():
    problems = [random_problem(99, index) for index in range(900)]
    problems.append(Tour(Board(2, 3), "knight", closed=True))
    problems += (
        random_problem(9, index, kinds=("cheapest", "clues", "simple-path")) for index in range(200)
    )
    for tour in (random_problem(7, index, kinds=["tour"], on="graphs") for index in range(90)):
        edges = [edge[:2] for edge in tour.board.edges if edge[0] != edge[1]][:2]
        problems += [tour.but(count=True, each_edge=True), tour.but(fixed_edges=edges)]
        problems.append(tour.but(fixed_edges=edges[:1], count=False, cheapest=True))
    small = (
        p
        for p in problems
        if p.board.free_count <= (30 if p.repeats_nodes else 6 + (p.questions == {"tour"}))
    )
    return [(problem, oracle.answer(problem)) for problem in small]


def may_give_up(label, result):
    return result.status == "unsupported" or (
        label.startswith(("warnsdorff", "local-search")) and result.status == "unknown"
    )


@pytest.mark.slow
@pytest.mark.parametrize("label", [label for label in LABELS if label not in ONLY_WITH_LIMITS])
def test_agrees_with_brute_force(label):
    decided = 0
    for problem, (status, moves, count) in small_problems():
        result = solve(problem, label, presolve=False, prove=False)
        if may_give_up(label, result):
            assert result.reason
            if result.route:  # a search that proves nothing still finds the best on so few nodes
                assert float(result.length) == pytest.approx(moves), problem
                decided += 1
            continue
        decided += 1
        assert result.status == status, (problem, result)
        assert result.count == (count if problem.count else None), problem
        assert moves is None or float(result.length) == pytest.approx(moves), problem
        assert (
            (result.evidence == "witness") == (status == "found")
            or label == "formula"
            or "each-edge" in problem.questions
        )
    assert decided >= 5


@pytest.mark.slow
@pytest.mark.parametrize("label", LABELS)
def test_gives_the_published_answers(label):
    most = 21 if label in ("backtrack:plain", "sat:position") else 30
    cases = [
        c
        for c in read_cases()
        if c.problem.repeats_nodes or c.problem.board.size <= (most if c.problem.visits_all else 16)
    ]
    results = [(case, solve(case.problem, label)) for case in cases]
    for case, result in results:
        assert result.decided or may_give_up(label, result), (case.name, result)
        assert not compare(case.problem, [result], case.expect).faults, case.name
    assert any(result.decided or result.route for _, result in results)


@pytest.mark.slow
@pytest.mark.parametrize("label", LABELS)
def test_the_least_tours_with_every_choice_of_ends(label):
    for board, closed in product(
        (Board(1, 1), Board(2, 1), Board(1, 3), Board(2, 2)), (False, True)
    ):
        for start, end in product([None, *board.free_squares()], repeat=2):
            if not (closed and start and start == end):
                tour = Tour(board, "king", closed=closed, start=start, end=end)
                result = solve(tour, label, presolve=False)
                assert may_give_up(label, result) or result.status == oracle.answer(tour)[0], tour


@pytest.mark.slow
@pytest.mark.parametrize("label", ["bfs", "networkx", "cpsat", "sat"])
def test_the_four_main_backends_take_every_path_and_reach(label):
    backend = registry.find(label)
    plain = [
        p
        for p, _ in small_problems()
        if p.repeats_nodes and not p.count and "root-two" not in p.features
    ]
    assert not any(map(backend.refuses, plain))
    assert solve(ShortestPath(Board(100, 100), "3,4", (1, 1), [(100, 100)]), label).moves == 30
    assert solve(ShortestPath(Board(100, 100), "1,1", (1, 1), [(1, 2)]), label).status == "none"


@pytest.mark.parametrize("label", ["backtrack", "sat", "sat:crt", "cpsat"])
def test_tour_counts(label):
    boards = (5, 6, True), (3, 10, True), (5, 5, False)
    tours = (
        Tour(Board(rows, cols), "knight", closed=closed, count=True)
        for rows, cols, closed in boards
    )
    assert [solve(tour, label).count for tour in tours] == [8, 16, 864]


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_sat_solver_can_be_named(solver):
    tour = Tour(Board(3, 4), "knight")
    assert solve(tour, f"sat:{solver}").moves == 11
    assert solve(replace(tour, closed=True), f"sat:crt:{solver}", presolve=False).status == "none"
    counted = solve(replace(tour, count=True), f"sat:{solver}")
    path = solve(ShortestPath(Board(4, 4), "knight", (1, 1), [(2, 2)]), f"sat:{solver}")
    assert (counted.count, path.moves) == ((None, None) if solver == "kissat404" else (8, 4))


def test_a_solver_that_cannot_take_cuts_is_refused():
    with pytest.raises(InputError, match="cannot take clauses"):
        registry.find("sat:lazy:kissat404")


def test_a_model_past_its_limit_is_declined():
    assert solve(Tour(Board(200, 200), "knight"), "sat:position").status == "unsupported"
    far = Reach(Board(8, 8), "king", (1, 1), [(8, 8)], 1_000_000)
    assert [solve(far, name).status for name in ("sat", "cpsat")] == ["unsupported"] * 2
    assert solve(far, "bfs").moves == 1_000_000


def test_the_same_seed_gives_the_same_tour():
    tour = Tour(Board(8, 8), "knight")
    for label in ("warnsdorff:random", "sat", "cpsat"):
        assert solve(tour, label, seed=2**40).path == solve(tour, label, seed=2**40).path
    assert len({str(solve(tour, "warnsdorff:random", seed=seed).path) for seed in range(4)}) > 1
