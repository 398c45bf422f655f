"""A user's answer that is more than one route: k routes, or a table of distances."""

import json
import re
from contextlib import suppress
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.notation import Notation
from crossleap.formats.notes import Notes
from crossleap.formats.routes import from_programs, typed
from crossleap.formats.stored.results import saved_from_dict
from crossleap.formats.structured import json_documents
from crossleap.model import Answer, Distances, KShortest
from crossleap.model.tables import NO_LEAST

NO_ROUTE_WORDS = (".", "inf", "+inf", "infinity", "null", "none", "∞")
NO_LEAST_WORDS = ("-inf", "-infinity", "-∞")


def _as_result(text: str) -> Answer | None:
    if not text.lstrip().startswith("{"):
        return None
    result, paths = saved_from_dict(next(iter(json_documents(text))).value)
    return Answer(result.status, paths=paths or None, costs=result.costs, table=result.table)


def parse_routes(text: str, problem: KShortest, notation: Notation, notes: Notes) -> Answer:
    """Read a route on each line, a JSON list of them, or a result."""
    if answer := _as_result(text):
        return answer
    lines = [line for line in text.splitlines() if line.strip()]
    if from_programs.is_printed_result(text, problem):
        lines = [line.partition(": ")[2] for line in lines if re.match(r"[\d.]+( \(.*\))?: ", line)]
    givens = None
    with suppress(ValueError):
        lists = json.loads(text)
        depth = 1 if problem.graph else 2
        if isinstance(lists, list) and lists and all(_depth(one) >= depth for one in lists):
            givens = [typed.of_list(one, problem, notation) for one in lists]
    givens = givens or [typed.read(line, problem, notation, notes) for line in lines]
    routes = [list(given.route) for given in givens if given.route is not None]
    if not givens or (routes and len(routes) < len(givens)):
        raise InputError("give a route on each line, or the word none")
    return Answer("found", paths=routes) if routes else Answer("none")


def _depth(value: object) -> int:
    return 1 + _depth(value[0]) if isinstance(value, list) and value else 0


def parse_table(text: str, problem: Distances) -> Answer:
    """Read the entries in order, whatever stands between them; or a result."""
    if answer := _as_result(text):
        return answer
    entries = [_entry(word) for word in re.findall(r"""[^\s,;\[\]"']+""", text)]
    size = problem.board.size
    due = len(problem.pairs) or problem.rows * size
    if len(entries) != due:
        raise InputError(f"it has {len(entries)} entries, and the table has {due}; give only those")
    if -1 in entries and not problem.may_be_unbounded:
        entries = [None if entry == -1 else entry for entry in entries]
    rows = [entries[begin : begin + size] for begin in range(0, due, size)]
    return Answer("found", table=entries if problem.pairs else rows)


def _entry(word: str) -> Any:
    if word.lower() in NO_ROUTE_WORDS:
        return None
    if word.lower() in NO_LEAST_WORDS:
        return NO_LEAST
    for kind in (int, float):
        with suppress(ValueError):
            return kind(word)
    raise InputError(f"{quote(word)} is no distance; write a number, inf or -inf")
