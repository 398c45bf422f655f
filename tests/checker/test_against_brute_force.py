"""Every right answer can be proved, and no certificate shows what brute force denies."""

from array import array
from itertools import product
from random import Random

import numpy as np
import oracle
import pytest
from pysat.solvers import Minisat22

from crossleap import (
    Answer,
    Board,
    Graph,
    Reach,
    ShortestPath,
    SimplePath,
    Tour,
    solve,
    space_of,
    verify,
)
from crossleap.checker import RejectionError, Shown, UnfinishedError, check_route, examine, stamp
from crossleap.checker.board_rule import PieceRule
from crossleap.checker.choice import rule_of
from crossleap.checker.drat import check_refutation
from crossleap.checker.label_arrays import has_free_moves
from crossleap.checker.long_routes import count_squares, doubtful_moves
from crossleap.checker.route import check_leaps
from crossleap.checker.tour_formula import TourFormula
from crossleap.formats.notation import Notation
from crossleap.formats.routes.given import Given
from crossleap.harness.generate.problems import random_problem
from crossleap.harness.grading.review import review
from crossleap.model import Route
from crossleap.model import graph as graphs

LONG = 9


def shown(problem, certificate):
    try:
        return examine(problem, certificate)
    except RejectionError:
        return None


def random_graph(rng, nodes, costs=(1,)):
    pairs = [(u, v) for u, v in product(range(1, nodes + 1), repeat=2) if u != v]
    edges = [(*pair, rng.choice(costs)) for pair in rng.sample(pairs, rng.randint(0, len(pairs)))]
    return Graph(nodes, edges, rng.random() < 0.6)


