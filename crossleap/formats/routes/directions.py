"""A route given by directions, from the start."""

import re
from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate

from crossleap.errors import InputError, quote
from crossleap.model import Board, Endless, Problem, Route, Square
from crossleap.space import BoardSpace, space_of
from crossleap.space.strides import Vector, strides

MANY_LETTERS = 4000

_WAYS = {
    (-1, 0): "up north u n ^ ↑",
    (1, 0): "down south d s v ↓",
    (0, -1): "left west l w < ←",
    (0, 1): "right east r e > →",
}
_STEPS = {word: step for step, words in _WAYS.items() for word in words.split()}
_ONE = "|".join(map(re.escape, sorted(_STEPS, key=len, reverse=True)))


def are_directions(word: str) -> bool:
    """All of one family, so that a word such as `end` or `run` is not taken for any."""
    return bool(
        re.fullmatch(
            r"(up|down|left|right)+|(north|south|east|west)+|[udlr]+|[nsew]+", word.lower()
        )
    )


def stepped(square: Square, step: Vector, shape: tuple[int, ...], wrap: str | None) -> Square:
    """Return the square one step on, which may be off the board."""
    row, col = square[0] + step[0], square[1] + step[1]
    if wrap in ("rows", "both"):
        row = (row - 1) % shape[0] + 1
    if wrap in ("cols", "both"):
        col = (col - 1) % shape[1] + 1
    return row, col


def walked(start: Square, letters: str, steps: Mapping[str, Vector]) -> Route:
    """Return the route of a letter for each step, on a board that does not wrap."""
    axes = []
    for axis, first in enumerate(start):
        shifts = {letter: step[axis] for letter, step in steps.items()}
        if len(letters) < MANY_LETTERS:
            axes.append(array("i", accumulate(map(shifts.__getitem__, letters), initial=first)))
            continue
        import numpy as np

        codes = np.frombuffer(f" {letters}".encode("utf-32-le"), "<u4")
        moved = sum((codes == ord(letter)) * np.intc(shift) for letter, shift in shifts.items())
        axes.append(array("i", (np.cumsum(moved, dtype=np.intc) + first).tobytes()))
    return Route(*axes)


def follow(text: str, problem: Problem) -> list[Square]:
    """Return the route that some directions give, from the problem's start."""
    if len(problem.starts) != 1:
        raise InputError("directions need one start, and the problem has none or several")
    words = re.sub(r"->|[,;.|\[\]()'\"]", " ", text.lower()).replace("-", "").split()
    if stray := next((w for w in words if not are_directions(w) and w.strip("^v<>↑↓←→")), None):
        raise InputError(f"{quote(stray)} is no square and no direction; use U D L R, or N S E W")
    board, space, route = problem.board, space_of(problem), [problem.starts[0]]
    shape, wrap = (board.shape, board.wrap) if isinstance(board, Board) else ((), None)
    for step in _moves(words, problem):
        rolled = space.end_of_roll(route[-1], step) if isinstance(space, BoardSpace) else None
        route.append(rolled or stepped(route[-1], step, shape, wrap))
    return route


def _moves(words: list[str], problem: Problem) -> Iterable[Vector]:
    """For a piece that goes only along rows and columns, each letter is a move.

    For any other, each word is one, such as `NE` or `UUR`.
    """
    spelled = [[_STEPS[one] for one in re.findall(_ONE, word)] for word in words]
    vectors = {stride[:2] for stride in strides(Endless(), problem.piece)}
    goes_straight = not any(down and right for down, right in vectors)
    is_one_long_word = len(spelled) == 1 and len(spelled[0]) > 2 and (0, 1) in vectors
    if goes_straight or is_one_long_word:
        return [step for steps in spelled for step in steps]
    return [(sum(r for r, _ in steps), sum(c for _, c in steps)) for steps in spelled]
