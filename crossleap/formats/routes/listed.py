"""A route given as a list: chess squares, pairs of numbers or directions."""

import re
from array import array
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.notation import Notation, chess_square
from crossleap.formats.routes import on_graphs
from crossleap.formats.routes.directions import follow
from crossleap.formats.routes.given import Given, as_moves
from crossleap.formats.tables.tokenizer import Line, numbers_in
from crossleap.model import Board, Node, Problem, Route

_ARROW = re.compile(r"<?[-=–—]+>|[→⟶➔➜⇒]")
_CHESS = re.compile(r"[a-z]{1,5}[0-9]{1,9}")
_PIECE_OR_CAPTURE = re.compile(r"\b[KQRBN](?=x?[a-z][0-9])x?|(?<=[0-9])x(?=[a-w][0-9])")
_FILES_BEFORE_X = 23
_COUNTER = re.compile(r"(?<![\w,(])(\d{1,9})[.:](?=\s|[A-Za-z(\[])|(?m:^)\s*(\d{1,9})\)")
_SIGNED = re.compile(r"(?<![0-9)\]])-?[0-9]{1,31}")
_ON_A_BOARD = re.compile(r"(?:(?<=[(\[,])-|(?<=[(\[,] )-|^-|(?<=\s)-(?=\d[\d,]))?[0-9]{1,31}")
"""A minus between two squares is a dash."""
_BETWEEN_PAIRS = dict.fromkeys(b",;()[]\n\t", " ")


def read(lines: list[Line], problem: Problem, notation: Notation) -> Given:
    lines = _without_counters(lines)
    if graph := problem.graph:
        return on_graphs.read(lines, problem, graph, notation)
    lines, length = _without_length(lines)
    lines = [Line(number, _ARROW.sub(" ; ", text.replace("−", "-"))) for number, text in lines]
    text, ground = "\n".join(line.text for line in lines), problem.board
    if isinstance(ground, Board) and re.search(r"[A-Za-z][0-9]", text):
        route = _chess_squares(lines, ground)
        return Given(notation._replace(chess=True), route, length=length)
    if re.search("[0-9]", text):
        route = _pairs(lines, problem, notation)
        return Given(notation._replace(chess=False), route, length=length, is_pairs=True)
    if not text.strip() and length is None:
        raise InputError("it holds no route; give squares, directions or a numbered board")
    return Given(notation, follow(text, problem), length=length)


def _without_counters(lines: list[Line]) -> list[Line]:
    """Take away the numbers of the moves, as in `1. a1 2. b3`, if they count up."""
    counters = [int(a or b) for line in lines for a, b in _COUNTER.findall(line.text)]
    if len(counters) < 2 or counters != list(range(counters[0], counters[0] + len(counters))):
        return lines
    return [Line(number, _COUNTER.sub(" ", text)) for number, text in lines]


def _without_length(lines: list[Line]) -> tuple[list[Line], int | None]:
    """A number alone on the first line is a length, unless the next is alone too."""
    first, second = ([line.text.strip() for line in lines[:2]] + ["", ""])[:2]
    is_before_a_route = re.fullmatch("[0-9]{1,30}", first) and not re.fullmatch(r"(-?\d+)?", second)
    is_an_empty_route = (first, second) == ("0", "")
    return (lines[1:], int(first)) if is_before_a_route or is_an_empty_route else (lines, None)


def _refuse_strays(lines: list[Line], expected: re.Pattern[str], due: str) -> None:
    for number, text in lines:
        if stray := re.search(r"\w+", re.sub(r"\bto\b", " ", expected.sub(" ", text))):
            raise InputError(
                f"line {number}: {quote(stray[0])} stands where {due} should; remove it or "
                "correct it"
            )


def _chess_squares(lines: list[Line], board: Board) -> list[Node]:
    if board.cols <= _FILES_BEFORE_X:
        lines = [Line(number, _PIECE_OR_CAPTURE.sub(" ", text)) for number, text in lines]
    lines = [Line(number, text.lower()) for number, text in lines]
    _refuse_strays(lines, _CHESS, "a chess square")
    text = "\n".join(line.text for line in lines)
    route: list[Node] = [chess_square(name, board) for name in _CHESS.findall(text)]
    return _chained(route, _CHESS.split(text)[1:-1])


def _pairs(lines: list[Line], problem: Problem, notation: Notation) -> list[Node]:
    ground, text = problem.board, "\n".join(line.text for line in lines)
    _refuse_strays(lines, re.compile("[0-9]+"), "a number")
    if decimal := re.search(r"(?<![0-9])[0-9]+\.[0-9]+", text):
        raise InputError(f"{decimal[0][:30]} is no whole number; write a square as ROW,COL")
    pattern = _ON_A_BOARD if ground.is_finite else _SIGNED
    numbers = list(map(int, pattern.findall(text)))
    if len(numbers) > 4 and len(numbers) == len(set(numbers)) == ground.size:
        raise InputError(
            f"its numbers are not laid out as the {ground} board; give each row a line"
        )
    odd = [line.number for line in lines if len(pattern.findall(line.text)) % 2]
    if len(numbers) % 2:
        raise InputError(
            f"line {odd[0]}: it has {len(numbers)} numbers, which make no pairs and no "
            f"{ground} board"
        )
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return _chained([notation.square(*pair) for pair in pairs], pattern.split(text)[2:-1:2])


def many_pairs(text: str, problem: Problem, notation: Notation) -> Given | None:
    """Read a long list of pairs at once. Return None if the text is anything else."""
    board = problem.board
    first, _, rest = text.lstrip().partition("\n")
    length = int(first) if re.fullmatch("[0-9]{1,18}", first.strip()) else None
    body = text if length is None else rest
    if not isinstance(board, Board) or _is_shaped_as_the_board(body, board):
        return None
    table = numbers_in(body.replace("->", " ").translate(_BETWEEN_PAIRS), " ")
    if table is None or table.dtype.kind != "i" or table.size % 2 or abs(table).max() >= 2**30:
        return None
    square: Any = notation.square  # it takes arrays too
    rows, cols = square(table[0, ::2], table[0, 1::2])
    if (rows[1:-1:2] == rows[2::2][: len(rows) // 2 - 1]).all():  # it may name each square twice
        return None
    route = Route(*(array("i", axis.astype("i").tobytes()) for axis in (rows, cols)))
    return Given(notation._replace(chess=False), route, length=length, is_pairs=True)


def _is_shaped_as_the_board(text: str, board: Board) -> bool:
    rows = text.count("[") - 1 if text.lstrip().startswith("[[") else text.strip().count("\n") + 1
    return any(abs(rows - side) <= 2 for side in board.shape)


def _chained(route: list[Node], gaps: list[str]) -> list[Node]:
    """Moves written as from and to each, as in a1-b3, b3-c5, name the squares between twice.

    `gaps` has the text between each two squares. Unless that sets the moves apart, a square that
    stands twice is a step that goes nowhere.
    """
    is_grouped = set(gaps[::2]).isdisjoint(gaps[1::2])
    return (as_moves(route) if is_grouped else None) or route
