"""What a search from both ends returns."""

from typing import NamedTuple

from crossleap.model import Certificate


class Meeting(NamedTuple):
    """What a search has found. Nodes are indexes."""

    path: list[int]
    """Empty if there is none."""
    certificate: Certificate | None = None
    """Potentials: from the starts the distance, near the goals the whole cost less the distance
    to them, and between the two the forward radius."""
