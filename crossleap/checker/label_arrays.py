"""The rule "no arc improves a label" on whole arrays, for sums on large boards and graphs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike

from crossleap.arrays import ArcArrays, Integers
from crossleap.checker.board_arrays import Sweep
from crossleap.checker.board_rule import BoardRule
from crossleap.checker.choice import rule_of, suits_arrays
from crossleap.checker.graph_arrays import LargeGraphRule
from crossleap.checker.rejection import IMPROVED, UNFOUNDED, require
from crossleap.model import Problem


def require_no_improvement(offers: Integers, labels: Integers) -> None:
    """`offers` are what some arcs give, and `labels` are those on their heads."""
    require((offers >= labels).all(), IMPROVED)


def best_offers(problem: Problem, labels: Integers, far: int, paying: bool = True) -> Integers:
    """Return for each node the least label one move before it, plus its cost if `paying`."""
    rule = rule_of(problem)
    if isinstance(rule, BoardRule):
        return Sweep(rule, far).least_arriving(labels, paying)
    assert isinstance(rule, LargeGraphRule)
    return rule.least_arriving(labels, far, paying)


def require_best(
    problem: Problem, labels: Integers, before: Integers, sources: Sequence[int], far: int
) -> None:
    """Each label must be 0 on a source, and elsewhere the least that a move from `before` gives.

    No move may be free. Then a label comes from a lower one, and so by induction from a source.
    """
    offers = best_offers(problem, before, far)
    offers[list(sources)] = 0
    require_no_improvement(offers, labels)
    require((offers == labels).all(), UNFOUNDED)


def has_free_moves(problem: Problem) -> bool:
    """Return whether some move may cost 0 or less."""
    rule = rule_of(problem)
    if not problem.priced:
        return False
    if isinstance(rule, BoardRule):
        tolls = [toll for _, _, toll in rule.board.link_units if toll is not None]
        return min([*tolls, np.asarray(rule.costs).min(initial=1)]) <= 0
    assert problem.graph
    return problem.graph.cost_range[0] <= 0


def arcs_of(problem: Problem, kind: DTypeLike) -> ArcArrays:
    """Return every move's tail, head and cost. Several between two nodes may all stand in them."""
    rule = rule_of(problem)
    if graph := problem.graph:
        tails, heads = np.asarray(graph.tails), np.asarray(graph.heads)
        costs = np.array(graph.costs, kind) if problem.priced else np.ones(len(tails), kind)
        if graph.directed:
            return tails, heads, costs
        return np.r_[tails, heads], np.r_[heads, tails], np.r_[costs, costs]
    if isinstance(rule, BoardRule) and suits_arrays(rule) and not rule.rays:
        return Sweep(rule, far=rule.board.size).arcs(kind)
    arcs = np.array(list(rule.arcs()), kind).reshape(-1, 3)
    return arcs[:, 0].astype(np.int32), arcs[:, 1].astype(np.int32), arcs[:, 2]
