"""Numbers within limits."""


def clamp(value: int, allowed: range) -> int:
    if value in allowed:
        return value
    return max(allowed[0], min(allowed[-1], value))
