"""Cuts a stream of samples into utterances.

Where others talk on, an utterance never ends. So its loud parts are given by themselves too.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from voicemaster.audio.samples import RATE, Samples
from voicemaster.hearing.vad import (
    FPS,
    FRAME,
    KEPT,
    LEAD,
    ONSET_DB,
    PAUSE,
    SHORT,
    TAIL,
    Levels,
    Loudness,
    Span,
)

STEP = 2 * FRAME  # samples taken at a time


@dataclass(frozen=True)
class Segment:
    """Times are in seconds since the stream began."""

    samples: Samples = field(repr=False)  # from a little of the room before it...
    levels: Levels = field(repr=False)  # ...and for longer than that...
    now: float  # ...up to this time
    start: float
    end: float
    peak: float  # dBFS
    noise: float
    earliest: float = 0  # what lies before belongs to another utterance
    part: bool = False  # it is a loud part of an utterance that is still under way
    cut: bool = False  # the talk goes on
    enhanced: Levels | None = field(default=None, repr=False)  # with the room turned down

    @property
    def amid_talk(self) -> bool:
        return self.level(self.start - 1, self.start - LEAD / FPS) > self.noise + ONSET_DB

    def index(self, time: float) -> int:
        return max(0, len(self.samples) - round((self.now - time) * RATE))

    def during(self, start: float, end: float, levels: Levels | None = None) -> Levels:
        levels = self.levels if levels is None else levels
        first, last = (len(levels) - round((self.now - time) * FPS) for time in (start, end))
        return levels[max(0, first) : max(0, last)]

    def level(self, start: float, end: float) -> float:
        return float(self.during(start, end).max(initial=self.noise))

    def voice(self, start: float, end: float) -> float:
        """The level of what the recogniser was given."""
        return float(self.during(start, end, self.enhanced).max(initial=self.noise))


class Segmenter:
    def __init__(self) -> None:
        self._loudness = Loudness()
        self._audio = np.zeros((KEPT, FRAME), np.float32)
        self.span: Span | None = None  # of the utterance under way
        self.earliest = 0  # frames before this one belong to the last utterance
        self._since = 0  # and those before this one are no longer searched
        self._part_end = 0

    @property
    def now(self) -> int:
        return self._loudness.now

    def step(self, samples: Samples) -> Segment | None:
        """Take STEP samples. Give the utterance that has ended, or a loud part of it."""
        self._audio[self.now % KEPT :][: STEP // FRAME] = samples.reshape(-1, FRAME)
        self._loudness.add(samples)
        if self.span is None:
            self._since = max(self._since, self.now - SHORT)
        self.span = span = self._loudness.speech(self._since)
        if span is None:
            return None
        if self.now - span.end >= PAUSE:
            return self.close()
        part = self._loudness.loud_part(span) if self.now - span.end < TAIL else None
        if part is None or part.end <= self._part_end + TAIL:
            return None
        self._part_end = part.end
        return replace(self._segment(part), part=True)

    def close(self, cut: bool = False) -> Segment | None:
        """End the utterance under way. After a cut, the last second is heard again."""
        if (span := self.span) is None:
            return None
        segment, self.span = replace(self._segment(span), cut=cut), None
        resume = self.now - FPS - TAIL if cut else min(self.now, span.end + TAIL)
        self._since = self.earliest = max(resume, self.earliest)
        return segment

    def reset(self) -> None:
        self.span = None
        self._since = self.earliest = self.now

    def audio(self, since: int) -> Samples:
        frames = range(max(0, since, self.now - KEPT), self.now)
        return self._audio.take(frames, 0, mode="wrap").ravel()

    def _segment(self, span: Span) -> Segment:
        samples = self.audio(max(self.earliest - LEAD, span.start - FPS))
        now, start, end, earliest = (at / FPS for at in (self.now, *span[:2], self.earliest))
        levels = self._loudness.levels()
        return Segment(samples, levels, now, start, end, span.peak, span.noise, earliest)
