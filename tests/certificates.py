"""Small problems and certificates for them, made by hand."""

from crossleap import Board, Graph, ShortestPath, Tour


def path(edges, start=1, goal=3, nodes=3, directed=False, **more):
    return ShortestPath(Graph(nodes, edges, directed), start=start, goals=[goal], **more)


def tour(nodes, edges, directed=False, **more):
    return Tour(Graph(nodes, edges, directed), **more)


LINE, RING, PAIR = [(1, 2), (2, 3)], [(1, 2), (2, 3), (3, 1)], [(1, 2)]
TOWNS = [(1, 2, 1), (2, 3, 9), (3, 4, 1), (4, 1, 9), (1, 3, 1), (2, 4, 1)]
CHEAPEST = tour(4, TOWNS, closed=True, cheapest=True)
STRIP = ShortestPath(Board(1, 3, [(1, 2)]), "wazir", (1, 1), [(1, 3)])
FAR = ShortestPath("endless", "wazir", (0, 0), [(0, 5)])


def wazir(rows, cols, **more):
    return Tour(Board(rows, cols), "wazir", **more)


def labels(*table):
    return {"kind": "distances", "labels": list(table)}


def by_its_words(value):
    """Return a part of a test's name. mutmut cannot select a test whose name is not ASCII."""
    return value.replace("√", "root ") if isinstance(value, str) else ""
