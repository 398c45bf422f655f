"""DIMACS CNF with its problem and variable map in comments, and SAT solvers' output."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from crossleap.errors import InputError, at, quote
from crossleap.formats.stored.cases import Case, case_from_dict
from crossleap.formats.structured import json_documents, require_version, to_json
from crossleap.model import Answer, Problem
from crossleap.plugin.backend import Cnf
from crossleap.text import filled_lines, integer

EXPORT_VERSION = 1
_MARK = "c crossleap "
_CUT_OFF = "its model is cut off before the closing 0; save the solver's whole output"
_STATUSES = {
    **dict.fromkeys(("sat", "satisfiable"), "found"),
    **dict.fromkeys(("unsat", "unsatisfiable"), "none"),
    **dict.fromkeys(("unknown", "indet", "indeterminate"), "unknown"),
}


class NoModelError(InputError):
    """A solver says that a formula is satisfiable, and does not print its model."""


def dimacs_lines(problem: Problem, backend: str, cnf: Cnf) -> Iterator[str]:
    yield _MARK + to_json(
        {"version": EXPORT_VERSION, "backend": backend, "case": Case(problem).to_dict()}
    )
    yield from (f"c var {variable} {meaning}" for variable, meaning in cnf.meanings.items())
    yield from formula_lines(cnf)


def formula_lines(cnf: Cnf) -> Iterator[str]:
    yield f"p cnf {cnf.variables} {len(cnf.clauses)}"
    yield from (" ".join([*map(str, clause), "0"]) for clause in cnf.clauses)


def parse_header(text: str) -> tuple[Problem, str]:
    """The problem and the backend that an exported formula came from."""
    number, line = next(filled_lines(text), (1, ""))
    with at(f"line {number}"):
        if not (match := re.fullmatch(r"c\s+crossleap\s+(.+)", line)):
            raise InputError("this is not a formula from `crossleap export dimacs`")
        header = next(json_documents(match[1])).value
        require_version(header, EXPORT_VERSION, "export")
        if not isinstance(header, dict) or not isinstance(header.get("backend"), str):
            raise InputError("its header is damaged; export it again")
        return case_from_dict(header.get("case")).problem, header["backend"]


@dataclass(frozen=True)
class Solution:
    """What a SAT solver printed."""

    status: str
    true: set[int]
    is_closed: bool = True
    """Whether its model ends in 0."""


def parse_solution(text: str, chatty: bool = False) -> Solution:
    """Read the SAT competition's `s` and `v` lines, or MiniSat's result file.

    If `chatty`, any other line is passed over.
    """
    statuses: set[str] = set()
    literals: set[int] = set()
    for number, line in filled_lines(text):
        with at(f"line {number}"):
            if status := _status_in(line):
                statuses.add(status)
            else:
                literals.update(_literals_in(line, chatty))
    if not statuses and re.search(r"(?im)^\s*c\s+unknown\s*$", text):  # as CaDiCaL gives up
        statuses = {"unknown"}
    if len(statuses) != 1:
        raise InputError(
            "it needs one line `s SATISFIABLE` or `s UNSATISFIABLE`; save the solver's whole output"
        )
    true = {x for x in literals if x > 0}
    if both := [x for x in true if -x in literals]:
        doubled = f"it makes variable {min(both)} both true and false; save one model only"
        raise InputError(doubled if 0 in literals else _CUT_OFF)
    if statuses == {"found"} and not literals:
        raise NoModelError("it holds no model; run the solver so that it prints its `v` lines")
    return Solution(statuses.pop(), true, 0 in literals)


def _status_in(line: str) -> str | None:
    first, *rest = line.lower().split(None, 2)
    return _STATUSES.get(rest[0] if first == "s" and rest else first)


def _literals_in(line: str, chatty: bool) -> list[int]:
    first, *rest = line.lower().split()
    if first == "v":
        words = rest
    elif re.fullmatch(r"-?[0-9]+( [-0-9 ]*)?", line if chatty else first):
        words = [first, *rest]
    elif chatty or first.startswith("c"):
        words = []
    else:
        raise InputError(f"expected a line that starts with s, v or c, not {quote(line)}")
    return [integer(word, "a literal") for word in words if word != "-"]


def to_answer(solution: Solution, cnf: Cnf) -> Answer | str:
    """The solver's claim, or why its model does not satisfy the formula."""
    if solution.status != "found":
        said = (
            "says that the formula is unsatisfiable"
            if solution.status == "none"
            else "did not decide"
        )
        return Answer(
            "none" if solution.status == "none" else "unknown", reason=f"the outside solver {said}"
        )
    for number, clause in enumerate(cnf.clauses, 1):
        if not any((abs(x) in solution.true) == (x > 0) for x in clause):
            if not solution.is_closed:
                raise InputError(_CUT_OFF)
            return f"its model does not satisfy clause {number}"
    return Answer("found", cnf.decode(solution.true))
