"""A function that takes a networkx graph, in the test loop."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sized
from dataclasses import replace
from itertools import cycle, islice, starmap
from math import inf
from random import Random
from typing import Any

from crossleap.api import solve
from crossleap.errors import InputError, UndecidedError, plural, quote
from crossleap.harness.cases.instance import EDGE_FIELDS
from crossleap.harness.functions.calling import GRACE_SECONDS, Caller, Function, says_no_route
from crossleap.harness.functions.drawing import draw_graph
from crossleap.harness.functions.graph_cases import Edge, GraphCase, OwnGraph, own_edges
from crossleap.harness.functions.graph_grading import (
    OK,
    UNTESTED,
    GraphGrader,
    has_more_shortest_paths,
)
from crossleap.harness.functions.running import SHRINK_SECONDS, FunctionTester, NoRoute
from crossleap.harness.functions.signature import Signature
from crossleap.harness.functions.values import are_same
from crossleap.harness.generate.mutation import mutated
from crossleap.harness.grading import Grade
from crossleap.harness.tester import Attempt
from crossleap.model import Distances, Graph
from crossleap.process.ending import Ending

LARGEST_FOR_ANY_SEARCH = 8
"""On a larger graph an exhaustive search may be right and still pass the time limit."""
MANY_EDGES = 1000
"""With more, so may a search that is only slow."""
MOST_LISTED = 500
"""A function that lists all shortest paths gets no graph with more."""
SHARE_OF_SMALL_GRAPHS = 0.6
SMALLEST_AIM, LARGEST_SMALL, MIDDLE_SIZE, MOST_DENSE_NODES = 4, 14, 45, 400
DENSE_EVERY, LAST_SHARE = 2, 0.07
"""After the small graphs, every second is dense. Only in the last share is a dense one large."""
TABLES_A_LARGE_ONE = 3
"""All pairs are slow to work out, so fewer of their graphs are large."""
REDRAWS = 50
MUTANT_EVERY, FULL_RUN, RERUNS = 6, 20, 8
USUAL_K = (1, 2, 3, 3, 5, 8, 20)


class GraphTester(FunctionTester[GraphCase]):
    """Draws the graphs, and learns which of them are too much for a right function."""

    def __init__(
        self,
        function: Function,
        time_limit: float,
        isolated: bool,
        signature: Signature,
        rng: Random,
        no_route: NoRoute = (),
    ) -> None:
        super().__init__(function, time_limit, isolated, no_route)
        if "distinct ends" in signature.promises.difference(signature.stated_promises):
            self.remarks.append("the start was never the goal")
        self._answers = Counter[str]()
        self._refused_far_cycles: set[bool] = set()
        """Whether it refused or answered each graph with a negative cycle out of reach."""
        self.signature, self.rng = signature, rng
        self.reference: Caller | None = None
        self._most = {"nodes": inf, "edges": inf}
        self._lists_paths = False

    # Drawing.

    def generated(self, cases: int) -> Iterator[GraphCase]:
        """Yield small graphs first."""
        for number in range(cases):
            drafts = (self._draft(number, cases, attempt) for attempt in range(REDRAWS))
            if number % MUTANT_EVERY == 1 and number > cases // 4 and self.rare.are_lacking:
                drafts = (case for some in (self._mutants(), drafts) for case in some)
            if case := next(filter(self._is_usable, drafts), None):
                yield case
            elif not number:
                raise InputError("no graph was found that keeps the promises; check them")

    def _mutants(self) -> Iterator[GraphCase]:
        for _ in range(REDRAWS):
            case = self.rare.pick(self.rng)
            test = mutated(self.rng, case.test, [EDGE_FIELDS], base=0)
            own = {name: case.test.values(name) for name in ("ends", "k") if case.test.values(name)}
            is_priced = set(test.values("cost")) <= set(case.test.values("cost"))
            if is_priced and test.number("nodes") <= self.signature.nodes[1]:
                yield replace(case, test=test.with_values(own))

    def note(self, passed: Attempt[GraphCase]) -> None:
        super().note(passed)
        case, answer = passed.input, quote(passed.ending.value, 200)
        self._answers[answer] += 1
        is_free_to_change = not (
            case.part_of or case.clue_numbers or self.signature.stated_promises
        )
        if is_free_to_change and len(case.nodes) <= LARGEST_SMALL:
            self.rare.add(answer, case)

    def require_a_test(self) -> None:
        super().require_a_test()
        if self.reference and len(self._answers) == 1 and self._answers.total() >= FULL_RUN:
            raise UndecidedError(
                f"both functions always return {next(iter(self._answers))}, so nothing was tested"
            )

    def _draft(self, number: int, cases: int, attempt: int) -> GraphCase:
        signature, rng, progress = self.signature, self.rng, (number + 1) / cases
        most = int(min(signature.nodes[1], self._most["nodes"]))
        sizes, is_dense = _planned_size(signature, number, progress, most, attempt)
        needs_exact_sums = self._lists_paths or bool(signature.asked.get("count"))
        drawn = draw_graph(rng, signature, rng.choice(sizes), is_dense, needs_exact_sums)
        case = GraphCase.of(signature, drawn.nodes, list(starmap(Edge, drawn.edges)), drawn.family)
        return self._asked(case.asking(ends=(drawn.start, drawn.goal)[: signature.ends]))

    def _asked(self, case: GraphCase) -> GraphCase:
        """Return it with its k, or with its clues."""
        signature, rng, size = self.signature, self.rng, len(case.nodes)
        if signature.question == "k-shortest" and not case.k:
            return case.asking(k=[rng.choice(USUAL_K)])
        if not signature.asked.get("clues"):
            return case
        route = case.truth.path or rng.sample(range(size), size)
        clues = rng.sample(list(enumerate(route, 1)), rng.randint(1, (size + 1) // 2))
        numbers, places = zip(*sorted(clues), strict=True)
        return replace(case.asking(clued=places), clue_numbers=numbers)

    def _is_usable(self, case: GraphCase) -> bool:
        is_small_enough = all(size <= self._most[name] for name, size in case.sizes.items())
        if not (is_small_enough and case.could_be_drawn()):
            return False
        return not (self._lists_paths and has_more_shortest_paths(case, MOST_LISTED))

    def on_own(self, graphs: Iterable[Any], cases: int) -> Iterator[GraphCase]:
        """Yield a case on each graph. Where the ends can vary, more follow, up to `cases`."""
        if hasattr(graphs, "is_directed") or not isinstance(graphs, Iterable):
            raise InputError("graphs must be a list of networkx graphs, even if there is only one")
        given = graphs if isinstance(graphs, Sized) else islice(graphs, cases)
        fewest, seen = self.signature.nodes[0], []
        own = list(map(self._of_own, given))
        for caller in filter(None, (self.caller, self.reference)):
            caller.share(one for case in own for one in (case.part_of, case.own, *case.nodes))
        for case in own:
            if len(case.nodes) >= fewest:
                seen.append(case)
                yield from self._with_ends(case)
        if not seen:
            raise InputError(
                f"graphs holds no graph of {plural(fewest, 'node')} or more, so nothing was tested"
            )
        can_vary = self.signature.ends or self.signature.asked.get("clues")
        for case in islice(cycle(seen), max(0, cases - len(seen)) if can_vary else 0):
            yield from self._with_ends(case)

    def _of_own(self, given: Any) -> GraphCase:
        g = given.to_networkx() if isinstance(given, Graph) else given
        if not hasattr(g, "is_directed"):
            raise InputError(f"graphs must hold networkx graphs, not {quote(g)}")
        place, edges = {node: number for number, node in enumerate(g)}, []
        for number, (u, v, *_, data) in enumerate(own_edges(g)):
            cost = data.get("weight", 1) if self.signature.weighted else 1
            edges.append(
                Edge(place[u], place[v], cost.item() if hasattr(cost, "item") else cost, number)
            )
        return GraphCase.on(self.signature, OwnGraph(g, list(g), edges))

    def _with_ends(self, case: GraphCase) -> Iterator[GraphCase]:
        """Yield one call on the graph, if some ends keep the promises."""
        places, ends = range(len(case.nodes)), self.signature.ends
        drafts = (
            case.asking(ends=self.rng.choices(places, k=ends))
            for _ in range(REDRAWS if ends else 1)
        )
        return islice(filter(self._is_usable, map(self._asked, drafts)), 1)

    # Grading.

    def grade(self, case: GraphCase, ending: Ending) -> Grade:
        if self.reference:
            return self._beside_the_reference(self.reference, case, ending)
        grader = GraphGrader(case)
        grade = grader.grade(ending)
        is_at_its_goal = len(set(case.ends)) < len(case.ends)
        if grade.failed and (is_at_its_goal or case.has_an_improving_cycle):
            promise = "distinct ends" if is_at_its_goal else "no negative cycle"
            advice = f'if it need not take such a call, promise "{promise}"'
            grade = replace(grade, message=f"{grade.message}; {advice}")
        if not grade.failed and case.truth.decided and _has_a_cycle_out_of_reach(case):
            grade = self._all_or_none(ending, grade)
        self._lists_paths |= grader.lists_all_paths and self.signature.question == "path"
        return grade

    def _all_or_none(self, ending: Ending, grade: Grade) -> Grade:
        """It may refuse every graph with a negative cycle out of reach, or none of them."""
        refuses = bool(ending.raised) and not says_no_route(ending)
        self._refused_far_cycles.add(refuses)
        if not refuses or False not in self._refused_far_cycles:
            return grade
        return Grade(
            "false-cycle",
            "it refuses a negative cycle that the start does not reach, and answers beside others",
        )

    def has_routes(self, case: GraphCase) -> bool:
        return self.reference is not None or case.has_routes

    def excuses(self, case: GraphCase, ending: Ending, ends_later: bool) -> bool:
        if not ending.had_too_much_to_do:
            return False
        if self.signature.is_exhaustive and len(case.nodes) > LARGEST_FOR_ANY_SEARCH:
            return self._stay_below(case, "nodes", "it")
        is_counted = self.signature.question == "path" and self.signature.asked.get("count")
        if is_counted and has_more_shortest_paths(case, MOST_LISTED):
            self._lists_paths = True
            return True
        is_large = len(case.edges) > MANY_EDGES and not self.signature.stated_nodes
        return is_large and ends_later and self._stay_below(case, "edges", "it")

    def _stay_below(self, case: GraphCase, measure: str, who: str) -> bool:
        size = case.sizes[measure]
        self._most[measure] = max(
            size - 1 if measure == "nodes" else size // 2, self.signature.nodes[0]
        )
        self.cautions[:] = [
            f"{who} passed the time limit on {size} {measure}, so no larger graph was tried"
        ]
        return True

    def _beside_the_reference(self, reference: Caller, case: GraphCase, ending: Ending) -> Grade:
        due = self._of_the_reference(reference, case)
        if due.trouble and due.had_too_much_to_do:
            self._stay_below(case, "nodes", "the reference")
            return UNTESTED
        said_value, due_value = (None if says_no_route(x) else x.value for x in (ending, due))
        said_error, due_error = (bool(x.raised) and not says_no_route(x) for x in (ending, due))
        if due.trouble or (due_error and not said_error and not case.has_an_improving_cycle):
            raise InputError(self._fault_of_the_reference(reference, case, due))
        if said_error and due_error:
            return OK if case.has_an_improving_cycle else UNTESTED
        if said_error:
            return Grade("crash", ending.detail)
        if due_value != due_value and said_value != said_value:  # NaN is no answer
            return UNTESTED
        if due_error or not are_same(said_value, due_value):
            self._require_steady(reference, case, due)
            other = f"raises {due.detail}" if due_error else f"returns {quote(due_value, 200)}"
            return Grade(
                "wrong-answer", f"it returns {quote(said_value, 200)}, and the reference {other}"
            )
        return OK

    def _require_steady(self, reference: Caller, case: GraphCase, due: Ending) -> None:
        """Before the function is blamed, the reference must give its answer again."""
        for _ in range(1 if self.smallest else RERUNS):
            again = self._of_the_reference(reference, case)
            if not again.trouble and (
                again.raised != due.raised or not are_same(again.value, due.value)
            ):
                raise InputError(
                    f"the reference is at fault: it returns {quote(due.value, 200)}, and then "
                    f"{quote(again.value, 200)}\n\n{case.as_python('reference')}"
                )

    def _of_the_reference(self, reference: Caller, case: GraphCase) -> Ending:
        grace = GRACE_SECONDS if reference.is_fresh else 0
        return self.as_meant(reference(case, self.time_limit + grace, self.time_limit))

    def _fault_of_the_reference(self, reference: Caller, case: GraphCase, due: Ending) -> str:
        def fails(smaller: GraphCase) -> bool:
            found = self._of_the_reference(reference, smaller)
            return (found.raised, found.trouble) == (due.raised, due.trouble)

        code = case.shrunk(fails, SHRINK_SECONDS).as_python("reference")
        return f"the reference is at fault: {due.detail}\n\n{code}"


def _has_a_cycle_out_of_reach(case: GraphCase) -> bool:
    """Return whether it has a negative cycle, and the start reaches none."""
    is_signed = case.signature.has_negative_costs and case.signature.question in (
        "path",
        "distances",
    )
    if not (is_signed and case.has_an_improving_cycle):
        return False
    table = solve(Distances(case.ground, starts=case.ends[:1])).table
    return table is not None and not (table == -inf).any()


def _planned_size(
    signature: Signature, number: int, progress: float, most: int, attempt: int
) -> tuple[range, bool]:
    """Return the nodes that a call's graph may have, and whether it is dense.

    Each attempt at a call aims lower, in case no large graph keeps the promises.
    """
    fewest, growth = signature.nodes[0], progress / SHARE_OF_SMALL_GRAPHS
    aim = SMALLEST_AIM + (LARGEST_SMALL - SMALLEST_AIM) * growth
    if growth >= 1:
        growth = (progress - SHARE_OF_SMALL_GRAPHS) / (1 - SHARE_OF_SMALL_GRAPHS - LAST_SHARE)
        aim = LARGEST_SMALL * max(1, most / LARGEST_SMALL) ** min(1, growth)
    aim = min(most, max(fewest + 2, round(aim * (1 - attempt / REDRAWS))))
    may_be_dense = progress > SHARE_OF_SMALL_GRAPHS and not (signature.is_exhaustive or attempt > 1)
    is_dense = may_be_dense and number % DENSE_EVERY == 0 and aim <= MOST_DENSE_NODES
    is_table = signature.question == "all-pairs"
    if is_dense or is_table:
        turn = DENSE_EVERY * (TABLES_A_LARGE_ONE if is_table else 1)
        is_large = progress > 1 - LAST_SHARE and number % turn == 0
        aim = aim if is_large else min(aim, max(fewest, MIDDLE_SIZE))
    least = aim * 2 // 3 if is_dense else aim // 2 if progress > LAST_SHARE else fewest
    return range(max(fewest, least), max(fewest, aim) + 1), is_dense
