"""An output with the distance of every position, or with the farthest, or how many have one."""

from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.contest.tasks.outputs.base import NO_ROUTE, OK, Output, grade_numbers
from crossleap.contest.tasks.search import Search
from crossleap.contest.tasks.task import ENDLESS, UNREACHED, Solver, Truth
from crossleap.errors import quote
from crossleap.harness.cases.instance import Instance
from crossleap.harness.grading import Grade
from crossleap.model import Distances, Result


def distances(search: Search, size: int, solver: Solver) -> tuple[Result, list[int]]:
    """Return who made the table, and the distance of each of `size` positions from the starts."""
    if not (starts := search.starts):
        return NO_ROUTE.but(status="found"), [UNREACHED] * size
    problem = Distances(search.ground, search.piece, starts, nearest=True)
    result, table = solver.table(problem)
    return result, search.by_position(table)


class TableOutput(Output):
    """The distances from the starts, or between all pairs."""

    @property
    def _claim(self) -> str:
        return "all_pairs" if "all_pairs" in self.spec.claims else "table"

    def truth(self, test: Instance, solver: Solver) -> Truth:
        search = self.moves.search(test, "everything")
        if self._claim == "all_pairs":
            result, table = solver.table(Distances(search.ground, search.piece))
        else:
            result, table = distances(search, self.input.table_size(test), solver)
        return Truth(None, result.but(status="unbounded") if ENDLESS in table else result, table)

    def _numbers(self, test: Instance, truth: Truth) -> dict[str, int] | None:
        """Return None if the farthest is asked for, and a free position is cut off."""
        table = truth.table or ()
        reachable = len(table) - table.count(UNREACHED)
        free = len(table) - self.input.wall_mask(test).count(1)
        if "farthest" in self.spec.claims and reachable < free:
            return None
        return {"farthest": max(table) + self.spec.first_counts, "reachable": reachable}

    def lacks_a_route(self, test: Instance, truth: Truth) -> bool:
        return self._numbers(test, truth) is None or super().lacks_a_route(test, truth)

    def _cells(self, test: Instance, truth: Truth) -> list[str]:
        table, mask, wall = truth.table or (), self.input.wall_mask(test), self.keys.wall
        first, unreachable = self.spec.first_counts, str(self.keys.unreachable)
        cells = [unreachable if x == UNREACHED else f"{x + first}" for x in table]
        if wall is None or not mask:
            return cells
        return [str(wall) if is_wall else x for x, is_wall in zip(cells, mask, strict=True)]

    def write(self, test: Instance, truth: Truth, case: int) -> str:
        if truth.result.status == "unbounded":
            return self.unbounded(test, case) + "\n"
        numbers = self._numbers(test, truth)
        claims = None if numbers is None else {name: str(x) for name, x in numbers.items()}
        if claims and self._claim in self.spec.claims:
            given = self.input
            width = given.table_columns(test) if self._claim == "table" else given.table_size(test)
            claims[self._claim] = self.in_rows(self._cells(test, truth), width)
        return self.filled(test, case, claims and {x: claims[x] for x in self.spec.claims}) + "\n"

    def grade_test(self, test: Instance, truth: Truth, words: Tokens, case: int) -> Grade:
        if words.skips(self.write(test, truth, case)):
            return OK
        if grade := self.grade_unbounded(test, truth, words, case):
            return grade
        numbers, cells = dict[str, int](), list[str]()

        def read(name: str, words: Tokens) -> None:
            if name != self._claim:
                numbers[name] = self.read_number(name, words)
            for _ in range(len(truth.table or ()) if name == self._claim else 0):
                cells.append(words.word("a distance"))
                words.skips(self.separator)

        is_found, due = self.read_claims(test, words, case, read), self._numbers(test, truth)
        cut = f"some {self.input.noun} is cut off"
        if due is None:
            return Grade("false-path", f"it gives a distance, but {cut}") if is_found else OK
        if not is_found:
            return Grade("false-no-path", f"it says that {cut}, and none is")
        if (grade := grade_numbers(numbers, due)).failed or not cells:
            return grade
        for index, (said, right) in enumerate(zip(cells, self._cells(test, truth), strict=True)):
            if said != right:
                row, column = divmod(index, self.input.table_size(test))
                where = self.input.entry_name(test, column)
                if self._claim == "all_pairs":
                    where += f" from {self.input.entry_name(test, row)}"
                return Grade(
                    "wrong-length", f"it has {quote(said)} on {where}, where {right} is right"
                )
        return OK
