"""A board with things on it, in pixels, before it becomes SVG or PNG."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossleap.formats.notation import Notation, file_name
from crossleap.model import Board, Square

Point = tuple[float, float]
LIGHT, DARK, WALL, INK = "#f4efe4", "#ddd3bf", "#39404a", "#1d232b"
ROUTE, START, GOAL, SHADE = "#1f5fae", "#1c7c4a", "#c0392b", "#9cc7f0"
LINK = "#8e44ad"
HEAT = ("#fff3c4", "#ffc777", "#f58e6b", "#c86ba6", "#6f7fd4", "#3f9fb8")
SIDE, MARGIN, CAPTION = 800, 34, 14


@dataclass(frozen=True)
class Line:
    """A line through some points."""

    points: Sequence[Point]
    colour: str
    width: float


@dataclass(frozen=True)
class Disc:
    """A filled circle."""

    centre: Point
    radius: float
    colour: str


@dataclass(frozen=True)
class Text:
    """A label at a point."""

    at: Point
    text: str
    size: float
    colour: str = INK
    centred: bool = True


Shape = Line | Disc | Text


def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:], 16)


class Canvas:
    """A caption, and below it shapes in an area of a given height."""

    def __init__(self, caption: Sequence[str], width: int, height: int) -> None:
        self.title, self.width = "; ".join(caption), width
        lines = [
            line
            for text in caption
            for line in wrap(text, width * 2 // (CAPTION + 2) - 3, max_lines=3)
        ]
        self.top = 12 + 20 * len(lines) + 22
        self.height = self.top + height + 16
        self.shapes: list[Shape] = [
            Text((14, 20 + 20 * i), line, CAPTION, centred=False) for i, line in enumerate(lines)
        ]
        self.frames: list[list[Shape]] = []
        """Shown in turn over the shapes."""


class Scene(Canvas):
    """`cells` holds a colour for each square; on a board wider than the picture, for each pixel."""

    def __init__(self, board: Board, caption: Sequence[str]) -> None:
        self.board = board
        self.cell = min(56.0, SIDE / max(board.rows, board.cols))
        self.cell = float(int(self.cell)) if self.cell >= 4 else self.cell
        # A very thin board is stretched across, so that it can be seen.
        self.board_width, self.board_height = (
            max(40, round(n * self.cell)) for n in (board.cols, board.rows)
        )
        super().__init__(caption, max(440, self.board_width + 2 * MARGIN), self.board_height)
        self.left = (self.width - self.board_width) // 2
        self._rows = np.arange(min(board.rows, SIDE)) * board.rows // min(board.rows, SIDE)
        self._cols = np.arange(min(board.cols, SIDE)) * board.cols // min(board.cols, SIDE)
        self.cells: NDArray[np.uint8] = np.full(
            (len(self._rows), len(self._cols), 3), rgb(LIGHT), np.uint8
        )
        if self.cell >= 6:
            self.cells[self.chequer()] = rgb(DARK)
        self.walls = np.zeros(self.cells.shape[:2], np.bool_)
        if board.mask:
            self.walls = self.sampled(np.frombuffer(board.mask, np.bool_).reshape(board.rows, -1))
        self.cells[self.walls] = rgb(WALL)

    def sampled(self, table: NDArray[Any]) -> NDArray[Any]:
        return table[np.ix_(self._rows, self._cols)]

    def chequer(self, by_col: int = 1) -> NDArray[np.bool_]:
        dark: NDArray[np.bool_] = (self._rows[:, None] + by_col * self._cols) % 2 == 1
        return dark

    def centre(self, square: Square) -> Point:
        return (
            round(self.left + (square[1] - 0.5) * self.board_width / self.board.cols, 1),
            round(self.top + (square[0] - 0.5) * self.board_height / self.board.rows, 1),
        )

    def dotted(self, a: Square, b: Square, colour: str) -> list[Shape]:
        (x, y), (to_x, to_y) = self.centre(a), self.centre(b)
        dots = 1 + int(max(abs(to_x - x), abs(to_y - y)) // 7)
        return [
            Disc(
                (round(x + (to_x - x) * i / dots, 1), round(y + (to_y - y) * i / dots, 1)),
                1.3,
                colour,
            )
            for i in range(dots)
        ]

    def add_furniture(self, costs: bool) -> None:
        """Dearer squares darker, with their costs; links dotted; edges that wrap as a band."""
        board = self.board
        if costs and board.packed_costs:
            table = np.asarray(board.flat_costs).reshape(board.shape)
            share = np.round(self.sampled(table) / max(1, int(table.max())) * 24)[..., None] / 24
            tints = (1 - share) * np.array(rgb("#fbf8f0")) + share * np.array(rgb("#c49a5a"))
            self.cells[~self.walls] = tints[~self.walls]
            for row, col in board.free_squares() if self.cell >= 30 else ():
                x, y = self.centre((row, col))
                corner = x - 0.47 * self.cell, y - 0.36 * self.cell
                self.shapes.append(
                    Text(corner, str(table[row - 1, col - 1])[:9], 10, centred=False)
                )
        for a, b, _ in board.links[:500]:
            self.shapes += [
                *self.dotted(a, b, LINK),
                Disc(self.centre(b), max(3, self.cell / 8), LINK),
            ]
        left, top = self.left - 2, self.top - 2
        right, bottom = left + self.board_width + 4, top + self.board_height + 4
        seams = [[(left, y), (right, y)] for y in (top, bottom) if board.wraps[0]]
        seams += [[(x, top), (x, bottom)] for x in (left, right) if board.wraps[1]]
        self.shapes += [Line(seam, LINK, 3) for seam in seams]

    def add_axes(self, notation: Notation, origin: Square = (0, 0)) -> None:
        """Row and column names; on a large board, only some. `origin` is added to each."""
        board, chess, first = self.board, notation.chess, notation.base
        for row in self._ticks(board.rows, self.board_height, 16):
            name = board.rows + 1 - row if chess else origin[0] + row - 1 + first
            self.shapes.append(
                Text((self.left - 17, self.centre((row, 1))[1]), str(name), 10, "#5b6470")
            )
        for col in self._ticks(
            board.cols, self.board_width, 8 + 7 * len(str(abs(origin[1]) + board.cols))
        ):
            label = file_name(col) if chess else str(origin[1] + col - 1 + first)
            self.shapes.append(
                Text((self.centre((1, col))[0], self.top - 10), label, 10, "#5b6470")
            )

    @staticmethod
    def _ticks(count: int, pixels: int, gap: int) -> Sequence[int]:
        step = next(
            s * 10**e for e in range(9) for s in (1, 5) if s * 10**e * pixels >= gap * count
        )
        return range(step, count + 1, step)

    def fill(self, squares: Any, colours: Any) -> None:
        """Colour squares, given as rows of (row, col). None is lost, however large the board."""
        places = np.asarray(squares, np.int64).reshape(-1, 2) - 1
        rows = places[:, 0] * len(self._rows) // self.board.rows
        cols = places[:, 1] * len(self._cols) // self.board.cols
        self.cells[rows, cols] = rgb(colours) if isinstance(colours, str) else colours

    def token(
        self, square: Square, colour: str, text: str = "", least: float = 0, scale: float = 1
    ) -> list[Shape]:
        """A disc on a square, with its text if there is room."""
        centre, radius = self.centre(square), max(least, 0.36 * scale * self.cell)
        size = min(1.15 * radius, 2.7 * radius / max(1, len(text)))
        label = [Text(centre, text, round(size, 1), "#ffffff")] if text and size >= 6 else []
        return [Disc(centre, round(radius, 1), colour), *label]


def heat(values: NDArray[Any], most: int) -> NDArray[np.uint8]:
    """Colours for 0 to `most`, in few enough shades to keep a file small."""
    shade = np.round(values / max(1, most) * 47) / 47 * (len(HEAT) - 1)
    channels = (
        np.interp(shade, range(len(HEAT)), stops) for stops in zip(*map(rgb, HEAT), strict=True)
    )
    return np.stack(list(channels), axis=-1).astype(np.uint8)
