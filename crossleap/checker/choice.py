"""Which rule and which kind of table suit a problem."""

from crossleap.checker.board_rule import BoardRule, PieceRule
from crossleap.checker.graph_rule import GraphRule
from crossleap.checker.rule import Rule
from crossleap.checker.tables import Tables
from crossleap.model import Board, Problem

SWEPT_FROM = 4000
"""With fewer moves than this in all, importing NumPy would take longer than the check."""
FAR_MOVES, FAR_TICKS = 2**30, 2**62
"""Above any label, with room to add a move in 32 and in 64 bits."""


def rule_of(problem: Problem) -> Rule:
    if graph := problem.graph:
        if not graph.is_large:
            return GraphRule(problem, graph)
        from crossleap.checker.graph_arrays import LargeGraphRule

        return LargeGraphRule(problem, graph)
    board = problem.board
    return BoardRule(problem, board) if isinstance(board, Board) else PieceRule(problem)


def tables_of(problem: Problem) -> Tables:
    rule, far = rule_of(problem), FAR_TICKS if problem.priced else FAR_MOVES
    if problem.priced and not problem.fits_64_bits:
        return Tables(rule, 2 * problem.board.cost_bound * problem.scale.root)
    if (graph := problem.graph) and graph.is_large:
        from crossleap.checker.array_tables import GraphTables
        from crossleap.checker.graph_arrays import LargeGraphRule

        return GraphTables(GraphRule(problem, graph), LargeGraphRule(problem, graph), far)
    if isinstance(rule, BoardRule) and _is_worth_sweeping(rule):
        from crossleap.checker.array_tables import BoardTables

        return BoardTables(rule, far)
    return Tables(rule, far)


def _is_worth_sweeping(rule: BoardRule) -> bool:
    board = rule.board
    if board.wrap and rule.rays:  # a sweep would go round for ever
        return False
    moves_from_a_square = len(rule.hops) + len(rule.rays) * max(board.shape) // 2
    return board.size * max(1, moves_from_a_square) > SWEPT_FROM
