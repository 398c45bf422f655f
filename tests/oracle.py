"""Answers by brute force, from the definitions alone. It shares no logic with the product."""

from collections import Counter
from itertools import permutations

from crossleap import Reach, Tour


def is_move(problem, a, b):
    down, right = b[0] - a[0], b[1] - a[1]
    length = max(abs(down), abs(right))
    if a == b:
        return False
    if (min(abs(down), abs(right)), length) in problem.piece.leaps:
        return True
    line = (0, 1) if down * right == 0 else (1, 1) if abs(down) == abs(right) else None
    between = {(a[0] + down // length * i, a[1] + right // length * i) for i in range(1, length)}
    return line in problem.piece.slides and between.isdisjoint(problem.board.walls)


def answer(problem):
    """The status, the fewest moves (for a path) and the count."""
    free = list(problem.board.free_squares())
    near = {a: {b for b in free if is_move(problem, a, b)} for a in free}
    if isinstance(problem, Tour):
        count = len(_tours(problem, free, near))
        return "found" if count else "none", None, count
    walks, is_reach = Counter([problem.start]), isinstance(problem, Reach)
    for moves in range(problem.k + 1 if is_reach else len(free)):
        count = sum(walks[goal] for goal in problem.goals)
        if count and (not is_reach or problem.within or moves == problem.k):
            return "found", None if is_reach else moves, count
        walks = Counter({b: sum(walks[a] for a in near[b]) for b in free})
    return "none", None, 0


def _tours(problem, free, near):
    assert len(free) <= 7
    tours = set()
    for order in permutations(free):
        steps = list(zip(order, order[1:] + order[: problem.closed], strict=False))
        ends_fit = problem.start in (None, order[0]) and problem.end in (None, order[-1])
        if (
            ends_fit
            and all(b in near[a] for a, b in steps)
            and (len(free) > 2 or not problem.closed)
        ):
            tours.add(frozenset(map(frozenset, steps)))
    return tours
