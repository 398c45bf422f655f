"""Print results for people."""

import shutil
import sys

from crossleap.commands.common import output
from crossleap.engine import Comparison
from crossleap.formats import text_boards
from crossleap.formats.notation import Notation
from crossleap.formats.wording import LEAPS, answerer, describe, headline, leaps_text, limit_lines
from crossleap.model import Board, Distances, Problem, Result, Walk
from crossleap.model.cost import cost_text
from crossleap.text import printable


def exit_code(comparison: Comparison) -> int:
    if comparison.faults:
        return 1
    return 0 if comparison.voices else 3


def worst(codes: list[int]) -> int:
    return 1 if 1 in codes else max(codes, default=0)


def show(
    comparison: Comparison,
    notation: Notation | None = None,
    draw: bool | None = None,
    route: bool = True,
) -> None:
    """The question, each backend's answer, the verdict, and the best route."""
    problem, results = comparison.problem, comparison.results
    notation = notation or Notation(problem.board)
    output.say(describe(problem, notation))
    if len(results) == 1:
        _show_only(problem, results[0], notation)
    else:
        _show_each(comparison, notation)
    for fault in comparison.faults:
        if fault.kind not in ("crash", "rejected"):  # those were just shown
            output.say(printable(f"FAILED {fault}"))
    if len(results) > 1 and comparison.agree:
        alone = "only one independent voice decided, so nothing was cross-checked"
        output.say(
            f"{comparison.voices} independent backends agree" if comparison.voices > 1 else alone
        )
    if comparison.closest and route:
        show_route(problem, comparison.closest, notation, draw)


def _show_only(problem: Problem, result: Result, notation: Notation) -> None:
    evidence = f"{result.evidence}, " if result.decided else ""
    backing = f"{answerer(result)}, {evidence}{result.seconds:.3f} s"
    output.say(f"{headline(problem, result)} ({backing})")
    if result.reason:
        output.say(printable(notation.rewrite(result.reason)))


def _show_each(comparison: Comparison, notation: Notation) -> None:
    rows = []
    for result in comparison.results:
        said = headline(comparison.problem, result)
        if result.presolved:
            said += ", by a counting argument"
        rows.append((result.backend, said, result.evidence, f"{result.seconds:.3f}"))
    output.table(("backend", "answer", "evidence", "seconds"), rows, right=[3])
    for result in comparison.results:
        if result.reason and (result is comparison.best or not result.decided):
            who = result.evidence if result.evidence == "proof" else result.backend
            output.say(printable(f"{who}: {notation.rewrite(result.reason)}"))


def show_route(problem: Problem, result: Result, notation: Notation, draw: bool | None) -> None:
    board, route = problem.board, result.route
    if isinstance(problem, Distances):
        for line in text_boards.table_lines(problem, result.table, notation):
            output.say(line)
        return
    if result.cycle:
        output.say(f"cycle: {notation.route([*result.cycle, result.cycle[0]])}")
    if result.paths and result.costs:
        for cost, path in zip(result.costs, result.paths, strict=True):
            output.say(f"{cost_text(cost)}: {notation.route(path)}")
        return
    if route and not (isinstance(board, Board) and problem.visits_all):
        output.say(notation.route(route))
    elif result.leaps:
        output.say(f"{LEAPS}{leaps_text(result)}")
    for line in limit_lines(problem, result):
        output.say(line)
    if isinstance(board, Board):
        _show_board(problem, board, route, notation, draw)


def _show_board(
    problem: Problem, board: Board, route: Walk | None, notation: Notation, draw: bool | None
) -> None:
    terminal = sys.stdout.isatty()
    columns, lines = shutil.get_terminal_size()
    room = draw or (
        draw is None
        and terminal
        and text_boards.fits(board, len(str(len(route or ""))), columns, max(lines, 100))
    )
    if not problem.visits_all:
        if room:
            output.say(text_boards.draw(board, text_boards.route_labels(problem, route), notation))
    elif route and draw is not False:
        if room or not terminal:
            for line in text_boards.numbered_rows(board, route):
                output.say(line)
        else:
            output.say("the numbered board is too large for this terminal; use --draw or --picture")
