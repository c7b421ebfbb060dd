"""A simulated room in which her own voice comes back to the real Ear, with players over it."""

from dataclasses import dataclass

import numpy as np
import soxr
from scipy.signal import fftconvolve

from voicemaster.audio.samples import RATE, VOICE_RATE
from voicemaster.frontends.voice.ear import Ear, Question
from voicemaster.language.context import Context
from voicemaster.session.inputs import Heard

BLOCK = 320
PLAYER_DB = -30.0
BREATH = 0.22
VOLUME = 0.7
USUAL_LINE = "Intercepted. Cuba, hand the UK that Merchandise. Blue has two captures left."


@dataclass(frozen=True)
class Acoustics:
    delay: float = 0.12  # seconds
    reverberation: float = 0.4  # RT60; the reflections are as strong as the direct sound
    echo_db: float = 10.0  # her voice over the players', at the microphone
    noise_db: float = -25.0  # under the players
    drift: float = 0.0  # between the two clocks
    distortion: float = 0.0  # how hard the speaker is driven into soft clipping


def scaled(samples, decibels):
    return samples * (10 ** (decibels / 20) / np.sqrt(np.mean(samples**2)))


class EchoRoom:
    def __init__(self, listener, render, acoustics, mode="auto", seed=0):
        """`render` gives the sentences of a text, each with its samples at VOICE_RATE."""
        self.acoustics, self._render = acoustics, render
        self._random = np.random.default_rng(seed)
        self._context, self._posted = Context("call"), []
        listener.reset()
        self.ear = Ear(listener, mode, lambda: Question(self._context), self._posted.append)
        self._air = np.zeros(0)  # sound on its way to the microphone
        self._slip = 0.0
        usual = np.concatenate([samples for _, samples in render(USUAL_LINE)])
        self._rms = self._driven(usual * VOLUME).std()
        self.move_speaker()
        self._run(np.zeros(RATE), Context("call"))

    def move_speaker(self):
        self._path = self._response()

    def line(self, text, prompt, command=None, at=None, window=False, within=True):
        """Have her say a line, and return all that she made of the microphone meanwhile.

        `command` is a player's samples. They begin a share `at` of the way through her line, or,
        with None, at the very moment that she would report that she is listening. Unless `within`,
        they may run past her last word.
        """
        parts, now = [], self.ear.clock
        for sentence, samples in self._render(text):
            for words, part in (("", np.zeros(int(BREATH * RATE))), (sentence, samples)):
                parts.append(soxr.resample(part, VOICE_RATE, RATE) if words else part)
                self.ear.own_words.add(words, len(parts[-1]) / RATE, now)
        played = np.concatenate([np.zeros(0), *parts]) * VOLUME
        last_start = max(
            0, len(played) - BREATH * RATE - (len(command) if command is not None and within else 0)
        )
        context = Context(prompt, window=window)
        if command is not None and at is not None:
            self._speak(command, int((BREATH + self.acoustics.delay) * RATE + at * last_start))
        self._run(played, context)
        if command is not None and at is None:
            self._speak(command, int(self.ear.echo.settle * RATE))
        self._run(np.zeros(len(self._air) + RATE // 2), context)
        readings = [posted.decision for posted in self._posted if isinstance(posted, Heard)]
        self._posted.clear()
        return readings

    def _response(self):
        time = np.arange(1, max(2, int(self.acoustics.reverberation * RATE))) / RATE
        tail = self._random.standard_normal(len(time)) * 1e-3 ** (time / time[-1])
        tail *= (self.acoustics.reverberation > 0) / np.linalg.norm(tail)
        return np.concatenate([[1.0], tail])

    def _speak(self, command, start):
        wet = fftconvolve(command, self._response())
        self._add(scaled(wet, PLAYER_DB) * np.sqrt(len(command) / len(wet)), start)

    def _add(self, samples, start):
        self._air = np.pad(self._air, (0, max(0, start + len(samples) - len(self._air))))
        self._air[start : start + len(samples)] += samples

    def _run(self, played, context):
        room = self.acoustics
        played = np.pad(played, (0, -len(played) % BLOCK)).astype(np.float32)
        if played.any():
            echo = fftconvolve(self._as_heard(self._driven(played)), self._path)
            gain = 10 ** ((PLAYER_DB + room.echo_db) / 20) / np.linalg.norm(self._path) / self._rms
            self._add(gain * echo, int(room.delay * RATE) + int(self._slip))
        self._slip += room.drift * len(played)
        extra = int(self._slip) // BLOCK * BLOCK  # a faster microphone gives more blocks
        self._slip -= extra
        self._add(np.zeros(len(played) + extra), 0)
        heard, self._air = np.split(self._air, [len(played) + extra])
        noise = 10 ** ((PLAYER_DB + room.noise_db) / 20) * self._random.standard_normal(len(heard))
        heard = np.clip(heard + noise, -1, 1).astype(np.float32)
        self._context = context
        for start in range(0, len(heard), BLOCK):
            self.ear.played(played[start : start + BLOCK])
            self.ear.heard(heard[start : start + BLOCK])

    def _driven(self, played):
        drive = self.acoustics.distortion
        return np.tanh(drive * played) / drive if drive else played

    def _as_heard(self, sent):
        """Resampled to the microphone's clock."""
        if not self.acoustics.drift:
            return sent
        fine = soxr.resample(sent, 1, 16)
        times = (np.arange(len(sent)) - self._slip % 1) / (1 + self.acoustics.drift)
        return np.interp(times * 16, np.arange(len(fine)), fine, left=0, right=0)
