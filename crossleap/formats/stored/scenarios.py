"""MovingAI scenario files: a line for each `octile` query on a map, with its published length."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PureWindowsPath

from crossleap.errors import InputError, at, quote
from crossleap.formats.maps import parse_map
from crossleap.formats.notation import Notation
from crossleap.model import Board, Expect, Piece, ShortestPath
from crossleap.text import filled_lines, place_of, read_text

_LINE = re.compile(r"[0-9]+\s+(\S.*?)" + r"\s+([0-9]{1,9})" * 6 + r"\s+([0-9]{1,18}(?:\.[0-9]*)?)")


def parse_scenarios(text: str, path: Path) -> Iterator[tuple[ShortestPath, str, str, Expect]]:
    """Each one's problem, name, source and known answer."""

    @cache
    def board_of(name: str) -> Board:
        named = PureWindowsPath(name)  # which takes either slash
        places = [Path(named.as_posix()), path.parent / named.as_posix(), path.parent / named.name]
        if not (found := next((place for place in places if place.is_file()), None)):
            raise InputError(
                f"there is no map {quote(name)}; put {quote(named.name)} beside this file"
            )
        with at(place_of(found)):
            return parse_map(read_text(found)).board

    lines, piece = list(filled_lines(text)), Piece("octile")
    if lines and re.fullmatch(r"version\s+1(\.0*)?", lines[0][1].lower()):
        del lines[0]
    if not lines:
        raise InputError("it holds no scenario")
    for number, line in lines:
        with at(f"line {number}"):
            if len(line) > 1000 or not (match := _LINE.fullmatch(line)):
                raise InputError(
                    "expected a bucket, a map, its width and height, x and y of the start and of "
                    f"the goal, and a length, not {quote(line)}"
                )
            board, length = board_of(match[1]), match[8]
            if (int(match[3]), int(match[2])) != board.shape:
                raise InputError(
                    f"it says that the map is {match[2]} wide and {match[3]} high, and the map is "
                    f"{board.cols} by {board.rows}"
                )
            notation = Notation(board, base=0, xy=True)
            start = notation.parse_free(f"{match[4]},{match[5]}", "start")
            goal = notation.parse_free(f"{match[6]},{match[7]}", "goal")
            cost = float(length) if "." in length else int(length)
            # Some files keep a query with no path, and give it the length 0.
            expect = Expect("none") if not cost and start != goal else Expect(cost=cost)
            yield (
                ShortestPath(board, piece, start, [goal]),
                f"{path.name} line {number}",
                path.name,
                expect,
            )
