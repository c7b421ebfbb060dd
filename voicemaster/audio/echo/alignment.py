"""Finds which played sample the microphone is hearing now, and follows it.

The delay is anything from 50 ms to a second (Bluetooth). It jumps after an underrun, and creeps
when the two devices have clocks of their own. A canceller forgives none of that.
"""

from collections import deque

import numpy as np

from voicemaster.audio.echo.ring_buffer import RingBuffer
from voicemaster.audio.samples import RATE, Samples

MAX_DELAY = RATE
_LEAD = 128  # the canceller must see a sample a little before its echo
_WINDOW = 24_000  # of the microphone, matched against what was played
_EVERY = 6400
_CLEAR_PEAK = 14.0  # times the spread of the other lags
_MAX_DRIFT = 400e-6
_SLIP = RATE // 20
_TAPS = np.arange(-15, 17)


def match(heard: Samples, played: Samples) -> Samples:
    """How well `heard` fits at each place in the longer `played`, whatever the room's colour."""
    size = 1 << (len(played) - 1).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    cross /= np.abs(cross) ** 0.8 + 1e-9
    cross[: size * 200 // RATE] = cross[size * 5000 // RATE :] = 0
    fit: Samples = np.abs(np.fft.irfft(cross, size)[: len(played) - len(heard) + 1])
    return fit


class Alignment:
    def __init__(self) -> None:
        self.played = RingBuffer(6)
        self.locked = False
        self.delay = 0  # samples from the speaker's callback to the microphone's
        self.drift = 0.0  # played samples for each one heard, less one
        self._heard = RingBuffer(2)
        self._position = 0.0  # the played sample whose echo is heard next
        self._measured_at = self._found_at = 0
        self._sightings: deque[tuple[int, float]] = deque(maxlen=40)
        self._delays: deque[float] = deque(maxlen=25)

    def has(self, size: int) -> bool:
        """Whether the speaker has reported all that the next frame needs."""
        return not self.locked or self._position + _LEAD + size + 16 <= self.played.total

    def keep_up(self, waiting: int) -> None:
        """Follow a stream that lost samples while she was silent, with no echo to go by."""
        self._delays.append(self.played.total - self._position - waiting)
        slips = [delay - self.delay for delay in self._delays]
        lasting = len(slips) == self._delays.maxlen and (min(slips) > _SLIP or max(slips) < -_SLIP)
        if self.locked and lasting:
            self._position += sorted(slips)[len(slips) // 2]
            self._delays.clear()

    def skip(self, size: int) -> None:
        """Let samples go by in which there is no echo."""
        self._position += size * (1 + self.drift)
        self._heard.add(np.zeros(size, np.float32))

    def advance(self, heard: Samples, waiting: int) -> Samples:
        """What was played for this frame. `waiting` more samples have been heard after it."""
        size = len(heard)
        if not self.locked:
            newest = self.played.total - size - _LEAD
            self._position = min(max(self._position, newest - _SLIP), newest)
        played = self._read(self._position + _LEAD, size)
        self._position += size * (1 + self.drift)
        self._heard.add(heard)
        if self._heard.total - self._measured_at >= (_EVERY if self.locked else _EVERY // 2):
            self._measured_at = self._heard.total
            self._measure(waiting)
        return played

    def _read(self, start: float, size: int) -> Samples:
        whole, part = divmod(start, 1)
        if not part:
            return self.played.window(int(whole), size)
        kernel = np.sinc(_TAPS - part) * np.cos(np.pi * (_TAPS - part) / len(_TAPS)) ** 2
        around = self.played.window(int(whole) + _TAPS[0], size + len(_TAPS) - 1)
        return np.correlate(around, kernel.astype(np.float32))

    def _measure(self, waiting: int) -> None:
        played = self.played.last(_WINDOW + MAX_DELAY)
        # A chime or a tone fits at every one of its periods, so it takes speech.
        if np.count_nonzero(np.abs(played[-_WINDOW:]) > 1e-4) < 0.35 * RATE:
            return
        fit = match(self._heard.last(_WINDOW), played)
        first = self.played.total - MAX_DELAY
        peak = int(fit.argmax())
        if not fit[peak] > _CLEAR_PEAK * np.sqrt(np.mean(fit**2)):
            return
        # A reflection may be as strong as the direct sound: stay on the one being followed.
        near = round(self._position) - first - 3
        if self.locked and 0 <= near < len(fit) - 7 and fit[near : near + 7].max() > fit[peak] / 2:
            peak = near + int(fit[near : near + 7].argmax())
        if 0 < peak < len(fit) - 1 and fit[peak] >= fit[peak - 1 : peak + 2].max():
            before, top, after = map(float, fit[peak - 1 : peak + 2])
            self._follow(first + peak + (after - before) / (2 * (2 * top - before - after) + 1e-30))
            self.delay = max(0, round(self.played.total - self._position - waiting))

    def _follow(self, found: float) -> None:
        now = self._heard.total
        error = found + self.drift * _WINDOW / 2 - self._position
        if not self.locked or abs(error) > 3 + _MAX_DRIFT * (now - self._found_at):
            self._sightings.clear()
        if not self.locked or abs(error) > 2:
            self._position += round(error)
        self.locked, self._found_at = True, now
        self._sightings.append((now, found - now))
        self._delays.clear()
        times, offsets = np.array(self._sightings).T
        spans = times[:, None] - times
        if np.count_nonzero(far := spans > 3 * RATE) >= 10:
            drift = float(np.median((offsets[:, None] - offsets)[far] / spans[far]))
            self.drift = drift if 1e-6 < abs(drift) < _MAX_DRIFT else 0.0
