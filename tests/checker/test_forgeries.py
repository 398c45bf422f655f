"""For each condition of each certificate, a forgery that breaks it alone."""

import re
from contextlib import suppress
from copy import deepcopy
from itertools import product
from random import Random

import numpy as np
import oracle
import pytest
from certificates import (
    CHEAPEST,
    FAR,
    LINE,
    PAIR,
    RING,
    STRIP,
    by_its_words,
    labels,
    path,
    tour,
    wazir,
)

from crossleap import Answer, Board, Graph, Reach, ShortestPath, Tour, solve
from crossleap.checker import RejectionError, check, examine, stamp
from crossleap.harness.generate.problems import random_problem
from crossleap.limits import MAX_TICKS
from crossleap.space.cycle import Cycle


def reach(edges, k, goal=3, directed=True, nodes=3, **more):
    return Reach(Graph(nodes, edges, directed), start=1, goals=[goal], k=k, **more)


SQUARE, STAR = [(1, 2), (2, 3), (3, 4), (4, 1)], [(1, 2), (1, 3), (1, 4)]
TWO_AND_THREE = [(a, b) for a in (1, 2) for b in (3, 4, 5)]
BOW = [(1, 2), (2, 3), (3, 1), (3, 4), (4, 5), (5, 3)]
TRIANGLES = [*RING, (4, 5), (5, 6), (6, 4)]
PART = {"scale": 1, "prices": [[0, 1]], "fences": [], "free": [], "states": []}
FREE = {"prices": [0, 0, 0, 0]}


def priced(**changes):
    return {"kind": "prices", "parts": [PART | changes]}


def colours(light, dark, colouring="chequer"):
    return {"kind": "colour", "colouring": colouring, "light": light, "dark": dark}


def squares(kind, *nodes, **more):
    return {"kind": kind, "squares": list(nodes)} | more


def layers(*sets, repeat=None):
    return {"kind": "layers", "sets": list(sets), "repeat": repeat}


def potentials(nodes, values, rest):
    return {"kind": "potentials", "nodes": nodes, "labels": values, "rest": rest}


def branching(*tree, scale=1):
    return {"kind": "branching", "scale": scale, "tree": list(tree)}


