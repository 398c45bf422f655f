"""With no backend named, every knight board gets the theorems' answer, and evidence for it."""

import pytest

from crossleap import Board, Tour, solve


@pytest.mark.slow
@pytest.mark.parametrize("closed", [False, True])
def test_every_board_up_to_30x30(closed):
    for rows in range(1, 31):
        for cols in range(1, 31):
            tour = Tour(Board(rows, cols), "knight", closed=closed)
            result = solve(tour)
            assert (result.status, result.evidence) == (solve(tour, "formula").status, "proof"), (
                tour
            )
            assert result.backend != "formula"


@pytest.mark.slow
def test_every_start_on_boards_up_to_8x8():
    starts = {}
    for board in (Board(rows, cols) for rows in range(1, 9) for cols in range(1, 9)):
        results = [solve(Tour(board, "knight", start=start)) for start in board.free_squares()]
        assert {result.evidence for result in results} == {"proof"}, board
        starts[str(board)] = sum(result.status == "found" for result in results)
    assert [starts[size] for size in ("7x3", "5x5", "6x6", "8x8", "4x4")] == [10, 13, 36, 64, 0]


def test_counting_arguments_are_explained_and_can_be_turned_off():
    odd = Tour(Board(7, 7), "knight", closed=True)
    assert (
        "25 light squares and 24 dark, and every move changes colour" in solve(odd, "cpsat").reason
    )
    small = Tour(Board(3, 3), "knight", closed=True)
    assert solve(small, "sat").presolved
    assert solve(small, "sat", presolve=False, prove=False).evidence == "unchecked"
