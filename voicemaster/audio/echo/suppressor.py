"""Takes out what is left of her voice, and lets through only what is clearly louder.

It learns, band by band, how much of what was played comes back. So it serves alike after a
canceller, after a speakerphone's own, and for the reverberation that follows her last word.
"""

from collections import deque

import numpy as np
import numpy.typing as npt

from voicemaster.audio.samples import RATE, Samples, decibels

FRAME = 256
Powers = npt.NDArray[np.float64]

_WINDOW = np.sin(np.pi * (np.arange(2 * FRAME) + 0.5) / (2 * FRAME))
_EDGES = np.array([0, 6, 10, 14, 19, 25, 32, 41, 52, 66, 84, 107, 136, 175, FRAME + 1])
_WIDTHS = np.diff(_EDGES)
_SCALE = 2 / (FRAME * 2 * FRAME)  # makes the powers of a frame add up to its mean square
_AUDIBLE = 1e-6  # a played frame above this is sound
_DECAY = 0.7  # of her reverberation, each frame: 60 dB in 0.6 s
_MARGIN = 5.0  # a player is this much stronger than the echo that is expected
_LOOK_AHEAD, _HANG = 3, 14  # frames let through before and after, for soft consonants
_MEMORY = 250  # frames of her speech to learn from
UNKNOWN_DELAY = 22  # frames within which an echo that was not located may come


def _bands(power: Powers) -> Powers:
    bands: Powers = np.add.reduceat(power, _EDGES[:-1])
    return bands


class _Spectra:
    def __init__(self) -> None:
        self.last = np.zeros(FRAME, np.float32)

    def __call__(self, frame: Samples) -> npt.NDArray[np.complex128]:
        spectrum = np.fft.rfft(np.concatenate([self.last, frame]) * _WINDOW)
        self.last = frame
        return spectrum


class Suppressor:
    def __init__(self) -> None:
        self.since_sound = RATE  # frames since her voice last reached the microphone
        self.echo_db = self.left_db = self.noise_db = decibels(0)  # as heard; after cancelling
        self._of_left, self._of_played = _Spectra(), _Spectra()
        self._played: deque[Powers] = deque(maxlen=UNKNOWN_DELAY)
        self._envelope: Powers = np.zeros(len(_WIDTHS))
        self._leak: Powers = np.zeros(len(_WIDTHS))
        self._smooth: Powers = np.zeros(len(_WIDTHS))
        self._noise: Powers | None = None
        self._lessons: deque[Powers] = deque(maxlen=_MEMORY)
        self._frames = self._run = self._open = 0
        self._held: deque[tuple[npt.NDArray[np.complex128], Powers, Powers]] = deque()
        self._overlap = np.zeros(FRAME)

    @property
    def learnt(self) -> float:
        """Seconds of her speech that its figures rest on."""
        return len(self._lessons) * FRAME / RATE

    @property
    def lag(self) -> int:
        """Samples that it is holding back."""
        return len(self._held) * FRAME

    @property
    def table_speaks(self) -> bool:
        return self._run >= 2

    def forget(self) -> None:
        self._lessons.clear()

    def rest(self, heard: Samples) -> Samples:
        """With no echo about: give back whole frames untouched, and first all that was held."""
        parts = [self._release(1.0) for _ in range(len(self._held))]
        if parts:
            parts.append(self._of_left.last)
            self._overlap = np.zeros(FRAME)
        self._frames += len(heard) // FRAME
        if self._frames >= 4 or self._noise is None:
            self._frames = 0
            # Mirrored, one frame fills a window.
            mirrored = np.concatenate([heard[-FRAME:][::-1], heard[-FRAME:]])
            power = _bands(np.abs(np.fft.rfft(mirrored * _WINDOW)) ** 2 * _SCALE)
            self._track_noise(power, np.zeros_like(power), 4)
        self._of_left.last = np.zeros(FRAME, np.float32)
        return np.concatenate([*parts, heard])

    def process(self, heard: Samples, left: Samples, played: Samples, located: bool) -> Samples:
        """`left` is `heard` after any canceller. The result lags by a few frames."""
        spectrum = self._of_left(left)
        power = _bands(np.abs(spectrum) ** 2 * _SCALE)
        sent = _bands(np.abs(self._of_played(played)) ** 2 * _SCALE)
        self.since_sound = 0 if sent.sum() > _AUDIBLE else self.since_sound + 1
        self._played.append(sent + sent.mean() / 300)  # a small speaker spreads every sound
        recent = self._played[-1] if located else np.max(self._played, axis=0)
        self._envelope = recent + _DECAY * self._envelope
        expected = self._leak * self._envelope
        noise = self._track_noise(power, expected, 1)
        if not self.since_sound:
            self._learn(power, noise, float(np.dot(heard, heard)) / FRAME)

        excess = np.maximum(power - _MARGIN * expected - 2 * noise, 0)[1:].sum()
        self._run = self._run + 1 if excess > expected[1:].sum() / 2 else 0
        past = expected.sum() <= noise.sum() / 2
        self._open = _LOOK_AHEAD + _HANG if self.table_speaks else max(self._open - 1, int(past))
        floor = np.minimum(noise / (power + 1e-20), 1)
        kept = np.maximum(1 - 2 * expected / (power + 1e-20), floor)
        self._held.append((spectrum, floor, kept))
        if len(self._held) <= _LOOK_AHEAD:
            return np.zeros(0, np.float32)
        _, floor, kept = self._held[0]
        return self._release(np.repeat(np.sqrt(kept if self._open else floor), _WIDTHS))

    def _release(self, gains: Powers | float) -> Samples:
        both = np.fft.irfft(self._held.popleft()[0] * gains) * _WINDOW
        frame, self._overlap = self._overlap + both[:FRAME], both[FRAME:]
        return frame.astype(np.float32)

    def _track_noise(self, power: Powers, expected: Powers, frames: int) -> Powers:
        """Down at once, up by 5 dB a second, and never up under her echo."""
        if self._noise is None:
            self._smooth, self._noise = power, power
        self._smooth = 0.8 * self._smooth + 0.2 * power
        rise = np.where(expected <= self._noise, 1.02**frames, 1)
        self._noise = np.minimum(np.maximum(self._noise, 1e-9) * rise, self._smooth)
        typical: Powers = 1.5 * self._noise  # a minimum lies under the mean
        return typical

    def _learn(self, power: Powers, noise: Powers, heard: float) -> None:
        """By quantiles, which a player who talks over her for a while does not move."""
        leak = np.maximum(power - noise, 0) / (self._envelope + 1e-12)
        self._lessons.append(np.concatenate([leak, [heard, power.sum()]]))
        self._frames += 1
        if self._frames >= 8 and len(self._lessons) >= 12:
            self._frames = 0
            lessons = np.sort(self._lessons, axis=0)
            self._leak = lessons[len(lessons) * 7 // 10, :-2]
            self.echo_db, self.left_db = map(decibels, lessons[len(lessons) // 2, -2:])
            self.noise_db = decibels(float(noise.sum()))
