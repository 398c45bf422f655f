"""Three models in CPMpy, for any of its solvers: `cpmpy:SOLVER:MODEL`."""

from typing import Any

from crossleap.errors import unknown
from crossleap.model import Journey, Problem, Tour
from crossleap.plugin.backend import BASIC_QUESTIONS, too_large
from crossleap.plugin.modelling import SOLVERS, ModelBackend, Moves
from crossleap.space import space_of

MODELS = ("circuit", "mtz", "flow")
MAX_VARIABLES = 500_000


class Cpmpy(ModelBackend):
    summary = "CPMpy: the models circuit, mtz and flow on many solvers, as in cpmpy:highs:mtz"
    imports = (f"{__name__}.tours", f"{__name__}.paths")
    variants = MODELS
    presolves = True
    is_among_all = False
    questions = BASIC_QUESTIONS | {"cheapest", "max-moves", "limits", "windows", "before"}
    order = 95

    def __init__(self, variant: str = "") -> None:
        solver, colon, self.named_model = variant.partition(":")
        if not colon and solver in MODELS:
            solver, self.named_model = "", solver
        if self.named_model not in ("", *MODELS):
            raise unknown("model", self.named_model, MODELS)
        if solver and solver not in SOLVERS:
            raise unknown("solver", solver, [*SOLVERS, *MODELS])
        super().__init__(solver)
        self.variant = variant

    def _model_for(self, problem: Problem) -> str:
        """Only CP-SAT has a circuit of its own. Elsewhere that model is slow."""
        if self.named_model or problem.repeats_nodes:
            return self.named_model or "flow"
        return "circuit" if self.solver == "ortools" else "mtz"

    def exported_as(self, problem: Problem) -> str:
        return f"{self.name}:{'mtz' if problem.visits_all else 'flow'}"

    def declines(self, problem: Problem) -> str | None:
        if problem.repeats_nodes and self._model_for(problem) != "flow":
            return f"{self.named_model} is a model of tours; use flow"
        moves = space_of(problem).most_arcs * (problem.exact_moves or 1)
        return too_large("variables", moves, MAX_VARIABLES)

    def method(self, problem: Problem) -> str:
        return f"{self._model_for(problem)} model in CPMpy, {self.solver}"

    def model(self, problem: Problem) -> tuple[Any, Moves]:
        from . import paths, tours

        if isinstance(problem, Tour):
            return tours.model_of(problem, self._model_for(problem))
        assert isinstance(problem, Journey)
        return paths.flow(problem)
