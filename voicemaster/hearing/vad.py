"""Voice activity detection, from loudness alone.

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

# In frames.
KEPT = 12 * FPS  # of history
SHORT = 5 * FPS // 2  # the longest call
PAUSE = 20  # of quiet, which ends an utterance
LEAD = 15  # a soft first word, before the first loud frame
TAIL = 8  # a word dying away, after the last
KNOCK = 4  # speech lasts longer than this, and a card slapped on the table does not

FLOOR_DB = -92.0  # a room is never taken to be quieter than this, the hiss of 16 bits
ONSET_DB = 9.5  # a syllable stands this far over the noise, or comes this near its peak
PART_DB = 8.0  # a raised voice stands this far over the room's talk
VOICE_DB = 14.0  # sound further than this under a voice is someone else's
MARGIN_DB = 3.0  # the least difference that counts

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
        self._levels = np.full(KEPT, FLOOR_DB)
        self._stretches = np.full(4 * FPS, np.inf)  # the quietest of them is the noise
        self._powers: deque[float] = deque(maxlen=KNOCK)

    def add(self, samples: Samples) -> None:
        """Take whole frames."""
        # Vowels lie from 100 to 1500 Hz, and little of a table's rumble or the clatter of plates.
        spectrum = np.fft.rfft(samples.reshape(-1, FRAME))[:, 100 // FPS : 1500 // FPS]
        for power in (2 / FRAME**2 * (spectrum.real**2 + spectrum.imag**2).sum(axis=1)).tolist():
            self._powers.append(power)
            smoothed = sum(self._powers) / len(self._powers)
            self._levels[self.now % KEPT] = max(FLOOR_DB, 10 * math.log10(smoothed + 1e-12))
            self.now += 1
        stretch = self.levels(self.now - TAIL)
        at = np.arange(self.now - len(spectrum), self.now) % len(self._stretches)
        self._stretches[at] = stretch.mean() if len(stretch) == TAIL else np.inf

    def levels(self, since: int = 0) -> Levels:
        """For as many of those frames as are still kept."""
        return self._levels.take(np.arange(max(since, self.now - KEPT, 0), self.now), mode="wrap")

    def speech(self, since: int) -> Span | None:
        """From the first to the last loud frame since then.

        The past is judged afresh each time. So speech that began before there was any noise to
        compare it with is still found, and a murmur is left out once a real voice follows it.
        """
        levels, noise = self.levels(since), float(self._stretches.min())
        if np.count_nonzero(levels >= noise + ONSET_DB) < KNOCK:
            return None
        peak = float(np.partition(levels, -KNOCK)[-KNOCK])
        mark = max((noise + peak) / 2, peak - 2 * ONSET_DB)
        loud = levels >= mark
        # A later sound that is barely over the mark is a clink of glasses.
        last = int(np.flatnonzero(loud & (levels >= min(mark + MARGIN_DB, peak - ONSET_DB)))[-1])
        end = last + int(np.argmin([*loud[last:], False]))
        first = self.now - len(levels)
        return Span(first + int(loud.argmax()), first + end, peak, noise)

    def loud_part(self, within: Span) -> Span | None:
        """A stretch that stood well over all that has come in the pause since.

        Someone who makes a call speaks up and stops, though the room does not.
        """
        levels = self.levels(within.start)
        peak = float(levels[-PAUSE - FPS :].max())
        loud = np.flatnonzero(levels >= peak - PART_DB)
        if len(levels) - 1 - loud[-1] < PAUSE or levels[-SHORT - PAUSE :].max() > peak + MARGIN_DB:
            return None
        first = loud[1:][np.diff(loud) >= LEAD].max(initial=loud[0])
        if not KNOCK + 1 < loud[-1] - first < SHORT:
            return None
        origin = self.now - len(levels)
        return Span(origin + int(first), origin + int(loud[-1]) + 1, peak, within.noise)


def levels_of(samples: Samples) -> Levels:
    loudness = Loudness()
    loudness.add(samples)
    return loudness.levels()


def around_peak(levels: Levels, inside: slice) -> tuple[int, int]:
    """Where the speech begins and ends that is loudest inside those frames."""
    peak = inside.start + int(levels[inside].argmax())
    loud = np.flatnonzero(levels >= levels[peak] - VOICE_DB)
    stretches = np.split(loud, 1 + np.flatnonzero(np.diff(loud) > PAUSE))
    own = next(one for one in stretches if one[-1] >= peak)
    return int(own[0]), int(own[-1]) + 1
