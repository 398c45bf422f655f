"""Certificates: their stamp, and which argument checks each kind."""

from collections.abc import Iterator
from contextlib import contextmanager

from crossleap.checker.questions import demands_of
from crossleap.checker.rejection import Shown, require
from crossleap.errors import quote
from crossleap.model import Certificate, Problem

CERTIFICATE_VERSION = 1
CHECKSUM_DIGITS = 16
_TABLES = ("labels", "even", "odd", "pieces")


def stamp(problem: Problem, certificate: Certificate) -> Certificate:
    """Return it as it is stored: plain JSON, with a version, the fingerprint and a checksum.

    Until then a table may be flat, as a tuple or a NumPy array.
    """
    if certificate.get("kind") == "potentials":
        from crossleap.checker.potentials import written_out

        certificate = written_out(problem, certificate)
    if certificate.get("kind") in ("labels", "k-labels") and hasattr(
        certificate["labels"], "dtype"
    ):
        from crossleap.model.tables import to_json_lists

        certificate = certificate | {"labels": to_json_lists(certificate["labels"], problem.far)}
    stamped = {"version": CERTIFICATE_VERSION, "problem": problem.digest()} | certificate
    if problem.priced and (rounding := problem.board.rounding):
        stamped["rounding"] = list(rounding) if problem.is_rounded else "none"
    for key in _TABLES:
        if isinstance(table := stamped.get(key), tuple) or hasattr(table, "dtype"):
            stamped[key] = problem.board.nested(table)
    return stamped | {"checksum": _checksum(stamped)}


def _checksum(certificate: Certificate) -> str:
    """No part of any argument: it shows damage that happens to leave an argument standing."""
    import json
    from hashlib import sha256

    content = {key: value for key, value in certificate.items() if key != "checksum"}
    try:
        text = json.dumps(content, sort_keys=True)
    except (TypeError, ValueError, RecursionError):
        return "not JSON"
    return sha256(text.encode()).hexdigest()[:CHECKSUM_DIGITS]


@contextmanager
def check_stamp(problem: Problem, certificate: Certificate, stamped: bool) -> Iterator[None]:
    """Round the check of an argument. The checksum comes last, as it has the least to say."""
    if stamped:
        require(certificate.get("version") == CERTIFICATE_VERSION, "its version is unknown")
        require(certificate.get("problem") == problem.digest(), "it was made for another problem")
    yield
    if stamped:
        is_whole = certificate.get("checksum") == _checksum(certificate)
        require(is_whole, "it was changed after it was made")


def examine(problem: Problem, certificate: Certificate) -> Shown:
    """Return what a certificate's argument proves. It is rejected if that does not hold."""
    arguments, kind = demands_of(problem).arguments(problem), certificate.get("kind")
    require(isinstance(kind, str) and kind in arguments, f"{quote(kind)} is no kind")
    shown = arguments[str(kind)](problem, certificate)
    if not problem.is_rounded:
        return shown
    from crossleap.checker.rounded import for_given_costs

    return for_given_costs(problem, shown)


def argument_of(problem: Problem, certificate: Certificate) -> Shown | None:
    """As `examine`, but return None for the kind `witness`, where the route is the argument."""
    return None if certificate.get("kind") == "witness" else examine(problem, certificate)
