"""What the user says that a function takes and answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from crossleap.errors import InputError, quote, unknown
from crossleap.harness.functions.values import is_number
from crossleap.limits import MAX_COST, MAX_NODES
from crossleap.model import QUESTIONS
from crossleap.model.ground import whole
from crossleap.model.questions.best_path import OBJECTIVES

Number = int | float

ENDS = {
    "path": 2,
    "distances": 1,
    "all-pairs": 0,
    "k-shortest": 2,
    "best-path": 2,
    "tour": 0,
    "simple-path": 2,
}
"""Each question, with the number of nodes that its function is given."""
PROMISES = (
    *("path", "connected", "reachable", "no loops", "no repeats", "acyclic"),
    *("complete", "metric", "distinct ends", "no negative cycle"),
)
MOST_NODES, MOST_NODES_OF_A_TOUR, MOST_NODES_OF_A_SEARCH = 150, 300, 9
MOST_NODES_OF_A_CHEAPEST_TOUR = 30


@dataclass(frozen=True)
class Signature:
    """The arguments of `stress_graphs` that describe the function."""

    question: str
    closed: bool
    directed: bool
    weighted: bool
    multigraph: bool
    stated_promises: tuple[str, ...]
    costs: tuple[Number, Number] | None
    stated_nodes: tuple[int, int] | None
    ratio: float | None
    asked: Mapping[str, Any]
    is_compared: bool
    """Whether a reference gives the answers."""

    def __post_init__(self) -> None:
        if self.question not in ENDS:
            raise unknown("question", str(self.question), ENDS)
        for promise in self.stated_promises:
            if promise not in PROMISES:
                raise unknown("promise", str(promise), PROMISES)
        keys = () if self.is_a_table else QUESTIONS[self.question].keys
        for name in [*self.asked, *(["closed"] if self.closed else [])]:
            if name not in keys or name in ("start", "starts", "goals", "end"):
                raise InputError(
                    f"{name} means nothing for the question {self.question}; leave it out"
                )
        if (
            self.question == "best-path"
            and not self.is_compared
            and self.asked.get("objective") not in OBJECTIVES
        ):
            raise unknown("objective", str(self.asked.get("objective")), OBJECTIVES)
        self._check_ranges()
        self._check_promises()

    def _check_ranges(self) -> None:
        for name, span in (("costs", self.costs), ("nodes", self.stated_nodes)):
            is_pair = isinstance(span, tuple) and len(span) == 2 and all(map(is_number, span))
            if span is not None and not (is_pair and -MAX_COST <= span[0] <= span[1] <= MAX_COST):
                raise InputError(f"{name} must be (LOW, HIGH), not {quote(span)}")
        for count in self.stated_nodes or ():
            whole(count, "a number of nodes", 1, MAX_NODES)
        if self.ratio is not None and not (is_number(self.ratio) and self.ratio >= 1):
            raise InputError(f"ratio must be 1 or more, not {quote(self.ratio)}")
        is_of_one_route = self.question == "path" or self.asked.get("cheapest")
        if self.ratio is not None and (not is_of_one_route or self.has_negative_costs):
            raise InputError(
                "a ratio is for a shortest path or a cheapest tour, with no negative cost"
            )

    def _check_promises(self) -> None:
        stated = set(self.stated_promises)
        if "acyclic" in stated and not self.directed:
            raise InputError("acyclic is for a directed graph; add directed=True")
        if "metric" in stated and self.has_negative_costs:
            raise InputError("a metric has no negative cost")
        if "no repeats" in stated and self.multigraph:
            raise InputError("a multigraph has repeats; leave out one of the two")

    @property
    def is_a_table(self) -> bool:
        return self.question in ("distances", "all-pairs")

    @property
    def is_exhaustive(self) -> bool:
        """Whether a right function may need exponential time."""
        return self.question in ("tour", "simple-path")

    @property
    def has_negative_costs(self) -> bool:
        return self.costs is not None and self.costs[0] < 0

    @property
    def ends(self) -> int:
        return 0 if self.closed else ENDS[self.question]

    @cached_property
    def promises(self) -> frozenset[str]:
        """The stated ones, and those where conventions differ so much that they go without
        saying."""
        promises = set(self.stated_promises)
        if "metric" in promises:
            promises.add("complete")
        if self.is_exhaustive or "complete" in promises:
            promises.add("no loops")
        if self.ends == 2 and (self.question != "path" or self.has_negative_costs):
            promises.add("distinct ends")
        return frozenset(promises if self.multigraph else {*promises, "no repeats"})

    @property
    def nodes(self) -> tuple[int, int]:
        """The fewest and the most."""
        fewest = 2 if "distinct ends" in self.promises else 1
        if self.stated_nodes:
            fewest = max(fewest, self.stated_nodes[0])
            return fewest, max(fewest, self.stated_nodes[1])
        is_plain_tour = (
            self.question == "tour" and not self.asked and "complete" not in self.promises
        )
        most = MOST_NODES_OF_A_SEARCH if self.is_exhaustive else MOST_NODES
        most = MOST_NODES_OF_A_CHEAPEST_TOUR if self.asked.get("cheapest") else most
        if self.question == "tour" and not self.asked and not is_plain_tour:
            most = MOST_NODES_OF_A_CHEAPEST_TOUR
        return 3 if self.closed else fewest, MOST_NODES_OF_A_TOUR if is_plain_tour else most

    @property
    def sign(self) -> int:
        return -1 if self.asked.get("objective") == "longest" else 1

    @property
    def has_floats(self) -> bool:
        return any(isinstance(end, float) for end in self.costs or ())
