"""The certificate `potentials` on a large graph, by whole-array operations.

`landmarks` is a table with a row for each node, in which no move raises any column by more than
its cost. It is checked once for each graph. A node that is not listed then has the potential
`rest` less the most that some column rises from it to the first goal, and no move between two such
nodes is too steep either.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from crossleap.arrays import Integers
from crossleap.checker.graph_arrays import Array, LargeGraphRule, find
from crossleap.checker.memory import memory_of
from crossleap.checker.rejection import TOO_STEEP, require
from crossleap.limits import MAX_TICKS
from crossleap.model import Certificate, Problem

SHARE_WORTH_A_TABLE = 20
"""If over one node in this many is listed, it is quicker to look at every edge."""


class _Unlisted:
    """The potentials of nodes that are not listed."""

    def __init__(
        self, problem: Problem, rule: LargeGraphRule, rest: int, landmarks: Integers
    ) -> None:
        self._rest, self._either_way = rest, rule.symmetric
        self._table = None if landmarks is None else _checked_landmarks(rule, landmarks)
        self._goal = problem.board.index(problem.finishes[0])

    def of(self, nodes: Integers) -> Integers:
        if self._table is None:
            return np.full(len(nodes), self._rest)
        rises = self._table[self._goal] - self._table.take(nodes, axis=0)
        if self._either_way:  # where no move raises a column too fast, none lowers it too fast
            np.abs(rises, out=rises)
        potentials: Array = self._rest - _row_maxima(rises).clip(min=0).astype(np.int64)
        return potentials


def _row_maxima(table: Integers) -> Integers:
    """NumPy's own `max` is slow along short rows."""
    most: Array = np.ascontiguousarray(table.T).max(axis=0)
    return most


def _checked_landmarks(rule: LargeGraphRule, given: Any) -> Integers:
    """Return the checker's own copy of the table, which no backend can change."""
    memory = memory_of(rule.graph)
    if not memory.landmarks or memory.landmarks[0] is not given:
        is_table = isinstance(given, np.ndarray) and given.ndim == 2 and given.dtype.kind == "i"
        require(is_table and given.size and len(given) == rule.graph.size, "it has no landmarks")
        table = given.copy()
        require(table.min() >= 0 and table.max() <= MAX_TICKS, "a landmark is out of range")
        for column in table.T:
            _check_every_edge(rule, np.ascontiguousarray(column))
        memory.landmarks = given, table
    return memory.landmarks[1]


def _check_every_edge(rule: LargeGraphRule, potentials: Integers) -> None:
    for tails, heads, costs in rule.edges():
        rises = potentials.take(heads) - potentials.take(tails)
        require(((np.abs(rises) if rule.symmetric else rises) <= costs).all(), TOO_STEEP)


def checked_potentials(
    problem: Problem, numbers: Integers, given_labels: Any, rest: int, landmarks: Any
) -> Callable[[int], int]:
    """Return the function that gives a node's potential, if no move is too steep."""
    assert problem.graph
    rule, size = LargeGraphRule(problem, problem.graph), problem.graph.size
    nodes, labels = np.asarray(numbers, np.int64) - 1, np.asarray(given_labels, np.int64)
    require(nodes.min(initial=0) >= 0 and nodes.max(initial=0) < size, "it names what is no node")
    in_range = labels.min(initial=0) >= 0 and labels.max(initial=0) <= MAX_TICKS
    require(in_range, "a potential is out of range")
    unlisted = _Unlisted(problem, rule, rest, landmarks)
    if landmarks is None and len(nodes) * SHARE_WORTH_A_TABLE > size:
        table = np.full(size, rest)
        table[nodes] = labels
        _check_every_edge(rule, table)
        return lambda node: int(table[node])
    order = nodes.argsort()
    nodes, labels = nodes[order], labels[order]
    require(np.diff(nodes).all(), "it names a node twice")

    def potentials_of(some: Integers) -> Integers:
        place, is_listed = find(nodes, some)
        found = np.empty(len(some), np.int64)
        found[is_listed] = labels[place[is_listed]]
        found[~is_listed] = unlisted.of(some[~is_listed])
        return found

    # A move can be too steep only if its tail has been lowered or its head raised.
    before = unlisted.of(nodes)
    lowered = rule.arcs_from(nodes[labels < before])
    require(
        (potentials_of(lowered.heads) - potentials_of(lowered.tails) <= lowered.costs).all(),
        TOO_STEEP,
    )
    raised = rule.arcs_from(nodes[labels > before], backward=True)
    require(
        (potentials_of(raised.tails) - potentials_of(raised.heads) <= raised.costs).all(), TOO_STEEP
    )
    return lambda node: int(potentials_of(np.array([node]))[0])


def without_landmarks(problem: Problem, certificate: Certificate) -> Certificate:
    """Return the same potentials with every node above 0 listed."""
    assert problem.graph
    rule = LargeGraphRule(problem, problem.graph)
    unlisted = _Unlisted(problem, rule, certificate["rest"], certificate["landmarks"])
    table = unlisted.of(np.arange(problem.graph.size))
    table[np.asarray(certificate["nodes"], np.int64) - 1] = certificate["labels"]
    nodes = np.flatnonzero(table > 0)
    return {"kind": "potentials", "nodes": nodes + 1, "labels": table[nodes], "rest": 0}
