"""A problem's moves as a graph file, for other tools."""

from collections.abc import Iterator
from typing import Any

from crossleap.errors import InputError
from crossleap.model import Problem, Scale
from crossleap.plugin import precision
from crossleap.plugin.backend import too_large
from crossleap.space import Space, space_of

MAX_ARCS = 20_000_000


def _space(problem: Problem) -> Space:
    if not problem.board.is_finite:
        raise InputError("the endless board has no table or list of its squares; give a size")
    if why := too_large("moves", (space := space_of(problem)).most_arcs, MAX_ARCS):
        raise InputError(f"the graph is too large to export: {why}")
    return space


def graphml_lines(problem: Problem) -> Iterator[str]:
    """It is directed if some move is one-way, or costs more one way than the other."""
    import networkx as nx

    space = _space(precision.exact(problem))
    moves = space.numbered()
    names = [str(node) if problem.graph else "r{}c{}".format(*node) for node in moves.nodes]
    arcs = {(u, v): ticks for u, v, ticks in moves.arcs()}
    directed = moves.one_way or any(arcs[v, u] != ticks for (u, v), ticks in arcs.items())
    graph: Any = nx.DiGraph() if directed else nx.Graph()
    for name, node in zip(names, moves.nodes, strict=True):
        graph.add_node(name, **({} if problem.graph else {"row": node[0], "col": node[1]}))
    number = int if space.scale == Scale() else float
    for (u, v), ticks in arcs.items():
        graph.add_edge(
            names[u],
            names[v],
            **({"weight": number(space.scale.cost(ticks))} if space.weighted else {}),
        )
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield from nx.generate_graphml(graph, named_key_ids=True)


def hcp_lines(problem: Problem) -> Iterator[str]:
    """TSPLIB's format for the Hamiltonian cycle problem. It has no costs."""
    moves = _space(problem).numbered()
    if moves.one_way:
        raise InputError("an HCP file cannot hold one-way moves; export graphml")
    header = [
        f"NAME : {'graph' if problem.graph else f'{problem.piece}-{problem.board}'}",
        f"COMMENT : "
        f"{'the nodes in order' if problem.graph else 'the free squares in reading order'}; "
        "a Hamiltonian cycle is a closed tour",
        "TYPE : HCP",
        f"DIMENSION : {len(moves)}",
        "EDGE_DATA_FORMAT : EDGE_LIST",
        "EDGE_DATA_SECTION",
    ]
    return iter([*header, *(f"{u + 1} {v + 1}" for u, v in moves.edges()), "-1", "EOF"])
