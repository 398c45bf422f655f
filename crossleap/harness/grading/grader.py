"""The one grader of an answer. Tasks, `--check`, the page and `stress_graphs` all use it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from crossleap.checker import (
    IllegalMoveError,
    Measures,
    RejectionError,
    check,
    check_leaps,
    check_route,
)
from crossleap.checker.lists import measured_routes, read_table
from crossleap.engine.compare import summary
from crossleap.errors import WrongAnswerError, digits, plural, quote
from crossleap.model import Answer, Cost, Distances, KShortest, Node, Problem, Result, Walk
from crossleap.model.cost import cost_text, matches
from crossleap.model.ground import Naming
from crossleap.model.questions.problem import MAXIMISED

MOST_CHARACTERS = 200
Truth = Callable[[], Result]
"""Gives the right answer. It is called only if the grade depends on it."""


@dataclass(frozen=True)
class Grade:
    """The verdict on an answer."""

    verdict: str
    """ok, declined, wrong-length, wrong-count, illegal-move, wrong-route, false-no-path,
    false-path, false-cycle, missed-cycle, wrong-answer, malformed, crash, timeout or
    runaway-output."""
    message: str = ""
    test: int | None = None
    """Which of an input's tests it is about, from 0."""
    rejection: RejectionError | None = field(default=None, compare=False)
    """What the checker holds against the route."""
    made: Measures | None = None
    """The moves and the cost of a route that is legal."""

    @property
    def failed(self) -> bool:
        return self.verdict not in ("ok", "declined")

    def of_test(self, test: int, tests: int) -> "Grade":
        """Return it as the grade of one of an input's tests."""
        message = f"test {test + 1}: {self.message}" if tests > 1 else self.message
        return Grade(self.verdict, message, test)


class Terms(NamedTuple):
    """What was asked of an answer beyond its problem, and how its author writes."""

    name: Naming = str
    must_be_best: bool = True
    counts_squares: bool = False
    """Whether lengths are told in squares. An answer's `moves` are moves all the same."""
    may_only_count: bool = False
    """Whether a count is a whole answer, with no length beside it."""


USUAL_TERMS = Terms()


def of_rejection(rejection: RejectionError) -> Grade:
    verdict = "illegal-move" if isinstance(rejection, IllegalMoveError) else "wrong-route"
    return Grade(verdict, str(rejection), rejection=rejection)


def grade_answer(
    problem: Problem, answer: Answer, truth: Truth, terms: Terms = USUAL_TERMS
) -> Grade:
    """Return the grade of an answer. One that beats the truth raises WrongAnswerError."""
    if answer.status in ("unknown", "unsupported"):
        return Grade("declined", f"it says {answer.status}")
    if answer.status == "error":
        return Grade("wrong-route" if answer.reason else "crash", answer.reason or "it says error")
    if answer.status == "unbounded" or (problem.may_be_unbounded and truth().status == "unbounded"):
        return _grade_unbounded(problem, answer, truth())
    return _GRADERS.get(problem.kind, _grade_one_route)(problem, answer, truth, terms)


def _grade_one_route(problem: Problem, answer: Answer, truth: Truth, terms: Terms) -> Grade:
    is_only_a_count = (
        problem.count and answer.count is not None and not (answer.path or answer.leaps)
    )
    if terms.may_only_count and is_only_a_count:
        return _grade_count(answer, truth)
    if answer.status == "none":
        grade = Grade("ok") if truth().status == "none" else of_false_claim(problem.noun, truth())
    elif answer.path is None and answer.leaps is None:
        grade = _grade_without_route(problem, answer, truth(), terms)
    else:
        grade = _grade_route(problem, answer, truth, terms)
    if grade.failed:
        return grade
    if problem.count and (counted := _grade_count(answer, truth)).failed:
        return counted
    if grade.made is None or problem.count:  # such as a missing count, or "none" with a length
        checked = check(problem, answer)
        if checked.evidence == "rejected":
            return Grade("malformed", str(checked.reason))
    return grade


def _grade_unbounded(problem: Problem, answer: Answer, truth: Result) -> Grade:
    if truth.status != "unbounded":
        right = "no path" if truth.status == "none" else summary(truth, problem.optimum)
        return Grade(
            "false-cycle",
            f"it says that a cycle improves a route without end; the answer is {right}",
        )
    if answer.status != "unbounded":
        cycle = " ".join(map(str, truth.cycle or ()))[:MOST_CHARACTERS]
        return Grade(
            "missed-cycle", f"there is no best route: the cycle {cycle} improves one without end"
        )
    checked = check(problem, answer)
    return (
        Grade("wrong-route", str(checked.reason)) if checked.evidence == "rejected" else Grade("ok")
    )


def _grade_table(problem: Distances, answer: Answer, true: Truth, terms: Terms) -> Grade:
    from crossleap.model.tables import first_difference

    truth = true()
    try:
        table = read_table(problem, answer.table)
    except RejectionError as rejection:
        return Grade("malformed", str(rejection))
    assert truth.table is not None
    if (place := first_difference(problem, table, truth.table)) is None:
        return Grade("ok")
    if problem.pairs:
        start, goal = problem.pairs[place[0]]
    else:
        goal = problem.board.at(place[1])
        start = next(iter(problem.sources[place[0]]), problem.board.at(place[0]))
    origin = "the nearest start" if problem.nearest else terms.name(start)
    said, due = (
        f"{entry:.15g}" if isinstance(entry, float) else entry
        for entry in (table[place], truth.table[place])
    )
    return Grade(
        "wrong-length", f"from {origin} to {terms.name(goal)} it says {said}, and {due} is right"
    )


