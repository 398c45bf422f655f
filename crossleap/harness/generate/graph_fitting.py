"""Make a draft of a graph keep some limits and promises, and hide how it was made."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from crossleap.arrays import Integers, Ticks
from crossleap.harness.cases.columns import LONG
from crossleap.harness.cases.edges import as_matrix, search_tree
from crossleap.harness.generate.graph_families import Edge, GraphDraft
from crossleap.harness.generate.ranges import dearest_tenth

PAIRS_AN_EDGE_IF_DENSE = 10
SHARE_RENAMED = 0.8
SHARE_TURNED_ROUND = 0.5
ORDERS = ("shuffled", "shuffled", "reversed", "kept")


class Demands(NamedTuple):
    """The limits and the promises that a graph must keep."""

    edges: range
    costs: range
    directed: bool
    promises: Collection[str]


class GraphArrays(NamedTuple):
    """A draft whose edges are in arrays."""

    nodes: int
    tails: Integers
    heads: Integers
    costs: Ticks
    start: int
    goal: int

    @classmethod
    def of(cls, draft: GraphDraft) -> "GraphArrays":
        try:
            flat = np.fromiter(chain.from_iterable(draft.edges), np.int64, 3 * len(draft.edges))
        except OverflowError:
            flat = np.array(draft.edges, object)
        tails, heads, costs = flat.reshape(-1, 3).T
        return cls(draft.nodes, tails.astype(np.int64), heads.astype(np.int64), costs, *draft[2:])

    @property
    def edges(self) -> list[Edge]:
        return list(zip(self.tails.tolist(), self.heads.tolist(), self.costs.tolist(), strict=True))

    def picked(self, places: Integers | slice) -> "GraphArrays":
        tails, heads, costs = self.tails[places], self.heads[places], self.costs[places]
        return self._replace(tails=tails, heads=heads, costs=costs)

    def with_edges(
        self, rng: Random, tails: Integers, heads: Integers, costs: range
    ) -> "GraphArrays":
        """Return it with more edges, each at one of these costs."""
        fits = max(-costs[0], costs[-1]) < 2**62
        drawn = (
            _dice(rng).integers(costs[0], costs[-1], len(tails), endpoint=True)
            if fits
            else np.array([rng.randrange(costs[0], costs.stop) for _ in tails], object)
        )
        return self._replace(
            tails=np.concatenate((self.tails, tails)),
            heads=np.concatenate((self.heads, heads)),
            costs=np.concatenate((self.costs, drawn)),
        )

    def pair_keys(self, directed: bool) -> Integers:
        """Return a number for each edge, which those between the same nodes share."""
        tails, heads = self.tails, self.heads
        if not directed:
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        return tails * self.nodes + heads


def _dice(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))


def fitted(rng: Random, draft: GraphDraft, demands: Demands) -> GraphArrays:
    """Return it with as few edges dropped and added as the demands allow. It may fail them."""
    graph, fewest = _allowed(GraphArrays.of(draft), demands), demands.edges[0]
    if not {"connected", "reachable", "path"}.isdisjoint(demands.promises):
        graph = _joined(rng, graph, demands)
    graph = graph.picked(slice(demands.edges[-1]))
    if (missing := fewest - len(graph.tails)) <= 0:
        return graph
    pairs = graph.nodes**2
    # In a dense simple graph, chance would not find the last free pairs.
    is_dense = "no repeats" in demands.promises and pairs <= PAIRS_AN_EDGE_IF_DENSE * fewest
    dice = _dice(rng)
    drawn = dice.permutation(pairs) if is_dense else dice.integers(0, pairs, 2 * missing + 100)
    dear = dearest_tenth(demands.costs)  # they should spoil no trap
    filled = graph.with_edges(rng, drawn // graph.nodes, drawn % graph.nodes, dear)
    return _allowed(filled, demands).picked(slice(fewest))


def _allowed(graph: GraphArrays, demands: Demands) -> GraphArrays:
    if "acyclic" in demands.promises:
        ends = graph.tails, graph.heads
        graph = graph._replace(tails=np.minimum(*ends), heads=np.maximum(*ends))
    if not {"acyclic", "no loops"}.isdisjoint(demands.promises):
        graph = graph.picked(np.flatnonzero(graph.tails != graph.heads))
    if "no repeats" in demands.promises:
        firsts = np.unique(graph.pair_keys(demands.directed), return_index=True)[1]
        graph = graph.picked(np.sort(firsts))
    return graph


def _tree(graph: GraphArrays, directed: bool) -> dict[int, int]:
    ends = graph.tails.tolist(), graph.heads.tolist()
    return search_tree(graph.nodes, ends, [graph.start], not directed)


def _joined(rng: Random, graph: GraphArrays, demands: Demands) -> GraphArrays:
    """Add edges by which the start reaches all that it must. If too many, those come first."""
    tree = _tree(graph, demands.directed)
    if {"connected", "reachable"}.isdisjoint(demands.promises):
        roots = [graph.goal]
    else:
        roots = _roots(graph, demands.directed) if len(tree) < graph.nodes else []
    if roots := [root for root in roots if root not in tree]:
        heads, reached = np.array(roots), np.array([*tree, *roots])
        tails = reached[_dice(rng).integers(0, len(tree) + np.arange(len(roots)))]
        if "acyclic" in demands.promises:
            tails[tails > heads] = graph.start
        graph = graph.with_edges(rng, tails, heads, demands.costs)
    if len(graph.tails) <= demands.edges[-1]:
        return graph
    tree, parents = _tree(graph, demands.directed), np.full(graph.nodes, -1)
    parents[list(tree)] = list(tree.values())
    is_on_the_tree = parents[graph.heads] == graph.tails
    if not demands.directed:
        is_on_the_tree |= parents[graph.tails] == graph.heads
    is_first = np.zeros(len(graph.tails), bool)
    is_first[np.unique(graph.pair_keys(demands.directed), return_index=True)[1]] = True
    return graph.picked(np.argsort(~(is_on_the_tree & is_first), kind="stable"))


def _roots(graph: GraphArrays, directed: bool) -> list[int]:
    """Return a node of each part that no edge enters. From these, every node can be reached."""
    from scipy.sparse.csgraph import connected_components

    matrix = as_matrix(graph.nodes, graph.tails, graph.heads)
    _, parts = connected_components(matrix, directed, "strong")
    entered = parts[graph.heads][parts[graph.heads] != parts[graph.tails]]
    return sorted(np.delete(np.unique(parts, return_index=True)[1], entered).tolist())


def disguised(
    rng: Random,
    graph: GraphArrays,
    directed: bool,
    labels: Mapping[int, int],
    lasts: bool = False,
    orders: Sequence[str] = ORDERS,
) -> GraphArrays:
    """Return it mostly with other names and another order. `labels` fixes some nodes' names.

    If it `lasts`, as in a stored suite, it draws from `rng` alone, which NumPy's versions cannot
    change.
    """
    edges = len(graph.tails)
    dice = None if lasts or edges < LONG else _dice(rng)

    def permutation(count: int) -> Integers:
        if dice:
            return dice.permutation(count)
        rng.shuffle(order := list(range(count)))
        return np.array(order, np.int64)

    names = np.delete(np.arange(graph.nodes), list(labels.values()))
    if rng.random() < SHARE_RENAMED:
        names = names[permutation(len(names))]
    for node in sorted(labels):
        names = np.insert(names, node, labels[node])
    tails, heads = names[graph.tails], names[graph.heads]
    if not directed:
        draws = dice.random(edges) if dice else np.array([rng.random() for _ in range(edges)])
        is_kept = draws < SHARE_TURNED_ROUND
        tails, heads = np.where(is_kept, tails, heads), np.where(is_kept, heads, tails)
    ends = int(names[graph.start]), int(names[graph.goal])
    graph = GraphArrays(graph.nodes, tails, heads, graph.costs, *ends)
    order = rng.choice(orders)
    if order == "shuffled":
        return graph.picked(permutation(edges))
    return graph.picked(slice(None, None, -1)) if order == "reversed" else graph
