"""The certificate `labels`, for sums of any sign, bottlenecks and tables.

No arc may improve a label, so no route is better than its end's label. Tight arcs must lead to
every label from a start, so some route is as good. A label of minus infinity claims nothing about
a path. In a table it claims that there is no least cost, which a negative cycle before it shows.
"""

from functools import partial
from typing import Any

import numpy as np

from crossleap import jit
from crossleap.arrays import Integers
from crossleap.checker import label_kernels as kernels
from crossleap.checker.choice import rule_of, tables_of
from crossleap.checker.cycles import require_improving
from crossleap.checker.objectives import objective_of
from crossleap.checker.rejection import Shown, ShownTable, require
from crossleap.checker.tables import NO_LABEL, read_nodes
from crossleap.model import Certificate, Distances, Journey, Node, Problem
from crossleap.model.cost import TOLERANCE
from crossleap.model.tables import LabelledTable, Labels, from_json_lists, label_type

FAULTS = {
    kernels.BAD_START: "a start's label is worse than staying there",
    kernels.IMPROVED: "a move improves a label",
    kernels.UNFOUNDED: "some of its labels belong to no route",
}
NOT_LABELS = "its labels are not a whole number for each place"
FEW_ROWS = 8
"""So many rows are checked as a single table is, which on a board needs no list of the moves."""


def arcs_of(problem: Problem) -> tuple[Integers, Integers, Labels]:
    """Return every move's tail, head and cost in ticks."""
    kind = label_type(problem)
    if graph := problem.graph:
        tails, heads = np.asarray(graph.tails), np.asarray(graph.heads)
        costs = np.array(graph.costs, kind)
        if graph.directed:
            return tails, heads, costs
        return np.r_[tails, heads], np.r_[heads, tails], np.r_[costs, costs]
    arcs = np.array(list(rule_of(problem).arcs()), kind).reshape(-1, 3)
    return arcs[:, 0].astype(np.int32), arcs[:, 1].astype(np.int32), arcs[:, 2]


class _Network:
    """A problem's moves in the order of their tails, with the costs that its labels add up."""

    def __init__(self, problem: Problem, rows: int) -> None:
        self._problem, self._objective = problem, objective_of(problem)
        tails, heads, costs = arcs_of(problem)
        size, order = problem.board.size, tails.argsort(kind="stable")
        steps = rows * (len(tails) + size)
        self.is_compiled = costs.dtype != object and kernels.KERNELS.charge(steps)
        self._first = self._buffer(np.r_[0, np.bincount(tails, minlength=size).cumsum()])
        self._heads = self._buffer(heads[order].astype(np.int32))
        self._costs = self._buffer(costs[order] * self._objective.sign)

    def _buffer(self, values: Labels) -> Any:
        return np.ascontiguousarray(values) if self.is_compiled else values.tolist()

    def _scratch(self) -> tuple[Any, Any]:
        size = self._problem.board.size
        return self._buffer(np.zeros(size, np.uint8)), self._buffer(np.zeros(size + 1, np.int32))

    def _indexes(self, nodes: list[Node]) -> Any:
        return self._buffer(np.array(list(map(self._problem.board.index, nodes)), np.int64))

    def check(self, labels: Labels, sources: list[list[Node]], rows: range) -> None:
        check_row = kernels.KERNELS.get(kernels.check_row, self.is_compiled)
        arcs, scratch = (self._first, self._heads, self._costs), self._scratch()
        is_sum, far = self._objective.is_sum, self._problem.far
        for row in rows:
            given = self._buffer(labels[row]), self._indexes(sources[row])
            fault = check_row(*arcs, *given, is_sum, far, *scratch)
            require(fault == kernels.SOUND, FAULTS.get(fault, ""))

    def count_moves(self, labels: Labels, sources: list[Node], counts_free: bool) -> Integers:
        """Return the moves of a tight route to each node, perhaps without those that are free."""
        count = kernels.KERNELS.get(kernels.count_moves, self.is_compiled)
        moves, queue = self._buffer(np.full(len(labels), -1, np.int32)), self._scratch()[1]
        arcs, least = (self._first, self._heads, self._costs), 0 if counts_free else 1
        count(*arcs, self._buffer(labels), self._indexes(sources), least, moves, queue)
        return np.asarray(moves)

    def count_reached(self, sources: list[Node]) -> int:
        count = kernels.KERNELS.get(kernels.count_reached, self.is_compiled)
        return count(self._first, self._heads, self._indexes(sources), *self._scratch())


