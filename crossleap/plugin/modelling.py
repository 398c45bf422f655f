"""Backends that only state a model, in CPMpy. It has the solvers' interfaces and file formats."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from math import ceil, inf, isfinite
from time import perf_counter
from typing import Any, ClassVar, NamedTuple

from crossleap.errors import unknown
from crossleap.model import Answer, Cost, Node, Problem
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run
from crossleap.space import space_of

Moves = Iterable[tuple[Node, Node, Any]]
"""Each move's two nodes, and the Boolean variable that says whether the route makes it."""
INSTALL = "pip install 'crossleap[cpmpy]'"
SHARE_OF_THE_TIME = 0.9
"""A solver stops by itself a little early, so that its route and its bound are kept."""
FLOAT_SUM, SHORT_SUM, LONG_SUM = 10**8, 2**30, 2**58
BOUND_MARGIN = 1e-6


class Solver(NamedTuple):
    """What differs between the solvers that CPMpy knows."""

    module: str
    package: str
    largest_sum: int = SHORT_SUM
    """Beyond this its numbers overflow, or its tolerances hide a unit."""
    settings: Callable[[int], dict[str, Any]] = lambda seed: {}
    """One thread, the seed, and no gap."""
    bound_reader: Callable[[Any], Callable[[], float]] = lambda solver: lambda: -inf
    """It is given the solver before it runs, and returns what reads its bound afterwards."""


def _scips_bound_reader(solver: Any) -> Callable[[], float]:
    """CPMpy frees SCIP's search when it ends, and asking for the bound then is a crash."""
    from pyscipopt import SCIP_EVENTTYPE

    bounds = [-inf]

    def note(model: Any, event: object) -> None:
        if model.getStatus() == "unknown":  # while it frees the search, its bound is no bound
            bounds.append(model.getDualbound())

    solver.native_model.attachEventHandlerCallback(note, [SCIP_EVENTTYPE.DUALBOUNDIMPROVED])
    return lambda: bounds[-1]


SOLVERS = {
    "ortools": Solver(
        "ortools",
        "ortools",
        2**52,
        lambda seed: {"num_workers": 1, "random_seed": seed, "catch_sigint_signal": False},
        lambda solver: lambda: solver.ort_solver.best_objective_bound,
    ),
    "z3": Solver("z3", "z3-solver", LONG_SUM),
    "exact": Solver("exact", "exact", LONG_SUM),
    "highs": Solver(
        "highspy",
        "highspy",
        FLOAT_SUM,
        lambda seed: {"random_seed": seed, "mip_rel_gap": 0.0, "mip_feasibility_tolerance": 1e-9},
        lambda solver: lambda: solver.native_model.getInfo().mip_dual_bound,
    ),
    "scip": Solver(
        "pyscipopt",
        "pyscipopt",
        FLOAT_SUM,
        lambda seed: {"randomization/randomseedshift": seed, "numerics/feastol": 1e-9},
        _scips_bound_reader,
    ),
    "gurobi": Solver("gurobipy", "gurobipy", FLOAT_SUM, lambda seed: {"MIPGap": 0, "Threads": 1}),
    "pumpkin": Solver("pumpkin_solver", "pumpkin-solver"),
    "choco": Solver("pychoco", "pychoco", 2 * 10**7),
    "gcs": Solver("gcspy", "gcspy"),
    "minizinc": Solver("minizinc", "minizinc"),
    "rc2": Solver("pypblib", "pypblib"),
}


def installed_solvers() -> list[str]:
    return [name for name, solver in SOLVERS.items() if find_spec(solver.module)]


