"""Families of graphs with negative costs. Most have no negative cycle, or one that does not count.

Each begins with an ordinary family on costs from 0, and gives every node a height. An edge then
also costs the height that it climbs, which makes some negative and leaves each cycle's sum alone.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from crossleap.harness.generate import graph_families
from crossleap.harness.generate.graph_families import Edge, Family, GraphDraft, named
from crossleap.harness.generate.ranges import clamp

SMALL_COSTS = 9


def with_heights(rng: Random, family: Family, nodes: int, edges: int, costs: range) -> GraphDraft:
    top = rng.choice((SMALL_COSTS, costs[-1]))
    highest = max(0, min(-costs[0], min(top, costs[-1]) // 2))
    plain = range(max(1, min(top, costs[-1]) - highest + 1))
    draft = family(rng, max(1, nodes), max(0, edges), plain)
    heights = [rng.randint(0, highest) for _ in range(draft.nodes)]
    climbing = [(u, v, clamp(c + heights[v] - heights[u], costs)) for u, v, c in draft.edges]
    return draft._replace(edges=climbing)


def no_negative_cycle(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a Dijkstra, and for a search that takes any negative edge for a cycle."""
    return with_heights(rng, graph_families.pick(rng), nodes, edges, costs)


def cycles_of_no_cost(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a search that takes a tie for an improvement."""
    return with_heights(rng, graph_families.free_cycles, nodes, edges, costs)


def negative_thin_grid(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a queue-based search, which is slow here."""
    return with_heights(rng, graph_families.thin_grid, nodes, edges, costs)


def _beside_a_cycle(
    rng: Random, nodes: int, edges: int, costs: range, ways: Sequence[str]
) -> GraphDraft:
    """Return a graph with a negative cycle of new nodes, which has `ways` "in", "out" or both."""
    length = min(nodes - 2, edges - 3, rng.choice((1, 2, 2, 3, rng.randint(2, max(2, nodes // 2)))))
    if length < 1:
        return any_signs(rng, nodes, edges, costs)
    base = graph_families.tree_with_short_cuts
    draft = with_heights(rng, base, nodes - length, edges - length - len(ways), costs)
    ring = range(draft.nodes, draft.nodes + length)
    gain = rng.choice((-1, -1, costs[0]))  # a slight one takes very many rounds to reach the goal
    cycle = [(u, v, clamp(0, costs)) for u, v in pairwise(ring)] + [(ring[-1], ring[0], gain)]
    toll = rng.choice((costs[-1], clamp(1, costs)))
    doors: dict[str, Edge] = {
        "in": (rng.randrange(draft.nodes), rng.choice(ring), toll),
        "out": (rng.choice(ring), draft.goal, toll),
    }
    opened = [doors[way] for way in ways]
    return draft._replace(nodes=ring.stop, edges=opened + cycle + draft.edges)


def negative_cycle_on_the_way(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a search that waits for the goal's own distance to fall."""
    return _beside_a_cycle(rng, nodes, edges, costs, ("in", "out"))


def negative_cycle_out_of_reach(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a search that adds to its "infinity"."""
    return _beside_a_cycle(rng, nodes, edges, costs, ("out",))


def negative_cycle_leading_nowhere(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a search that gives up at any cycle which the start reaches."""
    return _beside_a_cycle(rng, nodes, edges, costs, ("in",))


def chain_of_every_round(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For one round too few, and for sums that overflow. The last edge is listed first."""
    draft = graph_families.long_chain(rng, nodes, edges, costs[:1])
    return draft._replace(edges=draft.edges[::-1])


def overflowing_cycles(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Every edge has the lowest cost, so sums that go round the cycles soon pass 64 bits."""
    return graph_families.dense(rng, nodes, edges, costs[:1])


def any_signs(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Random edges. A small graph often has a negative cycle, and a large one nearly always."""
    small = range(max(costs[0], -SMALL_COSTS // 2), clamp(SMALL_COSTS, costs) + 1)
    return graph_families.random_edges(rng, nodes, edges, rng.choice((costs, small or costs)))


BOUNDED = named(
    no_negative_cycle,
    chain_of_every_round,
    graph_families.long_chain,
    cycles_of_no_cost,
    negative_thin_grid,
)
NEGATIVE = BOUNDED | named(
    negative_cycle_on_the_way,
    negative_cycle_out_of_reach,
    negative_cycle_leading_nowhere,
    overflowing_cycles,
    any_signs,
)


def pick(rng: Random, may_have_cycles: bool = True) -> Family:
    """Return a family for a small graph."""
    families = NEGATIVE if may_have_cycles else BOUNDED
    common = [no_negative_cycle] * 4 + ([any_signs] * 2 if may_have_cycles else [])
    return rng.choice([*families.values(), *common])
