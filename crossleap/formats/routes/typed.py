"""An answer as a person types it: "none", a numbered board, or a list of squares or moves."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.notation import Notation, node_named
from crossleap.formats.notes import Notes, lines_named
from crossleap.formats.routes import labelled, listed, numbered, on_graphs
from crossleap.formats.routes.directions import are_directions
from crossleap.formats.routes.given import Given
from crossleap.formats.tables import framing, lists, tokenizer
from crossleap.formats.tables.drawn_boards import cells_of
from crossleap.formats.tables.numbers import cell_text, number
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line, Row
from crossleap.model import Board, Cost, Problem
from crossleap.model.ground import frozen

_NONE = re.compile(
    r"(-1|no|none|null|\[\]|impossible|infeasible|unsat|unsatisfiable|unreachable|not possible"
    r"|(there is )?no (path|tour|route|cycle|solution)( exists| found)?)[.!]?"
)
_LABEL = re.compile(r"([^:=]*[^\W\d]{3}[^:=]*)[:=](?!>)(.*)")
_LENGTH_LABEL = re.compile(r"(?i)len|dist|cost|moves|steps|objective|total")
_A_LENGTH = re.compile(r"\s*([0-9]{1,30}(?:\.[0-9]{1,30})?)\s*[^\W\d]*\.?\s*")
_WORDS = re.compile(r"[^\W_]+")
_SQUARE_OR_NUMBER = re.compile(r"[KQRBN]?x?[A-Za-z]{0,2}[0-9]+|[0-9.]+e\+[0-9]+|to|[xXSG]")
LARGE_TEXT = 100_000


def read(text: str, problem: Problem, notation: Notation, notes: Notes) -> Given:
    if len(text) < 100 and _NONE.fullmatch(text.strip().lower()):
        return Given(notation)
    if len(text) > LARGE_TEXT and (given := listed.many_pairs(text, problem, notation)):
        return given
    if _is_a_bare_length(text.strip(), problem):
        return Given(notation, length=labelled.as_cost(text.strip()))
    if given := _as_literal(text, problem, notation):
        return given
    rest, length, cost = labelled.take_numbers(text, partial(_is_a_name, problem), notes)
    if (length, cost) == (None, None):
        return _of_text(rest, problem, notation, notes)
    given = _of_text(rest, problem, notation, notes) if rest.strip() else Given(notation)
    if given.route is None and rest.strip():
        return given
    return replace(given, length=given.length if length is None else length, cost=cost)


def _is_a_name(problem: Problem, word: str) -> bool:
    return problem.graph is not None and problem.graph.is_free(word)


def _is_a_bare_length(text: str, problem: Problem) -> bool:
    """One number alone may also be a route of one node, or a board of one square."""
    if not re.fullmatch(labelled.NUMBER, text) or problem.board.free_count == 1:
        return False
    node = node_named(text, problem.graph) if problem.graph else None
    return not (node in problem.starts and node in problem.finishes)


def _of_text(text: str, problem: Problem, notation: Notation, notes: Notes) -> Given:
    lines = tokenizer.lines_of(text)
    if given := _as_sheet(lines, problem, notation):
        return given
    lines = [line for line in lines if not line.is_blank]
    lines, length = _without_words(lines, problem, notes)
    if lines and not lines[1:] and _NONE.fullmatch(lines[0].text.strip().lower()):
        return Given(notation)
    given = _as_board(lines, problem, notation, notes) or listed.read(lines, problem, notation)
    return given if length is None else replace(given, length=length)


def _as_literal(text: str, problem: Problem, notation: Notation) -> Given | None:
    """Return what the text says, if it is a list as JSON or Python prints one."""
    try:
        value = lists.listed(re.sub(r"\b(np\.\w+|array)\(([^()]*)\)", r"\2", text))
    except InputError:  # such as (1,1) -> (2,3)
        value = None
    if isinstance(value, list | tuple) and len(value) == 2:  # a route and its cost, in any order
        route, cost = sorted(value, key=lambda part: not isinstance(part, list | tuple))
        is_a_node = problem.graph and problem.graph.is_free(frozen(route))
        if isinstance(route, list | tuple) and isinstance(cost, int | float) and not is_a_node:
            return replace(of_list(route, problem, notation), length=cost)
    if isinstance(value, list) or (isinstance(value, tuple) and isinstance(value[0], tuple | list)):
        return of_list(value, problem, notation)
    return None


def of_list(value: Any, problem: Problem, notation: Notation) -> Given:
    """Return what a JSON or Python list says. An empty one says that there is no route."""
    if not value:
        return Given(notation)
    if problem.graph:
        return on_graphs.of_values(value, problem, problem.graph, notation)
    if all(isinstance(row, list | tuple) for row in value):
        if isinstance(problem.board, Board) and len(value) in problem.board.shape:
            rows = [Row(line, list(map(cell_text, row))) for line, row in enumerate(value, 1)]
            if given := _numbered(rows, problem, notation):
                return given
        if odd := next((row for row in value if len(row) != 2), None):
            raise InputError(f"{quote(odd)} is no pair, and the rows are no {problem.board} board")
    return listed.read([Line(1, re.sub("['\"]", " ", str(list(value))))], problem, notation)


def _fit(problem: Problem, text: str) -> float:
    """Return how much a line is like a route, from 0 for prose to 1."""
    graph = problem.graph

    def belongs(word: str) -> bool:
        if graph:
            return graph.is_free(node_named(word, graph))
        return are_directions(word) or bool(_SQUARE_OR_NUMBER.fullmatch(word))

    if graph and all(map(graph.is_free, on_graphs.words_of(text, graph))):
        return 1.0
    words = _WORDS.findall(re.sub(r"(?<!\d)\d+ ?[x×] ?\d+", "size", text))
    is_prose = any(len(word) > 2 and not belongs(word) for word in words)
    if not is_prose:
        return 1.0
    is_numbered_title = len(words) == 2 and words[1].isdigit()
    return 0.0 if is_numbered_title else framing.share(words, belongs)


def _without_words(
    lines: list[Line], problem: Problem, notes: Notes
) -> tuple[list[Line], Cost | None]:
    """Return the lines without a title, labels and a closing remark; and a labelled length."""
    fit = partial(_fit, problem)
    length, kept = None, []
    for line in lines:
        label = _LABEL.fullmatch(line.text) if ":" in line.text or "=" in line.text else None
        if not label or fit(label[1]) == 1:
            kept.append(line)
        elif _LENGTH_LABEL.search(label[1]) and (given := _A_LENGTH.fullmatch(label[2])):
            length = _as_cost(given[1])
        elif label[2].strip():
            kept.append(Line(line.number, label[2]) if fit(label[2]) >= 0.5 else line)
    kept = framing.without_title(kept, fit, notes)
    remarks = []
    while kept[1:] and not problem.graph and fit(kept[-1].text) == 0:
        remarks.append(kept.pop().number)
    if remarks:
        notes.add(f"{lines_named(remarks[::-1])}, after the route, was skipped")
    return kept, length


def _as_cost(text: str) -> Cost:
    value = number(text)
    return value if isinstance(value, int) else float(text)


def _as_sheet(lines: list[Line], problem: Problem, notation: Notation) -> Given | None:
    """In a spreadsheet of just the board's shape, an empty row or column is one of the board's."""
    if not isinstance(problem.board, Board) or len(lines) != problem.board.rows:
        return None
    if (separator := separator_of(lines)) not in tokenizer.USUAL_MARKS:
        return None
    rows = tokenizer.split(lines, separator)
    has_blanks = any("" in row.cells for row in rows)
    return _numbered(rows, problem, notation) if has_blanks else None


def _as_board(
    lines: list[Line], problem: Problem, notation: Notation, notes: Notes
) -> Given | None:
    board = problem.board
    if not isinstance(board, Board) or not lines or len(lines) > 2 * max(board.shape) + 4:
        return None
    if re.fullmatch(r"\d+,\d+( +\d+,\d+)+", lines[0].text.strip()):  # plainly pairs
        return None
    rows = cells_of(lines)
    if given := _numbered(rows, problem, notation):
        return given
    spaced = [Line(number, text.expandtabs()) for number, text in lines]  # tabs that only align
    if spaced != lines and (given := _numbered(cells_of(spaced), problem, notation)):
        return given
    about_labels = Notes()
    if given := _numbered(cells_of(framing.without_labels(lines, about_labels)), problem, notation):
        notes += about_labels
        return given
    numbered.refuse_an_odd_row(rows, board)
    return None


def _numbered(rows: list[Row], problem: Problem, notation: Notation) -> Given | None:
    board = problem.board
    if not isinstance(board, Board) or not (numbering := numbered.read(rows, board)):
        return None
    numbers = numbering.numbers
    is_shaped_as_pairs = len(rows[0].cells) == 2 or (len(rows) == 1 and len(numbers) % 2 == 0)
    are_coordinates = all(number is not None and number <= max(board.shape) for number in numbers)
    if numbering.objection and is_shaped_as_pairs and numbers and are_coordinates:
        return None
    return Given(notation, numbering.route, numbering=numbering)
