"""A grade in the words of `--check` and the page, with what to mark and how it might be meant."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain, count, pairwise
from typing import Any

from crossleap.checker import IllegalMoveError, Measures, RejectionError, UnfinishedError
from crossleap.checker.choice import rule_of
from crossleap.engine.proving import without_count
from crossleap.errors import InputError, UndecidedError, plural
from crossleap.formats.routes.given import Given, as_moves
from crossleap.formats.routes.numbered import Numbering
from crossleap.formats.wording import headline
from crossleap.harness.grading.grader import Terms, Truth, grade_answer
from crossleap.model import Answer, Cost, Problem, Result, SimplePath, Square
from crossleap.model.cost import cost_text, rounds_to
from crossleap.model.questions.problem import MAXIMISED
from crossleap.space import space_of

MOST_STARTS_TRIED = 10
MOST_PLACES = 12


@dataclass(frozen=True)
class Review:
    """The verdict on a user's own route, with what to show."""

    given: Given
    verdict: str
    """right, wrong, too-long or too-short."""
    message: str
    step: int | None = None
    """The place in the route of the first node that is wrong, from 0."""
    better: Result | None = None
    """A better route, or one where the answer says that there is none."""
    hint: str | None = None
    is_unfinished: bool = False
    """Whether it is wrong only in stopping too soon."""
    marked: Mapping[Square, int | str] = field(default_factory=dict)
    """On a numbered board, the squares whose numbers are at fault, with those numbers."""


def review(
    problem: Problem, answers: Sequence[Given], solve: Callable[[Problem], Result]
) -> Review:
    """Return the review of the first answer that is wrong, or else of the first.

    `solve` is called only if the verdict depends on it, and for a count only if one is given.
    """
    solve = cache(solve)

    def review_of(given: Given) -> Review:
        asked = without_count(problem) if given.count is None else problem
        return _review(asked, given, partial(solve, asked))

    reviews = map(review_of, answers)
    first = next(reviews)
    found = next((one for one in chain([first], reviews) if one.verdict != "right"), first)
    if found.verdict == "wrong":
        for words, other in _other_readings(problem, found.given):
            if review_of(other).verdict == "right":
                if problem.graph and "counted" in words:
                    raise InputError(f"the answer cannot be read for sure: it is right {words}")
                return replace(found, hint=f"it would be right {words}")
    return found


def _other_readings(problem: Problem, given: Given) -> Iterator[tuple[str, Given]]:
    route = given.route
    if not route:
        return
    if not given.numbering and route[0] not in problem.starts:
        first_clue = [node for step, node in problem.arguments().get("clues") or () if step == 1]
        for start in (problem.starts or first_clue)[:MOST_STARTS_TRIED]:
            words = f"with the start, {given.notation.name(start)}, put first"
            yield words, replace(given, route=[start, *route])
    if not given.numbering and (chained := as_moves(list(route))):
        yield "if it names each move by both of its ends", replace(given, route=chained)
    if not problem.graph:
        yield from _other_coordinates(given)
    elif all(type(node) is int for node in route):
        yield "with its nodes counted from 0", replace(given, route=[n + 1 for n in route])
        yield "with its nodes counted from 1", replace(given, route=[n - 1 for n in route])


def _other_coordinates(given: Given) -> Iterator[tuple[str, Given]]:
    route, notation, words = given.route, given.notation, "with rows and columns swapped"
    swapped = [(col, row) for row, col in route]
    if given.numbering:
        upright = replace(given.numbering, is_transposed=False)
        yield words, replace(given, route=swapped, numbering=upright)
    if not given.is_pairs:
        return
    words += notation.flag("leave out --xy" if notation.xy else "--xy")
    yield words, replace(given, route=swapped)
    shift, base = (1, 0) if notation.base else (-1, 1)
    for squares, more in ((route, ""), (swapped, f", {words}")):
        shifted = [(row + shift, col + shift) for row, col in squares]
        flag = notation.flag(f"--base {base}")
        yield f"counted from {base}{flag}{more}", replace(given, route=shifted)


def _review(problem: Problem, given: Given, truth: Truth) -> Review:
    if given.is_only_a_length:
        return _review_of_length(problem, given, truth)
    if given.route is None and not given.leaps:
        return _review_of_none(problem, given, truth)
    numbering = given.numbering
    if numbering and numbering.is_transposed:
        rows, cols = problem.board.shape
        turned = f"it has {cols} rows of {rows}, and the board has {rows} of {cols}"
        return Review(given, "wrong", turned)
    if numbering and numbering.objection:
        objection, marked = _mistyped(problem, numbering) or (numbering.objection, numbering.marked)
        return Review(given, "wrong", objection, marked=marked)
    counted = given.count if problem.count else None
    answer = Answer("found", given.route, count=counted, leaps=given.leaps)
    grade = grade_answer(problem, answer, truth, Terms(given.notation.name))
    if grade.rejection:
        return _review_of_rejected(problem, given, grade.rejection)
    if not grade.made:
        return Review(given, "wrong", grade.message)
    return _review_of_legal(problem, given, grade.made, not grade.failed, truth)


