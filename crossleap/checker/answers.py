"""Check a whole answer: its form, its route and its certificate."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, get_args

from crossleap.checker.certificates import argument_of, check_stamp
from crossleap.checker.lists import measured_routes, read_route, read_table, with_its_cycle
from crossleap.checker.questions import demands_of
from crossleap.checker.rejection import RejectionError, Shown, require
from crossleap.checker.route import Measures, check_leaps, check_route, with_exact_costs
from crossleap.errors import quote
from crossleap.limits import MAX_LISTED_MOVES
from crossleap.model import (
    Answer,
    Certificate,
    Distances,
    Evidence,
    KShortest,
    Leaps,
    Node,
    Problem,
    Result,
    Status,
    Walk,
)
from crossleap.model.answer import DECIDED
from crossleap.model.cost import cost_text, matches

WITNESS = "every move was checked, and the route is all that was asked for"
LARGEST_COST = 1e60


class Checked(NamedTuple):
    """An answer, and how much of it the checker confirms."""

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
        if answer.status == "unknown" and problem.optimum and not problem.repeats_nodes:
            return _unfinished(problem, answer, stamped)
        if answer.status not in DECIDED:
            return Checked("unchecked", Answer(answer.status))
        problem = with_exact_costs(problem, answer.certificate)
        _check_form(problem, answer)
        checked = _measured(problem, answer)
        if answer.certificate is None:
            return _with_bound(problem, checked, None)
        return _certified(problem, checked, stamped)
    except RejectionError as rejection:
        return Checked("rejected", Answer("error"), str(rejection))


def _unfinished(problem: Problem, answer: Answer, stamped: bool) -> Checked:
    """Check how far a search has come: its best route, and its bound."""
    kept = Answer("unknown", bound=answer.bound, certificate=answer.certificate)
    checked, shown = Checked("unchecked", kept), None
    if answer.path is not None:
        _check_form(problem, replace(answer, status="found"))
        checked = _measured(problem, answer)
    elif claims := [
        name for name in ("moves", "cost", "count") if getattr(answer, name) is not None
    ]:
        checked = checked._replace(passed_over=tuple(claims))
    if answer.certificate is not None:
        with _blaming_the_certificate():
            shown = _shown(problem, answer.certificate, stamped)
    return _with_bound(problem, checked, shown)


def _with_bound(problem: Problem, checked: Checked, shown: Shown | None) -> Checked:
    """A bound that a certificate does not back is passed over, and one that it falls short of
    fails."""
    answer, bound = checked.answer, checked.answer.bound
    if bound is None:
        return checked
    require(
        _is_a_cost(bound) and bound >= 0 and problem.optimum and answer.status != "none",
        "its bound is no bound",
    )
    length = answer.moves if answer.cost is None else answer.cost
    require(length is None or not problem.beats(length, bound), "its own route beats its bound")
    if shown is None or shown.length is None:
        return checked._replace(passed_over=(*checked.passed_over, "bound"))
    require(
        bound <= shown.length or matches(bound, shown.length),
        f"its certificate shows the bound {shown.length}, not {bound}",
    )
    return checked._replace(reason=shown.reason)


def _is_a_cost(value: object) -> bool:
    return (
        isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST_COST
    )


def _check_form(problem: Problem, answer: Answer) -> None:
    found, cost = answer.status == "found", answer.cost
    for what, number in (("moves", answer.moves), ("count", answer.count)):
        require(number is None or (type(number) is int and number >= 0), f"its {what} is no count")
    for one in (cost, *(answer.costs or ())):
        is_possible = one is None or (
            _is_a_cost(one) and (one >= 0 or "negative" in problem.features)
        )
        require(is_possible, "its cost is no cost")
    require(answer.count is not None or not problem.count, "it lacks the count that was asked for")
    require(answer.count is None or (answer.count > 0) == found, "its count contradicts its status")
    _check_parts(problem, answer)


def _check_parts(problem: Problem, answer: Answer) -> None:
    found = answer.status == "found"
    claims = (
        answer.path,
        answer.moves,
        answer.cost,
        answer.leaps,
        answer.paths,
        answer.costs,
        answer.table,
    )
    require(found or all(x is None for x in claims), f"it says {answer.status}, with a path")
    is_bare = answer.edges is None and answer.times is None
    require(is_bare or answer.path is not None, "it has edges or times, and no path")
    require(
        answer.cycle is None or answer.status == "unbounded", "it has a cycle, and a best route"
    )
    is_list, is_table = isinstance(problem, KShortest), isinstance(problem, Distances)
    require(is_list or (answer.paths is None and answer.costs is None), "it lists several routes")
    require(is_table or answer.table is None, "it has a table, which was not asked for")
    if is_table:
        require(found and all(claim is None for claim in claims[:-1]), "it is not just a table")


def _measured(problem: Problem, answer: Answer) -> Checked:
    """The moves and the cost that an answer claims must be those of its route."""
    if answer.status == "none":
        return Checked("unchecked", answer)
    if answer.status == "unbounded":
        return Checked("unchecked", with_its_cycle(problem, answer))
    if isinstance(problem, Distances):
        require(answer.table is not None or answer.certificate is not None, "it has no table")
        table = None if answer.table is None else read_table(problem, answer.table)
        return Checked("unchecked", replace(answer, table=table))
    if isinstance(problem, KShortest):
        answer = measured_routes(problem, answer)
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
    require(
        answer.edges is None or made.edges is not None, "it names edges, and no limit needs them"
    )
    if answer.times is not None:
        due = made.times or ()
        is_right = len(answer.times) == len(due) and list(map(float, answer.times)) == list(
            map(float, due)
        )
        require(is_right, "its times are not those of its route")
    measured = replace(answer, path=route, leaps=leaps, **made._asdict())
    return Checked("witness", measured, None, route, passed_over)


def _route_of(problem: Problem, answer: Answer) -> tuple[Walk | None, Leaps | None, Measures]:
    """Return the route as a path and as leaps, where it has those forms, and its measures."""
    if answer.path is None:
        start, made = check_leaps(problem, answer.leaps)
        leaps = _tally(answer.leaps or ())
        return _listed(start, leaps) if made.moves <= MAX_LISTED_MOVES else None, leaps, made
    route = read_route(problem, answer.path)
    made = check_route(problem, route, edges=answer.edges)
    if problem.board.is_finite and answer.leaps is None:
        return route, None, made
    if answer.leaps is not None:
        check_leaps(problem, answer.leaps)
    leaps = _tally((b[0] - a[0], b[1] - a[1], 1) for a, b in pairwise(route))
    require(
        answer.leaps is None or _tally(answer.leaps) == leaps, "its leaps are not those of its path"
    )
    return route, leaps, made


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


@contextmanager
def _blaming_the_certificate() -> Iterator[None]:
    try:
        yield
    except RejectionError as rejection:
        raise RejectionError(f"the certificate does not confirm it: {rejection}") from None


def _shown(problem: Problem, certificate: Certificate | None, stamped: bool) -> Shown | None:
    require(isinstance(certificate, dict), "it is not an object")
    assert certificate is not None
    if "rounding" in certificate:
        from crossleap.checker.rounded import as_searched

        problem = as_searched(problem, certificate)
    with check_stamp(problem, certificate, stamped):
        return argument_of(problem, certificate)


def _certified(problem: Problem, checked: Checked, stamped: bool) -> Checked:
    answer = checked.answer
    with _blaming_the_certificate():
        shown = _shown(problem, answer.certificate, stamped)
        if shown is None:
            require(checked.evidence == "witness", "there is no path to be the witness")
            require(not problem.optimum, f"a path alone does not show that it is {problem.optimum}")
    held = by_its_route(problem, checked) if shown is None else held_against(shown, checked)
    return _with_bound(problem, held, shown)


def _proved(checked: Checked, reason: str) -> Checked:
    """The one place where an answer gets the evidence "proof"."""
    return checked._replace(evidence="proof", reason=reason)


def by_its_route(problem: Problem, checked: Checked) -> Checked:
    """Where any route will do, a checked route is the whole answer, though it proves no count."""
    is_whole = checked.evidence == "witness" and checked.answer.count is None
    return _proved(checked, WITNESS) if is_whole and not problem.optimum else checked


def held_against(shown: Shown, checked: Checked) -> Checked:
    """Return the answer as proved, if an argument shows all of it. One that it refutes raises."""
    answer = checked.answer
    with _blaming_the_certificate():
        if not shown.confirm(answer):
            return checked
    answer = replace(answer, cost=shown.cost_of(answer), **shown.additions())
    return _proved(checked._replace(answer=answer), shown.reason)


def refutation_in(result: Result) -> Shown | None:
    """Return what the checker has shown before, if it proved this result's "none"."""
    is_refuted = result.evidence == "proof" and result.status == "none"
    return Shown(str(result.reason)) if is_refuted else None
