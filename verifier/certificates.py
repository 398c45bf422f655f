"""Which argument checks each kind of certificate, and for which questions it holds."""

import json
from collections.abc import Callable
from hashlib import sha256

from . import branching, counting, endless, formula, labels, reach, states
from .errors import Json, require
from .problem import Problem
from .shown import NO_ROUTE, Shown
from .units import Units

Argument = Callable[[Problem, Json, Units], Shown]

_ANY_JOURNEY: dict[str, Argument] = {"closed_set": reach.closed_set}
_ANY_SIGN: dict[str, Argument] = {"labels": labels.of_a_path, "cycle": labels.cycle}

ARGUMENTS: dict[str, dict[str, Argument]] = {
    "path": {
        **_ANY_JOURNEY,
        **_ANY_SIGN,
        "distances": labels.distances,
        "potentials": labels.potentials,
    },
    "best-path": _ANY_JOURNEY | _ANY_SIGN,
    "k-shortest": {**_ANY_JOURNEY, "k-labels": labels.k_labels},
    "reach": {
        **_ANY_JOURNEY,
        "distances": labels.distances,
        "parity": reach.parity,
        "layers": reach.layers,
    },
    "distances": {"labels": labels.of_a_table},
    "tour": {
        "ends": counting.ends,
        "degree": counting.degree,
        "colour": counting.colour,
        "cut": counting.cut,
        "crowd": counting.crowd,
        "drat": formula.drat,
        "branching": branching.branching,
    },
    "simple-path": {},
}

CHECKSUM_DIGITS = 16


def examine(problem: Problem, certificate: Json) -> Shown:
    """Return what a certificate shows. Its fingerprint of the problem plays no part."""
    require(isinstance(certificate, dict), "it is not an object")
    require(certificate.get("version", 1) == 1, "its version is unknown")
    kind, shown = certificate.get("kind"), Shown()
    if kind != "witness":  # which says only that the route is the whole answer
        arguments = ARGUMENTS[problem.kind]
        if problem.ground.is_endless:
            arguments = {"prices": endless.prices} if problem.kind in ("path", "reach") else {}
        if problem.has_limits:  # what shows that there is no tour at all still holds
            arguments = {"states": states.states} | (arguments if problem.kind == "tour" else {})
        require(isinstance(kind, str) and kind in arguments, f"{kind!r} is no kind for this case")
        shown = arguments[kind](problem, certificate, Units(problem, certificate))
    _check_checksum(certificate)
    if problem.kind == "reach":  # labels bound its moves, and do not show that k of them will do
        return NO_ROUTE if shown.least > problem.k else Shown()
    return shown


def _check_checksum(certificate: Json) -> None:
    """No argument rests on this. It shows damage that happens to leave an argument standing."""
    content = {key: value for key, value in certificate.items() if key != "checksum"}
    text = json.dumps(content, sort_keys=True, default=float)
    checksum = sha256(text.encode()).hexdigest()[:CHECKSUM_DIGITS]
    require(certificate.get("checksum", checksum) == checksum, "it was changed after it was made")
