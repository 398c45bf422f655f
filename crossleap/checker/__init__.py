"""Confirm answers without solving. Imports no backend and no move generator of theirs."""

from crossleap.checker.route import check_route
from crossleap.checker.rule import RejectionError
from crossleap.checker.verdict import Verdict, check

__all__ = ["RejectionError", "Verdict", "check", "check_route"]
