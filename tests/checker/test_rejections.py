"""The checker must reject: junk, near misses, damaged certificates, and proofs of false claims."""

import json
from dataclasses import replace
from itertools import combinations
from random import Random

import oracle
import pytest
from crossleap.backends.sat.clauses import Session
from crossleap.backends.sat.lazy import Cutter

from crossleap import Answer, Board, Reach, Run, ShortestPath, Tour, solve, verify
from crossleap.checker import check, stamp
from crossleap.checker.tour_formula import TourFormula
from crossleap.harness.generate.problems import random_problem

ROOK = ShortestPath(Board(3, 3, [(1, 2)]), "rook", (1, 1), [(1, 3)])
GOOD = [(1, 1), (2, 1), (2, 3), (1, 3)]
SQUARE = Tour(Board(2, 2), "wazir")
ROUND = [(1, 1), (1, 2), (2, 2), (2, 1)]


@pytest.mark.parametrize(
    ("problem", "answer", "words"),
    [
        (ROOK, Answer("found", []), "empty"),
        (ROOK, Answer("found", GOOD[1:]), "starts on"),
        (ROOK, Answer("found", GOOD[:-1]), "no goal"),
        (ROOK, Answer("found", [(1, 1), (1, 3)]), "wall on (1, 2) blocks"),
        (ROOK, Answer("found", [(1, 1), (1, 2), (1, 3)]), "lands on a wall"),
        (ROOK, Answer("found", [(1, 1), (0, 1), (0, 3), (1, 3)]), "leaves the board"),
        (ROOK, Answer("found", [(1, 1), *GOOD]), "stays"),
        (ROOK, Answer("found", [(1, 1), (2, 2), (1, 3)]), "no move of the piece"),
        (ROOK, Answer("found", [(1, 1), (2, 1), (3, 3)]), "it goes 1 by 2"),
        (ROOK, Answer("found", [(1, 1), (3, 1), (3, 2), (1, 3)]), "it goes 2 by 1"),
        (
            ROOK.but(start=(1, 3), goals=[(1, 1)]),
            Answer("found", [(1, 3), (1, 1)]),
            "(1, 2) blocks",
        ),
        (ROOK, Answer("found", GOOD, moves=4), "says 4 moves"),
        (ROOK, Answer("found", [(1.0, 1), "ab"]), "not a list of squares"),
        (ROOK, Answer("found"), "neither a path"),
        (ROOK, Answer("none", GOOD), "with a path"),
        (ROOK, Answer("maybe"), "no status"),
        (ROOK, Answer("found", GOOD, count=0), "contradicts"),
        (replace(ROOK, count=True), Answer("found", GOOD), "lacks the count"),
        (Reach(ROOK.board, "rook", (1, 1), [(1, 3)], 4), Answer("found", GOOD), "exactly 4"),
        (
            Reach(ROOK.board, "rook", (1, 1), [(1, 3)], 2, within=True),
            Answer("found", GOOD),
            "at most",
        ),
        (SQUARE, Answer("found", ROUND[:3]), "3 of the 4"),
        (SQUARE, Answer("found", [*ROUND[:3], (1, 2)]), "twice"),
        (replace(SQUARE, end=(1, 2)), Answer("found", ROUND), "ends on"),
        (
            Tour(Board(1, 3), "wazir", closed=True),
            Answer("found", [(1, 1), (1, 2), (1, 3)]),
            "move 3",
        ),
        (
            Tour(Board(1, 2), "wazir", closed=True),
            Answer("found", [(1, 1), (1, 2)]),
            "three or more",
        ),
    ],
)
def test_wrong_answers_are_rejected(problem, answer, words):
    verdict = check(problem, answer)
    assert verdict.evidence == "rejected"
    assert words in verdict.reason


def test_long_routes_are_checked_as_closely():
    tour = Tour(Board(250, 250), "knight", closed=True)
    path = solve(tour, "warnsdorff").path
    assert check(tour, Answer("found", path)).evidence == "witness"
    for broken, words in (
        ([*path[:900], path[905], *path[901:]], "illegal"),
        ([*path[:900], (0, 5), *path[901:]], "leaves the board"),
        ([*path[:-1], path[-3]], "twice"),
    ):
        assert words in check(tour, Answer("found", broken)).reason
    walled = replace(tour, board=Board(250, 250, [path[900]]))
    assert "lands on a wall" in check(walled, Answer("found", path)).reason


PROVED = {
    "distances": ShortestPath(Board(5, 6, [(3, 3)]), "knight", (1, 1), [(5, 6)], count=True),
    "closed_set": ShortestPath(Board(4, 4, [(2, 3)]), "bishop", (1, 1), [(1, 2)]),
    "parity": Reach(Board(4, 5), "king", (1, 1), [(4, 5)], 3),
    "layers": Reach(Board(4, 4), "steps(0,1 1,0 -1,-1)", (1, 1), [(1, 1)], 50),
    "prices": ShortestPath("endless", "knight", (0, 0), [(2, 2)]),
    "ends": Tour(Board(6, 6), "knight", closed=True, start=(1, 1), end=(1, 2)),
    "degree": Tour(Board(2, 4), "knight", closed=True),
    "colour": Tour(Board(51, 51), "knight", start=(1, 2)),
    "cut": Tour(Board(4, 200), "knight", closed=True),
    "drat": Tour(Board(12, 12), "zebra", closed=True),
}


def saved(problem):
    return json.loads(json.dumps(solve(problem, prove=True).to_dict()))


