"""Rates of counters over one window of time."""

import time
from typing import Callable

from .crowd import Crowd

Counters = dict[str, Callable[[], float]]

# Long enough for the joins before a window to have died down.
SETTLING_SECONDS = 1


def crowd_counters(crowd: Crowd, prefix: str = "") -> Counters:
    return {
        f"{prefix}frames": lambda: sum(each.frames for each in crowd.tally()),
        f"{prefix}frame_bytes": lambda: sum(each.bytes for each in crowd.tally()),
        f"{prefix}refusals": lambda: sum(each.refusals for each in crowd.tally()),
    }


def measure_rates(counters: Counters, seconds: float) -> dict[str, float]:
    """Each counter's rise in a second. Each is timed by itself, since reading some is slow."""

    def read() -> dict[str, tuple[float, float]]:
        return {name: (counter(), time.monotonic()) for name, counter in counters.items()}

    time.sleep(SETTLING_SECONDS)
    before = read()
    time.sleep(seconds)
    return {
        name: (count - before[name][0]) / (moment - before[name][1])
        for name, (count, moment) in read().items()
    }


def megabits(byte_count: float) -> float:
    return 8 * byte_count / 1e6
