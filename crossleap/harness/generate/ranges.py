"""Numbers within limits."""


def clamp(value: int, allowed: range) -> int:
    if allowed.start <= value < allowed.stop:
        return value
    return max(allowed[0], min(allowed[-1], value))


def dearest_tenth(costs: range) -> range:
    return costs[-max(1, len(costs) // 10) :]
