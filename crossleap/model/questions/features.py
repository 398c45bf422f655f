"""All that a problem can have beyond a board with walls, leapers and sliders, and one start."""

from crossleap.model.piece import SPECIALS

FEATURES = {
    "graph": "explicit graphs",
    "one-way": "directed graphs",
    "costs": "moves with costs",
    "wrap": "wrapped boards",
    "links": "links",
    "endless": "the endless board",
    "starts": "several starts",
    "directed": "counts of each direction",
    "steps": "pieces given by their steps",
    **{name: special.title for name, special in SPECIALS.items()},
    "root-two": "costs with √2",
    "decimals": "costs with decimals",
}

LATER_FEATURES = {
    "long-sums": "costs whose sums need more than 64 bits",
    "negative": "negative costs",
}
"""These stay out of FEATURES, so that a plugin which claims all of those is not given them."""


def with_any_piece(names: str) -> frozenset[str]:
    """Return the features of these words, and every piece: `space_of` gives the moves of each."""
    return frozenset((*names.split(), "steps", *SPECIALS))
