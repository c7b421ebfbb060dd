"""What is played to the listeners: clips in a room, commands amid talk, and an hour of talk."""

import csv
import importlib.util
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from benchmarks.hearing.voices import RATE, VOICES, say

HERE = Path(__file__).parent


class Clip(NamedTuple):
    text: str
    prompt: str
    meaning: str  # empty for table talk
    samples: np.ndarray
    end: float  # of the command, in seconds


class Material:
    def __init__(self, speech, cache_dir):
        """`speech` holds the shared clips, and the score.py whose rooms they are placed in."""
        self._speech, self._cache = speech, cache_dir
        spec = importlib.util.spec_from_file_location("score", speech / "score.py")
        self._rooms = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self._rooms)
        self._noise = cache(lambda room: self._rooms.load_noise(self._rooms.ROOMS[room][2]))

    def listed(self, name, room):
        for row in _rows(self._speech / f"{name}.csv"):
            samples = soundfile.read(self._speech / row["file"])[0]
            yield self._placed(row, samples, room, row["file"])

    def sentences(self, room):
        """Every kind of command, and talk that is near one."""
        for voice in VOICES:
            for row in _rows(HERE / "sentences.csv"):
                samples = say(row["text"], voice, self._cache)
                yield self._placed(row, samples, room, f"{voice}{row}")

    def amid_talk(self, kind):
        """Commands "after" a sentence, "inside" unbroken talk, or with a "pause" in them."""
        talk = [text for prompt, text in _lines("talk") if prompt == "call" and len(text) > 30]
        rows = [row for row in _rows(HERE / "sentences.csv") if row["meaning"]]
        if kind == "pause":
            rows = [
                {"text": text, "prompt": "call", "meaning": one} for text, one in PAUSED.items()
            ]
        elif kind == "inside":
            rows = [row for row in rows if row["text"].startswith("Genevieve,")]
        else:
            rows = [row for row in rows if row["prompt"] == "call"]
        for seat, voice in enumerate(VOICES):
            for number, row in enumerate(rows):
                before, after = (
                    self._level(talk[(5 * number + seat + n) % len(talk)], VOICES[seat - n])
                    for n in (1, 2)
                )
                parts = [self._level(part, voice) for part in row["text"].split(" ... ")]
                if kind == "pause":
                    parts.insert(1, np.zeros(int(RATE * (0.5, 0.75, 1.0)[(seat + number) % 3])))
                else:
                    parts = [before, np.zeros(RATE // 2 * (kind == "after")), *parts]
                end = self._rooms.LEAD_S + sum(map(len, parts)) / RATE
                samples = np.concatenate([*parts, after] if kind == "inside" else parts)
                yield self._placed(row, samples, "table", f"{kind}{voice}{row}")._replace(end=end)

    def conversation(self):
        """Each line in each voice, in the `table` room, as (prompt, samples)."""
        rng = np.random.default_rng(0)
        decay, direct_db, _, snr_db = self._rooms.ROOMS["table"]
        time = np.arange(int(decay * RATE)) / RATE
        echoes = rng.standard_normal((len(VOICES), len(time))) * 10 ** (-3 * time / decay)
        echoes *= (10 ** (-direct_db / 10) / np.sum(echoes**2, axis=1, keepdims=True)) ** 0.5
        echoes[:, 0] = 1
        noise = self._noise("table")
        noise = noise / np.std(noise) * 10 ** (-snr_db / 20)
        played, ringing = 0, np.zeros(0)
        for lap in range(len(VOICES)):
            for number, (prompt, text) in enumerate(_lines("evening")):
                seat = (lap + number) % len(VOICES)
                line = self._level(text, VOICES[seat]) * 10 ** (rng.uniform(-4, 4) / 20)
                line = np.pad(line, (0, int(RATE * rng.uniform(0.1, 1.5))))
                wet = fftconvolve(line, echoes[seat])
                wet[: len(ringing)] += ringing
                bed = noise.take(range(played, played + len(line)), mode="wrap")
                played, ringing = played + len(line), wet[len(line) :]
                yield prompt, (0.02 * (wet[: len(line)] + bed)).astype(np.float32)

    def kitchen(self):
        noise = self._noise("table")
        return (0.005 * noise / np.std(noise)).astype(np.float32)

    def _level(self, text, voice):
        samples = say(text, voice, self._cache)
        return samples / np.std(samples)

    def _placed(self, row, samples, room, seed):
        mix = self._rooms.place(samples, room, self._noise(room), zlib.crc32(seed.encode()))
        end = self._rooms.LEAD_S + len(samples) / RATE
        return Clip(row["text"], row["prompt"], row["meaning"], mix.astype(np.float32), end)


PAUSED = {
    "Denounce ... weapons.": "denounce:weapons",
    "I denounce ... secret files.": "denounce:files",
    "We denounce ... merchandise.": "denounce:merchandise",
    "Genevieve, denounce ... counter spy.": "denounce:counter_spy",
    "Genevieve ... undo.": "undo",
    "Genevieve ... what's the score?": "score",
    "Don't ... capture.": "",
    "Should we ... pass?": "",
}


def _rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _lines(name):
    for line in (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            prompt = line.strip("[]")
        elif not line.startswith("#"):
            yield prompt, line
