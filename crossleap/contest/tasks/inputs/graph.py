"""Inputs on a graph."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from crossleap.contest.tasks.inputs.plain import PlainInput, outside
from crossleap.contest.tasks.language.spec import NODE_ENDS, Spec
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.errors import plural
from crossleap.harness.cases.columns import Packed
from crossleap.harness.cases.edges import broken_promises, edges_of, ends_from_zero, without_repeats
from crossleap.harness.cases.instance import Instance, Position
from crossleap.model import Graph, Ground, Node, Piece, ShortestPath


@lru_cache(maxsize=2)
def _graph_of(test: Instance, base: int, directed: bool, is_priced: bool) -> Graph:
    nodes = range(base, base + test.number("nodes"))
    costs = (test.values("cost") or None) if is_priced else None
    given = costs.as_numpy() if isinstance(costs, Packed) else costs
    return Graph.of_indexes(nodes, *ends_from_zero(test, base), given, directed)


class GraphInput(PlainInput):
    """Edges in a list or a matrix. A position is a node, numbered as the input numbers it."""

    has_positions = has_table = True

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        assert spec.graph
        self.is_directed = spec.graph.directed
        implied = ("no loops", "no repeats") if spec.has_matrix else ()
        self.promises = {*spec.file.promises, *implied}

    def setting(self) -> str:
        way = "only from its first node to its second" if self.is_directed else "both ways"
        return f"Nodes are numbered from {self.base}. An edge leads {way}."

    def nodes(self, test: Instance) -> range:
        return range(self.base, self.base + test.number("nodes"))

    def fixed_ends(self, test: Instance, end: str) -> list[Position]:
        if (fixed := getattr(self.spec.file, end)) in NODE_ENDS:
            return [self.nodes(test)[0 if fixed == "first" else -1]]
        return super().fixed_ends(test, end)

    def limits_to_reach(self) -> dict[str, range]:
        unsaid = (*self.spec.node_fields, *([] if self.spec.lists_edges else ["edges"]))
        return {name: x for name, x in super().limits_to_reach().items() if name not in unsaid}

    def shape(self, test: Instance) -> tuple[int, ...]:
        return (test.number("nodes"),)

    def size_in_words(self, test: Instance) -> str:
        return f"{plural(test.number('nodes'), 'node')}, {plural(test.count('from'), 'edge')}"

    def _flaws_of_end(self, test: Instance, end: str, places: list[Position]) -> Iterator[str]:
        for node in self.fixed_ends(test, end):
            yield from outside(f"the {end}", node, self.nodes(test))

    def flaws(self, test: Instance) -> Iterator[str]:
        yield from super().flaws(test)
        starts = [start - self.base for start in self.ends(test, "start")]
        for broken in broken_promises(test, self.base, self.is_directed, self.promises, starts):
            yield f"the task promises {broken}"

    def repaired(self, test: Instance) -> Instance:
        """Return it without the repeats that joining nodes has made, if those are ruled out."""
        if "no repeats" in self.promises:
            lists = self.spec.lists
            fields = (name for name, limit in lists.items() if limit == lists["from"])
            test = without_repeats(test, self.is_directed, fields)
        return super().repaired(test)

    def ground(self, test: Instance) -> tuple[Ground, Piece | None]:
        return _graph_of(test, self.base, self.is_directed, self.spec.is_solved), None

    def between_any_nodes(self, test: Instance) -> ShortestPath:
        """Return the problem that is unbounded just if some cycle improves a route."""
        costs = [self.spec.sign * cost for cost in test.values("cost") or [1] * test.count("from")]
        nodes = self.nodes(test)
        graph = Graph.of_indexes(nodes, *ends_from_zero(test, self.base), costs, self.is_directed)
        return ShortestPath(graph, starts=nodes, goals=nodes)

    def cheapest_edges(self, test: Instance) -> dict[tuple[int, int], int]:
        """Return the number of a cheapest edge for each move. All count from the task's base."""
        base, numbers = self.base, {}
        dearest_first = sorted(
            enumerate(edges_of(test, base), base), key=lambda pair: -self.spec.sign * pair[1][2]
        )
        for number, (u, v, _) in dearest_first:
            numbers[u + base, v + base] = number
            if not self.is_directed:
                numbers[v + base, u + base] = number
        return numbers

    def table_size(self, test: Instance) -> int:
        return test.number("nodes")

    def index(self, test: Instance, position: Position) -> int:
        return int(position - self.base)

    def entry_name(self, test: Instance, index: int) -> str:
        return f"node {index + self.base}"

    def read_position(self, test: Instance, words: Tokens) -> Position:
        return words.number("a node")

    def for_rules(self, position: Position) -> Node:
        return position - self.base

    def from_rules(self, square: Node) -> Position | None:
        return square + self.base if isinstance(square, int) else None

    def square_of(self, state: Node) -> Node:
        return state[0] if type(state) is tuple and state else state

    def picture(self, test: Instance, route: Sequence[Position]) -> str | None:
        return " ".join(map(str, route)) if route and not self.spec.prints_route else None
