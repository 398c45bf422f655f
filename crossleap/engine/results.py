"""From what a backend claims to a result."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import isfinite
from typing import Any

from crossleap.checker import Checked, check
from crossleap.model import Answer, Problem, Result
from crossleap.model.cost import with_tolerance
from crossleap.plugin import registry
from crossleap.plugin.backend import OFFERS


def checked_result(problem: Problem, answer: Answer, base: Result) -> Result:
    """Return `base` with a backend's claims, as far as the checker lets them stand.

    Its certificate is not yet stamped.
    """
    if problem.is_rounded and isinstance(answer.cost, int | float) and isfinite(answer.cost):
        # A backend can know only the rounded cost, which the route's own replaces.
        answer = replace(answer, cost=with_tolerance(answer.cost) if answer.path is None else None)
    checked = check(problem, answer, stamped=False)
    if checked.evidence == "rejected":
        return rejected(base, answer.status, str(checked.reason))
    unexplained = (
        None if answer.status in ("found", "unbounded") else f"{base.backend} gave no reason"
    )
    result = with_claims(base, checked, checked.reason or answer.reason or unexplained)
    return result if problem.count else result.but(count=None)


def with_claims(base: Result, checked: Checked, reason: str | None) -> Result:
    answer = checked.answer
    has_proved_bound = answer.bound is not None and "bound" not in checked.passed_over
    return base.but(
        status=answer.status,
        moves=answer.moves,
        route=checked.route,
        count=answer.count,
        cost=answer.cost,
        leaps=answer.leaps,
        evidence=checked.evidence,
        reason=reason,
        certificate=answer.certificate if checked.evidence == "proof" or has_proved_bound else None,
        bound=answer.bound,
        cycle=answer.cycle,
        paths=answer.paths,
        costs=answer.costs,
        table=answer.table,
        edges=answer.edges,
        times=answer.times,
        passed_over=() if answer.bound is None or has_proved_bound else ("bound",),
    )


def rejected(base: Result, status: str, why: str) -> Result:
    return Result(
        base.backend,
        "error",
        evidence="rejected",
        seconds=base.seconds,
        reason=f"its answer ({status}) was rejected: {why}",
        measures=base.measures,
        problem=base.problem,
    )


def out_of_time(base: Result, limit: float, seconds: float) -> Result:
    reason = f"no answer within the time limit of {limit:.3g} s"
    return base.but(seconds=seconds, reason=reason, stopped_by="time")


def with_offers(stopped: Result, notes: Mapping[str, Any]) -> Result:
    """Return the result of a run that was stopped, with the route and the bound that it had."""
    if not stopped.problem or stopped.status != "unknown" or OFFERS.isdisjoint(notes):
        return stopped
    offered = Answer(
        "unknown", notes.get("best path"), reason=stopped.reason, bound=notes.get("bound")
    )
    return checked_result(stopped.problem, offered, stopped)


def closest(problem: Problem, results: Iterable[Result]) -> Result | None:
    """Return the result with the best checked route, whether or not it claims to be the best."""
    found = None
    for result in results:
        if result.witnessed and (not found or problem.beats(result.length or 0, found.length or 0)):
            found = result
    return found


def most_telling(problem: Problem, undecided: list[Result]) -> Result:
    """Return one result for several that gave up: the best route, with the tightest bound."""
    if not undecided:
        return Result(
            registry.Default.name, "unsupported", reason=registry.why_none(problem), problem=problem
        )
    gave_up = (result for result in undecided if result.status == "unknown")
    chosen = closest(problem, undecided) or next(gave_up, undecided[0])
    bounds = [result.bound for result in undecided if result.bound is not None]
    if not bounds:
        return chosen
    tightest = min(bounds) if problem.optimum == "longest" else max(bounds)
    return chosen.but(bound=tightest, passed_over=("bound",), certificate=None)
