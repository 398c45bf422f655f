"""One call of `stress_graphs`: its graph, its problem, and the smaller calls that it leads to."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from crossleap.api import solve
from crossleap.errors import plural
from crossleap.generate.for_functions import Number
from crossleap.generate.ranges import clamp
from crossleap.model import QUESTIONS, Distances, Graph, Node, Problem, Result, ShortestPath
from crossleap.model.cost import TOLERANCE
from crossleap.shrink.loop import minimise
from crossleap.shrink.outline import Outline, weight
from crossleap.shrink.steps import KINDS
from crossleap.tasks.inputs.edges import is_acyclic, reaches_all
from crossleap.tasks.instance import Instance
from crossleap.testing import values
from crossleap.testing.signature import Signature

ORACLE_SECONDS = 10.0


class Edge(NamedTuple):
    """Its ends are places in the list of nodes."""

    tail: int
    head: int
    cost: Number
    own: int = 0
    """Its place among the edges of the user's own graph."""


@dataclass(frozen=True, eq=False)
class GraphCase:
    """Its problem's nodes are the places from 0, whatever the function's are called."""

    signature: Signature
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    ends: tuple[int, ...]
    k: int | None = None
    clues: Sequence[tuple[int, int]] = ()
    family: str = ""
    own: Any = field(default=None, repr=False)
    """The user's graph that it is a part of."""

    @property
    def is_directed(self) -> bool:
        return self.signature.directed if self.own is None else bool(self.own.is_directed())

    @property
    def sizes(self) -> dict[str, int]:
        return {"nodes": len(self.nodes), "edges": len(self.edges)}

    @property
    def extent(self) -> str:
        return f"{plural(len(self.nodes), 'node')}, {plural(len(self.edges), 'edge')}"

    # As the function sees it.

    def graph(self) -> Any:
        """Return a new networkx graph, which the function may change."""
        import networkx

        nodes, own = self.nodes, self.own
        if own is None:
            multi, one_way = (
                "Multi" if self.signature.multigraph else "",
                "Di" if self.is_directed else "",
            )
            g = getattr(networkx, f"{multi}{one_way}Graph")()
            g.add_nodes_from(nodes)
            g.add_weighted_edges_from((nodes[u], nodes[v], cost) for u, v, cost, _ in self.edges)
            return g
        g, given = type(own)(), own_edges(own)
        g.graph.update(own.graph)
        g.add_nodes_from((node, own.nodes[node]) for node in nodes)
        for edge in self.edges:
            *ends, data = given[edge.own]
            g.add_edges_from([(*ends, data | {"weight": edge.cost})])
        return g

    @property
    def arguments(self) -> tuple[Any, ...]:
        if self.signature.asked.get("clues"):
            return ({number: self.nodes[place] for number, place in self.clues},)
        return *(self.nodes[end] for end in self.ends), *([] if self.k is None else [self.k])

    def returned_by(self, function: Callable[..., Any]) -> object:
        places = {node: place for place, node in enumerate(self.nodes)}
        most = values.MOST_ITEMS if self.k is None or self.signature.is_compared else self.k
        return values.plain(function(self.graph(), *self.arguments), places, most)

    def as_python(self, function: str) -> str:
        g = self.graph()
        kind = next(x.__name__ for x in type(g).__mro__ if x.__module__.startswith("networkx"))
        has_data = any(data for _, data in g.nodes(data=True))
        lines = ["import networkx", f"g = networkx.{kind}()"]
        lines.append(f"g.add_nodes_from({list(g.nodes(data=has_data))!r})")
        if all(data.keys() == {"weight"} for _, _, data in g.edges(data=True)):
            edges = [(self.nodes[u], self.nodes[v], cost) for u, v, cost, _ in self.edges]
            lines.append(f"g.add_weighted_edges_from({edges!r})")
        else:
            lines.append(f"g.add_edges_from({own_edges(g)!r})")
        return "\n".join([*lines, f"{function}({', '.join(['g', *map(repr, self.arguments)])})"])

    # As crossleap sees it.

    @cached_property
    def ground(self) -> Graph:
        tails = array("i", [edge.tail for edge in self.edges])
        heads = array("i", [edge.head for edge in self.edges])
        costs: Any = [edge.cost for edge in self.edges]
        if all(type(cost) is float for cost in costs):
            costs = np.array(costs)
        return Graph.of_indexes(range(len(self.nodes)), tails, heads, costs, self.is_directed)

    @property
    def is_a_tour_of_two(self) -> bool:
        return self.signature.question == "tour" and self.signature.closed and len(self.nodes) < 3

    @cached_property
    def problem(self) -> Problem:
        signature, ends = self.signature, self.ends
        if signature.is_a_table:
            return Distances(self.ground, starts=ends or None)
        question: Any = QUESTIONS[signature.question]
        asked = {**signature.asked, **({"closed": True} if signature.closed else {})}
        if asked.pop("clues", False):
            asked["clues"] = self.clues
        if question is ShortestPath:  # counts are made apart, as a cycle may cost nothing
            asked.pop("count", None)
        if self.k is not None:
            asked["k"] = self.k
        if question.repeats_nodes:
            asked |= {"start": ends[0], "goals": [ends[1]]}
        elif ends:
            asked |= {"start": ends[0], "end": ends[1]}
        problem: Problem = question(
            self._there_and_back() if self.is_a_tour_of_two else self.ground, **asked
        )
        return problem

    def _there_and_back(self) -> Graph:
        """A tour needs three nodes, so the way back to the first passes through one more."""
        if len(self.nodes) == 1:
            return Graph(range(3), [(0, 1, 0), (1, 2, 0), (2, 0, 0)], directed=True)
        arcs = [(u, v or 2, cost) for u, v, cost in self.arcs if u != v]
        return Graph(range(3), [*arcs, (2, 0, 0)], directed=True)

    @property
    def arcs(self) -> list[tuple[int, int, Number]]:
        forward = [edge[:3] for edge in self.edges]
        return forward if self.is_directed else forward + [(v, u, c) for u, v, c in forward]

    @cached_property
    def truth(self) -> Result:
        """A better tour is its own evidence, so none is proved the best."""
        prove = False if self.signature.is_exhaustive else None
        return solve(self.problem, time_limit=ORACLE_SECONDS, prove=prove)

    @cached_property
    def has_an_improving_cycle(self) -> bool:
        """Anywhere, and whether or not it matters to the question."""
        arcs = [(u, v, self.signature.sign * cost) for u, v, cost in self.arcs]
        if all(cost >= 0 for _, _, cost in arcs):
            return False
        graph = Graph(range(len(self.nodes)), arcs, directed=True)
        return solve(ShortestPath(graph, starts=graph.nodes, goals=graph.nodes)).cycle is not None

    # Its promises.

    def could_be_drawn(self) -> bool:
        signature, count = self.signature, len(self.nodes)
        if self.own is not None:
            promises = {*signature.stated_promises, *({"distinct ends"} & signature.promises)}
            return count >= signature.nodes[0] and not any(self._breaches(promises))
        low, high = signature.costs or ((0, float("inf")) if signature.weighted else (1, 1))
        is_in_range = all(low <= edge.cost <= high for edge in self.edges)
        has_its_size = signature.nodes[0] <= count <= signature.nodes[1]
        return is_in_range and has_its_size and not any(self._breaches({*signature.promises}))

    def _breaches(self, promises: set[str]) -> Iterator[bool]:
        count, pairs = len(self.nodes), [edge[:2] for edge in self.edges]
        joined = {pair if self.is_directed else tuple(sorted(pair)) for pair in pairs}
        both_ways, starts = not self.is_directed, list(self.ends[:1]) or [0]
        yield "distinct ends" in promises and len(set(self.ends)) < len(self.ends)
        yield len({place for _, place in self.clues}) < len(self.clues)
        yield any(number > count for number, _ in self.clues)
        yield "no loops" in promises and any(u == v for u, v in pairs)
        yield "no repeats" in promises and len(joined) < len(pairs)
        is_one_way = self.is_directed and "acyclic" not in promises
        most_pairs = count * (count - 1) // (1 if is_one_way else 2)
        yield "complete" in promises and len(joined) < most_pairs
        ends = [tail for tail, _ in pairs], [head for _, head in pairs]
        yield "acyclic" in promises and not is_acyclic(count, pairs)
        yield "connected" in promises and not reaches_all(count, ends, [0], both_ways=True)
        yield "reachable" in promises and not reaches_all(count, ends, starts, both_ways)
        yield "metric" in promises and not self._is_metric()
        yield "no negative cycle" in promises and self.has_an_improving_cycle
        yield "path" in promises and not self.has_routes

    def _is_metric(self) -> bool:
        table = np.full((len(self.nodes),) * 2, np.inf)
        for u, v, cost in self.arcs:
            table[u, v] = min(cost, table[u, v])
        np.fill_diagonal(table, 0)
        ways_round = (table[:, via, None] + table[via] for via in range(len(table)))
        return all((table <= way * (1 + TOLERANCE)).all() for way in ways_round)

    @property
    def has_routes(self) -> bool:
        table = self.truth.table
        return self.truth.status != "none" and (table is None or bool((table < float("inf")).all()))

    # Smaller ones.

    def shrunk(self, fails: Callable[["GraphCase"], bool], seconds: float) -> "GraphCase":
        """Only a call that could have been drawn is tried, and different ends stay different."""
        best, put = self, _AsTest(self)

        def test_fails(test: Instance) -> bool:
            nonlocal best
            case = put.case_of(test)
            keeps_its_ends = len(set(case.ends)) == len(set(self.ends))
            if keeps_its_ends and put.is_a_part(case) and case.could_be_drawn() and fails(case):
                best = case
            return best is case

        kinds = [partial(kind, put.outline) for kind in KINDS]
        minimise(put.test, test_fails, kinds, partial(weight, outline=put.outline), seconds)
        return best


