"""Inputs on a board with sides, perhaps with a grid or a list of walls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import inf, prod

from crossleap.contest.tasks.inputs.plain import outside
from crossleap.contest.tasks.inputs.squares import EndlessInput
from crossleap.contest.tasks.language.spec import CORNERS, ENDS, LINES
from crossleap.contest.tasks.language.template import SIDES
from crossleap.harness.cases.instance import Extents, Instance, Position
from crossleap.model import Board, Ground, Piece, Square

LARGEST_DRAWN = 30
ROOM_FOR_THE_ENDS = 2
"""The squares that the start and the goal take from the marks and the walls."""


class GridInput(EndlessInput):
    """A board. Its cells are walls, marks, numbers or costs."""

    has_table = True

    def ends(self, test: Instance, end: str) -> list[Position]:
        marks = (mark for mark in self.spec.alphabet.marks if mark.role == end)
        marked = [place for mark in marks for code in mark.codes for place in test.where(code)]
        return marked or super().ends(test, end)

    def fixed_ends(self, test: Instance, end: str) -> list[Position]:
        if not isinstance(fixed := getattr(self.spec.file, end), str):
            return super().fixed_ends(test, end)
        *levels, rows, cols = test.shape
        sides = {"top": (-2, 1), "bottom": (-2, rows), "left": (-1, 1), "right": (-1, cols)}
        wanted = [sides[word] for word in fixed.split() if word in sides]
        if fixed in CORNERS:
            level = [levels[0] if end == "goal" else 1] if levels else []
            return [(*level, wanted[0][1], wanted[1][1])]
        return [place for place in test.border() if all(place[axis] == x for axis, x in wanted)]

    def single_ends(self) -> list[str]:
        return [end for end in ENDS if getattr(self.spec.file, end) not in LINES]

    def is_wall(self, test: Instance, position: Position) -> bool:
        return bool(test.cells) and test.cells[test.index(position)] in self.spec.alphabet.walls

    def amounts(self, test: Instance) -> dict[str, int]:
        found = super().amounts(test) | dict(zip(SIDES[2::-1], test.shape[::-1], strict=False))
        found |= {"size": test.shape[-1], "squares": test.size}
        if limit := self.spec.lists.get("wall"):
            found[limit] = test.cells.count(self.spec.alphabet.walls[0])
        return found

    def measures(self, test: Instance) -> Extents:
        alphabet = self.spec.alphabet
        counts = {
            mark.limit_name: sum(map(test.cells.count, mark.codes)) for mark in alphabet.marks
        }
        if alphabet.sets:
            counts["sets"] = len([group for group in alphabet.sets if group[0] in test.cells])
        return super().measures(test) | {name: (count, count) for name, count in counts.items()}

    def limits_to_reach(self) -> dict[str, range]:
        """Marks and walls need only range as far as a board has room."""
        spec = self.spec
        marks = {mark.limit_name: mark.count for mark in spec.alphabet.marks}
        limits = super().limits_to_reach() | marks
        squares = min(prod(side[-1] for side in spec.sides), spec.limits.get("squares", [inf])[-1])
        for name in {*marks, spec.lists.get("wall", "")}.intersection(limits):
            least, most = limits[name][0], min(limits[name][-1], int(squares) - ROOM_FOR_THE_ENDS)
            limits[name] = range(least, max(least, most) + 1)
        return limits

    def shape(self, test: Instance) -> tuple[int, ...]:
        return test.shape

    def flaws(self, test: Instance) -> Iterator[str]:
        for name in (name for name, place in test.places if not test.holds(place)):
            yield f"the {name} is off the board"
        yield from super().flaws(test)

    def _flaws_of_shape(self, test: Instance) -> Iterator[str]:
        if self.spec.is_square and test.shape[-1] != test.shape[-2]:
            yield f"the grid must be square, not {test.shape[-2]}x{test.shape[-1]}"

    def _flaws_of_cells(self, test: Instance) -> Iterator[str]:
        spec, alphabet = self.spec, self.spec.alphabet
        for mark in alphabet.marks:
            count = sum(map(test.cells.count, mark.codes))
            if mark.role in ENDS and not count and mark.count[0]:
                yield f"the grid has no {mark.role}; mark one with {alphabet.value(mark.codes[0])}"
            elif mark.role in ENDS and count > 1 == mark.count[-1]:
                yield f"the grid has a second {mark.role}; keep one"
            yield from outside(f"the number of squares marked {mark.role}", count, mark.count)
        if alphabet.sets:
            found = Counter({code: test.cells.count(code) for code in chain(*alphabet.sets)})
            counts = spec.limits.get("sets", range(len(alphabet.sets) + 1))
            if not any(found == Counter(chain(*alphabet.sets[:count])) for count in counts):
                first = f"the first {counts[0]} to {counts[-1]}"
                yield f"the grid must have {first} of the sets, each once"
        if spec.file.grid.permutation and sorted(test.cells) != list(range(test.size)):
            yield f"the grid must have each of its {test.size} lowest numbers once"
        if spec.wants_table and test.cells and 0 not in self.wall_mask(test):
            yield "every square is a wall"
        if "border" in spec.file.promises and not all(self.is_wall(test, x) for x in test.border()):
            yield "the task promises a border of walls, and this grid has a gap in it"

    def _flaws_of_end(self, test: Instance, end: str, places: list[Position]) -> Iterator[str]:
        if not all(map(test.holds, places)):
            yield f"the {end} is off the board"
        elif not self.spec.file.ends_on_walls and any(self.is_wall(test, x) for x in places):
            yield f"the {end} is on a wall; choose a free square"

    def repaired(self, test: Instance) -> Instance:
        """Return it with the border and the free ends that the task promises."""
        file, alphabet = self.spec.file, self.spec.alphabet
        if file.grid.permutation:
            ranks = test.table().ravel().argsort(kind="stable").argsort()
            test = test.with_table(ranks, alphabet.size)
        if not test.cells or not alphabet.walls:
            return super().repaired(test)
        table = test.table()
        for place in test.border() if "border" in file.promises else ():
            table.flat[test.index(place)] = alphabet.walls[0]
        for end in () if file.ends_on_walls else self.single_ends():
            for place in filter(test.holds, self.ends(test, end)):
                if table.flat[test.index(place)] in alphabet.walls:
                    table.flat[test.index(place)] = 0
        return super().repaired(test.with_table(table, alphabet.size))

    def board(self, test: Instance) -> Board:
        alphabet, (rows, cols), wrap = self.spec.alphabet, test.shape[-2:], self.spec.file.wrap
        if not test.cells:
            return Board(rows, cols, wrap=wrap)
        costs = None
        if alphabet.prices is not None:
            prices = {code: alphabet.cost(code) for code in set(test.cells)}
            flat = list(map(prices.__getitem__, test.cells))
            costs = [flat[begin : begin + cols] for begin in range(0, len(flat), cols)]
        return Board.from_mask(rows, cols, self.wall_mask(test), wrap=wrap, costs=costs)

    def ground(self, test: Instance) -> tuple[Ground, Piece | None]:
        return self.board(test), self.piece(test)

    def first_cost(self, test: Instance, route: Sequence[Position]) -> int:
        if self.spec.alphabet.prices is None:
            return 1
        first = route[0] if route else self.free_ends(test)[0][0]
        return self.spec.alphabet.cost(test.cells[test.index(first)])

    def table_size(self, test: Instance) -> int:
        return test.size

    def index(self, test: Instance, position: Position) -> int:
        return test.index(position)

    def entry_name(self, test: Instance, index: int) -> str:
        return self.name(test, test.at(index))

    def table_columns(self, test: Instance) -> int:
        return test.shape[-1]

    def wall_mask(self, test: Instance) -> bytes:
        return self.spec.alphabet.mask(test.cells)

    def picture(self, test: Instance, route: Sequence[Position]) -> str | None:
        """A mark is drawn as itself. A whole line of goals is not marked."""
        if len(test.shape) != 2 or max(test.shape) > LARGEST_DRAWN:
            return None
        from crossleap.formats.text_boards import draw

        alphabet, labels = self.spec.alphabet, dict[Square, str]()
        for end in reversed(self.single_ends()):
            free = (place for place in self.ends(test, end) if not self.is_wall(test, place))
            labels |= dict.fromkeys(free, end[0].upper())
        own = [code for mark in alphabet.marks if mark.role not in ENDS for code in mark.codes]
        for code in (*own, *chain(*alphabet.sets)):
            labels |= {(row, col): str(alphabet.value(code)) for row, col in test.where(code)}
        labels |= {place: str(step) for step, place in enumerate(route)}
        mask = self.wall_mask(test) or bytes(test.size)
        return draw(Board.from_mask(test.shape[0], test.shape[1], mask), labels)
