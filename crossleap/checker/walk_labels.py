"""The certificate `k-labels`: on each node, a lower bound on each of its k shortest walks.

The true costs are the greatest lists that are no dearer than the k least which the moves into a
node give. So any lists that keep that rule are lower bounds, and the routes show that they are met.
"""

import numpy as np

from crossleap.checker.label_arrays import arcs_of, require_no_improvement
from crossleap.checker.rejection import Shown, ShownCosts, require
from crossleap.checker.signed_labels import read_labels
from crossleap.model import Certificate, KShortest


def of_walks(problem: KShortest, certificate: Certificate) -> Shown:
    ground, k, far = problem.board, problem.k, problem.far
    require(problem.walks, "labels show nothing of the order of paths")
    labels = read_labels(problem, certificate.get("labels"), (ground.size, k))
    is_ordered = labels.min() >= 0 and (labels[:, :-1] <= labels[:, 1:]).all()
    require(is_ordered, "a node's labels do not rise from 0")
    tails, heads, costs = arcs_of(problem, labels.dtype)
    cheapest_first = costs.argsort(kind="stable")
    pairs = tails.astype(np.int64) * ground.size + heads
    kept = cheapest_first[np.unique(pairs[cheapest_first], return_index=True)[1]]
    before = labels[tails[kept]]
    arcs, ranks = (before != far).nonzero()
    starts = np.array(list(map(ground.index, problem.starts)))
    offers = np.r_[before[arcs, ranks] + costs[kept][arcs], np.zeros(len(starts), labels.dtype)]
    nodes = np.r_[heads[kept][arcs], starts]
    order = offers.argsort(kind="stable")
    order = order[nodes[order].argsort(kind="stable")]
    offers, nodes = offers[order], nodes[order]
    ranks = np.arange(len(nodes)) - nodes.searchsorted(nodes)
    matters = ranks < k
    require_no_improvement(offers[matters], labels[nodes[matters], ranks[matters]])
    at_goals = labels[list(map(ground.index, problem.goals))].ravel().tolist()
    best = [problem.scale.cost(ticks) for ticks in sorted(at_goals)[:k] if ticks != far]
    if not best:
        return Shown("the labels cover all that the starts lead to, and no goal has one")
    return ShownCosts("no move lowers one of a node's k labels, so no walks cost less", costs=best)
