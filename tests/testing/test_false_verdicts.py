"""Functions that once passed untested, or were blamed for another's fault."""

from itertools import count, pairwise, permutations

import networkx
import pytest

from crossleap import InputError, UndecidedError
from crossleap.testing import stress_graphs


def length(g, start, goal):
    is_joined = networkx.has_path(g, start, goal)
    return networkx.dijkstra_path_length(g, start, goal) if is_joined else None


@pytest.mark.parametrize("constant", [float("nan"), 7])
def test_two_functions_with_one_answer_were_not_tested(constant):
    def always(g, start, goal):
        return constant

    with pytest.raises(UndecidedError):
        stress_graphs(always, "path", weighted=True, reference=always, cases=30)


def test_tiny_costs_are_compared_relatively():
    def zero(g, start, goal):
        return None if length(g, start, goal) is None else 0.0

    with pytest.raises(AssertionError, match="wrong-answer"):
        stress_graphs(zero, "path", costs=(0.0, 1e-14), reference=length)


def test_a_reference_that_changes_its_answer_is_blamed():
    calls = count(1)

    def unsteady(g, start, goal):
        return next(calls) + 0.5

    with pytest.raises(InputError, match="the reference is at fault"):
        stress_graphs(length, "path", weighted=True, reference=unsteady)


@pytest.mark.slow
def test_tours_are_tested_past_nine_nodes():
    def tour(g):
        first, *rest = g
        orders = ([first, *order] for order in permutations(rest))
        if len(g) > 9:
            return next(orders)
        costs = networkx.to_dict_of_dicts(g)
        return min(orders, key=lambda x: sum(costs[a][b]["weight"] for a, b in pairwise(x + x[:1])))

    asked = {"closed": True, "cheapest": True, "weighted": True, "promises": ["complete"]}
    with pytest.raises(AssertionError, match="wrong-length"):
        stress_graphs(tour, "tour", cases=100, **asked)


def test_an_ok_says_that_the_start_was_never_the_goal():
    def paths(g, start, goal):
        return sum(1 for _ in networkx.all_simple_paths(g, start, goal))

    said = stress_graphs(paths, "simple-path", count=True, directed=True, cases=20)
    assert "never the goal" in str(said)


@pytest.mark.slow
def test_a_cycle_out_of_reach_is_refused_always_or_never():
    def distances(g, start):
        table = networkx.single_source_bellman_ford_path_length(g, start)
        if len(g) % 2 and networkx.negative_edge_cycle(g):
            raise networkx.NetworkXUnbounded
        return table

    with pytest.raises(AssertionError, match="false-cycle"):
        stress_graphs(distances, "distances", directed=True, costs=(-5, 20))


def test_an_exception_of_ones_own_may_mean_no_route():
    def strict(g, start, goal):
        if (found := length(g, start, goal)) is None:
            raise ZeroDivisionError
        return found

    assert stress_graphs(strict, "path", weighted=True, no_route=ZeroDivisionError, cases=40)
    with pytest.raises(AssertionError):
        stress_graphs(strict, "path", weighted=True, cases=40)
