"""The endless board as an integer model. Order does not matter there.

Variables: how often each leap is made; for each line that the piece slides on, how many slides it
makes and how far they go in all; which start and goal are used.
Constraints: the displacements add up to the gap from that start to that goal.
Objective: the fewest moves; for reach, k or at most k of them.

The variables need bounds. If there is a solution, a best one lies within 2(4L + 1)² of a vertex of
the linear relaxation, for leaps of up to L (Eisenbrand and Weismantel, 2018), and by Cramer's rule
a vertex makes a leap at most 2L times the gap.
"""

from math import comb

from ortools.sat.python import cp_model

from crossleap.model import Answer, Journey
from crossleap.plugin.backend import Run
from crossleap.space import EndlessSpace

from .solver import solve_model

MAX_COUNTED_MOVES = 20_000


class Sums:
    """The model of how often each leap is made."""

    def __init__(self, problem: Journey, space: EndlessSpace) -> None:
        self.model = model = cp_model.CpModel()
        gaps = [(g[0] - s[0], g[1] - s[1]) for s in problem.starts for g in problem.goals]
        vectors = [*space.leaps, *space.lines]
        longest = max((abs(side) for vector in vectors for side in vector), default=1)
        most = (
            2 * longest * max(abs(side) for gap in gaps for side in gap)
            + 2 * (4 * longest + 1) ** 2
        )
        most_moves = most if problem.exact_moves is None else problem.exact_moves
        self.times = {leap: model.new_int_var(0, most_moves, f"leap{leap}") for leap in space.leaps}
        self.slides = {
            line: model.new_int_var(0, most_moves, f"slides{line}") for line in space.lines
        }
        self.lengths = {
            line: model.new_int_var(-most, most, f"length{line}") for line in space.lines
        }
        for line, length in self.lengths.items():
            none, one = model.new_bool_var(""), model.new_bool_var("")
            model.add(self.slides[line] + 2 * none + one >= 2)
            model.add(length == 0).only_enforce_if(none)
            model.add(self.slides[line] == 0).only_enforce_if(none)
            model.add(length != 0).only_enforce_if(one)
        chosen = [model.new_bool_var(f"gap{i}") for i in range(len(gaps))]
        model.add_exactly_one(chosen)
        terms = [*self.times.items(), *self.lengths.items()]
        # Rows and columns would do. The sums across each vector let the solver see common factors.
        for a, b in sorted({(1, 0), (0, 1), (1, 1), *(max((c, -r), (-c, r)) for r, c in vectors)}):
            gone = sum((a * r + b * c) * amount for (r, c), amount in terms)
            model.add(
                gone == sum((a * r + b * c) * x for (r, c), x in zip(gaps, chosen, strict=True))
            )
        self.moves = model.new_int_var(0, most_moves * max(1, len(vectors)), "moves")
        model.add(self.moves == sum(self.times.values()) + sum(self.slides.values()))
        if problem.exact_moves is not None:
            model.add(self.moves == problem.exact_moves)
        else:
            model.minimize(self.moves)

    def leaps(self, solver: cp_model.CpSolver) -> list[tuple[int, int, int]]:
        made = [(*leap, solver.value(times)) for leap, times in self.times.items()]
        for (r, c), slides in self.slides.items():
            if count := solver.value(slides):
                length = solver.value(self.lengths[r, c])
                step = -1 if length > 0 else 1  # so that the last slide is never empty
                last = length - step * (count - 1)
                made += [(step * r, step * c, count - 1), (last * r, last * c, 1)]
        return made


class _Orders(cp_model.CpSolverSolutionCallback):
    """Adds up, over all solutions, the orders in which their leaps can be made."""

    def __init__(self, sums: Sums) -> None:
        super().__init__()
        self.sums, self.count = sums, 0

    def on_solution_callback(self) -> None:
        orders, moves = 1, 0
        for times in map(self.value, self.sums.times.values()):
            moves += times
            orders *= comb(moves, times)
        self.count += orders


def solve(problem: Journey, space: EndlessSpace, run: Run, workers: int) -> Answer:
    with run.building():
        sums = Sums(problem, space)
    solver = solve_model(sums.model, run, None, workers, linearization_level=2)
    most = problem.most_moves
    if not solver or (most is not None and solver.value(sums.moves) > most):
        return Answer("none", count=0, reason="CP-SAT found that no sum of the piece's moves fits")
    if not problem.count:
        return Answer("found", leaps=sums.leaps(solver))
    if (moves := solver.value(sums.moves)) > MAX_COUNTED_MOVES:
        return Answer(
            "unsupported", reason=f"it counts routes of up to {MAX_COUNTED_MOVES:,} moves"
        )
    sums.model.clear_objective()  # type: ignore[no-untyped-call]
    sums.model.add(sums.moves == moves)
    solve_model(
        sums.model,
        run,
        orders := _Orders(sums),
        enumerate_all_solutions=True,
        linearization_level=2,
    )
    return Answer("found", leaps=sums.leaps(solver), count=orders.count)
