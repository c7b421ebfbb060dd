"""Samples in, an embedding out."""

from pathlib import Path

import numpy as np

from voicemaster.audio.samples import Samples
from voicemaster.hearing.speakers.embedding import Embedding
from voicemaster.hearing.speakers.network import Network
from voicemaster.hearing.speakers.spectra import FPS, HOP, mel_powers

WINDOW = 100  # frames
LEVEL = 0.4  # the summed mel power of speech at -30 dBFS


class Encoder:
    """It keeps nothing between calls, so threads may share it."""

    def __init__(self, folder: Path) -> None:
        """`folder` is what `models.speaker_model` gives. A damaged one raises BadInput."""
        self._network = Network(folder)

    def embed(self, samples: Samples, start: int = 0, end: int | None = None) -> Embedding | None:
        """The voice between those two samples, or None if there is next to no speech.

        Silence need not be cut off. What lies before and after tells her the room's noise.
        """
        mels = mel_powers(samples)[start // HOP : None if end is None else end // HOP + 1]
        power = mels.sum(axis=1)
        loud = np.convolve(power > power.max(initial=0) / 40, np.ones(9))[4:-4] > 0
        if loud.sum() < 15:
            return None
        mels = mels[loud] * (LEVEL / power[loud].mean())
        count = max(1, round(len(mels) / WINDOW))
        windows = mels[: len(mels) // count * count].reshape(count, -1, mels.shape[1])
        states = self._network.states(windows.transpose(1, 0, 2))[-1]
        mean = self._network.embeddings(states[-1]).mean(axis=0)
        return Embedding(tuple(mean.tolist()), len(mels) / FPS)
