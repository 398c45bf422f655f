"""Set up the pruned search, and restart it in other orders, with ever larger budgets.

An open tour becomes a cycle through one more node, the hub, joined to each square that may be an
end. The budgets grow without bound, so the search stays exhaustive.
"""

import random
from array import array
from itertools import accumulate, count
from typing import Any

from crossleap.jit import Kernels, filled
from crossleap.model import Board, Node, Tour
from crossleap.plugin.backend import Run
from crossleap.space import space_of
from crossleap.space.base import MoveGraph

from . import kernels

Slots = list[list[tuple[int, int]]]
"""For each node, its neighbours with the numbers of the edges to them."""

ENDLESS = 2**62
LEAST_BUDGET, BUDGET_GROWTH = 200, 1.25
"""The dead ends allowed in the first round, and the factor from each round to the next."""
INTERPRETED_BUDGET = 5000
"""A count that meets more dead ends than this starts again, in time to be compiled."""
ALWAYS_FOLLOW_NODES = 2500
"""On a smaller graph, every third round does not grow the tour from one end."""
_kernels = Kernels(
    kernels.decide,
    kernels.settle,
    kernels.undo,
    kernels.is_split,
    kernels.choose,
    break_even=20_000,
)


def _work(problem: Tour) -> int:
    """A guess at the dead ends ahead, only to choose between interpreting and compiling."""
    n = problem.board.free_count
    return 10**6 if n > (24 if problem.count else 64) else n


def warm_up(problem: Tour) -> None:
    if _kernels.worth_compiling(_work(problem)):
        _kernels.charge(10**6)
        search(Tour(Board(2, 2), "king", closed=True), Run())


def search(problem: Tour, run: Run) -> tuple[list[Node] | None, int]:
    """The first tour and, if asked for, the number of tours."""
    with run.building():
        moves = space_of(problem).numbered()
        if len(moves) == 1 and not problem.closed:
            return moves.nodes, 1
        edges, forced = (_one_way_edges if moves.one_way else _edges)(problem, moves)
        n = _with_hub(problem, len(moves)) * (3 if moves.one_way else 1)
        slots = _slots(n, edges)
        degrees = array("i", map(len, slots))
        if min(degrees) < 2 or not set(forced).issubset(edges):
            return None, 0
        graph = _packed(slots, edges)
    m, rng = len(edges), random.Random(run.seed)
    run.size.update(nodes=n, edges=m)
    first, pinned = filled(m), array("i", map(edges.index, forced))
    for restart in count():
        compiled = _kernels.charge(_work(problem))
        budget = _budget(problem, n, restart, compiled)
        rank = _ranks(problem, moves, rng, restart)
        found, dead_ends = _kernels.get(kernels.explore, compiled)(
            graph,
            _fresh_state(degrees, m),
            (filled(m + 1), filled(n), filled(n)),
            pinned,
            rank[:n],
            first,
            _anchor(problem, rank, n, restart),
            problem.count,
            budget,
        )
        _kernels.charge(dead_ends)
        run.add_stats(dead_ends=dead_ends, rounds=1)
        if dead_ends < budget:
            break
    if not found:
        return None, 0
    links = [[v for v, edge in near if first[edge] == kernels.IN] for near in slots]
    if moves.one_way:
        return _read_one_way(problem, moves, links), found
    return _read_tour(problem, moves, links), found * problem.directions


