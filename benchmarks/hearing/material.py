"""What the listeners are measured on. Nothing was fitted to these sentences, voices or noises."""

import zlib
from itertools import product
from typing import NamedTuple

import numpy as np

from benchmarks.hearing import corpus
from benchmarks.hearing.corpus import Line, Recordings
from benchmarks.hearing.rooms import LEAD, Rooms, unit
from benchmarks.hearing.voices import HELD_OUT, PIPER, RATE, in_one_breath, say, someone

PROMPTS = ("call", "verdict", "reveal")


class Clip(NamedTuple):
    line: Line
    samples: np.ndarray
    end: float  # of the line, in seconds


class Material:
    def __init__(self, folder):
        self._recordings = Recordings(folder, held_out=True)
        self._rooms = Rooms(self._recordings)

    def held_out(self, room):
        """Among the recorded noises, if there are any."""
        for line in corpus.sentences("held-out"):
            for turn in range(4 if line.kind == "command" else 1):
                yield _placed(self._rooms, line, _said(line, turn), room, turn)

    def amid_talk(self):
        """Commands half a second after a sentence, and her name inside unbroken talk."""
        talk = [
            unit(say(one.text, PIPER[n % 2])) for n, one in enumerate(corpus.talk("evening")[::4])
        ]
        commands = (line for line in corpus.sentences("held-out") if line.kind == "command")
        for number, line in enumerate(commands):
            own = unit(_said(line))
            after = np.concatenate([talk[number], np.zeros(RATE // 2), own])
            yield _placed(self._rooms, line._replace(kind="after talk"), after, "table")
            for turn in range(4 * line.text.startswith("Genevieve")):
                inside = np.concatenate([talk[number + turn], own, talk[turn]])
                clip = _placed(self._rooms, line._replace(kind="inside talk"), inside, "table")
                yield clip._replace(end=clip.end - len(talk[turn]) / RATE)

    def breaths(self):
        for line in self._recordings.breaths():
            yield _placed(self._rooms, line, _said(line), "table")

    def recorded(self, name, room):
        for line in self._recordings.clips(name):
            line = line._replace(kind="command" if line.meanings else "talk")
            yield _placed(self._rooms, line, self._recordings.sound(line.file), room)

    def real_talk(self):
        """Long recordings as they are, and accented sentences at the table, at each prompt."""
        talks = [one for name in ("meetings", "words") for one in self._recordings.talk(name)]
        pieces = [one[at:][: 60 * RATE] for one in talks for at in range(0, len(one), 60 * RATE)]
        for prompt, samples in product(PROMPTS, pieces):
            yield Clip(Line("recorded", prompt, "", ""), samples, 0)
        for prompt, (person, clips) in product(PROMPTS, self._recordings.speakers().items()):
            for number, clip in enumerate(clips):
                line = Line("accented", prompt, "", f"{person} {number}")
                yield _placed(self._rooms, line, clip, "table")


def _said(line, turn=0):
    return in_one_breath(say(line.text, someone(line.text, HELD_OUT, turn)))


def _placed(rooms, line, samples, room, turn=0):
    seed = zlib.crc32(f"{room} {line.file or line.text}".encode()) + turn
    return Clip(line, rooms.place(samples, room, seed), LEAD + len(samples) / RATE)
