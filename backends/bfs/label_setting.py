"""The cheapest path within limits, by label setting with dominance.

A label is a route to a node, with its cost and what it has used. Labels are settled in the order
of their cost plus the least cost ahead. One is dropped if a settled label at its node has used no
more of anything, or if even the thriftiest way on would pass a limit. If that keeps too many, each
limit is given a price, which yields a route and a bound in the manner of Lagrange.
"""

from collections.abc import Callable
from fractions import Fraction
from heapq import heappop, heappush
from math import inf
from operator import add, le, mul
from typing import NamedTuple

from crossleap.model import Answer, Certificate, ShortestPath
from crossleap.plugin.backend import Run
from crossleap.space.limited import Budget, Move, Used

FEW_LABELS = 20_000
MOST_PRICINGS = 12
FIRST_SHARE_OF_THE_GAP = 32


class _Tree(NamedTuple):
    """The lightest route from each node to a goal."""

    least: list[float]
    first_move: list[Move | None]


class _Pricing(NamedTuple):
    """No label leads to the cost aimed at if its priced use and way ahead pass `ceiling`."""

    weights: Used
    """Of the cost, and of each limited thing."""
    ahead: list[float]
    ceiling: int
    known_cost: int


def _weighed(weights: Used, ticks: int, used: Used) -> int:
    return weights[0] * ticks + sum(map(mul, weights[1:], used))


