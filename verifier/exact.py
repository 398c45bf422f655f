"""Exact numbers. The only floats are infinity, for "no route", and minus infinity."""

from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering
from math import inf
from typing import Any

Rational = int | Fraction
Number = Any
"""A Rational, a Surd, or an infinity. Python's operators work on any two of them."""

FLOAT_ERROR = Fraction(1, 10**15)
"""The share of a number that is lost when it is written as a floating-point number."""

LEAST_FLOAT = Fraction(1, 2**1074)


@total_ordering
@dataclass(frozen=True, eq=False)
class Surd:
    """The number `plain` + `roots`·√2."""

    plain: Rational
    roots: Rational

    def __add__(self, other: Number) -> Number:
        if isinstance(other, float):
            return other
        plain, roots = parts(other)
        return Surd(self.plain + plain, self.roots + roots)

    def __mul__(self, factor: Rational) -> "Surd":
        return Surd(self.plain * factor, self.roots * factor)

    def __neg__(self) -> "Surd":
        return self * -1

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __abs__(self) -> "Surd":
        return max(self, -self)

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: Number) -> bool:
        return parts(other) == (self.plain, self.roots)

    def __lt__(self, other: Number) -> bool:
        if isinstance(other, float):
            return other == inf
        plain, roots = parts(self - other)
        # Squaring while keeping the sign keeps the order, and (roots·√2)² is 2·roots².
        return bool(plain * abs(plain) + 2 * roots * abs(roots) < 0)

    def __float__(self) -> float:
        return float(self.plain + self.roots * 2**0.5)


ROOT_TWO = Surd(0, 1)


def parts(number: Number) -> tuple[Number, Number]:
    """Return the part without √2, and how many times √2 is added to it."""
    return (number.plain, number.roots) if isinstance(number, Surd) else (number, 0)


def is_number(value: object) -> bool:
    return type(value) in (int, Fraction)


def decimal_places(number: Rational) -> int:
    places = 0
    while 10**places % number.denominator:
        places += 1
    return places


def is_near(number: Number, other: Number, share: Rational) -> bool:
    """Return whether they differ by at most that share of `other`."""
    return bool(abs(number - other) <= abs(other) * share)


def is_float_of(written: Rational, number: Number) -> bool:
    """Return whether they differ by no more than writing `number` as a float explains."""
    plain, roots = parts(number)
    lost = (abs(plain) + 2 * abs(roots)) * FLOAT_ERROR + LEAST_FLOAT
    return bool(abs(written - number) <= lost)


def text_of(number: Number) -> str:
    return str(number) if isinstance(number, int) else f"{float(number):.15g}"
