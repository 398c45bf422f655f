"""Hand what the checker confirmed to the verifier, as text, and see whether it agrees."""

from crossleap_verify.command import documents_in
from crossleap_verify.problem import Problem
from crossleap_verify.verdicts import FALSE, PROVED, judge

from crossleap.engine import Comparison, Fault
from crossleap.formats.stored.cases import Case, case_line
from crossleap.formats.stored.results import result_line

MOST_PLACES = 10_000
"""The verifier is plain and slow, so it is not asked about larger boards and graphs."""


def objections(comparison: Comparison) -> list[Fault]:
    """The verifier must prove what the checker proved, and find no confirmed route false."""
    ground = comparison.problem.board
    confirmed = [r for r in comparison.results if r.evidence in ("proof", "witness")]
    if not confirmed or (ground.is_finite and ground.size > MOST_PLACES):
        return []
    (case,) = documents_in(case_line(Case(comparison.problem)))
    problem, faults = Problem(case), []
    for result in confirmed:
        (saved,) = documents_in(result_line(result))
        word, why = judge(problem, saved)
        if word == FALSE or (result.evidence == "proof" and word != PROVED):
            said = f"the checker says {result.evidence}, and the verifier says {word}: {why}"
            faults.append(Fault("verifier", result.backend, said))
    return faults
