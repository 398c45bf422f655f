"""Families of graphs, each named for the mistake that it exposes.

A family takes a random source, the most nodes and edges wanted, and the costs allowed. It returns
a draft with nodes from 0, which may have fewer of either.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice, pairwise, permutations
from math import isqrt
from random import Random
from typing import NamedTuple

from crossleap.harness.generate.ranges import clamp, dearest_tenth

Edge = tuple[int, int, int]
SHARE_OF_RANDOM_COSTS = 0.5
SHARE_OF_CHEAPEST_EDGES = 0.7


class GraphDraft(NamedTuple):
    """A graph with two ends, before it is fitted to a task."""

    nodes: int
    edges: list[Edge]
    """Each leads from its first node to its second, where direction matters."""
    start: int
    goal: int


Family = Callable[[Random, int, int, range], GraphDraft]
Pairs = Iterable[tuple[int, int]]


def cost_drawer(rng: Random, costs: range) -> Callable[[], int]:
    """Return a source of costs in one style: any, a few small ones that tie, or the extremes."""
    low, high = costs[0], costs[-1]
    style = rng.choice(("any", "any", "small", "small", "ties", "huge", "extremes", "scales"))
    if style == "extremes":
        return lambda: rng.choice((low, high))
    if style == "scales":
        return lambda: min(high, low + int((high - low + 1) ** rng.random()) - 1)
    spans = {
        "any": costs,
        "small": costs[:10],
        "ties": costs[:2],
        "huge": dearest_tenth(costs),
    }
    span = spans[style]
    first, count, random = span[0], len(span), rng.random
    return lambda: first + int(random() * count)


def _priced(
    rng: Random, nodes: int, pairs: Pairs, costs: range, goal: int | None = None
) -> GraphDraft:
    cost = cost_drawer(rng, costs)
    return GraphDraft(
        nodes, [(u, v, cost()) for u, v in pairs], 0, nodes - 1 if goal is None else goal
    )


def _random_pairs(rng: Random, nodes: int, count: int) -> list[tuple[int, int]]:
    ends = rng.choices(range(nodes), k=2 * max(0, count))
    return list(zip(ends[::2], ends[1::2], strict=True))


def _tree_pairs(rng: Random, nodes: int) -> list[tuple[int, int]]:
    reach = rng.choice((2, 5, nodes))  # from deep trees to shallow ones
    return [(rng.randrange(v - reach if v > reach else 0, v), v) for v in range(1, nodes)]


def random_edges(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Loops, repeated edges and nodes that cannot be reached all come up."""
    return _priced(rng, nodes, _random_pairs(rng, nodes, edges), costs, rng.randrange(nodes))


