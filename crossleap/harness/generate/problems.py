"""Seeded random problems, aimed at where solvers break."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from crossleap.errors import InputError
from crossleap.harness.generate import grounds, limited
from crossleap.model import (
    FEATURES,
    BestPath,
    Board,
    Distances,
    Endless,
    Graph,
    Ground,
    KShortest,
    Node,
    Piece,
    Problem,
    Reach,
    ShortestPath,
    SimplePath,
    Tour,
)
from crossleap.model.cost import exactly
from crossleap.model.piece import SLIDERS, SPECIALS
from crossleap.model.questions.best_path import OBJECTIVES
from crossleap.space import space_of

LEAST_LARGE, MOST_LARGE = 16, 300
MOST_NODES_OF_ALL_PAIRS = 40
CHANCES = {
    "one-way": 0.25,
    "closed large tour": 0.7,
    "count with free moves": 0.1,
    "count": 0.25,
    "within": 0.35,
    "no √2": 0.7,
    "endless within": 0.5,
    "second goal": 0.2,
    "endless count": 0.3,
    "well joined": 0.75,
    "fixed end": 0.3,
    "closed tour": 0.45,
    "directed count": 0.9,
    "tour count": 0.6,
    "closed cheapest": 0.55,
    "costs": 0.85,
    "cities": 0.4,
    "closed with clues": 0.3,
    "ends with clues": 0.2,
    "count with clues": 0.6,
    "cycle": 0.35,
    "both ends": 0.5,
    "most moves": 0.4,
    "walks": 0.5,
}
"""How often a problem has each trait that it could have."""


def _happens(rng: Random, trait: str) -> bool:
    return rng.random() < CHANCES[trait]


def random_problem(
    seed: int,
    index: int,
    features: Collection[str] = FEATURES,
    kinds: Collection[str] = ("path", "reach", "tour"),
    on: str | None = None,
) -> Problem:
    """Return a problem that depends on these arguments alone, so any machine makes the same one.

    It has none of FEATURES, or one, or a mix, and never one that is not in `features`. `kinds` are
    names in DRAWERS, and `on` may be `graphs` or `boards`.
    """
    if on == "graphs" and "graph" not in features:
        raise InputError("no graph can be drawn: the backends or --features leave graphs out")
    rng, drawers = Random(f"{seed}/{index}"), [DRAWERS[kind] for kind in DRAWERS if kind in kinds]
    if on == "boards" or not {"graph", "costs"}.issubset(features):
        drawers = [drawer for drawer in drawers if not drawer.needs_a_graph]
    if not drawers:
        raise InputError("these kinds need graphs with costs, and those are left out")
    while True:
        wanted = grounds.some_features(rng, features, on)
        (drawer,) = rng.choices(drawers, [drawer.share for drawer in drawers])
        problem = drawer.draw(rng, wanted if drawer.takes_negative else wanted - {"negative"})
        if problem.features.issubset(features):
            return problem


def large_tour(seed: int, index: int, features: Collection[str]) -> Tour:
    """Return a tour of a graph of up to a few hundred nodes, on which a plain search is slow."""
    rng = Random(f"{seed}/{index}/large")
    nodes = round(LEAST_LARGE * (MOST_LARGE / LEAST_LARGE) ** rng.random())
    wanted = {"one-way"}.intersection(features) if _happens(rng, "one-way") else ()
    return Tour(
        grounds.hard_for_a_tour(rng, nodes, wanted), closed=_happens(rng, "closed large tour")
    )


def every_path_problem(side: int) -> Iterator[Problem]:
    """Every wall-free path problem with one goal, on boards up to `side` × `side`.

    A leap as long as the board's longer side never fits, so that one stands for all longer leaps.
    """
    for rows, cols in product(range(1, side + 1), repeat=2):
        board = Board(rows, cols)
        for piece in _every_piece(max(rows, cols)):
            for start, goal in product(board.free_squares(), repeat=2):
                yield ShortestPath(board, piece, start, [goal])


def count_path_problems(side: int) -> int:
    sizes = product(range(1, side + 1), repeat=2)
    return sum((rows * cols) ** 2 * len(_every_piece(max(rows, cols))) for rows, cols in sizes)


def _every_piece(side: int) -> list[Piece]:
    leapers = [Piece((p, q)) for q in range(side + 1) for p in range(q + 1)]
    return [*leapers, *map(Piece, ("king", *SLIDERS))]


def _levels(ground: Ground, piece: Piece, start: Node) -> dict[Node, int]:
    """The fewest moves to each node that can be reached."""
    space, levels = space_of(Reach(ground, piece, start, [start], 0)), {start: 0}
    for node in (waiting := [start]):
        for target in space.moves(node):
            if target not in levels:
                levels[target] = levels[node] + 1
                waiting.append(target)
    return levels


def journey(rng: Random, reach: bool, wanted: Collection[str] = ()) -> ShortestPath | Reach:
    if "endless" in wanted:
        return _endless(rng, wanted, reach)
    ground, piece = grounds.for_journey(rng, wanted)
    free = list(ground.free_squares())
    start = rng.choice((free[0], free[-1], rng.choice(free), rng.choice(free)))
    levels = _levels(ground, piece, start)
    near, apart = list(levels)[1:], [node for node in free if node not in levels]
    pools = [near] * 5 + [near[-1:]] * 2 + [apart, apart, [start], free]
    goals = [rng.choice(rng.choice(pools) or free) for _ in range(rng.choice((1, 1, 1, 2, 4)))]
    starts = [start, *rng.choices(free, k=rng.randint(1, 3) if "starts" in wanted else 0)]
    if not reach:
        problem = ShortestPath(ground, piece, starts=starts, goals=goals)
        if problem.may_be_unbounded:
            return problem
        # Through a cycle of free moves there is no count; that is asked for only now and then.
        risky = any(ticks == 0 for _, _, ticks in space_of(problem).numbered().arcs())
        return problem.but(count=_happens(rng, "count with free moves" if risky else "count"))
    nearest = min((levels[goal] for goal in goals if goal in levels), default=rng.randint(0, 6))
    k = max(0, nearest + rng.choice((-2, -1, -1, 0, 0, 1, 1, 2, 3, rng.randint(4, 12))))
    return Reach(ground, piece, starts=starts, goals=goals, k=k, within=_happens(rng, "within"))


def _endless(rng: Random, wanted: Collection[str], reach: bool) -> ShortestPath | Reach:
    left_out = {name for name, special in SPECIALS.items() if special.needs_edges}
    if _happens(rng, "no √2"):  # few backends take these here
        left_out |= {name for name, special in SPECIALS.items() if special.costs_root_two}
    piece = grounds.piece(rng, 5, 5, set(wanted) - left_out)
    space = space_of(Reach(Endless(), piece, (0, 0), [(0, 0)], 0))
    within = _happens(rng, "endless within")
    far = rng.choice((3, 3, 8, 30, 10**4, 10**9)) if space.reversible or within or not reach else 3
    starts = [
        (rng.randint(-9, 9), rng.randint(-9, 9)) for _ in range(2 if "starts" in wanted else 1)
    ]
    # Half of the goals lie near the line of one leap, where the best route changes its make-up.
    leaps = [*getattr(space, "leaps", ()), (0, 1)]
    (r, c), (i, j), times = rng.choice(leaps), rng.choice(leaps), rng.randint(0, far)
    other = rng.choice((0, 1, rng.randint(0, far)))
    off = rng.choice((0, 0, 1, 3))
    goal = (
        starts[0][0] + r * times + i * other + rng.randint(-off, off),
        starts[0][1] + c * times + j * other + rng.randint(-off, off),
    )
    goals = (
        [goal, (goal[0] + rng.randint(-3, 3), goal[1] + 1)]
        if _happens(rng, "second goal")
        else [goal]
    )
    if reach:
        k = max(0, times + other + rng.randint(-2, 3))
        return Reach(Endless(), piece, starts=starts, goals=goals, k=k, within=within)
    count = far < 10 and not getattr(space, "lines", ()) and _happens(rng, "endless count")
    return ShortestPath(Endless(), piece, starts=starts, goals=goals, count=count)


class _Terrain(NamedTuple):
    """A ground that is small enough for the slowest exhaustive search."""

    ground: Ground
    piece: Piece
    nodes: list[Node]
    spare: int
    """The edges beyond a tour's own, which measure the search."""


