"""The dynamic program of a tour with limits.

State: the nodes that are left, the node reached, and the time, of which less is better.
Transitions: one for each node that may come next, and each of the repeated edges that lead there.
Bounds: the prices of all that is left to leave and to enter; and the cheapest way into each node
that is left, and out of each.

didppy's whole numbers have 32 bits, so these are floats that hold whole numbers exactly.
"""

from typing import Any

import didppy as dp

from crossleap.counting import timetables
from crossleap.model import Answer, Tour
from crossleap.plugin.backend import Run
from crossleap.space.limited import Move, Timetable, largest_sum, timetable_of

LARGEST_SUM = 2**50
FIRST_WIDTH, GROWTH = 8, 16
"""A beam that drops no state ends the search. Doubling would repeat too much of the work."""


class Program:
    """The model of one timetable."""

    def __init__(self, table: Timetable) -> None:
        self.table, self.size = table, table.finish + 1
        self.model: Any = dp.Model(float_cost=True)
        self.nodes = nodes = self.model.add_object_type(number=self.size)
        others = [node for node in range(self.size) if node != table.start]
        self.left = self.model.add_set_var(object_type=nodes, target=others)
        self.at = self.model.add_element_var(object_type=nodes, target=table.start)
        first = table.earliest[table.start]
        self.time = self.model.add_float_resource_var(target=first, less_is_better=True)
        self.model.add_base_case([self.at == table.finish])
        self.earlier: list[list[int]] = [[] for _ in range(table.finish)]
        self.earlier.append(list(range(table.finish)))
        for first, second in timetables.direct_order(table.before):
            self.earlier[second].append(first)
        for moves in _by_repeat(table.moves):
            self._add_transitions(moves)
        if table.is_timed:
            self._look_ahead()
        self._add_bounds()

    def _add_transitions(self, moves: list[Move]) -> None:
        """`moves` has at most one between any two nodes."""
        table, model = self.table, self.model
        for head in sorted({move.head for move in moves}):
            entering = [move for move in moves if move.head == head]
            costs, times = ([0.0] * self.size for _ in range(2))
            for move in entering:
                costs[move.tail], times[move.tail] = move.ticks, move.uses[0]
            tails = model.create_set_const(self.nodes, [move.tail for move in entering])
            conditions = [self.left.contains(head), tails.contains(self.at)]
            if earlier := self.earlier[head]:
                conditions.append(
                    (self.left & model.create_set_const(self.nodes, earlier)).is_empty()
                )
            effects = [(self.left, self.left.remove(head)), (self.at, head)]
            if table.is_timed:
                arrival = self.time + model.add_float_table(times)[self.at]
                conditions.append(arrival <= table.latest[head])
                effects.append((self.time, dp.max(arrival, float(table.earliest[head]))))
            cost = model.add_float_table(costs)[self.at] + dp.FloatExpr.state_cost()
            model.add_transition(
                dp.Transition(name=str(head), cost=cost, effects=effects, preconditions=conditions)
            )

    def _look_ahead(self) -> None:
        """Each node that is left must still be within reach."""
        quickest = timetables.quickest_times(self.table)
        for node in range(self.size):
            deadlines = self.table.latest[node] - quickest[:, node]
            last = self.model.add_float_table(deadlines.astype(float).tolist())[self.at]
            self.model.add_state_constr(~self.left.contains(node) | (self.time <= last))

    def _add_bounds(self) -> None:
        table, nothing = self.table, [0] * self.size
        into, out = ([0] * self.size for _ in range(2))
        for move in sorted(table.moves, key=lambda move: -move.ticks):
            into[move.head] = out[move.tail] = move.ticks
        for leaving, entering in (timetables.prices(table), (out, nothing), (nothing, into)):
            both = [float(a + b) for a, b in zip(leaving, entering, strict=True)]
            here = self.model.add_float_table(list(map(float, leaving)))[self.at]
            self.model.add_dual_bound(self.model.add_float_table(both)[self.left] + here)


def _by_repeat(moves: list[Move]) -> list[list[Move]]:
    """Return the first move between each two nodes, then the second ones, and so on."""
    groups: list[list[Move]] = []
    seen: dict[tuple[int, int], int] = {}
    for move in moves:
        repeat = seen[move[:2]] = seen.get(move[:2], -1) + 1
        if repeat == len(groups):
            groups.append([])
        groups[repeat].append(move)
    return groups


def solve(problem: Tour, run: Run) -> Answer:
    with run.building():
        table = timetable_of(problem)
        if largest_sum(table) * (table.finish + 1) > LARGEST_SUM:
            return Answer("unsupported", reason="its numbers have too many digits for didppy")
        if any(second == table.start for _, second in table.before):
            return Answer("none", reason="no node can come before the start")
        table = timetables.tightened(table) if run.presolve else table
        model = Program(table).model
    tour, ceiling, width = None, None, FIRST_WIDTH
    while True:
        beam = {"initial_beam_size": width, "max_beam_size": width}
        solution = dp.CABS(model, primal_bound=ceiling, quiet=True, **beam).search()
        run.add_stats(expanded=solution.expanded, generated=solution.generated)
        if solution.cost is not None:
            heads = [int(transition.name) for transition in solution.transitions]
            tour, ceiling = list(map(problem.board.at, [table.start, *heads[:-1]])), solution.cost
        if tour and (solution.is_optimal or solution.is_infeasible or not problem.cheapest):
            return Answer("found", tour)
        if solution.is_infeasible:
            return Answer("none", reason="didppy found that no state leads to a whole tour")
        bound = solution.best_bound if problem.cheapest else None
        run.offer(tour, problem.scale.cost(round(bound)) if bound and bound > 0 else None)
        width *= GROWTH
