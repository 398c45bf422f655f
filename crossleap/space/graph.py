"""The moves of an explicit graph."""

import operator
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from crossleap.arrays import ArcArrays
from crossleap.model import Graph, Node, Scale
from crossleap.space.base import Space

if TYPE_CHECKING:
    from numpy.typing import DTypeLike


class GraphSpace(Space):
    """The moves along a graph's edges."""

    ground: Graph

    def __init__(self, graph: Graph, scale: Scale | None, loops: bool) -> None:
        self.ground, self.scale, self._loops = graph, scale or Scale(), loops
        self.weighted = scale is not None and graph.weighted
        self.reversible = not graph.directed

    @cached_property
    def most_moves(self) -> int:  # type: ignore[override]
        graph = self.ground
        origins = graph.tails if graph.directed else graph.tails + graph.heads
        return max(Counter(origins).values(), default=0)

    @property
    def most_arcs(self) -> int:
        directions = 2 if self.reversible else 1
        return max(self.ground.size, len(self.ground.costs) * directions)

    @cached_property
    def _outgoing(self) -> list[dict[int, int]]:
        view = "moves", self.weighted, self._loops, self.takes_dearest_move
        return self.ground.kept(view, self._list_outgoing)

    def _list_outgoing(self) -> list[dict[int, int]]:
        graph = self.ground
        outgoing: list[dict[int, int]] = [{} for _ in graph.nodes]
        costs = graph.costs if self.weighted else [1] * len(graph.costs)
        is_as_good = operator.ge if self.takes_dearest_move else operator.le
        for u, v, cost in zip(graph.tails, graph.heads, costs, strict=True):
            if (u != v or self._loops) and is_as_good(cost, outgoing[u].get(v, cost)):
                outgoing[u][v] = cost
                if self.reversible:
                    outgoing[v][u] = cost
        return outgoing

    def moves(self, node: Node) -> dict[Node, int]:
        names = self.ground.nodes
        return {names[v]: cost for v, cost in self._outgoing[self.ground.index(node)].items()}

    def tabulate(self, number: dict[Node, int]) -> tuple[list[list[int]], list[list[int]] | None]:
        successors = [list(moves) for moves in self._outgoing]
        costs = [list(moves.values()) for moves in self._outgoing] if self.weighted else None
        return successors, costs

    def arc_arrays(self, kind: "DTypeLike" = "int64") -> ArcArrays:
        import numpy as np

        graph = self.ground
        tails, heads = np.asarray(graph.tails), np.asarray(graph.heads)
        costs = np.asarray(graph.costs, kind) if self.weighted else np.ones(len(tails), kind)
        if not self._loops:
            tails, heads, costs = (column[tails != heads] for column in (tails, heads, costs))
        if self.reversible:
            return np.r_[tails, heads], np.r_[heads, tails], np.r_[costs, costs]
        return tails, heads, costs
