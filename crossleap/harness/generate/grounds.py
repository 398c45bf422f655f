"""Random boards, pieces and graphs that have the features wanted."""

from collections.abc import Collection
from decimal import Decimal
from itertools import combinations, pairwise, permutations
from math import dist
from random import Random
from string import ascii_lowercase
from typing import Any

from crossleap.harness.generate import layouts
from crossleap.harness.generate.graph_families import Edge, GraphDraft
from crossleap.harness.generate.graphs import Wanted
from crossleap.harness.generate.tour_families import TOUR_FAMILIES
from crossleap.model import Board, Graph, Ground, Piece
from crossleap.model.board import WRAPS
from crossleap.model.piece import LEAPERS, SLIDERS, SPECIALS, steps_text
from crossleap.model.questions import NO_PIECE

SETTINGS = {"plain": 25, "board": 42, "graph": 25, "endless": 8}
"""How often each kind of ground is drawn."""
GRAPH_CHANCES = {
    "one-way": 0.5,
    "costs": 0.6,
    "decimals": 0.2,
    "starts": 0.2,
    "directed": 0.3,
    "negative": 0.3,
}
PIECE_FEATURES = (*SPECIALS, "steps", "steps", "starts")
BOARD_FEATURES = (
    "wrap",
    "wrap",
    "costs",
    "costs",
    "links",
    "links",
    "directed",
    "decimals",
    "negative",
)
COST_RANGES = (range(1, 10), range(1, 3), range(2), range(6), range(1, 1001))
SHARE_ONE_WAY = 0.9
"""Of the graphs with negative costs. In the others, one such edge is a negative cycle."""
SHARE_OF_UNIONS = 0.15
SHARE_OF_HARD_TOURS = 0.4
SHARE_WITH_A_RING = 0.5
SHARE_OF_KNIGHTS = 0.3

GRAPH_COSTS = (*COST_RANGES, range(1, 10), range(1, 30), range(1, 10**10))


def some_features(rng: Random, allowed: Collection[str], on: str | None = None) -> set[str]:
    """Return none, one or a mix. Those that mean nothing for the problem drawn are passed over.

    `on` may be `graphs` or `boards`.
    """
    shares = {
        setting: share
        for setting, share in SETTINGS.items()
        if on in (None, "graphs" if setting == "graph" else "boards")
    }
    (setting,) = rng.choices(list(shares), list(shares.values()))
    if setting == "plain":
        return set()
    if setting == "graph":
        drawn = [name for name, chance in GRAPH_CHANCES.items() if rng.random() < chance]
    elif setting == "board":
        drawn = rng.sample((*PIECE_FEATURES, *BOARD_FEATURES), rng.choice((1, 1, 2, 3, 5)))
    else:
        drawn = rng.sample(PIECE_FEATURES, rng.choice((0, 0, 1, 2)))
    if "decimals" in drawn:
        drawn.append("costs")
    if "negative" in drawn:
        drawn += (
            ["costs", "one-way"]
            if setting == "graph" and rng.random() < SHARE_ONE_WAY
            else ["costs", "links"]
        )
    return {*drawn, setting}.intersection(allowed)


def piece(rng: Random, rows: int, cols: int, wanted: Collection[str] = ()) -> Piece:
    def leap() -> str:
        edge = max(0, rng.choice((rows, cols)) + rng.choice((-2, -1, -1, 0)))
        short = rng.randint(0, 3)
        shapes = (0, short), (short, short), (short, edge), (rows - 1, cols - 1), (short, short + 1)
        return "{},{}".format(*rng.sample(rng.choice(shapes), 2))

    def part() -> str:
        named = rng.choice([*LEAPERS]), rng.choice([*SLIDERS])
        return rng.choice((leap(), leap(), "knight", "king", "wazir", *named))

    parts = [name for name in SPECIALS if name in wanted][: rng.randint(1, 5)]
    if "steps" in wanted:
        most = rng.choice((1, 1, 2, 3))
        steps = [
            (rng.randint(-most, most), rng.randint(-most, most)) for _ in range(rng.randint(1, 6))
        ]
        steps += [(-down, -right) for down, right in steps[: rng.choice((0, 0, 1, 6))]]
        parts.append(steps_text(steps))
    if not parts:
        parts.append(part())
    if rng.random() < SHARE_OF_UNIONS:
        parts.append(part())
    return Piece("+".join(parts))


def _unit(rng: Random, wanted: Collection[str]) -> Any:
    """Return what a cost of 1 is worth."""
    return Decimal(rng.choice(("0.1", "0.1", "0.25", "0.007"))) if "decimals" in wanted else 1


