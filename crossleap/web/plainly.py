"""Why an answer holds, in a player's words. The formal reason stays in the result."""

from collections.abc import Callable
from typing import Any

from crossleap.checker.path_proofs import fewest_by_parity
from crossleap.errors import plural
from crossleap.model import Board, Certificate, KShortest, Problem, Reach, Result, SimplePath, Tour
from crossleap.model.cost import cost_text

MARKS = {
    "closed_set": "all that the piece can reach",
    "degree": "too few moves lead here",
    "crowd": "too many for their neighbours",
    "cut": "bottlenecks",
}
"""What a certificate's `squares` are."""
WHY_NONE = {
    "closed_set": "The piece can reach only the pink squares, and no goal is among them.",
    "degree": "A tour must enter and leave a square, and the pink ones have too few moves.",
    "crowd": "Each pink square needs a move in and a move out, and their neighbours give too few.",
    "cut": "Without the pink squares the board falls into more parts than a tour can join.",
    "ends": "The tour cannot begin and end where it is asked to.",
}
"""By the kind of certificate."""
BETTER = {"shortest": "shorter", "cheapest": "cheaper", "longest": "longer"}
WHAT_THE_COST_IS = {
    "minimax": "The cost is that of its dearest move.",
    "widest": "The cost is that of its cheapest move.",
}
PARITIES = ("even", "odd")


def explain(problem: Problem, result: Result, voices: int = 1) -> str:
    """`voices` is the number of independent backends that gave this answer."""
    if result.witnessed and not result.decided:
        return _best_so_far(problem, result)
    if not result.decided:
        return _undecided(result)
    if result.status == "found":
        return _found(problem, result, voices)
    if result.evidence != "proof" and voices > 1:
        return f"There is no proof, but {voices} independent backends agree that there is none."
    if result.evidence != "proof":
        return "The backend searched and found none. Nothing has confirmed that; try Compare."
    return _none(problem, result.certificate or {})


def _better(problem: Problem) -> str:
    return BETTER.get(problem.superlative, "better")


def _undecided(result: Result) -> str:
    if result.status == "unsupported":
        return f"This backend does not take this problem: {result.reason}."
    if result.status == "error":
        return "It crashed, or gave an answer that did not pass the check."
    ending = f"ran out of {result.stopped_by}" if result.stopped_by else "gave up"
    return f"It {ending} before it had an answer. That does not mean that there is none."


def _best_so_far(problem: Problem, result: Result) -> str:
    better = _better(problem)
    said = f"Every move was checked, but the search did not finish: a {better} one may exist."
    if result.bound is None or "bound" in result.unchecked:
        return said
    return f"{said} It is proved that none is {better} than {cost_text(result.bound)}."


def _found(problem: Problem, result: Result, voices: int) -> str:
    if not result.witnessed:
        return "A theorem says that there is one, but gives no route."
    said = ["Every move was checked."]
    word = f"the word of {voices} independent backends" if voices > 1 else "the backend's word"
    if isinstance(problem, KShortest):
        said.append(f"That these are the shortest is {word}. The player steps through them.")
    elif problem.optimum and result.evidence == "proof":
        said.append(f"No {_better(problem)} route exists: that is proved.")
    elif problem.optimum:
        said.append(f"That none is {_better(problem)} is {word}.")
    elif result.count is not None:
        said.append(f"The count is {word}{'' if voices > 1 else '; Compare asks the others'}.")
    if problem.optimum in WHAT_THE_COST_IS:
        said.append(WHAT_THE_COST_IS[problem.optimum])
    if isinstance(problem, Tour) and result.count is not None and problem.either_way:
        said.append("A tour and its reverse count once, unless some move is one-way.")
    if _jumps_walls(problem):
        said.append("This piece jumps: a wall only keeps it from landing.")
    return " ".join(said)


def _jumps_walls(problem: Problem) -> bool:
    has_walls = isinstance(problem.board, Board) and problem.board.free_count < problem.board.size
    return has_walls and any(longer > 1 for _, longer in problem.piece.leaps)


def _none(problem: Problem, certificate: Certificate) -> str:
    kind = certificate.get("kind", "")
    if kind == "cut" and not certificate["squares"]:
        return "The board falls into parts that no move joins."
    if isinstance(problem, SimplePath) and (problem.closed or problem.end is None):
        return f"All that the piece can reach was worked out, and it holds no {problem.noun}."
    if kind in WHY_NONE:
        return WHY_NONE[kind]
    if problem.kind in _EXPLANATIONS:
        return _EXPLANATIONS[problem.kind](problem, certificate)
    return "All that the piece can reach was worked out, and no goal is there."


def _no_tour(problem: Tour, certificate: Certificate) -> str:
    if certificate.get("kind") == "colour":
        return _by_colours(problem, certificate)
    return "Every way to join the squares was ruled out, and each step of that was checked."


def _out_of_reach(problem: Reach, certificate: Certificate) -> str:
    if certificate.get("kind") == "parity":
        fewest, asked = fewest_by_parity(problem, certificate), problem.k % 2
        same, other = fewest[asked], fewest[1 - asked]
        if same is None and other is not None:
            return (
                f"The number of moves to a goal must be {PARITIES[1 - asked]}, "
                f"and {problem.k} is {PARITIES[asked]}."
            )
        if same is not None and same > problem.k:
            return f"The shortest route with an {PARITIES[asked]} number of moves has {same}."
    moves = f"{problem.bound_word} {plural(problem.k, 'move')}"
    return f"All that the piece can reach in {moves} was worked out, and no goal is there."


def _by_colours(problem: Tour, certificate: Certificate) -> str:
    """A certificate calls the top left square light, and on the page a1 is dark."""
    names, stripes = ["light", "dark"], ""
    if certificate["colouring"] != "chequer":
        stripes = "Colour the rows in turn, with the bottom one dark. "
    if problem.board.shape[0] % 2:
        names.reverse()
    counts = dict(zip(names, (certificate["light"], certificate["dark"]), strict=True))
    scarce, plentiful = sorted(counts, key=counts.__getitem__)
    surplus = counts[plentiful] - counts[scarce]
    if problem.closed:
        point = "a closed tour would need as many of each"
    elif surplus > 1:
        point = "a tour can have only one more of either"
    elif surplus:
        point = f"a tour must begin and end on {plentiful} squares"
    else:
        point = "a tour must begin on one colour and end on the other"
    return (
        f"{stripes}Every move changes colour. There are {counts['light']} light squares and "
        f"{counts['dark']} dark ones, and {point}."
    )


_EXPLANATIONS: dict[str, Callable[[Any, Certificate], str]] = {
    "reach": _out_of_reach,
    "tour": _no_tour,
}
"""For some kinds of question, why there is no route."""
