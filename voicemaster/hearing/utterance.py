"""What was heard of one stretch of speech: the decoder's guesses, and how loud it all was."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voicemaster.hearing.detection import FPS, Levels
from voicemaster.hearing.recogniser import Guess


@dataclass(frozen=True)
class Utterance:
    """Times are in seconds since the first sample."""

    guesses: list[Guess]
    start: float
    end: float
    peak: float  # dBFS
    noise: float
    levels: Levels  # of each frame of the last seconds...
    now: float  # ...up to this time
    kept: Levels | None = None  # the same, if the room was turned down for the decoder
    part: bool = False  # it is a loud part of a longer one
    cut: bool = False  # the talk goes on
    around: str = ""  # a part's whole, as far as it has been decoded
    # Hears it again with the room turned down, unless it is too long. Call it before the next step.
    again: "Callable[[], Utterance | None] | None" = None

    def during(self, start: float, end: float) -> Levels:
        return self._between(self.levels, start, end)

    def level(self, start: float, end: float) -> float:
        return float(self.during(start, end).max(initial=self.noise))

    def voice(self, start: float, end: float) -> float:
        """The level of what the decoder was given."""
        levels = self.levels if self.kept is None else self.kept
        return float(np.max(self._between(levels, start, end), initial=self.noise))

    def _between(self, levels: Levels, start: float, end: float) -> Levels:
        first, last = (len(levels) - round((self.now - time) * FPS) for time in (start, end))
        return levels[max(0, first) : max(0, last)]
