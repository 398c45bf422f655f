"""What a user can say about how a file is to be read. Each field is the flag of that name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Wanted = Literal["any route", "best route", "cheapest tour"]


@dataclass(frozen=True)
class Reading:
    """The flags that say how a file is read."""

    separator: str | None = None
    """The mark between cells; empty if each character is a cell."""
    header: bool | None = None
    """Whether a table's first row names its columns. False also rules out a title."""
    decimal_mark: str | None = None
    """`comma` or `point`."""

    legend: Mapping[str, str] = field(default_factory=dict)
    """The characters of each role."""
    shape: tuple[int, int] | None = None
    """The board's rows and columns."""
    blank_lines: str | None = None
    """What a map's lines of spaces are: `rows` of floor, or to `skip`."""
    graph_format: str | None = None
    one_way: bool | None = None
    """False is `--two-way`."""
    weight: str | None = None
    """The column or attribute that holds the cost, or `none`."""
    columns: tuple[str, ...] | None = None
    """The names or numbers of the columns that hold an edge's ends, or a place's coordinates."""
    base: int | None = None
    """The number of a graph's first node, where the file does not name its nodes."""
    metric: str | None = None
    no_edge: str | None = None
    missing_cost: str | None = None
    """A number, or `skip`."""
    sheet: str | None = None
    comment: str | None = None
    """The mark that opens a comment, or `none`."""

    wanted: Wanted = "best route"
    """No flag, but the question: it decides which doubts could change the answer."""
    limited: tuple[str, ...] = ()
    """The columns or attributes that the question limits."""
    has_windows: bool = False
    """Whether the question has windows, which go by a column `time` if there is one."""
    window_columns: tuple[str, ...] | None = None
    """Those of a list of places that hold the earliest and the latest time, and a stay's length."""
    asked_nodes: tuple[str, ...] = ()
    """The nodes that the question names. Of a file's two namings, they show which is meant."""

    @property
    def skips_missing_costs(self) -> bool:
        return str(self.missing_cost).lower() == "skip"

    @property
    def ignores_costs(self) -> bool:
        return self.weight is not None and self.weight.lower() == "none"


AS_IT_LOOKS = Reading()
"""With no flag given."""
