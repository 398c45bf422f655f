"""Graphs to test a user's function on. They keep what the user says that it takes."""

from math import ceil, floor
from random import Random
from typing import NamedTuple

from crossleap.harness.functions.signature import Number, Signature
from crossleap.harness.generate.graph_fitting import Demands, disguised, fitted
from crossleap.harness.generate.graphs import DENSE, Wanted, with_a_tour
from crossleap.harness.generate.grounds import GRAPH_COSTS, SHARE_OF_HARD_TOURS
from crossleap.harness.generate.tour_families import TOUR_FAMILIES

EXACT_UNITS = (1, 4, 1024)
"""A cost is a whole number divided by one of these, so that floats add up with no loss."""
OTHER_UNITS = (10, 100, 3 * 10**12, 3 * 10**12)
FEWEST_STEPS = 4
SHARE_OF_SMALL_COSTS = 0.4
SHARE_OF_VARIED_COSTS = 0.7
SHARE_OF_COMPLETE_TOURS = 0.3
SHARE_WITH_A_RING = 0.25
FEWEST_NODES_OF_A_HARD_TOUR, MOST_NODES_OF_ANY_TOUR = 4, 12


class Drawn(NamedTuple):
    """A graph with nodes from 0, and two ends."""

    nodes: int
    edges: list[tuple[int, int, Number]]
    start: int
    goal: int
    family: str


def draw_graph(
    rng: Random, signature: Signature, nodes: int, is_dense: bool, needs_exact_sums: bool
) -> Drawn:
    """Return one that may still break a promise."""
    costs, unit = _whole_costs(rng, signature, is_dense, needs_exact_sums)
    promises, directed = signature.promises, signature.directed
    if "no negative cycle" in promises and not directed and costs[-1] >= 0:
        costs = range(max(0, costs[0]), costs.stop)  # a two-way edge is a cycle
    wanted = Wanted(costs, directed, promises)
    name = _family(rng, signature, wanted, nodes, is_dense)
    draft = wanted.draft(rng, name, nodes)
    draft = draft._replace(nodes=max(nodes, draft.nodes))
    if draft.start == draft.goal and "distinct ends" in promises:
        draft = draft._replace(goal=(draft.start + 1) % draft.nodes)
    if signature.question == "tour" and ("path" in promises or rng.random() < SHARE_WITH_A_RING):
        draft = with_a_tour(rng, draft, True, costs)
    demands = Demands(range(draft.nodes**2 + len(draft.edges) + 1), costs, directed, promises)
    graph = disguised(rng, fitted(rng, draft, demands), directed, {})
    signed = [(u, v, signature.sign * cost) for u, v, cost in graph.edges]
    edges = [(u, v, cost / unit if signature.has_floats else cost) for u, v, cost in signed]
    return Drawn(graph.nodes, edges, graph.start, graph.goal, name)


def _family(rng: Random, signature: Signature, wanted: Wanted, nodes: int, is_dense: bool) -> str:
    is_a_tour = signature.question == "tour"
    if "complete" in signature.promises:
        return wanted.some_family(rng)
    if is_dense:
        return rng.choice([*DENSE, "nearly complete"])
    if is_a_tour and nodes <= MOST_NODES_OF_ANY_TOUR:
        if rng.random() < SHARE_OF_COMPLETE_TOURS:
            return "complete"
        is_a_tour = nodes > FEWEST_NODES_OF_A_HARD_TOUR and rng.random() < SHARE_OF_HARD_TOURS
    return rng.choice(list(TOUR_FAMILIES)) if is_a_tour else wanted.some_family(rng)


def _whole_costs(
    rng: Random, signature: Signature, is_dense: bool, needs_exact_sums: bool
) -> tuple[range, int]:
    """Return the costs of one graph, times `sign`, as whole numbers; and what divides them.

    A dense graph mostly gets many different costs, which keep a heap busy.
    """
    is_varied = is_dense and rng.random() < SHARE_OF_VARIED_COSTS
    if not signature.costs:
        usual = (
            rng.choice(GRAPH_COSTS[-1:] if is_varied else GRAPH_COSTS)
            if signature.weighted
            else range(1, 2)
        )
        return (usual if signature.sign > 0 else range(-usual[-1], 1 - usual[0])), 1
    low, high = sorted(signature.sign * end for end in signature.costs)
    units = [1]
    if signature.has_floats:
        is_exact = needs_exact_sums or low < 0
        units = [*EXACT_UNITS, *(() if is_exact else OTHER_UNITS)]
        units = [
            x for x in units if (high - low) * x >= FEWEST_STEPS and max(high, -low) * x < 2**53
        ]
    unit = (
        rng.choice(units[-1:] if is_varied else units)
        if units
        else max(x.as_integer_ratio()[1] for x in (low, high))
    )
    costs = range(ceil(low * unit), floor(high * unit) + 1)
    if low >= 0 and not is_varied and rng.random() < SHARE_OF_SMALL_COSTS:
        costs = costs[: rng.choice((2, 3, 10))]
    return costs, unit
