"""The `flow` model of a path, or of reach.

Variables: a Boolean for each move, each start and each goal. For exactly k moves, each move has
one for each step, and leads from its tail at that step to its head at the next.
Constraints: one start; as much enters each node as leaves it; and a sum for each limit.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import cpmpy as cp

from crossleap.model import Journey, ShortestPath
from crossleap.plugin.modelling import Moves
from crossleap.space import space_of
from crossleap.space.limited import Budget, Move

from .naming import booleans, total, words_of


def _moves_and_limits(problem: Journey) -> tuple[list[Move], tuple[int, ...]]:
    if isinstance(problem, ShortestPath) and problem.has_limits:
        budget = Budget(problem)
        return budget.moves, budget.most
    graph = space_of(problem).numbered()
    index = list(map(problem.board.index, graph.nodes))
    moves = [Move(index[u], index[v], ticks, (1,), -1) for u, v, ticks in graph.arcs()]
    return moves, () if problem.most_moves is None else (problem.most_moves,)


def _limits(pairs: list[tuple[Move, Any]], limits: tuple[int, ...]) -> Iterator[Any]:
    for thing, most in enumerate(limits):
        uses = [(move.uses[thing], chosen) for move, chosen in pairs if move.uses[thing]]
        if sum(amount for amount, _ in uses) > most:
            yield cp.sum(amount * chosen for amount, chosen in uses) <= most


def flow(problem: Journey) -> tuple[Any, Moves]:
    ground, word, k = problem.board, words_of(problem), problem.exact_moves
    moves, limits = _moves_and_limits(problem)
    steps = [(0, 0)] if k is None else [(step, step + 1) for step in range(k)]
    layered = [(move, step) for step in steps for move in moves]
    taken = booleans(
        f"move_{word[move.tail]}_{word[move.head]}{f'_step{after}' if after else ''}"
        for move, (_, after) in layered
    )
    starts, goals = (list(map(ground.index, ends)) for ends in (problem.starts, problem.goals))
    begins = booleans(f"start_{word[start]}" for start in starts)
    ends = booleans(f"goal_{word[goal]}" for goal in goals)
    entering, leaving = defaultdict(list), defaultdict(list)
    for (move, (before, after)), chosen in zip(layered, taken, strict=True):
        leaving[move.tail, before].append(chosen)
        entering[move.head, after].append(chosen)
    for start, chosen in zip(starts, begins, strict=True):
        entering[start, 0].append(chosen)
    for goal, chosen in zip(goals, ends, strict=True):
        leaving[goal, k or 0].append(chosen)
    model = cp.Model(cp.sum(begins) == 1)
    model += [total(entering[place]) == total(leaving[place]) for place in {**entering, **leaving}]
    pairs = [(move, chosen) for (move, _), chosen in zip(layered, taken, strict=True)]
    model += list(_limits(pairs, limits))
    if problem.optimum and pairs:
        model.minimize(cp.sum(move.ticks * chosen for move, chosen in pairs))
    return model, [(ground.at(move.tail), ground.at(move.head), chosen) for move, chosen in pairs]
