"""Check a saved result again, trusting nothing that it says of itself."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from crossleap.checker import Checked, RejectionError, check, check_route
from crossleap.checker.lists import read_route
from crossleap.checker.rejection import require
from crossleap.engine.compare import Comparison, compare
from crossleap.engine.limited import Report, limited
from crossleap.engine.results import with_claims
from crossleap.engine.settings import Settings
from crossleap.errors import digits
from crossleap.model import Answer, Expect, KShortest, Problem, Result

SLOW_KINDS = ("drat", "branching", "states")
"""The certificates that may take long to check, and so are checked under the time limit."""
_BACKS = {"proof": ("proof", "witness", "unchecked"), "witness": ("witness", "unchecked")}
"""For what the checker confirms, the marks that a saved result may then have."""


class Saved(NamedTuple):
    """A result as it claims to be. Its `passed_over` names the fields that mean nothing here."""

    result: Result
    paths: Sequence[Any] = ()
    """The further routes that `--all` lists."""


def recheck(problem: Problem, saved: Saved, settings: Settings) -> Result:
    """Return the result with the evidence that the checker finds now."""
    claimed = saved.result
    bare = Result(
        claimed.backend,
        claimed.status,
        seconds=claimed.seconds,
        presolved=claimed.presolved,
        problem=problem,
        passed_over=claimed.passed_over,
    )
    has_come_some_way = (
        claimed.status == "unknown" and problem.optimum and not problem.repeats_nodes
    )
    if not (claimed.decided or has_come_some_way):
        return bare.but(reason=claimed.reason, passed_over=_all_claims(saved))
    if claimed.count is not None and "count" in problem.keys:
        problem = problem.but(count=True)
    if isinstance(problem, KShortest):  # here the listed routes are the answer itself
        saved = Saved(claimed := claimed.but(paths=claimed.paths or list(saved.paths) or None))
    certificate = claimed.certificate
    is_slow = isinstance(certificate, dict) and certificate.get("kind") in SLOW_KINDS
    ending = limited(
        _check,
        problem,
        claimed.answer,
        saved.paths,
        settings=settings,
        most_seconds=inf if is_slow else 0,
    )
    if not ending.is_done:
        why = f"the proof was not checked: {ending.detail}"
        return bare.but(status="unknown", reason=why, passed_over=("status", *_all_claims(saved)))
    return _judged(bare, claimed, ending.value)


def _judged(bare: Result, claimed: Result, checked: Checked) -> Result:
    if checked.evidence == "rejected":
        why = checked.reason
    elif claimed.evidence not in _BACKS.get(checked.evidence, ("unchecked",)):
        why = f"it is marked {claimed.evidence}, and holds nothing to show that"
    else:
        reason = (
            checked.reason if checked.evidence in _BACKS else "it holds nothing that can be checked"
        )
        kept = {name: getattr(claimed, name) for name in checked.passed_over}
        passed_over = (*checked.passed_over, *bare.passed_over)
        return with_claims(bare, checked, reason).but(passed_over=passed_over, **kept)
    return bare.but(status="error", evidence="rejected", reason=why, passed_over=())


def _all_claims(saved: Saved) -> tuple[str, ...]:
    """Return the names of the fields in which a result claims something."""
    fields = vars(saved.result.answer) | {"status": None, "paths": saved.paths or None}
    given = (name for name, value in fields.items() if value is not None)
    return (*given, *saved.result.passed_over)


def _check(
    report: Report, problem: Problem, answer: Answer, paths: Sequence[Any], settings: Settings
) -> Checked:
    report("checking", settings.time_limit)
    checked = check(problem, answer)
    try:
        if paths and checked.evidence != "rejected":
            _check_paths(problem, checked.answer, paths)
    except RejectionError as rejection:
        return Checked("rejected", Answer("error"), f"its paths: {rejection}")
    return checked


def _check_paths(problem: Problem, answer: Answer, paths: Sequence[Any]) -> None:
    """Each must be as right as the answer's own route."""
    require(answer.status == "found", "it says none, and lists some")
    routes = [read_route(problem, path) for path in paths]
    due = answer.moves if answer.cost is None else answer.cost
    for number, route in enumerate(routes, 1):
        length = check_route(problem, route).length
        require(length == due or not problem.optimum, f"number {number} has another length")
    require(len(set(map(tuple, routes))) == len(routes), "one is listed twice")
    if answer.count is not None:
        require(
            len(routes) <= answer.count, f"there are more than its count of {digits(answer.count)}"
        )


def recheck_all(
    problem: Problem, saved: Sequence[Saved], expect: Expect | None, settings: Settings
) -> Comparison:
    """A crash that was saved is no fault of the file's."""
    results = tuple(recheck(problem, one, settings) for one in saved)
    claims = [r for r in results if r.status != "error" or r.evidence == "rejected"]
    return replace(compare(problem, claims, expect), results=results)
