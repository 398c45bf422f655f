"""What an answer says, before any of it is checked."""

from dataclasses import dataclass
from typing import Any

from crossleap.formats.notation import Notation
from crossleap.formats.routes.numbered import Numbering
from crossleap.model import Cost


@dataclass(frozen=True)
class Given:
    """One answer as its text states it."""

    notation: Notation
    """As the text writes squares."""
    route: Any = None
    """A list of nodes or a `Route`. None if it says that there is none, or gives only `leaps`."""
    leaps: Any = None
    length: Cost | None = None
    """A number of moves or squares, or a cost, that it gives beside the route."""
    count: int | None = None
    numbering: Numbering | None = None
    is_unbounded: bool = False
    """Whether it says that a cycle improves a route without end."""
    is_pairs: bool = False
    """Whether its squares are pairs of numbers, which could be meant in another way."""
