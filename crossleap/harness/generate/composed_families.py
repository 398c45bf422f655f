"""Families that are made from other shapes, and those whose edges come in a telling order."""

from itertools import pairwise
from random import Random

from crossleap.harness.generate import graph_families
from crossleap.harness.generate.graph_families import Edge, GraphDraft, cost_drawer, named

MOST_CYCLES, LONGEST_CYCLE = 3, 5


def _two_shapes(rng: Random, nodes: int, edges: int, costs: range, shared: int) -> GraphDraft:
    """Return two graphs of any family, which have `shared` nodes in common."""
    size = max(1, (nodes + shared) // 2)
    first = graph_families.pick(rng)(rng, size, edges // 2, costs)
    second = graph_families.pick(rng)(rng, max(1, nodes + shared - size), edges // 2, costs)
    shift = first.nodes - shared
    moved = [(u + shift, v + shift, cost) for u, v, cost in second.edges]
    goal = rng.choice((first.goal, second.goal + shift))
    return GraphDraft(second.nodes + shift, first.edges + moved, first.start, goal)


def side_by_side(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a solution that looks at one part only."""
    return _two_shapes(rng, nodes, edges, costs, shared=0)


def glued_at_a_node(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    return _two_shapes(rng, nodes, edges, costs, shared=1)


def subdivided(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """A few junctions with long ways between them, so that cycles of near lengths compete."""
    junctions = min(nodes, rng.randint(2, 5))
    core = graph_families.random_edges(rng, junctions, junctions + rng.randint(1, 3), costs)
    found, cost = core.edges, cost_drawer(rng, costs)
    for node in range(junctions, nodes):
        tail, head, own = found.pop(rng.randrange(len(found)))
        found += [(tail, node, own), (node, head, cost())]
    return core._replace(nodes=nodes, edges=found)


def route_and_cycles(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Every degree is as on a single walk, though a cycle may lie apart from the route."""
    inner = rng.sample(range(1, nodes - 1), rng.randint(0, max(0, nodes - 2) // 2))
    pairs = list(pairwise([0, *inner, nodes - 1]))
    others = sorted(set(range(1, nodes - 1)).difference(inner))
    for _ in range(rng.randint(1, MOST_CYCLES) if nodes > 1 else 0):
        among = rng.choice((range(nodes), others if others[1:] else range(nodes)))
        cycle = rng.sample(among, rng.randint(2, min(len(among), LONGEST_CYCLE)))
        pairs += pairwise([*cycle, cycle[0]])
    cost = cost_drawer(rng, costs)
    return GraphDraft(nodes, [(u, v, cost()) for u, v in pairs], 0, nodes - 1)


def falling_repeats(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """One edge gets cheaper again and again, and very many edges leave its head."""
    repeats, hub = max(1, edges // 2), min(1, nodes - 1)
    step = max(1, min(len(costs) // 2 // repeats, len(costs)))
    found: list[Edge] = [(0, hub, max(costs[0], costs[-1] // 2 - step * x)) for x in range(repeats)]
    leaves = range(nodes - 1, hub, -1) or [hub]
    found += [(hub, leaves[x % len(leaves)], costs[-1]) for x in range(edges - repeats)]
    return GraphDraft(nodes, found, 0, nodes - 1)


def rising_repeats(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a search that reads each node's edges from the last."""
    draft = falling_repeats(rng, nodes, edges, costs)
    return draft._replace(edges=draft.edges[::-1])


def to_and_fro(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Each edge undoes the one before, at the lowest cost, so that one pass adds up all of them."""
    ends = 0, min(1, nodes - 1)
    return GraphDraft(
        nodes, [(ends[x % 2], ends[1 - x % 2], costs[0]) for x in range(edges)], *ends
    )


COMPOSED = named(side_by_side, glued_at_a_node, subdivided, route_and_cycles)
IN_ORDER = named(falling_repeats, rising_repeats, to_and_fro)
"""Their edges must not be shuffled."""