def _board(rng: Random, rows: int, cols: int, mask: bytearray, wanted: Collection[str]) -> Board:
    mask[rng.randrange(len(mask))] = 0
    board, span, unit = (
        Board.from_mask(rows, cols, mask),
        rng.choice(COST_RANGES),
        _unit(rng, wanted),
    )
    free, costs = list(board.free_squares()), None
    if "costs" in wanted:
        costs = [[rng.choice(span) * unit for _ in range(cols)] for _ in range(rows)]
    count = rng.randint(1, 4) if "links" in wanted and len(free) > 1 else 0
    tolls = range(-3 * span[-1], span.stop) if "negative" in wanted else span
    links = [
        (*rng.sample(free, 2), rng.choice((None, rng.choice(tolls) * unit))) for _ in range(count)
    ]
    return board.but(wrap=rng.choice(WRAPS) if "wrap" in wanted else None, costs=costs, links=links)


def _graph(rng: Random, nodes: int, edges: list[Edge], wanted: Collection[str]) -> Graph:
    """Some have names that read as false."""
    letters = ["", *ascii_lowercase, *map(str, range(nodes))][:nodes]
    names, unit = rng.choice((range(1, nodes + 1), range(nodes), letters)), _unit(rng, wanted)
    named = [(names[u], names[v], cost * unit if "costs" in wanted else 1) for u, v, cost in edges]
    rng.shuffle(named)
    return Graph(names, named, directed="one-way" in wanted)


def _of_any_family(rng: Random, nodes: int, has_negative_costs: bool = False) -> GraphDraft:
    most = rng.choice((3, 9, 1000, 10**9))
    wanted = Wanted(range(-most, most + 1) if has_negative_costs else rng.choice(GRAPH_COSTS))
    return wanted.draft(rng, wanted.some_family(rng), nodes)


def for_journey(rng: Random, wanted: Collection[str]) -> tuple[Ground, Piece]:
    if "graph" in wanted:
        nodes = rng.randint(*rng.choice(((1, 4), (4, 8), (6, 10), (8, 24))))
        draft = _of_any_family(rng, nodes, "negative" in wanted)
        return _graph(rng, draft.nodes, draft.edges, wanted), NO_PIECE
    most = rng.choice((4, 6, 8) if {"costs", "links"}.intersection(wanted) else (4, 6, 8, 12))
    rows, cols = rng.randint(2, most), rng.randint(2, most)
    rows, cols = rng.choice([(rows, cols)] * 5 + [(rows, rows), (1, cols - 1), (rows, 1)])
    open_boards = 2 if set(SPECIALS).intersection(wanted) else 6  # their rules are about walls
    layout = rng.choice(
        [layouts.empty] * open_boards
        + [layouts.scattered] * (9 - open_boards)
        + [*layouts.LAYOUTS.values()]
    )
    return _board(rng, rows, cols, layout(rng, rows, cols), wanted), piece(rng, rows, cols, wanted)


def hard_for_a_tour(rng: Random, nodes: int, wanted: Collection[str]) -> Graph:
    name = rng.choice(list(TOUR_FAMILIES))
    draft = Wanted(rng.choice(COST_RANGES), "one-way" in wanted).draft(rng, name, nodes)
    place = rng.sample(range(draft.nodes), draft.nodes)
    return _graph(rng, draft.nodes, [(place[u], place[v], x) for u, v, x in draft.edges], wanted)


def cities(rng: Random, nodes: int, wanted: Collection[str]) -> Graph:
    """Return a graph in which every two nodes are joined: by their distance, or at random."""
    places = [(rng.randrange(100), rng.randrange(100)) for _ in range(nodes)]
    pairs = (permutations if "one-way" in wanted else combinations)(range(nodes), 2)
    noise = rng.choice((1, 10, 1000))
    return _graph(
        rng,
        nodes,
        [(u, v, round(dist(places[u], places[v])) + rng.randrange(noise)) for u, v in pairs],
        wanted,
    )


def for_tour(rng: Random, wanted: Collection[str]) -> tuple[Ground, Piece]:
    if "graph" in wanted:
        nodes = rng.randint(1, rng.choice((5, 8, 14)))
        if nodes > 4 and rng.random() < SHARE_OF_HARD_TOURS:
            return hard_for_a_tour(rng, nodes, wanted), NO_PIECE
        draft = _of_any_family(rng, nodes)
        order = (
            rng.sample(range(draft.nodes), draft.nodes) if rng.random() < SHARE_WITH_A_RING else []
        )
        ring = [(u, v, rng.randint(1, 9)) for u, v in pairwise(order + order[:1])]
        return _graph(rng, draft.nodes, draft.edges + ring, wanted), NO_PIECE
    rows, cols = rng.randint(1, 5), rng.randint(1, 6)
    walls = layouts.scattered(rng, rows, cols, rng.choice((0, 0, 0.1, 0.25)))
    board, chosen = _board(rng, rows, cols, walls, wanted), piece(rng, rows, cols, wanted)
    return board, Piece(
        "knight"
    ) if rng.random() < SHARE_OF_KNIGHTS and not chosen.features else chosen