FORGERIES = [
    (path(PAIR), squares("closed_set", 2), "does not hold the start"),
    (path(LINE), squares("closed_set", 1, 2, 3), "holds a goal"),
    (path(LINE), squares("closed_set", 1, 2), "a move leaves its set"),
    (path(PAIR), squares("closed_set", 1, 2, 2), "names a node twice"),
    (path(PAIR), squares("closed_set", 1, 2, 0), "what is no node"),
    (path(PAIR), squares("closed_set", 1, 2, 4), "what is no node"),
    (path(PAIR), squares("closed_set", 1, 2.0), "what is no node"),
    (path(PAIR), {"kind": "closed_set", "squares": 1}, "not a list"),
    (STRIP, squares("closed_set", [1, 1], [1, 2]), "no free square"),
    (STRIP, squares("closed_set", [1, 1.0]), "no free square"),
    (path(LINE), labels(1, 2, 3), "worse than staying"),
    (path(LINE), labels(0, 1, 3), "improves a label"),
    (path(LINE), labels(0, 1, 1), "belong to no route"),
    (path(LINE), labels(0, 1, -1), "improves a label"),
    (path(LINE), labels(0, 1), "not a table of 3"),
    (path(LINE), {"kind": "distances"}, "not a table of 3"),
    (path(LINE), labels(0, 1, 2.0), "not whole numbers"),
    (path(PAIR), labels(0, 1, -2), "not whole numbers"),
    (path(PAIR), labels(0, 1, 2**62), "not whole numbers"),
    (path(LINE), {"kind": "distances", "labels": np.array([0.0, 1, 2])}, "not whole numbers"),
    (STRIP, labels([0, 1, -1]), "belong to no route"),
    (STRIP, labels([0, -1], [-1]), "not a table of 1x3"),
    (path([(2, 3, 0)]), labels(0, 0, 0), "belong to no route"),
    (path([(1, 2, 0), (2, 3, 1)], count=True), labels(0, 0, 1), "a cycle of cost 0"),
    (reach(LINE, 2, within=True), labels(0, 1, 2), "the nearest goal is labelled 2"),
    (path(LINE), {"kind": "parity", "even": [0, -1, 2], "odd": [-1, 1, -1]}, "for exact reach"),
    (
        reach(LINE, 2),
        {"kind": "parity", "even": [0, -1, 2], "odd": [-1, 1, -1]},
        "can be reached in 2",
    ),
    (
        reach(LINE, 2),
        {"kind": "parity", "even": [0, -1, -1], "odd": [-1, 1, -1]},
        "improves a label",
    ),
    (
        reach(LINE, 2),
        {"kind": "parity", "even": [0, -1, -1], "odd": [-1, -1, -1]},
        "improves a label",
    ),
    (
        reach([], 0, goal=1),
        {"kind": "parity", "even": [0, -1, -1], "odd": [-1] * 3},
        "reached in 0",
    ),
    (reach(LINE, 2, within=True), layers("1", "2", "4"), "for exact reach"),
    (reach(LINE, 2), layers("2", "4", "0"), "first set lacks a start"),
    (reach(LINE, 2), layers("1", "2", "0"), "a move from set 1 misses the next"),
    (reach(LINE, 2), layers("1", "2", "4"), "for move 2 holds a goal"),
    (reach(LINE, 2), layers("1", "2"), "end before k"),
    (reach(RING, 2), layers("1", "2", repeat=0), "a move from set 1 misses the next"),
    (reach(RING, 5), layers("1", "2", "4", repeat=0), "for move 5 holds a goal"),
    (reach([*LINE, (3, 2)], 4), layers("1", "2", "4", repeat=1), "for move 4 holds a goal"),
    (reach(RING, 4), layers("1", "2", "4", repeat=3), "repeats no set"),
    (reach(RING, 4), layers("1", "2", "4", repeat=-3), "repeats no set"),
    (reach(LINE, 1), layers("1", "a"), "hold what is no node"),
    (reach(LINE, 1), layers("1", "-2"), "hexadecimal"),
    (reach(LINE, 1), layers(1, 2), "hexadecimal"),
    (reach(LINE, 1), layers(), "hexadecimal"),
    (path(LINE), potentials([1, 2], [0, 1], 3), "improves a label"),
    (path(LINE), potentials([2, 3], [1, 3], 0), "improves a label"),
    (path(LINE), potentials([1, 1], [0, 0], 1), "a node twice"),
    (path(LINE), potentials([0], [0], 1), "no node"),
    (path(LINE), potentials([4], [0], 1), "no node"),
    (path(LINE), potentials([1], [-1], 0), "from 0 up"),
    (path(LINE), potentials([1], [0], -1), "from 0 up"),
    (path(LINE), potentials([1], [0], 0.5), "from 0 up"),
    (path(LINE), potentials([1, 2], [0], 1), "from 0 up"),
    (path(LINE), potentials([1], [0.5], 1), "whole numbers"),
    (path(LINE), potentials([1], [MAX_TICKS + 1], 1), "whole numbers"),
    (path(LINE), potentials([], [], MAX_TICKS + 1), "from 0 up"),
    (reach(LINE, 1, within=True), potentials([1], [0], 1), "for shortest paths"),
    (STRIP, potentials([1], [0], 1), "for graphs"),
    (FAR, priced(prices=[[0, 2]]), "a price is too high"),
    (FAR, priced(prices=[[0, 1], [0, 2]]), "a price is too high"),
    (FAR, priced(fences=[[0, 1]]), "crosses a fence"),
    (FAR, priced(prices=[[0, 1], [1, 0]], free=[[1, 0]]), "is not free"),
    (FAR, priced(free=[[1, 0], [0, 1], [1, 1]]), "too many free vectors"),
    (FAR, priced(free=[[1, 0], [2, 0]]), "not independent"),
    (FAR, priced(free=[[0, 0]]), "not independent"),
    (FAR, priced(scale=0), "has no price"),
    (FAR, priced(scale=1.0), "has no price"),
    (FAR, priced(prices=[]), "has no price"),
    (FAR, priced(states=[[0, 0, 0]]), "lists of 4 whole numbers"),
    (FAR, {"kind": "prices", "parts": [7]}, "not an object"),
    (FAR.but(goals=[(0, 5), (0, 1)]), priced(), "a part for each goal"),
    (FAR.but(piece="rook"), priced(), "a piece that slides"),
    (Reach("endless", "wazir", (0, 0), [(0, 5)], 5), priced(), "takes 5 moves or more"),
    (tour(3, LINE, start=1), {"kind": "ends"}, "does not fix both ends"),
    (tour(3, LINE, start=1, end=3), {"kind": "ends"}, "not in conflict"),
    (tour(1, [], start=1, end=1), {"kind": "ends"}, "not in conflict"),
    (tour(3, RING, True, closed=True, start=1, end=3), {"kind": "ends"}, "a move apart"),
    (tour(3, RING, closed=True), squares("degree", 1), "two or more moves"),
    (tour(3, RING, True, closed=True), squares("degree", 1), "two or more moves"),
    (tour(3, LINE), squares("degree", 1, 3), "could all be ends"),
    (tour(3, LINE, start=1, end=3), squares("degree", 1), "could all be ends"),
    (tour(3, LINE), squares("degree", 1, 2, 3), "two or more moves"),
    (tour(1, []), squares("degree", 1), "one square is a tour"),
    (tour(3, LINE), squares("degree"), "one to three"),
    (tour(4, []), squares("degree", 1, 2, 3, 4), "one to three"),
    (wazir(2, 2, closed=True), colours(2, 2), "are balanced"),
    (wazir(2, 2, closed=True), colours(3, 1), "miscounts"),
    (wazir(3, 3), colours(5, 4), "allow a tour"),
    (wazir(3, 3, start=(1, 1), end=(3, 3)), colours(5, 4), "allow a tour"),
    (wazir(2, 2, start=(1, 1), end=(2, 1)), colours(2, 2), "allow a tour"),
    (wazir(2, 2, start=(1, 1)), colours(2, 2), "allow a tour"),
    (Tour(Board(1, 4, [(1, 1)]), "wazir", start=(1, 2)), colours(1, 2), "allow a tour"),
    (Tour(Board(3, 3), "king", closed=True), colours(5, 4), "keeps its colour"),
    (Tour(Board(3, 3), "rook", closed=True), colours(5, 4), "keeps its colour"),
    (Tour(Board(3, 3), "wazir+2,2", closed=True), colours(5, 4), "keeps its colour"),
    (Tour(Board(3, 3, wrap="cols"), "wazir", closed=True), colours(5, 4), "keeps its colour"),
    (
        Tour(Board(3, 3, links=[((1, 1), (2, 2))]), "wazir", closed=True),
        colours(5, 4),
        "keeps its colour",
    ),
    (wazir(3, 2, closed=True), colours(4, 2, "rows"), "keeps its colour"),
    (wazir(3, 3, closed=True), colours(5, 4, "spots"), "colouring is unknown"),
    (tour(3, LINE, closed=True), colours(2, 1), "only a board"),
    (tour(3, RING), squares("cut", pieces=[0, 0, 0]), "in one piece"),
    (tour(3, LINE), squares("cut", pieces=[0, 0, 1]), "joins two of its pieces"),
    (tour(3, LINE, True), squares("cut", pieces=[0, 0, 1]), "joins two of its pieces"),
    (tour(3, LINE), squares("cut", pieces=[0, -1, 1]), "do not cover"),
    (tour(5, BOW, closed=True), squares("cut", 1, pieces=[0, 0, -1, 1, 1]), "do not cover"),
    (tour(5, BOW), squares("cut", 3, pieces=[0, 0, -1, 1, 1]), "through its 2 pieces"),
    (tour(5, BOW, start=1), squares("cut", 3, pieces=[0, 0, -1, 1, 1]), "through its 2 pieces"),
    (tour(3, LINE, start=1), squares("cut", 1, pieces=[-1, 0, 0]), "through its 1 piece"),
    (tour(4, SQUARE, closed=True), squares("cut", 1, 3, pieces=[-1, 0, -1, 1]), "through its 2"),
    (tour(4, SQUARE, closed=True), squares("crowd", 1, 3), "all the moves that they need"),
    (tour(5, TWO_AND_THREE), squares("crowd", 3, 4, 5), "all the moves that they need"),
    (tour(3, RING, closed=True), {"kind": "drat", "cuts": [], "proof": "0\n"}, "proof fails"),
    (tour(6, TRIANGLES, closed=True), {"kind": "drat", "cuts": [], "proof": "0\n"}, "proof fails"),
    (
        tour(3, RING, closed=True),
        {"kind": "drat", "cuts": [[1, 2, 3]], "proof": "0\n"},
        "nothing on one side",
    ),
    (
        tour(3, RING, closed=True),
        {"kind": "drat", "cuts": [[]], "proof": "0\n"},
        "nothing on one side",
    ),
    (tour(3, RING, closed=True), {"kind": "drat", "cuts": [], "proof": "x"}, "cannot be read"),
    (tour(3, RING, closed=True), {"kind": "drat", "cuts": []}, "lacks its cuts or its proof"),
    (tour(3, RING, closed=True), {"kind": "drat", "proof": "0\n"}, "lacks its cuts or its proof"),
    (tour(1, []), {"kind": "drat", "cuts": [], "proof": "0\n"}, "has no formula"),
    (CHEAPEST, branching([0, 1], FREE), "lacks a branch"),
    (CHEAPEST, branching(), "lacks a branch"),
    (CHEAPEST, branching(FREE, FREE), "after the last leaf"),
    (CHEAPEST, branching([1, 1], FREE, FREE), "between two points"),
    (CHEAPEST, branching([-1, 1], FREE, FREE), "between two points"),
    (CHEAPEST, branching([1, 4], FREE, FREE), "between two points"),
    (CHEAPEST, branching({"prices": [0, 0, 0]}), "a whole price for each point"),
    (CHEAPEST, branching({"prices": [0, 0, 0, 0.5]}), "a whole price for each point"),
    (CHEAPEST, branching(FREE, scale=0), "scale is no whole number"),
    (CHEAPEST, {"kind": "branching", "scale": 1, "tree": 3}, "is no list"),
    (Tour(Board(2, 2), "octile", cheapest=True), branching(FREE), "costs with √2"),
    (CHEAPEST.but(cheapest=False), branching(FREE), "is no kind"),
    (path(LINE), {"kind": "cut"}, "is no kind"),
    (FAR, labels(0), "is no kind"),
]


