"""Check a whole answer: its form, its route and its certificate."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple, get_args

from crossleap.checker.certificates import argument_of, check_stamp
from crossleap.checker.questions import demands_of
from crossleap.checker.rejection import RejectionError, require
from crossleap.checker.route import Measures, check_leaps, check_route
from crossleap.errors import quote
from crossleap.limits import MAX_LISTED_MOVES
from crossleap.model import Answer, Evidence, Leaps, Node, Problem, Status, Walk
from crossleap.model.cost import cost_text, matches

WITNESS = "every move was checked, and the route is all that was asked for"
LARGEST_COST = 1e60


class Checked(NamedTuple):
    evidence: Evidence
    answer: Answer
    """With its moves and cost as the checker counts them."""
    reason: str | None = None
    route: Walk | None = None
    passed_over: tuple[str, ...] = ()
    """The fields that it gave and that nothing could confirm. `answer` is without them."""


def check(problem: Problem, answer: Answer, stamped: bool = True) -> Checked:
    """Return how much of an answer is confirmed. A fresh certificate need not be `stamped`."""
    try:
        require(answer.status in get_args(Status), f"{quote(answer.status)} is no status")
        if answer.status not in ("found", "none"):
            return Checked("unchecked", Answer(answer.status))
        _check_form(problem, answer)
        checked = _measured(problem, answer)
        return checked if answer.certificate is None else _certified(problem, checked, stamped)
    except RejectionError as rejection:
        return Checked("rejected", Answer("error"), str(rejection))


def _check_form(problem: Problem, answer: Answer) -> None:
    found, cost = answer.status == "found", answer.cost
    for what, number in (("moves", answer.moves), ("count", answer.count)):
        require(number is None or (type(number) is int and number >= 0), f"its {what} is no count")
    is_number = isinstance(cost, int | float) and not isinstance(cost, bool)
    require(cost is None or (is_number and 0 <= cost < LARGEST_COST), "its cost is no cost")
    require(answer.count is not None or not problem.count, "it lacks the count that was asked for")
    require(answer.count is None or (answer.count > 0) == found, "its count contradicts its status")
    claims = answer.path, answer.moves, cost, answer.leaps
    require(found or all(claim is None for claim in claims), "it says none, with a path")


def _measured(problem: Problem, answer: Answer) -> Checked:
    """The moves and the cost that an answer claims must be those of its route."""
    if answer.status == "none":
        return Checked("unchecked", answer)
    if answer.path is None and answer.leaps is None:
        return _without_route(problem, answer)
    route, leaps, made = _route_of(problem, answer)
    require(
        answer.moves in (None, made.moves), f"it says {quote(answer.moves)} moves, not {made.moves}"
    )
    passed_over: tuple[str, ...] = ()
    if answer.cost is not None and problem.optimum is None:  # costs play no part
        passed_over = ("cost",)
    elif answer.cost is not None:
        mismatch = f"it says that it costs {quote(answer.cost)}, not {cost_text(made.length)}"
        require(matches(answer.cost, made.length), mismatch)
    measured = replace(answer, path=route, moves=made.moves, cost=made.cost, leaps=leaps)
    return Checked("witness", measured, None, route, passed_over)


def _route_of(problem: Problem, answer: Answer) -> tuple[Walk | None, Leaps | None, Measures]:
    """Return the route as a path and as leaps, where it has those forms, and its measures."""
    if answer.path is None:
        start, made = check_leaps(problem, answer.leaps)
        leaps = _tally(answer.leaps or ())
        return _listed(start, leaps) if made.moves <= MAX_LISTED_MOVES else None, leaps, made
    route = read_route(problem, answer.path)
    made = check_route(problem, route)
    if problem.board.is_finite and answer.leaps is None:
        return route, None, made
    if answer.leaps is not None:
        check_leaps(problem, answer.leaps)
    leaps = _tally((b[0] - a[0], b[1] - a[1], 1) for a, b in pairwise(route))
    require(
        answer.leaps is None or _tally(answer.leaps) == leaps, "its leaps are not those of its path"
    )
    return route, leaps, made


def read_route(problem: Problem, path: Any) -> Walk:
    """Return a claimed path in the form that `check_route` takes."""
    try:
        return problem.board.walk(path)
    except (TypeError, ValueError, OverflowError):
        raise RejectionError(f"its path is not a list of {problem.board.noun}s") from None


def _tally(leaps: Iterable[tuple[int, int, int]]) -> Leaps:
    times: Counter[tuple[int, int]] = Counter()
    for down, right, count in leaps:
        times[down, right] += count
    return tuple(sorted((*leap, count) for leap, count in times.items() if count))


def _listed(start: Node, leaps: Leaps) -> Walk:
    squares = [start]
    for down, right, times in leaps:
        for _ in range(times):
            squares.append((squares[-1][0] + down, squares[-1][1] + right))
    return tuple(squares)


def _without_route(problem: Problem, answer: Answer) -> Checked:
    """An answer that says found and gives no route keeps the one length that can be compared."""
    if answer.moves is not None:
        demands_of(problem).of_moves(problem, answer.moves)
    if problem.priced:  # best routes may differ in their moves
        require(answer.cost is not None, "it says found, with neither a path nor a cost")
        passed_over = () if answer.moves is None else ("moves",)
        return Checked("unchecked", replace(answer, moves=None), passed_over=passed_over)
    if problem.optimum:
        require(
            answer.moves is not None, "it says found, with neither a path nor a number of moves"
        )
    passed_over = () if answer.cost in (None, answer.moves) else ("cost",)
    return Checked("unchecked", replace(answer, cost=None), passed_over=passed_over)


def _certified(problem: Problem, checked: Checked, stamped: bool) -> Checked:
    answer, certificate = checked.answer, checked.answer.certificate
    try:
        require(isinstance(certificate, dict), "it is not an object")
        assert certificate is not None
        with check_stamp(problem, certificate, stamped):
            shown = argument_of(problem, certificate)
        if shown is None:
            require(checked.evidence == "witness", "there is no path to be the witness")
            require(not problem.optimum, f"a path alone does not show that it is {problem.optimum}")
            is_whole = answer.count is None
            return checked._replace(evidence="proof", reason=WITNESS) if is_whole else checked
        if not shown.confirm(answer):
            return checked
    except RejectionError as rejection:
        raise RejectionError(f"the certificate does not confirm it: {rejection}") from None
    if answer.cost is not None:  # it may have been rounded
        answer = replace(answer, cost=shown.length)
    return checked._replace(evidence="proof", answer=answer, reason=shown.reason)
