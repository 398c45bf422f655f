"""OR-Tools CP-SAT: potentials and k-step models for paths and reach, `add_circuit` for tours.

Potentials are the default for paths and for "at most k", as they measure best. For exactly k it is
`coords` on a roomy board with no walls and short leaps, and `layers` elsewhere: on cramped boards
`coords` is very slow.
"""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from crossleap.errors import plural
from crossleap.model import Answer, Journey, Problem
from crossleap.model.ground import whole
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import BASIC_QUESTIONS, Backend, Run, too_large
from crossleap.space import BoardSpace, EndlessSpace, Space, space_of

if TYPE_CHECKING:
    from .models import Model

MAX_ARCS = 4_000_000
MAX_STEPS = 20_000
MAX_NUMBER = 10**17
"""What a model's integers may add up to."""


class CpSat(Backend):
    summary = "OR-Tools CP-SAT: paths by potentials, reach by k-step models, tours by circuit"
    library = "ortools"
    imports = (f"{__name__}.models",)
    variants = ("potentials", "coords", "layers")
    options = MappingProxyType({"workers": 1})
    presolves = True
    features = with_any_piece(
        "graph one-way costs decimals wrap links endless starts directed negative"
    )
    questions = BASIC_QUESTIONS | {
        "fixed-edges",
        "cheapest",
        "clues",
        "simple-path",
        "max-moves",
        "limits",
        "windows",
        "before",
    }
    order = 30

    def set_options(self, settings: Sequence[str]) -> None:
        super().set_options(settings)
        whole(self.options["workers"], "workers", 1, 256)

    def declines(self, problem: Problem) -> str | None:
        space = space_of(problem)
        if problem.has_limits:
            unfit = f"{self.variant} takes no limits; use plain cpsat" if self.variant else None
            return unfit or too_large("moves", space.most_arcs, MAX_ARCS)
        if self.variant and not (isinstance(problem, Journey) and problem.board.is_finite):
            return f"{self.variant} models paths and reach on a finite board; use plain cpsat"
        if not isinstance(problem, Journey):
            if problem.priced and problem.board.cost_bound * space.most_moves > 10 * MAX_NUMBER:
                return "its costs are too large for CP-SAT's 64-bit sums"
            return too_large("moves", space.most_arcs, MAX_ARCS)
        if isinstance(space, EndlessSpace):
            return _declines_endless(problem, space)
        if problem.count:
            return "it does not count paths on a finite board"
        if space.weighted and _potentials_sum(problem) > 40 * MAX_NUMBER:
            return "its costs are too large for CP-SAT's 64-bit sums"
        return (
            self._variant_declines(problem, space)
            or too_large("steps", problem.exact_moves or 0, MAX_STEPS)
            or too_large("moves", space.most_arcs, MAX_ARCS)
        )

    def _variant_declines(self, problem: Journey, space: Space) -> str | None:
        if self.variant == "coords" and not (isinstance(space, BoardSpace) and space.regular):
            return "coords models only leapers and sliders among walls; use plain cpsat"
        if self.variant == "layers" and space.weighted:
            return "layers counts moves, not costs; use plain cpsat"
        if self.variant == "potentials" and problem.exact_moves is not None:
            return "potentials find the least number of moves, not an exact one; use plain cpsat"
        return None

    def _encoding(self, problem: Problem, stepped: bool) -> str:
        """Coordinates suit an open board and short leaps; walls and long leaps defeat them."""
        space = space_of(problem)
        if self.variant or not stepped:
            return self.variant or "potentials"
        if not isinstance(space, BoardSpace) or not space.regular or space.board.mask:
            return "layers"
        longest = max((stride.down for stride in space.strides), default=0)
        return (
            "coords" if longest <= 5 and min(space.board.shape) >= 5 * max(longest, 2) else "layers"
        )

    def method(self, problem: Problem) -> str:
        if not isinstance(problem, Journey):
            model = "circuit"
        elif problem.has_limits:
            model = "flow"
        elif problem.board.is_finite:
            model = self._encoding(problem, problem.exact_moves is not None)
        else:
            model = "sums"
        return f"{model} model, CP-SAT with {plural(self._workers(problem), 'worker')}"

    def _workers(self, problem: Problem) -> int:
        """Enumerating with several workers would give some solutions twice."""
        return 1 if problem.count else int(self.options["workers"])

    def _model(self, problem: Problem) -> "Model":
        from .models import MODELS

        if problem.has_limits:
            return MODELS[f"{problem.kind} with limits"]
        if problem.kind in MODELS:
            return MODELS[problem.kind]
        if problem.may_be_unbounded:
            return MODELS["signed potentials"]
        if not problem.board.is_finite:
            return MODELS["sums"]
        return MODELS[self._encoding(problem, problem.exact_moves is not None)]

    def solve(self, problem: Problem, run: Run) -> Answer:
        return self._model(problem).solve(problem, run, self._workers(problem))

    def save_model(self, problem: Problem, path: str) -> None:
        model = self._model(problem)
        if problem.kind == "reach" and problem.board.is_finite:
            from .models import MODELS

            model = MODELS[self._encoding(problem, stepped=True)]
        if not model.build(problem).model.export_to_file(path):
            raise OSError(f"CP-SAT could not write {path}")


def _potentials_sum(problem: Journey) -> int:
    """Return a bound on the sum of all potentials. A free move makes every cost larger."""
    graph, nodes = problem.graph, problem.board.free_count + 1
    may_be_free = not graph or graph.cost_range[0] == 0
    return problem.board.cost_bound * nodes * (nodes if may_be_free else 1)


def _declines_endless(problem: Journey, space: EndlessSpace) -> str | None:
    if problem.count and space.lines:
        return "a piece that slides can have endlessly many shortest routes"
    longest = max((abs(side) for leap in (*space.leaps, *space.lines) for side in leap), default=1)
    far = max(abs(g[i] - s[i]) for s in problem.starts for g in problem.goals for i in (0, 1))
    most = max(far + 40 * longest, problem.most_moves or 0) * longest**3 * (1 + len(space.leaps))
    return "its numbers are too large for CP-SAT's 64-bit sums" if most > MAX_NUMBER else None
