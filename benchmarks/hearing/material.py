"""What the listeners are measured on. Nothing was fitted to these voices and recordings."""

import importlib.util
import zlib
from functools import cache
from typing import NamedTuple

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from benchmarks.hearing import corpus
from benchmarks.hearing.corpus import Line
from benchmarks.hearing.voices import (
    FITTED,
    HELD_OUT,
    LIFELIKE_HELD_OUT,
    RATE,
    say,
    someone,
    stretched,
)
from voicemaster.language.context import Context
from voicemaster.understanding.readings import Command
from voicemaster.understanding.understand import understand_speech

PLAYERS = [(voice, stretch) for stretch in (1, 0.9, 1.12) for voice in HELD_OUT]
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
AMID = {
    "Pass.": "pass",
    "I capture it.": "capture",
    "Denounce secret files.": "denounce:files",
    "Genevieve, capture.": "capture",
    "Genevieve, undo.": "undo",
    "Genevieve, what's the score?": "score",
    "Genevieve, pause the game.": "pause",
    "Genevieve, whose turn is it?": "help:turn",
}


class Clip(NamedTuple):
    line: Line
    samples: np.ndarray
    end: float  # of the command, in seconds


class Material:
    def __init__(self, speech):
        """`speech` holds the recordings, and the score.py whose rooms they are placed in."""
        self._speech = speech
        spec = importlib.util.spec_from_file_location("score", speech / "score.py")
        self._rooms = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self._rooms)
        self._noise = cache(lambda room: self._rooms.load_noise(self._rooms.ROOMS[room][2]))

    def listed(self, name, room, kinds=("",)):
        for line in corpus.recorded(self._speech, name, held_out=True):
            if line.kind in kinds:
                yield self._placed(
                    line, soundfile.read(self._speech / line.file)[0], room, line.file
                )

    def unseen(self, room):
        """Sentences and voices that are both new to her."""
        for line in corpus.unseen():
            for turn in range(4):
                voice = someone(line.text, LIFELIKE_HELD_OUT, turn)
                yield self._placed(line, say(line.text, voice), room, voice + line.text)

    def twins(self, phrases):
        """The shortest way that she teaches to say each thing, so that any two may be confused."""
        shortest = {}
        for phrase in sorted(phrases.phrases, key=lambda one: -len(one.text)):
            if phrase.first and phrase.share and not phrase.named and not phrase.prompt:
                shortest[phrase.meaning] = f"Genevieve, {phrase.text}."
        for meaning, text in shortest.items():
            for prompt in ("call", "verdict"):
                if understand_speech(phrases, text, Context(prompt)) == Command(meaning, text):
                    line = Line(prompt, text, meaning)
                    for player in PLAYERS:
                        yield self._placed(line, _said(text, player), "table", f"{player}{text}")
                    break

    def amid_talk(self, kind):
        """Commands "after" a sentence, "inside" unbroken talk, or with a "pause" in them."""
        talk = [line.text for line in corpus.talk("evening") if len(line.text) > 30][:6]
        for seat, player in enumerate(PLAYERS):
            for number, (text, meaning) in enumerate((PAUSED if kind == "pause" else AMID).items()):
                if kind == "inside" and not text.startswith("Genevieve"):
                    continue
                before, after = (
                    _said(talk[(number + seat + n) % len(talk)], PLAYERS[seat - n]) for n in (1, 3)
                )
                parts = [_said(part, player) for part in text.split(" ... ")]
                if kind == "pause":
                    parts.insert(1, np.zeros(int(RATE * (0.5, 0.75, 1.0)[(seat + number) % 3])))
                else:
                    parts = [before, np.zeros(RATE // 2 * (kind == "after")), *parts]
                end = self._rooms.LEAD_S + sum(map(len, parts)) / RATE
                samples = np.concatenate([*parts, after] if kind == "inside" else parts)
                line, seed = Line("call", text, meaning), f"{kind}{player}{text}"
                yield self._placed(line, samples, "table", seed)._replace(end=end)

    def real_talk(self, prompt):
        for name in ("meetings", "words"):
            samples = corpus.real_talk(self._speech, name, held_out=True)
            yield from ((prompt, one) for one in np.array_split(samples, len(samples) // RATE))

    def evening(self):
        """Talk about the game, twice over, in the `table` room, as (prompt, samples)."""
        rng = np.random.default_rng(0)
        players = [(voice, 1) for voice in (*HELD_OUT, *FITTED) if voice.startswith("flite")]
        decay, direct_db, _, snr_db = self._rooms.ROOMS["table"]
        time = np.arange(int(decay * RATE)) / RATE
        echoes = rng.standard_normal((len(players), len(time))) * 10 ** (-3 * time / decay)
        echoes *= (10 ** (-direct_db / 10) / np.sum(echoes**2, axis=1, keepdims=True)) ** 0.5
        echoes[:, 0] = 1
        noise = self._noise("table")
        noise = noise / np.std(noise) * 10 ** (-snr_db / 20)
        played, ringing = 0, np.zeros(0)
        for lap in range(2):
            for number, line in enumerate(corpus.talk("evening")):
                seat = (lap + number) % len(players)
                dry = _said(line.text, players[seat]) * 10 ** (rng.uniform(-4, 4) / 20)
                dry = np.pad(dry, (0, int(RATE * rng.uniform(0.1, 1.5))))
                wet = fftconvolve(dry, echoes[seat])
                wet[: len(ringing)] += ringing
                bed = noise.take(range(played, played + len(dry)), mode="wrap")
                played, ringing = played + len(dry), wet[len(dry) :]
                yield line.prompt, (0.02 * (wet[: len(dry)] + bed)).astype(np.float32)

    def kitchen(self):
        noise = self._noise("table")
        return (0.005 * noise / np.std(noise)).astype(np.float32)

    def _placed(self, line, samples, room, seed):
        mix = self._rooms.place(samples, room, self._noise(room), zlib.crc32(seed.encode()))
        return Clip(line, mix.astype(np.float32), self._rooms.LEAD_S + len(samples) / RATE)


def _said(text, player):
    voice, stretch = player
    samples = stretched(say(text, voice), stretch)
    return samples / np.std(samples)
