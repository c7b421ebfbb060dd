"""Simulated rooms: fixed ones to measure in, and random ones with other noises to fit in."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.signal import fftconvolve, lfilter

from benchmarks.hearing import corpus
from benchmarks.hearing.voices import PIPER, RATE, say, stretched

LEAD, TAIL = 0.8, 1.5  # seconds of the room before and after a voice


class Room(NamedTuple):
    reverberation: float  # seconds
    direct: float  # dB over the reverberation
    noise: str
    speech: float  # dB over the noise


ROOMS = {
    "quiet": Room(0.2, 15, "kitchen", 35),
    "table": Room(0.4, 6, "kitchen", 15),
    "party": Room(0.4, 6, "murmur", 10),
    "lively": Room(0.4, 6, "conversation", 10),
}
MIX = ("table", "lively", "party", "table", "quiet", "table", "lively", "party")


class Rooms:
    """Recorded noises, where there are any, take the place of the synthetic ones."""

    def __init__(self, recordings):
        self._recordings = recordings

    def place(self, voice, name, seed):
        """The samples that a microphone in the middle of the table would get."""
        rng = np.random.default_rng(seed)
        room = self.room(rng, name)
        dry = np.pad(unit(voice), (int(LEAD * RATE), int(TAIL * RATE)))
        mix = fftconvolve(dry, echo(rng, room))[: len(dry)]
        mix += unit(self.noise(rng, room, len(mix))) * 10 ** (-room.speech / 20)
        return (mix * 10 ** (rng.uniform(-24, -6) / 20) / np.abs(mix).max()).astype(np.float32)

    def room(self, rng, name):
        return ROOMS[name]

    def noise(self, rng, room, length):
        noises = self._noises[room.noise]
        noise = noises[rng.integers(len(noises))]
        return noise.take(rng.integers(len(noise)) + np.arange(length), mode="wrap")

    @cached_property
    def _noises(self):
        recorded, talker = self._recordings, self._talker("evening")
        return {
            "kitchen": recorded.noise("kitchen") or [_kitchen(1)],
            "murmur": [_murmur(one) for one in self._orders() or [talker]],
            "conversation": recorded.noise("meeting") or [talker],
        }

    def _orders(self):
        orders = [line.file for line in self._recordings.clips("people") if "order" in line.file]
        return orders and [np.concatenate([unit(self._recordings.sound(one)) for one in orders])]

    def _talker(self, name):
        rng, turns = np.random.default_rng(0), []
        for number, line in enumerate(corpus.talk(name)[::4]):
            said = stretched(say(line.text, PIPER[number % len(PIPER)]), rng.uniform(0.88, 1.14))
            turns.append(np.pad(unit(said), (0, rng.integers(RATE))))
        talker = np.concatenate(turns)
        return talker + 0.03 * np.resize(_kitchen(2), len(talker))


class RandomRooms(Rooms):
    def room(self, rng, name):
        room = ROOMS[name]
        speech = room.speech + rng.uniform(-3, 5) + rng.uniform(0, 10) * (name == "quiet")
        return Room(rng.uniform(0.2, 0.6), rng.uniform(2, 12), room.noise, speech)

    @cached_property
    def _noises(self):
        recorded, talker = self._recordings, self._talker("talk")
        meetings = list(recorded.talk("meetings"))
        return {
            "kitchen": [_kitchen(0), *recorded.noise("kitchen") * 4, *recorded.noise("music")],
            "murmur": [_murmur(one) for one in (talker, *meetings, *self._orders() * 2)],
            "conversation": [talker, *meetings * 3],
        }


def echo(rng, room):
    time = np.arange(int(room.reverberation * RATE)) / RATE
    ring = rng.standard_normal(len(time)) * 10 ** (-3 * time / room.reverberation) * (time > 0.004)
    ring *= 10 ** (-room.direct / 20) / np.linalg.norm(ring)
    ring[0] = 1
    return ring


def coloured(rng, samples):
    """As another microphone would have it."""
    return unit(lfilter([1, rng.uniform(-0.5, 0.5)], [1, rng.uniform(-0.4, 0.4)], samples))


def unit(samples):
    return samples / (np.std(samples) + 1e-9)


def _kitchen(seed):
    """A minute of a fan, with crockery now and then."""
    rng, time = np.random.default_rng(seed), np.arange(RATE // 4) / RATE
    noise = unit(lfilter([1], [1, -0.9], rng.standard_normal(60 * RATE)))
    for at in rng.integers(len(noise) - len(time), size=40):
        clink = np.sin(2 * np.pi * rng.uniform(600, 5000, (3, 1)) * time).sum(axis=0)
        noise[at : at + len(time)] += rng.uniform(0.5, 4) * clink * np.exp(-time * 40)
    return unit(noise)


def _murmur(talker):
    return sum(np.roll(talker, seat * len(talker) // 6) for seat in range(6))
