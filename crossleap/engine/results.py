"""From what a backend claims to a result."""

from crossleap.checker import Checked, check
from crossleap.model import Answer, Problem, Result


def checked_result(problem: Problem, answer: Answer, base: Result) -> Result:
    """Return `base` with a backend's claims, as far as the checker lets them stand.

    Its certificate is not yet stamped.
    """
    checked = check(problem, answer, stamped=False)
    if checked.evidence == "rejected":
        return rejected(base, answer.status, str(checked.reason))
    unexplained = None if answer.status == "found" else f"{base.backend} gave no reason"
    result = with_claims(base, checked, checked.reason or answer.reason or unexplained)
    return result if problem.count else result.but(count=None)


def with_claims(base: Result, checked: Checked, reason: str | None) -> Result:
    answer = checked.answer
    return base.but(
        status=answer.status,
        moves=answer.moves,
        route=checked.route,
        count=answer.count,
        cost=answer.cost,
        leaps=answer.leaps,
        evidence=checked.evidence,
        reason=reason,
        certificate=answer.certificate if checked.evidence == "proof" else None,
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
