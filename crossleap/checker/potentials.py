"""The certificate `potentials`: labels for some nodes of a graph, and one label for all others.

If no move improves a label, a route costs at least its goal's less its start's. A move between two
nodes that are not listed improves nothing, so the work grows with the list alone.

Before it is stamped it may have `landmarks`: a row for each node, in which no move improves any
column. They are checked once for each graph. A node that is not listed then has the label `rest`,
less the most that some column rises from it to the first goal.
"""

from array import array
from collections.abc import Callable

import numpy as np

from crossleap.arrays import Integers
from crossleap.checker.graph_arrays import LargeGraphRule, find
from crossleap.checker.label_arrays import require_no_improvement
from crossleap.checker.memory import memory_of
from crossleap.checker.rejection import Shown, require
from crossleap.limits import MAX_TICKS
from crossleap.model import Certificate, Journey, Problem
from crossleap.model.cost import cost_text

NOT_POTENTIALS = "it lacks a whole potential from 0 up for each of its nodes, and for the rest"
SHARE_WORTH_A_TABLE = 20
"""If over one node in this many is listed, it is quicker to look at every edge."""


def potentials(problem: Journey, certificate: Certificate) -> Shown:
    graph, rest = problem.graph, certificate.get("rest")
    require(graph and problem.fits_64_bits, "potentials are for graphs")
    require(problem.optimum, "potentials are for shortest paths")
    require(type(rest) is int and 0 <= rest <= MAX_TICKS, NOT_POTENTIALS)
    assert graph
    nodes, labels = _numbers(certificate.get("nodes")) - 1, _numbers(certificate.get("labels"))
    require(len(nodes) == len(labels), NOT_POTENTIALS)
    require(labels.min(initial=0) >= 0 and labels.max(initial=0) <= MAX_TICKS, NOT_POTENTIALS)
    is_in_graph = nodes.min(initial=0) >= 0 and nodes.max(initial=0) < graph.size
    require(is_in_graph, "it names what is no node")
    labels_of = _checked(_Unlisted(problem, certificate), nodes, labels)
    starts, goals = (np.array(list(map(graph.index, x))) for x in (problem.starts, problem.goals))
    least = problem.scale.cost(int(labels_of(goals).min()) - int(labels_of(starts).max()))
    reason = (
        "no move raises a node's potential by more than its cost, and the nearest goal's is "
        f"{cost_text(least)} above the start's"
    )
    return Shown(reason, least, bound_only=True)


def _numbers(value: object) -> Integers:
    """Return a list of whole numbers, or an array of them as a backend makes it."""
    value = np.asarray(value) if isinstance(value, array) else value
    is_flat = isinstance(value, np.ndarray) and value.dtype.kind == "i" and value.ndim == 1
    is_list = isinstance(value, list) and set(map(type, value)) <= {int}
    if isinstance(value, list) and is_list:
        is_list = max(map(abs, value), default=0) <= MAX_TICKS
    require(is_flat or is_list, "its nodes and labels are not lists of whole numbers")
    return np.asarray(value, np.int64)


class _Unlisted:
    """The labels of nodes that are not listed."""

    def __init__(self, problem: Problem, certificate: Certificate) -> None:
        assert problem.graph
        self.rule, self.rest = LargeGraphRule(problem, problem.graph), certificate["rest"]
        given = certificate.get("landmarks")
        self.landmarks = None if given is None else _checked_landmarks(self.rule, given)
        self._goal = problem.board.index(problem.finishes[0])

    def of(self, nodes: Integers) -> Integers:
        if self.landmarks is None:
            return np.full(len(nodes), self.rest)
        rises = self.landmarks[self._goal] - self.landmarks.take(nodes, axis=0)
        if self.rule.symmetric:  # where no move raises a column too fast, none lowers it too fast
            np.abs(rises, out=rises)
        most = np.ascontiguousarray(rises.T).max(axis=0)  # NumPy is slow along short rows
        labels: Integers = self.rest - most.clip(min=0).astype(np.int64)
        return labels


def _checked_landmarks(rule: LargeGraphRule, given: object) -> Integers:
    """Return the checker's own copy of the table, which no backend can change."""
    memory = memory_of(rule.graph)
    if not memory.landmarks or memory.landmarks[0] is not given:
        table: Integers = given.copy() if isinstance(given, np.ndarray) else np.zeros(0, int)
        is_table = table.ndim == 2 and table.dtype.kind == "i"
        require(is_table and table.size and len(table) == rule.graph.size, "it has no landmarks")
        require(table.min() >= 0 and table.max() <= MAX_TICKS, "a landmark is out of range")
        for column in table.T:
            _check_every_edge(rule, np.ascontiguousarray(column))
        memory.landmarks = given, table
    return memory.landmarks[1]


def _check_every_edge(rule: LargeGraphRule, labels: Integers) -> None:
    for tails, heads, costs in rule.edges():
        first, second = labels.take(tails), labels.take(heads)
        require_no_improvement(first + costs, second)
        if rule.symmetric:
            require_no_improvement(second + costs, first)


def _checked(
    unlisted: _Unlisted, nodes: Integers, labels: Integers
) -> Callable[[Integers], Integers]:
    """Return the function that gives some nodes' labels, if no move improves one."""
    rule, size = unlisted.rule, unlisted.rule.graph.size
    is_much = len(nodes) * SHARE_WORTH_A_TABLE > size or not rule.graph.is_large
    if unlisted.landmarks is None and is_much:
        table = np.full(size, -1)
        table[nodes] = labels
        require(np.count_nonzero(table >= 0) == len(nodes), "it names a node twice")
        table[table < 0] = unlisted.rest
        _check_every_edge(rule, table)
        return table.take
    order = nodes.argsort()
    nodes, labels = nodes[order], labels[order]
    require(np.diff(nodes).all(), "it names a node twice")

    def labels_of(some: Integers) -> Integers:
        place, is_listed = find(nodes, some)
        found = np.empty(len(some), np.int64)
        found[is_listed] = labels[place[is_listed]]
        found[~is_listed] = unlisted.of(some[~is_listed])
        return found

    # A move can improve a label only if its tail has been lowered or its head raised.
    before = unlisted.of(nodes)
    tails, heads, costs = rule.arcs_from(nodes[labels < before])
    require_no_improvement(labels_of(tails) + costs, labels_of(heads))
    heads, tails, costs = rule.arcs_from(nodes[labels > before], backward=True)
    require_no_improvement(labels_of(tails) + costs, labels_of(heads))
    return labels_of


def written_out(problem: Problem, certificate: Certificate) -> Certificate:
    """Return it with plain lists, and with what its landmarks say of each node as a label."""
    if "landmarks" in certificate:
        table = _Unlisted(problem, certificate).of(np.arange(problem.board.size))
        table[np.asarray(certificate["nodes"], np.int64) - 1] = certificate["labels"]
        nodes = np.flatnonzero(table > 0)
        certificate = {"kind": "potentials", "nodes": nodes + 1, "labels": table[nodes], "rest": 0}
    return {
        key: value.tolist() if hasattr(value, "tolist") else value
        for key, value in certificate.items()
    }
