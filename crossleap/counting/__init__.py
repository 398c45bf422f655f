"""Counting arguments against a tour: the one piece of solving that backends share.

Each yields a certificate for the checker, and a comparison counts them as one voice.
"""

from crossleap.counting.backend import Counting, refutation

__all__ = ["Counting", "refutation"]
