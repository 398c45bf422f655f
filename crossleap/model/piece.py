"""Pieces: leapers, sliders and their unions."""

import re
from dataclasses import dataclass, field

from crossleap.errors import InputError, quote, unknown
from crossleap.limits import MAX_LEAP, MAX_PIECE_PARTS
from crossleap.model.board import whole

LEAPERS = {
    "knight": [(1, 2)],
    "king": [(0, 1), (1, 1)],
    "wazir": [(0, 1)],
    "ferz": [(1, 1)],
    "camel": [(1, 3)],
    "zebra": [(2, 3)],
    "giraffe": [(1, 4)],
    "antelope": [(3, 4)],
}
SLIDERS = {"bishop": [(1, 1)], "rook": [(0, 1)], "queen": [(0, 1), (1, 1)]}


@dataclass(frozen=True, init=False, repr=False)
class Piece:
    """A piece, by name, by leap or as a union. Pieces with the same leaps and slides are equal.

    >>> Piece("Knight") == Piece("2,1"), Piece("wazir+ferz") == Piece("king")
    (True, True)
    """

    leaps: frozenset[tuple[int, int]]
    """Each (p, q) has p <= q and stands for all its rotations and reflections. Never (0, 0)."""
    slides: frozenset[tuple[int, int]]
    """(0, 1) if it slides along rows and columns, (1, 1) if along diagonals."""
    parts: tuple[str, ...] = field(compare=False)

    def __init__(self, name: "str | tuple[int, int] | Piece") -> None:
        if isinstance(name, tuple | list) and len(name) == 2:
            name = ",".join(str(whole(side, "a leap", 0, MAX_LEAP)) for side in name)
        if not isinstance(name, str | Piece):
            raise InputError(f"a piece is a name or a leap such as '2,3', not {quote(name)}")
        typed = str(name).lower().split("+", MAX_PIECE_PARTS)
        if len(typed) > MAX_PIECE_PARTS:
            raise InputError(f"a union may join at most {MAX_PIECE_PARTS} pieces")
        leaps: set[tuple[int, int]] = set()
        slides: set[tuple[int, int]] = set()
        parts = []
        for part in map(str.strip, typed):
            if part in LEAPERS or part in SLIDERS:
                leaps.update(LEAPERS.get(part, ()))
                slides.update(SLIDERS.get(part, ()))
            elif match := re.fullmatch(r"[(\[]?\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})\s*[)\]]?", part):
                p, q = (whole(int(side), "a leap", 0, MAX_LEAP) for side in match.groups())
                leaps.add((min(p, q), max(p, q)))
                part = f"{p},{q}"
            else:
                raise unknown("piece", part, [*LEAPERS, *SLIDERS, "P,Q"])
            parts.append(part)
        object.__setattr__(self, "leaps", frozenset(leaps - {(0, 0)}))
        object.__setattr__(self, "slides", frozenset(slides))
        object.__setattr__(self, "parts", tuple(parts))

    def __str__(self) -> str:
        return "+".join(self.parts)

    def __repr__(self) -> str:
        return f"Piece({str(self)!r})"

    @property
    def leap(self) -> tuple[int, int] | None:
        """P and Q in the order given, for a piece that was given as one `P,Q`."""
        if len(self.parts) > 1 or "," not in self.parts[0]:
            return None
        p, q = self.parts[0].split(",")
        return int(p), int(q)
