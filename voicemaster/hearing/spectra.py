"""Two views of a sound: mel frames for the networks, and its long-term average spectrum."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicemaster.audio.samples import RATE, Samples

Rows = NDArray[np.float32]
Frames = NDArray[np.intp]  # their numbers

HOP = 160  # samples
FPS = RATE // HOP
_SHORT, _LONG = 400, 800  # samples in a window. The long one resolves a low voice's harmonics.


def _triangles(edges: NDArray[np.float64], width: int) -> Rows:
    hertz = np.fft.rfftfreq(width, 1 / RATE)
    bands = [np.interp(hertz, corners, (0, 1, 0)) for corners in sliding_window_view(edges, 3)]
    return np.array(bands, np.float32).T


@cache
def _slaney(bands: int) -> Rows:
    """Bands of equal area, on a scale that is linear up to 1 kHz."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    return np.asarray(_triangles(edges, _SHORT) * 2 / (edges[2:] - edges[:-2]), np.float32)


_FINE_BANDS = _triangles(np.geomspace(1030, 8900, 66) - 1000, _LONG)


def mel_powers(samples: Samples, bands: int) -> Rows:
    """Of each frame, with no logarithm."""
    return _powers(_windows(samples, _SHORT)) @ _slaney(bands)


def average_spectrum(samples: Samples, frames: Frames) -> Rows:
    """Two averages of each band, whatever the level. The second leans to the loud frames."""
    bands = _powers(_windows(samples, _LONG)[frames]) @ _FINE_BANDS
    bands = bands / (bands.sum(axis=1).mean() + 1e-20) + 1e-6
    return np.concatenate([np.log(bands).mean(axis=0), 2 * np.log(np.sqrt(bands).mean(axis=0))])


def _windows(samples: Samples, width: int) -> Rows:
    return sliding_window_view(np.pad(samples, width // 2), width)[::HOP]


def _powers(windows: Rows) -> Rows:
    spectra = np.fft.rfft(windows * np.hanning(windows.shape[1] + 1)[:-1].astype(np.float32))
    return np.asarray(spectra.real**2 + spectra.imag**2, np.float32)
