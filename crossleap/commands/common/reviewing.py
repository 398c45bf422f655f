"""Print the review of a user's own answer."""

from typing import Any

from crossleap.commands.common import output
from crossleap.formats import text_boards
from crossleap.formats.notation import Notation
from crossleap.formats.wording import describe
from crossleap.harness.grading.review import Review
from crossleap.model import Board, Problem, Square
from crossleap.model.ground import plain
from crossleap.text import printable

WINDOW = 24
"""A larger board is drawn only round the fault."""


def show(problem: Problem, found: Review, notation: Notation, draw: bool | None) -> None:
    route, better = found.given.route, found.better
    output.say(describe(problem, notation))
    output.say(printable(f"{found.verdict.replace('-', ' ')}: {found.message}"))
    if found.hint:
        output.say(printable(found.hint))
    if route:
        notation = found.given.notation
    if better and better.route and (problem.graph or not problem.visits_all):
        comparative = {
            "longest": "longer",
            "cheapest": "cheaper",
            "widest": "wider",
            "minimax": "better",
        }.get(str(problem.optimum), "shorter")
        output.say(f"{comparative if route else 'one is'}: {notation.route(better.route)}")
    is_drawn = found.verdict != "right" if draw is None else draw
    if is_drawn and isinstance(problem.board, Board):
        for line in _drawn(problem, problem.board, found, notation).splitlines():
            output.say(line)


def to_dict(found: Review) -> dict[str, Any]:
    route, better = found.given.route, found.better
    return {
        "verdict": found.verdict,
        "message": found.message,
        "step": found.step,
        "hint": found.hint,
        "marked": plain(list(found.marked)),
        "path": None if route is None else plain(list(route)),
        "better": better and better.but(certificate=None).to_dict() | {"certificate": None},
    }


def _drawn(problem: Problem, board: Board, found: Review, notation: Notation) -> str:
    numbering = found.given.numbering
    if numbering and numbering.is_transposed:
        return ""
    if found.better:
        labels = text_boards.route_labels(problem, found.better.route)
        return text_boards.draw(board, labels, notation) if max(board.shape) <= WINDOW else ""
    labels, marked = _labels(problem, board, found)
    labels |= {square: f"[{labels[square]}]" for square in marked}
    row, col = marked[-1] if marked else (1, 1)
    window = _round(row, board.rows), _round(col, board.cols)
    return text_boards.draw(board, labels, notation, window)


def _labels(
    problem: Problem, board: Board, found: Review
) -> tuple[dict[Square, str], list[Square]]:
    """Return what to write on the squares, and which of them are at fault."""
    numbering, route = found.given.numbering, list(found.given.route or ())
    labels = text_boards.route_labels(problem, None)
    if numbering and found.marked:
        numbers = enumerate(numbering.numbers)
        labels |= {board.at(index): str(number) for index, number in numbers if number is not None}
        return labels, list(found.marked)
    first = 1 if problem.visits_all else 0
    shown = route if found.step is None else route[: found.step + 1]
    numbered = enumerate(shown, numbering.first if numbering else first)
    labels |= {square: str(number) for number, square in numbered}
    if found.step is None:
        return labels, []
    bad_move = [*route, *route[:1]][max(0, found.step - 1) : found.step + 1]
    return labels, [square for square in bad_move if square in board]


def _round(line: int, lines: int) -> range:
    first = max(1, min(line - WINDOW // 2, lines - WINDOW + 1))
    return range(first, min(lines + 1, first + WINDOW))
