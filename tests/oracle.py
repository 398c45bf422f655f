"""Answers by brute force, from the definitions alone. It shares no logic with the product.

It knows the pieces by their names, from a table of its own.
"""

import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import permutations, product
from math import prod

from crossleap import Reach, Tour

LEAPS = {
    "wazir": [(0, 1)], "ferz": [(1, 1)], "king": [(0, 1), (1, 1)], "knight": [(1, 2)],
    "camel": [(1, 3)], "giraffe": [(1, 4)], "zebra": [(2, 3)], "antelope": [(3, 4)],
    "mao": [(1, 2)], "strict-king": [(0, 1), (1, 1)], "octile": [(0, 1), (1, 1)],
}  # fmt: skip
RIDES = {
    "rook": [(0, 1)], "bishop": [(1, 1)], "queen": [(0, 1), (1, 1)], "nightrider": [(1, 2)],
    "roller": [(0, 1)],
}  # fmt: skip
ROOT_TWO = int(Decimal(2).sqrt() * 10**20)
ONE = 10**20


def _exact(cost):
    return cost if isinstance(cost, int) else Fraction(str(cost))


def _vectors(part):
    numbers = list(map(int, re.findall(r"-?\d+", part)))
    if part.startswith("steps"):
        return list(zip(numbers[::2], numbers[1::2], strict=True))
    shapes = [tuple(sorted(numbers))] if numbers else LEAPS.get(part) or RIDES[part]
    sides = {sign * side for shape in shapes for side in shape for sign in (1, -1)}
    return [
        (r, c) for r, c in product(sides, repeat=2) if tuple(sorted(map(abs, (r, c)))) in shapes
    ]


def moves(problem):
    """{(a, b): cost}, with costs times 10**20."""
    board, found = problem.board, []
    if problem.graph:
        found = [(a, b, _exact(cost) * ONE) for a, b, cost in board.edges]
        found += [(b, a, cost) for a, b, cost in found if not board.directed]
        return {(a, b): cost for a, b, cost in sorted(found, key=lambda move: -move[2])}
    free, costs = set(board.free_squares()), board.costs

    def go(a, down, right):
        row, col = a[0] + down, a[1] + right
        row = (row - 1) % board.rows + 1 if board.wrap in ("rows", "both") else row
        return row, (col - 1) % board.cols + 1 if board.wrap in ("cols", "both") else col

    def landing(b):
        return _exact(costs[b[0] - 1][b[1] - 1]) if costs else 1

    for part in problem.piece.parts:
        for a, (r, c) in product(free, _vectors(part)):
            for times in range(1, board.size + 1 if part in RIDES else 2):
                if (b := go(a, times * r, times * c)) not in free or b == a:
                    break
                needed = []
                if part == "mao":
                    needed = [go(a, r // 2, 0) if abs(r) == 2 else go(a, 0, c // 2)]
                if part in ("strict-king", "octile"):
                    needed = [go(a, r, 0), go(a, 0, c)]
                if free.issuperset(needed) and (part != "roller" or go(b, r, c) not in free):
                    found.append(
                        (a, b, landing(b) * (ROOT_TWO if part == "octile" and r * c else ONE))
                    )
    found += [
        (a, b, (landing(b) if cost is None else _exact(cost)) * ONE) for a, b, cost in board.links
    ]
    return {(a, b): cost for a, b, cost in sorted(found, key=lambda move: -move[2])}


def answer(problem):
    """The status, the least length (for a path) and the count, which is None if it is endless."""
    free, arcs = list(problem.board.free_squares()), moves(problem)
    if not problem.repeats_nodes:
        count, lengths = _without_repeats(problem, free, arcs)
        best = {"cheapest": min, "longest": max}.get(problem.optimum)
        return (
            "found" if count else "none",
            float(best(lengths) / ONE) if best and count else None,
            count,
        )
    is_reach = isinstance(problem, Reach)
    walks, arrivals = dict.fromkeys(problem.starts, (0, 1)), []
    for length in range(problem.k + 1 if is_reach else 2 * len(free) + 1):
        if not is_reach or problem.within or length == problem.k:
            arrivals += [(*walks[goal], length) for goal in problem.goals if goal in walks]
        longer = {}
        for (a, b), cost in arcs.items():
            if a in walks:
                longer.setdefault(b, Counter())[walks[a][0] + cost] += walks[a][1]
        walks = {b: min(ways.items()) for b, ways in longer.items()}
    if is_reach or not arrivals:
        return "found" if arrivals else "none", None, 0
    least = min(arrivals)[0]
    best = [(ways, length) for cost, ways, length in arrivals if cost == least]
    endless = any(length >= len(free) for _, length in best)
    return "found", float(least / ONE), None if endless else sum(ways for ways, _ in best)


def _without_repeats(problem, free, arcs):
    """The number of routes, and their lengths."""
    assert len(free) <= 7
    one_way = any((b, a) not in arcs for a, b in arcs) or getattr(problem.board, "directed", False)
    is_tour, clues = isinstance(problem, Tour), getattr(problem, "clues", ())
    sizes = [len(free)] if is_tour else range(2, len(free) + 1)
    routes, lengths = {}, []
    for order in (order for size in sizes for order in permutations(free, size)):
        steps = list(zip(order, order[1:] + order[: problem.closed], strict=False))
        if _is_asked_for(problem, order, steps, one_way) and all(step in arcs for step in steps):
            apart = one_way or (is_tour and problem.directed)
            key = order if clues else frozenset(steps if apart else map(frozenset, steps))
            routes[key] = (
                prod(_edges(problem, *step) for step in steps)
                if is_tour and problem.each_edge
                else 1
            )
            lengths.append(sum(map(arcs.get, steps)))
    return sum(routes.values()), lengths


def _is_asked_for(problem, order, steps, one_way):
    ends_fit = problem.start in (None, order[0]) and problem.end in (None, order[-1])
    if not ends_fit or (problem.closed and len(order) < 3):
        return False
    if not isinstance(problem, Tour):
        return problem.max_moves is None or len(steps) <= problem.max_moves
    has_edges = all(
        (a, b) in steps or (not one_way and (b, a) in steps) for a, b in problem.fixed_edges
    )
    return has_edges and all(order[number - 1] == node for number, node in problem.clues)


def _edges(problem, a, b):
    ways = [(a, b)] if problem.board.directed else [(a, b), (b, a)]
    return sum(1 for edge in problem.board.edges if edge[:2] in ways)