@pytest.mark.parametrize(("problem", "certificate", "words"), FORGERIES, ids=by_its_words)
def test_a_forgery_is_rejected_for_its_own_fault(problem, certificate, words):
    with pytest.raises(RejectionError, match=re.escape(words)):
        examine(problem, certificate)


SOUND = [
    (path(PAIR), squares("closed_set", 1, 2), None, "a set of 2 nodes"),
    (path(LINE), labels(0, 1, 2), 2, "by more than its cost, and the nearest goal is labelled 2"),
    (STRIP, labels([0, -1, -1]), None, "by more than 1, and no goal has a label"),
    (reach(LINE, 1, within=True), labels(0, 1, 2), None, "goal is labelled 2"),
    (
        reach(LINE, 3),
        {"kind": "parity", "even": [0, -1, 2], "odd": [-1, 1, -1]},
        None,
        "no goal is reached in an odd",
    ),
    (
        reach(LINE, 0),
        {"kind": "parity", "even": [0, -1, 2], "odd": [-1, 1, -1]},
        None,
        "an even number of moves to a goal is at least 2",
    ),
    (
        reach([], 2, goal=1),
        {"kind": "parity", "even": [0, -1, -1], "odd": [-1] * 3},
        None,
        "no move from the start",
    ),
    (
        reach([], 1, goal=1),
        {"kind": "parity", "even": [0, -1, -1], "odd": [-1] * 3},
        None,
        "no move from the start",
    ),
    (reach(LINE, 1), layers("1", "2"), None, "after move 1"),
    (reach(RING, 7), layers("1", "2", "4", repeat=0), None, "after move 7"),
    (reach([*LINE, (3, 2)], 5), layers("1", "2", "4", repeat=1), None, "after move 5"),
    (reach([*LINE, (3, 3)], 1), layers("1", "2", "4", repeat=2), None, "after move 1"),
    (path(LINE), potentials([1, 3], [0, 2], 1), 2, "is 2 above the start's"),
    (path(LINE), potentials([1], [3], 4), 1, "is 1 above the start's"),
    (path(LINE, directed=True), potentials([], [], 0), 0, "is 0 above"),
    (path([], goal=1, nodes=1), potentials([], [], 0), 0, "is 0 above"),
    (path(LINE), potentials([3], [MAX_TICKS], MAX_TICKS), 0, "is 0 above"),
    (FAR, priced(), 5, "less than 5"),
    (Reach("endless", "wazir", (0, 0), [(0, 5)], 3), priced(), None, "with the parity of k"),
    (FAR, priced(scale=2), 3, "less than 3"),
    (
        Reach("endless", "wazir", (0, 0), [(0, 5)], 4, within=True),
        priced(),
        None,
        "less than 5 moves",
    ),
    (FAR.but(piece="steps(0,-1)"), priced(fences=[[0, 1]]), None, "no sum of these leaps"),
    (
        ShortestPath("endless", "steps(0,-1)", (0, 0), [(0, 1)]),
        priced(fences=[[0, 1]]),
        None,
        "no sum of these leaps",
    ),
    (tour(2, PAIR, start=1, end=1), {"kind": "ends"}, None, "both start and end on 1"),
    (
        tour(3, RING, True, closed=True, start=3, end=1),
        {"kind": "ends"},
        None,
        "from the end 1 back to the start 3",
    ),
    (tour(3, LINE, closed=True), squares("degree", 1), None, "1 has 1 move"),
    (tour(3, LINE, True, closed=True), squares("degree", 1), None, "1 has 1 neighbour"),
    (tour(2, []), squares("degree", 2), None, "no move leads to or from 2"),
    (tour(4, STAR), squares("degree", 2, 3, 4), None, "2, 3, 4 must all be ends"),
    (tour(3, LINE, start=2), squares("degree", 1, 3), None, "1, 2, 3 must all be ends"),
    (wazir(3, 3, closed=True), colours(5, 4), None, "5 light squares and 4 dark"),
    (wazir(3, 3, end=(1, 2)), colours(5, 4), None, "both ends must be light"),
    (wazir(2, 2, start=(1, 1), end=(2, 2)), colours(2, 2), None, "cannot have the same colour"),
    (wazir(2, 2, start=(1, 2), end=(2, 1)), colours(2, 2), None, "cannot have the same colour"),
    (
        Tour(Board(1, 4, [(1, 1)]), "wazir", start=(1, 3)),
        colours(1, 2),
        None,
        "both ends must be dark",
    ),
    (
        Tour(Board(3, 2), "ferz"),
        colours(4, 2, "rows"),
        None,
        "with the rows coloured in turn, 4 light",
    ),
    (Tour(Board(3, 3), "wazir+1,3", closed=True), colours(5, 4), None, "5 light squares"),
    (tour(3, PAIR), squares("cut", pieces=[0, 0, 1]), None, "the graph falls into 2 pieces"),
    (Tour(STRIP.board, "wazir"), squares("cut", pieces=[[0, -1, 1]]), None, "the board falls"),
    (tour(5, BOW, closed=True), squares("cut", 3, pieces=[0, 0, -1, 1, 1]), None, "at most 1"),
    (tour(5, BOW, True, start=3), squares("cut", 3, pieces=[0, 0, -1, 1, 1]), None, "at most 1"),
    (tour(4, STAR), squares("cut", 1, pieces=[-1, 0, 1, 2]), None, "at most 2"),
    (
        tour(5, TWO_AND_THREE, closed=True),
        squares("crowd", 3, 4, 5),
        None,
        "needs 6 moves of a tour, and its neighbours can take only 4",
    ),
    (tour(4, STAR), squares("crowd", 2, 3, 4), None, "needs 4 moves"),
    (tour(3, LINE, closed=True), squares("crowd", 1), None, "can take only 1"),
    (
        tour(6, TRIANGLES, closed=True),
        {"kind": "drat", "cuts": [[1, 2, 3]], "proof": "0\n"},
        None,
        "given 1 checked cut",
    ),
    (tour(2, PAIR, closed=True), {"kind": "drat", "cuts": [], "proof": "0\n"}, None, "0 checked"),
    (CHEAPEST, branching(FREE), 4, "in each of 1 case"),
    (  # a branch without a fixed edge holds no tour, so its prices do not lower the bound
        CHEAPEST.but(fixed_edges=[(1, 2)]),
        branching([0, 1], {"prices": [0, 0, 99, 0]}, FREE),
        4,
        "in each of 2 cases",
    ),
    (CHEAPEST.but(fixed_edges=STAR), branching(FREE), None, "cannot make one tour"),
    (CHEAPEST, branching([0, 1], FREE, FREE, scale=3), 4, "in each of 2 cases"),
    (CHEAPEST, branching({"prices": [0, 0, 10**30, 0]}), 0, "less than 0"),
    (CHEAPEST.but(fixed_edges=[(2, 3)]), branching(FREE), 12, "less than 12"),
    (
        tour(3, LINE, closed=True, cheapest=True),
        branching({"prices": [0] * 3}),
        None,
        "cannot make one tour",
    ),
    (tour(1, [], cheapest=True), branching({"prices": [0, 0]}), 0, "less than 0"),
]