def _terrain(rng: Random, wanted: Collection[str], closed: bool) -> _Terrain:
    """Mostly with moves enough from each node, as the rest are refuted at a glance."""
    is_picky = _happens(rng, "well joined")
    while True:
        ground, piece = grounds.for_tour(rng, wanted)
        moves = space_of(Tour(ground, piece)).numbered()
        near = zip(moves.neighbours, moves.predecessors, strict=True)
        degrees = sorted(len({*after, *before}) for after, before in near)
        spare = sum(degrees) // 2 - len(degrees)
        is_easy = len(degrees) <= 8 or (len(degrees) <= 20 and spare <= 18) or spare <= 12
        has_moves = len(degrees) > 3 and degrees[0 if closed else 1] >= 2
        if is_easy and (has_moves or not is_picky):
            return _Terrain(ground, piece, moves.nodes, spare)


def _some_ends(rng: Random, nodes: list[Node], closed: bool) -> dict[str, Any]:
    start, end = (rng.choice(nodes) if _happens(rng, "fixed end") else None for _ in range(2))
    return {"closed": closed, "start": start, "end": None if closed and end == start else end}


def _tour(rng: Random, wanted: Collection[str]) -> Tour:
    closed, directed = _happens(rng, "closed tour"), "directed" in wanted
    ground, piece, nodes, spare = _terrain(rng, wanted, closed)
    tour = Tour(ground, piece, **_some_ends(rng, nodes, closed))
    are_few = len(nodes) <= 5 or spare <= (10 if closed or tour.ends else 7)
    count = are_few and _happens(rng, "directed count" if directed else "tour count")
    return tour.but(count=count, directed=directed and count)


