"""Graphs as NumPy, SciPy and networkx hold them, as the arrays that a `Graph` is made of."""

import warnings
from array import array
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from crossleap.arrays import Integers
from crossleap.errors import InputError, quote, unknown
from crossleap.limits import MAX_NODES
from crossleap.model.cost import ExactCost
from crossleap.model.ground import Node, whole
from crossleap.model.units import first_masked, packed

USE_NETWORKX = "this is a networkx graph; convert it with Graph.from_networkx(g, weight)"
_USE_MATRIX = "convert a matrix of costs with Graph.from_matrix(matrix)"
_WIDEST_EDGE = 3


def refuse_mistaken(nodes: Any, edges: Any) -> None:
    """Name the right constructor if `Graph(nodes, edges)` was given what another one takes."""
    if hasattr(edges, "is_directed") or (edges is None and hasattr(nodes, "is_directed")):
        raise InputError(USE_NETWORKX)
    table = nodes if edges is None else edges
    if hasattr(table, "tocoo"):
        raise InputError(f"this is a sparse matrix, not a list of edges; {_USE_MATRIX}")
    shape = getattr(table, "shape", None) or _shape_of_rows(table)
    if len(shape) != 2 or shape[0] != shape[1]:
        return
    if edges is None or shape[0] > _WIDEST_EDGE:
        raise InputError(f"this is a square array, not a list of edges; {_USE_MATRIX}")
    if hasattr(table, "shape"):
        warnings.warn(
            f"each row of this square array is read as an edge; {_USE_MATRIX}", stacklevel=3
        )


def _shape_of_rows(table: Any) -> tuple[int, ...]:
    if isinstance(table, list) and table and isinstance(table[0], list):
        return len(table), len(table[0])
    return ()


def of_arrays(
    tails: Integers, heads: Integers, costs: Any, nodes: int | None
) -> tuple[range, Any, Any, Any]:
    """Return the nodes, the tails, the heads and the costs."""
    ends = _column(tails, "tails", "iuf"), _column(heads, "heads", "iuf")
    prices = None if costs is None else _column(costs, "costs", "iufO")
    lengths = [len(column) for column in (*ends, prices) if column is not None]
    if len(set(lengths)) > 1:
        raise InputError(f"the arrays must be equally long, and their lengths are {lengths}")
    if nodes is not None:
        nodes = whole(nodes, "the number of nodes", 1, MAX_NODES)
    highest = max(_highest_node(column, ends, nodes or MAX_NODES) for column in ends)
    return range(nodes or highest + 1), packed("i", ends[0]), packed("i", ends[1]), prices


def _column(values: Any, what: str, kinds: str) -> Any:
    import numpy as np

    if (masked := first_masked(values)) is not None:
        raise InputError(f"entry {masked} of the {what} is masked; leave that edge out")
    try:
        column = np.asarray(values)
        if isinstance(values, list | tuple) and any(isinstance(x, ExactCost) for x in values):
            column = np.array(values, object)  # floats could lose some of their digits
    except ValueError:
        column = None
    if column is None or column.ndim != 1 or column.dtype.kind not in kinds:
        raise InputError(f"{what} must be a list or an array of numbers, not {quote(values)}")
    return column


def _highest_node(column: Any, ends: tuple[Any, Any], count: int) -> int:
    if not len(column):
        return -1
    highest = column.max()
    if column.dtype.kind != "f" and column.min() >= 0 and highest < count:
        return int(highest)
    is_node = (column >= 0) & (column < count) & (column == column.round())
    if not is_node.all():
        edge = int(is_node.argmin())
        raise InputError(
            f"the edge from {ends[0][edge]} to {ends[1][edge]} has an end that is no node; "
            f"nodes are whole numbers from 0 to {count - 1:,}"
        )
    return int(highest)


def of_networkx(g: Any, weight: object) -> tuple[Any, Any, list[Any], bool]:
    """Return the tails, the heads, the costs, and whether the graph is directed."""
    directed = g.is_directed()
    if callable(weight):
        edges = list(_weighed(g, weight))
        # On an undirected graph too, the function may price the two directions differently.
        if not directed and len(halved := _one_direction(g, edges)) < len(edges):
            edges = halved
        elif any(u != v for u, v, _ in edges):
            directed = True
    elif weight is None:
        edges = [(u, v, 1) for u, v in g.edges()]
    else:
        _require_attribute(g, weight)
        edges = list(g.edges(data=weight, default=1))
    number = {node: index for index, node in enumerate(g)}
    tails = array("i", [number[u] for u, _, _ in edges])
    heads = array("i", [number[v] for _, v, _ in edges])
    return tails, heads, [cost for _, _, cost in edges], directed


def _weighed(g: Any, weight: Callable[..., Any]) -> Iterator[tuple[Node, Node, Any]]:
    """Yield each move that the function does not hide, called as networkx's searches call it."""
    for u, near in g.adj.items():
        for v, data in near.items():
            if (cost := weight(u, v, data)) is not None:
                yield u, v, cost


def _one_direction(g: Any, moves: list[tuple[Node, Node, Any]]) -> list[tuple[Node, Node, Any]]:
    """Return each edge once if every move has one back at the same cost, or else all the moves."""
    costs = {(u, v): cost for u, v, cost in moves}
    if any(costs.get((v, u)) != cost for u, v, cost in moves):
        return moves
    return [(u, v, costs[u, v]) for u, v in dict.fromkeys(g.edges()) if (u, v) in costs]


def _require_attribute(g: Any, weight: object) -> None:
    """A misspelt name would make every edge cost 1."""
    present: dict[Any, None] = {}
    for _, _, data in g.edges(data=True):
        if weight in data:
            return
        present.update(data)
    if present:
        error = unknown("edge attribute", str(weight), map(str, present))
        raise InputError(f"no edge has this weight: {error}; or give weight=None")


def to_networkx(
    nodes: Iterable[Node], edges: Iterable[tuple[Node, Node, Any]], directed: bool
) -> Any:
    import networkx

    g: Any = networkx.DiGraph() if directed else networkx.Graph()
    g.add_nodes_from(nodes)
    for u, v, cost in edges:
        if not g.has_edge(u, v) or cost < g[u][v]["weight"]:
            g.add_edge(u, v, weight=cost if isinstance(cost, int) else float(cost))
    return g
