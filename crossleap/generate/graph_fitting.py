"""Make a draft of a graph keep a task's limits and promises."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from crossleap.generate.graph_families import Edge, GraphDraft
from crossleap.generate.ranges import dearest_tenth

MOST_PAIRS_LISTED = 1_000_000
SHARE_RENAMED = 0.8
SHARE_TURNED_ROUND = 0.5
ORDERS = ("shuffled", "shuffled", "reversed", "kept")


class Demands(NamedTuple):
    """The limits and the promises that a graph must keep."""

    edges: range
    costs: range
    directed: bool
    promises: Collection[str]

    @property
    def must_be_joined(self) -> bool:
        return not {"connected", "reachable", "path"}.isdisjoint(self.promises)

    @property
    def joins_only_the_goal(self) -> bool:
        return {"connected", "reachable"}.isdisjoint(self.promises)


def fitted(rng: Random, draft: GraphDraft, demands: Demands) -> GraphDraft:
    """Return it with as few edges dropped and added as the demands allow. It may still fail
    them."""
    edges = list(_allowed(draft.edges, demands, set()))
    if demands.must_be_joined:
        edges = _joined(rng, draft._replace(edges=edges), demands)
    edges = edges[: demands.edges[-1]]
    if (missing := demands.edges[0] - len(edges)) > 0:
        seen = {_key(u, v, demands) for u, v, _ in edges}
        dear = dearest_tenth(demands.costs)  # they should spoil no trap
        fillers = ((u, v, rng.choice(dear)) for u, v in _pairs(rng, draft.nodes, missing, demands))
        edges += islice(_allowed(fillers, demands, seen), missing)
    return draft._replace(edges=edges)


def _key(u: int, v: int, demands: Demands) -> tuple[int, int]:
    return (u, v) if demands.directed or u < v else (v, u)


def _allowed(edges: Iterable[Edge], demands: Demands, seen: set[tuple[int, int]]) -> Iterator[Edge]:
    is_acyclic, is_simple = "acyclic" in demands.promises, "no repeats" in demands.promises
    has_no_loops = is_acyclic or "no loops" in demands.promises
    for u, v, cost in edges:
        if is_acyclic and u > v:
            u, v = v, u
        if (has_no_loops and u == v) or (is_simple and _key(u, v, demands) in seen):
            continue
        if is_simple:
            seen.add(_key(u, v, demands))
        yield u, v, cost


def _pairs(rng: Random, nodes: int, wanted: int, demands: Demands) -> Iterable[tuple[int, int]]:
    """Return pairs at random. In a dense simple graph, chance would not find the last free ones."""
    if "no repeats" in demands.promises and nodes**2 <= min(
        MOST_PAIRS_LISTED, 10 * demands.edges[0]
    ):
        return (divmod(pair, nodes) for pair in rng.sample(range(nodes**2), nodes**2))
    return ((rng.randrange(nodes), rng.randrange(nodes)) for _ in range(10 * wanted + 100))


def _joined(rng: Random, draft: GraphDraft, demands: Demands) -> list[Edge]:
    """Return edges by which the start reaches all that it must. If too many, those come first."""
    leaving: list[list[Edge]] = [[] for _ in range(draft.nodes)]
    for edge in draft.edges:
        leaving[edge[0]].append(edge)
        if not demands.directed:
            leaving[edge[1]].append(edge)
    only_the_goal = demands.joins_only_the_goal
    reached, is_reached, tree, added = [draft.start], {draft.start}, list[Edge](), list[Edge]()
    for node in (draft.start, *([draft.goal] if only_the_goal else range(draft.nodes))):
        if node not in is_reached:
            tail = rng.choice(reached)
            tail = draft.start if "acyclic" in demands.promises and tail > node else tail
            added.append((tail, node, rng.choice(demands.costs)))
            is_reached.add(node)
            reached.append(node)
        elif node != draft.start or tree:
            continue
        found = _spread(leaving, node, is_reached)
        reached += found
        tree += found.values()
    if len(draft.edges) + len(added) <= demands.edges[-1]:
        return draft.edges + added
    needed = set(tree)
    return tree + added + [edge for edge in draft.edges if edge not in needed]


def _spread(leaving: list[list[Edge]], origin: int, is_reached: set[int]) -> dict[int, Edge]:
    """Return the nodes newly reached from one, each with the edge that led to it."""
    found, waiting = {}, [origin]
    for node in waiting:
        for edge in leaving[node]:
            other = edge[1] if edge[0] == node else edge[0]
            if other not in is_reached:
                is_reached.add(other)
                found[other] = edge
                waiting.append(other)
    return found


def disguised(rng: Random, draft: GraphDraft, directed: bool, labels: dict[int, int]) -> GraphDraft:
    """Return it mostly with other names and another order. `labels` fixes some nodes' names."""
    names = [name for name in range(draft.nodes) if name not in labels.values()]
    if rng.random() < SHARE_RENAMED:
        rng.shuffle(names)
    for node in sorted(labels):
        names.insert(node, labels[node])
    edges = [(names[u], names[v], cost) for u, v, cost in draft.edges]
    if not directed:
        edges = [
            (u, v, cost) if rng.random() < SHARE_TURNED_ROUND else (v, u, cost)
            for u, v, cost in edges
        ]
    order = rng.choice(ORDERS)
    if order == "shuffled":
        rng.shuffle(edges)
    elif order == "reversed":
        edges.reverse()
    return GraphDraft(draft.nodes, edges, names[draft.start], names[draft.goal])