@pytest.mark.parametrize(
    ("problem", "certificate", "length", "words"),
    SOUND,
    ids=by_its_words,
)
def test_a_sound_certificate_shows_just_what_it_should(problem, certificate, length, words):
    shown = examine(problem, certificate)
    assert shown.length == length
    assert words in shown.reason


def test_a_problem_of_the_largest_size_is_checked_and_a_larger_one_is_not(monkeypatch):
    monkeypatch.setattr("crossleap.checker.branching.MOST_POINTS", 6)
    monkeypatch.setattr("crossleap.checker.tour_proofs.MAX_SQUARES", 3)
    refutation = {"kind": "drat", "cuts": [], "proof": "0\n"}
    for nodes, directed, certificate in (
        (5, False, branching({"prices": [0] * 5})),
        (3, True, branching({"prices": [0] * 6})),  # each node is two points
        (3, False, refutation),
    ):
        largest = tour(nodes, LINE, directed, closed=True, cheapest=True)
        assert examine(largest, certificate).length is None
        with pytest.raises(RejectionError, match=r"too large|has no formula"):
            examine(largest.but(board=Graph(nodes + 1, LINE, directed)), certificate)


def test_words_that_belong_to_one_case_are_left_out_of_the_others():
    within = Reach("endless", "wazir", (0, 0), [(0, 5)], 4, within=True)
    assert examine(within, priced()).reason.endswith("less than 5 moves")
    assert examine(wazir(3, 3, closed=True), colours(5, 4)).reason.startswith("5 light")


