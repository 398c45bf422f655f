"""Check the form of an answer that is more than one route: k routes, a table, or a cycle."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from crossleap.checker.cycles import require_improving
from crossleap.checker.rejection import RejectionError, require
from crossleap.checker.route import check_route
from crossleap.errors import plural, quote
from crossleap.model import Answer, Cost, Distances, KShortest, Naming, Problem, Walk
from crossleap.model.cost import cost_text, matches


def read_route(problem: Problem, path: Any) -> Walk:
    """Return a claimed path in the form that `check_route` takes."""
    try:
        return problem.board.walk(path)
    except (TypeError, ValueError, OverflowError):
        raise RejectionError(f"its path is not a list of {problem.board.noun}s") from None


def measured_routes(problem: KShortest, answer: Answer, name: Naming = str) -> Answer:
    """Return it with each route's own cost, and with the first as its `path`."""
    require(isinstance(answer.paths, list | tuple) and answer.paths, "it lists no route")
    routes = [read_route(problem, path) for path in answer.paths or ()]
    require(len(routes) <= problem.k, f"it lists {len(routes)} routes, and k is {problem.k}")
    costs: list[Cost] = []
    for number, route in enumerate(routes, 1):
        try:
            costs.append(check_route(problem, route, name).length)
        except RejectionError as rejection:
            raise RejectionError(f"{problem.noun} {number}: {rejection}") from None
    require(len(set(map(tuple, routes))) == len(routes), f"it lists a {problem.noun} twice")
    for number, (before, cost) in enumerate(pairwise(costs), 2):
        is_in_order = before <= cost or matches(float(before), cost)
        require(is_in_order, f"{problem.noun} {number} is shorter than the one before it")
    if (said := answer.costs) is not None:
        require(len(said) == len(costs), f"it has {plural(len(said), 'cost')} for its routes")
        for claimed, cost in zip(said, costs, strict=True):
            require(matches(claimed, cost), f"it says {quote(claimed)}, not {cost_text(cost)}")
    first = routes[0] if answer.path is None else read_route(problem, answer.path)
    require(tuple(first) == tuple(routes[0]), "its path is not the first of its paths")
    return replace(answer, path=first, paths=list(map(list, routes)), costs=costs)


def read_table(problem: Distances, given: Any) -> Any:
    """Return a claimed table as an array of the right shape."""
    from crossleap.model.tables import from_json_lists

    shape = (len(problem.pairs),) if problem.pairs else (problem.rows, problem.board.size)
    try:
        table = given if getattr(given, "dtype", None) == "float64" else from_json_lists(given)
    except ValueError:
        raise RejectionError("its table holds what is no number") from None
    require(table.shape == shape, f"its table is not {' rows of '.join(map(str, shape))} numbers")
    return table


def with_its_cycle(problem: Problem, answer: Answer) -> Answer:
    """Return an answer that says unbounded, if any cycle that it gives does improve a route."""
    require(problem.may_be_unbounded and problem.finishes, "this question cannot be unbounded")
    if answer.cycle is None:
        return answer
    require_improving(problem, cycle := list(read_route(problem, answer.cycle)))
    return replace(answer, cycle=cycle)