def forged(problem, result, /, **changes):
    """The evidence for a changed certificate with a fresh checksum: only its argument can fail."""
    certificate = stamp(problem, result["certificate"] | changes)
    return verify(problem, result | {"certificate": certificate}).evidence


@pytest.mark.parametrize("kind", PROVED)
def test_a_certificate_is_confirmed_later_and_only_if_whole(kind):
    problem, result = PROVED[kind], saved(PROVED[kind])
    certificate = result["certificate"]
    assert certificate["kind"] == kind
    assert verify(problem, result).evidence == "proof"
    assert verify(replace(problem, piece="3,7"), result).evidence == "rejected"
    damaged = [None, {}, [], "proof"]
    for key in certificate:
        damaged.append({k: v for k, v in certificate.items() if k != key})
        damaged += [
            certificate | {key: junk} for junk in (None, [], [[0, 0]], "x", -7, [[[1]]], {})
        ]
    for other in damaged:
        assert verify(problem, result | {"certificate": other}).evidence == "rejected", other
    for key in set(certificate) - {"checksum", "cuts"}:
        for junk in (None, [], [[0, 0]], "x", -7, [[[1]]], {}):
            assert forged(problem, result, **{key: junk}) == "rejected", (key, junk)


@pytest.mark.parametrize("piece", ["knight", "queen", "bishop+wazir"])
def test_any_one_wrong_label_is_rejected(piece):
    problem = ShortestPath(Board(4, 5, [(2, 2), (3, 4)]), piece, (1, 1), [(4, 5)])
    result = saved(problem)
    for row in result["certificate"]["labels"]:
        for col, label in enumerate(row):
            for row[col] in (label - 1, label + 1):
                assert forged(problem, result) == "rejected"
            row[col] = label
    assert forged(problem, result) == "proof"
    assert verify(problem, result | {"count": 10**6}).evidence == "rejected"


def test_a_damaged_drat_proof_or_a_false_cut_is_rejected():
    problem, result = PROVED["drat"], saved(PROVED["drat"])
    steps = result["certificate"]["proof"].splitlines()
    everything = list(map(list, problem.board.free_squares()))
    for change in (
        {"proof": "\n".join(steps[-3:])},
        {"proof": "0\n"},
        {"proof": "1 x 0\n"},
        {"proof": "99999999999999 0\n0\n"},
        {"cuts": [everything], "proof": "0\n"},
        {"cuts": [[]], "proof": "0\n"},
    ):
        assert forged(problem, result, **change) == "rejected", change


def forgeries(problem):
    """Every small counting certificate that is true of the board, whatever it would prove."""
    board, free = problem.board, list(problem.board.free_squares())
    moves = oracle.moves(problem)
    yield from ({"kind": "ends"}, {"kind": "drat", "cuts": [], "proof": "0\n"})
    for name, by_col in () if problem.graph else (("chequer", 1), ("rows", 0)):
        dark = sum((r - 1 + by_col * (c - 1)) % 2 for r, c in free)
        yield {"kind": "colour", "colouring": name, "light": len(free) - dark, "dark": dark}
    for chosen in (c for size in range(4) for c in combinations(free, size)):
        yield {"kind": "degree", "squares": list(map(board.key, chosen))}
        number = {square: i for i, square in enumerate(free) if square not in chosen}
        for a, b in [move for move in moves if set(move) <= set(number)] * 6:
            number[a] = number[b] = min(number[a], number[b])
        pieces = tuple(number.get(board.at(i), -1) for i in range(board.size))
        yield {"kind": "cut", "squares": list(map(board.key, chosen)), "pieces": pieces}


@pytest.mark.slow
def test_no_certificate_refutes_a_tour_that_exists():
    problems = (random_problem(5, index) for index in range(1500))
    accepted = {"found": 0, "none": 0}
    for tour in (p for p in problems if isinstance(p, Tour) and p.board.free_count <= 6):
        status = oracle.answer(tour)[0]
        for forgery in forgeries(tour):
            certificate = json.loads(json.dumps(stamp(tour, forgery)))
            accepted[status] += (
                check(tour, Answer("none", count=0, certificate=certificate)).evidence == "proof"
            )
    assert accepted["found"] == 0
    assert accepted["none"] > 100


def test_a_true_certificate_backs_no_false_claim():
    rng = Random(3)
    for problem in (random_problem(6, rng.randrange(10**6)) for _ in range(300)):
        result = solve(problem, prove=True)
        if "endless" in problem.features or result.status == "unsupported":
            continue
        assert result.evidence == "proof" or (problem.kind == "tour" and result.count), problem
        if result.status == "found":
            lie = Answer("none", count=0, certificate=result.certificate or {})
        else:
            lie = Answer(
                "found", moves=getattr(problem, "k", 1), count=1, certificate=result.certificate
            )
        assert check(problem, lie).evidence == "rejected", problem


@pytest.mark.parametrize(
    ("tour", "count"),
    [
        (Tour(Board(5, 6), "knight", closed=True), 8),
        (Tour(Board(4, 5), "knight"), 82),
        (Tour(Board(5, 5), "knight", start=(1, 1)), 304),
    ],
)
def test_the_formula_behind_drat_proofs_has_exactly_the_tours_as_models(tour, count):
    formula = TourFormula(tour)
    with Session("glucose42", Run()) as session:
        session.add(formula.clauses)
        assert (
            len(list(Cutter(formula.nodes, formula.edges).whole_cycles(session, [], False)))
            == count
        )
