"""Search on the endless board, in a time that does not grow with the coordinates.

Order does not matter there, so a route is a sum of leaps. Give rows and columns prices under which
no leap is worth more than it costs, and the gap to the goal is worth as much as can be. A route
then costs that worth plus its waste, and two leaps waste nothing. Call these free: displacements
that differ by free leaps are one state, so there are few states, and A* finds the least waste.

That is a lower bound, and a route too unless it needs a free leap a negative number of times. If
it does, the gap is short in that leap's direction, so the search is made again with that leap
counted like any other. Nothing is cut off by a margin, and the labels are a certificate.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from heapq import heappop, heappush
from itertools import combinations, combinations_with_replacement, count, product
from math import inf, lcm
from typing import Any

from crossleap.errors import UndecidedError
from crossleap.model import Answer, Certificate, Journey, Node
from crossleap.plugin.backend import Run, too_large
from crossleap.space import EndlessSpace

from .method import Method
from .textbook import Textbook

Vector = tuple[int, int]
State = tuple[int, int, int]
"""Rows and columns left to go, and the parity of the moves left, where that matters."""
Sum = Counter[Vector]
MAX_STATES = 1_000_000
CHEAP_STATES = 50_000
"""For a proof that nobody has asked for."""
MAX_PAIRS = 10_000
MAX_SPREAD = 3_000_000
"""Counting and one-way exact reach go square by square, and must keep within this many."""


def _cross(a: Sequence[int], b: Sequence[int]) -> int:
    return a[0] * b[1] - a[1] * b[0]


def _dot(a: Sequence[Any], b: Sequence[Any]) -> Any:
    return a[0] * b[0] + a[1] * b[1]


class Prices:
    """The corners of the set of all fair prices, times `scale`, and the fences: forms that no leap
    raises, so that what lies beyond one cannot be reached."""

    def __init__(self, leaps: dict[Vector, int], most_states: int = MAX_STATES) -> None:
        self.most_states = most_states
        self.leaps, corners = leaps, {(Fraction(0), Fraction(0))}
        for a, b in combinations(leaps, 2):
            if area := _cross(a, b):
                p, q = leaps[a], leaps[b]
                corners.add(
                    (Fraction(p * b[1] - q * a[1], area), Fraction(q * a[0] - p * b[0], area))
                )
        if len(corners) == 1:  # all leaps lie on one line
            corners |= {
                (Fraction(c * v[0], _dot(v, v)), Fraction(c * v[1], _dot(v, v)))
                for v, c in leaps.items()
            }
        fair = sorted(y for y in corners if all(_dot(y, v) <= c for v, c in leaps.items()))
        self.scale = lcm(*(part.denominator for y in fair for part in y))
        self.forms = [(int(r * self.scale), int(c * self.scale)) for r, c in fair]
        normals = {w for r, c in leaps or [(0, 1)] for w in ((-c, r), (c, -r), (-r, -c), (r, c))}
        self.fences = sorted(w for w in normals if all(_dot(w, v) <= 0 for v in leaps))

    def waste(self, form: Vector, leap: Vector) -> int:
        return int(self.scale * self.leaps[leap] - _dot(form, leap))

    def basis(self, gap: State) -> tuple[Vector, list[Vector]]:
        """The dearest price for a gap, and the outermost leaps that waste nothing under it."""
        worth = max(_dot(form, gap) for form in self.forms)
        best: list[tuple[Vector, list[Vector]]] = []
        for form in (form for form in self.forms if _dot(form, gap) == worth):
            tight = [leap for leap in self.leaps if not self.waste(form, leap)]
            a, b = max(product(tight, tight), key=lambda pair: _cross(*pair), default=((), ()))
            if tight and _cross(a, b) and min(_cross(gap, b), _cross(a, gap)) >= 0:
                return form, [a, b]  # type: ignore[list-item]
            best.append((form, [v for v in tight if not _cross(v, gap) and _dot(v, gap) > 0][:1]))
        return max(best, key=lambda pair: len(pair[1]))


@dataclass
class Relaxation:
    """A* over what is left of a gap, with the `free` leaps taken away."""

    prices: Prices
    form: Vector
    free: list[Vector]
    period: int

    def __post_init__(self) -> None:
        def ignores_free(w: Sequence[int]) -> bool:
            return not any(_dot(w, leap) for leap in self.free)

        extras = ((r - self.form[0], c - self.form[1]) for r, c in self.prices.forms)
        self.extras = sorted({(0, 0), *filter(ignores_free, extras)}, key=any)
        self.fences = list(filter(ignores_free, self.prices.fences))
        self.labels: dict[State, int] = {}

    def times(self, state: Sequence[int]) -> list[int]:
        """How often each free leap fits."""
        if len(self.free) < 2:
            return [_dot(state, a) // _dot(a, a) for a in self.free]
        a, b = self.free
        return [_cross(state, b) // _cross(a, b), _cross(a, state) // _cross(a, b)]

    def reduced(self, row: int, col: int, odd: int) -> State:
        for times, (down, right) in zip(self.times((row, col)), self.free, strict=True):
            row, col, odd = row - times * down, col - times * right, odd - times
        return row, col, odd % self.period

    def _is_within_the_fences(self, state: State) -> bool:
        return all(_dot(fence, state) <= 0 for fence in self.fences)

    def search(self, gap: State) -> Sum | None:
        """The route with the least waste, in which a free leap may be made under 0 times."""
        wastes = [(leap, self.prices.waste(self.form, leap)) for leap in self.prices.leaps]
        came: dict[State, tuple[State, Vector] | None] = {}
        queue: list[tuple[int, int, State, tuple[State, Vector] | None]] = []
        if self._is_within_the_fences(gap):
            queue.append((0, 0, self.reduced(*gap), None))
        while queue and (0, 0, 0) not in came:
            _, waste, state, step = heappop(queue)
            if state in came:
                continue
            came[state], self.labels[state] = step, waste
            if len(came) > self.prices.most_states:
                raise UndecidedError(f"the search passed {self.prices.most_states:,} states")
            for leap, more in wastes:
                left = self.reduced(state[0] - leap[0], state[1] - leap[1], state[2] - 1)
                if left not in came and self._is_within_the_fences(left):
                    ahead = max(_dot(extra, left) for extra in self.extras)
                    heappush(queue, (waste + more + ahead, waste + more, left, (state, leap)))
        if (0, 0, 0) not in came:
            return None
        made, step = Sum(), came[0, 0, 0]
        while step:
            made[step[1]] += 1
            step = came[step[0]]
        rest = [gap[axis] - sum(leap[axis] * n for leap, n in made.items()) for axis in (0, 1)]
        made.update(dict(zip(self.free, self.times(rest), strict=True)))
        return made

    def certificate(self) -> dict[str, Any]:
        return {
            "scale": self.prices.scale,
            "prices": [[r + self.form[0], c + self.form[1]] for r, c in self.extras],
            "fences": list(map(list, self.fences)),
            "free": list(map(list, self.free)),
            "states": [[*state, label] for state, label in self.labels.items()],
        }


def _cheapest(prices: Prices, gap: State, period: int) -> tuple[Sum | None, Relaxation]:
    """The cheapest sum of leaps, and the search that shows it."""
    form, basis = prices.basis(gap)
    if any(_dot(fence, gap) > 0 for fence in prices.fences):
        return None, Relaxation(prices, form, [], period)
    free = basis
    while True:
        if not free and prices.fences:
            # Leaps that go both ways along a fence would keep a vain search going for ever.
            for a in (
                a for a, b in combinations(prices.leaps, 2) if not _cross(a, b) and _dot(a, b) < 0
            ):
                if (along := Relaxation(prices, (0, 0), [a], period)).search(gap) is None:
                    return None, along
        made = (relaxation := Relaxation(prices, form, free, period)).search(gap)
        if made is None or min(made.values(), default=0) >= 0:
            return made, relaxation
        free = [leap for leap in free if made[leap] >= 0]


def _gaps(problem: Journey) -> tuple[list[State], int]:
    """Return each gap from a start to a goal, and the period in which the moves are counted."""
    period, odd = (1, 0) if problem.exact_moves is None else (2, problem.exact_moves % 2)
    gaps = {(g[0] - s[0], g[1] - s[1], odd) for s in problem.starts for g in problem.goals}
    return sorted(gaps), period


def _multiples(lines: Sequence[Vector], gap: Vector) -> Iterator[list[Vector]]:
    """Ways to cover a gap with one slide along each line.

    The slides' own steps are short, so all but two of them can be kept short too.
    """
    if not lines:
        if gap == (0, 0):
            yield []
    elif len(lines) == 1:
        (line,) = lines
        if gap != (0, 0) and not _cross(gap, line) and not _dot(gap, line) % _dot(line, line):
            yield [gap]
    else:
        (r, c), area = lines[0], _cross(lines[0], lines[1])
        fitting = [_cross(gap, lines[1]) // area] if len(lines) == 2 and area else range(-6, 7)
        for times in filter(None, fitting):
            for rest in _multiples(lines[1:], (gap[0] - times * r, gap[1] - times * c)):
                yield [(times * r, times * c), *rest]


def _with_slides(problem: Journey, space: EndlessSpace, gap: Vector) -> Sum | None:
    """Slides alone reach every square, or for a bishop every second, so a few moves are enough."""
    changes_colour = any(sum(vector) % 2 for vector in (*space.leaps, *space.lines))
    if sum(gap) % 2 and not changes_colour:
        return None
    exact, best, least = problem.exact_moves, None, inf
    for moves in count():
        if moves * space.scale.one >= least or (exact is not None and moves > exact):
            return best
        if exact is not None and exact - moves == 1:  # one move is left, and cannot be idled away
            continue
        for slides in range(moves + 1):
            for leaps in combinations_with_replacement(space.leaps, moves - slides):
                ticks = slides * space.scale.one + sum(map(space.leaps.__getitem__, leaps))
                rest = gap[0] - sum(r for r, _ in leaps), gap[1] - sum(c for _, c in leaps)
                for lines in combinations_with_replacement(space.lines, slides):
                    if ticks < least and (slid := next(_multiples(lines, rest), None)) is not None:
                        best, least = Sum([*leaps, *slid]), ticks
    raise AssertionError


def _idled(made: Sum, spare: int, space: EndlessSpace) -> Sum | None:
    """With `spare` more moves that lead nowhere: there and back, or there in one and back in
    two."""
    if not (there := next(iter((*space.lines, *space.leaps)), None)):
        return None if spare else made
    back, far = (-there[0], -there[1]), (2 * there[0], 2 * there[1])
    triangles = spare % 2
    pairs = (spare - 3 * triangles) // 2
    return made + Sum({there: pairs, back: pairs + 2 * triangles, far: triangles})


def _best(problem: Journey, space: EndlessSpace) -> Sum | None:
    gaps, period = _gaps(problem)
    if space.lines:
        sums = [_with_slides(problem, space, gap[:2]) for gap in gaps]
    else:
        prices = Prices(space.leaps)
        sums = [_cheapest(prices, gap, period)[0] for gap in gaps]

    def price(leap: Vector) -> int:
        is_slide = any(not _cross(leap, line) for line in space.lines)
        return space.scale.one if is_slide else space.leaps[leap]

    def ticks(made: Sum) -> int:
        return sum(times * price(leap) for leap, times in made.items())

    return min((made for made in sums if made is not None), key=ticks, default=None)


class Lattice(Method):
    """The search on the endless board."""

    space: EndlessSpace

    @property
    def _longest(self) -> int:
        return max((abs(side) for leap in self.space.leaps for side in leap), default=0)

    @property
    def _spreads(self) -> bool:
        """Whether it must go square by square, as no walk can be lengthened by a step back."""
        can_idle = self.space.reversible or self.space.lines
        return self.problem.exact_moves is not None and not can_idle

    def _textbook(self) -> Textbook:
        return Textbook(self.problem, self.space, compiled=False)

    def too_large(self) -> str | None:
        problem = self.problem
        if not self._spreads:
            pairs = len(problem.starts) * len(problem.goals)
            return too_large("pairs of a start and a goal", pairs, MAX_PAIRS)
        k = problem.exact_moves or 0
        squares = min(k * (2 * self._longest * k + 1) ** 2, (k + 1) ** len(self.space.leaps))
        return too_large("squares", squares, MAX_SPREAD)

    def most_seconds(self) -> float:
        problem, space = self.problem, self.space
        is_short = self._longest <= 4 and len(space.leaps) <= 16
        is_few = len(problem.starts) * len(problem.goals) <= 4
        return 0.4 if is_short and is_few and space.reversible and not problem.count else inf

    def solve(self, run: Run) -> Answer:
        problem = self.problem
        if self._spreads:
            return self._textbook().solve(run)
        try:
            made = _best(problem, self.space)
            if made is not None and problem.count:
                self._require_listable(made)
                return self._textbook().solve(run)
        except UndecidedError as error:
            return Answer("unsupported", reason=str(error))
        if made is not None and problem.most_moves is not None:
            made = self._fitted(made, problem.most_moves - made.total())
        if made is None:
            return replace(self.out_of_reach(), reason="no sum of the piece's moves fits")
        return Answer("found", leaps=[(*leap, times) for leap, times in made.items()])

    def _fitted(self, made: Sum, spare: int) -> Sum | None:
        if spare < 0:
            return None
        return made if self.problem.exact_moves is None else _idled(made, spare, self.space)

    def _require_listable(self, made: Sum) -> None:
        """Once a route is known, a search that spreads from the start ends by itself."""
        if self.space.lines:
            raise UndecidedError("a piece that slides can have endlessly many shortest routes")
        span = 2 * made.total()
        if min((self._longest * span) ** 2, (span + 1) ** len(self.space.leaps)) > MAX_SPREAD:
            raise UndecidedError(f"counting would search over {MAX_SPREAD:,} squares")

    def all_paths(self) -> Iterator[list[Node]]:
        if (made := _best(self.problem, self.space)) is None:
            return iter(())
        self._require_listable(made)
        return self._textbook().all_paths()

    def certificate(self, is_asked_for: bool) -> Certificate | Answer:
        prices = Prices(self.space.leaps, MAX_STATES if is_asked_for else CHEAP_STATES)
        gaps, period = _gaps(self.problem)
        try:
            parts = [_cheapest(prices, gap, period)[1].certificate() for gap in gaps]
        except UndecidedError as error:
            return Answer("unknown", reason=str(error))
        return {"kind": "prices", "parts": parts}
