"""Theorems as one more voice, on boards without walls.

- A king needs max(rows apart, columns apart) moves, and can follow a digital line.
- Schwenk (1991): an m×n board, m <= n, has a closed knight's tour unless m and n are both odd,
  m is 1, 2 or 4, or the board is 3×4, 3×6 or 3×8.
- It has an open one unless it is 1×n with n > 1, 2×n, 3×3, 3×5, 3×6 or 4×4.
"""

from crossleap.model import Answer, Piece, Problem, Reach, ShortestPath, Tour
from crossleap.plugin.backend import Backend, Run


class Formula(Backend):
    summary = "theorems, without walls: the king's distance, and which boards have a knight's tour"
    order = 70

    def declines(self, problem: Problem) -> str | None:
        if problem.board.free_count < problem.board.size or problem.count:
            return "its theorems cover neither walls nor counts"
        if isinstance(problem, Tour):
            covered = problem.piece == Piece("knight") and not problem.ends
            return None if covered else "its tour theorems are for a knight with no fixed end"
        if problem.piece != Piece("king") or problem.exact_moves is not None:
            return "its distance theorem is for a king, and not for an exact number of moves"
        return None

    def most_seconds(self, problem: Problem) -> float:
        return max(problem.board.shape) * 1e-5

    def solve(self, problem: Problem, run: Run) -> Answer:
        if isinstance(problem, Tour):
            return _knights_tour(problem)
        assert isinstance(problem, ShortestPath | Reach)
        return _kings_path(problem)


def _kings_path(problem: ShortestPath | Reach) -> Answer:
    row, col = problem.start
    down, right = min(
        ((r - row, c - col) for r, c in problem.goals), key=lambda d: max(map(abs, d))
    )
    moves = max(abs(down), abs(right))
    if problem.most_moves is not None and moves > problem.most_moves:
        return Answer("none", reason=f"the nearest goal is {moves} rows or columns away")

    def along(length: int, step: int) -> int:
        return (2 * length * step + moves) // (2 * moves) if moves else 0

    return Answer(
        "found", [(row + along(down, i), col + along(right, i)) for i in range(moves + 1)]
    )


def _knights_tour(problem: Tour) -> Answer:
    m, n = sorted(problem.board.shape)
    if problem.closed:
        theorem = "Schwenk's theorem"
        exists = not ((m % 2 and n % 2) or m in (1, 2, 4) or (m == 3 and n in (4, 6, 8)))
    else:
        theorem = "the theorem on open knight's tours"
        exists = n == 1 or not (m < 3 or (m, n) in ((3, 3), (3, 5), (3, 6), (4, 4)))
    if not exists:
        return Answer("none", reason=f"by {theorem}")
    return Answer("found", moves=problem.moves, reason=f"by {theorem}, with no route")