def _mistyped(problem: Problem, numbering: Numbering) -> tuple[str, dict[Square, int]] | None:
    """Return the square that belongs in the one gap of a numbering, if the moves show which.

    The numbers alone do not tell whether 56 was skipped or typed as 65.
    """
    numbers = [(number, at) for at, number in enumerate(numbering.numbers) if number is not None]
    squares: dict[int, Any] = {number: problem.board.at(at) for number, at in numbers}
    if len(squares) < max(3, len(numbers)):
        return None
    rule = rule_of(problem)

    def is_legal(*route: Square | None) -> bool:
        moves = (move for move in pairwise(route) if None not in move)
        return all(rule.price(*move) is not None for move in moves)

    as_typed = [squares[number] for number in sorted(squares)]
    missing = next(number for number in count(numbering.first) if number not in squares)
    is_only_skipped = is_legal(*as_typed) and missing != numbering.first
    for typed in () if is_only_skipped else (max(squares), min(squares)):
        others = squares.keys() - {typed} | {missing}
        fits = is_legal(squares.get(missing - 1), squares[typed], squares.get(missing + 1))
        if fits and max(others) - min(others) == len(others) - 1:
            return f"a square has the number {typed}, where {missing} would fit", {
                squares[typed]: typed
            }
    return None


def _review_of_length(problem: Problem, given: Given, truth: Truth) -> Review:
    said = given.length if given.cost is None else given.cost
    if not problem.optimum or said is None:
        raise InputError(f"it gives only a number, and this question asks for a {problem.noun}")
    best = truth()
    if not best.decided:
        raise UndecidedError(f"the search ended at {headline(problem, best)}")
    if best.length is None:
        nothing = "no best" if best.status == "unbounded" else "no"
        return Review(given, "wrong", f"it gives a length, and there is {nothing} {problem.noun}")
    due = f"the {problem.superlative} has {headline(problem, best)} ({_backing(best)})"
    if rounds_to(best.length, said):
        return Review(given, "right", f"{due}; only the length was given, so no route was checked")
    return Review(given, "wrong", f"it gives the length {said}, but {due}", better=best)


def _review_of_none(problem: Problem, given: Given, truth: Truth) -> Review:
    if given.is_unbounded or truth().status == "unbounded":
        said = Answer("unbounded" if given.is_unbounded else "none")
        if (grade := grade_answer(without_count(problem), said, truth)).failed:
            return Review(
                given, "wrong", grade.message, better=truth() if truth().witnessed else None
            )
        return Review(given, "right", f"there is no best {problem.noun} ({_backing(truth())})")
    if grade_answer(without_count(problem), Answer("none"), truth).failed:
        message = f"it says that there is no {problem.noun}, and there is one"
        return Review(given, "wrong", message, better=truth())
    return Review(given, "right", f"there is no {problem.noun} ({_backing(truth())})")


def _review_of_rejected(problem: Problem, given: Given, rejection: RejectionError) -> Review:
    message, step, numbering = str(rejection), rejection.step, given.numbering
    can_go_on = not (numbering or given.returns)
    if step and isinstance(rejection, IllegalMoveError):
        if numbering:
            before, after = numbering.first + step - 1, numbering.first + step % len(given.route)
            message = f"the step from {before} to {after}{rejection.verdict}"
        elif can_go_on and step == len(given.route):  # nobody made the move that closes it
            last, first = (given.notation.name(given.route[end]) for end in (-1, 0))
            message = f"it does not close: no move leads from {last} back to {first}"
            has_room = isinstance(problem, SimplePath) and step < problem.most_moves
            return Review(given, "wrong", message, step - 1, is_unfinished=has_room)
    is_unfinished = isinstance(rejection, UnfinishedError) and can_go_on
    return Review(given, "wrong", message, step, is_unfinished=is_unfinished)


def _review_of_legal(
    problem: Problem, given: Given, made: Measures, is_best: bool, truth: Truth
) -> Review:
    noun, length = problem.noun, plural(made.moves, "move")
    if made.cost is not None:
        length += f" at a cost of {cost_text(made.cost)}"
    if given.length is not None and not _is_a_length_of(given.length, made):
        message = f"it gives the length {given.length}, and its {noun} has {length}"
        return Review(given, "wrong", message)
    if given.cost is not None and problem.optimum and not rounds_to(made.length, given.cost):
        return Review(
            given, "wrong", f"it gives the cost {given.cost}, and its {noun} has {length}"
        )
    if not problem.optimum:
        closed = "closed " if problem.is_cycle and problem.visits_all else ""
        return Review(given, "right", f"a {closed}{noun} of {length}")
    best = truth()
    legal = f"a legal {noun} of {length}"
    if is_best and not best.decided:
        raise UndecidedError(
            f"{legal}; the search found no better one, and ended at {headline(problem, best)}"
        )
    if is_best:
        message = f"a {problem.superlative} {noun}, of {length} ({_backing(best)})"
        return Review(given, "right", message)
    message = f"{legal}, but the {problem.superlative if best.decided else 'best found'} has "
    message += headline(problem, best.but(status="found", bound=None))
    if problem.optimum == "cheapest" and best.length:
        excess = made.length - best.length
        places = min(problem.board.places, MOST_PLACES) or 5
        message += f"; yours is dearer by {round(excess, places):,}, or {excess / best.length:.2%}"
    verdict = "too-short" if problem.optimum in MAXIMISED else "too-long"
    return Review(given, verdict, message, better=best, is_unfinished=_can_grow(problem, given))


def _can_grow(problem: Problem, given: Given) -> bool:
    """Return whether a move can be added to a path that is to be the longest."""
    if not (isinstance(problem, SimplePath) and problem.longest) or given.numbering:
        return False
    if problem.closed or problem.end is not None or len(given.route) > problem.most_moves:
        return False
    return not set(given.route).issuperset(space_of(problem).moves(given.route[-1]))


def _is_a_length_of(length: Cost, made: Measures) -> bool:
    """People give a route's moves, its squares or its cost."""
    return length in (made.moves, made.moves + 1) or rounds_to(made.length, length)


def _backing(truth: Result) -> str:
    return "proved" if truth.evidence == "proof" else f"by {truth.backend}, not proved"
