"""Three models of a tour, which is a route from a start through all nodes to a finish.

All three have a Boolean for each move, and leave and enter each node once. They differ in how
they rule out a cycle beside the route.
"""

from collections.abc import Iterator
from typing import Any

import cpmpy as cp

from crossleap.model import Node, Tour
from crossleap.plugin.modelling import Moves
from crossleap.space import space_of
from crossleap.space.limited import Move, Timetable, timetable_of

from .naming import booleans, total, words_of

Chosen = list[tuple[Move, Any]]


def circuit(table: Timetable, chosen: Chosen) -> Iterator[Any]:
    """Variables: each node's successor.
    Constraints: a chosen move sets its tail's successor, and the successors form one circuit."""
    size = table.finish + 1
    successor = [cp.intvar(0, size - 1, name=f"after{node}") for node in range(size)]
    yield cp.Circuit(successor)
    yield successor[table.finish] == table.start
    for move, taken in chosen:
        yield taken.implies(successor[move.tail] == move.head)


def mtz(table: Timetable, chosen: Chosen) -> Iterator[Any]:
    """Variables: each node's step, as Miller, Tucker and Zemlin have it.
    Constraints: a chosen move leads to a later step. Of an ordered pair, the first is earlier."""
    size = table.finish + 1
    step = [cp.intvar(0, size - 1, name=f"step{node}") for node in range(size)]
    yield step[table.start] == 0
    for move, taken in chosen:
        yield step[move.tail] - step[move.head] + size * taken <= size - 1
    for first, second in sorted(table.before):
        yield step[first] + 1 <= step[second]


def flow(table: Timetable, chosen: Chosen) -> Iterator[Any]:
    """Variables: the load on each move, as Gavish and Graves have it.
    Constraints: only a chosen move has a load, and each node but the start keeps one unit."""
    size = table.finish + 1
    kept: list[list[Any]] = [[] for _ in range(size)]
    for move, taken in chosen:
        load = cp.intvar(0, size - 1, name=f"load_{taken.name}")
        yield load <= (size - 1) * taken
        kept[move.head].append(load)
        kept[move.tail].append(-load)
    for node, loads in enumerate(kept):
        if node != table.start:
            yield total(loads) == 1


def windows(table: Timetable, chosen: Chosen) -> Iterator[Any]:
    """Variables: each node's time, within its window.
    Constraints: a chosen move's head is served no sooner than the move arrives."""
    spans = enumerate(zip(table.earliest, table.latest, strict=True))
    time = [cp.intvar(*span, name=f"time{node}") for node, span in spans]
    for (tail, head, _, (spent,), _), taken in chosen:
        if (slack := table.latest[tail] + spent - table.earliest[head]) > 0:
            yield time[tail] - time[head] + slack * taken <= slack - spent


MODELS = {"circuit": circuit, "mtz": mtz, "flow": flow}


def _timetable(problem: Tour) -> tuple[Timetable, list[Node]]:
    """Return it with the node of each number. A free end of an open tour has the node None."""
    if problem.has_limits:
        nodes = list(problem.board.free_squares())
        return timetable_of(problem), [*nodes, problem.start if problem.closed else None]
    graph = space_of(problem).numbered()
    size, nodes = len(graph), list(graph.nodes)
    first, last = (graph.number.get(end) for end in (problem.start, problem.end))
    arcs = [(u, v, ticks) for u, v, ticks in graph.arcs() if u != v]
    if problem.closed:
        start = next(node for node in (first, last, 0) if node is not None)
        arcs = [(u, size if v == start else v, ticks) for u, v, ticks in arcs if size > 2]
        if first is not None and last is not None:
            arcs = [arc for arc in arcs if (arc[0] == last) == (arc[1] == size)]
        nodes.append(nodes[start])
    else:
        start = size
        arcs += [(start, node, 0) for node in range(size) if first in (None, node)]
        arcs += [(node, size + 1, 0) for node in range(size) if last in (None, node)]
        nodes += [None, None]
    moves, never = [Move(*arc, (0,), -1) for arc in arcs], [0] * len(nodes)
    return Timetable(start, len(nodes) - 1, moves, never, never, set()), nodes


def model_of(problem: Tour, name: str) -> tuple[Any, Moves]:
    (table, nodes), word = _timetable(problem), words_of(problem)
    words = ["end" if node is None else word[problem.board.index(node)] for node in nodes]
    taken = booleans(f"move_{words[move.tail]}_{words[move.head]}" for move in table.moves)
    chosen = list(zip(table.moves, taken, strict=True))
    leaving, entering = ([list[Any]() for _ in nodes] for _ in range(2))
    for move, variable in chosen:
        leaving[move.tail].append(variable)
        entering[move.head].append(variable)
    del leaving[table.finish], entering[table.start]
    if not all(leaving + entering):
        stuck = cp.boolvar(name="stuck")
        return cp.Model(stuck, ~stuck), []
    model = cp.Model([cp.sum(variables) == 1 for variables in leaving + entering])
    parts = [MODELS[name], *([mtz] if table.before else ()), *([windows] if table.is_timed else ())]
    for part in dict.fromkeys(parts):
        model += list(part(table, chosen))
    if problem.cheapest:
        model.minimize(cp.sum(move.ticks * variable for move, variable in chosen))
    moves = ((nodes[move.tail], nodes[move.head], variable) for move, variable in chosen)
    return model, [move for move in moves if move[0] is not None and move[1] is not None]
