"""The compiled loops, which small cases never reach, against the plain ones."""

from random import Random

import numpy as np
import pytest
from crossleap.backends.bfs import breadth_first

from crossleap import Board, Reach, Run, ShortestPath, Tour, distances, solve
from crossleap.harness.generate import layouts
from crossleap.plugin import registry


def walled(rows, cols, layout=layouts.scattered):
    mask = layout(Random(1), rows, cols, *([0.2] if layout is layouts.scattered else []))
    mask[0] = mask[-1] = 0
    return Board.from_mask(rows, cols, mask)


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["knight", "king", "queen", "bishop+zebra", "17,30+wazir"])
def test_compiled_search_matches_the_plain_one(piece):
    board = walled(70, 90)
    tables = [
        distances(board, piece, (1, 1), backend=name) for name in ("bfs:compiled", "bfs:plain")
    ]
    assert np.array_equal(*tables)
    path = ShortestPath(board, piece, (1, 1), [(70, 90)], count=True)
    moves = int(tables[0][-1, -1])
    for problem in (
        path,
        *(Reach(board, piece, (1, 1), [(70, 90)], max(0, moves + d)) for d in (-1, 1, 2)),
    ):
        fast, plain = solve(problem, "bfs:compiled", prove=True), solve(problem, "bfs:plain")
        assert (fast.status, fast.moves, fast.count) == (plain.status, plain.moves, plain.count)
        assert fast.evidence == "proof"


def test_aiming_at_the_goal_loses_no_path():
    rng, aimed, plain = Random(2), registry.find("bfs:compiled"), registry.find("bfs:plain")
    for _ in range(400):
        rows, cols = rng.randint(1, 25), rng.randint(1, 25)
        mask = layouts.scattered(rng, rows, cols)
        mask[0] = 0
        board, leap = Board.from_mask(rows, cols, mask), (rng.randint(0, 2), rng.randint(1, 4))
        start, goal = rng.choices(list(board.free_squares()), k=2)
        problem = ShortestPath(board, leap, start, [goal], count=True)
        answers = aimed.solve(problem, Run()), plain.solve(problem, Run())
        assert len({(len(answer.path or ()), answer.count) for answer in answers}) == 1, problem


def test_a_front_that_outgrows_the_queue():
    board = walled(1500, 1500)
    table = distances(board, "knight+zebra+antelope", (750, 751 - (not board.is_free((750, 751)))))
    assert np.bincount(table.ravel() + 1)[1:].max() * 24 > 2**14


def test_a_long_corridor():
    problem = ShortestPath(walled(1001, 1001, layouts.serpentine), "wazir", (1, 1), [(1001, 1001)])
    assert solve(problem, "bfs").moves == 501 * 1000 + 1000


def test_queries_on_one_board_share_its_layout():
    before = breadth_first._kept_layout.cache_info().misses
    for col in range(1, 9):
        assert (
            solve(ShortestPath(Board(31, 37), "king", (1, 1), [(1, col)]), "bfs").moves == col - 1
        )
    assert breadth_first._kept_layout.cache_info().misses == before + 1


@pytest.mark.parametrize(
    ("label", "problem"),
    [
        ("warnsdorff", Tour(Board(400, 400), "knight", closed=True)),
        ("warnsdorff", Tour(Board(150, 150), "antelope", closed=True)),
        ("warnsdorff", Tour(Board(3, 4000), "knight", closed=True)),
        ("warnsdorff", Tour(Board(101, 101), "knight", start=(51, 51), end=(1, 1))),
        ("warnsdorff", Tour(Board(120, 120, [(60, 60), (60, 61)]), "knight", end=(7, 7))),
        ("warnsdorff:roth", Tour(Board(120, 120), "knight")),
        ("sat", Tour(Board(70, 70), "knight", closed=True)),
        ("cpsat", Tour(Board(20, 20), "knight", closed=True)),
        ("backtrack", Tour(Board(50, 50), "knight", closed=True)),
        ("backtrack:plain", Tour(Board(1, 3000), "wazir")),
    ],
)
def test_large_tours(label, problem):
    result = solve(problem, label, prove=False)
    assert (result.status, result.evidence) == ("found", "witness"), result


def test_backtrack_counts_6x6():
    assert solve(Tour(Board(6, 6), "knight", closed=True, count=True), "backtrack").count == 9862


def test_a_dead_end_is_not_a_refutation():
    starts = Board(7, 7).free_squares()
    statuses = {
        solve(Tour(Board(7, 7), "knight", start=s), "warnsdorff:plain").status for s in starts
    }
    assert statuses == {"found", "unknown"}


@pytest.mark.parametrize(
    ("shape", "joined"),
    [((397, 595), 1), ((1, 40_001), 1), ((400, 400), 0.98), ((201, 999), 0.98), ((198, 600), 0.98)],
)
def test_a_large_maze_is_in_one_piece_but_for_the_edge_that_is_cut(shape, joined):
    board = Board.from_mask(*shape, layouts.quickly("maze", Random(3), *shape))
    assert board.free_count < 0.6 * board.size or min(shape) == 1
    assert np.count_nonzero(distances(board, "wazir", (1, 1)) >= 0) >= joined * board.free_count
