"""The right answer in a task's own terms, and a solution's output held against it."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from crossleap.checker import RejectionError
from crossleap.engine.proving import without_count
from crossleap.errors import InputError, UndecidedError, quote
from crossleap.grading import Grade, Terms, grade_answer, of_rejection
from crossleap.grading.grader import of_false_claim
from crossleap.model import Answer, Problem, Result
from crossleap.model.ground import Naming
from crossleap.tasks.asking import Asker
from crossleap.tasks.instance import Instance, Position
from crossleap.tasks.output_format import Claim, Printer
from crossleap.tasks.output_reading import read_claim
from crossleap.tasks.promises import free_ends
from crossleap.tasks.spec import Spec
from crossleap.tasks.task import Truth
from crossleap.tasks.tokens import Tokens

_RIGHT_NUMBER_IS = {"length": "the least is", "farthest": "the farthest is"}


def right_claim(spec: Spec, test: Instance, truth: Truth) -> Claim:
    result = truth.result
    if spec.has_queries:
        extra = 1 if spec.counts_squares else 0
        lengths = [length if length < 0 else length + extra for length in truth.table or ()]
        return Claim(True, lengths=lengths)
    if spec.wants_table:
        return _table_claim(spec, test, truth.table or ())
    if result.status != "found":
        return Claim(False)
    if spec.prints_route and not truth.route:
        raise UndecidedError(f"{result.backend} gives no route; choose another backend")
    count, modulus = result.count or 0, spec.file.output.modulus
    numbers = {
        "length": int(result.length or 0) + _first_square(spec, test, truth.route),
        "moves": len(truth.route) - 1,
        "count": count % modulus if modulus else count,
    }
    return Claim(True, numbers, truth.route)


def _first_square(spec: Spec, test: Instance, route: Sequence[Position]) -> int:
    """Return what the first square adds to a length."""
    if not spec.counts_squares:
        return 0
    if spec.alphabet.prices is None:
        return 1
    first = route[0] if route else free_ends(spec, test)[0][0]
    return spec.alphabet.cost(test.cells[test.index(first)])


def _table_claim(spec: Spec, test: Instance, flat: Sequence[int]) -> Claim:
    output, extra = spec.file.output, 1 if spec.counts_squares else 0
    mask, reachable = spec.alphabet.mask(test.cells), len(flat) - flat.count(-1)
    if "farthest" in spec.claims and reachable < len(flat) - mask.count(1):
        return Claim(False)
    table = None
    if "table" in spec.claims:
        names = {x: str(x + extra) for x in set(flat)} | {-1: str(output.unreachable)}
        table = list(map(names.__getitem__, flat))
        if output.wall is not None and mask:
            table = [str(output.wall) if wall else x for x, wall in zip(table, mask, strict=True)]
    return Claim(True, {"farthest": max(flat) + extra, "reachable": reachable}, None, table)


def grade_output(
    asker: Asker, printer: Printer, tests: Sequence[Instance], truths: Sequence[Truth], output: str
) -> Grade:
    spec, words, number = asker.spec, printer.words(output), None
    try:
        for number, (test, truth) in enumerate(zip(tests, truths, strict=True)):
            due = right_claim(spec, test, truth)
            if spec.has_queries:
                grade = _grade_queries(printer, test, due, words, number + 1)
            elif not spec.prints_route and words.skips(printer.write(test, due, number + 1)):
                continue
            else:
                claim = read_claim(printer, test, words, number + 1, _goal_test(asker, test))
                grade = _grade_claim(asker, printer, test, truth, due, claim)
            if grade.failed:
                return grade.of_test(number, len(tests))
        number = None
        words.finish()
    except InputError as error:
        return Grade("malformed", str(error), number)
    return Grade("ok")


def _goal_test(asker: Asker, test: Instance) -> Callable[[Position], bool]:
    """Return the test of whether a printed route may end at a position."""
    rules = asker.rules

    @cache
    def goals() -> set[Position]:
        if not rules or (
            (asker.spec.has_squares or asker.spec.graph) and not rules.defines("is_goal")
        ):
            return set(free_ends(asker.spec, test)[1])
        found = asker.explore(test, "goals")
        return {rules.position(asker.view(test), found.states[goal]) for goal in found.goals}

    return lambda position: position in goals()


def _grade_queries(printer: Printer, test: Instance, due: Claim, words: Tokens, case: int) -> Grade:
    if printer.is_json:
        words = Tokens(re.sub(r"[\[\],]", " ", json.dumps(words.json("the answer"))))
    for number, (ends, line) in enumerate(printer.query_lines(test, due, case), 1):
        if not words.skips(line):
            said = words.word(f"the answer to query {number}")
            start, goal = (printer.name(test, end) for end in ends)
            wrong = (
                f"query {number}, from {start} to {goal}: it says {quote(said)}, and {line} "
                "is right"
            )
            return Grade("wrong-length", wrong)
    if printer.is_json:
        words.finish()
    return Grade("ok")


def _grade_claim(
    asker: Asker, printer: Printer, test: Instance, truth: Truth, due: Claim, claim: Claim
) -> Grade:
    said = claim.numbers
    if claim.objection:
        return Grade("wrong-route", claim.objection)
    if claim.route is not None:
        if (grade := _grade_route(asker, printer, test, truth, claim)).failed:
            return grade
        said = {key: value for key, value in said.items() if key == "count"}
    if claim.found != due.found:
        return _grade_existence(asker.spec, claim, truth.result)
    for key, value in said.items():
        if value != (right := due.numbers[key]):
            verdict = "wrong-count" if key in ("count", "reachable") else "wrong-length"
            what = _RIGHT_NUMBER_IS.get(key, "there are")
            return Grade(verdict, f"it says {quote(value)}, and {what} {quote(right)}")
    for index, (word, right_word) in enumerate(
        zip(claim.table or (), due.table or (), strict=False)
    ):
        if word != right_word:
            spec = asker.spec
            where = (
                f"node {index + spec.file.base}"
                if spec.graph
                else printer.name(test, test.at(index))
            )
            return Grade(
                "wrong-length", f"it has {quote(word)} on {where}, where {right_word} is right"
            )
    return Grade("ok")


def _grade_existence(spec: Spec, claim: Claim, truth: Result) -> Grade:
    noun = "tour" if spec.file.kind == "tour" else "path"
    cut = f"some {'node' if spec.graph else 'square'} is cut off"
    if not spec.wants_table:
        return of_false_claim(noun, truth)
    if claim.found:
        return Grade("false-path", f"it gives a distance, but {cut}")
    return Grade("false-no-path", f"it says that {cut}, and none is")


def _grade_route(
    asker: Asker, printer: Printer, test: Instance, truth: Truth, claim: Claim
) -> Grade:
    spec, name = asker.spec, partial(printer.name, test)
    route: Any = claim.route
    try:
        problem, route = _as_asked(asker, test, route, name)
    except RejectionError as rejection:
        return of_rejection(rejection)
    if problem is None:
        return Grade("ok")  # that it claims a route at all is the fault
    numbers = claim.numbers
    length = (
        numbers["length"] - _first_square(spec, test, claim.route or ())
        if "length" in numbers
        else None
    )
    in_costs = "costs" in problem.features or (asker.rules and not spec.counts_squares)
    moves = numbers.get("moves", None if in_costs else length)
    answer = Answer("found", route, moves, cost=length if in_costs or "moves" in numbers else None)
    terms = Terms(name, spec.file.output.shortest, spec.counts_squares and "moves" not in numbers)
    grade = grade_answer(without_count(problem), answer, truth.answer, terms)
    if not grade.failed and spec.file.output.simple:
        repeated = (place for place, times in Counter(claim.route).items() if times > 1)
        if (place := next(repeated, None)) is not None:
            return Grade("wrong-route", f"the path visits {name(place)} twice")
    return grade


def _as_asked(
    asker: Asker, test: Instance, route: Sequence[Position], name: Naming
) -> tuple[Problem | None, Any]:
    """Return a problem and a route that the checker can hold against each other."""
    if not asker.rules:
        return asker.problem(test, counted=False), route
    from crossleap.tasks.following import follow

    if not route:
        raise RejectionError("the path is empty")
    line = follow(asker.rules, asker.view(test), list(route), name)
    return asker.journey(test, line, None, [1], [line.size]), list(line.nodes)
