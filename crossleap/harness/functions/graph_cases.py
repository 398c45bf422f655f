"""One call of `stress_graphs`: its graph, its problem, and the smaller calls that it leads to."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from crossleap.api import solve
from crossleap.errors import plural
from crossleap.harness.cases.edges import broken_promises, without_repeats
from crossleap.harness.cases.instance import Instance
from crossleap.harness.functions import values
from crossleap.harness.functions.signature import Number, Signature
from crossleap.harness.generate.ranges import clamp
from crossleap.harness.shrink.loop import minimise
from crossleap.harness.shrink.outline import Outline, weight
from crossleap.harness.shrink.steps import KINDS
from crossleap.model import QUESTIONS, Distances, Graph, Node, Problem, Result, ShortestPath
from crossleap.model.cost import TOLERANCE

ORACLE_SECONDS = 10.0


class Edge(NamedTuple):
    """Its ends are places in the list of nodes."""

    tail: int
    head: int
    cost: Number
    own: int = 0
    """Its place among the edges of the user's own graph."""


class OwnGraph(NamedTuple):
    """A user's graph. A case on it holds the places of the nodes and the edges that are left."""

    graph: Any
    nodes: Sequence[Node]
    edges: Sequence[Edge]


@dataclass(frozen=True, eq=False)
class GraphCase:
    """One call. Its problem's nodes are the places from 0, whatever the function's are called."""

    signature: Signature
    test: Instance
    floats: Sequence[float] = ()
    """If the costs are floats, the test holds their places in this list."""
    part_of: OwnGraph | None = field(default=None, repr=False)
    clue_numbers: Sequence[int] = ()

    @classmethod
    def of(
        cls, signature: Signature, nodes: int, edges: Sequence[Edge], family: str = ""
    ) -> "GraphCase":
        costs: Sequence[Any] = [edge.cost for edge in edges]
        floats = costs if any(isinstance(cost, float) for cost in costs) else ()
        test = _test_of(nodes, edges).with_values({"cost": range(len(costs)) if floats else costs})
        return cls(signature, replace(test, family=family), floats)

    @classmethod
    def on(cls, signature: Signature, own: OwnGraph) -> "GraphCase":
        places = {"edge": range(len(own.edges)), "name": range(len(own.nodes))}
        return cls(signature, _test_of(len(own.nodes), own.edges).with_values(places), part_of=own)

    def asking(self, **columns: Sequence[int]) -> "GraphCase":
        """Return it with its `ends`, its `k` or its `clued` nodes."""
        return replace(self, test=self.test.with_values(columns))

    @property
    def own(self) -> Any:
        return self.part_of.graph if self.part_of else None

    @cached_property
    def nodes(self) -> Sequence[Node]:
        if not self.part_of:
            return range(self.test.number("nodes"))
        return [self.part_of.nodes[place] for place in self.test.values("name")]

    @cached_property
    def edges(self) -> list[Edge]:
        test, own = self.test, self.part_of
        ends = test.values("from"), test.values("to")
        if own:
            given = (own.edges[place] for place in test.values("edge"))
            return [Edge(u, v, x.cost, x.own) for u, v, x in zip(*ends, given, strict=True)]
        codes = test.values("cost")
        return list(map(Edge, *ends, map(self.floats.__getitem__, codes) if self.floats else codes))

    @property
    def ends(self) -> tuple[int, ...]:
        return tuple(self.test.values("ends"))

    @property
    def k(self) -> int | None:
        return self.signature.asked.get("k") or self.test.number("k") or None

    @property
    def clues(self) -> list[tuple[int, int]]:
        return list(zip(self.clue_numbers, self.test.values("clued"), strict=True))

    @property
    def family(self) -> str:
        return self.test.family

    @property
    def key(self) -> int:
        return hash((self.test, id(self.floats), id(self.part_of)))

    def __getstate__(self) -> dict[str, object]:
        """The function's process needs nothing that was worked out here."""
        return {one.name: getattr(self, one.name) for one in fields(self)}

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

    def returned_by(self, function: Callable[..., object]) -> object:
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
        count, test = len(self.nodes), self.test
        yield "distinct ends" in promises and len(set(self.ends)) < len(self.ends)
        yield len({place for _, place in self.clues}) < len(self.clues)
        yield any(number > count for number, _ in self.clues)
        yield any(broken_promises(test, 0, self.is_directed, promises, self.ends[:1]))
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
        best = first = self._with_plain_floats()

        def test_fails(test: Instance) -> bool:
            nonlocal best
            case = replace(first, test=test)
            keeps_its_ends = len(set(case.ends)) == len(set(self.ends))
            if keeps_its_ends and case._is_a_part() and case.could_be_drawn() and fails(case):
                best = case
            return best is case

        outline = first.outline
        kinds = [partial(kind, outline) for kind in KINDS]
        minimise(first.test, test_fails, kinds, partial(weight, outline=outline), seconds)
        return best

    def _with_plain_floats(self) -> "GraphCase":
        """Return it with plainer floats to choose from. The plainest has the lowest place."""
        if not self.floats:
            return self
        floats = _plainest_first(self)
        code = {cost: place for place, cost in enumerate(floats)}
        test = self.test.with_values({"cost": [code[edge.cost] for edge in self.edges]})
        return replace(self, test=test, floats=floats)

    @property
    def outline(self) -> Outline:
        """An edge of the user's own graph may only stay or go."""
        low, high = self.signature.costs or (1, 1)
        edge_fields = ("from", "to", "edge" if self.part_of else "cost")
        may_repeat = self.part_of or self.signature.multigraph
        mend = partial(without_repeats, directed=self.is_directed, fields=edge_fields)
        return Outline(
            lists=[edge_fields],
            node_fields=("from", "to", "ends", "clued"),
            node_lists=["name"] if self.part_of else [],
            floors={"k": 1, "cost": 0 if self.floats else clamp(1, range(int(low), int(high) + 1))},
            mend=Outline.mend if may_repeat else mend,
        )

    def _is_a_part(self) -> bool:
        """Return whether each edge of the user's own graph still joins the nodes that it did."""
        if not (own := self.part_of):
            return True
        names = self.test.values("name")
        if len(set(names)) < len(names):
            return False
        return all((names[u], names[v]) == own.edges[place][:2] for u, v, _, place in self.edges)


def _test_of(nodes: int, edges: Sequence[Edge]) -> Instance:
    ends = {"from": [edge.tail for edge in edges], "to": [edge.head for edge in edges]}
    return Instance(()).with_values({"nodes": [nodes], "ends": (), "clued": ()} | ends)


def own_edges(g: Any) -> list[tuple[Any, ...]]:
    """Return each edge's ends, its key if it has one, and its data."""
    return list(g.edges(keys=True, data=True) if g.is_multigraph() else g.edges(data=True))


def _plainest_first(case: GraphCase) -> list[float]:
    low, high = case.signature.costs or (0, 0)
    costs = {float(edge.cost) for edge in case.edges}
    plainer = {float(f"{cost:.{digits}g}") for cost in (*costs, 0, 1, 2, 3) for digits in (1, 2, 4)}
    is_exact = case.signature.has_negative_costs or case.signature.asked.get("count")
    allowed = {x for x in plainer if low <= x <= high and not (is_exact and x * 1024 % 1)}
    return sorted(costs | allowed, key=lambda cost: (len(repr(cost)), abs(cost - 1)))
