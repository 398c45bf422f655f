"""Certificates that no tour exists. Each function returns its argument in a sentence."""

from crossleap.checker.rule import require, targets, vectors, why_illegal
from crossleap.errors import plural
from crossleap.model import Certificate, Square, Tour

COLOURINGS = {"chequer": (1, 1), "rows": (1, 0)}
"""The weights of row and column in a square's colour, modulo 2. Square (1, 1) is light."""


def ends(problem: Tour, certificate: Certificate) -> str:
    start, end = problem.start, problem.end
    require(start and end, "the problem does not fix both ends")
    assert start and end
    if problem.closed:
        require(why_illegal(problem.board, problem.piece, end, start), "the ends are a move apart")
        return f"no move leads from the end {end} back to the start {start}"
    require(start == end and problem.board.free_count > 1, "the ends are not in conflict")
    return f"a tour of several squares cannot both start and end on {start}"


def degree(problem: Tour, certificate: Certificate) -> str:
    from crossleap.checker.tables import read_squares

    board = problem.board
    squares = read_squares(board, certificate.get("squares"))
    require(0 < len(squares) <= 3, "it must name one to three squares")
    moves = [len(targets(board, problem.piece, square)) for square in squares]
    require(max(moves) < 2, "it names a square with two or more moves")
    if problem.closed:
        return f"{squares[0]} has {plural(moves[0], 'move')}, and a closed tour needs two"
    require(board.free_count > 1, "one square is a tour")
    if 0 in moves:
        return f"no move leads to or from {squares[moves.index(0)]}"
    forced = sorted({*squares, *problem.ends})
    require(len(forced) > 2, "its squares could all be ends of the tour")
    return (
        f"{', '.join(map(str, forced))} must all be ends, as each is fixed or has one move, "
        "and a tour has only two"
    )


def colour(problem: Tour, certificate: Certificate) -> str:
    board, piece, name = problem.board, problem.piece, certificate.get("colouring")
    require(isinstance(name, str) and name in COLOURINGS, "its colouring is unknown")
    by_row, by_col = COLOURINGS[str(name)]

    def shade(square: Square) -> int:
        return ((square[0] - 1) * by_row + (square[1] - 1) * by_col) % 2

    fitting = [
        (r, c) for r, c in vectors(piece.leaps) if abs(r) < board.rows and abs(c) < board.cols
    ]
    require(
        not piece.slides and all((r * by_row + c * by_col) % 2 for r, c in fitting),
        "some move keeps its colour",
    )
    counts = [0, 0]
    for row in range(1, board.rows + 1):
        cells = board.row(row)
        counts[shade((row, 1))] += cells[::2].count(0)
        counts[shade((row, 2))] += cells[1::2].count(0)
    light, dark = counts
    require(
        [certificate.get("light"), certificate.get("dark")] == counts, "it miscounts the colours"
    )
    stripes = "" if by_col else "with the rows coloured in turn, "
    said = (
        f"{stripes}{plural(light, 'light square')} and {dark} dark, and every move changes colour"
    )
    if abs(light - dark) > (0 if problem.closed else 1):
        return said
    require(not problem.closed, "the colours are balanced")
    shades = [shade(square) for square in problem.ends]
    if light == dark:
        require(shades in ([0, 0], [1, 1]), "the colours allow a tour")
        return f"{said}, so the two ends cannot have the same colour"
    require(int(light > dark) in shades, "the colours allow a tour")
    return f"{said}, so both ends must be {'light' if light > dark else 'dark'}"


def cut(problem: Tour, certificate: Certificate) -> str:
    """Taking squares out of a tour leaves it in few stretches, and each lies in one piece."""
    import numpy as np

    from crossleap.checker import tables

    board = problem.board
    removed = tables.read_squares(board, certificate.get("squares"))
    table = tables.read_table(board, certificate.get("pieces"))
    kept = ~(tables.walls(board) | tables.marked(board, removed))
    require(np.array_equal(kept, table < tables.FAR), "its pieces do not cover what is left")
    # Moves are symmetric, so if no square has a lower neighbour, no move joins two pieces.
    least = tables.least_neighbour(board, problem.piece, table)
    require(np.all(least[kept] >= table[kept]), "a move joins two of its pieces")
    pieces = len(np.unique(table[kept]))
    if not removed:
        require(pieces > 1, "it leaves the board in one piece")
        return f"the board falls into {pieces} pieces that no move joins"
    lost_ends = len(set(problem.ends).intersection(removed))
    stretches = len(removed) if problem.closed else len(removed) + 1 - lost_ends
    require(pieces > stretches, f"a tour could pass through its {plural(pieces, 'piece')}")
    return (
        f"without {plural(len(removed), 'square')} the board falls into {plural(pieces, 'piece')}, "
        f"but a tour would fall into at most {stretches}"
    )


def drat(problem: Tour, certificate: Certificate) -> str:
    import dratify

    from crossleap.checker.tables import read_squares
    from crossleap.checker.tour_formula import MAX_SQUARES, TourFormula

    require(2 <= problem.board.free_count <= MAX_SQUARES, "the board has no formula")
    cuts, proof = certificate.get("cuts"), certificate.get("proof")
    require(isinstance(cuts, list) and isinstance(proof, str), "it lacks its cuts or its proof")
    assert isinstance(cuts, list) and isinstance(proof, str)
    formula = TourFormula(problem)
    cnf = dratify.CNF(formula.variables)
    for clause in formula.clauses:
        cnf.add_dimacs(clause)
    for squares in cuts:
        cnf.add_dimacs(formula.cut_clause(read_squares(problem.board, squares)))
    try:
        outcome = dratify.check_proof(cnf, proof, engine="python")
        require(outcome.ok, f"its DRAT proof fails: {outcome.reason}")
    except ValueError as error:
        require(False, f"its DRAT proof cannot be read: {error}")
    return (
        f"dratify confirmed a DRAT proof of {plural(outcome.steps, 'step')} that no choice of two "
        f"moves for each square makes one tour, given {plural(len(cuts), 'checked cut')}"
    )
