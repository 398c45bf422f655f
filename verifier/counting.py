"""Counting arguments against a tour. They ignore which way a move leads."""

from collections import Counter

from .errors import Json, require, whole_numbers
from .ground import Node
from .problem import Problem
from .shown import NO_ROUTE, Shown
from .units import Units

COLOURINGS = {"chequer": 1, "rows": 0}
"""The weight of the column, beside the row's, in a square's colour. Square (1, 1) is light."""

LIGHT, DARK = 0, 1


def _neighbours(problem: Problem) -> dict[Node, set[Node]]:
    near: dict[Node, set[Node]] = {node: set() for node in problem.ground.nodes}
    for tail, head, _ in problem.arcs():
        near[tail].add(head)
        near[head].add(tail)
    return near


def ends(problem: Problem, certificate: Json, units: Units) -> Shown:
    """The two fixed ends conflict."""
    require(problem.starts and problem.ends, "the case does not fix both ends")
    (start,), (end,) = problem.starts, problem.ends
    if problem.closed:
        require(start not in problem.moves(end), "a move leads from the end back to the start")
    else:
        require(start == end and len(problem.ground.nodes) > 1, "the ends do not conflict")
    return NO_ROUTE


def degree(problem: Problem, certificate: Json, units: Units) -> Shown:
    """A node with under two neighbours can only be an end, and one with none not even that."""
    nodes, near = problem.keyed_nodes(certificate.get("squares")), _neighbours(problem)
    require(0 < len(nodes) <= 3, "it must name one to three nodes")
    require(all(len(near[node]) < 2 for node in nodes), "it names a node with two neighbours")
    if not problem.closed:
        has_a_lone_node = len(near) > 1 and not all(near[node] for node in nodes)
        has_three_ends = len({*nodes, *problem.starts, *problem.ends}) > 2
        require(has_a_lone_node or has_three_ends, "its nodes could be the ends of a tour")
    return NO_ROUTE


def colour(problem: Problem, certificate: Json, units: Units) -> Shown:
    """If every move changes colour, a tour takes the two colours in turn."""
    name = certificate.get("colouring")
    require(not problem.ground.is_graph, "only a board has colours")
    require(isinstance(name, str) and name in COLOURINGS, "its colouring is unknown")
    shade = {(r, c): (r - 1 + (c - 1) * COLOURINGS[name]) % 2 for r, c in problem.ground.nodes}
    require(all(shade[a] != shade[b] for a, b, _ in problem.arcs()), "a move keeps its colour")
    counts = Counter(shade.values())
    said = certificate.get("light"), certificate.get("dark")
    require(said == (counts[LIGHT], counts[DARK]), "it miscounts the colours")
    for first, other in ((LIGHT, DARK), (DARK, LIGHT)):
        surplus = counts[first] - counts[other]
        last = other if surplus == 0 else first
        is_balanced = surplus == 0 or (surplus == 1 and not problem.closed)
        can_start = all(shade[start] == first for start in problem.starts)
        can_end = all(shade[end] == last for end in problem.ends)
        require(not (is_balanced and can_start and can_end), "the colours allow a tour")
    return NO_ROUTE


def cut(problem: Problem, certificate: Json, units: Units) -> Shown:
    """Without some nodes a tour falls into a few stretches, and each lies within one piece."""
    removed = set(problem.keyed_nodes(certificate.get("squares")))
    table = whole_numbers(problem.flattened(certificate.get("pieces")), "its pieces")
    piece = {node: name for node, name in problem.by_node(table, none=-1).items() if name >= 0}
    require(piece.keys() == set(problem.ground.nodes) - removed, "its pieces are not what is left")
    for tail, head, _ in problem.arcs():
        if tail in piece and head in piece:
            require(piece[tail] == piece[head], "a move joins two of its pieces")
    if problem.closed:
        stretches = max(1, len(removed))
    else:
        stretches = len(removed) + 1 - len(removed & {*problem.starts, *problem.ends})
    require(len(set(piece.values())) > stretches, "a tour could pass through all its pieces")
    return NO_ROUTE


def crowd(problem: Problem, certificate: Json, units: Units) -> Shown:
    """Each of some nodes needs two moves, or one if it is an end. No neighbour gives over two."""
    nodes, near = problem.keyed_nodes(certificate.get("squares")), _neighbours(problem)
    wanted = Counter(neighbour for node in nodes for neighbour in near[node])
    given = sum(min(2, times) for times in wanted.values())
    needed = 2 * len(nodes) if problem.closed else 2 * len(nodes) - 2
    require(needed > given, "its nodes can get all the moves that they need")
    return NO_ROUTE
