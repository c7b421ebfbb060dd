"""Samples in, an embedding out.

The network's states and the average spectrum go through a projection, which
benchmarks/speakers/fit.py fits to short clips in noisy rooms.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicemaster.audio.samples import Samples
from voicemaster.hearing.speakers.embedding import Embedding
from voicemaster.hearing.speakers.network import BANDS, Network
from voicemaster.hearing.spectra import FPS, HOP, Rows, average_spectrum, mel_powers

PROJECTION = Path(__file__).with_name("projection.npz")

_VOICE_BANDS = slice(1, 22)
_OVER_NOISE, _UNDER_PEAK = 2.5, 160  # the power of a frame of speech, as ratios
_SILENCE = 1e-8  # the hiss of 16 bits
_LEVEL = 0.25  # of a frame, summed over its bands: about -32 dBFS

# In frames.
_LEAST = 8  # of speech
_SLACK = 10  # around the span that is given, for its soft ends
_BEFORE, _AFTER = 4, 10  # what the network hears around each frame of speech
# These bound the time taken. Longer speech is sampled in windows, which run side by side.
_WHOLE, _WINDOWS, _WINDOW, _PASSWORD_WINDOW = 220, 8, 50, 110
_MOST_SPECTRA = 250


class Encoder:
    """It keeps nothing between calls, so threads may share it."""

    def __init__(self, folder: Path) -> None:
        """`folder` is what `models.speaker_model` gives. A damaged one raises BadInput."""
        self._network = Network(folder)

    def embed(
        self, samples: Samples, start: int = 0, end: int | None = None, *, password: bool = False
    ) -> Embedding | None:
        """The voice between those two samples, or None if there is next to no speech.

        Silence need not be cut off. What lies before and after tells her the room's noise.
        A `password` is heard more closely, which takes twice as long.
        """
        if (found := self.features(samples, start, end, password=password)) is None:
            return None
        (features, seconds), (mean, axes) = found, _projection()
        return Embedding(tuple(((features - mean) @ axes).tolist()), seconds)

    def features(
        self, samples: Samples, start: int = 0, end: int | None = None, *, password: bool = False
    ) -> tuple[Rows, float] | None:
        """What the projection is given, and the seconds of speech."""
        mels = mel_powers(samples, BANDS)
        last = len(samples) if end is None else end
        speech = _speech(mels, slice(max(0, start // HOP - _SLACK), last // HOP + _SLACK))
        frames = np.flatnonzero(speech)
        if len(frames) < _LEAST:
            return None
        heard = mels[np.convolve(speech, np.ones(_BEFORE + 1 + _AFTER))[_BEFORE:-_AFTER] > 0]
        heard *= _LEVEL / heard.sum(axis=1).mean()
        windows = _in_windows(heard, _PASSWORD_WINDOW if password else _WINDOW)
        _, middle, top = self._network.states(windows)
        # The top layer gathers the voice as it goes, so its later states count for more.
        gathered = np.average(top.mean(axis=1), axis=0, weights=np.arange(1, len(top) + 1))
        spectrum = average_spectrum(samples, frames[:: 1 + len(frames) // _MOST_SPECTRA])
        features = np.concatenate([middle.mean(axis=(0, 1)), gathered, spectrum], dtype=np.float32)
        return features, len(heard) / FPS


def _speech(mels: Rows, span: slice) -> NDArray[np.bool_]:
    power = np.convolve(mels[:, _VOICE_BANDS].sum(axis=1), np.ones(3) / 3)[1:-1]
    noise, peak = float(np.quantile(power, 0.15)), float(power[span].max(initial=0))
    mark = max(min(noise * _OVER_NOISE, peak / 2), peak / _UNDER_PEAK, _SILENCE)
    speech = np.zeros(len(power), bool)
    speech[span] = (power[span] > mark) & (peak > noise * _OVER_NOISE)
    return speech


def _in_windows(mels: Rows, length: int) -> Rows:
    if len(mels) <= _WHOLE:
        return mels[:, None]
    starts = np.linspace(0, len(mels) - length, _WINDOWS).astype(int)
    return np.stack([mels[start : start + length] for start in starts], axis=1)


@cache
def _projection() -> tuple[Rows, Rows]:
    with np.load(PROJECTION) as stored:
        return stored["mean"], stored["axes"].astype(np.float32)
