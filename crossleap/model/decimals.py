"""Arithmetic on Decimals that loses no digit, whatever context the caller has set."""

from contextlib import AbstractContextManager
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, localcontext

REPEATING_DIGITS = 40


class Repeating(Decimal):
    """The first digits of a fraction, such as 1/3, that no decimal holds."""


def _context(digits: int) -> Context:
    return Context(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, clamp=0, flags=[], traps=[])


_EXACT = _context(MAX_PREC)


def exact_arithmetic() -> AbstractContextManager[Context]:
    """Inside this, sums, products and shifts of Decimals are exact."""
    return localcontext(_EXACT)


def places_of(number: Decimal) -> int:
    return max(0, -int(number.normalize(_EXACT).as_tuple().exponent))


def of_ratio(numerator: int, denominator: int) -> Decimal:
    places = denominator.bit_length()  # enough, if any number of places is
    units, rest = divmod(numerator * 10**places, denominator)
    if rest:
        return Repeating(_context(REPEATING_DIGITS).divide(numerator, denominator))
    return Decimal(units).scaleb(-places, _EXACT).normalize(_EXACT)
