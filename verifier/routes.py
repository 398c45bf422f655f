"""When a route does what was asked, and what it costs."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from .errors import Json, listed, require, whole_numbers
from .exact import Number
from .ground import Node, frozen
from .limits import Limits
from .problem import Problem


class Length(NamedTuple):
    """The length of a route."""

    moves: int
    cost: Number
    """The sum of its moves' costs, or for a bottleneck the worst of them."""
    times: tuple[Number, ...] = ()


def read_route(problem: Problem, path: Json) -> list[Node]:
    route = list(map(frozen, listed(path, "a route")))
    require(route, "a route is empty")
    for node in route:
        require(problem.ground.has(node), f"a route visits {node!r}, which is no node or is a wall")
    return route


def costs_along(problem: Problem, route: list[Node]) -> list[Number]:
    costs = []
    for tail, head in pairwise(route):
        moves = problem.moves(tail, toward=head)
        require(head in moves, f"no move leads from {tail!r} to {head!r}")
        costs.append(moves[head])
    return costs


def length_of_route(problem: Problem, route: list[Node], edges: Json = None) -> Length:
    """Return the length of a route that does all that was asked, short of being the best."""
    require(not problem.starts or route[0] in problem.starts, "a route begins on no start")
    require(not problem.ends or route[-1] in problem.ends, "a route ends on no goal")
    if not problem.repeats_nodes or (problem.kind == "k-shortest" and not problem.walks):
        require(len(set(route)) == len(route), "a route visits a node twice")
    require(len(route) >= 3 or not problem.closed, "a closed route needs three nodes")
    require(len(route) >= 2 or problem.kind != "simple-path", "a simple path needs a move")
    walked = [*route, route[0]] if problem.closed else route
    if problem.kind == "tour":
        _check_tour(problem, route, set(pairwise(walked)))
    costs = costs_along(problem, walked)
    _check_moves(problem, len(costs))
    require(edges is None or problem.has_limits, "it names edges, and no limit needs them")
    if problem.has_limits:
        way = Limits(problem).along(walked, edges and listed(edges, "its edges"))
        return Length(len(costs), way.cost, way.times[: len(route)] if problem.windows else ())
    if problem.is_bottleneck:
        worst = max if problem.objective == "minimax" else min
        return Length(len(costs), worst(costs, default=0))
    return Length(len(costs), sum(costs))


def _check_tour(problem: Problem, route: list[Node], moves: set[tuple[Node, Node]]) -> None:
    require(len(route) == len(problem.ground.nodes), "the tour leaves out a node")
    for tail, head in problem.fixed_edges:
        is_used_backward = (head, tail) in moves and not problem.ground.is_one_way
        require((tail, head) in moves or is_used_backward, "the tour leaves out a fixed edge")
    for step, node in problem.clues:
        require(1 <= step <= len(route) and route[step - 1] == node, f"it misses the clue {step}")


def _check_moves(problem: Problem, moves: int) -> None:
    require(problem.exact_moves in (None, moves), f"a route has {moves} moves, not {problem.k}")
    is_too_long = problem.most_moves is not None and moves > problem.most_moves
    require(not is_too_long, f"a route has {moves} moves, and may have {problem.most_moves}")


def tally_of_leaps(leaps: Json) -> Counter[Node]:
    """Read a route on the endless board that is given as [down, right, times] for each leap."""
    tally: Counter[Node] = Counter()
    for leap in listed(leaps, "its leaps"):
        down, right, times = whole_numbers(leap, "a leap and how often it is made", 3)
        require(times >= 0, "a leap is made less than never")
        tally[down, right] += times
    return tally


def tally_of_route(route: list[Node]) -> Counter[Node]:
    return Counter((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(route))


def length_of_leaps(problem: Problem, tally: Counter[Node]) -> Length:
    """On the endless board all squares are alike, so the order of the leaps does not matter."""
    require(problem.ground.is_endless, "only the endless board takes a route by its leaps")
    down = sum(leap[0] * times for leap, times in tally.items())
    right = sum(leap[1] * times for leap, times in tally.items())
    arrives = any((row + down, col + right) in problem.ends for row, col in problem.starts)
    require(arrives, "its leaps lead from no start to a goal")
    cost = sum(costs_along(problem, [(0, 0), leap])[0] * times for leap, times in tally.items())
    _check_moves(problem, tally.total())
    return Length(tally.total(), cost)


def check_improving(problem: Problem, cycle: list[Node]) -> None:
    """Going round the cycle must make a sum better."""
    require(cycle and not problem.is_bottleneck, "no such cycle can improve a route")
    cost = sum(costs_along(problem, [*cycle, cycle[0]]))
    require(cost * problem.sign < 0, "its cycle improves nothing")
