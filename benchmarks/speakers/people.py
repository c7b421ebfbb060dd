"""The people who speak, in two halves, and what can happen to a voice on its way to her."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.signal import fftconvolve, firwin2

from benchmarks.hearing import corpus
from benchmarks.hearing.rooms import LEAD, TAIL
from benchmarks.hearing.voices import HELD_OUT, KOKORO, RATE, say, someone, stretched

PASSWORD = 5.0  # seconds
ROOM_BEFORE, ROOM_AFTER = 0.5, 0.35  # seconds of it that she has when an utterance ends


class Person(NamedTuple):
    name: str
    real: bool
    clips: list
    lines: tuple = ()  # what each clip says, if it is about the game

    @property
    def sex(self):
        """As the name gives it: f0036 or af_sky."""
        return self.name[0 if self.real else 1]

    def password(self):
        """Their first sentences, and the clips that are left."""
        lengths = np.cumsum([len(clip) for clip in self.clips])
        used = int(np.searchsorted(lengths, PASSWORD * RATE)) + 1
        return np.concatenate(self.clips[:used])[: int(PASSWORD * RATE)], self.clips[used:]


def people(recordings, held_out):
    for name, clips in recordings.speakers().items():
        yield Person(name, True, clips)
    for name, lines in groupby(sorted(recordings.clips("clips"), key=_voice_of), _voice_of):
        lines = tuple(lines)
        yield Person(name, False, [recordings.sound(line.file) for line in lines], lines)
    for voice in HELD_OUT if held_out else KOKORO:
        lines = tuple(_lines_of(voice))
        yield Person(voice.split()[1], False, [say(line.text, voice) for line in lines], lines)


def _voice_of(line):
    return Path(line.file).stem.rpartition("-")[0]


def _lines_of(voice):
    """What that Kokoro voice says in the hearing benchmark too, so that both share its clips."""
    if voice in HELD_OUT:
        return [one for one in corpus.sentences("held-out") if someone(one.text, HELD_OUT) == voice]
    own = (one for one in corpus.sentences("tuning") if someone(one.text, KOKORO) == voice)
    moves = (one for one in own if one.meanings)
    return [one for one in moves if one.kind != "command" or len(one.text.split()) <= 2]


def coloured(samples, decibels):
    """Through a filter with those gains, at equal musical steps from 100 Hz to 8 kHz."""
    hertz = [0, *np.geomspace(100, RATE / 2, len(decibels))[:-1], RATE / 2]
    gains = 10 ** (np.array([decibels[0], *decibels]) / 20)
    return fftconvolve(samples, firwin2(257, hertz, gains, fs=RATE), "same").astype(np.float32)


def animated(samples, rng, degree=1.0):
    """Nobody says two things at one pitch and effort, or facing one way."""
    tilt = np.linspace(-1, 1, 7) * rng.normal(0, 2 * degree) + rng.normal(0, 0.7 * degree, 7)
    return coloured(stretched(samples, 1 + rng.normal(0, 0.012 * degree)), tilt)


def utterance(placed):
    """The arguments of `Encoder.embed` for a placed clip, with its true start and end."""
    samples = placed[int((LEAD - ROOM_BEFORE) * RATE) : -int((TAIL - ROOM_AFTER) * RATE)]
    return samples, int(ROOM_BEFORE * RATE), len(samples) - int(ROOM_AFTER * RATE)
