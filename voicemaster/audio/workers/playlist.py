"""What the speaker has yet to play, as 16-bit samples in the speaker's own format."""

import threading
from array import array
from collections import deque

_LOUDEST = 32767


class Playlist:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queue, self._cue = bytearray(), bytearray()
        self._taken = 0
        self._marks: deque[tuple[int, bytes]] = deque()

    def add(self, samples: bytes) -> None:
        with self._lock:
            self._queue += samples

    def cue(self, samples: bytes) -> None:
        """Play over the queue, so that a chime never delays her first word."""
        with self._lock:
            self._cue = bytearray(samples)

    def mark(self, label: bytes) -> None:
        with self._lock:
            self._marks.append((self._taken + len(self._queue), label))

    def hush(self, fade_bytes: int) -> None:
        """Drop the queue and its marks, fading out so that the cut does not click."""
        with self._lock:
            last = array("h", self._queue[:fade_bytes])
            faded = (sample * (len(last) - i) // len(last) for i, sample in enumerate(last))
            self._queue = bytearray(array("h", faded))
            self._marks.clear()

    def take(self, size: int) -> tuple[bytes, list[bytes]]:
        """Exactly `size` bytes, and the labels of the marks that they reach."""
        with self._lock:
            block, cue = bytes(self._queue[:size]), self._cue[:size]
            del self._queue[:size], self._cue[:size]
            self._taken += len(block)
            reached = []
            while self._marks and self._marks[0][0] <= self._taken:
                reached.append(self._marks.popleft()[1])
        block = block.ljust(size, b"\0")
        if cue:
            pairs = zip(array("h", block), array("h", cue.ljust(size, b"\0")), strict=True)
            block = array("h", (max(-_LOUDEST, min(_LOUDEST, a + b)) for a, b in pairs)).tobytes()
        return block, reached
