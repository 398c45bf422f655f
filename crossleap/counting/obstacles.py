"""The search for each counting argument's certificate."""

from collections.abc import Iterator

from crossleap.counting.colours import chequered, outer_lines
from crossleap.model import Certificate, Graph, Tour
from crossleap.model.ground import plain
from crossleap.space import BoardSpace, Space, space_of
from crossleap.space.base import MoveGraph

MOST_ARCS = 8_000_000
MOST_MATCHED_ARCS = 6_000
MOST_NODES_FOR_WEAK_SETS = 20_000
MOST_JOINTS_TRIED = 8

Near = list[list[int]]
"""For each node, those that a move joins to it, either way."""


def obstacle(problem: Tour, most_arcs: int | None) -> Certificate | None:
    """Return a certificate that there is no tour, if one is found.

    The moves are listed only if there are at most `most_arcs`, or the board is narrow.
    """
    space = space_of(problem)
    if problem.board.free_count == 1 and not problem.closed:
        return None
    if certificate := _loose_end(problem) or _ends(problem, space) or _colour(problem, space):
        return certificate
    outer = outer_lines(space) if isinstance(space, BoardSpace) else None
    if space.most_arcs > (most_arcs if most_arcs and outer is None else MOST_ARCS):
        return None
    graph = space.numbered()
    near = _either_way(graph)
    ends = {graph.number[node] for node in problem.ends}
    if weak := _too_few_moves(near, ends, problem.closed):
        return {"kind": "degree", "squares": _keys(problem, graph, weak)}
    lines = [{v for node in line for v in near[graph.number[node]]} for line in outer or ()]
    if cut := _cut(problem, graph, near, lines):
        return cut
    if space.most_arcs <= MOST_MATCHED_ARCS and (crowd := _crowd(near, 0 if problem.closed else 2)):
        return {"kind": "crowd", "squares": _keys(problem, graph, crowd)}
    return None


def _either_way(graph: MoveGraph) -> Near:
    if not graph.one_way:
        return graph.neighbours
    both = zip(graph.neighbours, graph.predecessors, strict=True)
    return [sorted({*after, *before}) for after, before in both]


def _keys(problem: Tour, graph: MoveGraph, numbers: list[int]) -> list[object]:
    return [plain(problem.board.key(graph.nodes[v])) for v in numbers]


def _ends(problem: Tour, space: Space) -> Certificate | None:
    if len(problem.ends) < 2:
        return None
    if problem.closed:
        in_conflict = problem.start not in space.moves(problem.end)
    else:
        in_conflict = problem.start == problem.end
    return {"kind": "ends"} if in_conflict else None


def _loose_end(problem: Tour) -> Certificate | None:
    """On a large graph, look for a node with too few edges without listing any node's moves."""
    graph = problem.board
    if not isinstance(graph, Graph) or not graph.is_large:
        return None
    import numpy as np

    ends = np.r_[np.asarray(graph.tails), np.asarray(graph.heads)]
    # With more nodes than that, one of the first has no edge.
    edges = np.bincount(ends[ends <= len(ends)], minlength=min(graph.size, len(ends) + 1))
    weakest = int(edges.argmin())
    if edges[weakest] >= (2 if problem.closed else 1):
        return None
    return {"kind": "degree", "squares": [weakest + 1]}


def _cut(problem: Tour, graph: MoveGraph, near: Near, lines: list[set[int]]) -> Certificate | None:
    ground, ends = problem.board, {graph.number[node] for node in problem.ends}
    for removed in _suspects(near, ends, lines):
        pieces = _pieces(near, removed)
        stretches = max(1, len(removed)) if problem.closed else len(removed - ends) + 1
        if max(pieces) >= stretches:
            table = [-1] * ground.size
            for node, piece in zip(graph.nodes, pieces, strict=True):
                table[ground.index(node)] = piece
            squares = _keys(problem, graph, sorted(removed))
            return {"kind": "cut", "squares": squares, "pieces": tuple(table)}
    return None