def tree_with_short_cuts(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Every node can be reached, and the first route found is seldom the best."""
    pairs = _tree_pairs(rng, min(nodes, edges + 1))
    return _priced(rng, nodes, pairs + _random_pairs(rng, nodes, edges - len(pairs)), costs)


def tree(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    nodes = min(nodes, edges + 1)
    return _priced(rng, nodes, _tree_pairs(rng, nodes), costs)


def long_chain(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """The longest route at the highest costs: for overflow, a small "infinity" and deep
    recursion."""
    nodes = min(nodes, edges + 1)
    return GraphDraft(nodes, [(v, v + 1, costs[-1]) for v in range(nodes - 1)], 0, nodes - 1)


def star(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """One node has all the edges, and the queue holds every node at once."""
    nodes = min(nodes, edges + 1)
    return _priced(rng, nodes, ((0, v) for v in range(1, nodes)), costs)


def tied_layers(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Very many best routes: for a search that queues on a tie, or marks a node too late."""
    width, cost = rng.choice((2, 2, 3)), min(costs[-1], max(1, costs[0]))
    layers = max(0, min((nodes - 2) // width, (edges - 2 * width) // width**2 + 1))
    groups = [range(1), *(range(1 + i * width, 1 + (i + 1) * width) for i in range(layers))]
    last = min(nodes - 1, 1 + layers * width)
    joined = pairwise([*groups, range(last, last + 1)])
    return GraphDraft(last + 1, [(u, v, cost) for a, b in joined for u in a for v in b], 0, last)


def grid(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    cols = max(1, isqrt(min(nodes, edges // 2 + 1)))
    size = cols * (min(nodes, edges // 2 + 1) // cols)
    across = [(v, v + 1) for v in range(size) if (v + 1) % cols]
    return _priced(rng, size, across + [(v, v + cols) for v in range(size - cols)], costs)


def dense(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Every two nodes are joined, and the best routes have many moves."""
    nodes = max(1, min(nodes, isqrt(edges) + 1))
    pairs, cost = permutations(range(nodes), 2), cost_drawer(rng, costs)
    if rng.random() < SHARE_OF_RANDOM_COSTS:
        return GraphDraft(nodes, [(u, v, cost()) for u, v in pairs], 0, nodes - 1)
    return GraphDraft(nodes, [(u, v, clamp((u - v) ** 2, costs)) for u, v in pairs], 0, nodes - 1)


def repeats_and_loops(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a matrix in which the last edge read wins, or a loop spoils the diagonal."""
    few = _tree_pairs(rng, min(nodes, edges // 2 + 1))
    others = [*few, *((v, u) for u, v in few), *((v, v) for v in range(len(few) + 1))]
    return _priced(rng, nodes, few + rng.choices(others, k=max(0, edges - len(few))), costs)


def free_cycles(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Most edges have the least cost. Where that is 0, a search that allows a tie never ends."""
    draft = tree_with_short_cuts(rng, nodes, edges, costs)
    cheap = [
        (u, v, costs[0] if rng.random() < SHARE_OF_CHEAPEST_EDGES else cost)
        for u, v, cost in draft.edges
    ]
    return draft._replace(edges=cheap)


def two_parts(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """There is no path, which only a search of nearly everything shows."""
    return tree_with_short_cuts(rng, max(1, nodes - 1), edges, costs)._replace(
        nodes=nodes, goal=nodes - 1
    )


def improving_hub(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a Dijkstra with no check for stale entries, and for queue-based Bellman-Ford.

    Each node of a cheap chain gives a hub a better distance, and the hub has very many edges.
    """
    chain = max(1, min(nodes - 3, edges // 4))
    hub, fan = chain, min(nodes - 2, edges - 2 * chain)
    if nodes < 4 or fan < 1:
        return long_chain(rng, nodes, edges, costs)
    cheap, dear = clamp(1, costs), costs[-1]
    found = [(v, v + 1, cheap) for v in range(chain - 1)]
    found += [(v, hub, clamp(dear // 2 - 2 * v, costs)) for v in range(chain)]
    # The fan's edges are too dear to be a way back to the hub's own distance.
    leaves = (v for v in range(nodes - 1, 0, -1) if v != hub)
    found += [(hub, v, dear) for v in islice(leaves, fan)]
    return GraphDraft(nodes, found, 0, nodes - 1)


def hub_with_dead_ends(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For Bellman-Ford with small labels first, which runs along a plain chain and leaves the hub.

    Here each node of the chain has two dead ends that are nearer than the next node. So that one
    goes to the back of the queue, behind the hub and all its edges.
    """
    chain = min(nodes // 6, edges // 8)
    if chain < 1:
        return long_chain(rng, nodes, edges, costs)
    hub, near, far, found = 3 * chain, clamp(1, costs), clamp(2, costs), []
    for link in range(chain):
        here = 3 * link
        found += [(here, here + 1, near), (here, hub, clamp(costs[-1] // 2 - 3 * link, costs))]
        if here + 3 < hub:
            found.append((here, here + 3, far))
        found.append((here, here + 2, near))
    leaves = range(hub + 1, min(nodes, hub + 1 + edges - len(found)))
    found += [(hub, leaf, costs[-1]) for leaf in leaves]
    return GraphDraft(leaves.stop, found, 0, leaves.stop - 1)


def almost_a_line(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For Bellman-Ford with small labels first: a cheap line, with dearer jumps along it."""
    nodes = min(nodes, edges // 2 + 1)
    found = [(v, v + 1, clamp(rng.randint(1, 10), costs)) for v in range(nodes - 1)]
    for _ in range(edges - len(found) if nodes > 2 else 0):
        tail = rng.randrange(nodes - 2)
        head = min(nodes - 1, tail + rng.randint(2, 12))
        found.append((tail, head, clamp(rng.randint(1, 100_000), costs)))
    return GraphDraft(nodes, found, 0, nodes - 1)


def thin_grid(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For every queue-based Bellman-Ford: cheap rungs between a few long, dear rails."""
    rails = min(nodes, 10)
    size = rails * max(1, min(nodes, edges // 3) // rails)
    rungs = [(v, v + 1, clamp(1, costs)) for v in range(size) if (v + 1) % rails]
    along = [(v, v + rails, rng.choice(costs[:100_000])) for v in range(size - rails)]
    return GraphDraft(size, rungs + [(v, u, cost) for u, v, cost in rungs] + along, 0, size - 1)


def halving_detours(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a queue in the wrong order.

    Beside each edge of a chain is a cheaper way of two edges, which saves half as much as the one
    before. A search that takes the direct edges first tries every combination.
    """
    count, found = max(0, min((nodes - 1) // 2, edges // 3)), []
    period = max(1, costs[-1].bit_length() - 2)
    for step in range(count):
        here, saved = 2 * step, costs[-1] >> (2 + step % period)
        found.append((here, here + 2, clamp(saved + 2 * costs[0], costs)))
        found += [(here, here + 1, costs[0]), (here + 1, here + 2, costs[0])]
    return GraphDraft(2 * count + 1, found, 0, 2 * count)


def stale_priorities(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a Dijkstra that does not queue a node again when its distance falls.

    In each link of a chain, one node is queued far back and then gets a cheap way, too late to move
    up. When its turn comes, all that follows is searched again, and so is each link within that.
    """
    count, found, cheap = max(0, min((nodes - 1) // 3, edges // 5)), [], costs[0]
    period = max(1, costs[-1].bit_length() // 2 - 2)
    for link in range(count):
        entry, aside, late, following = range(3 * link, 3 * link + 4)
        dear = costs[-1] >> 2 * (link % period)
        found += [(entry, late, clamp(dear, costs)), (entry, following, clamp(dear // 2, costs))]
        found += [(entry, aside, cheap), (aside, late, cheap), (late, following, cheap)]
    return GraphDraft(3 * count + 1, found, 0, 3 * count)


def far_decoys(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For Bellman-Ford with large labels last: a few far nodes make all other labels look small."""
    decoys = min(nodes, edges) // 20
    grid = thin_grid(rng, nodes - decoys, edges - decoys, costs[:1000])
    spokes = [(grid.start, grid.nodes + decoy, costs[-1]) for decoy in range(decoys)]
    return grid._replace(nodes=grid.nodes + decoys, edges=spokes + grid.edges)


def cheap_or_quick(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """For a search under a limit on moves: a cheap line, with dear jumps over a node or two."""
    found = [(v, v + 1, clamp(rng.randint(1, 3), costs)) for v in range(nodes - 1)]
    for tail in rng.choices(range(nodes - 2), k=rng.randint(1, nodes // 2)) if nodes > 2 else ():
        found.append(
            (tail, min(nodes - 1, tail + rng.randint(2, 3)), clamp(rng.randint(9, 20), costs))
        )
    return GraphDraft(nodes, found, 0, nodes - 1)


def closed_walk(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """One walk takes every edge and ends where it began, so each node is left as often as entered.

    It is made of short cycles that share nodes, in which a greedy walk comes home too soon.
    """
    pairs, joined, met = list[tuple[int, int]](), set[frozenset[int]](), [0]
    for _ in range(edges if nodes >= 3 else 0):
        most = min(nodes, edges - len(pairs))
        if most < 3:
            break
        hub = rng.choice(met)
        length = min(most, rng.choice((3, 3, 4, 5, rng.randint(3, 3 + nodes // 4))))
        others = [node for node in rng.sample(range(nodes), length) if node != hub][: length - 1]
        cycle = list(pairwise([hub, *others, hub]))
        if joined.isdisjoint(map(frozenset, cycle)):
            joined.update(map(frozenset, cycle))
            pairs += cycle
            met += others
    return _priced(rng, nodes, pairs, costs)


def open_walk(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """One walk takes every edge, from the start to the goal."""
    draft = closed_walk(rng, nodes, edges + 1, costs)
    home = next((edge for edge in draft.edges if edge[1] == draft.start), None)
    if home is None:
        return long_chain(rng, nodes, edges, costs)
    return draft._replace(edges=[edge for edge in draft.edges if edge != home], goal=home[0])


def two_closed_walks(rng: Random, nodes: int, edges: int, costs: range) -> GraphDraft:
    """Every degree is even, and yet no one walk takes every edge."""
    first = closed_walk(rng, (nodes + 1) // 2, (edges + 1) // 2, costs)
    second = closed_walk(rng, nodes // 2, edges // 2, costs)
    moved = [(u + first.nodes, v + first.nodes, cost) for u, v, cost in second.edges]
    return GraphDraft(nodes, first.edges + moved, 0, nodes - 1)


def name_of(family: Family) -> str:
    return family.__name__.replace("_", " ")


def named(*families: Family) -> dict[str, Family]:
    return {name_of(family): family for family in families}


WALKS = named(closed_walk, open_walk, two_closed_walks)
"""For questions about every edge, which only a task of kind `any` can ask."""
FAMILIES = named(
    tree_with_short_cuts,
    long_chain,
    improving_hub,
    thin_grid,
    halving_detours,
    stale_priorities,
    far_decoys,
    hub_with_dead_ends,
    tied_layers,
    almost_a_line,
    random_edges,
    dense,
    star,
    two_parts,
    free_cycles,
    repeats_and_loops,
    grid,
    tree,
)
"""The most telling first, as a short run may not reach them all.

Suites name these, and stored results rest on what each gives for a seed.
"""


def pick(rng: Random) -> Family:
    """Return a family for a small graph. Plain random ones expose the most, and come most often."""
    return rng.choice([*FAMILIES.values(), *[random_edges, tree_with_short_cuts] * 8])


def every_graph(nodes: int, directed: bool) -> Iterator[list[tuple[int, int]]]:
    """Yield the edges of every graph on these nodes that has no loop or repeated edge."""
    pairs = list((permutations if directed else combinations)(range(nodes), 2))
    for count in range(len(pairs) + 1):
        yield from map(list, combinations(pairs, count))
