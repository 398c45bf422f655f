"""Numbers within limits."""


def clamp(value: int, allowed: range) -> int:
    return max(allowed[0], min(allowed[-1], value))
