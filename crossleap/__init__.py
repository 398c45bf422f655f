"""Shortest paths, reachability and tours of pieces on boards, proved or cross-checked.

>>> from crossleap import Board, ShortestPath, solve
>>> solve(ShortestPath(Board(8, 8), "knight", start=(1, 1), goals=[(8, 8)])).moves
6
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# A checkout keeps backends/ and cases/ beside this package, where a wheel has them inside it.
_checkout = os.path.dirname(os.path.dirname(__file__))
if os.path.isfile(os.path.join(_checkout, "backends", "formula.py")):
    __path__.append(_checkout)

if TYPE_CHECKING:
    from crossleap.api import cross_check, distances, shortest_paths, solve, verify
    from crossleap.engine import Comparison
    from crossleap.errors import CrossleapError, InputError, UndecidedError, WrongAnswerError
    from crossleap.formats.maps import read_map
    from crossleap.formats.stored.cases import Case, read_cases
    from crossleap.model import (
        FEATURES,
        Answer,
        BestPath,
        Board,
        DecimalCost,
        Distances,
        Endless,
        Expect,
        Graph,
        KShortest,
        Piece,
        Problem,
        Reach,
        Result,
        RootSum,
        ShortestPath,
        SimplePath,
        Square,
        Tour,
    )
    from crossleap.plugin.backend import Backend, Cnf, Run
    from crossleap.plugin.modelling import ModelBackend
    from crossleap.space import Space, moves_from, space_of

__all__ = [
    "FEATURES",
    "Answer",
    "Backend",
    "BestPath",
    "Board",
    "Case",
    "Cnf",
    "Comparison",
    "CrossleapError",
    "DecimalCost",
    "Distances",
    "Endless",
    "Expect",
    "Graph",
    "InputError",
    "KShortest",
    "ModelBackend",
    "Piece",
    "Problem",
    "Reach",
    "Result",
    "RootSum",
    "Run",
    "ShortestPath",
    "SimplePath",
    "Space",
    "Square",
    "Tour",
    "UndecidedError",
    "WrongAnswerError",
    "cross_check",
    "distances",
    "moves_from",
    "read_cases",
    "read_map",
    "shortest_paths",
    "solve",
    "space_of",
    "verify",
]

_HOMES = (
    "errors",
    "model",
    "space",
    "plugin.backend",
    "plugin.modelling",
    "api",
    "formats.maps",
    "formats.stored.cases",
)


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that a command loads only what it needs."""
    if name in __all__:
        for home in _HOMES:
            if (value := getattr(import_module(f"crossleap.{home}"), name, None)) is not None:
                globals()[name] = value
                return value
    raise AttributeError(f"module 'crossleap' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
