"""Certificates that no tour exists. The counting arguments ignore which way a move leads."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from crossleap.checker.board_rule import BoardRule
from crossleap.checker.choice import rule_of, suits_arrays
from crossleap.checker.drat import check_refutation
from crossleap.checker.rejection import Shown, require
from crossleap.checker.tables import Table, as_list, far_of, read_distances, read_nodes
from crossleap.checker.tour_formula import MAX_SQUARES, TourFormula
from crossleap.errors import plural
from crossleap.model import Board, Certificate, Square, Tour
from crossleap.model.questions.problem import FAR

COLOURINGS = {"chequer": 1, "rows": 0}
"""The weight of the column, beside the row's, in a square's colour modulo 2."""
LIGHT, DARK = 0, 1
"""Square (1, 1) is light."""


def ends(problem: Tour, certificate: Certificate) -> Shown:
    require(len(problem.ends) == 2, "the problem does not fix both ends")
    start, end = problem.ends
    if problem.closed:
        require(rule_of(problem).price(end, start) is None, "the ends are a move apart")
        return Shown(f"no move leads from the end {end} back to the start {start}")
    require(start == end and problem.board.free_count > 1, "the ends are not in conflict")
    return Shown(f"a tour of several {problem.board.noun}s cannot both start and end on {start}")


def degree(problem: Tour, certificate: Certificate) -> Shown:
    ground, rule = problem.board, rule_of(problem)
    nodes = read_nodes(ground, certificate.get("squares"))
    require(0 < len(nodes) <= 3, "it must name one to three squares")
    moves = [len(rule.touching(node)) for node in nodes]
    require(max(moves) < 2, "it names a square with two or more moves")
    if problem.closed:
        has = plural(moves[0], "move" if rule.symmetric else "neighbour")
        return Shown(f"{nodes[0]} has {has}, and a closed tour needs two")
    require(ground.free_count > 1, "one square is a tour")
    if 0 in moves:
        return Shown(f"no move leads to or from {nodes[moves.index(0)]}")
    forced = sorted({*nodes, *problem.ends}, key=ground.index)
    require(len(forced) > 2, "its squares could all be ends of the tour")
    return Shown(
        f"{', '.join(map(str, forced))} must all be ends, as each is fixed or has one neighbour, "
        "and a tour has only two"
    )


def colour(problem: Tour, certificate: Certificate) -> Shown:
    """If every move changes colour, a tour takes the two colours in turn."""
    rule, name = rule_of(problem), certificate.get("colouring")
    require(isinstance(name, str) and name in COLOURINGS, "its colouring is unknown")
    require(isinstance(rule, BoardRule), "only a board has colours")
    assert isinstance(rule, BoardRule)
    by_col = COLOURINGS[str(name)]
    require(_changes_colour(rule, by_col), "some move keeps its colour")
    light, dark = _count_colours(rule.board, by_col)
    counted = certificate.get("light"), certificate.get("dark")
    require(counted == (light, dark), "it miscounts the colours")
    stripes = "" if by_col else "with the rows coloured in turn, "
    said = (
        f"{stripes}{plural(light, 'light square')} and {dark} dark, and every move changes colour"
    )
    if abs(light - dark) > (0 if problem.closed else 1):
        return Shown(said)
    require(not problem.closed, "the colours are balanced")
    shades = [_shade(square, by_col) for square in problem.ends]
    if light == dark:
        require(shades in ([LIGHT, LIGHT], [DARK, DARK]), "the colours allow a tour")
        return Shown(f"{said}, so the two ends cannot have the same colour")
    scarce, plentiful = (DARK, "light") if light > dark else (LIGHT, "dark")
    require(scarce in shades, "the colours allow a tour")
    return Shown(f"{said}, so both ends must be {plentiful}")


def _shade(square: Square, by_col: int) -> int:
    return (square[0] - 1 + (square[1] - 1) * by_col) % 2


def _changes_colour(rule: BoardRule, by_col: int) -> bool:
    board = rule.board
    if rule.rays or board.wrap or board.links:
        return False
    fitting = (h for h in rule.hops if abs(h.down) < board.rows and abs(h.right) < board.cols)
    return all((hop.down + hop.right * by_col) % 2 for hop in fitting)


def _count_colours(board: Board, by_col: int) -> tuple[int, int]:
    counts = {LIGHT: 0, DARK: 0}
    for row in range(1, board.rows + 1):
        walls = board.row(row)
        counts[_shade((row, 1), by_col)] += walls[::2].count(0)
        counts[_shade((row, 2), by_col)] += walls[1::2].count(0)
    return counts[LIGHT], counts[DARK]


def cut(problem: Tour, certificate: Certificate) -> Shown:
    """Taking nodes out of a tour leaves it in few stretches, and each lies in one piece."""
    ground = problem.board
    removed = read_nodes(ground, certificate.get("squares"))
    table = read_distances(problem, certificate.get("pieces"))
    labels, far = as_list(table), far_of(problem)
    unlabelled = {index for index, label in enumerate(labels) if label == far}
    is_left = (ground.is_free(ground.at(index)) for index in unlabelled)
    covers = len(unlabelled) == ground.size - ground.free_count + len(removed)
    covers = covers and list(is_left).count(True) == len(removed)
    covers = covers and unlabelled.issuperset(map(ground.index, removed))
    require(covers, "its pieces do not cover what is left")
    require(not _joins_pieces(problem, table, far), "a move joins two of its pieces")
    pieces, whole = len(set(labels) - {far}), "graph" if problem.graph else "board"
    if not removed:
        require(pieces > 1, f"it leaves the {whole} in one piece")
        return Shown(f"the {whole} falls into {pieces} pieces that no move joins")
    lost_ends = len(set(problem.ends).intersection(removed))
    stretches = len(removed) if problem.closed else len(removed) + 1 - lost_ends
    require(pieces > stretches, f"a tour could pass through its {plural(pieces, 'piece')}")
    return Shown(
        f"without {plural(len(removed), ground.noun)} the {whole} falls into "
        f"{plural(pieces, 'piece')}, but a tour would fall into at most {stretches}"
    )


def _joins_pieces(problem: Tour, table: Table, far: int) -> bool:
    rule = rule_of(problem)
    if not (rule.symmetric and suits_arrays(rule) and far <= FAR):
        return any(far != table[u] != table[v] != far for u, v, _ in rule.arcs())
    import numpy as np

    from crossleap.checker.label_arrays import best_offers

    pieces = np.asarray(table)  # if no node has a lower neighbour, no move joins two pieces
    return bool(((best_offers(problem, pieces, far, paying=False) < pieces) & (pieces < far)).any())


def crowd(problem: Tour, certificate: Certificate) -> Shown:
    """Each of these nodes needs two moves, or one if it is an end. No node can give over two."""
    rule, nodes = rule_of(problem), read_nodes(problem.board, certificate.get("squares"))
    offers = Counter(near for node in nodes for near in rule.touching(node))
    needed = 2 * len(nodes) - (0 if problem.closed else 2)
    given = sum(min(2, count) for count in offers.values())
    require(needed > given, "its squares can get all the moves that they need")
    return Shown(
        f"a set of {plural(len(nodes), problem.board.noun)} needs {needed} moves of a tour, and "
        f"its neighbours can take only {given}"
    )


def drat(problem: Tour, certificate: Certificate) -> Shown:
    ground = problem.board
    require(2 <= ground.free_count <= MAX_SQUARES, "the board has no formula")
    cuts, proof = certificate.get("cuts"), certificate.get("proof")
    require(isinstance(cuts, list) and isinstance(proof, str), "it lacks its cuts or its proof")
    assert isinstance(cuts, list) and isinstance(proof, str)
    formula = TourFormula(problem)
    clauses = [*formula.clauses, *(formula.cut_clause(read_nodes(ground, keys)) for keys in cuts)]
    steps = check_refutation(formula.variables, clauses, proof)
    return Shown(
        f"dratify confirmed a DRAT proof of {plural(steps, 'step')} that no choice of two moves "
        f"for each {ground.noun} makes one tour, given {plural(len(cuts), 'checked cut')}"
    )


KINDS: dict[str, Callable[[Any, Certificate], Shown]] = {
    argument.__name__: argument for argument in (ends, degree, colour, cut, crowd, drat)
}
