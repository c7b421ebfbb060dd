"""Sound as the speaker network takes it: 40 Slaney mel bands of power, 100 frames a second."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicemaster.audio.samples import RATE, Samples
from voicemaster.hearing.speakers.network import Table

HOP = 160
FPS = RATE // HOP
BANDS = 40
_WIDTH = 400
_WINDOW = np.hanning(_WIDTH + 1)[:-1].astype(np.float32)


def _filters() -> Table:
    step = np.log(6.4) / 27  # the scale is linear up to 1 kHz, which is mel 15
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_WIDTH, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    triangles = [np.interp(hertz, one, (0, 2 / (one[2] - one[0]), 0)) for one in corners]
    return np.array(triangles, np.float32).T


_FILTERS = _filters()


def mel_powers(samples: Samples) -> Table:
    frames = sliding_window_view(np.pad(samples, _WIDTH // 2), _WIDTH)[::HOP]
    return np.asarray(abs(np.fft.rfft(frames * _WINDOW)) ** 2, np.float32) @ _FILTERS
