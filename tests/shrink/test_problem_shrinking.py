"""Shrinking a problem."""

from crossleap import (
    Board,
    ShortestPath,
)
from crossleap.harness.shrink.problems import shrink


def test_the_shrinker_removes_features_that_do_not_matter():
    board = Board(6, 7, [(2, 2)], wrap="both", costs=[[3] * 7] * 6, links=[((1, 1), (5, 5), 2)])
    problem = ShortestPath(
        board, "mao+roller+steps(1,0 2,2)", starts=[(1, 1), (3, 3)], goals=[(6, 6)]
    )
    small = shrink(problem, lambda p: "roller" in p.features and p.board.cols > 2)
    assert (small.features, small.board) == ({"roller"}, Board(1, 3))
