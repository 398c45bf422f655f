"""A tour as a cycle through an undirected graph, and the order in which to sweep that graph.

An open tour closes through one more node, the hub. Where moves are one-way, each node becomes an
entrance and an exit with a forced edge between them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from crossleap.model import Node, Tour
from crossleap.space import space_of

from . import orders

Edge = tuple[int, int]


@dataclass(frozen=True)
class Step:
    """Sweeping one node. A slot is a frontier node's place in a state."""

    node: int
    slot: int
    later: list[int]
    """Its neighbours that are not yet swept."""
    slots: list[int]
    left: list[int]
    """For each of them, its own neighbours that are not swept after this."""
    forced: int
    """A bit for each of them that must be joined to it."""
    others: list[int]
    """The other slots in use."""
    may_close: bool
    """Whether every node has been on the frontier."""
    demands: list[int]
    """Of the nodes that depend on the frontier for an edge, after this step: see `prune`."""


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    width: int


def _hub_arcs(hub: int, start: int | None, end: int | None) -> list[Edge]:
    """Return the arcs from the hub to each possible start, and back from each possible end."""
    outward = [(hub, v) for v in range(hub) if start in (None, v)]
    inward = [(v, hub) for v in range(hub) if end in (None, v)]
    return outward + inward


class Ring:
    def __init__(self, problem: Tour) -> None:
        graph = space_of(problem).numbered()
        self.problem, self.nodes = problem, graph.nodes
        self.parts = 2 if graph.one_way else 1
        self.directions = 1 if graph.one_way else problem.directions
        self.start, self.end = start, end = tuple(
            map(graph.number.get, (problem.start, problem.end))
        )
        self.bags: dict[int, set[int]] = {}
        """A tree decomposition, if `order` has found a narrow one."""

        arcs = [(u, v) for u, v, _ in graph.arcs()]
        if problem.closed:
            total, needed = len(graph), self._as_edges([(end, start)])
        else:
            hub = len(graph)
            arcs += _hub_arcs(hub, start, end)
            total, needed = hub + 1, self._as_edges([(hub, start), (end, hub)])
        joints = [(2 * v, 2 * v + 1) for v in range(total)] if graph.one_way else []
        self.near: list[set[int]] = [set() for _ in range(self.parts * total)]
        for a, b in self._as_edges(arcs) + joints:
            self.near[a].add(b)
            self.near[b].add(a)
        self.forced = {frozenset(edge) for edge in needed + joints}
        self.is_possible = (
            all(b in self.near[a] for a, b in needed)
            and min(map(len, self.near)) > 1
            and (start is None or start != end)
        )

    def _as_edges(self, arcs: Sequence[tuple[int | None, int | None]]) -> list[Edge]:
        """Return, for each arc whose ends are known, the edge from an exit to an entrance."""
        parts = self.parts
        return [
            (parts * u + parts - 1, parts * v) for u, v in arcs if u is not None and v is not None
        ]

    def order(self, irregular: bool = False) -> tuple[list[int], int]:
        """The most promising, with the hub last; and its width."""
        count, parts = len(self.nodes), self.parts
        hub = list(range(parts * count, len(self.near)))
        near = [others.difference(hub) for others in self.near[: parts * count]]
        lines: list[Sequence[int]] = [range(count)]
        if not self.problem.graph:
            lines.append(sorted(range(count), key=lambda v: self.nodes[v][::-1]))
        found = [[parts * v + i for v in line for i in range(parts)] for line in lines]
        if irregular or self.problem.board.features or count < self.problem.board.size:
            firsts = {min(found[0], key=lambda v: len(near[v])), 0, len(near) - 1}
            found += (order for first in sorted(firsts) for order in orders.greedy(near, first))
            if bags := orders.bags_of(near):
                found += orders.along_a_tree(near, bags)
                self.bags = {v: bag.union(hub) for v, bag in bags.items()}
                self.bags |= {v: set(hub[i + 1 :]) for i, v in enumerate(hub)}
        best = [*min(found, key=partial(orders.work, near)), *hub]
        frontier, swept, width = set[int](), set[int](), 0
        for v in best:
            frontier |= {v, *self.near[v]} - swept
            width = max(width, len(frontier))
            frontier.remove(v)
            swept.add(v)
        return best, width

    def plan(self, order: list[int]) -> Plan:
        left, steps = [set(near) for near in self.near], []
        slot_of: dict[int, int] = {}
        spare: list[int] = []
        for swept, v in enumerate(order):
            later = sorted(left[v])
            for u in (v, *later):
                if u not in slot_of:
                    slot_of[u] = spare.pop() if spare else len(slot_of)
                left[u].discard(v)
            forced = sum(1 << j for j, u in enumerate(later) if frozenset((u, v)) in self.forced)
            may_close, slot = swept + len(slot_of) == len(order), slot_of.pop(v)
            slots = [slot_of[u] for u in later]
            others = sorted(set(slot_of.values()).difference(slots))
            nearby = (
                {*slot_of, *(w for u in slot_of if len(left[u]) < 20 for w in left[u])}
                if len(slot_of) > 8
                else ()
            )
            demands = []
            for u in sorted(nearby):
                slots_near = (
                    [slot_of[w] for w in slot_of.keys() & left[u]] if len(left[u]) < 20 else []
                )
                if (beyond := len(left[u]) - len(slots_near)) < 2 and slots_near:
                    demands += [slot_of.get(u, -1), sum(1 << s for s in slots_near), beyond]
            steps.append(
                Step(
                    v,
                    slot,
                    later,
                    slots,
                    [len(left[u]) for u in later],
                    forced,
                    others,
                    may_close,
                    demands,
                )
            )
            spare.append(slot)
        return Plan(steps, len(spare))

    def tour(self, edges: list[Edge]) -> list[Node]:
        links: list[list[int]] = [[] for _ in self.near]
        for a, b in edges:
            links[a].append(b)
            links[b].append(a)
        parts, count = self.parts, len(self.nodes)
        fixed = self.end if self.start is None else self.start
        first = parts * ((fixed or 0) if self.problem.closed else count)
        cycle = [first, first + 1 if parts == 2 else links[first][0]]
        while len(cycle) < len(links):
            cycle.append(sum(links[cycle[-1]]) - cycle[-2])
        order = [v // parts for v in cycle[::parts] if v // parts < count]
        if self.problem.closed and self.start is None and self.end is not None:
            order = order[1:] + order[:1]
        if self.start not in (None, order[0]) or self.end not in (None, order[-1]):
            order = order[:1] + order[:0:-1] if self.problem.closed else order[::-1]
        return [self.nodes[v] for v in order]
