"""Which rule suits a problem, and whether whole arrays do."""

from crossleap.checker.board_rule import BoardRule, PieceRule
from crossleap.checker.graph_rule import GraphRule
from crossleap.checker.rule import Rule
from crossleap.model import Board, Problem

SWEPT_FROM = 4000
"""With fewer moves than this in all, importing NumPy would take longer than the check."""


def rule_of(problem: Problem) -> Rule:
    if graph := problem.graph:
        if not graph.is_large:
            return GraphRule(problem, graph)
        from crossleap.checker.graph_arrays import LargeGraphRule

        return LargeGraphRule(problem, graph)
    board = problem.board
    return BoardRule(problem, board) if isinstance(board, Board) else PieceRule(problem)


def suits_arrays(rule: Rule) -> bool:
    """Return whether its moves are so many that whole arrays repay the import of NumPy."""
    if isinstance(rule, GraphRule):
        return rule.graph.is_large
    if not isinstance(rule, BoardRule) or (rule.board.wrap and rule.rays):
        return False  # a sweep would go round for ever
    moves_from_a_square = len(rule.hops) + len(rule.rays) * max(rule.board.shape) // 2
    return rule.board.size * max(1, moves_from_a_square) > SWEPT_FROM