def own_edges(g: Any) -> list[tuple[Any, ...]]:
    """Return each edge's ends, its key if it has one, and its data."""
    return list(g.edges(keys=True, data=True) if g.is_multigraph() else g.edges(data=True))


class _AsTest:
    """A call in the form that the shrinker's steps take.

    A float is kept as its place among some floats, the plainest first. An edge of the user's own
    graph is kept as its place there, since it may only stay or go.
    """

    def __init__(self, case: GraphCase) -> None:
        self._case, costs = case, [edge.cost for edge in case.edges]
        self._floats = _plainest_first(case) if any(isinstance(x, float) for x in costs) else []
        self._own_edges = {edge.own: edge for edge in case.edges}
        codes: Sequence[Any] = costs
        if case.own is not None:
            codes = [edge.own for edge in case.edges]
        elif self._floats:
            codes = list(map({x: code for code, x in enumerate(self._floats)}.__getitem__, costs))
        columns: dict[str, Sequence[int]] = {
            "nodes": [len(case.nodes)],
            "from": [edge.tail for edge in case.edges],
            "to": [edge.head for edge in case.edges],
            "named": [*case.ends, *(place for _, place in case.clues)],
            "k": [] if case.k is None or "k" in case.signature.asked else [case.k],
            "cost" if case.own is None else "edge": codes,
            "name": range(len(case.nodes) if case.own is not None else 0),
        }
        low, high = case.signature.costs or (1, 1)
        self.test = Instance(()).with_values(columns)
        self.outline = Outline(
            lists=[("from", "to", "cost" if case.own is None else "edge")],
            node_fields=("from", "to", "named"),
            node_lists=["name"] if case.own is not None else [],
            floors={
                "k": 1,
                "cost": 0 if self._floats else clamp(1, range(int(low), int(high) + 1)),
            },
            mend=self._without_repeats,
        )

    def _without_repeats(self, test: Instance) -> Instance:
        """Joining two nodes makes repeated edges."""
        if self._case.own is not None or self._case.signature.multigraph:
            return test
        pairs = zip(test.values("from"), test.values("to"), strict=True)
        keys = pairs if self._case.is_directed else map(frozenset, pairs)
        kept = sorted({key: place for place, key in enumerate(keys)}.values())
        return test.with_values(
            {x: map(test.values(x).__getitem__, kept) for x in self.outline.lists[0]}
        )

    def case_of(self, test: Instance) -> GraphCase:
        case, named = self._case, test.values("named")
        ends = zip(test.values("from"), test.values("to"), strict=True)
        nodes: Sequence[Node] = range(test.number("nodes"))
        if case.own is None:
            costs = [self._floats[x] if self._floats else x for x in test.values("cost")]
            edges = [Edge(*pair, cost) for pair, cost in zip(ends, costs, strict=True)]
        else:
            nodes = [case.nodes[place] for place in test.values("name")]
            given = map(self._own_edges.__getitem__, test.values("edge"))
            edges = [Edge(*pair, *edge[2:]) for pair, edge in zip(ends, given, strict=True)]
        clues = [
            (number, x) for (number, _), x in zip(case.clues, named[len(case.ends) :], strict=True)
        ]
        k = test.number("k") if test.values("k") else case.k
        return replace(
            case, nodes=nodes, edges=edges, ends=tuple(named[: len(case.ends)]), k=k, clues=clues
        )

    def is_a_part(self, smaller: GraphCase) -> bool:
        """Return whether each edge of the user's own graph still joins the nodes that it did."""
        nodes = self._case.nodes
        return self._case.own is None or all(
            (smaller.nodes[u], smaller.nodes[v])
            == tuple(nodes[x] for x in self._own_edges[own][:2])
            for u, v, _, own in smaller.edges
        )


def _plainest_first(case: GraphCase) -> list[float]:
    low, high = case.signature.costs or (0, 0)
    costs = {float(edge.cost) for edge in case.edges}
    plainer = {float(f"{cost:.{digits}g}") for cost in (*costs, 0, 1, 2, 3) for digits in (1, 2, 4)}
    is_exact = case.signature.has_negative_costs or case.signature.asked.get("count")
    allowed = {x for x in plainer if low <= x <= high and not (is_exact and x * 1024 % 1)}
    return sorted(costs | allowed, key=lambda cost: (len(repr(cost)), abs(cost - 1)))