def test_no_branching_gives_a_bound_above_the_cheapest_tour():
    rng, tight = Random(1), 0
    for problem in (random_problem(5, index, kinds=["cheapest"]) for index in range(150)):
        if problem.board.free_count > 6 or "root-two" in problem.features:
            continue
        status, least, _ = oracle.answer(problem)
        points = len(Cycle(problem).costs)
        for _ in range(4 if status == "found" and points > 2 else 0):
            leaves = [{"prices": [rng.randint(-3, 3) for _ in range(points)]} for _ in range(4)]
            edges = [rng.sample(range(points), 2) for _ in range(3)]
            tree = branching(
                edges[0], edges[1], *leaves[:2], edges[2], *leaves[2:], scale=rng.randint(1, 4)
            )
            assert float(examine(problem, tree).length) <= least + 1e-9, problem
        if status == "found":
            result = solve(problem, "held-karp:table", prove=True)
            assert (result.evidence, float(result.length)) == ("proof", pytest.approx(least))
            tight += 1
    assert tight > 20


def test_no_part_gives_a_bound_above_the_true_distance():
    """A true part is spoilt at random. It must then be rejected, or still be no more than true."""
    rng = Random(2)
    for piece, goal in product(
        ("knight", "2,3", "camel", "steps(1,2 2,-1 -1,0)"), ((1, 0), (2, 2), (9, 5), (30, 1))
    ):
        problem = ShortestPath("endless", piece, (0, 0), [goal])
        result = solve(problem, prove=True)
        assert examine(problem, result.certificate).length == result.moves
        for _ in range(25):
            (part,) = deepcopy(result.certificate["parts"])
            rows = part[
                rng.choice([key for key in ("states", "prices", "free", "fences") if part[key]])
            ]
            place = rng.randrange(len(rows))
            rows[place] = [x + rng.choice((0, 0, 0, 1, -1, 3)) for x in rows[place]]
            with suppress(RejectionError):
                bound = examine(problem, {"kind": "prices", "parts": [part]}).length
                assert result.moves is None or (bound is not None and bound <= result.moves)


