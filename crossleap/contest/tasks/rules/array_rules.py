"""Rules that give all their moves at once as NumPy arrays, for boards of millions of squares.

A state is a number. Those below `LAYERS * test.squares` are squares in reading order, layer after
layer. Higher ones are on no square. A route begins in the first layer, and may end in any.

`LAYERS` is a number in the rules file, 1 by default: how many states each square has.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from crossleap.contest.tasks.rules.view import View
from crossleap.errors import InputError
from crossleap.harness.cases.instance import Place
from crossleap.limits import MAX_NODES
from crossleap.model import Graph, Node
from crossleap.model.units import packed

Explored = tuple[Graph, list[int], list[int], Sequence[Node]]
"""The graph of the states, its starts and goals, and each node's state."""


def starts(view: View) -> list[int]:
    return [_index(view, square) for square in view.starts]


def _index(view: View, square: Place) -> int:
    level = square[0] if len(square) > 2 else 0
    return (level * view.rows + square[-2]) * view.cols + square[-1]


def _squares(view: View) -> int:
    return view.levels * view.rows * view.cols


def square(view: View, state: int, layers: int) -> Place | None:
    if state >= layers * _squares(view):
        return None
    level, rest = divmod(state % _squares(view), view.rows * view.cols)
    return (level, *divmod(rest, view.cols)) if view.has_levels else divmod(rest, view.cols)


def explore(view: View, all_moves: Callable[[View], Iterable[Any]], layers: int) -> Explored:
    import numpy as np

    tails, heads, batches, highest = array("i"), array("i"), [], layers * _squares(view)
    for here, there, *cost in all_moves(view):
        here, there = np.broadcast_arrays(here, there)
        lowest = min(here.min(initial=0), there.min(initial=0))
        if lowest < 0 or max(here.max(initial=0), there.max(initial=0)) >= MAX_NODES - 1:
            raise InputError(f"all_moves must give states from 0 to {MAX_NODES - 2:,}")
        highest = max(highest, int(here.max(initial=0)) + 1, int(there.max(initial=0)) + 1)
        tails += packed("i", here)
        heads += packed("i", there)
        batches.append((here.size, cost[0] if cost else None))
    costs = None
    if any(cost is not None for _, cost in batches):
        costs = np.concatenate([np.broadcast_to(1 if c is None else c, n) for n, c in batches])
    states = range(highest + 1)  # no move leads to the last, which is the goal if there is none
    goals = [
        _index(view, goal) + layer * _squares(view)
        for goal in view.goals
        for layer in range(layers)
    ]
    graph = Graph.of_indexes(states, tails, heads, costs, directed=True)
    return graph, starts(view), goals or [highest], states
