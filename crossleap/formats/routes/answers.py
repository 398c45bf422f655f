"""A user's own answer, in any of the forms that people and programs write one."""

import re
from dataclasses import replace

from crossleap.errors import InputError
from crossleap.formats.notation import Notation
from crossleap.formats.notes import Notes
from crossleap.formats.routes import from_programs, typed
from crossleap.formats.routes.given import Given
from crossleap.model import Problem

_SAYS_UNBOUNDED = re.compile(
    r'(?i)\A\s*(unbounded|negative cycle|-inf)\s*\Z|\A.*\nunbounded \(|\A.*"status": "unbounded"'
)
SHORTEST_CYCLE = 3


def parse_answers(text: str, problem: Problem, notation: Notation, notes: Notes) -> list[Given]:
    """Return what the text says: mostly one answer, though a program's output may hold several."""
    if not text.strip():
        raise InputError("it is empty; give a route, or the word none")
    if _SAYS_UNBOUNDED.search(text[:10_000]):
        return [Given(notation, is_unbounded=True)]
    if text.lstrip().startswith("{"):
        found = from_programs.of_json(text, problem, notation, notes)
    elif from_programs.is_printed_result(text, problem):
        found = from_programs.of_printed_result(text, problem, notation)
    elif re.search(r"(?im)^[ \t]*TOUR_SECTION", text[:10_000]):
        found = [Given(notation, from_programs.of_tsplib(text, problem))]
    else:
        found = [typed.read(text, problem, notation, notes)]
    if not found:
        raise InputError("it holds no route, and does not say that there is none")
    return [_as_cycle(given, problem) if problem.is_cycle else given for given in found]


def _as_cycle(given: Given, problem: Problem) -> Given:
    """A cycle may repeat its first node at its end, and may begin anywhere."""
    route = given.route
    if not route or given.numbering:
        return given
    is_round = len(route) > SHORTEST_CYCLE and route[0] == route[-1]
    nodes = len(route) - 1 if is_round else len(route)
    if problem.visits_all and nodes != problem.board.free_count:
        return given
    first = (
        next((i for i, node in enumerate(route) if node in problem.starts), 0)
        if problem.starts
        else 0
    )
    if not (is_round or first):
        return given
    listed = list(route)
    return replace(given, route=listed[first:nodes] + listed[:first], returns=is_round)