def _cheapest_tour(rng: Random, wanted: Collection[str]) -> Tour:
    closed, wanted = (
        _happens(rng, "closed cheapest"),
        {*wanted, "costs"} if _happens(rng, "costs") else wanted,
    )
    if "graph" in wanted and _happens(rng, "cities"):
        ground = grounds.cities(rng, rng.randint(3, 16), wanted)
        return Tour(ground, cheapest=True, **_some_ends(rng, list(ground.nodes), closed))
    terrain = _terrain(rng, wanted, closed)
    return Tour(
        terrain.ground, terrain.piece, cheapest=True, **_some_ends(rng, terrain.nodes, closed)
    )


def _tour_with_clues(rng: Random, wanted: Collection[str]) -> Tour:
    """The clues lie along a walk that seldom gets stuck, so that many can be met."""
    closed = _happens(rng, "closed with clues")
    ground, piece, nodes, spare = _terrain(rng, wanted, closed)
    moves, walk = space_of(Tour(ground, piece)).moves, [rng.choice(nodes)]
    while onward := [node for node in moves(walk[-1]) if node not in walk]:
        walk.append(
            min(rng.sample(onward, len(onward)), key=lambda v: len(moves(v).keys() - set(walk)))
        )
    clues = rng.sample(list(enumerate(walk, 1)), rng.randint(1, (len(walk) + 2) // 3))
    ends = (
        _some_ends(rng, nodes, closed) if _happens(rng, "ends with clues") else {"closed": closed}
    )
    return Tour(
        ground, piece, clues=clues, count=spare <= 10 and _happens(rng, "count with clues"), **ends
    )


def _simple_path(rng: Random, wanted: Collection[str]) -> SimplePath:
    closed, form = (
        _happens(rng, "cycle"),
        rng.choice(("count", "count", "longest", "longest", "any")),
    )
    terrain = next(t for t in iter(lambda: _terrain(rng, wanted, closed), None) if t.spare <= 7)
    ends = _some_ends(rng, terrain.nodes, closed)
    if not closed and _happens(rng, "both ends"):
        ends |= {"start": rng.choice(terrain.nodes), "end": rng.choice(terrain.nodes)}
    most = rng.randint(0, len(terrain.nodes)) if _happens(rng, "most moves") else None
    return SimplePath(
        terrain.ground,
        terrain.piece,
        count=form == "count",
        longest=form == "longest",
        max_moves=most,
        **ends,
    )


def _ends_on_a_ground(rng: Random, wanted: Collection[str]) -> dict[str, Any]:
    path = journey(rng, False, set(wanted) - {"endless"})
    return {"board": path.board, "piece": path.piece, "starts": path.starts, "goals": path.goals}


def _best_path(rng: Random, wanted: Collection[str]) -> BestPath:
    """Most graphs have a cycle that makes the longest walk endless, so there some are turned into
    graphs with none, and others have their costs negated."""
    ends, objective = _ends_on_a_ground(rng, wanted), rng.choice(OBJECTIVES)
    if objective == "longest" and isinstance(graph := ends["board"], Graph) and graph.directed:
        if "negative" in wanted:
            edges = [
                (u, v, exactly(-c, 0, graph.places))
                for (u, v, _), c in zip(graph.edges, graph.costs, strict=True)
            ]
        else:
            edges = [edge for edge in graph.edges if graph.index(edge[0]) < graph.index(edge[1])]
        ends["board"] = Graph(graph.nodes, edges, directed=True)
    return BestPath(objective=objective, **ends)


def _k_shortest(rng: Random, wanted: Collection[str]) -> KShortest:
    k, walks = rng.choice((1, 2, 3, 5, 8)), _happens(rng, "walks")
    return KShortest(k=k, walks=walks, **_ends_on_a_ground(rng, wanted))


def _distances(rng: Random, wanted: Collection[str]) -> Distances:
    ends = _ends_on_a_ground(rng, wanted)
    ground, piece, free = ends["board"], ends["piece"], list(ends["board"].free_squares())
    match rng.choice(("all", "starts", "nearest", "pairs")):
        case "pairs":
            pairs = [rng.choices(free, k=2) for _ in range(rng.randint(1, 12))]
            return Distances(ground, piece, pairs=pairs)
        case "all" if len(free) <= MOST_NODES_OF_ALL_PAIRS:
            return Distances(ground, piece)
        case form:
            return Distances(ground, piece, ends["starts"], nearest=form == "nearest")


def _in_few_moves(rng: Random, wanted: Collection[str]) -> ShortestPath:
    ends = _ends_on_a_ground(rng, wanted)
    levels = _levels(ends["board"], ends["piece"], ends["starts"][0])
    fewest = min((levels[goal] for goal in ends["goals"] if goal in levels), default=3)
    return ShortestPath(max_moves=max(0, fewest + rng.randint(-1, 2)), **ends)


class Drawer(NamedTuple):
    """How to draw one kind of problem. Its key is a name in a backend's `questions`."""

    share: float
    draw: Callable[[Random, Collection[str]], Problem]
    takes_negative: bool = False
    needs_a_graph: bool = False


DRAWERS = {
    "path": Drawer(38, lambda rng, wanted: journey(rng, False, wanted), takes_negative=True),
    "reach": Drawer(32, lambda rng, wanted: journey(rng, True, wanted)),
    "tour": Drawer(30, _tour),
    "cheapest": Drawer(7, _cheapest_tour),
    "clues": Drawer(5, _tour_with_clues),
    "simple-path": Drawer(12, _simple_path),
    "best-path": Drawer(12, _best_path, takes_negative=True),
    "k-shortest": Drawer(8, _k_shortest),
    "distances": Drawer(8, _distances, takes_negative=True),
    "max-moves": Drawer(4, _in_few_moves),
    "limits": Drawer(5, limited.path_with_resources, needs_a_graph=True),
    "windows": Drawer(5, partial(limited.tour_with_limits, has_windows=True), needs_a_graph=True),
    "before": Drawer(3, partial(limited.tour_with_limits, has_windows=False), needs_a_graph=True),
}