def _colour(problem: Tour, space: Space) -> Certificate | None:
    for colouring, light, signs in chequered(space, problem.ends):
        surplus = 2 * light - problem.board.free_count
        if problem.closed:
            possible = surplus == 0
        elif surplus == 0:
            possible = len(signs) < 2 or sum(signs) == 0
        else:
            possible = abs(surplus) == 1 and -surplus not in signs
        if not possible:
            return {
                "kind": "colour",
                "colouring": colouring,
                "light": light,
                "dark": light - surplus,
            }
    return None


def _too_few_moves(near: Near, ends: set[int], closed: bool) -> list[int]:
    weak = sorted(
        (v for v, others in enumerate(near) if len(others) < 2), key=lambda v: len(near[v])
    )
    if weak and (closed or not near[weak[0]]):
        return weak[:1]
    return [v for v in weak if v not in ends][:3] if len({*weak, *ends}) > 2 else []


def _crowd(near: Near, spare: int) -> list[int]:
    """Let each node choose two neighbours, with none chosen over twice, along augmenting paths.

    If more than `spare` choices cannot be made, all nodes that the failed searches reach compete
    for too few neighbours.
    """
    choosers: list[list[int]] = [[] for _ in near]
    crowd, missing = set[int](), 0
    for first in [*range(len(near))] * 2:
        came: dict[int, tuple[int, int]] = {}
        reached, free = [first], None
        for u in reached:
            options = [v for v in near[u] if u not in choosers[v]]
            if (free := next((v for v in options if len(choosers[v]) < 2), None)) is not None:
                break
            for v in options:
                for rival in choosers[v]:
                    if rival not in came and rival != first and rival not in crowd:
                        came[rival] = u, v
                        reached.append(rival)
        if free is None:
            crowd.update(reached)
            missing += 1
            continue
        choosers[free].append(u)
        while u != first:
            choosers[came[u][1]][choosers[came[u][1]].index(u)] = came[u][0]
            u = came[u][0]
    return sorted(crowd) if missing > spare else []


def _suspects(near: Near, ends: set[int], lines: list[set[int]]) -> Iterator[set[int]]:
    """Sets of nodes whose removal may leave too many pieces."""
    yield set()
    yield from lines
    if len(near) <= MOST_NODES_FOR_WEAK_SETS:
        yield {v for others in near if len(others) <= 2 for v in others}
    joints, depth = _joints(near)
    if joints:
        yield from (
            {joint} for joint in sorted(joints, key=lambda v: v not in ends)[:MOST_JOINTS_TRIED]
        )
        yield joints
    if all((depth[u] + depth[v]) % 2 for u, others in enumerate(near) for v in others):
        yield from ({v for v in depth if depth[v] % 2 == side} for side in (0, 1))


def _joints(near: Near) -> tuple[set[int], dict[int, int]]:
    """The articulation points of a connected graph, by depth-first low points, and the depths."""
    depth, low = {0: 0}, {0: 0}
    joints, branches = set(), 0
    stack = [(0, iter(near[0]))]
    while stack:
        u, untried = stack[-1]
        for v in untried:
            if v not in depth:
                depth[v] = low[v] = len(stack)
                stack.append((v, iter(near[v])))
                break
            if depth[v] < low[u]:
                low[u] = depth[v]
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                low[parent] = min(low[parent], low[u])
                if parent == 0:
                    branches += 1
                if low[u] >= depth[parent] and (parent != 0 or branches > 1):
                    joints.add(parent)
    return joints, depth


def _pieces(near: Near, removed: set[int]) -> list[int]:
    """The number of each node's piece, from 0; -1 for those removed."""
    piece_of, pieces = [-1] * len(near), 0
    for seed in range(len(near)):
        if piece_of[seed] < 0 and seed not in removed:
            piece_of[seed], stack = pieces, [seed]
            while stack:
                for v in near[stack.pop()]:
                    if piece_of[v] < 0 and v not in removed:
                        piece_of[v] = pieces
                        stack.append(v)
            pieces += 1
    return piece_of
