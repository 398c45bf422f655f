"""A large graph's rule, on whole arrays."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from crossleap.arrays import Flags, Integers
from crossleap.checker.graph_rule import GraphRule
from crossleap.checker.memory import memory_of
from crossleap.checker.rule import PricedMove
from crossleap.model import Node, Walk

BATCH = 2**17
SCANS_BEFORE_SORTING = 4
"""Sorting the edges by node costs about as much as this many passes over them."""
_NO_MOVE = np.iinfo(np.int64).max


class Arcs(NamedTuple):
    """Some moves, as three arrays."""

    tails: Integers
    heads: Integers
    costs: Integers


class SortedArcs:
    """Arcs in the order of their tails, so that those of a few nodes are found at once."""

    def __init__(self, arcs: Arcs, nodes: int) -> None:
        order = arcs.tails.argsort()
        self._heads, self._costs = arcs.heads[order], arcs.costs[order]
        self._begin = np.r_[0, np.bincount(arcs.tails, minlength=nodes).cumsum()]

    def leaving(self, nodes: Integers) -> Arcs:
        firsts = self._begin[nodes]
        counts = self._begin[nodes + 1] - firsts
        slots = np.arange(counts.sum()) + (firsts - counts.cumsum() + counts).repeat(counts)
        return Arcs(nodes.repeat(counts), self._heads[slots], self._costs[slots])


class LargeGraphRule(GraphRule):
    """Moves along a graph's edges, checked by whole arrays."""

    def edges(self) -> Iterator[Arcs]:
        """Yield each edge once, as it was given. Small batches keep the work within the cache."""
        graph = self.graph
        costs = np.asarray(graph.costs) if self.priced else np.broadcast_to(1, len(graph.costs))
        columns = np.asarray(graph.tails), np.asarray(graph.heads), costs
        for first in range(0, max(1, len(costs)), BATCH):
            yield Arcs(*(column[first : first + BATCH] for column in columns))

    def directions(self, backward: bool = False) -> Iterator[Arcs]:
        """Yield all moves, turned round if `backward`: the edges in each way that they lead."""
        for tails, heads, costs in self.edges():
            if self.symmetric or not backward:
                yield Arcs(tails, heads, costs)
            if self.symmetric or backward:
                yield Arcs(heads, tails, costs)

    def arcs_from(self, nodes: Integers, backward: bool = False) -> Arcs:
        """Return the moves from these nodes; or if `backward`, the moves to them turned round."""
        graph, backward = self.graph, backward and not self.symmetric
        memory, view = memory_of(graph), (self.priced, backward, 1)
        if memory.scans >= SCANS_BEFORE_SORTING:
            if view not in memory.sorted_arcs:
                memory.sorted_arcs[view] = SortedArcs(
                    _joined(self.directions(backward)), graph.size
                ).leaving
            found: Arcs = memory.sorted_arcs[view](nodes)
            return found
        memory.scans += 1
        is_wanted = np.zeros(graph.size, bool)
        is_wanted[nodes] = True
        return _joined(
            _picked(arcs, is_wanted.take(arcs.tails)) for arcs in self.directions(backward)
        )

    def heads_from(self, nodes: Iterable[Node]) -> set[Node]:
        heads = self.arcs_from(np.fromiter(map(self.graph.index, nodes), np.int64)).heads
        return set(map(self.graph.at, heads.tolist()))

    def leaving(self, index: int) -> dict[int, int]:
        return _cheapest(self.arcs_from(np.array([index])))

    def entering(self, index: int) -> dict[int, int]:
        return _cheapest(self.arcs_from(np.array([index]), backward=True))

    def priced_moves(self, route: Walk) -> Iterable[PricedMove]:
        graph = self.graph
        indexes = np.fromiter(map(graph.index, takewhile(graph.is_free, route)), np.int64)
        arcs = self.arcs_from(np.unique(indexes))
        made, move_of = np.unique(indexes[:-1] * graph.size + indexes[1:], return_inverse=True)
        offered = arcs.tails.astype(np.int64) * graph.size + arcs.heads
        place, is_made = find(made, offered)
        least = np.full(len(made), _NO_MOVE)
        np.minimum.at(least, place[is_made], self.sign * arcs.costs[is_made])
        prices = [
            None if ticks == _NO_MOVE else self.sign * ticks for ticks in least[move_of].tolist()
        ]
        if len(indexes) < len(route):  # the next move leads to what is no node
            prices.append(None)
        return enumerate(prices)

    def least_arriving(self, labels: Integers, far: int, paying: bool) -> Integers:
        """Return for each node the least label one move before it, plus its cost if `paying`."""
        least = np.full(len(labels), far)
        for tails, heads, costs in self.directions():
            np.minimum.at(least, heads, labels[tails] + costs if paying else labels[tails])
        return least


def find(ordered: Integers, wanted: Integers) -> tuple[Integers, Integers]:
    """Return where each wanted number stands among sorted ones, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(wanted), int), np.zeros(len(wanted), bool)
    place = ordered.searchsorted(wanted).clip(max=len(ordered) - 1)
    return place, ordered[place] == wanted


def _picked(arcs: Arcs, is_wanted: Flags) -> Arcs:
    slots = np.flatnonzero(is_wanted)
    return Arcs(*(column[slots] for column in arcs))


def _joined(parts: Iterable[Arcs]) -> Arcs:
    return Arcs(*map(np.concatenate, zip(*parts, strict=True)))


def _cheapest(arcs: Arcs) -> dict[int, int]:
    dearest_first = sorted(zip(arcs.costs.tolist(), arcs.heads.tolist(), strict=True), reverse=True)
    return {head: ticks for ticks, head in dearest_first}
