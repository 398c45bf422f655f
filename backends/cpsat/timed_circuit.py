"""A tour with windows or an order, through `add_circuit`.

Variables: a Boolean for each move, and a time for each node. For an order, each has a step too.
Constraints: the moves form one circuit, in which the finish is the start. A move's head is served
no sooner than its tail's time and its own. Of two ordered nodes, the first has the lower step.
"""

from collections import Counter
from itertools import pairwise

from ortools.sat.python import cp_model

from crossleap.counting import timetables
from crossleap.model import Answer, Node, Tour
from crossleap.plugin.backend import Run
from crossleap.space.limited import largest_sum, timetable_of

from .circuit import Watcher, parameters
from .solver import solve_model


class TimedCircuit:
    """The circuit model of a tour with limits."""

    def __init__(self, problem: Tour, presolve: bool = False) -> None:
        self.problem, self.model = problem, cp_model.CpModel()
        table = given = timetable_of(problem)
        self.fits = largest_sum(table) * (len(table.moves) + 1) < timetables.LARGEST_SUM
        self.table = table = timetables.tightened(table) if presolve and self.fits else table
        self.taken = [
            self.model.new_bool_var(f"move{x.tail}_{x.head}_{x.edge}") for x in table.moves
        ]
        tails, heads = ({move[end] for move in table.moves} for end in (0, 1))
        if not self.fits or len(tails) < table.finish or len(heads) < table.finish:
            self.model.add_bool_or([])
            return
        self._join()
        if given.is_timed:
            self._keep_to_the_windows()
        if given.before:
            self._keep_to_the_order(given.before)
        if problem.cheapest:
            costs = [move.ticks for move in table.moves]
            self.model.minimize(cp_model.LinearExpr.weighted_sum(self.taken, costs))

    def _join(self) -> None:
        table, pairs = self.table, zip(self.table.moves, self.taken, strict=True)
        arcs = [(x.tail, table.start if x.head == table.finish else x.head, on) for x, on in pairs]
        self.model.add_circuit(arcs)

    def _number(self, least: int, most: int, name: str) -> cp_model.IntVar:
        """CP-SAT calls an empty range invalid, and we mean infeasible."""
        if least > most:
            self.model.add_bool_or([])
        return self.model.new_int_var(least, max(least, most), name)

    def _keep_to_the_windows(self) -> None:
        table, model = self.table, self.model
        spans = enumerate(zip(table.earliest, table.latest, strict=True))
        times = [self._number(*span, f"time{node}") for node, span in spans]
        for move, taken in zip(table.moves, self.taken, strict=True):
            if table.latest[move.tail] + move.uses[0] > table.earliest[move.head]:
                model.add(times[move.head] >= times[move.tail] + move.uses[0]).only_enforce_if(
                    taken
                )

    def _keep_to_the_order(self, before: set[tuple[int, int]]) -> None:
        table, model = self.table, self.model
        earlier, later = (Counter(pair[end] for pair in table.before) for end in (1, 0))
        steps = [
            self._number(earlier[node], table.finish - later[node], f"step{node}")
            for node in range(table.finish + 1)
        ]
        for move, taken in zip(table.moves, self.taken, strict=True):
            model.add(steps[move.head] > steps[move.tail]).only_enforce_if(taken)
        for first, second in timetables.direct_order(before):
            model.add(steps[first] < steps[second])

    def hint(self, tour: list[Node]) -> None:
        moves = set(pairwise([*map(self.problem.board.index, tour), self.table.finish]))
        for move, taken in zip(self.table.moves, self.taken, strict=True):
            self.model.add_hint(taken, move[:2] in moves)

    def tour(self, values: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> list[Node]:
        pairs = zip(self.table.moves, self.taken, strict=True)
        successor = {move.tail: move.head for move, taken in pairs if values.boolean_value(taken)}
        route = [self.table.start]
        while len(route) < self.table.finish:
            route.append(successor[route[-1]])
        return list(map(self.problem.board.at, route))


def solve(problem: Tour, run: Run, workers: int) -> Answer:
    with run.building():
        circuit = TimedCircuit(problem, run.presolve)
    if not circuit.fits:
        return Answer("unsupported", reason="its numbers are too large for CP-SAT's 64-bit sums")
    if known := run.best_path():
        circuit.hint(known)
    watcher = Watcher(problem, run, circuit.tour)
    solver = solve_model(
        circuit.model, run, watcher, workers, watcher.on_bound, **parameters(problem)
    )
    if not solver:
        return Answer("none", reason="CP-SAT found the circuit model infeasible")
    return Answer("found", circuit.tour(solver))
