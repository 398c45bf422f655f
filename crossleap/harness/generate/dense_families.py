"""Families in which most nodes are joined, however many edges are wanted."""

from itertools import combinations, permutations
from math import dist
from random import Random

import numpy as np

from crossleap.harness.generate import graph_families
from crossleap.harness.generate.graph_families import GraphDraft


def complete(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    cost, pairs = graph_families.cost_drawer(rng, costs), permutations(range(nodes), 2)
    return GraphDraft(nodes, [(u, v, cost()) for u, v in pairs], 0, nodes - 1)


def nearly_complete(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """With costs of every size, so that a node's distance falls many times."""
    share, pairs = rng.choice((0.3, 0.7, 1, 1)), permutations(range(nodes), 2)
    kept = [(u, v, rng.choice(costs)) for u, v in pairs if rng.random() < share]
    return GraphDraft(nodes, kept, 0, nodes - 1)


def metric(rng: Random, nodes: int, edges: int, costs: range, directed: bool) -> GraphDraft:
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
    joined = [(u, v, int(table[u, v])) for u, v in permutations(range(nodes), 2)]
    return GraphDraft(nodes, joined, 0, nodes - 1)
