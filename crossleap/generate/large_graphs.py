"""Fit and disguise a large draft by whole arrays, as `graph_fitting` does edge by edge."""

from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.sparse import csgraph

from crossleap.arrays import Integers
from crossleap.generate.graph_families import GraphDraft
from crossleap.generate.graph_fitting import ORDERS, SHARE_RENAMED, SHARE_TURNED_ROUND, Demands
from crossleap.generate.ranges import dearest_tenth
from crossleap.tasks.inputs.edges import as_matrix

Dice = np.random.Generator
TAIL, HEAD, COST = range(3)


class LargeGraph(NamedTuple):
    """The edges in the order in which they are written, and the two ends."""

    tails: Integers
    heads: Integers
    costs: Integers
    start: int
    goal: int


def large_graph(
    rng: Random, draft: GraphDraft, demands: Demands, labels: dict[int, int]
) -> LargeGraph:
    """Return the draft fitted and disguised. It may still fail the demands."""
    dice = np.random.default_rng(rng.getrandbits(64))
    flat = np.fromiter(chain.from_iterable(draft.edges), np.int64, 3 * len(draft.edges))
    edges = _allowed(flat.reshape(-1, 3), draft.nodes, demands)
    if demands.must_be_joined:
        edges = _joined(dice, draft, edges, demands)
    edges = edges[: demands.edges[-1]]
    if (missing := demands.edges[0] - len(edges)) > 0:
        count = 2 * missing + 100
        ends = dice.integers(0, draft.nodes, (count, 2))
        fillers = np.c_[ends, _costs(dice, dearest_tenth(demands.costs), count)]
        edges = _allowed(np.r_[edges, fillers], draft.nodes, demands)[: demands.edges[0]]
    return _disguised(dice, draft, edges, demands.directed, labels)


def _costs(dice: Dice, costs: range, count: int) -> Integers:
    return dice.integers(costs[0], costs[-1], count, endpoint=True)


def _keys(tails: Integers, heads: Integers, nodes: int, directed: bool) -> Integers:
    if directed:
        return tails * nodes + heads
    keys: Integers = np.minimum(tails, heads) * nodes + np.maximum(tails, heads)
    return keys


def _allowed(edges: Integers, nodes: int, demands: Demands) -> Integers:
    if "acyclic" in demands.promises:
        edges = np.c_[np.sort(edges[:, :COST], axis=1), edges[:, COST]]
    if not {"acyclic", "no loops"}.isdisjoint(demands.promises):
        edges = edges[edges[:, TAIL] != edges[:, HEAD]]
    if "no repeats" in demands.promises:
        keys = _keys(edges[:, TAIL], edges[:, HEAD], nodes, demands.directed)
        edges = edges[np.sort(np.unique(keys, return_index=True)[1])]
    return edges


def _joined(dice: Dice, draft: GraphDraft, edges: Integers, demands: Demands) -> Integers:
    """Return edges by which the start reaches all that it must. If too many, those come first."""
    reached, _ = _search(draft, edges, demands.directed)
    roots = np.array([draft.goal]) if demands.joins_only_the_goal else _roots(draft, edges, demands)
    roots = roots[~np.isin(roots, reached)]
    tails = np.r_[reached, roots][dice.integers(0, len(reached) + np.arange(len(roots)))]
    if "acyclic" in demands.promises:
        tails[tails > roots] = draft.start
    added = np.c_[tails, roots, _costs(dice, demands.costs, len(roots))]
    edges = np.concatenate([edges, added])
    if len(edges) <= demands.edges[-1]:
        return edges
    _, parents = _search(draft, edges, demands.directed)
    tails, heads = edges[:, TAIL], edges[:, HEAD]
    is_on_the_tree = parents[heads] == tails
    if not demands.directed:
        is_on_the_tree |= parents[tails] == heads
    keys = np.where(is_on_the_tree, _keys(tails, heads, draft.nodes, demands.directed), -1)
    is_needed = np.zeros(len(edges), bool)
    is_needed[np.unique(keys, return_index=True)[1]] = True
    is_needed &= is_on_the_tree
    return np.concatenate([edges[is_needed], edges[~is_needed]])


def _search(draft: GraphDraft, edges: Integers, directed: bool) -> tuple[Integers, Integers]:
    """Return the nodes that the start reaches, and each node's parent on the way."""
    matrix = as_matrix(draft.nodes, edges[:, TAIL], edges[:, HEAD])
    reached, parents = csgraph.breadth_first_order(matrix, draft.start, directed)
    return reached, parents


def _roots(draft: GraphDraft, edges: Integers, demands: Demands) -> Integers:
    """Return a node of each part that no edge enters. From these, every node can be reached."""
    matrix = as_matrix(draft.nodes, edges[:, TAIL], edges[:, HEAD])
    _, parts = csgraph.connected_components(matrix, demands.directed, "strong")
    entered = parts[edges[:, HEAD]][parts[edges[:, HEAD]] != parts[edges[:, TAIL]]]
    return np.sort(np.delete(np.unique(parts, return_index=True)[1], entered))


def _disguised(
    dice: Dice, draft: GraphDraft, edges: Integers, directed: bool, labels: dict[int, int]
) -> LargeGraph:
    names = np.delete(np.arange(draft.nodes), list(labels.values()))
    if dice.random() < SHARE_RENAMED:
        dice.shuffle(names)
    for node in sorted(labels):
        names = np.insert(names, node, labels[node])
    order = dice.choice(ORDERS)
    if order == "shuffled":
        edges = edges[dice.permutation(len(edges))]
    elif order == "reversed":
        edges = edges[::-1]
    tails, heads = names[edges[:, TAIL]], names[edges[:, HEAD]]
    if not directed:
        is_kept = dice.random(len(edges)) < SHARE_TURNED_ROUND
        tails, heads = np.where(is_kept, tails, heads), np.where(is_kept, heads, tails)
    return LargeGraph(tails, heads, edges[:, COST], int(names[draft.start]), int(names[draft.goal]))