def _budget(problem: Tour, nodes: int, restart: int, compiled: bool) -> int:
    """Return the dead ends that a round may meet."""
    if problem.count:
        return ENDLESS if compiled else INTERPRETED_BUDGET
    return int(max(LEAST_BUDGET, nodes // 4) * BUDGET_GROWTH**restart)


def _anchor(problem: Tour, rank: "array[int]", nodes: int, restart: int) -> int:
    """Return the node from which a round grows the tour, or -1 if it may branch anywhere."""
    if problem.count or (restart % 3 == 2 and nodes <= ALWAYS_FOLLOW_NODES):
        return -1
    return rank.index(0) if problem.closed else nodes - 1


def _with_hub(problem: Tour, nodes: int) -> int:
    return nodes if problem.closed else nodes + 1


def _slots(nodes: int, edges: list[tuple[int, int]]) -> Slots:
    slots: Slots = [[] for _ in range(nodes)]
    for edge, (u, v) in enumerate(edges):
        slots[u].append((v, edge))
        slots[v].append((u, edge))
    return slots


def _packed(slots: Slots, edges: list[tuple[int, int]]) -> tuple[Any, ...]:
    """Return the graph as the kernels take it."""
    return (
        array("i", accumulate(map(len, slots), initial=0)),
        array("i", (v for near in slots for v, _ in near)),
        array("i", (edge for near in slots for _, edge in near)),
        array("i", (node for edge in edges for node in edge)),
    )


def _fresh_state(degrees: "array[int]", edges: int) -> tuple[Any, ...]:
    """Return the kernels' state before any edge is decided."""
    nodes = len(degrees)
    return (
        filled(edges),
        filled(nodes),
        degrees[:],
        array("i", range(nodes)),
        filled(3 * edges + 3),
        filled(2 * edges + nodes),
        filled(3),
    )


def _one_way_edges(
    problem: Tour, moves: MoveGraph
) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Node v becomes a chain of three, which moves enter at 3v and leave at 3v + 2."""
    n, (start, end) = len(moves), map(moves.number.get, (problem.start, problem.end))
    arcs, forced = [(u, v) for u, v, _ in moves.arcs() if n > 2 or not problem.closed], []
    if not problem.closed:
        arcs += [(n, v) for v in (range(n) if start is None else [start])]
        arcs += [(v, n) for v in (range(n) if end is None else [end])]
    elif start is not None and end is not None:
        forced.append((3 * end + 2, 3 * start))
    chains = [(v - 1, v) for v in range(3 * _with_hub(problem, n)) if v % 3]
    return chains + [(3 * u + 2, 3 * v) for u, v in arcs], forced


def _read_one_way(problem: Tour, moves: MoveGraph, links: list[list[int]]) -> list[Node]:
    following = [(sum(links[out]) - (out - 1)) // 3 for out in range(2, len(links), 3)]
    last = moves.number.get(problem.end, 0) if problem.closed else len(moves)
    order = [moves.number.get(problem.start, following[last])]
    while len(order) < len(moves):
        order.append(following[order[-1]])
    return [moves.nodes[v] for v in order]


def _edges(problem: Tour, moves: MoveGraph) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The edges that a cycle may use, and those that it must."""
    n, ends = len(moves), [moves.number[square] for square in problem.ends]
    edges, signs = list(moves.edges()), _two_colours(moves)
    surplus = sum(signs)
    if problem.closed:
        return [] if surplus else edges, [(min(ends), max(ends))] if len(ends) == 2 else []
    # On two colours that alternate, the two ends must make up for the difference in their numbers.
    others = [v for v in ends[1:] or range(n) if v not in ends[:1]]
    if signs and ends:
        others = [v for v in others if signs[v] + signs[ends[0]] == 2 * surplus]
    elif surplus:
        others = [v for v in others if signs[v] == surplus]
    return edges + [(v, n) for v in ends[:1] + others], [(v, n) for v in ends[:1]]


def _two_colours(moves: MoveGraph) -> list[int]:
    """+1 or -1 for each square, so that every move changes sign; empty if that cannot be done."""
    signs, stack = [0] * len(moves), [0]
    signs[0] = 1
    while stack:
        u = stack.pop()
        for v in moves.neighbours[u]:
            if signs[v] == signs[u]:
                return []
            if not signs[v]:
                signs[v] = -signs[u]
                stack.append(v)
    return signs if all(signs) else []


def _ranks(problem: Tour, moves: MoveGraph, rng: random.Random, restart: int) -> "array[int]":
    """The order that breaks ties: far from the centre first, shaken more at each restart."""
    n, shake = len(moves), restart % 8
    if isinstance(problem.board, Board):
        middle = complex(*problem.board.shape) / 2 + (0.5 + 0.5j)
        spread = [abs(complex(*square) - middle) + rng.uniform(0, shake) for square in moves.nodes]
    else:
        spread = [rng.uniform(0, shake) - len(near) for near in moves.neighbours]
    rank = filled(n + 1, n)
    for place, v in enumerate(sorted(range(n), key=spread.__getitem__, reverse=True)):
        rank[v] = place
    if moves.one_way:
        return array("i", (3 * place + i for place in rank for i in range(3)))
    return rank


def _read_tour(problem: Tour, moves: MoveGraph, links: list[list[int]]) -> list[Node]:
    ends = [moves.number[square] for square in problem.ends]
    if problem.closed:
        node = ends[0] if ends else 0
        previous = ends[1] if len(ends) == 2 else links[node][0]
    else:
        previous = len(moves)
        node = ends[0] if ends else links[previous][0]
    tour = []
    for _ in moves.nodes:
        tour.append(moves.nodes[node])
        previous, node = node, sum(links[node]) - previous
    return tour[::-1] if ends and problem.start is None else tour
