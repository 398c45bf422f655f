"""Confirm answers without solving. Imports no backend, and not their moves either."""

from crossleap.checker.answers import Checked, check
from crossleap.checker.certificates import examine, stamp
from crossleap.checker.rejection import IllegalMoveError, RejectionError, Shown, UnfinishedError
from crossleap.checker.route import Measures, check_leaps, check_route

__all__ = [
    "Checked",
    "IllegalMoveError",
    "Measures",
    "RejectionError",
    "Shown",
    "UnfinishedError",
    "check",
    "check_leaps",
    "check_route",
    "examine",
    "stamp",
]
