"""What a search makes least. The checker has a table of its own."""

from typing import NamedTuple

from crossleap.model import Problem


class Objective(NamedTuple):
    """A move of cost c counts `base + sign * c`. A sum adds those, and a bottleneck takes the most.

    A route with no move has the label 0, so Dijkstra's search needs every move to count 0 or more.
    """

    sign: int = 1
    is_sum: bool = True
    base: int = 0

    def for_costs(self, least: int, most: int) -> "Objective":
        """Return it with the base at which a bottleneck counts each of these costs above 0."""
        lowest = min(self.sign * least, self.sign * most)
        return self if self.is_sum else self._replace(base=1 - lowest)


SUM = Objective()
OBJECTIVES = {
    "longest": Objective(sign=-1),
    "minimax": Objective(is_sum=False),
    "widest": Objective(sign=-1, is_sum=False),
}


def objective_of(problem: Problem) -> Objective:
    return OBJECTIVES.get(str(problem.optimum), SUM)