class ModelBackend(Backend):
    """A backend that gives only a CPMpy model. It runs on every solver, and can be exported.

    Its variant names the solver, as in `mine:highs`. It needs `pip install 'crossleap[cpmpy]'`.

    >>> class Mine(ModelBackend):
    ...     def model(self, problem): ...
    >>> Mine("highs").solver
    'highs'
    """

    library: ClassVar[str | None] = "cpmpy"
    imports: ClassVar[tuple[str, ...]] = ("cpmpy",)
    features = with_any_piece("graph one-way costs decimals wrap links starts")

    def __init__(self, variant: str = "") -> None:
        self.variant, self.solver = variant, variant or "ortools"
        if self.solver not in SOLVERS:
            raise unknown("solver", self.solver, SOLVERS)

    @abstractmethod
    def model(self, problem: Problem) -> tuple[Any, Moves]:
        """Return a `cpmpy.Model`, and `(from, to, variable)` for each move.

        If it has no objective and the question has one, the chosen moves' cost is made least. An
        objective of your own must count the cost as `space_of` does.
        """

    def refuses(self, problem: Problem) -> str | None:
        solver = SOLVERS[self.solver]
        if not find_spec("cpmpy"):
            return f"CPMpy is not installed; run `{INSTALL}`"
        if not find_spec(solver.module):
            return f"{self.solver} is not installed; run `pip install {solver.package}`"
        if why := super().refuses(problem):
            return why
        if problem.count:
            return "one model holds no count"
        too_large = largest_number(problem, solver.largest_sum == FLOAT_SUM) > solver.largest_sum
        return f"its numbers are too large for {self.solver}" if too_large else None

    def method(self, problem: Problem) -> str:
        return f"{self.summary or 'a CPMpy model'}, {self.solver}"

    def whole_model(self, problem: Problem) -> tuple[Any, list[tuple[Node, Node, Any]]]:
        """Return `model`, with the usual objective if it needs one."""
        import cpmpy

        model, given = self.model(problem)
        moves, space = list(given), space_of(problem)
        if problem.optimum and not model.has_objective() and moves:
            model.minimize(cpmpy.sum(space.moves(u)[v] * chosen for u, v, chosen in moves))
        return model, moves

    def solve(self, problem: Problem, run: Run) -> Answer:
        import cpmpy
        from cpmpy.solvers.solver_interface import ExitStatus

        began = perf_counter()
        with run.building():
            model, moves = self.whole_model(problem)
            run.size.update(moves=len(moves), constraints=len(model.constraints))
            solver = cpmpy.SolverLookup.get(self.solver, model)
            read_bound = SOLVERS[self.solver].bound_reader(solver)
        left = SHARE_OF_THE_TIME * (run.seconds - (perf_counter() - began))
        limit = max(left, 0.01) if left < 10**6 else None
        has_route = solver.solve(time_limit=limit, **SOLVERS[self.solver].settings(run.seed))
        status, is_late = solver.status().exitstatus, perf_counter() - began >= (limit or inf)
        if status == ExitStatus.UNSATISFIABLE and not is_late:
            return Answer("none", reason=f"{self.solver} found the model infeasible")
        route = None
        if has_route:
            route = _route(problem, [(u, v) for u, v, chosen in moves if chosen.value()])
        is_free = has_route and model.has_objective() and model.objective_value() == 0
        is_best = is_free or (status == ExitStatus.OPTIMAL and not is_late)
        if has_route and (not model.has_objective() or is_best):
            return Answer("found", route)
        reason = f"{self.solver} did not finish within the time limit"
        if problem.repeats_nodes:
            return Answer("unknown", reason=reason)
        bound = self._bound(problem, read_bound()) if problem.optimum else None
        return Answer("unknown", route, reason=reason, bound=bound)

    def _bound(self, problem: Problem, bound: float) -> Cost | None:
        if not (isfinite(bound) and 0 <= bound <= SOLVERS[self.solver].largest_sum):
            return None
        return problem.scale.cost(max(0, ceil(bound - BOUND_MARGIN * (1 + bound))))


def largest_number(problem: Problem, in_floats: bool = False) -> int:
    """Return the size of the largest sum that a model of the problem is likely to hold.

    Floats do not overflow, so there only the cost of a route matters, and not that of all edges.
    """
    costs = problem.board.cost_bound if problem.priced else problem.board.size
    if in_floats and problem.priced and problem.graph:
        costs = min(costs, problem.graph.size * problem.graph.cost_range[1])
    if not (problem.has_limits and problem.graph):
        return costs
    from crossleap.model import Tour
    from crossleap.space.limited import largest_sum, timetable_of

    if isinstance(problem, Tour):
        return max(costs, largest_sum(timetable_of(problem)))
    return max([costs, *(sum(amounts.units) for amounts in problem.graph.resources.values())])


def _route(problem: Problem, chosen: list[tuple[Node, Node]]) -> list[Node]:
    """Return the route that makes these moves, in the order that Hierholzer's method finds."""
    leaving: dict[Node, list[Node]] = {}
    for tail, head in chosen:
        leaving.setdefault(tail, []).append(head)
    surplus = Counter(tail for tail, _ in chosen) - Counter(head for _, head in chosen)
    if problem.repeats_nodes:
        both = [start for start in problem.starts if start in problem.finishes]
        firsts = [*(start for start in both if start in leaving), *both, *problem.starts]
    else:
        after_the_end = (head for end in problem.finishes for head in leaving.get(end, ()))
        firsts = [*problem.starts, *after_the_end, next(iter(problem.board.free_squares()))]
    route, stack = [], [[*surplus, *firsts][0]]
    while stack:
        if leaving.get(stack[-1]):
            stack.append(leaving[stack[-1]].pop())
        else:
            route.append(stack.pop())
    route.reverse()
    return route[:-1] if problem.is_cycle and chosen else route
