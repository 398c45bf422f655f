"""A problem's moves as a graph file, for other tools."""

from collections.abc import Iterator
from typing import Any

from crossleap.errors import InputError
from crossleap.limits import MAX_CITIES
from crossleap.model import Problem, Scale, Tour
from crossleap.plugin import precision
from crossleap.plugin.backend import too_large
from crossleap.space import Space, space_of

MAX_ARCS = 20_000_000
LARGEST_IN_TSPLIB = 2**31 - 1


def _space(problem: Problem) -> Space:
    if not problem.board.is_finite:
        raise InputError("the endless board has no table or list of its squares; give a size")
    if why := too_large("moves", (space := space_of(problem)).most_arcs, MAX_ARCS):
        raise InputError(f"the graph is too large to export: {why}")
    return space


def graphml_lines(problem: Problem) -> Iterator[str]:
    """It is directed if some move is one-way, or costs more one way than the other."""
    import networkx as nx

    if problem.has_limits:
        raise InputError("a GraphML file holds no limits; export lp or cpsat")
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
    if problem.visits_all and problem.optimum:
        raise InputError("an HCP file has no costs; export tsp")
    _require_a_plain_tour(problem, "an HCP file")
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


def _require_a_plain_tour(problem: Problem, what: str) -> None:
    if problem.has_limits or not problem.questions.isdisjoint(("clues", "fixed-edges")):
        raise InputError(f"{what} holds no limits, clues or fixed edges; export lp or cpsat")


def tsp_lines(problem: Problem) -> Iterator[str]:
    """TSPLIB's full matrix. An open tour gets one more city, which leads to both of its ends."""
    if not isinstance(problem, Tour) or not problem.cheapest:
        raise InputError("a TSP file holds a cheapest tour; add --cheapest, or export hcp")
    _require_a_plain_tour(problem, "a TSP file")
    if problem.is_rounded or problem.scale.one != 1:
        raise InputError("a TSP file holds whole numbers, and these costs have too many digits")
    if problem.board.free_count > MAX_CITIES or (problem.closed and problem.board.free_count < 3):
        raise InputError(f"a TSP file holds from 3 to {MAX_CITIES:,} cities")
    costs, size = _tour_costs(problem)
    no_move = size * max(costs.values(), default=0) + 1
    rows = [[0 if u == v else costs.get((u, v), no_move) for v in range(size)] for u in range(size)]
    if max(map(max, rows)) > LARGEST_IN_TSPLIB:
        raise InputError("its costs are too large for the 32 bits of TSPLIB's readers")
    remarks = ["the nodes in order" if problem.graph else "the free squares in reading order"]
    if not problem.closed:
        remarks.append("the last city joins the two ends")
    if problem.scale.places:
        remarks.append(f"costs are times {10**problem.scale.places}")
    if len(costs) < size * (size - 1):
        remarks.append(f"{no_move} is no move")
    is_symmetric = rows == list(map(list, zip(*rows, strict=True)))
    yield from ("NAME : tour", f"COMMENT : {'; '.join(remarks)}")
    yield from (f"TYPE : {'TSP' if is_symmetric else 'ATSP'}", f"DIMENSION : {size}")
    yield from ("EDGE_WEIGHT_TYPE : EXPLICIT", "EDGE_WEIGHT_FORMAT : FULL_MATRIX")
    yield from ("EDGE_WEIGHT_SECTION", *(" ".join(map(str, row)) for row in rows), "EOF")


def _tour_costs(problem: Tour) -> tuple[dict[tuple[int, int], int], int]:
    moves = _space(problem).numbered()
    size, costs = len(moves), {(u, v): ticks for u, v, ticks in moves.arcs() if u != v}
    first, last = (moves.number.get(end) for end in (problem.start, problem.end))
    if not problem.closed:
        costs |= {(size, node): 0 for node in range(size) if first in (None, node)}
        costs |= {(node, size): 0 for node in range(size) if last in (None, node)}
        return costs, size + 1
    if first is not None and last is not None:
        costs = {(u, v): cost for (u, v), cost in costs.items() if (u == last) == (v == first)}
    return costs, size
