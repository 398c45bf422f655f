"""Fields that are words of one length, such as the four digits of a lock."""

from typing import Annotated

import msgspec

from crossleap.errors import InputError, quote


class Words(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A test keeps a word as its number, so that it is drawn and shrunk as any number is."""

    length: Annotated[int, msgspec.Meta(ge=1, le=60)]
    letters: Annotated[str, msgspec.Meta(min_length=1)] = "0123456789"

    @property
    def count(self) -> int:
        return int(len(self.letters) ** self.length)

    def number(self, word: str, what: str) -> int:
        if len(word) != self.length or not set(word) <= set(self.letters):
            raise InputError(f"{what} must be {self.length} of {self.letters}, not {quote(word)}")
        number = 0
        for letter in word:
            number = number * len(self.letters) + self.letters.index(letter)
        return number

    def word(self, number: int) -> str:
        base = len(self.letters)
        places = range(self.length - 1, -1, -1)
        return "".join(self.letters[number // base**place % base] for place in places)
