"""The certificate `cycle`: a cycle that improves a route, and a route that touches it."""

from collections.abc import Sequence

from crossleap.checker.choice import rule_of
from crossleap.checker.objectives import objective_of
from crossleap.checker.rejection import Shown, ShownUnbounded, require
from crossleap.checker.tables import read_node, read_nodes
from crossleap.model import Certificate, Cost, Journey, Node, Problem
from crossleap.model.cost import cost_text


def _ticks(problem: Problem, route: Sequence[Node], what: str) -> int:
    require(route and problem.board.is_free(route[0]), f"its {what} begins nowhere")
    prices = [price for _, price in rule_of(problem).priced_moves(problem.board.walk(route))]
    require(None not in prices, f"its {what} makes an illegal move")
    return sum(price or 0 for price in prices)


def require_improving(problem: Problem, cycle: Sequence[Node]) -> Cost:
    """Return the cost of a cycle that makes a sum better each time round."""
    require(problem.may_be_unbounded, "no cycle can improve such a route")
    ticks = _ticks(problem, [*cycle, *cycle[:1]], "cycle")
    cost = problem.scale.cost(ticks)
    require(ticks * objective_of(problem).sign < 0, f"its cycle costs {cost_text(cost)}")
    return cost


def unbounded(problem: Journey, certificate: Certificate) -> Shown:
    ground, keys = problem.board, certificate.get("route")
    cost = require_improving(problem, cycle := read_nodes(ground, certificate.get("cycle")))
    require(isinstance(keys, list), "it has no route")
    route = [read_node(ground, key) for key in keys or ()]
    _ticks(problem, route, "route")
    require(route[0] in problem.starts, "its route begins on no start")
    require(route[-1] in problem.goals, "its route ends on no goal")
    require(not set(route).isdisjoint(cycle), "its route does not touch its cycle")
    reason = (
        f"a route to a goal can go round a cycle that costs {cost_text(cost)}, as often as it likes"
    )
    return ShownUnbounded(reason, cycle=cycle)
