"""Explicit graphs, kept as three arrays with an entry for each edge."""

import operator
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self, TypeVar

from crossleap.arrays import Integers
from crossleap.errors import InputError, plural, quote
from crossleap.limits import MAX_NODES, MAX_TICKS
from crossleap.model import conversions
from crossleap.model.cost import Cost, exactly
from crossleap.model.exploring import explore_states
from crossleap.model.ground import Ground, Node, Walk, frozen, plain, whole
from crossleap.model.matrices import UNSAID, NoEdge, aligned_frame, each_edge_once, entries_of
from crossleap.model.resources import Amounts, resources_of
from crossleap.model.units import (
    GivenCosts,
    exact_cost,
    first_masked,
    in_units,
    packed,
    unit_values,
)

T = TypeVar("T")

EXPLORED_STATES = 1_000_000
MANY_EDGES = 20_000
"""From this many edges on, a graph is handled by whole-array operations."""
MOST_SHOWN = 100
_SUMS = ("cost_range", "weighted", "cost_bound", "has_negative_costs")
"""The cached properties that follow from the costs."""


class Graph(Ground):
    """A graph, which a problem takes in place of a board and a piece.

    Of several edges between two nodes the cheapest counts. An edge from a node to itself is a
    move. What a search prepares is kept with the graph, so later questions on it are quicker.

    Args:
        nodes: A list of names, or a number N for the names 1 to N.
        edges: Each `(from, to)` or `(from, to, cost)`. A cost may be negative or have decimals,
            and is 1 if it is left out.
        directed: Whether an edge leads only from its first node to its second.
        resources: For each name, such as `"fuel"`, a list of what each edge uses of it.

    >>> str(Graph("abc", [("a", "b"), ("b", "c", 7)], directed=True))
    'a directed graph of 3 nodes and 2 edges'
    """

    noun = "node"

    nodes: Sequence[Node]
    tails: "array[int]"
    heads: "array[int]"
    """For each edge, the indexes of its two nodes."""
    costs: Sequence[int]
    """For each edge, its cost in units: see `places`. An array, unless 64 bits are too few."""
    resources: Mapping[str, Amounts] = MappingProxyType({})
    positions: Any = None
    """Where a file says that its nodes lie, as a row (x, y) for each. Only pictures use it."""
    has_dropped_zeros = False
    """Whether it comes from a matrix whose zeros were taken for no edge, unasked."""

    def __init__(
        self,
        nodes: int | Iterable[Node],
        edges: Iterable[Sequence[Any]] | None = None,
        directed: bool = False,
        *,
        resources: Mapping[str, Sequence[float]] | None = None,
    ) -> None:
        conversions.refuse_mistaken(nodes, edges)
        if not isinstance(edges, Iterable):
            raise InputError(f"edges must be a list of pairs of nodes, not {quote(edges)}")
        self._name(_names(nodes), directed)
        tails, heads, costs = array("i"), array("i"), []
        if first_masked(edges) is not None:
            raise InputError("an entry of the edges is masked; leave that edge out")
        for edge in edges.tolist() if hasattr(edges, "tolist") else edges:
            edge = edge.tolist() if hasattr(edge, "tolist") else edge
            if not isinstance(edge, tuple | list) or len(edge) not in (2, 3):
                raise InputError(f"an edge is (from, to) or (from, to, cost), not {quote(edge)}")
            tails.append(self.index(self.free_square(edge[0], "edge's start")))
            heads.append(self.index(self.free_square(edge[1], "edge's end")))
            costs.append(edge[2] if len(edge) == 3 else 1)
        self._join(tails, heads, costs)
        self.resources = resources_of(resources, len(tails))

    def _name(self, nodes: Sequence[Node], directed: bool) -> None:
        if not isinstance(directed, bool):
            raise InputError(f"directed must be True or False, not {quote(directed)}")
        whole(len(nodes), "the number of nodes", 1, MAX_NODES)
        if not isinstance(nodes, range) and all(
            type(x) is int and x == i for i, x in enumerate(nodes, 1)
        ):
            nodes = range(1, len(nodes) + 1)
        self.nodes, self.directed = nodes, directed
        self._numbers = {} if isinstance(nodes, range) else _numbered(nodes)
        self._kept: dict[Hashable, Any] = {}

    def _join(self, tails: "array[int]", heads: "array[int]", costs: Any) -> None:
        def owner(edge: int) -> str:
            tail, head = self.nodes[tails[edge]], self.nodes[heads[edge]]
            return f"the cost of the edge from {quote(tail)} to {quote(head)}"

        self.tails, self.heads = tails, heads
        if costs is None:
            self.costs = array("q", [1]) * len(tails)
        else:
            self.costs, self.places, self.given = in_units(costs, owner)

    @classmethod
    def of_indexes(
        cls,
        nodes: Sequence[Node],
        tails: "array[int]",
        heads: "array[int]",
        costs: Any = None,
        directed: bool = False,
    ) -> "Graph":
        """Return the graph whose edges are given by indexes into `nodes`, which are not checked."""
        graph = cls.__new__(cls)
        graph._name(nodes, directed)
        graph._join(tails, heads, costs)
        return graph

    @classmethod
    def from_arrays(
        cls,
        tails: Integers,
        heads: Integers,
        costs: Any = None,
        *,
        nodes: int | None = None,
        directed: bool = False,
    ) -> "Graph":
        """Return the graph with the nodes 0 to N - 1 whose edges are given by arrays or lists.

        Args:
            tails: Each edge's first node.
            heads: Each edge's second node.
            costs: Each edge's cost, or None if all cost 1.
            nodes: N, if it is not one more than the highest node of any edge.
            directed: Whether an edge leads only from its tail to its head.

        >>> list(Graph.from_arrays([0, 1], [1, 2], [0.5, 2]).edges)
        [(0, 1, 0.5), (1, 2, 2)]
        """
        return cls.of_indexes(*conversions.of_arrays(tails, heads, costs, nodes), directed)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        *,
        directed: bool | None = None,
        no_edge: NoEdge = UNSAID,
        names: Iterable[Node] | None = None,
    ) -> "Graph":
        """Return the graph whose costs are a square matrix.

        Args:
            matrix: A NumPy array or a list of rows, in which infinity or a masked entry is no
                edge; a DataFrame, whose columns are matched to its rows by their labels; or a
                SciPy sparse matrix, in which every stored entry is an edge. Repeats are summed.
            directed: With None, the graph is directed unless the matrix is symmetric.
            no_edge: The number that is no edge, or None if every number is a cost. If it is left
                out, 0 is no edge if every entry is 0 or 1, or a quarter of those off the diagonal
                are 0; unless the matrix has infinity for that. Any other 0 raises `InputError`,
                and so does every such 0 when a cheapest tour is asked for.
            names: The nodes, if they are not 0 to N - 1.

        >>> str(Graph.from_matrix([[0, 4], [4, 0]]))
        'a graph of 2 nodes and 1 edge'
        """
        if hasattr(matrix, "is_directed"):
            raise InputError(conversions.USE_NETWORKX)
        if hasattr(matrix, "reindex"):
            names = None if names is None else list(names)
            matrix = aligned_frame(matrix, names)
        entries, directed = each_edge_once(entries_of(matrix, no_edge), directed)
        tails, heads = packed("i", entries.tails), packed("i", entries.heads)
        nodes = _names_or_numbers(names, entries.size)
        graph = cls.of_indexes(nodes, tails, heads, entries.costs, directed)
        graph.has_dropped_zeros = entries.has_dropped_zeros
        return graph

    @classmethod
    def from_points(
        cls, points: Any, metric: str = "euclidean", names: Iterable[Node] | None = None
    ) -> "Graph":
        """Return the graph that joins every two places by their distance.

        Args:
            points: A list or an array with `(x, y)` for each place, or `(x, y, z)`. For
                `"great-circle"` it has `(latitude, longitude)` in degrees.
            metric: `"euclidean"`, `"manhattan"` or `"great-circle"`, which is in km on a sphere
                with a radius of 6,371.
            names: The nodes, if they are not 0 to N - 1.

        >>> list(Graph.from_points([(0, 0), (3, 4)], names="ab").edges)
        [('a', 'b', 5)]
        """
        from crossleap.model import points as places

        table = places.coordinates(points, metric)
        nodes = _names_or_numbers(names, len(table))
        places.require_in_range(table, metric, nodes)
        tails, heads, lengths = places.joined(table, metric)
        graph = cls.of_indexes(nodes, packed("i", tails), packed("i", heads), lengths)
        graph.positions = places.on_paper(table, metric)
        return graph

    @classmethod
    def from_networkx(cls, g: Any, weight: str | Callable[..., Any] | None = None) -> "Graph":
        """Return a networkx graph as a `Graph`, with the same nodes.

        Args:
            g: Any of networkx's four kinds of graph.
            weight: The edges' attribute that holds the cost; an edge without it costs 1. As in
                networkx it may be a function `weight(u, v, data)`, whose None hides an edge.
                With None, every edge costs 1.

        >>> import networkx
        >>> roads = networkx.Graph([("a", "b", {"km": 2.5})])
        >>> list(Graph.from_networkx(roads, "km").edges)
        [('a', 'b', 2.5)]
        """
        if not hasattr(g, "is_directed"):
            raise InputError(f"from_networkx takes a networkx graph, not {quote(g)}")
        return cls.of_indexes(_names(g), *conversions.of_networkx(g, weight))

    def to_networkx(self) -> Any:
        """Return a networkx Graph or DiGraph, with the cost of each cheapest edge as `weight`.

        >>> Graph(2, [(1, 2, 7), (2, 1, 3)]).to_networkx().edges(data=True)
        EdgeDataView([(1, 2, {'weight': 3})])
        """
        return conversions.to_networkx(self.nodes, self.edges, self.directed)

    @classmethod
    def explore(
        cls,
        starts: Iterable[Node],
        moves: Callable[[Any], Iterable[Node] | Mapping[Node, Cost]],
        limit: int = EXPLORED_STATES,
    ) -> "Graph":
        """Return the directed graph of all the states that some moves lead to.

        Args:
            starts: The first states. A state is any hashable value.
            moves: Gives a state's next states, or a dict of each next state's cost.
            limit: The most states. More raise `InputError`.

        >>> list(Graph.explore([10], lambda n: [n // 2] if n else []).nodes)
        [10, 5, 2, 1, 0]
        """
        if not isinstance(starts, Iterable):
            raise InputError(f"starts must be a list of states, not {quote(starts)}")
        firsts = _names(dict.fromkeys(map(frozen, starts)))
        states, tails, heads, costs = explore_states(firsts, moves, min(limit, MAX_NODES))
        return cls.of_indexes(tuple(states), tails, heads, costs, directed=True)

    def but(self, *, directed: bool) -> "Graph":
        """Return a copy that is directed or is not."""
        copy = type(self).__new__(type(self))
        vars(copy).update(self.__getstate__(), directed=directed)
        return copy

    def without_costs(self) -> "Graph":
        copy = Graph.of_indexes(self.nodes, self.tails, self.heads, None, self.directed)
        copy.positions, copy.resources = self.positions, dict(self.resources)
        return copy

    def with_resources(self, resources: Mapping[str, Sequence[float]]) -> "Graph":
        """Return a copy whose edges use these resources, as the argument of that name gives them.

        >>> list(Graph.from_arrays([0], [1]).with_resources({"fuel": [4]}).resources)
        ['fuel']
        """
        copy = self.but(directed=self.directed)
        copy.resources = resources_of(resources, len(self.tails))
        return copy

    def listed_resources(self) -> dict[str, list[Cost]]:
        return {name: amounts.listed() for name, amounts in self.resources.items()}

    def costs_as_given(self) -> GivenCosts:
        return unit_values(self.costs, self.places) if self.given is None else self.given

    def _with_units(self, units: Sequence[int], places: int) -> Self:
        copy = type(self).__new__(type(self))
        own = {name: value for name, value in self.__getstate__().items() if name not in _SUMS}
        fits = isinstance(units, array) or sum(map(abs, units)) <= MAX_TICKS
        vars(copy).update(own, costs=array("q", units) if fits else units, places=places)
        return copy

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what `make` returns. It is called once for each key, and kept with the graph."""
        if key not in self._kept:
            self._kept.setdefault(key, make())
        value: T = self._kept[key]
        return value

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": {}}

    @property
    def edges(self) -> Iterator[tuple[Node, Node, Cost]]:
        """Each edge as `(from, to, cost)`."""
        if self.given is None:
            costs: Iterable[Cost] = (exactly(units, 0, self.places) for units in self.costs)
        else:
            costs = map(exact_cost, self.given)
        for tail, head, cost in zip(self.tails, self.heads, costs, strict=True):
            yield self.nodes[tail], self.nodes[head], cost

    @property
    def is_large(self) -> bool:
        """Whether whole-array operations suit it."""
        return max(len(self.costs), self.size) >= MANY_EDGES and isinstance(self.costs, array)

    def __str__(self) -> str:
        kind = "a directed graph" if self.directed else "a graph"
        return f"{kind} of {plural(self.size, 'node')} and {plural(len(self.costs), 'edge')}"

    def __repr__(self) -> str:
        if self.size + len(self.costs) > MOST_SHOWN:
            return f"<{self}>"
        nodes = self.size if self.counts_from_1 else list(self.nodes)
        more = f", resources={self.listed_resources()!r}" if self.resources else ""
        return f"Graph({nodes!r}, {list(self.edges)!r}, directed={self.directed}{more})"

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Graph) and self._identity() == other._identity())

    def _identity(self) -> tuple[Any, ...]:
        costs = (self.costs, self.places) if self.given is None else list(map(float, self.given))
        return (
            self.directed,
            self.tails,
            self.heads,
            costs,
            tuple(self.nodes),
            self.listed_resources(),
        )

    def __hash__(self) -> int:
        return hash((self.size, len(self.heads), tuple(self.heads[:64])))

    @property
    def counts_from_1(self) -> bool:
        """Whether its nodes are 1 to N."""
        return isinstance(self.nodes, range) and self.nodes[0] == 1

    @property
    def shape(self) -> tuple[int]:
        return (len(self.nodes),)

    @property
    def size(self) -> int:
        return len(self.nodes)

    @cached_property
    def cost_range(self) -> tuple[int, int]:
        """The least and the greatest cost of an edge, in units."""
        if not self.is_large or not self.costs:
            return min(self.costs, default=1), max(self.costs, default=1)
        import numpy as np

        costs = np.asarray(self.costs)
        return int(costs.min()), int(costs.max())

    @cached_property
    def weighted(self) -> bool:
        """Whether some edge does not cost 1."""
        return self.cost_range != (1, 1) or self.places > 0 or self.is_rounded

    @property
    def features(self) -> set[str]:
        given = {"graph": True, "one-way": self.directed, "costs": self.weighted}
        return {name for name, is_there in given.items() if is_there}

    @cached_property
    def cost_bound(self) -> int:
        if self.is_large and max(map(abs, self.cost_range)) * len(self.costs) < 2**63:
            import numpy as np

            costs = np.asarray(self.costs)
            return int((abs(costs) if self.cost_range[0] < 0 else costs).sum())
        return sum(map(abs, self.costs))

    @cached_property
    def has_negative_costs(self) -> bool:
        if self.given is None or self.cost_range[0] != 0:
            return self.cost_range[0] < 0
        import numpy as np

        return bool(np.asarray(self.given).min() < 0)  # a tiny one is 0 in units

    def fingerprint(self) -> Iterable[Any]:
        names = self.kept("names", lambda: repr(_plain_names(self.nodes)).encode())
        unit = f"/10^{self.places}" if self.places else ""
        costs = self.costs if isinstance(self.costs, array) else repr(self.costs).encode()
        used = (repr((name, [*x.units], x.places)).encode() for name, x in self.resources.items())
        return names, self.tails, self.heads, costs, unit.encode(), *used

    def index(self, node: Node) -> int:
        return self._numbers[node] if self._numbers else int(node - self.nodes[0])

    def at(self, index: int) -> Node:
        return self.nodes[index]

    def key(self, node: Node) -> int:
        """Return its place in the list of nodes, from 1."""
        return self.index(node) + 1

    def is_free(self, node: Node) -> bool:
        if not self._numbers:
            return type(node) is int and node in self.nodes
        try:
            return node in self._numbers
        except TypeError:
            return False

    @cached_property
    def _stored_names(self) -> dict[Node, Node]:
        return {frozen(plain(node)): node for node in self.nodes}

    def _named(self, value: object) -> Node:
        """Return the node that `value` names, perhaps as JSON or NumPy holds it; or else
        `value`."""
        if self.is_free(value):
            return self.nodes[self.index(value)]
        if isinstance(value, bool | dict):
            return value
        if not self._numbers:
            return _whole_if_it_can_be(value)
        try:
            return self._stored_names.get(frozen(plain(value)), value)
        except RecursionError:
            return "..."

    def free_square(self, value: object, what: str) -> Node:
        if self.is_free(node := self._named(value)):
            return node
        if not self._numbers:
            known = f"{self.nodes[0]} to {self.nodes[-1]}"
        else:
            known = ", ".join(map(quote, self.nodes[:5])) + (", ..." if self.size > 5 else "")
        raise InputError(f"the {what} {quote(value)} is no node; the nodes are {known}")

    def walk(self, nodes: Iterable[Any]) -> Walk:
        given = tuple(nodes)
        if not self._numbers and set(map(type, given)) <= {int}:
            return given
        return tuple(map(self._named, given))


def _whole_if_it_can_be(value: Any) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    try:
        return operator.index(value)
    except TypeError:
        return frozen(value)


def _names(nodes: int | Iterable[Node]) -> Sequence[Node]:
    if not isinstance(nodes, Iterable):
        return range(1, whole(nodes, "the number of nodes", 1, MAX_NODES) + 1)
    return tuple(map(frozen, nodes))


def _names_or_numbers(names: Iterable[Node] | None, count: int) -> Sequence[Node]:
    nodes = range(count) if names is None else names if isinstance(names, range) else _names(names)
    if len(nodes) != count:
        raise InputError(f"there are {plural(len(nodes), 'name')} for {plural(count, 'node')}")
    return nodes


def _numbered(names: Sequence[Node]) -> dict[Node, int]:
    if set(map(type, names)) <= {int, str} and len(set(names)) == len(names):
        return dict(zip(names, range(len(names)), strict=True))
    numbers: dict[Node, int] = {}
    for number, name in enumerate(names):
        if name is None or not _can_be_found_again(name):
            raise InputError(f"{quote(name)} cannot be a node's name")
        if numbers.setdefault(name, number) != number:
            raise InputError(f"the node {quote(name)} is listed twice; keep one")
    return numbers


def _can_be_found_again(name: Node) -> bool:
    try:
        hash(name)
        return bool(name == name)  # NaN is not equal to itself
    except TypeError:
        return False


def _plain_names(nodes: Sequence[Node]) -> list[Any]:
    return list(nodes) if isinstance(nodes, range) else [plain(node) for node in nodes]
