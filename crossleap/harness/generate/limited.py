"""Seeded random problems with limits, which are drawn near to where they begin to bind."""

from collections.abc import Collection
from itertools import pairwise
from random import Random

from crossleap.model import Cost, Graph, ShortestPath, Tour
from crossleap.model.cost import exactly
from crossleap.model.resources import TIME

MOST_NODES = 7
OFTEN, SOMETIMES, SELDOM = 0.75, 0.4, 0.15
CITY_SIDE, WINDOW_WIDTH = 100, 200


def _amounts(rng: Random, count: int, places: int) -> list[Cost]:
    most = rng.choice((1, 3, 9, 30))
    return [exactly(rng.randint(0, most), 0, places) for _ in range(count)]


def _graph(rng: Random, wanted: Collection[str], resources: Collection[str]) -> Graph:
    """It has repeated edges, loops, free moves, and no triangle inequality."""
    nodes = rng.randint(1, MOST_NODES) if rng.random() < SELDOM else rng.randint(4, MOST_NODES)
    count = rng.randint(nodes, nodes * nodes + 4)
    costs = _amounts(rng, count, 1 if "decimals" in wanted else 0)
    edges = [(rng.randint(1, nodes), rng.randint(1, nodes), cost) for cost in costs]
    used = {name: _amounts(rng, count, rng.choice((0, 0, 1, 2))) for name in resources}
    return Graph(nodes, edges, "one-way" in wanted or rng.random() < SOMETIMES, resources=used)


def path_with_resources(rng: Random, wanted: Collection[str]) -> ShortestPath:
    graph = _graph(rng, wanted, ("fuel", "tolls", "unlimited"))
    names = rng.choice((["fuel"], ["fuel", "tolls"]))
    limits = {}
    for name in names:
        units, places = graph.resources[name]
        limits[name] = exactly(sum(rng.choices(units, k=rng.randint(1, 3))), 0, places)
    return ShortestPath(
        graph,
        starts=rng.choices(graph.nodes, k=2 if "starts" in wanted else 1),
        goals=rng.choices(graph.nodes, k=rng.choice((1, 1, 2))),
        max_moves=rng.randint(1, 3) if rng.random() < SOMETIMES else None,
        limits=limits,
    )


def tour_with_limits(rng: Random, wanted: Collection[str], has_windows: bool) -> Tour:
    """The limits lie about one order of the nodes, so that many can be kept."""
    graph = _graph(rng, wanted, [TIME] if rng.random() < SOMETIMES else [])
    order, closed = rng.sample(graph.nodes, graph.size), rng.random() < SOMETIMES
    units, places = graph.resources.get(TIME, (graph.costs, graph.places))
    step, windows, before = max(units) * 10 + 1, dict[int, tuple[Cost, Cost]](), []
    for place, node in enumerate(order if has_windows else ()):
        if rng.random() < OFTEN or not windows:
            opens = rng.randint(0, place * step // 2 + 5)
            span = rng.randint(0, step * (graph.size if place == 0 else 2))
            times = (
                (opens, opens + span)
                if rng.random() < SOMETIMES
                else (opens // 10 * 10, (opens + span) // 10 * 10)
            )
            windows[node] = exactly(times[0], 0, places + 1), exactly(times[1], 0, places + 1)
    if graph.size > 1 and (not has_windows or rng.random() < SOMETIMES):
        ranked = order if rng.random() > SELDOM else order[::-1]
        pairs = (sorted(rng.sample(range(graph.size), 2)) for _ in range(rng.randint(1, 4)))
        before = [(ranked[first], ranked[second]) for first, second in pairs]
    end = order[-1] if graph.size > 1 and rng.random() < SELDOM else None
    cheapest = rng.random() < OFTEN
    return Tour(
        graph,
        start=order[0],
        end=end,
        closed=closed,
        cheapest=cheapest,
        windows=windows,
        before=before,
    )


def cities_with_windows(rng: Random, count: int) -> Tour:
    """Return a tour of random places, each with a window round its time in one random order."""
    places = [complex(rng.uniform(0, CITY_SIDE), rng.uniform(0, CITY_SIDE)) for _ in range(count)]

    def distance(u: int, v: int) -> int:
        return round(abs(places[u] - places[v]))

    windows, time = {}, 0
    for tail, head in pairwise(range(count)):
        time += distance(tail, head)
        opens = max(0, time - rng.randint(0, WINDOW_WIDTH))
        windows[head] = opens, time + rng.randint(0, WINDOW_WIDTH)
    edges = [(u, v, distance(u, v)) for v in range(count) for u in range(v)]
    return Tour(Graph(range(count), edges), start=0, windows=windows)
