"""Check a route, move by move."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from crossleap.checker.choice import rule_of
from crossleap.checker.objectives import objective_of
from crossleap.checker.questions import demands_of
from crossleap.checker.rejection import IllegalMoveError, RejectionError, require
from crossleap.checker.rule import Rule
from crossleap.errors import quote
from crossleap.model import Cost, Naming, Node, Problem, Route, Walk


class Measures(NamedTuple):
    """The length of a legal route."""

    moves: int
    cost: Cost | None
    """None where costs play no part."""
    edges: list[int] | None = None
    times: list[Cost] | None = None
    """These two as an `Answer` has them."""

    @property
    def length(self) -> Cost:
        """The cost, or without one the moves."""
        return self.moves if self.cost is None else self.cost


def check_route(
    problem: Problem, route: Walk, name: Naming = str, edges: Sequence[int] | None = None
) -> Measures:
    """Return the moves and the cost of a route that is legal and does what was asked.

    Of several faults the earliest is raised. Whether a better route exists is not looked at.
    """
    problem = with_exact_costs(problem)
    rule, objective = rule_of(problem), objective_of(problem)
    _check_beginning(problem, route, name)
    ticks = 0
    for move, price in rule.priced_moves(route):
        if price is None:
            _check_so_far(problem, rule, legal := tuple(islice(route, move + 1)), name)
            _check_limits_so_far(problem, legal, name)
            raise _illegal(rule, move + 1, route[move], route[move + 1], name)
        ticks = objective.combine(ticks, price) if move else price
    _check_so_far(problem, rule, route, name)
    try:
        demands_of(problem).at_the_end(problem, route, name)
    except RejectionError:
        _check_limits_so_far(problem, route, name)
        raise
    moves = len(route) - 1
    if problem.is_cycle:
        if (price := rule.price(route[-1], route[0])) is None:
            raise _illegal(rule, len(route), route[-1], route[0], name)
        moves, ticks = moves + 1, ticks + price
    if problem.has_limits:
        return _within_limits(problem, route, name, edges)
    made = _measured(problem, moves, ticks)
    if not problem.is_rounded:
        return made
    from crossleap.checker.rounded import cost_as_given

    return Measures(moves, cost_as_given(problem, route))


def _within_limits(
    problem: Problem, route: Walk, name: Naming, edges: Sequence[int] | None
) -> Measures:
    from crossleap.checker.limited import Limits

    limits, walked = Limits(problem), (*route, route[0]) if problem.is_cycle else route
    taken = limits.along(walked, name, edges)
    made = _measured(problem, len(walked) - 1, taken.ticks)
    if problem.graph:
        made = made._replace(edges=[edge for edge in taken.edges if edge is not None])
    if limits.closes:
        made = made._replace(times=[limits.number(0, time) for time in taken.times[: len(route)]])
    return made


def with_exact_costs(problem: Problem, certificate: object = None) -> Problem:
    """Return the problem with no cost rounded, if its answer or its search had every digit."""
    was_exact = isinstance(certificate, dict) and certificate.get("rounding") == "none"
    if problem.is_rounded and (was_exact or (problem.needs_exact_costs and not problem.count)):
        return problem.but(board=problem.board.unrounded())
    return problem


def _check_beginning(problem: Problem, route: Walk, name: Naming) -> None:
    require(len(route) > 0, "the path is empty")
    require(not isinstance(route, Route) or len(route.rows) == len(route.cols), "the path is torn")
    first, starts, ground = route[0], problem.starts, problem.board
    if starts and first not in starts:
        due = name(starts[0]) if len(starts) == 1 else "a start"
        raise RejectionError(f"the path starts on {name(first)}, not on {due}", 0)
    if not ground.is_free(first):
        raise RejectionError(f"the path starts on {name(first)}, which is no free {ground.noun}", 0)


def _check_so_far(problem: Problem, rule: Rule, route: Walk, name: Naming) -> None:
    if not problem.repeats_nodes and rule.has_repeats(route):
        seen = set()
        for step, node in enumerate(route):
            if node in seen:
                demands_of(problem).so_far(problem, tuple(islice(route, step)), name)
                raise RejectionError(f"the {problem.noun} visits {name(node)} twice", step)
            seen.add(node)
    demands_of(problem).so_far(problem, route, name)


def _check_limits_so_far(problem: Problem, route: Walk, name: Naming) -> None:
    if problem.has_limits:
        from crossleap.checker.limited import Limits

        Limits(problem).along(route, name)


def _measured(problem: Problem, moves: int, ticks: int) -> Measures:
    demands_of(problem).of_moves(problem, moves)
    return Measures(moves, problem.scale.cost(ticks) if problem.priced else None)


def _illegal(rule: Rule, number: int, a: Node, b: Node, name: Naming) -> IllegalMoveError:
    verdict = f", from {name(a)} to {name(b)}, is illegal: {rule.why_illegal(a, b, name)}"
    return IllegalMoveError(f"move {number}", verdict, number)


def check_leaps(problem: Problem, leaps: Any) -> tuple[Node, Measures]:
    """Return the start and the measures of a route given by how often it makes each leap."""
    require(not problem.board.is_finite, "only the endless board takes a route by its leaps")
    require(isinstance(leaps, list | tuple), "its leaps are not a list")
    rule = rule_of(problem)
    down = right = moves = ticks = 0
    for leap in leaps:
        is_triple = isinstance(leap, list | tuple) and list(map(type, leap)) == [int, int, int]
        require(is_triple and leap[2] >= 0, f"{quote(leap)} is not a leap and how often it is made")
        r, c, times = leap
        if (price := rule.price((0, 0), (r, c))) is None:
            why = rule.why_illegal((0, 0), (r, c), str)
            raise IllegalMoveError("a leap", f" is illegal: {why}")
        down += r * times
        right += c * times
        moves += times
        ticks += price * times
    starts = [(r, c) for r, c in problem.starts if (r + down, c + right) in problem.finishes]
    require(starts, f"its leaps add up to {down},{right}, which leads from no start to a goal")
    return starts[0], _measured(problem, moves, ticks)
