"""A grid's symbols that are digits. Rules may compare one with the number or with its text."""

import ast
from functools import cache
from pathlib import Path
from typing import Any

from crossleap.contest.tasks.language.spec import Spec
from crossleap.text import read_text

FIRST_VERSION_WITH_NUMBERS = 4


class NumberSymbol(int):
    """A number that also equals its text."""

    def __eq__(self, other: object) -> bool:
        return str(self) == other if isinstance(other, str) else int(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


class TextSymbol(str):
    """Digits that also equal their number."""

    def __eq__(self, other: object) -> bool:
        return int(self) == other if isinstance(other, int) else str.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def symbol_for_rules(spec: Spec, symbol: int | str) -> int | str:
    """Return a square's value as rules see it.

    A set or a dict finds it under one type only. That is the one which the rules' own sets and
    dicts have, and otherwise the one which the task file gives.
    """
    if isinstance(symbol, int) or not symbol.removeprefix("-").isdecimal():
        return symbol
    keys = _literal_keys(spec.rules_path) if spec.rules_path else set()
    if (symbol in keys) != (int(symbol) in keys):
        is_a_number = int(symbol) in keys and not _has_text(spec.rules_path, symbol)
    else:
        is_a_number = spec.file.version >= FIRST_VERSION_WITH_NUMBERS and _is_number(spec, symbol)
    return NumberSymbol(symbol) if is_a_number else TextSymbol(symbol)


def _is_number(spec: Spec, symbol: str) -> bool:
    grid = spec.file.grid
    given = (grid.free, grid.wall, grid.start, grid.goal)
    listed = [one for some in given for one in (some if isinstance(some, list) else [some])]
    return grid.json == "numbers" or int(symbol) in listed


@cache
def _parsed(source: str) -> list[ast.AST]:
    return list(ast.walk(ast.parse(source)))


def _literal_keys(rules: Path) -> set[object]:
    nodes = _parsed(read_text(rules))
    keys: list[ast.expr | None] = [x for n in nodes if isinstance(n, ast.Set) for x in n.elts]
    keys += [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
    return {key.value for key in keys if isinstance(key, ast.Constant)}


def _has_text(rules: Path | None, symbol: str) -> bool:
    nodes = _parsed(read_text(rules)) if rules else []
    return any(isinstance(node, ast.Constant) and node.value == symbol for node in nodes)


@cache
def symbol_array_type() -> Any:
    """Return a class of NumPy arrays of symbols, in which digits equal their number too."""
    import numpy as np

    class SymbolArray(np.ndarray[Any, Any]):
        def __eq__(self, other: Any) -> Any:
            is_mixed = self.dtype.kind == "U" and isinstance(other, int | np.integer)
            return np.asarray(self) == (str(other) if is_mixed else other)

        def __ne__(self, other: Any) -> Any:
            return ~(self == other)

    return SymbolArray
