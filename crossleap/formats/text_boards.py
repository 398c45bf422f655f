"""Boards and tables drawn in text."""

from array import array
from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

from crossleap.formats.notation import Notation, file_name
from crossleap.model import Board, Distances, Problem, Scale, Square, Walk
from crossleap.model.cost import rounded_text


def fits(board: Board, widest: int, columns: int, lines: int) -> bool:
    """Return whether `draw` needs no more room, for labels of up to `widest` characters."""
    width = len(str(board.rows)) + 2 + board.cols * (1 + max(widest, len(str(board.cols))))
    return width <= columns and board.rows <= lines


def draw(
    board: Board,
    labels: Mapping[Square, str],
    notation: Notation | None = None,
    window: tuple[range, range] | None = None,
) -> str:
    """Return the board, or some of its rows and columns. A notation adds the coordinates."""
    rows, cols = window or (range(1, board.rows + 1), range(1, board.cols + 1))
    cells = [
        [labels.get((r, c), "." if board.is_free((r, c)) else "#") for c in cols] for r in rows
    ]
    width = max(len(cell) for row in cells for cell in row)
    if not notation:
        return "\n".join(_aligned(row, width) for row in cells)
    shift = notation.base - 1
    files = [file_name(col) if notation.chess else str(col + shift) for col in cols]
    ranks = [board.rows + 1 - row if notation.chess else row + shift for row in rows]
    width, margin = max(width, len(files[-1])), len(str(board.rows))
    lines = [f"{r:>{margin}} | {_aligned(row, width)}" for r, row in zip(ranks, cells, strict=True)]
    legend = " " * (margin + 3) + _aligned(files, width)
    return "\n".join([*lines, legend] if notation.chess else [legend, *lines])


def _aligned(cells: list[str], width: int) -> str:
    return " ".join([cell.rjust(width) for cell in cells])


def numbered_rows(board: Board, tour: Walk) -> Iterator[str]:
    """Yield a tour as the board numbered from 1, a row at a time, as it may be huge."""
    numbers, width = array("i", [0]) * board.size, len(str(len(tour)))
    for step, square in enumerate(tour, 1):
        numbers[board.index(square)] = step
    for begin in range(0, board.size, board.cols):
        yield _aligned([str(n or "#") for n in numbers[begin : begin + board.cols]], width)


def distance_texts(ticks: Any, scale: Scale) -> list[str]:
    """Return each entry of a table as its cost, or as a dot where there is no path.

    The entries are ticks, or if they are floats, costs that hold to the tolerance.
    """

    def text(entry: float) -> str:
        return rounded_text(scale.cost(entry)) if isinstance(entry, int) else f"{entry:.11g}"

    flat = ticks.ravel().tolist()
    texts = {x: "." if x < 0 else text(x) for x in set(flat)}
    return list(map(texts.__getitem__, flat))


def distance_lines(ticks: Any, scale: Scale, notation: Notation) -> Iterator[str]:
    """Yield a board's table by rows, and a graph's a node a line."""
    ground, texts = notation.ground, distance_texts(ticks, scale)
    if not isinstance(ground, Board):
        for node, text in zip(ground.free_squares(), texts, strict=True):
            yield f"{notation.name(node)} {text}"
        return
    if scale.one > 1 and ticks.dtype.kind != "f":  # whole costs get decimals too
        texts = [text if "." in text else f"{text}.00000" for text in texts]
    width = max(map(len, texts))
    for row in range(ground.rows):
        cells = zip(
            texts[row * ground.cols : (row + 1) * ground.cols], ground.row(row + 1), strict=True
        )
        yield _aligned(["#" if is_wall else text for text, is_wall in cells], width)


def route_labels(problem: Problem, route: Walk | None) -> dict[Square, str]:
    """Return a tour's squares numbered from 1; a path's by move, with S and G for missed ends."""
    if problem.visits_all:
        return {square: str(step) for step, square in enumerate(route or (), 1)}
    labels = dict.fromkeys(problem.finishes, "G") | dict.fromkeys(problem.starts, "S")
    return labels | {square: str(move) for move, square in enumerate(route or ())}


def table_lines(problem: Distances, table: Any, notation: Notation) -> Iterator[str]:
    """Yield a line for each pair, or for each row. A dot is no route."""
    texts = [_entry_text(entry) for entry in table.ravel().tolist()]
    if problem.pairs:
        for (start, goal), text in zip(problem.pairs, texts, strict=True):
            yield f"{notation.name(start)} {notation.name(goal)} {text}"
        return
    ground = problem.board
    columns = list(map(ground.index, ground.free_squares()))
    names = [notation.name(ground.at(index)) for index in columns]
    width, margin = max(map(len, [*names, *set(texts)])), max(map(len, names))
    yield f"{'':{margin}} {_aligned(names, width)}"
    for row, sources in enumerate(problem.sources):
        if sources:
            cells = [texts[row * ground.size + index] for index in columns]
            name = notation.name(sources[0]) if len(sources) == 1 else ""
            yield f"{name:{margin}} {_aligned(cells, width)}"


def _entry_text(entry: float) -> str:
    if abs(entry) == inf:
        return "." if entry > 0 else "-inf"
    return str(int(entry)) if entry == int(entry) else f"{entry:.15g}"
