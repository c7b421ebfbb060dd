"""How much of a stretch of sound is her own voice, by the sound alone."""

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

from voicemaster.audio.echo.alignment import match
from voicemaster.audio.samples import Samples

_SIZE, _HOP = 1024, 256
_BINS = slice(12, 256)  # 200 Hz to 4 kHz


def likeness(heard: Samples, played: Samples) -> float:
    """From 0 to 1: the share of `heard` that some room could have made from `played`.

    `played` is longer, by the delays to be tried. This is coherence, less what chance gives,
    so it holds when the speaker is moved and all that the canceller has learnt is wrong.
    """
    if len(heard) < 2 * _SIZE or not played.any():
        return 0.0
    start = int(match(heard, played).argmax())
    ours, hers = _spectra(heard), _spectra(played[start : start + len(heard)])
    her_power = (np.abs(hers) ** 2).sum(axis=0) + 1e-9
    cross = ours * hers.conj()
    explained = np.abs(cross.sum(axis=0)) ** 2 / her_power
    chance = 2 * (np.abs(cross) ** 2).sum(axis=0) / her_power
    power = (np.abs(ours) ** 2).sum(axis=0) + 1e-12
    weights = power**-0.5  # or the loudest harmonic would decide alone
    share = ((explained - chance) * weights).sum() / ((power - chance) * weights).sum()
    return float(np.clip(share, 0, 1))


def _spectra(samples: Samples) -> npt.NDArray[np.complex128]:
    frames = sliding_window_view(samples, _SIZE)[::_HOP] * np.hanning(_SIZE)
    return np.fft.rfft(frames)[:, _BINS]
