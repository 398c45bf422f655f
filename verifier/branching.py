"""The certificate `branching`: a lower bound on every tour, by the 1-trees of Held and Karp.

A tour is a cycle through some points. A tree splits the cycles by whether they use some edges, and
each leaf gives every point a price. A cycle pays each price twice, and without point 0 it spans the
others. So it costs at least the lightest such tree with two edges at point 0, less twice the
prices.

The points are the nodes in order from 0, and for an open tour a hub that is joined to all for
nothing. If there are twice as many prices, point v is entered at v and left at v + that number.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, inf, lcm

from .errors import Json, listed, require, whole_numbers
from .exact import Number, Rational
from .problem import Problem
from .shown import Shown
from .units import Units

Edge = tuple[int, int]
"""Two points, the lower first."""


def _edge(u: int, v: int) -> Edge:
    return min(u, v), max(u, v)


def branching(problem: Problem, certificate: Json, units: Units) -> Shown:
    scale, tree = certificate.get("scale"), listed(certificate.get("tree"), "its tree")
    require(problem.objective and units.one == 1, "it bounds only cheapest tours without √2")
    require(min(problem.costs, default=0) >= 0, "it bounds no negative costs")
    require(type(scale) is int and scale > 0, "its scale is no whole number above 0")
    leaves = list(_leaves(tree))
    points = len(leaves[0][0])
    costs, required = _edges(problem, points)
    # Every cost is a whole number of grains, and so is every tour's.
    grains = lcm(10**units.places, *(cost.denominator for cost in costs.values()))
    weights = {edge: int(cost * grains) * scale for edge, cost in costs.items()}
    least: Number = inf
    for prices, used, unused in leaves:
        require(len(prices) == points, "a leaf lacks a price for each point")
        require(all(v < points for _, v in used | unused), "it branches on what is no edge")
        allowed = {edge: weight for edge, weight in weights.items() if edge not in unused}
        prices = [price * (grains // 10**units.places) for price in prices]
        bound = _one_tree(allowed, prices, used | required)
        if bound is not None:
            least = min(least, Fraction(max(0, ceil(Fraction(bound, scale))), grains))
    return Shown(least)


def _leaves(tree: list[Json]) -> Iterator[tuple[list[int], set[Edge], set[Edge]]]:
    """Yield each leaf's prices, the edges that its cycles use, and those that they do not.

    The tree is listed from the root: an edge, the branch without it, and the branch with it.
    """
    waiting: list[tuple[set[Edge], set[Edge]]] = [(set(), set())]
    for item in tree:
        require(waiting, "its tree goes on after the last leaf")
        used, unused = waiting.pop()
        if isinstance(item, dict):
            yield whole_numbers(item.get("prices"), "its prices"), used, unused
            continue
        u, v = edge = _edge(*whole_numbers(item, "an edge", 2))
        require(0 <= u < v, "it branches on what is no edge")
        waiting += [(used | {edge}, unused), (used, unused | {edge})]
    require(not waiting, "its tree lacks a branch")


def _edges(problem: Problem, points: int) -> tuple[dict[Edge, Rational], set[Edge]]:
    """Return the cost of each edge between points, and the edges that every tour uses."""
    ground, number = problem.ground, problem.ground.number
    arcs = {(number[tail], number[head]): cost for tail, head, cost in problem.arcs()}
    used = [(number[tail], number[head]) for tail, head in problem.fixed_edges]
    starts, ends = [number[x] for x in problem.starts], [number[x] for x in problem.ends]
    stops = hub = len(number)
    if problem.closed:
        used += [(end, start) for end in ends for start in starts]
    else:
        stops += 1
        arcs |= {arc: 0 for node in range(hub) for arc in ((node, hub), (hub, node))}
        used += [(hub, start) for start in starts] + [(end, hub) for end in ends]
    may_split = ground.is_one_way or not ground.is_graph  # else a fixed edge leads either way
    require(points == stops or (points == 2 * stops and may_split), "it lacks a price for a point")
    shift = points - stops
    inner = {(stop, stop + shift) for stop in range(shift)}
    costs: dict[Edge, Rational] = dict.fromkeys(inner, 0)
    for (tail, head), cost in arcs.items():
        edge = _edge(tail + shift, head)
        costs[edge] = min(cost, costs.get(edge, cost))
    return costs, inner | {_edge(tail + shift, head) for tail, head in used}


def _one_tree(costs: dict[Edge, int], prices: list[int], used: set[Edge]) -> int | None:
    """Return a bound on the cycles that use these edges, or None if there is no such cycle."""
    if len(prices) < 3:
        return 0
    degrees = Counter(point for edge in used for point in edge)
    if not used <= costs.keys() or max(degrees.values(), default=0) > 2:
        return None
    weights = {(u, v): cost + prices[u] + prices[v] for (u, v), cost in costs.items()}
    others = [(u, v) for u, v in costs.keys() - used if degrees[u] < 2 and degrees[v] < 2]
    in_order = [*used, *sorted(others, key=weights.__getitem__)]
    chosen = [edge for edge in in_order if edge[0] == 0][:2]
    part = list(range(len(prices)))
    for u, v in in_order:  # Kruskal's algorithm, on all points but 0
        if u != 0 and part[u] != part[v]:
            chosen.append((u, v))
            part = [part[u] if name == part[v] else name for name in part]
    if len(chosen) < len(prices):
        return None
    return sum(weights[edge] for edge in chosen) - 2 * sum(prices)
