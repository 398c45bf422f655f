"""Certificates for paths and reach. Each function returns its argument in a sentence."""

from collections import Counter

import numpy as np

from crossleap.checker.rule import require, targets
from crossleap.checker.tables import (
    FAR,
    Table,
    check_labels,
    least_neighbour,
    marked,
    read_squares,
    read_table,
)
from crossleap.errors import plural, quote
from crossleap.model import Answer, Certificate, Reach, ShortestPath


def closed_set(problem: ShortestPath | Reach, answer: Answer, certificate: Certificate) -> str:
    board = problem.board
    squares = read_squares(board, certificate.get("squares"))
    inside = marked(board, squares)
    require(problem.start in squares, "its set does not hold the start")
    require(set(squares).isdisjoint(problem.goals), "its set holds a goal")
    near = least_neighbour(board, problem.piece, np.where(inside, 0, FAR).astype(np.int32))
    require(np.all(inside | (near == FAR)), "a move leaves its set")
    require(answer.status == "none", "it shows that there is no path")
    return f"no move leaves a set of {plural(len(squares), 'square')} with the start and no goal"


def distances(problem: ShortestPath | Reach, answer: Answer, certificate: Certificate) -> str:
    table = read_table(problem.board, certificate.get("labels"))
    check_labels(problem.board, problem.piece, table, table, [problem.start])
    nearest = _nearest(problem, table)
    rule = "the start is labelled 0, no move raises a label by more than 1, and "
    shown = f"the nearest goal is labelled {nearest}" if nearest < FAR else "no goal has a label"
    if isinstance(problem, Reach):
        require(answer.status == "none" and nearest > problem.k, shown)
    elif answer.status == "none":
        require(nearest == FAR, f"it shows a path of {plural(nearest, 'move')}")
    else:
        require(answer.moves == nearest, f"{shown}, but the answer has {answer.moves} moves")
        if answer.count is not None:
            count = _count(problem, table, nearest)
            require(answer.count == count, f"its labels give a count of {quote(count)}")
    return rule + shown


def parity(problem: ShortestPath | Reach, answer: Answer, certificate: Certificate) -> str:
    """Labels for the fewest moves of an even and of an odd number."""
    board, piece = problem.board, problem.piece
    require(isinstance(problem, Reach) and not problem.within, "parity labels are for exact reach")
    assert isinstance(problem, Reach)
    even, odd = (read_table(board, certificate.get(key)) for key in ("even", "odd"))
    check_labels(board, piece, even, odd, [problem.start])
    check_labels(board, piece, odd, even, [])
    require(answer.status == "none", "parity labels prove only that a goal is out of reach")
    if problem.k > 0 and not targets(board, piece, problem.start):
        return "the piece has no move from the start"
    word, table = ("an odd", odd) if problem.k % 2 else ("an even", even)
    nearest = _nearest(problem, table)
    require(nearest > problem.k, f"it shows that a goal can be reached in {problem.k} moves")
    if nearest == FAR:
        return f"labels by parity show that no goal is reached in {word} number of moves"
    return f"labels by parity show that {word} number of moves to a goal is at least {nearest}"


def _nearest(problem: ShortestPath | Reach, table: Table) -> int:
    return min(int(table[row - 1, col - 1]) for row, col in problem.goals)


def _count(problem: ShortestPath, table: Table, moves: int) -> int:
    """Shortest paths are those along which the label falls by 1, from a goal to the start."""
    ways = Counter(goal for goal in problem.goals if table[goal[0] - 1, goal[1] - 1] == moves)
    for label in range(moves - 1, -1, -1):
        ways, after = Counter(), ways
        for square, count in after.items():
            for row, col in targets(problem.board, problem.piece, square):
                if table[row - 1, col - 1] == label:
                    ways[row, col] += count
    return ways[problem.start]
