"""Utterances as the decoder might give them, without any sound."""

import numpy as np

from voicemaster.hearing.detection import FPS
from voicemaster.hearing.recogniser import Guess, Word
from voicemaster.hearing.utterance import Utterance

NOISE = -55


def heard(scores, start=1.0, levels=(-25,), earlier=()):
    """Guesses, by text, at 0.6 s of speech whose equal parts have those levels in dBFS.

    `earlier` is the (start, end, level) of another sound.
    """
    end, now = start + 0.6, start + 1
    frames = np.full(round(now * FPS), float(NOISE))
    frames[round(start * FPS) : round(end * FPS)] = np.repeat(levels, 30 // len(levels))
    if earlier:
        frames[round(earlier[0] * FPS) : round(earlier[1] * FPS)] = earlier[2]
    guesses = []
    for text, score in scores.items():
        times = np.linspace(start, end, len(text.split()) + 1).tolist()
        guesses.append(Guess(tuple(map(Word, text.split(), times, times[1:])), score, -7))
    return Utterance(guesses, start, end, max(levels), NOISE, frames, now)
