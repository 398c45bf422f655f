"""A task's graph as a matrix. A test keeps it as its edges."""

import json

from crossleap.contest.tasks.language.spec import GraphTable, Spec
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.errors import InputError
from crossleap.harness.cases.edges import edges_of
from crossleap.harness.cases.instance import Instance
from crossleap.text import integer


def read_matrix(spec: Spec, words: Tokens, nodes: int | None) -> tuple[int, dict[str, list[int]]]:
    """Return the number of nodes, and a column for each of the edges' fields.

    The diagonal is no edge. Without `cost` in the limits, an edge is a 1.
    """
    graph, base = spec.graph, spec.file.base
    assert graph
    rows = _rows(graph, words, nodes)
    edges: dict[str, list[int]] = {"from": [], "to": [], "cost": []}
    costs = spec.limits.get("cost", range(1, 2))
    for u, row in enumerate(rows):
        for v, entry in enumerate(row):
            if not graph.directed and entry != rows[v][u]:
                raise words.error(f"the matrix is not symmetric in row {u + 1}, column {v + 1}")
            if entry == graph.no_edge or u == v or (v < u and not graph.directed):
                continue
            if entry not in costs:
                raise words.error(f"the matrix has {entry} in row {u + 1}, which is no edge's cost")
            for column, value in zip(edges.values(), (u + base, v + base, entry), strict=True):
                column.append(value)
    return len(rows), {name: edges[name] for name in spec.edge_fields}


def _rows(graph: GraphTable, words: Tokens, nodes: int | None) -> list[list[int]]:
    if graph.json:
        rows = words.json("the matrix")
    else:
        rows = [_row(graph, words)]
        rows += [_row(graph, words) for _ in range((nodes or len(rows[0])) - 1)]
    is_table = isinstance(rows, list) and all(isinstance(row, list) for row in rows)
    side = nodes or (len(rows) if is_table else 0)
    if not is_table or [list(map(type, row)) for row in rows] != [[int] * side] * side:
        raise words.error(f"the matrix must be {side} rows of {side} whole numbers")
    return list(rows)


def _row(graph: GraphTable, words: Tokens) -> list[int]:
    if (line := words.row(spaces_count=False)) is None:
        raise words.error("the text ends inside the matrix")
    cells = line.replace(graph.separator, " ").split() if graph.separator else "".join(line.split())
    try:
        return [integer(cell, "an entry of the matrix") for cell in cells]
    except InputError as error:
        raise words.error(str(error)) from None


def write_matrix(spec: Spec, test: Instance) -> str:
    graph, (nodes,) = spec.graph, test.values("nodes")
    assert graph
    rows = [[0 if u == v else graph.no_edge for v in range(nodes)] for u in range(nodes)]
    for u, v, cost in edges_of(test, spec.file.base):
        rows[u][v] = cost
        if not graph.directed:
            rows[v][u] = cost
    if graph.json:
        return json.dumps(rows, separators=(",", ":"))
    return "\n".join(graph.separator.join(map(str, row)) for row in rows)
