"""What crossleap refuses outright. Each backend adds limits on its own model."""

MAX_SQUARES = 200_000_000
MAX_SIDE = 10_000_000
MAX_LEAP = 10_000_000
MAX_PIECE_PARTS = 32
MAX_STEPS = 256
MAX_NODES = 25_000_000
MAX_CITIES = 6_000
"""Of a TSPLIB file, whose every two cities are joined by an edge."""
MAX_COORDINATE = 10**30
"""On the endless board."""
MAX_COST = 10**15
MAX_PLACES = 18
"""The most decimals of a cost that a ground's own units keep."""
MAX_EXACT_PLACES = 2_000
"""The most decimals of any cost."""
MAX_TICKS = 2**61
"""What all the costs of a problem may add up to, so that sums fit 64 bits."""
MAX_LISTED_MOVES = 10_000
"""A longer route on the endless board is given by its counts of each leap alone."""
MAX_K = 1_000_000
MAX_ROUTE_SQUARES = 25_000_000
MAX_STORED_SQUARES = 1_000_000_000
"""On all the boards with walls in one case file or suite: each takes a byte."""
MAX_TEXT_BYTES = 256 * 2**20
MAX_JSON_BYTES = 64 * 2**20
MAX_TOML_BYTES = 2**20
MAX_DIGITS = 100
MAX_COUNT_DIGITS = 1_000_000
MAX_SEED = 2**63 - 1

DEFAULT_TIME_LIMIT = 60.0


MAX_LIMITED_NODES, MAX_LIMITS = 1_000_000, 100
"""Of a path with limits."""
MAX_SCHEDULED_NODES = 400
"""Of a tour with windows or an order."""
