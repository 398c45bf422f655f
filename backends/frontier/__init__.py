"""Count tours and simple paths by dynamic programming over a moving boundary.

The nodes are swept in an order that keeps the frontier narrow: the nodes not yet swept that a
swept one can reach. All that the swept part means for the rest is which frontier nodes have no
edge yet, which are done, and which two are the ends of one path. Ways to the same state add up.

So the time grows in step with a board's length, and exponentially with its width. The method is
that of Knuth's DYNAHAM, and for simple paths of his Simpath.

It tries rows, columns, greedy orders and a tree decomposition, and takes the order that promises
the fewest states. It drops states in which some node can no longer get its two edges. To find a
tour it keeps only the commonest states of each layer, and more of them in each try, until a tour is
left or none was dropped. It stops by itself short of the memory limit, and says how far it came.
"""

from crossleap.model import Answer, Problem, SimplePath, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import space_of

MAX_ARCS = 400_000
MAX_WIDTH, LARGEST_BAG = 60, 11
FEW_SPARE_EDGES, NARROW, MOST_LISTED_NODES = 24, 30, 64


class Frontier(Backend):
    summary = "hand-written dynamic programming over a frontier: counts tours and simple paths"
    variants = ("tree",)
    features = with_any_piece("graph one-way costs decimals root-two wrap links starts directed")
    questions = ("tour", "simple-path")
    order = 55

    def declines(self, problem: Problem) -> str | None:
        if not problem.visits_all and not (problem.count and space_of(problem).reversible):
            return "of simple paths it gives only the count, and only where no move is one-way"
        return too_large("moves", space_of(problem).most_arcs, MAX_ARCS)

    def suits(self, problem: Problem) -> bool:
        """Listing the routes one by one is quicker where they are few."""
        if isinstance(problem, SimplePath):
            from .simple_paths import suits

            return suits(problem)
        if (nodes := problem.board.free_count) > MOST_LISTED_NODES:
            return True
        edges = sum(map(len, space_of(problem).numbered().neighbours)) // 2
        return edges - nodes > FEW_SPARE_EDGES

    def load(self, problem: Problem) -> None:
        from . import simple_paths, sweep

        (sweep if problem.visits_all else simple_paths).warm_up()

    def solve(self, problem: Problem, run: Run) -> Answer:
        from . import simple_paths

        if isinstance(problem, SimplePath):
            return simple_paths.solve(problem, run)
        assert isinstance(problem, Tour)
        return self._tours(problem, run)

    def _tours(self, problem: Tour, run: Run) -> Answer:
        from . import sweep, tree
        from .ring import Ring

        none = Answer("none", count=0, reason="no state of the frontier lasts to the end")
        if problem.board.free_count < (3 if problem.closed else 2):
            only = list(problem.board.free_squares())
            return none if problem.closed else Answer("found", only, count=1)
        with run.building():
            ring = Ring(problem)
            order, width = ring.order(self.variant == "tree")
        run.size.update(nodes=len(ring.near), width=width)
        count: int | None
        if not ring.is_possible:
            return none
        largest = max(map(len, ring.bags.values()), default=MAX_WIDTH)
        branches = largest <= LARGEST_BAG and width > max(16, 2 * largest)
        if ring.bags and (branches or self.variant == "tree"):
            edges, count = tree.solve(ring, ring.bags, run)
        elif width <= min(MAX_WIDTH, NARROW + 10**4 // len(ring.near)):
            edges, count = sweep.solve(ring.plan(order), problem.count, run)
        else:
            return Answer("unsupported", reason=f"its frontier would be {width} nodes wide")
        if not edges:
            return none
        return Answer("found", ring.tour(edges), count=count and count * ring.directions)