LARGE = Graph.from_arrays(np.arange(30_000), np.arange(1, 30_001), np.full(30_000, 2))
NEAR = ShortestPath(LARGE, start=5, goals=[7])
TWICE = np.arange(30_001)[:, None] * 2


@pytest.mark.parametrize(
    ("certificate", "words"),
    [
        (potentials([6], [0], 3), "improves a label"),
        (potentials([8], [3], 0), "improves a label"),
        (potentials(list(range(1, 3001)), [0] * 3000, 3), "improves a label"),
        (potentials(list(range(1, 3001)), [3] * 3000, 0), "improves a label"),
        (potentials([6, 6], [0, 0], 2), "a node twice"),
        (potentials([0], [0], 2), "what is no node"),
        (potentials([30_002], [0], 2), "what is no node"),
        (potentials([6], [-1], 1), "from 0 up"),
        (potentials([], [], 9) | {"landmarks": 2 * TWICE}, "improves a label"),
        (potentials([], [], 9) | {"landmarks": TWICE - 1}, "landmark is out of range"),
        (potentials([], [], 9) | {"landmarks": TWICE[1:]}, "has no landmarks"),
        (potentials([], [], 9) | {"landmarks": TWICE / 2}, "has no landmarks"),
        (potentials([6], [4], 9) | {"landmarks": TWICE}, "improves a label"),
        (labels(*range(30_001)), "improves a label"),
        (labels(*(2 * abs(v - 5) + (v == 9) for v in range(30_001))), "improves a label"),
        (squares("closed_set", 6), "a move leaves its set"),
    ],
    ids=by_its_words,
)
def test_forgeries_on_a_large_graph(certificate, words):
    with pytest.raises(RejectionError, match=words):
        examine(NEAR, certificate)


def test_sound_certificates_on_a_large_graph():
    for certificate in (
        potentials([6, 8], [0, 4], 2),
        potentials([], [], 9) | {"landmarks": TWICE},
        potentials(list(range(1, 3001)), [min(4, 2 * abs(v - 5)) for v in range(3000)], 4),
        labels(*(2 * abs(v - 5) for v in range(30_001))),
    ):
        assert examine(NEAR, certificate).length == 4
        assert (
            check(NEAR, Answer("found", [5, 6, 7], certificate=stamp(NEAR, certificate))).evidence
            == "proof"
        )


def test_the_highest_potential_is_in_range_on_a_large_graph():
    highest = potentials([6], [MAX_TICKS], MAX_TICKS)
    for landmarks in ({}, {"landmarks": np.full_like(TWICE, MAX_TICKS)}):
        assert examine(NEAR, highest | landmarks).length == 0
