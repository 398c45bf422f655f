"""A task's limits. Either end of one may be an expression in other fields."""

import ast
import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from crossleap.errors import InputError, quote
from crossleap.formats.structured import KeyedError
from crossleap.harness.cases.instance import WIDEST

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
}
_FUNCTIONS: dict[str, Any] = {"min": min, "max": max}
_LARGEST_POWER = 64


class Formula(NamedTuple):
    """A limit that depends on other fields."""

    low: str
    high: str

    @property
    def names(self) -> list[str]:
        parts = (node for text in self for node in ast.walk(_parsed(text)))
        used = (node.id for node in parts if isinstance(node, ast.Name))
        return [name for name in dict.fromkeys(used) if name not in _FUNCTIONS]

    def at(self, values: Mapping[str, int]) -> range:
        """Return what it allows when the other fields have these values. That may be nothing."""
        low, high = (_value(_parsed(text), values) for text in self)
        return range(low, high + 1)

    def widest(self, limits: Mapping[str, range]) -> range:
        """Return all that it allows at the ends of the other fields' limits."""
        for name in self.names:
            if name not in limits:
                raise InputError(f"it depends on {name}, which needs a limit of its own first")
        ends = product(*((limits[name][0], limits[name][-1]) for name in self.names))
        spans = [self.at(dict(zip(self.names, values, strict=True))) for values in ends]
        return range(min(span.start for span in spans), max(span.stop for span in spans))


@cache
def _parsed(text: str) -> ast.expr:
    try:
        return ast.parse(text.strip().replace("^", "**"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        raise InputError(
            f'{quote(text)} is no expression; write it as in "n * (n - 1) / 2"'
        ) from None


def _value(node: ast.expr, values: Mapping[str, int]) -> int:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name) if name in values:
            return values[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand, values)
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            base, power = _value(left, values), _value(right, values)
            if 0 <= power <= _LARGEST_POWER and abs(base) <= WIDEST:
                return int(base**power)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            with suppress(ZeroDivisionError):
                return _OPERATORS[type(op)](_value(left, values), _value(right, values))
        case ast.Call(func=ast.Name(id=name), args=[_, *_] as given) if name in _FUNCTIONS:
            return int(_FUNCTIONS[name](_value(argument, values) for argument in given))
    raise InputError(
        f"{quote(ast.unparse(node))} cannot be worked out; use whole numbers, fields, + - * / "
        "^, min and max"
    )


def formula_of(limit: object) -> Formula | None:
    """Return a limit as a formula, if one of its ends is text."""
    low, high = limit if isinstance(limit, tuple) else (limit, limit)
    return Formula(str(low), str(high)) if isinstance(low, str) or isinstance(high, str) else None


def limit_range(limit: object, key: str, least: int = -WIDEST, most: int = WIDEST) -> range:
    if limit is None:
        raise KeyedError(f"limits.{key} is missing; add {key} = [LOW, HIGH]", "limits")
    low, high = limit if isinstance(limit, tuple) else (limit, limit)
    if not (isinstance(low, int) and least <= low <= high <= most):
        raise KeyedError(
            f"limits.{key} must be [LOW, HIGH] with {least} <= LOW <= HIGH <= {most}", key
        )
    return range(low, high + 1)
