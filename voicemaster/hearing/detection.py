"""Finds where an utterance begins and ends, from loudness alone.

Speech is what stands out from the room's noise and comes near the utterance's own peak. Both
marks are relative, so a quiet speaker, a loud one and a party in the background need no setting.
"""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicemaster.audio.samples import RATE, Samples

FRAME = 320  # samples
FPS = RATE // FRAME
KEPT = 12 * FPS  # frames of history

SILENCE_DB = -92.0  # a room is never taken to be quieter than this, the hiss of 16 bits
ONSET_DB = 9.5  # over the room's noise, for an utterance's peak
DEPTH_DB = 18.0  # under its peak, or halfway down to the noise, is where it has stopped
RESUME_DB = 3.0  # over that mark, for a later sound to be more speech and not a clink of glasses...
STRESS_DB = 10.5  # ...unless it is this near the peak, as a syllable is
PART_DB = 8.0  # a loud part stands this far over what follows it
_PART_GAP = 14  # frames under that mark, which set it off from the talk before it
_PART_FRAMES = range(6, 5 * FPS // 2)  # longer than a knock, and no longer than a call
_VOICE_DB = 14.0  # with the room turned down, sound this near the peak is the same voice...
_VOICE_GAP = 20  # ...unless this many frames part them
_RECENT = 3 * FPS  # frames in which nothing was much louder...
_LOUDER_DB = 3.0  # ...than a loud part
_SMOOTHING = 4  # frames
_PEAK_FRAMES = 4  # a peak lasts this long, which a card slapped on the table does not
_NOISE_FRAMES = 10  # the noise is the quietest stretch of this length...
_NOISE_MEMORY = 4 * FPS  # ...in this many frames

# Vowels lie here, and little of the rumble of a table or the clatter of plates.
_VOICE_BAND = slice(100 * FRAME // RATE, 1500 * FRAME // RATE)

Levels = NDArray[np.float64]  # of each frame, in dBFS


class Span(NamedTuple):
    """In frames since the first sample."""

    start: int
    end: int
    peak: float  # dBFS
    noise: float


class Loudness:
    def __init__(self) -> None:
        self.now = 0  # frames so far
        self._levels = np.full(KEPT, SILENCE_DB)
        self._stretches = np.full(_NOISE_MEMORY, np.inf)
        self._powers: deque[float] = deque(maxlen=_SMOOTHING)

    def add(self, samples: Samples) -> None:
        """Take whole frames."""
        spectrum = np.fft.rfft(samples.reshape(-1, FRAME))[:, _VOICE_BAND]
        for power in (2 / FRAME**2 * (spectrum.real**2 + spectrum.imag**2).sum(axis=1)).tolist():
            self._powers.append(power)
            smoothed = sum(self._powers) / len(self._powers)
            self._levels[self.now % KEPT] = max(SILENCE_DB, 10 * math.log10(smoothed + 1e-12))
            self.now += 1
        stretch = self.levels(self.now - _NOISE_FRAMES, self.now)
        at = np.arange(self.now - len(spectrum), self.now) % _NOISE_MEMORY
        self._stretches[at] = stretch.mean() if len(stretch) == _NOISE_FRAMES else np.inf

    def levels(self, start: int, end: int) -> Levels:
        """For as many of those frames as are still kept."""
        return self._levels.take(np.arange(max(start, self.now - KEPT, 0), end), mode="wrap")

    def speech(self, since: int) -> Span | None:
        """From the first to the last loud frame since then.

        The past is judged afresh each time. So speech that began before there was any noise to
        compare it with is still found, and a murmur is left out once a real voice follows it.
        """
        levels = self.levels(since, self.now)
        noise = float(self._stretches.min())
        if len(levels) < _PEAK_FRAMES or levels.max() < noise + ONSET_DB:
            return None
        peak = float(np.partition(levels, -_PEAK_FRAMES)[-_PEAK_FRAMES])
        if peak < noise + ONSET_DB:
            return None
        mark = max((noise + peak) / 2, peak - DEPTH_DB)
        loud = levels >= mark
        last = int(np.flatnonzero(loud & (levels >= min(mark + RESUME_DB, peak - STRESS_DB)))[-1])
        end = last + int(np.argmin([*loud[last:], False]))
        first = self.now - len(levels)
        return Span(first + int(loud.argmax()), first + end, peak, noise)

    def loud_part(self, within: Span, pause: int) -> Span | None:
        """A stretch that stood well over all that has come since, `pause` frames ago.

        Someone who makes a call speaks up and stops, though the room does not.
        """
        levels = self.levels(within.start, self.now)
        if len(levels) < pause + _PEAK_FRAMES:
            return None
        peak = float(levels[-pause - FPS :].max())
        loud = np.flatnonzero(levels >= peak - PART_DB)
        if len(levels) - 1 - loud[-1] < pause or levels[-_RECENT:].max() > peak + _LOUDER_DB:
            return None
        first = loud[1:][np.diff(loud) > _PART_GAP].max(initial=loud[0])
        if loud[-1] - first not in _PART_FRAMES:
            return None
        origin = self.now - len(levels)
        return Span(origin + int(first), origin + int(loud[-1]) + 1, peak, within.noise)


def levels_of(samples: Samples) -> Levels:
    loudness = Loudness()
    loudness.add(samples)
    return loudness.levels(0, loudness.now)


def around_peak(levels: Levels, inside: slice) -> tuple[int, int]:
    """Where the speech begins and ends that is loudest inside those frames."""
    peak = inside.start + int(levels[inside].argmax())
    loud = np.flatnonzero(levels >= levels[peak] - _VOICE_DB)
    stretches = np.split(loud, 1 + np.flatnonzero(np.diff(loud) > _VOICE_GAP))
    own = next(one for one in stretches if one[-1] >= peak)
    return int(own[0]), int(own[-1]) + 1