class _Search:
    def __init__(self, problem: ShortestPath) -> None:
        self.budget = budget = Budget(problem)
        self.leaving: list[list[Move]] = [[] for _ in range(problem.board.size)]
        self.entering: list[list[Move]] = [[] for _ in self.leaving]
        for move in budget.moves:
            self.leaving[move.tail].append(move)
            self.entering[move.head].append(move)
        self.cheapest = self._tree(lambda move: move.ticks)
        self.thriftiest = [self._thriftiest(thing) for thing in range(len(budget.most))]
        self.pricing: _Pricing | None = None
        self.cost = 0
        """Of the last route that was found."""
        self.settled: list[list[int]] = []
        """The label before each, its node from 1, and its edge: as the certificate has them."""

    def _thriftiest(self, thing: int) -> _Tree:
        return self._tree(lambda move: move.uses[thing])

    def _tree(self, weight: Callable[[Move], int]) -> _Tree:
        least, first = [inf] * len(self.leaving), list[Move | None]([None] * len(self.leaving))
        queue = [(0, goal) for goal in sorted(self.budget.goals)]
        for goal in self.budget.goals:
            least[goal] = 0
        while queue:
            so_far, head = heappop(queue)
            if so_far > least[head]:
                continue
            for move in self.entering[head]:
                if (total := so_far + weight(move)) < least[move.tail]:
                    least[move.tail], first[move.tail] = total, move
                    heappush(queue, (total, move.tail))
        return _Tree(least, first)

    def _totals(self, tree: _Tree) -> tuple[int, Used]:
        """Return the cost and the use of a tree's best route from a start."""
        node = min(self.budget.starts, key=tree.least.__getitem__)
        ticks, used = 0, (0,) * len(self.budget.most)
        while move := tree.first_move[node]:
            node, ticks, used = move.head, ticks + move.ticks, tuple(map(add, used, move.uses))
        return ticks, used

    def price_a_limit(self) -> None:
        """Price the limit that the cheapest route passes by most, by Handler and Zang's method."""
        most, cheap = self.budget.most, self._totals(self.cheapest)
        thing = max(range(len(most)), key=lambda at: Fraction(cheap[1][at], most[at] + 1))
        thrifty = self._totals(self.thriftiest[thing])
        best = thrifty[0] if all(map(le, thrifty[1], most)) else None
        for _ in range(MOST_PRICINGS):
            rates = [thrifty[0] - cheap[0] if at == thing else 0 for at in range(len(most))]
            weights = (cheap[1][thing] - thrifty[1][thing], *rates)
            if weights[0] <= 0 or rates[thing] < 0:
                return
            tree = self._priced_tree(weights[0], rates[thing], thing)
            found = self._totals(tree)
            if all(map(le, found[1], most)):
                best = found[0] if best is None else min(best, found[0])
            if best is not None:
                self.pricing = _Pricing(weights, tree.least, _weighed(weights, best, most), best)
            if _weighed(weights, *found) == _weighed(weights, *cheap):
                return
            cheap, thrifty = (cheap, found) if found[1][thing] <= most[thing] else (found, thrifty)

    def _priced_tree(self, of_the_cost: int, rate: int, thing: int) -> _Tree:
        return self._tree(lambda move: of_the_cost * move.ticks + rate * move.uses[thing])

    def _is_hopeless(self, node: int, ticks: int, used: Used) -> bool:
        for spent, tree, most in zip(used, self.thriftiest, self.budget.most, strict=True):
            if spent + tree.least[node] > most:
                return True
        if not (pricing := self.pricing):
            return False
        return _weighed(pricing.weights, ticks, used) + pricing.ahead[node] > pricing.ceiling

    def run(self, most_labels: float = inf) -> bool | None:
        """Return whether the last settled label is at a goal, or None if they are too many."""
        ahead, nothing = self.cheapest.least, (0,) * len(self.budget.most)
        starts = (x for x in self.budget.starts if not self._is_hopeless(x, 0, nothing))
        queue = sorted((ahead[start], nothing, start, 0, -1, -1) for start in starts)
        fronts: dict[int, list[Used]] = {}
        self.settled = []
        while queue and len(self.settled) < most_labels:
            _, used, node, ticks, parent, edge = heappop(queue)
            if _is_dominated(used, fronts.setdefault(node, [])):
                continue
            fronts[node] = [used] if len(used) == 1 else [used, *fronts[node]]
            self.settled.append([parent, node + 1, edge])
            if node in self.budget.goals:
                self.cost = ticks
                return True
            for _, head, cost, uses, edge in self.leaving[node]:
                total, spent = tuple(map(add, used, uses)), ticks + cost
                if not (
                    _is_dominated(total, fronts.get(head, []))
                    or self._is_hopeless(head, spent, total)
                ):
                    label = spent + ahead[head], total, head, spent, len(self.settled) - 1, edge
                    heappush(queue, label)
        return None if queue else False

    def run_with_rising_aim(self) -> bool | None:
        """The least cost is mostly just above the bound, and a low aim keeps few labels."""
        if not (pricing := self.pricing):
            return self.run()
        weights, most = pricing.weights, self.budget.most
        least = int(min(pricing.ahead[start] for start in self.budget.starts))
        bound = (least - _weighed(weights, 0, most)) // weights[0]
        gap = max(1, (pricing.known_cost - bound) // FIRST_SHARE_OF_THE_GAP)
        while (aim := bound + gap) < pricing.known_cost:
            self.pricing = pricing._replace(ceiling=_weighed(weights, aim, most))
            if self.run() and self.cost <= aim:
                return True
            gap *= 2
        self.pricing = pricing
        return self.run()

    def route(self) -> tuple[list[int], list[int]]:
        """Return the nodes and the edges that lead to the last settled label."""
        labels = [self.settled[-1]]
        while labels[-1][0] >= 0:
            labels.append(self.settled[labels[-1][0]])
        labels.reverse()
        return [key - 1 for _, key, _ in labels], [edge for _, _, edge in labels[1:]]

    def certificate(self, cost_places: int) -> Certificate:
        certificate: Certificate = {"kind": "states", "states": self.settled}
        if self.pricing:
            places = zip(self.pricing.weights, [cost_places, *self.budget.places], strict=True)
            certificate["rates"] = [weight * 10**own for weight, own in places]
        return certificate


def _is_dominated(used: Used, front: list[Used]) -> bool:
    return any(all(map(le, other, used)) for other in front)


def solve(problem: ShortestPath, run: Run, certifies: bool) -> Answer:
    with run.building():
        search = _Search(problem)
    if (is_found := search.run(FEW_LABELS if problem.scale.one == 1 else inf)) is None:
        search.price_a_limit()
        is_found = search.run_with_rising_aim()
    run.add_stats(labels=len(search.settled))
    certificate = search.certificate(problem.scale.places) if certifies else None
    if not is_found:
        return Answer("none", reason="no label reached a goal", certificate=certificate)
    nodes, edges = search.route()
    path = search.budget.named(nodes)
    return Answer("found", path, edges=edges if problem.graph else None, certificate=certificate)
