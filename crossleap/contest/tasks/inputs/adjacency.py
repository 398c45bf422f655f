"""A task's graph as each node's list of neighbours. A test keeps it as its edges."""

from collections import Counter
from collections.abc import Sequence

from crossleap.contest.tasks.language.spec import Spec
from crossleap.errors import InputError
from crossleap.harness.cases.edges import edges_of
from crossleap.harness.cases.instance import Instance


def edges_from_lists(
    spec: Spec, lengths: Sequence[int], heads: Sequence[int], costs: Sequence[int]
) -> dict[str, list[int]]:
    """Return a column for each of the edges' fields."""
    assert spec.graph
    tails = [node for node, length in enumerate(lengths, spec.file.base) for _ in range(length)]
    edges = list(zip(tails, heads, costs or [1] * len(heads), strict=True))
    if not spec.graph.directed:
        for u, v, _ in Counter(edges) - Counter((v, u, cost) for u, v, cost in edges):
            raise InputError(f"node {u} lists {v}, and {v} does not list {u} in the same way")
        edges = [(u, v, cost) for u, v, cost in edges if u <= v]
    return {name: [edge[i] for edge in edges] for i, name in enumerate(spec.edge_fields)}


def lists_from_edges(spec: Spec, test: Instance) -> dict[str, list[int]]:
    """Return the columns of the lists, with their lengths."""
    assert spec.graph and spec.adjacency
    base = spec.file.base
    rows: list[list[tuple[int, int]]] = [[] for _ in range(test.number("nodes"))]
    for u, v, cost in edges_of(test, base):
        rows[u].append((v + base, cost))
        if not spec.graph.directed and u != v:
            rows[v].append((u + base, cost))
    return {
        spec.adjacency.lengths: list(map(len, rows)),
        "to": [head for row in rows for head, _ in row],
        "cost": [cost for row in rows for _, cost in row],
    }
