"""A tour as one cycle through a graph, and what to do with a model that has several.

An open tour gets one more node, the hub, joined to every node that may be an end. Where some move
is one-way, node v becomes a chain of three, entered at 3v and left at 3v + 2.
"""

from collections.abc import Iterable, Sequence

from crossleap.model import Node, Tour
from crossleap.space import space_of

Edge = tuple[int, int]
Links = list[list[int]]
"""Each node's two neighbours in a cover by cycles."""


class CycleGraph:
    """A tour's problem as a graph that must have a Hamiltonian cycle."""

    def __init__(self, problem: Tour) -> None:
        graph = space_of(problem).numbered()
        self.squares, self.one_way = graph.nodes, graph.one_way
        n, ends = len(graph), [graph.number[node] for node in problem.ends]
        self.nodes = n if problem.closed else n + 1
        self.forced: list[Edge] = []
        """Edges that a tour must use. One that is not in `edges` rules out any tour."""
        fixed = [(graph.number[tail], graph.number[head]) for tail, head in problem.fixed_edges]
        if self.one_way:
            self._split(problem, graph.arcs(), *map(graph.number.get, (problem.start, problem.end)))
            self.forced += [(3 * u + 2, 3 * v) for u, v in fixed]
            return
        self.edges = list(graph.edges())
        if not problem.closed:
            self.edges += [(v, n) for v in (sorted(set(ends)) if len(ends) == 2 else range(n))]
            self.forced = [(v, n) for v in ends]
        elif len(ends) == 2:
            self.forced = [(min(ends), max(ends))]
        self.forced += fixed

    def _split(
        self,
        problem: Tour,
        arcs: Iterable[tuple[int, int, int]],
        start: int | None,
        end: int | None,
    ) -> None:
        n, pairs = len(self.squares), [(u, v) for u, v, _ in arcs]
        if not problem.closed:
            pairs += [(n, v) for v in range(n) if start in (None, v)]
            pairs += [(v, n) for v in range(n) if end in (None, v)]
        elif n < 3:
            pairs = []
        elif start is not None and end is not None:
            self.forced = [(3 * end + 2, 3 * start)]
        self.edges = [(3 * v + i, 3 * v + i + 1) for v in range(self.nodes) for i in (0, 1)]
        self.edges += [(3 * u + 2, 3 * v) for u, v in pairs]
        self.nodes *= 3


def link(nodes: int, edges: Iterable[Edge]) -> Links:
    links: Links = [[] for _ in range(nodes)]
    for u, v in edges:
        links[u].append(v)
        links[v].append(u)
    return links


def cycles_of(links: Links) -> list[list[int]]:
    cycles, seen = [], bytearray(len(links))
    for first in range(len(links)):
        if not seen[first]:
            cycle, previous, node = [], links[first][1], first
            while not seen[node]:
                seen[node] = True
                cycle.append(node)
                a, b = links[node]
                previous, node = node, b if a == previous else a
            cycles.append(cycle)
    return cycles


def merge(
    links: Links, cycles: list[list[int]], near: Sequence[dict[int, int]], forced: Sequence[Edge]
) -> list[list[int]]:
    """Join cycles by swapping edges a-b and c-d for a-c and b-d. Returns the cycles left."""
    group = [0] * len(links)
    for i, cycle in enumerate(cycles):
        for node in cycle:
            group[node] = i
    members = {i: list(cycle) for i, cycle in enumerate(cycles)}
    kept = {*forced, *((v, u) for u, v in forced)}

    def swap_out_of(i: int) -> bool:
        for a in members[i]:
            for c in near[a]:
                if group[c] == i:
                    continue
                for b in links[a]:
                    for d in links[c]:
                        if d in near[b] and (a, b) not in kept and (c, d) not in kept:
                            for node, old, new in ((a, b, c), (b, a, d), (c, d, a), (d, c, b)):
                                links[node][links[node].index(old)] = new
                            small, large = sorted((i, group[c]), key=lambda j: len(members[j]))
                            for node in members[small]:
                                group[node] = large
                            members[large] += members.pop(small)
                            return True
        return False

    progress = True
    while progress and len(members) > 1:
        by_size = sorted(members, key=lambda j: len(members[j]))[:-1]
        progress = False
        for small in by_size:
            if small in members and swap_out_of(small):
                progress = True
    return list(members.values())


def as_tour(problem: Tour, squares: Sequence[Node], cycle: list[int]) -> list[Node]:
    """Cut a whole cycle at the hub or at a fixed end, and run it in the direction asked for."""
    one_way = len(cycle) > len(squares) + 1
    if one_way:
        forward = cycle[cycle.index(1) - 1] == 0
        cycle = [v // 3 for v in cycle[:: 1 if forward else -1] if v % 3 == 1]
    if problem.closed:
        tour = [squares[v] for v in cycle]
        at = tour.index(problem.ends[0]) if problem.ends else 0
        if problem.ends and problem.start is None:  # the fixed end comes last
            at += 1
        tour = tour[at:] + tour[:at]
        return tour if problem.end in (None, tour[-1]) else tour[:1] + tour[:0:-1]
    at = cycle.index(len(squares))
    tour = [squares[v] for v in cycle[at + 1 :] + cycle[:at]]
    backward = problem.start not in (None, tour[0]) or problem.end not in (None, tour[-1])
    return tour[::-1] if backward else tour