def read_labels(problem: Problem, given: Any, shape: tuple[int, ...]) -> Labels:
    """Return labels that come as JSON holds them, or as a backend's array."""
    far = problem.far
    if getattr(given, "dtype", None) not in (np.int32, np.int64):
        try:
            given = from_json_lists(given, far)
        except ValueError:
            given = np.zeros(0)
        require(all(type(label) is int for label in given.flat), NOT_LABELS)
    require(given.shape == shape, NOT_LABELS)
    require(-far <= given.min() and given.max() <= far, "a label is out of range")
    labels: Labels = given.astype(label_type(problem), copy=False)
    return labels


def of_a_path(problem: Journey, certificate: Certificate) -> Shown:
    ground, objective, far = problem.board, objective_of(problem), problem.far
    labels = read_labels(problem, certificate.get("labels"), (ground.size,))
    _Network(problem, 1).check(labels[None], [list(problem.starts)], range(1))
    best = min(int(labels[ground.index(goal)]) for goal in problem.goals)
    if best == far:
        return Shown("the labels cover all that the starts lead to, and no goal has one")
    if best == -far:
        require(not objective.is_sum, "a goal's label claims nothing")
        return Shown("a start is a goal", problem.scale.cost(0))
    return Shown(objective.reason, problem.scale.cost(best * objective.sign))


def of_a_table(problem: Distances, certificate: Certificate) -> Shown:
    sources, far = problem.sources, problem.far
    labels = read_labels(problem, certificate.get("labels"), (len(sources), problem.board.size))
    has_endless_entries = labels.min() == -far
    if len(sources) <= FEW_ROWS and labels.min() >= 0 and not problem.may_be_unbounded:
        tables = tables_of(problem)
        for row, starts in zip(labels, sources, strict=True):
            plain = np.where(row == far, NO_LABEL, row)
            tables.check_distances(
                tables.read(tuple(plain) if plain.dtype == object else plain), starts
            )
    else:
        network = _Network(problem, len(sources))
        jit.in_parts(partial(network.check, labels, sources), len(sources), network.is_compiled)
        if has_endless_entries:
            _check_endless_entries(problem, network, labels, certificate.get("cycles"))
    reason = "no move lowers a label, and tight moves lead to every label from its start"
    if problem.is_rounded and not _is_within_the_tolerance(problem, labels):
        return Shown("the costs were rounded too far for this table", 0, bound_only=True)
    return ShownTable(reason, problem=problem, table=LabelledTable(problem, labels))


def _is_within_the_tolerance(problem: Distances, labels: Labels) -> bool:
    """A tight route costs its label, and what rounding took from each of its moves."""
    from crossleap.checker.rounded import loss_of

    loss = loss_of(problem.board)
    if not problem.board.rounding or not (loss.is_negligible or loss.is_below_a_unit):
        return False
    if loss.is_negligible:
        return True
    network = _Network(problem, len(labels))
    for row, sources in zip(labels, problem.sources, strict=True):
        moves = network.count_moves(row, sources, counts_free=loss.makes_free_moves)
        lost = moves * float(problem.scale.root)
        if (lost > row.astype(float) * (TOLERANCE / 2)).any():
            return False
    return True


def _check_endless_entries(
    problem: Problem, network: _Network, labels: Labels, cycles: Any
) -> None:
    """The labels are sound, so all that follows minus infinity has it too."""
    require(isinstance(cycles, list), "it lacks the negative cycles")
    ground, on_cycles = problem.board, dict[Node, None]()
    for keys in cycles:
        require_improving(problem, cycle := read_nodes(ground, keys))
        on_cycles[cycle[0]] = None
    for row in labels:
        is_endless = row == -problem.far
        reached = [node for node in on_cycles if is_endless[ground.index(node)]]
        is_shown = not is_endless.any() or network.count_reached(reached) == is_endless.sum()
        require(is_shown, "no negative cycle leads to an entry that has no least cost")
