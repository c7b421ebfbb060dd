"""Turns down whatever is not the loudest voice: other people's talk, a murmur, the room's ring.

A small network, which benchmarks/hearing/enhancer.py trains, sets a gain for each band of each
frame. It also rubs out some soft sounds of the voice, so it serves only for a second opinion.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicemaster.audio.samples import RATE, Samples

WEIGHTS = Path(__file__).with_name("enhancer.npz")
HOP = 256  # samples
BANDS = 32
STRIDES = (2, 5, 10)  # each inner layer also sees the frames this far to either side
FLOOR = 0.15  # the least gain: the recogniser does worse on holes than on a little noise

_WINDOW = np.sin(np.pi * (np.arange(2 * HOP) + 0.5) / (2 * HOP)).astype(np.float32)
_MELS = np.log1p(np.fft.rfftfreq(2 * HOP, 1 / RATE) / 700)
_FILTERS = np.maximum(0, 1 - abs(_MELS / _MELS[-1] * (BANDS - 1) - np.arange(BANDS)[:, None]))

Table = NDArray[np.float32]  # a row for each frame


def enhance(samples: Samples, start: int, end: int) -> Samples:
    """The voice to keep is the one that is loudest between those two samples."""
    frames = spectra(samples)
    kept = frames * (np.maximum(FLOOR, gains(*levels(powers(frames), start, end))) @ _FILTERS)
    pieces = np.fft.irfft(kept) * _WINDOW
    joined: Samples = (pieces[1:, :HOP] + pieces[:-1, HOP:]).astype(np.float32).ravel()
    return joined[: len(samples)]


def spectra(samples: Samples) -> NDArray[np.complex128]:
    padded = np.pad(samples, (HOP, 2 * HOP))
    return np.fft.rfft(sliding_window_view(padded, 2 * HOP)[::HOP] * _WINDOW)


def powers(frames: NDArray[np.complex128]) -> Table:
    return np.asarray(abs(frames) ** 2 @ _FILTERS.T, np.float32)


def peak(bands: Table, start: int, end: int) -> float:
    """Of the bands that hold the vowels."""
    return float(bands[start // HOP : end // HOP + 1, :14].sum(axis=1).max()) + 1e-12


def levels(bands: Table, start: int, end: int) -> tuple[Table, Table]:
    """What the network is given: each frame, and the spectra of the room and of the voice."""
    logs = np.asarray(np.log10(bands / peak(bands, start, end) + 1e-7) / 1.5 + 2, np.float32)
    voice = logs[start // HOP : end // HOP + 1].max(axis=0)
    return logs, np.concatenate([np.quantile(logs, 0.25, axis=0), voice])


def gains(frames: Table, scene: Table) -> Table:
    weights = _weights()

    def layer(name: str, rows: Table, stride: int = 1) -> Table:
        kernel = weights[f"{name}.weight"]
        reach = kernel.shape[-1] // 2 * stride
        seen = sliding_window_view(np.pad(rows, ((reach, reach), (0, 0))), 2 * reach + 1, axis=0)
        summed: Table = np.tensordot(seen[..., ::stride], kernel, 2 * ((1, 2),))
        return summed + weights[f"{name}.bias"]

    units = np.maximum(0, layer("first", frames) + layer("scene", scene[None]))
    for stride in STRIDES:
        units = units + np.maximum(0, layer(f"inner{stride}", units, stride))
    return np.asarray((1 + np.tanh(layer("last", units) / 2)) / 2)


@cache
def _weights() -> dict[str, Table]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
