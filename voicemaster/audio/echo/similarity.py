"""Whether a stretch of sound is her own voice, by the sound alone.

Neither measure uses what the canceller has learnt, so both hold when the speaker is moved.
`played` is longer than `heard`, by the delays to be tried.
"""

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

from voicemaster.audio.echo.alignment import match
from voicemaster.audio.samples import Samples

_SIZE, _HOP = 1024, 256
_BINS = slice(12, 256)  # 200 Hz to 4 kHz
_ACROSS = 15  # bins: about one harmonic of a woman's voice
# In the simulated rooms, players stayed under these and her own voice went over one or both.
_COHERENT, _RESEMBLING = 0.07, 0.38


def similarity(heard: Samples, played: Samples) -> float:
    """Over 1 for her own voice."""
    if len(heard) < 2 * _SIZE or not played.any() or not heard.any():
        return 0.0
    return max(_coherence(heard, played) / _COHERENT, _resemblance(heard, played) / _RESEMBLING)


def _coherence(heard: Samples, played: Samples) -> float:
    """The share of `heard` that a short filter could make from `played`, less what chance gives."""
    start = int(match(heard, played).argmax())
    ours, hers = _spectra(heard), _spectra(played[start : start + len(heard)])
    her_power = (np.abs(hers) ** 2).sum(axis=0) + 1e-9
    cross = ours * hers.conj()
    explained = np.abs(cross.sum(axis=0)) ** 2 / her_power
    chance = 2 * (np.abs(cross) ** 2).sum(axis=0) / her_power
    power = (np.abs(ours) ** 2).sum(axis=0) + 1e-12
    weights = power**-0.5  # or the loudest harmonic would decide alone
    share = ((explained - chance) * weights).sum() / (power * weights).sum()
    return float(share)


def _resemblance(heard: Samples, played: Samples) -> float:
    """How alike the harmonics run. It needs no phase, so it survives a distorting speaker."""
    ours, ringing = np.abs(_spectra(heard)), np.abs(_spectra(played)) ** 2
    for frame in range(1, len(ringing)):
        ringing[frame] += ringing[frame - 1] / 2  # as a room would
    loudness = ours.mean(axis=1, keepdims=True)
    weights = np.minimum(2 * loudness / (loudness.max() + 1e-12), 1) ** 4
    ours, hers = _harmonics(ours), _harmonics(np.sqrt(ringing))
    best = 0.0
    for start in range(len(hers) - len(ours) + 1):
        part = hers[start : start + len(ours)]
        scale = np.sqrt((weights * ours**2).sum() * (weights * part**2).sum()) + 1e-9
        best = max(best, float((weights * ours * part).sum() / scale))
    return best


def _harmonics(magnitudes: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    """Without the colour of the room, or of the vowel."""
    level = magnitudes / (magnitudes.mean(axis=0) + 0.3 * magnitudes.mean() + 1e-12)
    padded = np.pad(level, ((0, 0), (_ACROSS // 2, _ACROSS // 2)), "reflect")
    fine: npt.NDArray[np.float64] = level - sliding_window_view(padded, _ACROSS, 1).mean(axis=2)
    return fine


def _spectra(samples: Samples) -> npt.NDArray[np.complex128]:
    frames = sliding_window_view(samples, _SIZE)[::_HOP] * np.hanning(_SIZE)
    return np.fft.rfft(frames)[:, _BINS]
