"""The kinds of output. Each makes a test's problem, writes its answer and grades a solution's."""

from crossleap.contest.tasks.outputs.base import Output
from crossleap.contest.tasks.outputs.costs import CostsOutput
from crossleap.contest.tasks.outputs.queries import QueriesOutput
from crossleap.contest.tasks.outputs.route import RouteOutput
from crossleap.contest.tasks.outputs.table import TableOutput
from crossleap.contest.tasks.outputs.text import TextOutput
from crossleap.contest.tasks.search import Moves

__all__ = ["Output", "output_of"]


def output_of(moves: Moves) -> Output:
    """Return the kind of output that a task file describes."""
    spec = moves.input.spec
    if not spec.is_solved:
        return TextOutput(moves)
    if "costs" in spec.claims:
        return CostsOutput(moves)
    if spec.has_queries:
        return QueriesOutput(moves)
    return TableOutput(moves) if spec.wants_table else RouteOutput(moves)
