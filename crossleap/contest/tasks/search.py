"""What is searched to answer a test. The input gives it, or else the task's rules do."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Literal, NamedTuple

from crossleap.contest.tasks.inputs import PlainInput
from crossleap.harness.cases.instance import Instance, Position
from crossleap.model import Ground, Naming, Node, Piece, ShortestPath
from crossleap.space import space_of

Until = Literal["nearest goal", "goals", "everything"]
"""How far the moves must be known."""


@dataclass(frozen=True)
class Search:
    """A ground with its ends. Here each node is its own position."""

    ground: Ground
    piece: Piece | None
    starts: list[Node]
    goals: list[Node]

    def positions(self, route: Sequence[Node]) -> Sequence[Position]:
        """Return a route in the task's own terms."""
        return route

    def states(self, route: Sequence[Node]) -> list[str]:
        """Return a route's states as text, where they say more than its positions."""
        return []

    def by_position(self, distances: list[int]) -> list[int]:
        """Return a table with an entry for each position, from one with an entry for each node."""
        return distances


class StateSpace(NamedTuple):
    """A test's moves as functions, for those who walk them one by one."""

    starts: list[Node]
    moves: Callable[[Node], Iterable[Node]]
    is_goal: Callable[[Node], bool]
    square: Callable[[Node], Node]


class Moves:
    """The moves of a task with no rules: its piece's, or its graph's edges."""

    has_own_costs = False
    """Whether the costs may differ from those of the input."""

    def __init__(self, given: PlainInput) -> None:
        self.input = given

    def search(self, test: Instance, until: Until) -> Search:
        return Search(*self.input.ground(test), *self.input.free_ends(test))

    def from_start(self, test: Instance, start: Position) -> Search:
        """Return the search from the start of one query."""
        starts = [] if self.input.is_wall(test, start) else [start]
        return Search(*self.input.ground(test), starts, starts)

    def retraced(
        self, test: Instance, route: Sequence[Position], name: Naming
    ) -> tuple[Search, Sequence[Node]]:
        """Return a search and a route in it, which the checker can hold against each other."""
        return self.search(test, "everything"), route

    def goal_positions(self, test: Instance) -> Collection[Position]:
        """Return where a printed route may end."""
        return set(self.input.free_ends(test)[1])

    def state_space(self, test: Instance) -> StateSpace | None:
        """Return None if an end is on a wall."""
        found = self.search(test, "everything")
        if not (found.starts and found.goals):
            return None
        problem = ShortestPath(found.ground, found.piece, starts=found.starts, goals=found.goals)
        is_goal = set(problem.goals).__contains__
        return StateSpace(list(problem.starts), space_of(problem).moves, is_goal, lambda x: x)

    def is_valid(self, test: Instance) -> bool:
        """Return whether a test keeps the promises that only the moves can tell."""
        return True

    def running(self) -> AbstractContextManager[None]:
        """Return a context in which a fault in the user's code is reported as such."""
        return nullcontext()

    def sparing(self, bulk: int) -> AbstractContextManager[None]:
        """Return a context in which a test of this size gets only as much work as it is worth."""
        return nullcontext()
