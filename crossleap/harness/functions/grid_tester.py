"""A path-finder that takes a NumPy array, in the test loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from random import Random
from typing import Any

import numpy as np

from crossleap.api import solve
from crossleap.harness.functions import values
from crossleap.harness.functions.calling import says_no_route
from crossleap.harness.functions.graph_grading import grade_route
from crossleap.harness.functions.running import FunctionTester
from crossleap.harness.functions.values import MalformedError, distance, is_number
from crossleap.harness.generate.board_sampler import BoardSampler, Bounds
from crossleap.harness.grading import Grade, Terms
from crossleap.harness.shrink.problems import shrink
from crossleap.model import Answer, Board, Piece, Problem, Result, ShortestPath
from crossleap.model.cost import TOLERANCE
from crossleap.process.ending import Ending

SIDES = ((0.15, 3), (0.5, 5), (0.85, 12), (0.97, 30), (1.0, 80))
"""Up to each share of a run, the longest side."""
DEAREST = (2, 3, 9, 9, 100)
DRAFTS = 2


@dataclass(frozen=True, eq=False)
class GridCase:
    """One call of the function."""

    problem: ShortestPath
    family: str = ""

    @property
    def grid(self) -> Any:
        board = self.problem.board
        assert isinstance(board, Board)
        costs = np.array(board.costs or np.ones(board.shape), int)
        walls = np.frombuffer(board.mask or bytes(board.size), bool).reshape(board.shape)
        return np.where(walls, 0, costs)

    @property
    def ends(self) -> list[tuple[int, int]]:
        return [(row - 1, col - 1) for row, col in (self.problem.start, self.problem.goals[0])]

    @property
    def key(self) -> int:
        return hash(self.problem)

    @property
    def sizes(self) -> dict[str, int]:
        return dict(zip(("rows", "cols"), self.problem.board.shape, strict=True))

    @property
    def extent(self) -> str:
        return str(self.problem.board)

    @cached_property
    def truth(self) -> Result:
        return solve(self.problem)

    @property
    def has_routes(self) -> bool:
        return self.truth.status == "found"

    def returned_by(self, function: Callable[..., object]) -> object:
        return values.plain(function(self.grid, *self.ends), {})

    def as_python(self, function: str) -> str:
        rows = "".join(f"    {row},\n" for row in self.grid.tolist())
        start, goal = self.ends
        return f"import numpy\ngrid = numpy.array([\n{rows}])\n{function}(grid, {start}, {goal})"

    def shrunk(self, fails: Callable[["GridCase"], bool], seconds: float) -> "GridCase":
        """The piece stays, and so does whether the ends differ."""

        def problem_fails(problem: Problem) -> bool:
            if not isinstance(problem, ShortestPath) or problem.piece != self.problem.piece:
                return False
            smaller = replace(self, problem=problem)
            return len(set(smaller.ends)) == len(set(self.ends)) and fails(smaller)

        problem = shrink(self.problem, problem_fails, seconds)
        assert isinstance(problem, ShortestPath)
        return replace(self, problem=problem)


def generated(piece: Piece, weighted: bool, cases: int, rng: Random) -> Iterator[GridCase]:
    sides = range(1, SIDES[-1][1] + 1)
    sampler = BoardSampler(Bounds(sides, sides, piece), rng)
    for number in range(cases):
        side = next(side for share, side in SIDES if (number + 1) / cases <= share)
        problem = sampler.up_to(side, DRAFTS)
        board = problem.board
        assert isinstance(board, Board)
        if weighted:
            dearest = rng.choice(DEAREST)
            costs = rng.choice((range(1, dearest + 1), (1, 1, dearest)))
            table = [rng.choices(costs, k=board.cols) for _ in range(board.rows)]
            board = board.but(costs=table)
        yield GridCase(problem.but(board=board, piece=piece), sampler.layout)


class GridTester(FunctionTester[GridCase]):
    """Grades a route or a cost."""

    def grade(self, case: GridCase, ending: Ending) -> Grade:
        if ending.raised and not says_no_route(ending):
            return Grade("crash", ending.detail)
        try:
            answer = _answer(case, ending.value)
        except MalformedError as error:
            return Grade("malformed", str(error))
        terms = Terms(lambda square: str((square[0] - 1, square[1] - 1)))
        ratio = 1 + TOLERANCE if case.problem.piece.costs_root_two else 1
        return grade_route(case.problem, answer, case.truth, terms, ratio)


def _answer(case: GridCase, value: Any) -> Answer:
    """Read a route, a cost, or both in either order."""
    cost = None
    if isinstance(value, list | tuple) and len(value) == 2 and any(map(is_number, value)):
        cost, value = value if is_number(value[0]) else value[::-1]
    if not isinstance(value, list | tuple):
        if (length := distance(value, may_be_negative=False)) == inf:
            return Answer("none")
        return (
            Answer("found", cost=length)
            if case.problem.priced
            else Answer("found", moves=_whole(length))
        )
    if not all(isinstance(x, list | tuple) and list(map(type, x)) == [int, int] for x in value):
        raise MalformedError(value, "list of (row, col)")
    start, goal = case.ends
    if not value and start != goal:
        return Answer("none")
    return Answer("found", [(row + 1, col + 1) for row, col in value or [start]], cost=cost)


def _whole(length: float) -> int:
    if length % 1:
        raise MalformedError(length, "number of moves")
    return int(length)
