"""Board sizes, squares and nodes as people type them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from crossleap.errors import InputError, quote
from crossleap.model import Board, Graph, Ground, Node, Square
from crossleap.text import printable

_CHESS = re.compile(r"([a-z]{1,5})([0-9]{1,9})")
_PAIR = re.compile(r"[(\[]?\s*([-+]?[0-9]{1,31})\s*[,\s]\s*([-+]?[0-9]{1,31})\s*[)\]]?")


def parse_size(text: str) -> Board:
    """`8`, `5x6`, `5X6` or `5×6`."""
    match = re.fullmatch(r"([0-9]{1,30})(?:\s*[x×*х]\s*([0-9]{1,30}))?", text.strip().lower())
    if not match:
        raise InputError(
            f"{quote(text)} is no board size; write ROWSxCOLS, such as 8x8, or endless"
        )
    return Board(int(match[1]), int(match[2] or match[1]))


def is_chess(text: str) -> bool:
    return bool(_CHESS.fullmatch(text.strip().lower()))


def chess_square(text: str, board: Board) -> Square:
    """Of a chess name, which may be off the board. Files run a to z, then aa, ab and so on."""
    match = _CHESS.fullmatch(text.strip().lower())
    assert match
    col = 0
    for letter in match[1]:
        col = 26 * col + ord(letter) - ord("a") + 1
    return board.rows + 1 - int(match[2]), col


def file_name(col: int) -> str:
    letters = ""
    while col > 0:
        col, letter = divmod(col - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return letters


def chess_name(square: Square, board: Board) -> str:
    return f"{file_name(square[1])}{board.rows + 1 - square[0]}"


def node_named(text: str, graph: Graph) -> Node:
    """Return the node that a word stands for; or if there is none, the word or its number."""
    whole = re.fullmatch(r"(-?[0-9]{1,30})(\.0*)?", text.strip().replace("−", "-"))
    number = int(whole[1]) if whole else text
    readings = (text, " ".join(text.split()), number, text.strip("'\""))
    return next(filter(graph.is_free, readings), number)


class Notation(NamedTuple):
    """How a user writes the nodes of one board or graph, and so should read them."""

    ground: Ground
    chess: bool = False
    base: int = 1
    xy: bool = False
    """Whether the column comes first."""
    has_flags: bool = True
    """Whether the user is at a command line, so that a message may name a flag."""

    def flag(self, words: str) -> str:
        """Return words about a flag in brackets, to end a message with."""
        return f" ({words})" if self.has_flags else ""

    def square(self, first: int, second: int) -> Square:
        """The square that the user's two numbers stand for."""
        row, col = (second, first) if self.xy else (first, second)
        return row + 1 - self.base, col + 1 - self.base

    def name(self, node: Node) -> str:
        if isinstance(self.ground, Graph):
            return printable(str(node))
        if self.chess and isinstance(self.ground, Board) and node[1] > 0:
            return chess_name(node, self.ground)
        row, col = node[0] - 1 + self.base, node[1] - 1 + self.base
        return f"{col},{row}" if self.xy else f"{row},{col}"

    def route(self, nodes: Iterable[Node]) -> str:
        return " ".join(map(self.name, nodes))

    def rewrite(self, sentence: str) -> str:
        """With each `(row, col)` as the user would type it."""
        if isinstance(self.ground, Graph):
            return sentence
        return re.sub(
            r"\((-?\d+), (-?\d+)\)", lambda m: self.name((int(m[1]), int(m[2]))), sentence
        )

    def parse(self, text: str, what: str = "square") -> Node:
        """Return a square of the board, which may be a wall, or a node of the graph."""
        ground, typed = self.ground, text.strip().lower().replace("−", "-")
        if isinstance(ground, Graph):
            return ground.free_square(node_named(text, ground), what)
        if match := _PAIR.fullmatch(typed):
            square = self.square(int(match[1]), int(match[2]))
        elif is_chess(typed) and isinstance(ground, Board):
            square = chess_square(typed, ground)
        else:
            chess = ", or a name such as a1" if ground.is_finite else ""
            order = "COL,ROW" if self.xy else "ROW,COL"
            raise InputError(f"{quote(text)} is no square; write {order} such as 1,2{chess}")
        if not isinstance(ground, Board):
            return ground.free_square(square, what)
        if square in ground:
            return square
        if not match:
            extent = f"a1 to {chess_name((1, ground.cols), ground)}"
            raise InputError(
                f"the {what} {typed} is off the {ground} board, which runs from {extent}"
            )
        raise InputError(
            f"the {what} ({match[1]}, {match[2]}) is off the {ground} board; {self._extent(square)}"
        )

    def _extent(self, beyond: Square) -> str:
        last_row, last_col = (side - 1 + self.base for side in self.ground.shape)
        extent = (
            f"rows run from {self.base} to {last_row} and columns from {self.base} to {last_col}"
        )
        may_count_from_0 = self.has_flags and self.base == 1 and 0 in beyond
        return f"{extent}, or with --base 0 from 0" if may_count_from_0 else extent

    def parse_free(self, text: str, what: str) -> Node:
        if not self.ground.is_free(node := self.parse(text, what)):
            raise InputError(f"the {what} {self.name(node)} is on a wall; choose a free square")
        return node
