"""Inputs whose positions are squares. With no sides, they lie on the endless board."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from crossleap.contest.tasks.inputs.plain import PlainInput, outside
from crossleap.contest.tasks.inputs.square_names import read_square, write_square
from crossleap.contest.tasks.language.spec import ENDS
from crossleap.contest.tasks.language.template import PARTS
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.errors import InputError
from crossleap.formats.routes.directions import stepped
from crossleap.harness.cases.instance import Extents, Instance, Place, Position
from crossleap.model import Endless, Ground, Node, Piece


class EndlessInput(PlainInput):
    """Squares that fields give, with no board round them."""

    noun = "square"
    has_positions = True

    def setting(self) -> str:
        moved = f" The piece moves as a {self.spec.piece}." if self.spec.piece else ""
        return f"Rows and columns are numbered from {self.base}.{moved}"

    def ends(self, test: Instance, end: str) -> list[Position]:
        return test.named(end) or self.fixed_ends(test, end)

    def fixed_ends(self, test: Instance, end: str) -> list[Position]:
        fixed, level = getattr(self.spec.file, end), (1,) * len(test.shape[2:])
        return [level + tuple(x + 1 - self.base for x in fixed)] if fixed else []

    def _with_ends(self, test: Instance, ends: dict[str, Position]) -> Instance:
        others = [(name, place) for name, place in test.places if name not in ends]
        return replace(test, places=(*others, *ends.items()))

    def extents(self, test: Instance) -> Extents:
        found, shift = super().extents(test), self.base - 1
        for name in self.spec.places:
            axes = zip(*(place[::-1] for place in test.named(name)), strict=True)
            for part, axis in zip(PARTS[::-1], axes, strict=False):
                found[f"{name}_{part}"] = min(axis) + shift, max(axis) + shift
        return found

    def measures(self, test: Instance) -> Extents:
        apart = self._distance(test)
        return self.extents(test) | ({} if apart is None else {"distance": (apart, apart)})

    def _distance(self, test: Instance) -> int | None:
        """Return the rows and columns between the ends, if the task limits that."""
        limited = self.single_ends() if "distance" in self.spec.limits else ()
        ends = [place for end in limited for place in self.ends(test, end)[:1]]
        return sum(abs(a - b) for a, b in zip(*ends, strict=True)) if len(ends) == 2 else None

    def shape(self, test: Instance) -> tuple[int, ...]:
        if not (places := [place for end in ENDS for place in self.ends(test, end)]):
            return super().shape(test)
        return tuple(max(axis) - min(axis) + 1 for axis in zip(*places, strict=True))

    def size_in_words(self, test: Instance) -> str:
        return "x".join(map(str, self.shape(test)))

    def _flaws_of_ends(self, test: Instance) -> Iterator[str]:
        yield from super()._flaws_of_ends(test)
        if (apart := self._distance(test)) is not None:
            limit = self.spec.limits["distance"]
            yield from outside("the rows and columns between the ends", apart, limit)

    def piece(self, test: Instance) -> Piece:
        if self.spec.piece or not test.values("p"):
            return super().piece(test)
        return Piece((test.number("p"), test.number("q")))

    def ground(self, test: Instance) -> tuple[Ground, Piece | None]:
        return Endless(), self.piece(test)

    @cached_property
    def is_one_word(self) -> bool:
        """Whether the output writes a square as one word."""
        square = self.spec.file.output.square
        is_as_the_input = not square and not set(ENDS).isdisjoint(self.spec.fields)
        return is_as_the_input or square == self.spec.file.squares

    @cached_property
    def square_form(self) -> str:
        """The output's template for a square of several words."""
        output = self.spec.file.output
        parts = ["level"] * len(self.spec.sides[2:]) + output.order.split()
        usual = " ".join(f"{{{part}}}" for part in parts)
        return usual if self.is_one_word else output.square or usual

    def name(self, test: Instance, position: Position) -> str:
        if self.is_one_word:
            return write_square(self.spec, test, position)
        parts = zip(PARTS[::-1], (x - 1 + self.base for x in position[::-1]), strict=False)
        return self.square_form.format(**dict(parts))

    def read_position(self, test: Instance, words: Tokens) -> Position:
        if not self.is_one_word:
            parts = words.numbers_in(self.square_form, "a coordinate")
            return tuple(parts[part] + 1 - self.base for part in PARTS if part in parts)
        word = words.word("a square")
        try:
            return read_square(self.spec, test.shape, word, "a square")
        except InputError as error:
            raise words.error(str(error)) from None

    def moved(self, test: Instance, place: Place, step: tuple[int, int]) -> Place:
        """Return the square one step on, which may be off the board."""
        square = stepped((place[-2], place[-1]), step, test.shape[-2:], self.spec.file.wrap)
        return (*place[:-2], *square)

    def for_rules(self, position: Position) -> Node:
        return tuple(x - 1 for x in position)

    def from_rules(self, square: Node) -> Position | None:
        return tuple(x + 1 for x in square) if isinstance(square, tuple) else None
