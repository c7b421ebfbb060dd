"""Random rooms to train in. The benchmark has rooms of its own, with other talk in them."""

from functools import cached_property

import numpy as np
import soundfile
from scipy.signal import fftconvolve, lfilter

from benchmarks.hearing import corpus
from benchmarks.hearing.voices import FITTED, LIFELIKE, RATE, say, someone, stretched

# The least and the most that speech stands over each kind of noise, in dB.
ROOMS = {"quiet": (25, 45), "table": (12, 22), "party": (8, 14), "lively": (7, 15)}
MIX = ("lively", "table", "party", "lively", "quiet", "table", "lively", "party")


class Rooms:
    def __init__(self, speech):
        """`speech` is a folder of recordings to add to the synthetic noises, or None."""
        self._speech = speech
        self._talk = corpus.talk("talk")

    def place(self, voice, room, seed):
        """The samples, and the time at which the voice ends."""
        rng = np.random.default_rng(seed)
        voice = unit(stretched(voice, rng.uniform(0.9, 1.12)))
        lead = int(RATE * rng.uniform(0.7, 1.0))
        mix = np.pad(voice, (lead, int(1.1 * RATE)))
        mix = fftconvolve(mix, self.echo(rng))[: len(mix)]
        bed, gain = self.noise(rng, room, len(mix))
        mix += gain * unit(bed)
        mix *= 10 ** (rng.uniform(-30, -6) / 20) / np.abs(mix).max()
        return mix.astype(np.float32), (lead + len(voice)) / RATE

    def echo(self, rng):
        decay = rng.uniform(0.2, 0.6)
        time = np.arange(int(decay * RATE)) / RATE
        echo = rng.standard_normal(len(time)) * 10 ** (-3 * time / decay) * (time > 0.004)
        echo *= 10 ** (-rng.uniform(2, 12) / 20) / np.linalg.norm(echo)
        echo[0] = 1
        return echo

    def noise(self, rng, room, length):
        """Its samples, and how loud to make them beside a voice."""
        noises = self._noises[room]
        noise = noises[rng.integers(len(noises))]
        bed = noise.take(rng.integers(len(noise)) + np.arange(length), mode="wrap")
        return bed, 10 ** (-rng.uniform(*ROOMS[room]) / 20)

    def remark(self, rng):
        """A sentence of table talk."""
        number = rng.integers(len(self._talk))
        return unit(say(self._talk[number].text, FITTED[number % len(FITTED)]))

    @cached_property
    def _noises(self):
        rng = np.random.default_rng(0)
        hiss = lfilter([1], [1, -0.9], rng.standard_normal(30 * RATE))
        chat = [line.text for line in corpus.sentences() if not line.meaning]
        lifelike = [unit(say(text, someone(text, LIFELIKE))) for text in chat if len(text) > 18]
        turns = [self.remark(rng) for _ in range(80)] + lifelike
        talker = np.concatenate([np.pad(one, (0, rng.integers(RATE))) for one in turns])
        talker += 0.03 * np.resize(unit(hiss), len(talker))
        steady, talkers = [hiss], [talker]
        if self._speech:
            kitchen, music = (
                soundfile.read(self._speech / f"{name}.flac")[0] for name in ("kitchen", "music")
            )
            steady += [kitchen] * 4 + [music]
            talkers += [corpus.real_talk(self._speech, "meetings", held_out=False)] * 3
        crowds = [np.concatenate(turns), *talkers[1:2]]
        if self._speech:
            people = corpus.recorded(self._speech, "people", held_out=False)
            orders = [self._speech / line.file for line in people if "order" in line.file]
            crowds.append(np.concatenate([unit(soundfile.read(one)[0]) for one in orders]))
        murmurs = [sum(np.roll(one, k * len(one) // 7) for k in range(7)) for one in crowds]
        return {"quiet": steady, "table": steady, "party": murmurs, "lively": talkers}


def unit(samples):
    return samples / (np.std(samples) + 1e-9)
