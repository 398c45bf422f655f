"""Certificates and benchmark results store these, so no later field may change them."""

import json
from hashlib import sha256
from itertools import combinations

import pytest

from crossleap import Board, Graph, Reach, ShortestPath, Tour
from crossleap.checker.tour_formula import TourFormula

WALLED = Board(4, 5, [(2, 2), (3, 4)])


@pytest.mark.parametrize(
    ("problem", "digest"),
    [
        (ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)]), "7e7937ae08de92b611aa965d4a2abc10"),
        (
            ShortestPath(WALLED, "queen+2,3", (1, 1), [(4, 5), (1, 2)], count=True),
            "2834a98da15303aec94733f68ee99956",
        ),
        (Reach(WALLED, "king", (1, 1), [(4, 5)], 7), "110052b7d43bd25eeac0d9b5a9a6ec7e"),
        (
            Reach(Board(3, 3), "0,0", (1, 1), [(1, 1)], 0, within=True),
            "4e26690d1583af1235c896fb8b7672b6",
        ),
        (Tour(Board(8, 8), "knight", closed=True), "82ffb019df02f56ae16daa8046f1f0bb"),
        (
            Tour(WALLED, "rook", start=(1, 1), end=(4, 4), count=True),
            "3e60d0dba9877ecfbbdbb3c292b670a1",
        ),
        (Tour(Board(5, 5), "zebra", end=(3, 3)), "589f0679255eccf174b02e0463fbad13"),
    ],
)
def test_version_1_fingerprints(problem, digest):
    assert problem.digest() == digest


def complete(nodes):
    return Graph(nodes, list(combinations(range(1, nodes + 1), 2)))


ONE_WAY = Graph(4, [(1, 2), (2, 3), (3, 4), (4, 1), (1, 3)], directed=True)


@pytest.mark.parametrize(
    ("tour", "cut", "digest"),
    [
        (Tour(Board(3, 4), "knight", start=(1, 1), end=(3, 1)), [(1, 1), (2, 3)], "f781c369a672"),
        (Tour(Board(1, 2), "wazir", closed=True), [(1, 1)], "756574f7caab"),
        (Tour(Board(1, 3), "wazir", start=(1, 1), end=(1, 1)), [(1, 1)], "4755fda6ee66"),
        (Tour(complete(10), closed=True), [1, 2], "cc77d4305ff9"),
        (Tour(complete(11), closed=True), [1, 2], "71e37c0a1e4f"),
        (Tour(ONE_WAY, start=2), [2, 3], "fb2c7e17d700"),
    ],
)
def test_the_formula_that_saved_drat_proofs_refute_is_that_of_e73d937(tour, cut, digest):
    formula = TourFormula(tour)
    written = json.dumps([formula.clauses, formula.cut_clause(cut)])
    assert sha256(written.encode()).hexdigest().startswith(digest)
