"""Fields that are words or have decimals. A test keeps each value as a whole number, its code."""

import re
from fractions import Fraction
from typing import Annotated, NamedTuple

import msgspec

from crossleap.errors import InputError, quote
from crossleap.harness.cases.instance import code_of, word_of
from crossleap.model.cost import decimal_text

_DECIMAL = re.compile(r"[-+]?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")


class Words(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A field that is text."""

    length: int | tuple[int, int] | str
    """One length, a range of them, or the name of a limit that words of one length share."""
    letters: Annotated[str, msgspec.Meta(min_length=1)] = "0123456789"

    def code(self, text: str, what: str) -> int:
        has_its_length = not isinstance(self.length, int) or len(text) == self.length
        if not has_its_length or not set(text) <= set(self.letters):
            many = self.length if isinstance(self.length, int) else "made"
            raise InputError(f"{what} must be {many} of {self.letters}, not {quote(text)}")
        return code_of(text)

    def text(self, code: int) -> str:
        return word_of(code)

    def value(self, code: int) -> str:
        return word_of(code)


class Decimals(NamedTuple):
    """A field whose code counts units of its last decimal place."""

    places: int

    def code(self, text: str, what: str) -> int:
        if not _DECIMAL.fullmatch(text):
            raise InputError(f"{what} must be a number, not {quote(text)}")
        units = Fraction(text) * 10**self.places
        if units != int(units):
            raise InputError(
                f"{what} is {text}, with more than {self.places} decimals; raise them in `decimals`"
            )
        return int(units)

    def text(self, code: int) -> str:
        whole, _, fraction = decimal_text(code, self.places).partition(".")
        return f"{whole}.{fraction.rstrip('0') or '0'}"

    def value(self, code: int) -> float:
        return float(self.text(code))


Codec = Words | Decimals
