"""Time for long gaps. A Raspberry Pi has no clock, so its date jumps when the network comes."""

import sys
import time
from collections.abc import Callable


def uptime() -> float:
    """Monotonic, but unlike `time.monotonic` it goes on while a laptop is suspended."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class SteadyClock:
    """Unix time that follows the system's until `hold`, and from then on never jumps."""

    def __init__(
        self, wall: Callable[[], float] = time.time, ticks: Callable[[], float] = uptime
    ) -> None:
        self.wall, self._ticks = wall, ticks
        self._origin: float | None = None

    def __call__(self) -> float:
        return self.wall() if self._origin is None else self._origin + self._ticks()

    def hold(self) -> None:
        """Call it when play begins. A jump before that only puts a stale date right."""
        if self._origin is None:
            self._origin = self.wall() - self._ticks()
