"""Follow a printed route through a task's rules."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from crossleap.checker import IllegalMoveError, RejectionError
from crossleap.model import Graph, Node
from crossleap.model.ground import Naming
from crossleap.tasks.instance import Position
from crossleap.tasks.rules import Rules
from crossleap.tasks.view import View, from_zero

Reached = dict[Node, tuple[int, Node]]
"""For each state that a route can be in, its least cost and the state before."""


def follow(rules: Rules, view: View, route: Sequence[Position], name: Naming) -> Graph:
    """Return the cheapest states of a route as a line of nodes from 1, with each move's cost."""
    with rules.running():
        starts = (state for state in rules.starts(view) if rules.position(view, state) == route[0])
        trail: list[Reached] = [dict.fromkeys(starts, (0, None))]
        if not trail[0]:
            raise RejectionError(f"the path starts on {name(route[0])}, which is no start")
        moves = rules.mover(view)
        for number, position in enumerate(route[1:], 1):
            trail.append(_step(rules, view, moves, trail[-1], position))
            if not trail[-1]:
                move = f", from {name(route[number - 1])} to {name(position)}, is "
                raise IllegalMoveError(
                    f"move {number}", move + _why(rules, view, trail[-2], position)
                )
        if not (ends := list(filter(rules.goal_test(view), trail[-1]))):
            raise RejectionError(f"the path ends on {name(route[-1])}, which is no goal")
        if rules.defines("objection"):
            seen = [_as_rules_see(rules, position) for position in route]
            if objection := rules.names["objection"](view, seen):
                raise IllegalMoveError(str(objection), "")
    state, spent = min(ends, key=lambda end: trail[-1][end][0]), []
    for reached in reversed(trail):
        cost, state = reached[state]
        spent.append(cost)
    costs = [after - before for before, after in pairwise(reversed(spent))]
    return Graph(len(route), [(node, node + 1, cost) for node, cost in enumerate(costs, 1)], True)


def _step(
    rules: Rules, view: View, moves: Callable[[Node], Any], before: Reached, position: Position
) -> Reached:
    """A move may pass through states that are nowhere, such as the middle of a jump."""
    reached: Reached = {}
    waiting = [(state, spent, state) for state, (spent, _) in before.items()]
    passed: dict[Node, int] = {}
    for state, spent, origin in waiting:
        following = moves(state)
        for target in following:
            cost = spent + (following[target] if isinstance(following, Mapping) else 1)
            where = rules.position(view, target)
            if where is None and cost < passed.get(target, cost + 1):
                passed[target] = cost
                waiting.append((target, cost, origin))
            elif where == position and (target not in reached or cost < reached[target][0]):
                reached[target] = cost, origin
    return reached


def _why(rules: Rules, view: View, before: Reached, position: Position) -> str:
    if rules.defines("why"):
        for state in before:
            if reason := rules.names["why"](view, state, _as_rules_see(rules, position)):
                return f"illegal: {reason}"
    return "against the task's rules"


def _as_rules_see(rules: Rules, position: Position) -> Any:
    if rules.spec.graph:
        return position - rules.spec.file.base
    return from_zero(position) if isinstance(position, tuple) else position
