"""Which rounding of a problem's costs the backends are given, and when it must be finer."""

from typing import TypeVar

from crossleap.limits import MAX_COST, MAX_TICKS
from crossleap.model import Cost, Distances, Ground, Problem

P = TypeVar("P", bound=Problem)
TOUR_ROOM = MAX_TICKS // 64
"""What the dearest move times the square of the points may come to, in a search by 1-trees."""


def as_searched(problem: P) -> P:
    """Return the problem as a backend first gets it. With few enough digits, that is itself."""
    ground = problem.board
    if not (problem.priced and ground.places) or ground.rounding:
        return problem
    most_units = _most_units(problem)
    dearest = problem.graph.cost_range[1] if problem.graph else ground.cost_bound
    if not ground.is_rounded and (problem.repeats_nodes or dearest <= most_units):
        return problem
    if problem.needs_exact_costs:
        return exact(problem)
    from crossleap.model.rounding import finest, is_fine_throughout

    def rounded() -> Ground:
        return ground.rounded(finest(ground.costs_as_given(), most_units))

    graph = problem.graph
    copy = graph.kept(("rounded", most_units), rounded) if graph else rounded()
    if isinstance(problem, Distances) and not is_fine_throughout(
        copy.costs_as_given(), copy.rounding
    ):
        return exact(problem)
    return problem.but(board=copy)


def exact(problem: P) -> P:
    """Return the problem with ticks that lose nothing, however many digits they need."""
    return problem.but(board=problem.board.unrounded()) if problem.is_rounded else problem


def _most_units(problem: Problem) -> float:
    if problem.optimum != "cheapest":
        return MAX_COST
    ground = problem.board
    is_two_way = problem.graph and not problem.graph.directed
    points = (ground.free_count + 1) * (1 if is_two_way else 2)
    summed = 1 if problem.graph else ground.size
    return TOUR_ROOM / points**2 / summed


def is_fine_for(searched: Problem, cost: Cost, moves: int | None) -> bool:
    """Return whether the best route of a search is the best for the given costs, within the
    tolerance."""
    rounding = searched.board.rounding
    if not (searched.is_rounded and rounding):
        return True
    if searched.optimum == "longest" or moves is None:  # any route's moves may have lost
        return rounding.is_fine_for(cost, searched.board.free_count)
    return cost == 0 or rounding.is_fine_for(cost, moves)


def finer(searched: P, cost: float) -> P:
    """Return the problem with more decimals, given the cost of a good route.

    No move matters more for being dearer than twice that, which makes room for the digits.
    """
    from crossleap.model.rounding import finest

    ground = searched.board
    if cost > 0:
        given, ceiling = ground.costs_as_given(), min(2.0 * cost, MAX_COST)
        for most_units in (_most_units(searched), MAX_COST):
            rounding = finest(given, most_units, ceiling)
            if rounding.places > ground.places:
                return searched.but(board=ground.rounded(rounding))
    return exact(searched)
