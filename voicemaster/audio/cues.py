"""Her two wordless sounds. Both are pure and high, unlike any syllable."""

import numpy as np

from voicemaster.audio.samples import VOICE_RATE, Samples


def _note(hertz: float, seconds: float, loudness: float) -> Samples:
    time = np.arange(round(seconds * VOICE_RATE)) / VOICE_RATE
    shape = np.minimum(time / 0.004, 1) * (1 - time / seconds) ** 2
    note: Samples = (loudness * shape * np.sin(2 * np.pi * hertz * time)).astype(np.float32)
    return note


CHIME = _note(1760, 0.09, 0.15)  # a command was taken
TONE = np.concatenate([_note(988, 0.11, 0.4), _note(1319, 0.17, 0.4)])  # "turn it over"
