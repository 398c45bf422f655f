"""A problem as a formula or model for an outside solver, and that solver's answer checked."""

from crossleap.engine.compare import Comparison, compare
from crossleap.engine.limited import load
from crossleap.engine.results import checked_result
from crossleap.errors import InputError, UndecidedError
from crossleap.model import Answer, Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend


def encoder(name: str | None, method: str, problem: Problem, loaded: bool = True) -> Backend:
    """The backend that writes this problem by `cnf` or `save_model`."""
    if problem.optimum == "shortest" and method == "cnf":
        raise InputError(
            "a shortest path is no single formula; export reach, with --moves K --within"
        )
    able = [backend for backend in registry.everyone() if backend.offers(method)]
    backend = registry.find(name or able[0].exported_as(problem))
    if not backend.offers(method):
        raise InputError(f"{backend.label} cannot write this format; use {able[0].label}")
    if why := registry.why_not(backend, problem):
        raise InputError(f"{backend.label} cannot encode this: {why}")
    if problem.is_rounded:
        raise InputError(
            "the costs have more digits than the solver's whole numbers hold; round them first"
        )
    if loaded and (why := load(backend, problem)):
        raise UndecidedError(f"{backend.label}: {why}")
    return backend


def read_back(problem: Problem, answer: Answer | str) -> Comparison:
    """`answer` may be the reason that the solver's model is none."""
    if isinstance(answer, str):
        return compare(problem, [Result("outside", "error", evidence="rejected", reason=answer)])
    return compare(
        problem, [checked_result(problem, answer, Result("outside", "unknown", problem=problem))]
    )
