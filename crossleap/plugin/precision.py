"""Which rounding of a problem's costs the backends are given, and when it must be finer."""

from typing import TypeVar

from crossleap.limits import MAX_COST
from crossleap.model import Cost, Ground, Problem

P = TypeVar("P", bound=Problem)
FEW_ROWS = 8
"""A table of more rows is likely to have an entry for which a doubtful rounding is too coarse."""


def as_searched(problem: P) -> P:
    """Return the problem as a backend first gets it. With few enough digits, that is itself."""
    ground, graph = problem.board, problem.graph
    if ground.rounding or not problem.has_too_many_digits:
        return problem
    if problem.needs_exact_costs:
        return exact(problem)
    from crossleap.model.rounding import finest

    def rounded() -> Ground:
        return ground.rounded(finest(ground.costs_as_given(), problem.most_units))

    copy = graph.kept(("rounded", problem.most_units), rounded) if graph else rounded()
    searched = problem.but(board=copy)
    has_many_rows = problem.rows > FEW_ROWS
    return exact(problem) if has_many_rows and not is_fine_throughout(searched) else searched


def exact(problem: P) -> P:
    """Return the problem with ticks that lose nothing, however many digits they need."""
    if not problem.is_rounded:
        return problem
    ground, graph = problem.board, problem.graph
    return problem.but(board=graph.kept("exact", ground.unrounded) if graph else ground.unrounded())


def is_fine_throughout(searched: Problem) -> bool:
    """Return whether the rounding keeps every cost, and so every sum, within the tolerance."""
    ground = searched.board
    if not (searched.is_rounded and ground.rounding):
        return True
    return ground.rounding.keeps(ground.costs_as_given())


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
        for most_units in (searched.most_units, MAX_COST):
            rounding = finest(given, most_units, ceiling)
            if rounding.places > ground.places:
                return searched.but(board=ground.rounded(rounding))
    return exact(searched)