def _grade_routes(problem: KShortest, answer: Answer, truth: Truth, terms: Terms) -> Grade:
    """Costs alone will do, where the answer gives no routes."""
    if answer.status != "found":
        return _grade_one_route(problem, answer, truth, terms)
    costs, noun = answer.costs or (), problem.noun
    if answer.paths is not None or not costs:
        try:
            costs = measured_routes(problem, answer, terms.name).costs or ()
        except RejectionError as rejection:
            return Grade("wrong-route", str(rejection))
    due = truth().costs or []
    for number, (cost, least) in enumerate(zip(costs, due, strict=False), 1):
        if not matches(float(cost) if isinstance(cost, float) else cost, least):
            message = (
                f"{noun} {number} has the length {cost_text(cost)}, and {cost_text(least)} is right"
            )
            return Grade("wrong-length", message)
    if len(costs) != len(due):
        return Grade(
            "wrong-count", f"it gives {plural(len(costs), noun)}, and there are {len(due)}"
        )
    return Grade("ok")


def _grade_count(answer: Answer, truth: Truth) -> Grade:
    if answer.count is None or answer.count == truth().count:
        return Grade("ok")
    return Grade(
        "wrong-count",
        f"it counts {digits(answer.count)}, and there are {digits(truth().count or 0)}",
    )


def of_false_claim(noun: str, truth: Result) -> Grade:
    """Return the grade of an answer that is wrong about whether there is a route at all."""
    if truth.status == "none":
        return Grade("false-path", f"it says that there is a {noun}, and there is none")
    length = "" if truth.moves is None else f" of {plural(truth.moves, 'move')}"
    return Grade("false-no-path", f"it finds no {noun}, but there is one{length}")


def _grade_without_route(problem: Problem, answer: Answer, truth: Result, terms: Terms) -> Grade:
    if truth.status == "none":
        return of_false_claim(problem.noun, truth)
    if not problem.optimum:
        return Grade("wrong-route", f"it says that there is a {problem.noun}, and gives none")
    said = answer.cost if problem.priced else answer.moves
    if terms.must_be_best and said is not None and not matches(said, truth.length or 0):
        return Grade("wrong-length", _not_the_best(problem, said, truth))
    return Grade("ok")


def _grade_route(problem: Problem, answer: Answer, truth: Truth, terms: Terms) -> Grade:
    try:
        if answer.path is None:
            _, made = check_leaps(problem, answer.leaps)
        else:
            made = check_route(problem, _walk(problem, answer.path), terms.name)
    except RejectionError as rejection:
        return of_rejection(rejection)
    except (TypeError, ValueError):
        return Grade("malformed", f"its path is not a list of {problem.board.noun}s")
    if problem.optimum and truth().decided:
        _require_not_beaten(problem, made, truth())
    if answer.moves is not None and answer.moves != made.moves:
        return Grade("wrong-length", _miscounted(answer.moves, made.moves, terms))
    if answer.cost is not None and not matches(answer.cost, made.length):
        wrong = f"it says {quote(answer.cost)}, but its route costs {cost_text(made.length)}"
        return Grade("wrong-length", wrong)
    best = truth().length if problem.optimum and terms.must_be_best else None
    if best is not None and problem.beats(best, made.length):
        return Grade("wrong-length", _not_the_best(problem, made.length, truth()), made=made)
    return Grade("ok", made=made)


def _walk(problem: Problem, path: Iterable[Node]) -> Walk:
    try:
        return problem.board.walk(path)
    except OverflowError:  # a square far off the board, which the checker will name
        return tuple(map(tuple, path))


def _require_not_beaten(problem: Problem, made: Measures, truth: Result) -> None:
    if truth.length is None or problem.beats(made.length, truth.length):
        raise WrongAnswerError(
            f"the answer holds a legal {problem.noun} of {plural(made.moves, 'move')}, "
            f"but {truth.backend} says {summary(truth, problem.optimum)}"
        )


def _not_the_best(problem: Problem, length: Cost, truth: Result) -> str:
    wants_most = problem.optimum in MAXIMISED
    if problem.optimum in ("minimax", "widest"):
        return (
            f"its bottleneck is {cost_text(length)}, and the best is {cost_text(truth.length or 0)}"
        )
    counts_moves = problem.graph and not problem.graph.weighted and truth.moves == truth.cost
    if problem.priced and not counts_moves:
        best = "most" if wants_most else "least"
        return f"it costs {cost_text(length)}, and the {best} is {cost_text(truth.length or 0)}"
    best = "most" if wants_most else "fewest"
    return f"it takes {plural(int(length), 'move')}, and the {best} is {truth.moves}"


def _miscounted(said: int, moves: int, terms: Terms) -> str:
    if terms.counts_squares:
        message = f"it says {quote(said + 1)} squares, but its route has {moves + 1}"
        hint = "; it counts moves, where squares are asked for" if said == moves - 1 else ""
    else:
        message = f"it says {quote(said)} moves, but its route has {moves}"
        hint = "; it counts squares, where moves are asked for" if said == moves + 1 else ""
    return message + hint


_GRADERS: dict[str, Callable[[Any, Answer, Truth, Terms], Grade]] = {
    "distances": _grade_table,
    "k-shortest": _grade_routes,
}
"""For the kinds of question whose answer is not one route."""
