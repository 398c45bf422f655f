"""Each condition of the certificates `labels`, `cycle` and `k-labels`, broken alone."""

import pytest

from crossleap import Answer, BestPath, Distances, Graph, KShortest, ShortestPath
from crossleap.checker import check

ENDLESS = "-inf"
SIGNED = Graph(5, [(1, 2, 1), (1, 3, 5), (3, 2, -7), (2, 4, 1), (5, 5, 0), (5, 4, 9)], True)
PATH = ShortestPath(SIGNED, start=1, goals=[4])
MINIMAX = BestPath(SIGNED, start=1, goals=[4], objective="minimax")
WIDEST = MINIMAX.but(objective="widest")
CYCLIC = Graph(
    6,
    [(1, 2, 1), (2, 3, 1), (3, 2, -2), (3, 4, 1), (5, 5, -1), (1, 4, 1), (4, 4, 0), (1, 6, 1)],
    True,
)
ROUND = ShortestPath(CYCLIC, start=1, goals=[4])
ROW = Distances(CYCLIC, starts=[1])
WALKS = KShortest(
    Graph(3, [(1, 2, 1), (2, 2, 2), (1, 3, 1), (3, 2, 1)], True),
    start=1,
    goals=[2],
    k=2,
    walks=True,
)
TRUE_ROW = [0, ENDLESS, ENDLESS, ENDLESS, None, 1]


def labelled(path, *labels):
    return Answer(
        "found" if path else "none", path, certificate={"kind": "labels", "labels": list(labels)}
    )


def endless(cycle, route, shown=None):
    return Answer(
        "unbounded", cycle=shown, certificate={"kind": "cycle", "cycle": cycle, "route": route}
    )


def row(labels, cycles=([2, 3],), table=None):
    certificate = {"kind": "labels", "labels": [labels], "cycles": list(cycles)}
    return Answer("found", table=table, certificate=certificate)


def walks(paths, *labels, costs=None):
    return Answer(
        "found", paths=paths, costs=costs, certificate={"kind": "k-labels", "labels": list(labels)}
    )


BEST_WALKS, FIRST, THIRD = [[1, 2], [1, 3, 2]], [0, None], [1, None]


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        (PATH, labelled([1, 3, 2, 4], 0, -2, 5, -1, None)),
        (MINIMAX, labelled([1, 2, 4], ENDLESS, 1, 5, 1, None)),
        (WIDEST, labelled([1, 2, 4], ENDLESS, -1, -5, -1, None)),
        (ROUND, endless([2, 3], [1, 2, 3, 4], [2, 3])),
        (ROW, row(TRUE_ROW, table=[TRUE_ROW])),
        (WALKS, walks(BEST_WALKS, FIRST, [1, 2], THIRD)),
    ],
)
def test_the_true_certificate_is_a_proof(problem, answer):
    assert check(problem, answer, stamped=False).evidence == "proof"


@pytest.mark.parametrize(
    ("problem", "answer", "why"),
    [
        (PATH, labelled([1, 2, 4], 0, 1, 5, 2, None), "a move improves a label"),
        (PATH, labelled([1, 2, 4], 3, 1, 8, 2, None), "a start's label"),
        (PATH, labelled([1, 2, 4], 0, -2, 5, -1, None), "the least is -1"),
        (PATH, labelled(None, 0, -2, 5, None, None), "a move improves a label"),
        (PATH, labelled([1, 3, 2, 4], 0, -2, 5, -1, 7), "belong to no route"),
        (PATH, labelled([1, 2, 4], 0, -2, 5, ENDLESS, None), "claims nothing"),
        (PATH, labelled([1, 3, 2, 4], 0, -2, 5, -1), "a whole number for each"),
        (PATH, labelled([1, 3, 2, 4], 0, -2, 5, -1.0, None), "a whole number for each"),
        (PATH, labelled([1, 3, 2, 4], 0, -2, 5, -1, 2**63), "out of range"),
        (MINIMAX, labelled([1, 3, 2, 4], ENDLESS, 5, 5, 5, None), "a move improves a label"),
        (MINIMAX, labelled([1, 3, 2, 4], 5, 5, 5, 5, None), "a start's label"),
        (WIDEST, labelled([1, 3, 2, 4], ENDLESS, 7, -5, 7, None), "a move improves a label"),
        (MINIMAX, endless([5], [1, 2, 4]), "cannot be unbounded"),
        (ROUND, endless([4], [1, 4]), "its cycle costs 0"),
        (ROUND, endless([2, 4], [1, 4]), "its cycle makes an illegal move"),
        (ROUND, endless([5], [1, 4]), "does not touch"),
        (ROUND, endless([2, 3], [2, 3, 4]), "begins on no start"),
        (ROUND, endless([2, 3], [1, 2, 3]), "ends on no goal"),
        (ROUND, endless([2, 3], [1, 3, 4]), "its route makes an illegal move"),
        (ROUND, endless([2, 3], [1, 2, 3, 4], [5]), "another cycle"),
        (ROW, row([*TRUE_ROW[:5], ENDLESS]), "no negative cycle leads"),
        (ROW, row(TRUE_ROW, cycles=[[5]]), "no negative cycle leads"),
        (ROW, row(TRUE_ROW, cycles=[[2, 3], [4]]), "its cycle costs 0"),
        (ROW, row([*TRUE_ROW[:4], ENDLESS, 1], cycles=[[2, 3], [5]]), "belong to no route"),
        (ROW, row([0, ENDLESS, ENDLESS, 1, None, 1]), "a move improves a label"),
        (ROW, row([*TRUE_ROW[:5], 0]), "belong to no route"),
        (ROW, row(TRUE_ROW, table=[[*TRUE_ROW[:5], 2]]), "the entry [0, 5]"),
        (ROW, row(TRUE_ROW, table=[TRUE_ROW[:5]]), "1 rows of 6"),
        (WALKS, walks([[1, 2], [1, 2, 2]], FIRST, [1, 3], THIRD), "a move improves a label"),
        (WALKS, walks([[1, 2], [1, 2, 2]], FIRST, [1, 2], THIRD), "its label is 2"),
        (WALKS, walks([[1, 3, 2], [1, 2, 2]], [1, None], [2, 3], [2, None]), "improves a label"),
        (WALKS, walks(BEST_WALKS[:1], FIRST, [1, 2], THIRD), "allow 2 walks"),
        (WALKS, walks(BEST_WALKS, FIRST, [1, 2], [1, 0]), "do not rise"),
        (WALKS, walks([[1, 2], [1, 2]], FIRST, [1, 1], THIRD), "twice"),
        (WALKS, walks(BEST_WALKS[::-1], FIRST, [1, 2], THIRD), "shorter than the one before"),
        (WALKS, walks(BEST_WALKS, FIRST, [1, 2], THIRD, costs=[1, 3]), "it says 3"),
        (WALKS, walks([*BEST_WALKS, [1, 2, 2]], FIRST, [1, 2], THIRD), "k is 2"),
        (WALKS.but(walks=False), walks(BEST_WALKS, FIRST, [1, 2], THIRD), "order of paths"),
        (WALKS.but(walks=False), Answer("found", paths=[[1, 2], [1, 2, 2]]), "visits 2 twice"),
    ],
)
def test_a_forgery_is_rejected(problem, answer, why):
    checked = check(problem, answer, stamped=False)
    assert checked.evidence == "rejected" and why in checked.reason, checked.reason
