"""The ways in which a check ends early."""

from typing import Any

Json = Any
"""A value from a file. Its whole numbers are ints, and its other numbers are Fractions."""


class UnreadableError(Exception):
    """A file is no case, or no result."""


class FalseClaimError(Exception):
    """A claim of the result, or a step of its certificate, is false."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise FalseClaimError(otherwise)


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise UnreadableError(otherwise)


def whole_numbers(value: Json, what: str, count: int | None = None) -> list[int]:
    """Return a part of a certificate that must be a list of whole numbers."""
    require(isinstance(value, list), f"{what} must be a list")
    require(all(type(number) is int for number in value), f"{what} must be whole numbers")
    require(count is None or len(value) == count, f"{what} must be {count} numbers")
    return list(value)


def listed(value: Json, what: str) -> list[Json]:
    require(isinstance(value, list), f"{what} must be a list")
    return list(value)
