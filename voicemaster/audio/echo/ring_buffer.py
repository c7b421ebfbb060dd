"""The last few seconds of a stream, in memory only."""

import numpy as np

from voicemaster.audio.samples import RATE, Samples


class RingBuffer:
    def __init__(self, seconds: float) -> None:
        self._keep = int(seconds * RATE)
        self._samples = np.zeros(2 * self._keep, np.float32)
        self._used = 0
        self.total = 0  # samples ever added

    def add(self, samples: Samples) -> None:
        self.total += len(samples)
        samples = samples[-self._keep :]
        if self._used + len(samples) > len(self._samples):
            self._samples[: self._keep] = self._samples[self._used - self._keep : self._used]
            self._used = self._keep
        self._samples[self._used : self._used + len(samples)] = samples
        self._used += len(samples)

    def window(self, start: int, size: int) -> Samples:
        """Counted from the first sample ever. What is gone, or yet to come, is silence."""
        found = np.zeros(size, np.float32)
        first = self.total - self._used
        low, high = max(start, first), min(start + size, self.total)
        if low < high:
            found[low - start : high - start] = self._samples[low - first : high - first]
        return found

    def last(self, size: int) -> Samples:
        return self.window(self.total - size, size)
