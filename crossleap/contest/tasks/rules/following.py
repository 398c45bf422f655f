"""Follow a printed route through a task's rules."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from crossleap.checker import IllegalMoveError, RejectionError
from crossleap.contest.tasks.search import StateSpace
from crossleap.harness.cases.instance import Position
from crossleap.model import Graph, Naming, Node

Reached = dict[Node, tuple[int, Node]]
"""For each state that a route can be in, its least cost and the state before."""
Where = Callable[[Node], Position | None]


def follow(
    space: StateSpace,
    where: Where,
    route: Sequence[Position],
    name: Naming,
    why: Callable[[Node, Position], str | None],
    objection: Callable[[], str | None],
) -> Graph:
    """Return the cheapest states of a route as a line of nodes from 1, with each move's cost.

    `why` gives the rules' reason against a move, and `objection` against a legal route.
    """
    trail: list[Reached] = [
        {state: (0, None) for state in space.starts if where(state) == route[0]}
    ]
    if not trail[0]:
        raise RejectionError(f"the path starts on {name(route[0])}, which is no start")
    for number, position in enumerate(route[1:], 1):
        trail.append(_step(space, where, trail[-1], position))
        if not trail[-1]:
            reason = next(filter(None, (why(state, position) for state in trail[-2])), None)
            verdict = f"illegal: {reason}" if reason else "against the task's rules"
            move = f", from {name(route[number - 1])} to {name(position)}, is "
            raise IllegalMoveError(f"move {number}", move + verdict)
    if not (ends := list(filter(space.is_goal, trail[-1]))):
        raise RejectionError(f"the path ends on {name(route[-1])}, which is no goal")
    if said := objection():
        raise IllegalMoveError(str(said), "")
    state, spent = min(ends, key=lambda end: trail[-1][end][0]), []
    for reached in reversed(trail):
        cost, state = reached[state]
        spent.append(cost)
    costs = [after - before for before, after in pairwise(reversed(spent))]
    return Graph(len(route), [(node, node + 1, cost) for node, cost in enumerate(costs, 1)], True)


def _step(space: StateSpace, where: Where, before: Reached, position: Position) -> Reached:
    """A move may pass through states that are nowhere, such as the middle of a jump."""
    reached: Reached = {}
    waiting = [(state, spent, state) for state, (spent, _) in before.items()]
    passed: dict[Node, int] = {}
    for state, spent, origin in waiting:
        following = space.moves(state)
        for target in following:
            cost = spent + (following[target] if isinstance(following, Mapping) else 1)
            place = where(target)
            if place is None and cost < passed.get(target, cost + 1):
                passed[target] = cost
                waiting.append((target, cost, origin))
            elif place == position and (target not in reached or cost < reached[target][0]):
                reached[target] = cost, origin
    return reached
