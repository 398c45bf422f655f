"""Graphs to test a user's function on. They keep what the user says that it takes."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations
from math import ceil, dist, floor
from random import Random

import numpy as np

from crossleap.generate import graph_families, grounds, negative_families
from crossleap.generate.graph_families import Edge, Family, GraphDraft
from crossleap.generate.graph_fitting import Demands, disguised, fitted
from crossleap.generate.tour_families import TOUR_FAMILIES

USUAL_COSTS = (*grounds.COST_RANGES, range(1, 10), range(1, 30), range(1, 10**10))
EXACT_UNITS = (1, 4, 1024)
"""A cost is a whole number divided by one of these, so that floats add up with no loss."""
OTHER_UNITS = (10, 100, 3 * 10**12, 3 * 10**12)
FEWEST_STEPS = 4
SHARE_OF_SMALL_COSTS = 0.4
SHARE_OF_VARIED_COSTS = 0.7
SHARE_OF_COMPLETE_TOURS = 0.3
SHARE_WITH_A_RING = 0.5
MOST_NODES_OF_ANY_TOUR = 12
Number = int | float
CostedEdges = list[tuple[int, int, Number]]


@dataclass(frozen=True)
class Wanted:
    """What every graph must be like."""

    directed: bool
    promises: Collection[str]
    weighted: bool
    costs: tuple[Number, Number] | None
    is_a_tour: bool
    sign: int = 1
    """-1 if the greatest sum is sought, so that it is positive cycles which matter."""
    needs_exact_sums: bool = False

    @property
    def has_floats(self) -> bool:
        return any(isinstance(end, float) for end in self.costs or ())


@dataclass(frozen=True)
class Drawn:
    """A graph with nodes from 0, and two ends."""

    nodes: int
    edges: CostedEdges
    start: int
    goal: int
    family: str


def draw_graph(rng: Random, wanted: Wanted, nodes: int, is_dense: bool) -> Drawn:
    """Return one that may still break a promise."""
    costs, unit = _whole_costs(rng, wanted, is_dense)
    name, draft = _draft(rng, wanted, nodes, costs, is_dense)
    draft = draft._replace(nodes=max(nodes, draft.nodes))
    if draft.start == draft.goal and "distinct ends" in wanted.promises:
        draft = draft._replace(goal=(draft.start + 1) % draft.nodes)
    if wanted.is_a_tour and ("path" in wanted.promises or rng.random() < SHARE_WITH_A_RING / 2):
        order = rng.sample(range(draft.nodes), draft.nodes)
        ring = [(u, v, rng.choice(costs)) for u, v in pairwise([*order, order[0]])]
        draft = draft._replace(edges=draft.edges + ring)
    demands = Demands(
        range(draft.nodes**2 + len(draft.edges) + 1), costs, wanted.directed, wanted.promises
    )
    draft = disguised(rng, fitted(rng, draft, demands), wanted.directed, {})
    edges: CostedEdges = [
        (u, v, wanted.sign * cost / unit if wanted.has_floats else wanted.sign * cost)
        for u, v, cost in draft.edges
    ]
    return Drawn(draft.nodes, edges, draft.start, draft.goal, name)


def _whole_costs(rng: Random, wanted: Wanted, is_dense: bool) -> tuple[range, int]:
    """Return the costs of one graph, times `sign`, as whole numbers; and what divides them.

    A dense graph mostly gets many different costs, which keep a heap busy.
    """
    is_varied = is_dense and rng.random() < SHARE_OF_VARIED_COSTS
    if not wanted.costs:
        usual = (
            rng.choice(USUAL_COSTS[-1:] if is_varied else USUAL_COSTS)
            if wanted.weighted
            else range(1, 2)
        )
        return (usual if wanted.sign > 0 else range(-usual[-1], 1 - usual[0])), 1
    low, high = sorted(wanted.sign * end for end in wanted.costs)
    units = [1]
    if wanted.has_floats:
        is_exact = wanted.needs_exact_sums or low < 0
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


def _draft(
    rng: Random, wanted: Wanted, nodes: int, costs: range, is_dense: bool
) -> tuple[str, GraphDraft]:
    promises, has_gains = wanted.promises, costs[0] < 0 and "acyclic" not in wanted.promises
    bars_cycles = has_gains and "no negative cycle" in promises
    if bars_cycles and not wanted.directed and costs[-1] >= 0:
        costs, has_gains = range(costs.stop), False
    if "metric" in promises:
        return "metric", GraphDraft(
            nodes, _metric(rng, nodes, costs, wanted.directed), 0, nodes - 1
        )
    is_small_tour = wanted.is_a_tour and nodes <= MOST_NODES_OF_ANY_TOUR
    family: Family
    if "complete" in promises or (is_small_tour and rng.random() < SHARE_OF_COMPLETE_TOURS):
        family = complete
    elif is_dense:
        family = rng.choice((complete, nearly_complete, nearly_complete))
    elif wanted.is_a_tour and (
        not is_small_tour or (nodes > 4 and rng.random() < grounds.SHARE_OF_HARD_TOURS)
    ):
        name = rng.choice(list(TOUR_FAMILIES))
        pairs, cost = TOUR_FAMILIES[name](rng, nodes), graph_families.cost_drawer(rng, costs)
        pairs += [
            (v, u)
            for u, v in pairs
            if wanted.directed and rng.random() < grounds.SHARE_WITH_A_WAY_BACK
        ]
        return name, GraphDraft(1 + max(map(max, pairs)), [(u, v, cost()) for u, v in pairs], 0, 0)
    else:
        family = (
            negative_families.pick(rng, not bars_cycles) if has_gains else graph_families.pick(rng)
        )
    edges = rng.randint(nodes // 2, rng.choice((2, 2, 3, 4)) * nodes)
    name = family.__name__.replace("_", " ")
    if has_gains and family in (complete, nearly_complete):
        return name, negative_families.with_heights(rng, family, nodes, edges, costs)
    return name, family(rng, nodes, edges, costs)


def complete(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    cost, pairs = graph_families.cost_drawer(rng, costs), permutations(range(nodes), 2)
    return GraphDraft(nodes, [(u, v, cost()) for u, v in pairs], 0, nodes - 1)


def nearly_complete(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """With costs of every size, so that a node's distance falls many times."""
    share, pairs = rng.choice((0.3, 0.7, 1, 1)), permutations(range(nodes), 2)
    kept = [(u, v, rng.choice(costs)) for u, v in pairs if rng.random() < share]
    return GraphDraft(nodes, kept, 0, nodes - 1)


def _metric(rng: Random, nodes: int, costs: range, directed: bool) -> list[Edge]:
    """Return the distances between places, or at random, each cut to its cheapest way round."""
    places, table = (
        [(rng.random(), rng.random()) for _ in range(nodes)],
        np.zeros((nodes, nodes), int),
    )
    cost, are_places = graph_families.cost_drawer(rng, costs), rng.choice((True, False))
    for u, v in combinations(range(nodes), 2):
        apart = costs[int(dist(places[u], places[v]) / 1.5 * len(costs))]
        table[u, v] = apart if are_places else cost()
        table[v, u] = cost() if directed and not are_places else table[u, v]
    for via in range(nodes):
        table = np.minimum(table, table[:, via, None] + table[via])
    return [(u, v, int(table[u, v])) for u, v in permutations(range(nodes), 2)]
