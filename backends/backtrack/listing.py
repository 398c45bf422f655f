"""List tours one by one: the textbook search, with the fewest onward moves first, and stepping
back as soon as some square can no longer be entered or left."""

from collections.abc import Iterable, Iterator
from time import monotonic

from crossleap.errors import UndecidedError
from crossleap.model import Node, Tour
from crossleap.space import space_of

MOST_LEFT_TO_SCAN = 400
"""With more squares left, looking at all of them at each step costs more than it saves."""


def tours(problem: Tour, seconds: float) -> Iterator[list[Node]]:
    walk, deadline = _Walk(problem), monotonic() + seconds
    untried = [iter(walk.beginnings())]
    while untried:
        if monotonic() > deadline:
            raise UndecidedError("the time limit ended the list early; use --limit or --time-limit")
        if (square := next(untried[-1], None)) is None:
            untried.pop()
            if walk.path:
                walk.step_back()
            continue
        walk.step_to(square)
        untried.append(iter(walk.choices()))
        if walk.is_a_tour_to_list():
            yield walk.route()


class _Walk:
    """A path in the making. If only the tour's end is fixed, it is made from there, backward."""

    def __init__(self, problem: Tour) -> None:
        self.problem, self.graph = problem, space_of(problem).numbered()
        self.ends = [self.graph.number[node] for node in problem.ends]
        self.is_backward = problem.start is None and problem.end is not None
        self.after, self.before = self.graph.neighbours, self.graph.predecessors
        if self.is_backward:
            self.after, self.before = self.before, self.after
        self.has_a_twin = problem.either_way and not (problem.directed or self.graph.one_way)
        """Whether a tour and its reverse count as one."""
        self.path: list[int] = []
        self.visited = [False] * len(self.after)
        self.exits = list(map(len, self.after))
        """Each square's moves to squares not yet visited."""

    def beginnings(self) -> Iterable[int]:
        return self.ends[:1] or ([0] if self.problem.closed else range(len(self.after)))

    def step_to(self, square: int) -> None:
        self.path.append(square)
        self.visited[square] = True
        for other in self.before[square]:
            self.exits[other] -= 1

    def step_back(self) -> None:
        square = self.path.pop()
        self.visited[square] = False
        for other in self.before[square]:
            self.exits[other] += 1

    def choices(self) -> list[int]:
        """Return the squares worth trying next, those with the fewest onward moves first."""
        left = len(self.after) - len(self.path)
        if self._is_hopeless(left):
            return []
        free = [square for square in self.after[self.path[-1]] if not self.visited[square]]
        if left > 1:
            free = [square for square in free if self.exits[square] and square not in self.ends[1:]]
        return sorted(free, key=self.exits.__getitem__)

    def _is_hopeless(self, left: int) -> bool:
        if self.problem.closed and all(self.visited[v] for v in self.before[self.path[0]]):
            return True
        if self.graph.one_way or not 1 < left < MOST_LEFT_TO_SCAN:
            return False
        # A square with one way in and out must come next or last, and only one can be last.
        weak = {v for v, exits in enumerate(self.exits) if exits < 2 and not self.visited[v]}
        return len(weak.difference(self.after[self.path[-1]])) > 1

    def is_a_tour_to_list(self) -> bool:
        path, last = self.path, self.path[-1]
        if len(path) < len(self.after) or self.ends[1:] not in ([], [last]):
            return False
        if self.problem.closed and (len(path) < 3 or path[0] not in self.after[last]):
            return False
        first = path[1] if self.problem.closed else path[0]
        return not self.has_a_twin or first <= last

    def route(self) -> list[Node]:
        order = reversed(self.path) if self.is_backward else self.path
        return [self.graph.nodes[square] for square in order]
