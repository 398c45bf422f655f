"""Judge a whole answer: its form, its route and its certificate."""

from dataclasses import dataclass, replace
from typing import get_args

from crossleap.checker.route import check_route
from crossleap.checker.rule import RejectionError, require
from crossleap.errors import quote
from crossleap.model import Answer, Certificate, Evidence, Problem, Reach, Route, Status, Tour

CERTIFICATE_VERSION = 1


@dataclass(frozen=True)
class Verdict:
    evidence: Evidence
    reason: str | None = None
    route: Route | None = None
    moves: int | None = None


def stamp(problem: Problem, certificate: Certificate) -> Certificate:
    """Add the format's version, the problem's fingerprint and a checksum."""
    stamped = {"version": CERTIFICATE_VERSION, "problem": problem.digest()} | certificate
    return stamped | {"checksum": _checksum(stamped)}


def _checksum(certificate: Certificate) -> str:
    """No part of any argument: it shows damage that happens to leave an argument standing."""
    import json
    from hashlib import sha256

    content = {key: value for key, value in certificate.items() if key != "checksum"}
    try:
        return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
    except (TypeError, ValueError, RecursionError):
        return "not JSON"


def check(problem: Problem, answer: Answer) -> Verdict:
    """How much of the answer is confirmed."""
    try:
        return _check(problem, answer)
    except RejectionError as rejection:
        return Verdict("rejected", str(rejection))


def _check(problem: Problem, answer: Answer) -> Verdict:
    require(answer.status in get_args(Status), f"{quote(answer.status)} is no status")
    if answer.status not in ("found", "none"):
        return Verdict("unchecked")
    found = answer.status == "found"
    for what, number in (("moves", answer.moves), ("count", answer.count)):
        require(number is None or (type(number) is int and number >= 0), f"its {what} is no count")
    require(answer.count is not None or not problem.count, "it lacks the count that was asked for")
    require(answer.count is None or (answer.count > 0) == found, "its count contradicts its status")
    require(found or (answer.path is None and answer.moves is None), "it says none, with a path")
    route, moves = None, answer.moves
    if answer.path is not None:
        try:
            route = Route.of(answer.path)
        except (TypeError, ValueError, OverflowError):
            raise RejectionError("its path is not a list of squares") from None
        moves = check_route(problem, route)
        require(answer.moves in (None, moves), f"it says {quote(answer.moves)} moves, not {moves}")
    elif found:
        _check_bare_moves(problem, moves)
    evidence: Evidence = "unchecked" if route is None else "witness"
    if answer.certificate is None:
        return Verdict(evidence, None, route, moves)
    try:
        reason = _check_certificate(problem, replace(answer, path=route, moves=moves))
        intact = answer.certificate.get("checksum") == _checksum(answer.certificate)
        require(intact, "it was changed after it was made")
    except RejectionError as rejection:
        raise RejectionError(f"the certificate does not confirm it: {rejection}") from None
    if found and answer.count is not None and answer.certificate["kind"] == "witness":
        return Verdict("witness", None, route, moves)  # one route proves no count
    return Verdict("proof", reason, route, moves)


def _check_bare_moves(problem: Problem, moves: int | None) -> None:
    if isinstance(problem, Tour):
        due = problem.board.free_count - (not problem.closed)
        require(moves in (None, due), f"a tour of this board has {due} moves")
    elif isinstance(problem, Reach):
        fits = moves in (None, problem.k) or (problem.within and (moves or 0) < problem.k)
        require(fits, f"{quote(moves)} moves were not asked for")
    else:
        require(moves is not None, "it says found, with neither a path nor a number of moves")


def _check_certificate(problem: Problem, answer: Answer) -> str:
    certificate = answer.certificate
    require(isinstance(certificate, dict), "it is not an object")
    assert certificate is not None
    require(certificate.get("version") == CERTIFICATE_VERSION, "its version is unknown")
    require(certificate.get("problem") == problem.digest(), "it was made for another problem")
    kind = certificate.get("kind")
    if kind == "witness":
        require(answer.path is not None, "there is no path to be the witness")
        require(isinstance(problem, Tour | Reach), "a path alone does not show that it is shortest")
        return "every move was checked, and the route is all that was asked for"
    if isinstance(problem, Tour):
        from crossleap.checker import tour_proofs

        require(kind in ("ends", "degree", "colour", "cut", "drat"), f"{quote(kind)} is no kind")
        require(answer.status == "none", "it argues that there is no tour")
        return str(getattr(tour_proofs, str(kind))(problem, certificate))
    from crossleap.checker import path_proofs

    require(kind in ("closed_set", "distances", "parity"), f"{quote(kind)} is no kind")
    return str(getattr(path_proofs, str(kind))(problem, answer, certificate))
