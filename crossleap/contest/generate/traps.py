"""Which of the usual mistakes in a search a problem would expose.

Each mistake is a search with one thing wrong. A problem springs its trap if that changes the
answer. This only steers the generator; no answer comes from here.
"""

from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush
from itertools import count

from crossleap.contest.tasks.search import Search
from crossleap.model import Node, ShortestPath
from crossleap.space import BoardSpace, space_of

Moves = Callable[[Node], Iterable[Node]]
MOST_STATES = 1500


class _Search:
    """A search for the nearest goal, which can be told to make a usual mistake."""

    def __init__(self, starts: list[Node], moves: Moves, is_goal: Callable[[Node], bool]) -> None:
        self.starts, self.moves, self.is_goal = starts, moves, is_goal
        self.known: dict[Node, list[tuple[Node, int]]] = {}

    def _priced(self, state: Node) -> list[tuple[Node, int]]:
        if state not in self.known:
            given = self.moves(state)
            self.known[state] = (
                [*given.items()] if isinstance(given, Mapping) else [(t, 1) for t in given]
            )
        return self.known[state]

    def least(
        self,
        key: Callable[[Node], Node] = lambda state: state,
        allows: Callable[[Node, Node], bool] = lambda a, b: True,
        *,
        by_moves: bool = False,
        last_first: bool = False,
    ) -> int | None:
        ties, seen = count(0, -1 if last_first else 1), set[Node]()
        queue = [(0, next(ties), 0, state) for state in self.starts]
        while queue and len(seen) < MOST_STATES:
            rank, _, spent, state = heappop(queue)
            if self.is_goal(state):
                return spent
            if key(state) in seen:
                continue
            seen.add(key(state))
            for target, cost in self._priced(state):
                if key(target) not in seen and allows(state, target):
                    step = 1 if by_moves else cost
                    heappush(queue, (rank + step, next(ties), spent + cost, target))
        return None


def sprung(
    starts: list[Node],
    moves: Moves,
    is_goal: Callable[[Node], bool],
    square: Callable[[Node], Node],
) -> set[str]:
    """Return the names of the mistakes that would change the answer."""
    search = _Search(starts, moves, is_goal)
    least, known = search.least, search.known

    def never(axis: int, sign: int) -> Callable[[Node, Node], bool]:
        def allows(a: Node, b: Node) -> bool:
            here, there = square(a), square(b)
            both = isinstance(here, tuple) and isinstance(there, tuple)
            return not both or (there[axis] - here[axis]) * sign <= 0

        return allows

    if (right := least()) is None:
        return {"no path", "no path, after a search"} if len(known) > 5 else {"no path"}
    wrong = {
        f"never {axis} {sign}": least(allows=never(axis, sign))
        for axis in (-2, -1)
        for sign in (-1, 1)
    }
    if any(square(state) != state for state in known):
        wrong["visits a square once"] = least(square)
        wrong["visits a square once, latest first"] = least(square, last_first=True)
    if any(cost != 1 for pairs in known.values() for _, cost in pairs):
        wrong["takes the fewest moves"] = least(by_moves=True)
    found = {f"{name}: {length is None}" for name, length in wrong.items() if length != right}
    return found | {f"length {right.bit_length()}"}


def of_slides(search: Search) -> set[str]:
    """Return the name of the trap for a piece that slides, if the board springs it."""
    problem = ShortestPath(search.ground, search.piece, starts=search.starts, goals=search.goals)
    space = space_of(problem)
    assert isinstance(space, BoardSpace)
    wrong, right = (_fewest_slides(problem, space, stops_early) for stops_early in (True, False))
    return set() if wrong == right else {"stops a slide at a square that it has seen"}


def _fewest_slides(problem: ShortestPath, space: BoardSpace, stops_early: bool) -> int | None:
    moves = dict.fromkeys(problem.starts, 0)
    queue = list(moves)
    for square in queue:
        for stride in space.strides:
            for target in space.landings(square, stride):
                if target not in moves:
                    moves[target] = moves[square] + 1
                    queue.append(target)
                elif stops_early:
                    break
    return min((moves[goal] for goal in problem.goals if goal in moves), default=None)
