"""Problems whose costs a search had to round: what a route really costs, and what is proved."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from crossleap.arrays import Flags, Floats
from crossleap.checker.board_rule import BoardRule
from crossleap.checker.memory import Loss, memory_of
from crossleap.checker.rejection import Shown, require
from crossleap.limits import MAX_COST, MAX_TICKS
from crossleap.model import Board, Certificate, Cost, Graph, Ground, Node, Problem, Scale, Walk
from crossleap.model.cost import TOLERANCE, exactly, with_tolerance
from crossleap.model.rounding import DIAGONAL, MOST_FLOAT_PLACES, Rounding, exact_units

MOST_RAISED, FLOAT_ERROR = 2e-12, 1e-15
"""The share by which a rounded cost may be above the given one; and that which a float loses."""

Moves = list[tuple[Node, Node]]
NO_ROUNDING = "its rounding is not a number of places and a ceiling that 64 bits hold"


def cost_as_given(problem: Problem, route: Walk) -> Cost:
    """Return the cost of a legal route, added up exactly from the costs as they were given."""
    moves = list(pairwise([*route, route[0]] if problem.is_cycle else route))
    if graph := problem.graph:
        return with_tolerance(_on_a_graph(graph, moves))
    assert isinstance(problem.board, Board)
    return with_tolerance(_on_a_board(problem, problem.board, moves))


def _on_a_graph(graph: Graph, moves: Moves) -> Cost:
    pairs = [(graph.index(a), graph.index(b)) for a, b in moves]
    is_visited = np.zeros(graph.size, bool)
    is_visited[[index for pair in pairs for index in pair]] = True
    wanted, given = set(pairs), graph.costs_as_given()
    cheapest: dict[tuple[int, int], Any] = {}
    for edge in _edges_within(graph, is_visited, pairs):
        forward = graph.tails[edge], graph.heads[edge]
        for pair in wanted.intersection([forward] if graph.directed else [forward, forward[::-1]]):
            cheapest[pair] = min(given[edge], cheapest.get(pair, given[edge]))
    units, places = exact_units([cheapest[pair] for pair in pairs])
    return exactly(sum(units), 0, places)


def _edges_within(graph: Graph, is_visited: Flags, pairs: list[tuple[int, int]]) -> list[int]:
    """Return the edges that join the two ends of a move, in either order."""
    tails, heads = np.asarray(graph.tails), np.asarray(graph.heads)
    (edges,) = (is_visited[tails] & is_visited[heads]).nonzero()
    keys = [key for a, b in pairs for key in (a * graph.size + b, b * graph.size + a)]
    is_a_move = np.isin(tails[edges].astype(np.int64) * graph.size + heads[edges], keys)
    return list(edges[is_a_move].tolist())


def _on_a_board(problem: Problem, board: Board, moves: Moves) -> Cost:
    """The board's own rule prices each move, with exact units on the squares that it meets."""
    given, landings = board.costs_as_given(), [board.index(b) for _, b in moves]
    units, places = exact_units([*(given[index] for index in landings), *given[board.size :]])
    rule = BoardRule(problem, board)
    rule.costs = defaultdict(int, zip(landings, units, strict=False))
    rule.links = {}
    for (a, b, toll), exact in zip(board.links, units[len(landings) :], strict=True):
        rule.links.setdefault(a, []).append((b, None if toll is None else exact))
    has_roots = problem.piece.costs_root_two
    rule.scale = Scale.for_roots(sum(units), places) if has_roots else Scale(places=places)
    return rule.scale.cost(sum(rule.price(a, b) or 0 for a, b in moves))


def as_searched(problem: Problem, certificate: Certificate) -> Problem:
    """Return the problem with the costs that the certificate argues about."""
    ground, said = problem.board, certificate["rounding"]
    require(problem.priced, "it rounds costs, which play no part")
    if said == "none":
        is_exact = ground.rounding and not ground.is_rounded
        return problem if is_exact else problem.but(board=ground.unrounded())
    require(not problem.needs_exact_costs or problem.count, "it rounds costs that must be exact")
    require(problem.has_too_many_digits, "it rounds costs that need no rounding")
    is_pair = isinstance(said, list) and len(said) == 2
    require(is_pair and type(said[0]) is int and type(said[1]) in (int, float), NO_ROUNDING)
    rounding = Rounding(*said)
    require(0 <= rounding.places <= MOST_FLOAT_PLACES, NO_ROUNDING)
    require(0 < rounding.ceiling <= MAX_COST, NO_ROUNDING)
    if rounding == ground.rounding:
        return problem
    costs = np.minimum(np.asarray(ground.costs_as_given(), float), rounding.ceiling)
    require(costs.sum() * 10.0**rounding.places <= MAX_TICKS, NO_ROUNDING)
    return problem.but(board=ground.rounded(rounding))


def _units_and_costs(ground: Ground) -> tuple[Floats, Floats]:
    """Return the units that an argument adds up, and what the given costs come to in those."""
    if isinstance(ground, Graph):
        units = np.asarray(ground.costs, float)
    else:
        assert isinstance(ground, Board)
        landings = ground.flat_costs or [ground.unit_landing] * ground.size
        tolls = [toll or 0 for _, _, toll in ground.link_units]
        units = np.r_[np.asarray(landings, float), np.array(tolls, float)]
    with np.errstate(over="ignore"):
        return units, np.asarray(ground.costs_as_given(), float) * 10.0**ground.places


def loss_of(ground: Ground) -> Loss:
    """Confirm that no cost was raised, whatever code did the rounding, and say what was lost."""
    memory = memory_of(ground)
    if memory.loss is None:
        units, costs = _units_and_costs(ground)
        excess = 0.0 if ground.rounding else 0.5  # see `for_given_costs`
        is_raised = units > costs * (1 + MOST_RAISED) + excess
        require(units.min() >= 0 and not is_raised.any(), "a rounded cost is above the given one")
        is_negligible = bool((units >= costs * (1 - TOLERANCE / 2)).all())
        is_free = units == 0
        makes_free_moves = any(np.asarray(ground.costs_as_given())[is_free])
        memory.loss = Loss(
            is_below_a_unit=bool((units + 1 >= costs * (1 - FLOAT_ERROR)).all()),
            is_negligible=is_negligible and not makes_free_moves,
            makes_free_moves=makes_free_moves,
        )
    return memory.loss


def for_given_costs(searched: Problem, shown: Shown) -> Shown:
    """Return what an argument about rounded costs shows of the given ones: only a lower bound.

    Stored certificates that name no rounding argue about costs that were rounded to the nearest
    unit, so each move may have been counted half a unit too dear.
    """
    loss_of(searched.board)
    if shown.length is None:
        return shown
    bound, may_be_slack, ground = shown.length, shown.may_be_slack, searched.board
    if ground.rounding is None:
        excess = DIAGONAL * ground.free_count / 2 * 10.0**-ground.places
        may_be_slack = may_be_slack or excess > bound * TOLERANCE / 4
        bound = max(0.0, bound - excess)
    return replace(
        shown,
        reason=f"{shown.reason}, with the costs rounded to {ground.places} decimal places",
        length=with_tolerance(bound),
        count=None,
        bound_only=True,
        may_be_slack=may_be_slack,
        rounding=ground.rounding,
    )
