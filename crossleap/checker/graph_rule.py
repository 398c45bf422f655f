"""The rule for the edges of a graph."""

from collections.abc import Iterator

from crossleap.checker.memory import Adjacent, memory_of
from crossleap.checker.rule import Rule
from crossleap.errors import quote
from crossleap.model import Graph, Naming, Node, Problem


class GraphRule(Rule):
    """Moves along a graph's edges, looked up in dicts."""

    def __init__(self, problem: Problem, graph: Graph) -> None:
        super().__init__(problem)
        self.graph, self.symmetric = graph, not graph.directed

    def arcs(self) -> Iterator[tuple[int, int, int]]:
        graph = self.graph
        costs = graph.costs if self.priced else [1] * len(graph.costs)
        yield from zip(graph.tails, graph.heads, costs, strict=True)
        if self.symmetric:
            yield from zip(graph.heads, graph.tails, costs, strict=True)

    def leaving(self, index: int) -> dict[int, int]:
        """Return the head of each move from a node, with the least cost."""
        return self._adjacent(backward=False).get(index, {})

    def entering(self, index: int) -> dict[int, int]:
        """Return the tail of each move to a node, with the least cost."""
        return self._adjacent(backward=not self.symmetric).get(index, {})

    def _adjacent(self, backward: bool) -> Adjacent:
        known, view = memory_of(self.graph).adjacent, (self.priced, backward, self.sign)
        if view not in known:
            known[view] = _by_node(self.arcs(), backward, self.sign)
        return known[view]

    def targets(self, node: Node) -> dict[Node, int]:
        leaving = self.leaving(self.graph.index(node))
        return {self.graph.at(head): ticks for head, ticks in leaving.items()}

    def touching(self, node: Node) -> set[Node]:
        index = self.graph.index(node)
        return set(map(self.graph.at, {*self.leaving(index), *self.entering(index)} - {index}))

    def price(self, a: Node, b: Node) -> int | None:
        graph = self.graph
        return self.leaving(graph.index(a)).get(graph.index(b)) if graph.is_free(b) else None

    def why_illegal(self, a: Node, b: Node, name: Naming) -> str:
        if not self.graph.is_free(b):
            return f"the graph has no node {quote(b)}"
        return "no edge joins them" if self.price(b, a) is None else "the edge leads the other way"


def _by_node(arcs: Iterator[tuple[int, int, int]], backward: bool, sign: int) -> Adjacent:
    found: Adjacent = {}
    choose = min if sign > 0 else max
    for tail, head, ticks in arcs:
        here, there = (head, tail) if backward else (tail, head)
        near = found.setdefault(here, {})
        near[there] = choose(ticks, near.get(there, ticks))
    return found
