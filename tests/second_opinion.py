"""Ask the verifier about a problem and a result, through the text that a user would give it."""

import json
from copy import deepcopy

from crossleap_verify.command import documents_in
from crossleap_verify.problem import Problem
from crossleap_verify.verdicts import judge

from crossleap import Case, Result
from crossleap.checker.certificates import _checksum
from crossleap.formats.stored.cases import case_line


def as_saved(result):
    return json.loads(json.dumps(result.to_dict() if isinstance(result, Result) else result))


def verdict(problem, result):
    (case,) = documents_in(case_line(Case(problem)))
    (saved,) = documents_in(json.dumps(as_saved(result)))
    return judge(Problem(case), saved)


def is_proved(problem, result):
    return verdict(problem, result).word == "proved"


def resealed(saved, **changes):
    """Return a saved result with a changed certificate, whose checksum is right again."""
    certificate = deepcopy(saved["certificate"]) | changes
    return saved | {"certificate": certificate | {"checksum": _checksum(certificate)}}
