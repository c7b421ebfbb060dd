"""Transcripts as the recogniser might give them, without any sound."""

import numpy as np

from voicemaster.hearing.segmenter import Segment
from voicemaster.hearing.transcript import Hypothesis, Transcript, Word
from voicemaster.hearing.vad import FPS
from voicemaster.listening.decision import Act

NOISE = -55
LENGTH = 0.6


def heard(scores, start=1.0, levels=(-25,), earlier=(), part=False):
    """Hypotheses, by text, of 0.6 s of speech whose equal parts have those levels in dBFS.

    `scores` may be one text. `earlier` is the (start, end, level) of another sound.
    """
    end, now = start + LENGTH, start + 1
    frames = np.full(round(now * FPS), float(NOISE))
    frames[round(start * FPS) :][:30] = np.repeat(levels, 30 // len(levels))
    if earlier:
        frames[round(earlier[0] * FPS) : round(earlier[1] * FPS)] = earlier[2]
    hypotheses = []
    for text, score in ({scores: 0} if isinstance(scores, str) else scores).items():
        times = np.linspace(start, end, len(text.split()) + 1).tolist()
        hypotheses.append(Hypothesis(tuple(map(Word, text.split(), times, times[1:])), score, -7))
    segment = Segment(np.zeros(0), frames, now, start, end, max(levels), NOISE, part=part)
    return Transcript(segment, hypotheses)


def steps(decisions):
    return [str(step) for one in decisions if isinstance(one, Act) for step in one.steps]
