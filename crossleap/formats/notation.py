"""Board sizes and squares as people type them."""

import re

from crossleap.errors import InputError, quote
from crossleap.model import Board, Square

_CHESS = re.compile(r"([a-z]{1,5})([0-9]{1,9})")
_PAIR = re.compile(r"[(\[]?\s*(-?[0-9]{1,30})\s*[,\s]\s*(-?[0-9]{1,30})\s*[)\]]?")


def parse_size(text: str) -> Board:
    """`8`, `5x6`, `5X6` or `5×6`."""
    match = re.fullmatch(r"([0-9]{1,30})(?:\s*[x×*х]\s*([0-9]{1,30}))?", text.strip().lower())
    if not match:
        raise InputError(f"{quote(text)} is no board size; write ROWSxCOLS, such as 8x8")
    return Board(int(match[1]), int(match[2] or match[1]))


def is_chess(text: str) -> bool:
    return bool(_CHESS.fullmatch(text.strip().lower()))


def parse_square(text: str, board: Board, what: str = "square") -> Square:
    """`row,col` or a chess name. Files run a to z, then aa, ab and so on.

    >>> parse_square("A1", Board(8, 8)), parse_square("(1, 2)", Board(8, 8))
    ((8, 1), (1, 2))
    """
    typed = text.strip().lower()
    if match := _PAIR.fullmatch(typed):
        return board.square((int(match[1]), int(match[2])), what)
    if not (match := _CHESS.fullmatch(typed)):
        raise InputError(
            f"{quote(text)} is no square; write ROW,COL such as 1,2, or a name such as a1"
        )
    col = 0
    for letter in match[1]:
        col = 26 * col + ord(letter) - ord("a") + 1
    if (square := (board.rows + 1 - int(match[2]), col)) not in board:
        last = chess_name((1, board.cols), board)
        raise InputError(
            f"the {what} {typed} is off the {board} board, which runs from a1 to {last}"
        )
    return square


def file_name(col: int) -> str:
    letters = ""
    while col > 0:
        col, letter = divmod(col - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return letters


def chess_name(square: Square, board: Board) -> str:
    return f"{file_name(square[1])}{board.rows + 1 - square[0]}"


def square_name(square: Square, board: Board, chess: bool) -> str:
    return chess_name(square, board) if chess else f"{square[0]},{square[1]}"