@pytest.mark.parametrize("piece", ["knight", "king", "wazir", "steps(1,0 0,1 -2,-1)", "octile"])
def test_the_endless_board_is_proved_and_its_proofs_fit_no_other_problem(piece):
    rng, proofs, problems = Random(1), [], []
    for _ in range(14):
        start, goal = ((rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(2))
        problems.append(ShortestPath("endless", piece, start, [goal]))
        if "steps" not in piece:
            problems.append(Reach("endless", piece, start, [goal], rng.randint(1, 5)))
    results = [solve(problem, "bfs", prove=True) for problem in problems]
    for result in results:
        assert verify(result.problem, result.to_dict()).evidence == "proof"
        proofs += [result.certificate] if result.certificate["kind"] == "prices" else []
    for result, certificate in product(results, proofs):
        if claim := shown(result.problem, certificate):
            assert (
                result.status == "none" if claim.length is None else claim.length <= result.length
            )


def test_a_slider_on_the_endless_board_keeps_to_its_lines():
    for piece, start, goal in product(
        ("rook", "bishop"), [(2, 5)], product(range(-2, 8), repeat=2)
    ):
        down, right = goal[0] - start[0], goal[1] - start[1]
        is_in_line = abs(down) == abs(right) if piece == "bishop" else 0 in (down, right)
        saved = {"status": "found", "path": [start, goal]}
        evidence = verify(ShortestPath("endless", piece, start, [goal]), saved).evidence
        assert (evidence == "witness") == (is_in_line and goal != start), (piece, goal)


def test_a_route_by_its_leaps_has_their_cost():
    problem = ShortestPath("endless", "octile", (0, 0), [(2, 5)])
    assert check_leaps(problem, [(1, 1, 2), (0, 1, 3)])[1].cost == solve(problem).cost
    with pytest.raises(RejectionError, match="is not a leap and how often"):
        check_leaps(problem, [(1, 1)])


def test_the_tour_formula_has_a_cycle_exactly_where_there_is_a_tour():
    rng = Random(2)
    for _ in range(250):
        graph, closed = random_graph(rng, rng.randint(2, 4)), rng.random() < 0.5
        ends = dict(
            zip(
                rng.sample(["start", "end"], rng.randint(0, 2)),
                rng.sample(graph.nodes, 2),
                strict=False,
            )
        )
        problem = Tour(graph, closed=closed, **ends)
        formula = TourFormula(problem)
        parts = [
            part
            for bits in product((0, 1), repeat=graph.size)
            if (part := [v for v in graph.nodes if bits[v - 1]])
        ]
        cuts = [formula.cut_clause(part) for part in parts if len(part) < graph.size or not closed]
        clauses = [*formula.clauses, *cuts]
        is_satisfiable = all(clauses) and Minisat22(bootstrap_with=clauses).solve()
        assert is_satisfiable == (oracle.answer(problem)[0] == "found"), problem


def test_a_step_that_is_only_rat_is_refused():
    """The step sets a new variable, which does no harm, but does not follow from the formula."""
    clauses = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
    assert check_refutation(3, clauses, "1 0\n0\n") == 2
    with pytest.raises(RejectionError):
        check_refutation(3, clauses, "3 0\n1 0\n0\n")


@pytest.mark.parametrize("many_edges", [0, 10**9])
def test_potentials_are_accepted_exactly_if_no_move_is_too_steep(many_edges, monkeypatch):
    monkeypatch.setattr(graphs, "MANY_EDGES", many_edges)
    monkeypatch.setattr("crossleap.checker.graph_arrays.BATCH", 2)
    rng = Random(3)
    for _ in range(400):
        small = random_graph(rng, 3, (0, 1, 2))
        graph = Graph(rng.choice((3, 200)), list(small.edges), small.directed)
        problem, rest = ShortestPath(graph, start=1, goals=[3]), rng.randint(0, 2)
        listed = {node: rng.randint(0, 3) for node in rng.sample([1, 2, 3], rng.randint(0, 3))}
        pack = rng.choice((list, lambda x: array("q", x), lambda x: np.array(list(x), np.int64)))
        certificate = {
            "kind": "potentials",
            "nodes": pack(listed),
            "labels": pack(listed.values()),
            "rest": rest,
        }
        arcs = [*small.edges, *([] if small.directed else ((v, u, c) for u, v, c in small.edges))]
        is_sound = all(listed.get(v, rest) - listed.get(u, rest) <= cost for u, v, cost in arcs)
        claim = shown(problem, certificate)
        assert bool(claim) == is_sound
        assert not claim or (
            claim.bound_only and claim.length == listed.get(3, rest) - listed.get(1, rest)
        )
    for wrong in (np.zeros((1, 1), np.int64), np.ones(1)):
        assert not shown(problem, certificate | {"nodes": [1], "labels": wrong})


def test_layers_that_repeat_stand_for_the_right_move():
    """A tail of two moves leads into a ring of three."""
    graph = Graph(5, [(1, 2), (2, 3), (3, 4), (4, 5), (5, 3)], directed=True)
    certificate = {"kind": "layers", "sets": ["1", "2", "4", "8", "10"], "repeat": 2}
    for k, goal in product(range(12), graph.nodes):
        problem = Reach(graph, start=1, goals=[goal], k=k)
        assert bool(shown(problem, certificate)) == (oracle.answer(problem)[0] == "none")


def test_no_argument_by_colours_or_degrees_refutes_a_tour_that_exists():
    rng = Random(4)
    boards = [Board(2, 3), Board(1, 3), Board(3, 2), Board(2, 2), Board(2, 3, [(1, 1)])]
    for board, piece, closed in product(
        boards, ("wazir", "king", "ferz+0,2", "steps(1,0 0,1 -1,0)"), (0, 1)
    ):
        free = list(board.free_squares())
        for start in (None, *free):
            problem = Tour(board, piece, closed=bool(closed), start=start)
            if oracle.answer(problem)[0] == "found":
                for colouring, light in product(("chequer", "rows"), range(len(free) + 1)):
                    counts = {"colouring": colouring, "light": light, "dark": len(free) - light}
                    assert not shown(problem, {"kind": "colour"} | counts), problem
    for _ in range(150):
        problem = Tour(random_graph(rng, 4), closed=rng.random() < 0.7)
        if oracle.answer(problem)[0] == "found":
            for node in problem.graph.nodes:
                assert not shown(problem, {"kind": "degree", "squares": [node]}), problem


def test_long_routes_are_doubted_exactly_where_they_go_wrong(monkeypatch):
    monkeypatch.setattr("crossleap.checker.board_rule.LONG", LONG)
    rng, leaps = Random(5), [(0, 1), (1, 0), (-1, -1), (0, -2)]
    for board in (Board(3, 4), Board(3, 4, [(2, 2)])):
        for _ in range(300):
            a = rng.randint(-1, 5), rng.randint(-1, 6)
            step = rng.choice([*leaps, (1, 1), (0, 0), (-1, 0), (0, -1)])
            b = a[0] + step[0], a[1] + step[1]
            is_sure = step in leaps and board.is_free(b)
            assert doubtful_moves(board, leaps, Route.of([a, b])) == ([] if is_sure else [0])
    assert count_squares(board, Route.of([(1, 1), (3, 4), (1, 1)])) == 2
    row = [(1, col) for col in range(1, LONG + 2)]
    assert check_route(Tour(Board(1, LONG + 1), "wazir"), Route.of(row)).moves == LONG
    assert not rule_of(Tour(Board(1, LONG + 1), "wazir")).has_repeats(Route.of(row))
    rook = ShortestPath(Board(2, LONG + 2), "rook", (1, 1), [(2, 1)])
    with pytest.raises(RejectionError, match=f"move {LONG + 1}, "):
        check_route(rook, Route.of([*row, (2, 1), (1, LONG + 1), (1, 1), (2, 1)]))


STRIP = Board(1, 4)


@pytest.mark.parametrize(
    ("problem", "columns", "step", "can_go_on"),
    [
        (ShortestPath(STRIP, "rook", (1, 1), [(1, 4)]), [1, 2, 3], 2, True),
        (Reach(STRIP, "rook", (1, 1), [(1, 4)], 2), [1, 2, 3], 2, False),
        (Reach(STRIP, "rook", (1, 1), [(1, 4)], 1), [1, 2, 3], 2, False),
        (Tour(STRIP, "rook"), [1, 2, 3], 2, True),
        (Tour(STRIP, "rook", end=(1, 4)), [1, 2, 3], 2, True),
        (Tour(STRIP, "rook", end=(1, 3)), [1, 2, 3], 2, False),
        (Tour(STRIP, "rook", end=(1, 3)), [1, 2, 3, 4], 3, False),
        (Tour(STRIP, "rook", clues={3: (1, 4)}), [1, 2, 3], 2, False),
        (Tour(STRIP, "rook", clues={4: (1, 3)}), [1, 2, 3], 2, False),
        (SimplePath(STRIP, "rook", max_moves=1), [1, 2, 3], 2, False),
        (SimplePath(STRIP, "rook", end=(1, 4)), [1, 2, 3], 2, True),
        (SimplePath(STRIP, "rook", end=(1, 2)), [1, 2, 3], 2, False),
        (SimplePath(STRIP, "rook", closed=True), [1, 2], None, True),
    ],
)
def test_a_wrong_route_is_marked_at_its_fault(problem, columns, step, can_go_on):
    with pytest.raises(RejectionError) as refusal:
        check_route(problem, [(1, col) for col in columns])
    assert (refusal.value.step, isinstance(refusal.value, UnfinishedError)) == (step, can_go_on)
    assert "ends on" not in str(refusal.value) or f"ends on (1, {columns[-1]})" in str(
        refusal.value
    )


def test_small_facts_of_routes():
    assert check_route(SimplePath(STRIP, "rook", closed=True), [(1, 1), (1, 2), (1, 3)]).moves == 3
    one_way = ShortestPath(Graph(3, [(2, 1)], directed=True), start=1, goals=[2])
    for route, words in (([1, 2], "the edge leads"), ([1, 3, 2], "no edge joins")):
        with pytest.raises(RejectionError, match=words):
            check_route(one_way, route)
    for piece, words in (("knight", "it goes 1 by 3"), ("steps(1,1)", "1,3")):
        with pytest.raises(RejectionError, match=words):
            check_route(ShortestPath("endless", piece, (2, 4), [(3, 7)]), [(2, 4), (3, 7)])
    free = ShortestPath(Graph(2, [(1, 2, 0)]), start=1, goals=[2])
    assert verify(free, solve(free).to_dict()).cost == 0
    round_for_ever = ShortestPath(Board(1, 3, wrap="cols"), "roller", (1, 1), [(1, 3)])
    assert (
        verify(round_for_ever, {"status": "found", "path": [[1, 1], [1, 3]]}).evidence == "rejected"
    )


@pytest.mark.parametrize(
    ("problem", "certificate"),
    [
        (
            Tour(Board(1, 3, [(1, 2)]), "0,2"),
            {"kind": "colour", "colouring": "chequer", "light": 2, "dark": 0},
        ),
        (
            Tour(Board(1, 3, wrap="cols"), "steps(0,1)", closed=True),
            {"kind": "degree", "squares": [[1, 1]]},
        ),
        (
            ShortestPath(
                Graph(4, [(2, 3, 0), (3, 2, 0), (1, 4, 5)], directed=True), start=1, goals=[3]
            ),
            {"kind": "distances", "labels": [0, 1, 1, 5]},
        ),
    ],
    ids=["a leap that keeps its colour", "a move that only enters", "a free ring"],
)
def test_a_forgery_that_slips_past_a_weaker_rule(problem, certificate):
    assert shown(problem, certificate) is None


def test_bounds_are_exact_at_their_edges():
    ring = Graph(5, [(v, v % 5 + 1, 3) for v in range(1, 6)])
    tree = {"kind": "branching", "scale": 1, "tree": [{"prices": [0] * 5}]}
    assert examine(Tour(ring, closed=True, cheapest=True), tree).length == 15
    along_a_fence = ShortestPath("endless", "steps(1,0 0,1)", (0, 0), [(0, 5)])
    part = {"scale": 1, "prices": [[0, 1]], "fences": [[-1, 0]], "free": [], "states": []}
    assert examine(along_a_fence, {"kind": "prices", "parts": [part]}).length == 5
    either = ShortestPath("endless", "octile+ferz", (0, 0), [(1, 1)])
    assert PieceRule(either).targets((0, 0))[1, 1] == either.scale.one
    dear = ShortestPath(Board(2, 2, costs=[[10**12] * 2] * 2), "octile", (1, 1), [(2, 2)])
    assert not dear.fits_64_bits and solve(dear).evidence == "proof"


def test_of_several_answers_the_wrong_one_is_reviewed():
    problem, notation = ShortestPath(STRIP, "rook", (1, 1), [(1, 4)]), Notation(STRIP)
    answers = [Given(notation, [(1, 1), (1, last)]) for last in (4, 3, 4)]
    assert review(problem, answers, solve).given is answers[1]


def test_what_a_boards_rule_says_of_itself_is_true_of_its_moves():
    drawn = [
        random_problem(11, index, kinds=["path", "reach"], on="boards") for index in range(250)
    ]
    tolled = [Board(1, 3, links=[((1, 1), (1, 3), toll)]) for toll in (0, 0.5, 7)]
    boards = [*tolled, Board(1, 3, costs=[[1, 0, 1]]), Board(3, 3, [(1, 2)])]
    for board, piece in product(boards, ("wazir", "mao", "strict-king", "roller", "steps(0,1)")):
        drawn += [
            ShortestPath(board, piece, (1, 1), [(1, 3)]),
            Reach(board, piece, (1, 1), [(1, 3)], 2),
        ]
    for problem in (p for p in drawn if p.board.is_finite and p.board.size <= 25):
        rule, space = rule_of(problem), space_of(problem)
        moves = {a: rule.targets(a) for a in problem.board.free_squares()}
        arcs = {(a, b): ticks for a, targets in moves.items() for b, ticks in targets.items()}
        assert moves == {a: space.moves(a) for a in moves}, problem
        assert all(rule.price(a, b) == arcs.get((a, b)) for a, b in product(moves, repeat=2))
        assert not rule.symmetric or all((b, a) in arcs for a, b in arcs), problem
        assert has_free_moves(problem) or 0 not in arcs.values(), problem
    assert rule_of(ShortestPath(Board(3, 3), "knight+strict-king", (1, 1), [(1, 3)])).symmetric


def test_a_bound_below_a_tours_cost_does_not_prove_it():
    graph = Graph(4, [(1, 2, 1), (2, 3, 9), (3, 4, 1), (4, 1, 9), (1, 3, 1), (2, 4, 1)])
    problem = Tour(graph, closed=True, cheapest=True)
    root = stamp(problem, {"kind": "branching", "scale": 1, "tree": [{"prices": [0] * 4}]})
    result = verify(problem, {"status": "found", "path": [1, 2, 3, 4], "certificate": root})
    assert result.evidence != "proof" and "cheapest" in result.unchecked


def test_a_lower_bound_proves_neither_a_route_nor_a_count():
    shown_least = Shown("it is so", 4, bound_only=True)
    assert shown_least.confirm(Answer("found", [1, 2], cost=4))
    assert not shown_least.confirm(Answer("found", cost=4))
    assert not shown_least.confirm(Answer("found", [1, 2], count=9, cost=4))
