"""Call CP-SAT, reproducibly."""

from collections.abc import Callable
from typing import Any

from ortools.sat.python import cp_model

from crossleap.plugin.backend import Run

BARE: dict[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
"""For models that propagation alone settles, where presolve and probing would only add time."""
EXACT = {"absolute_gap_limit": 0, "relative_gap_limit": 0}
"""CP-SAT compares its objective with the bound in floating point, and would stop one short."""


def solve_model(
    model: cp_model.CpModel,
    run: Run,
    callback: cp_model.CpSolverSolutionCallback | None = None,
    workers: int = 1,
    on_bound: Callable[[float], None] | None = None,
    **parameters: Any,
) -> cp_model.CpSolver | None:
    """The solver, holding an optimal solution, or None if the model is infeasible.

    More than one of `workers` makes runs differ.
    """
    solver = cp_model.CpSolver()
    settings = {"num_workers": workers, "random_seed": run.seed, "catch_sigint_signal": False}
    for name, value in (settings | EXACT | parameters).items():
        setattr(solver.parameters, name, value)
    for name, size in (
        ("variables", model.proto.variables),
        ("constraints", model.proto.constraints),
    ):
        run.size[name] = max(run.size.get(name, 0), len(size))
    solver.best_bound_callback = on_bound
    status = solver.solve(model, callback)
    run.add_stats(solves=1, conflicts=solver.num_conflicts, branches=solver.num_branches)
    if status == cp_model.INFEASIBLE:
        return None
    if status != cp_model.OPTIMAL:
        raise RuntimeError(f"CP-SAT ended with the status {solver.status_name(status)}")
    return solver
