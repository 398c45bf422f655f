"""Problems and answers in words."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from crossleap.errors import digits, plural
from crossleap.formats.notation import Notation
from crossleap.model import Board, Distances, Problem, Result
from crossleap.model.cost import cost_text, exactly
from crossleap.text import printable

_WRAPPED = {
    None: "",
    "both": " wrapped both ways",
    "rows": " wrapped top to bottom",
    "cols": " wrapped side to side",
}
NOT_CHECKED = " (not checked)"
COUNT = ", count "
LEAPS = "in any order: "


def setting(problem: Problem) -> str:
    """Return the piece and the board, or the graph."""
    board = problem.board
    if graph := problem.graph:
        return f"{graph} ({'one-way' if graph.directed else 'two-way'})"
    if not isinstance(board, Board):
        return f"{problem.piece} on {board}"
    extras = []
    if walls := board.size - board.free_count:
        extras.append(plural(walls, "wall"))
    if board.packed_costs:
        extras.append("costs")
    if board.links:
        extras.append(plural(len(board.links), "link"))
    said = f"{problem.piece} on {board}{_WRAPPED[board.wrap]}"
    return f"{said} with {' and '.join(extras)}" if extras else said


def describe(problem: Problem, notation: Notation | None = None) -> str:
    """Return the question in a line."""
    return f"{setting(problem)}: {problem.wording((notation or Notation(problem.board)).name)}"


def no_route(problem: Problem) -> str:
    return f"no {problem.noun}"


def headline(problem: Problem, result: Result, unchecked: Sequence[str] = ()) -> str:
    """Return the answer in a few words, with a mark beside each claim in `unchecked`."""

    def marked(claim: str, text: str) -> str:
        return text + NOT_CHECKED if claim in unchecked else text

    parts: list[str] = [] if result.status in ("found", "none") else [result.status]
    if result.costs:
        least, most = cost_text(result.costs[0]), cost_text(result.costs[-1])
        span = least if least == most else f"{least} to {most}"
        measure = "cost" if problem.priced else "length"
        parts.append(f"{plural(len(result.costs), problem.noun)} of {measure} {span}")
    elif isinstance(problem, Distances) and result.status == "found":
        entries = len(problem.pairs) or problem.rows * problem.board.size
        parts.append(plural(entries, "distance"))
    else:
        if result.cost is not None:
            parts.append(marked("cost", f"cost {cost_text(result.cost)}"))
        if result.moves is not None:
            parts.append(marked("moves", plural(result.moves, "move")))
    text = ", ".join(parts) or ("found" if result.status == "found" else no_route(problem))
    if "status" in unchecked:
        text += NOT_CHECKED
    elif problem.optimum in unchecked:
        text += f" ({problem.superlative}: not checked)"
    if result.count is not None:
        text += marked("count", COUNT + digits(result.count))
    if result.count and "clues" in problem.questions:
        text += (
            " (the solution is unique)" if result.count == 1 else " (the solution is not unique)"
        )
    return text if result.bound is None else f"{text}, {_gap(problem, result)}"


def _gap(problem: Problem, result: Result) -> str:
    """Return how far from the best a route can be."""
    bound, length = result.bound or 0, result.length
    is_proved = "bound" not in result.unchecked
    said = f"{'proved' if is_proved else 'unproved'} bound {cost_text(bound)}"
    if length is None or not bound or not is_proved:
        return said
    hundredths = ceil(10_000 * abs(length - bound) / bound)
    return f"{said}, so at most {hundredths / 100:g}% from the {problem.superlative}"


def answerer(result: Result) -> str:
    """Return who answered: a counting argument is not the work of the backend after it."""
    if result.presolved and result.backend != "counting":
        return f"a counting argument, before {result.backend}"
    return "a counting argument" if result.presolved else result.backend


def leaps_text(result: Result) -> str:
    return ", ".join(f"{times} times {down},{right}" for down, right, times in result.leaps or ())


def limit_lines(problem: Problem, result: Result) -> list[str]:
    """Return when a route with limits serves each node, or what it uses."""
    graph, lines = problem.graph, []
    if result.times:
        lines.append(f"times: {' '.join(map(cost_text, result.times))}")
    if not graph or result.edges is None:
        return lines
    for name, most in problem.arguments().get("limits", {}).items():
        units, places = graph.resources[name]
        used = exactly(sum(units[edge] for edge in result.edges), 0, places)
        lines.append(f"{printable(name)}: {cost_text(used)} of {cost_text(most)}")
    ends = zip(graph.tails, graph.heads, strict=True)
    pairs = list(ends if graph.directed else map(frozenset, ends))
    repeats = Counter(pairs)
    if any(repeats[pairs[edge]] > 1 for edge in result.edges):
        lines.append(f"edges, counted from 0: {' '.join(map(str, result.edges))}")
    return lines
